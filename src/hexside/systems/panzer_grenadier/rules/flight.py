"""14.31 to 14.35: a demoralized piece that has failed to recover runs."""

from __future__ import annotations

from typing import Final

from hexside.board.paths import BARRED, UNLIMITED, cheapest
from hexside.engine.decisions import Action, Decision
from hexside.engine.errors import IllegalAction
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.rules import movement
from hexside.systems.panzer_grenadier.rules.attacks import morale_check
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.casualties import MopUp, eliminate
from hexside.systems.panzer_grenadier.rules.entrenchments import entrenched
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.opportunity import on_entering
from hexside.systems.panzer_grenadier.rules.pieces import LEAVING, NO_ROLE, Piece
from hexside.systems.panzer_grenadier.rules.strike import Strike
from hexside.systems.panzer_grenadier.rules.threats import Threats

STAY: Final = Action("stay")


def ways_out(game: Battle, piece: Piece, here: int) -> list[int]:
    return [
        there
        for there in game.grid.neighbours[here]
        if movement.terrain_cost(game, piece, here, there) != BARRED
        and movement.obstacle(game, piece, here, there, None) is None
    ]


def cut_down(game: Battle, piece: Piece) -> None:
    """12.13: the piece must leave an assault hex, and cannot."""
    units = [p for p in game.at(piece.hex, piece.side) if not p.kind.leader and not p.aboard]
    eliminate(game, piece, "cannot get out of the assault hex and is eliminated", "12.13")
    if piece.leader.heroic and units:
        game.run([Strike(morale_check(game, units, piece.leader.morale_bonus), None, "6.73")])


class Routes:
    """Where a piece may flee, as things stand."""

    def __init__(self, game: Battle, piece: Piece) -> None:
        self.game = game
        self.piece = piece
        self.threats = Threats(game, piece)
        self._legal: dict[int, list[int]] = {}

    def legal(self, here: int) -> list[int]:
        """Steps away from the closest enemy or, if there is none, steps that bring no enemy nearer."""
        if here not in self._legal:
            grid = self.game.grid
            pressing = self.threats.pressing(here)
            gap = min([grid.distance(here, enemy) for enemy in pressing] or [0])
            closest = [enemy for enemy in pressing if grid.distance(here, enemy) == gap]
            ways = ways_out(self.game, self.piece, here) if pressing else []
            away = [there for there in ways if all(grid.distance(there, enemy) > gap for enemy in closest)]
            self._legal[here] = away or [there for there in ways if self._keeps_off(here, there, pressing)]
        return self._legal[here]

    def _keeps_off(self, here: int, there: int, pressing: list[int]) -> bool:
        grid = self.game.grid
        enemies = pressing + self.threats.pressing(there)
        return all(grid.distance(there, enemy) >= grid.distance(here, enemy) for enemy in enemies)

    def cost(self, here: int, there: int) -> int:
        return (
            movement.terrain_cost(self.game, self.piece, here, there) if there in self.legal(here) else BARRED
        )

    def cost_of_safety(self, first: int) -> int:
        reached = cheapest(self.game.grid, {first: self.cost(self.piece.hex, first)}, self.cost).cost
        return min([cost for hex_, cost in reached.items() if not self.threats.pressing(hex_)] or [UNLIMITED])

    def best(self) -> list[int]:
        """The next steps that are equally good: toward the nearest safe hex, or else the side's edge."""
        grid, here = self.game.grid, self.piece.hex
        edge = self.game.force(self.piece.side).edge
        ranked = sorted(
            [(self.cost_of_safety(h), grid.distance_to_edge(h, edge), h) for h in self.legal(here)]
        )
        if not ranked:
            return []
        if ranked[0][0] < UNLIMITED:
            return [hex_ for cost, _, hex_ in ranked if cost == ranked[0][0]]
        if grid.distance_to_edge(here, edge) == 0:
            return []
        return [hex_ for _, distance, hex_ in ranked if distance == ranked[0][1]]


class Flight(Procedure[Battle]):
    """A piece with the role LEAVING goes one hex, out of an assault; any other runs its whole allowance."""

    def __init__(self, piece: int, steps: int) -> None:
        super().__init__()
        self.piece = piece
        self.steps = steps

    def copy(self) -> Flight:
        return Flight(self.piece, self.steps)

    def advance(self, game: Battle) -> Decision | None:
        piece = game.pieces[self.piece]
        if game.march is None:
            game.march = March([self.piece], piece.hex)
        march = game.march
        leaving = piece.role == LEAVING
        hexes: list[int] = []
        if piece.steps == self.steps and not march.stopped and movement.rooted(game, march) is None:
            hexes = Routes(game, piece).best() or (ways_out(game, piece, piece.hex) if leaving else [])
        actions = [
            game.hex_action("flee", h) for h in hexes if movement.step_refusal(game, march, h, None) is None
        ]
        if actions and not leaving and not march.hexes and entrenched(game, piece):
            prompt = f"Does {piece.name} stay in its entrenchment, or flee?"
            return game.ask_aside(piece.side, "flee", prompt, [STAY, *actions], [self.piece])
        if len(actions) > 1:
            return game.ask_aside(
                piece.side, "flee", f"Which way does {piece.name} flee?", actions, [self.piece]
            )
        if actions:
            self.choose(game, actions[0])
        else:
            self._finish(game, piece, march)
        return None

    def choose(self, game: Battle, action: Action) -> None:
        assert game.march is not None
        piece = game.pieces[self.piece]
        if action.verb == "stay":
            self.done = True
            game.march = None
            game.tell("move", piece.side, f"{game.named(piece)} stays in its entrenchment.", "14.31")
            return
        movement.step(game, game.march, action.hex)
        game.run(on_entering(game, [piece]))

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb != "flee":
            return None
        return IllegalAction(
            "a fleeing piece must go away from the enemy, toward the nearest safe hex", "14.31"
        )

    def _finish(self, game: Battle, piece: Piece, march: March) -> None:
        self.done = True
        game.march = None
        leaving = piece.role == LEAVING
        piece.role = NO_ROLE
        start = game.place_name(march.start)
        game.run([MopUp(march.start)])
        if march.hexes:
            text = f"{game.named(piece)} flees from {start} to {game.place_name(march.hexes[-1])}."
            data = {"pieces": [piece.id], "path": [game.place_name(h) for h in march.hexes]}
            game.tell("move", piece.side, text, "14.35" if leaving else "14.31", data)
        elif leaving:
            cut_down(game, piece)
        else:
            game.tell(
                "move", piece.side, f"{game.named(piece)} has nowhere to flee, and stays in {start}.", "14.31"
            )
