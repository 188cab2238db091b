"""Rout: the checks, and the forced move away from the enemy."""

from __future__ import annotations

from typing import ClassVar

from hexside.engine.decisions import Action, Decision
from hexside.engine.events import net, signed
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_leader.options.companies.roster import (
    ID,
    ROUTED,
    STALLED,
    Team,
    routed,
    teams_of,
)
from hexside.systems.panzer_leader.rules import movement, moving, spotting, stacking
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, ON_MAP, WAITING, Piece


def check(team: Team, why: str) -> None:
    """A team that fails is routed, and one that passes is not."""
    game, was, modifiers = team.game, team.fact(ROUTED), team.rout_modifiers()
    roll = team.roll("rout", "checks for rout")
    total = roll.total + net(modifiers)
    passed = total <= team.nerve
    if game.hooks.checked:
        game.hooks.after_check(game, team.on_map(), roll.total, passed)
    team.note(ROUTED, not passed)
    news = ("it rallies" if was else "it holds") if passed else "it is still routed" if was else "it routs"
    read = f"{roll.total} {signed(net(modifiers))}" if modifiers else str(total)
    text = f"{why}{team.title} checks for rout, {read} against {team.nerve}: {news}."
    data = {"who": team.id, "needed": team.nerve, "passed": passed}
    game.tell("rout", team.side, text, ID, data, [roll], modifiers)
    for piece in [] if passed else team.members():
        game.cancel_orders(piece)


def check_radius(team: Team) -> None:
    game, spread = team.game, 0 if team.company is None else team.spread()
    if spread <= team.quality:
        return
    roll = team.roll("radius", f"is spread over {spread} hexes, and checks command")
    passed = roll.total <= team.quality
    team.note(STALLED, not passed)
    news = "it may move" if passed else "it cannot move"
    check = f"checks command, {roll.total} against {team.quality}"
    text = f"{team.title} is spread over {spread} hexes, and {check}: {news}."
    game.tell(
        "radius", team.side, text, ID, {"who": team.id, "needed": team.quality, "passed": passed}, [roll]
    )


class RollCall(Deed[Battle]):
    """The checks at the start of the movement phase."""

    uncertain: ClassVar[bool] = True

    def perform(self, game: Battle) -> None:
        alive = [p for p in game.each(game.band.units) if p.status in (WAITING, ON_MAP, AT_SEA)]
        for team in teams_of(game, alive):
            if team.fact(ROUTED):
                check(team, "")
            check_radius(team)


def frights(game: Battle, piece: Piece) -> list[int]:
    """The hexes of the spotted enemies that it sees."""
    enemies = [enemy for enemy in game.army(1 - piece.side) if not enemy.aboard]
    return sorted(
        {e.hex for e in enemies if spotting.sees(game, piece.hex, e.hex) and spotting.spotted(game, e)}
    )


class Flight(Procedure[Battle]):
    """One unit runs as far as it can. Its owner chooses among hexes that are equally far."""

    uncertain: ClassVar[bool] = True

    def __init__(self, piece: int) -> None:
        super().__init__()
        self.piece = piece

    def copy(self) -> Flight:
        return Flight(self.piece)

    def refuges(self, game: Battle) -> dict[int, tuple[list[int], bool]]:
        """By hex, the way there and whether it then runs off the map. Those that take longest come first."""
        piece = game.pieces[self.piece]
        march = movement.new_march(game, piece)
        if not routed(game, piece) or movement.mover_refusal(game, piece, True) or not march.allowance:
            return {}
        if any(switch.bars_move(game, piece) for switch in game.hooks.bars_move if switch.id != ID):
            return {}
        enemies, paths = frights(game, piece), movement.reach(game, march)
        if not enemies:
            return {}
        ends = [hex_ for hex_ in paths.cost if hex_ == piece.hex or stacking.has_room(game, piece, hex_)]
        away = {hex_: min(game.grid.distance(hex_, enemy) for enemy in enemies) for hex_ in ends}
        farthest, found = max(away.values()), {}
        for hex_ in sorted([h for h in ends if away[h] == farthest], key=lambda h: (-paths.cost[h], h)):
            there = march.copy()
            there.hex, there.spent = hex_, paths.cost[hex_]
            stopped = hex_ != piece.hex and movement.halt(game, piece, hex_) is not None
            bolts = game.grid.on_edge(hex_) and not stopped and movement.exit_cost(game, there) <= there.left
            found[hex_] = (paths.to(hex_), bolts)
        if piece.hex in found and found[piece.hex][1]:
            return {piece.hex: found[piece.hex]}
        return {hex_: way for hex_, way in found.items() if not way[1]} or found

    def advance(self, game: Battle) -> Decision | None:
        piece, actions = (
            game.pieces[self.piece],
            [game.hex_action("flee", hex_) for hex_ in self.refuges(game)],
        )
        if len(actions) > 1:
            return game.ask_aside(
                piece.side, "flee", f"{piece.name} is routed. Where does it run?", actions, [piece.index]
            )
        self.done = True
        if actions:
            self.choose(game, actions[0])
        return None

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        piece, (way, bolts) = game.pieces[self.piece], self.refuges(game)[action.hex]
        text = f"{game.named(piece)} is routed, and {'runs' if way or bolts else 'can get no farther'}."
        game.tell("flight", piece.side, text, ID, {"pieces": [piece.id]})
        game.run([moving.start(game, piece)])
        march = moving.under_way(game)
        march.route, march.bolts = way, ID if bolts else ""
