"""McCord's artillery spotting. The slot gives each gun's spotter, by their ids."""

from __future__ import annotations

from itertools import combinations
from typing import ClassVar

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import Action, Decision, Refusal
from hexside.engine.dice import Throw
from hexside.engine.events import listed
from hexside.engine.odds import falls
from hexside.engine.procedures import Deed, Procedure
from hexside.engine.switches import Proposal, Slot
from hexside.engine.views import View
from hexside.systems.panzer_grenadier.options.advice.spotters import Requests, first_choice
from hexside.systems.panzer_grenadier.options.articles import McCordRule
from hexside.systems.panzer_grenadier.rules import command
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.bombardment import MOST_INCREMENTS, may_spot
from hexside.systems.panzer_grenadier.rules.hooks import OrderForm
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, MOVING, Piece

REQUEST = Throw("spotter", 2)


def batteries(game: Battle, side: int) -> list[Piece]:
    own = [piece for piece in game.pieces if piece.kind.bombards and piece.side == side]
    return [unit for unit in own if unit.steps and not unit.exited and unit.values.bombard is not None]


def guns(game: Battle, side: int) -> dict[str, str]:
    """The names of a side's increments and bombarding units, by id."""
    names = {i.id: i.name for i in game.force(side).artillery}
    return names | {unit.id: unit.name for unit in batteries(game, side)}


def spotter_of(game: Battle, gun: str) -> Piece | None:
    """None if it never had one, or he is gone."""
    index = game.scenario.piece_index.get(str(game.slot(ArtillerySpotting.id).get(gun)))
    leader = None if index is None else game.pieces[index]
    return leader if leader is not None and leader.steps and not leader.exited else None


def why_not(game: Battle, leader: Piece, gun: str) -> str:
    """What keeps him from asking for one of his side's guns, if anything does."""
    if not may_spot(game, leader, gun):
        return "has other spotters in this scenario"
    if spotter_of(game, gun) is leader:
        return "is his already"
    if gun not in game.scenario.piece_index:
        return "has been used this turn" if gun in game.artillery_fired else ""
    unit = game.pieces[game.scenario.piece_index[gun]]
    if unit.acted or unit.direct_shots or unit.anti_tank_shots:
        return "has acted this turn"
    return "is not on the map" if unit.hex < 0 else "must try to recover" if unit.state == DEMORALIZED else ""


def requests(game: Battle, leader: Piece) -> list[list[str]]:
    """What he may ask for: one unit, all that he may have of one stack, or up to three increments."""
    if not leader.kind.officer or leader.hex < 0 or leader.state == DEMORALIZED or gives_orders(game, leader):
        return []
    increments = [i.id for i in game.force(leader.side).artillery if not why_not(game, leader, i.id)]
    found = [list(some) for n in range(MOST_INCREMENTS) for some in combinations(increments, n + 1)]
    stacks: dict[int, list[str]] = {}
    for unit in batteries(game, leader.side):
        if not why_not(game, leader, unit.id):
            found.append([unit.id])
            stacks.setdefault(unit.hex, []).append(unit.id)
    return found + [stack for stack in stacks.values() if len(stack) > 1]


def gives_orders(game: Battle, leader: Piece) -> bool:
    """Whether a piece is in this segment by his orders alone, which is more than the request leaves him."""
    return any(piece.led_by == [leader.index] for piece in game.pieces)


def granted(roll: int, leader: Piece) -> bool:
    return roll <= leader.morale


def chance_of_grant(leader: Piece) -> float:
    return sum([count for faces, count in falls(REQUEST, False) if granted(faces[0] + faces[1], leader)]) / 36


@mypyc_attr(allow_interpreted_subclasses=True)
class ArtillerySpotting(McCordRule):
    id = "artillery-spotting"
    title = "Artillery spotting"
    summary = (
        "Each bombarding unit and off-board increment has one leader who may spot for it. "
        "Another must spend his activation and pass a roll to take it over."
    )
    stage = 1  # a reassigned gun is silent, whatever other rules allow
    orders = (OrderForm("request", "request LEADER GUNS", 1),)

    def set_up(self, game: Battle) -> list[Procedure[Battle]]:
        first = game.situation.sets_up_first
        return [Assignment(side, gun) for side in (first, 1 - first) for gun in guns(game, side)]

    def turn_ended(self, game: Battle) -> list[Procedure[Battle]]:
        slot = game.slot(self.id)
        for key in [key for key in slot if key.endswith(" is new")]:
            del slot[key]
        return []

    def bars_spotter(self, game: Battle, leader: Piece, gun: str) -> Refusal | None:
        spotter = spotter_of(game, gun)
        if spotter is None:
            return Refusal("has no spotter, until a leader requests it", self.id)
        return (
            None
            if spotter is leader
            else Refusal(f"is assigned to {spotter.name}, who does not spot that hex", self.id)
        )

    def opportunity_shots(self, game: Battle, unit: Piece, anti_tank: bool, left: int) -> int:
        return 0 if unit.kind.bombards and f"{unit.id} is new" in game.slot(self.id) else left

    def bars_increment(self, game: Battle, increment: str) -> Refusal | None:
        new = f"{increment} is new" in game.slot(self.id)
        return Refusal("has a new spotter, and is silent until the next turn", self.id) if new else None

    def offers(self, game: Battle, side: int, mover: Piece | None) -> list[Action]:
        if mover is None:
            return []
        return [Action(self.id, _order(mover, wanted), mover.index) for wanted in requests(game, mover)]

    def refusal(self, game: Battle, mover: Piece | None, words: list[str]) -> Refusal | None:
        if mover is None:
            return Refusal("a request is a leader's whole activation", self.id)
        if not mover.kind.officer or mover.hex < 0:
            return Refusal("cannot request guns: that takes a leader on the map, and no kommissar", self.id)
        if gives_orders(game, mover):
            return Refusal("cannot both activate others and request guns", self.id)
        names = guns(game, mover.side)
        for gun in words[2:]:
            why = why_not(game, mover, gun) if gun in names else "is not one of his side's guns"
            if why:
                return Refusal(f"cannot request {names.get(gun, gun[:40])}, which {why}", self.id)
        wanted = "one unit, all the guns of one stack, or up to three off-board increments"
        return Refusal(f"spends his whole activation to request {wanted}", self.id)

    def proposals(self, game: Battle, side: int) -> list[Proposal]:
        names, found = guns(game, side), []
        advice = Requests(game, side, {gun: spotter_of(game, gun) for gun in names})
        for leader in game.officers(side):
            if leader.role != MOVING and command.unready(game, leader):
                continue
            chance = chance_of_grant(leader)
            hint = f"His whole activation. On {leader.morale} or less ({chance:.0%}) he spots from next turn."
            for wanted in requests(game, leader):
                worth = advice.worth(leader, wanted, chance)
                label = f"Request {listed([names[gun] for gun in wanted])}"
                found.append(Proposal(_order(leader, wanted), label, hint, [leader.index], worth))
        return found

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        return [Request(action.piece, action.text.split()[2:])]

    def misnoted(self, game: Battle, slot: Slot) -> str:
        sides = {gun: side for side in (0, 1) for gun in guns(game, side)}
        officers = {piece.id: piece.side for piece in game.pieces if piece.kind.officer}
        sound = all(gun in sides and officers.get(str(leader)) == sides[gun] for gun, leader in slot.items())
        return "" if sound else 'takes a leader of its own side for each gun, as in oba-1 = "lt-1"'

    def notes(self, game: Battle) -> dict[str, str]:
        notes: dict[str, str] = {}
        for side in (0, 1) if game.turn else ():
            for spotter, his in _sheet(game, side).items():
                notes |= dict.fromkeys(his, f"Spotter: {spotter.name}" if spotter else "No spotter")
                notes |= {spotter.id: f"Spots for {listed(list(his.values()))}"} if spotter else {}
        return notes

    def mark(self, game: Battle, view: View) -> None:
        for side in (0, 1):
            lines = [
                f"{spotter.name if spotter else 'No spotter'}: {', '.join(his.values())}"
                for spotter, his in _sheet(game, side).items()
            ]
            if lines:
                view["ledgers"].append(
                    {"title": f"{game.side_name(side)} spotters", "rule": self.id, "lines": lines}
                )


def _order(leader: Piece, wanted: list[str]) -> str:
    return f"request {leader.id} {' '.join(wanted)}"


def _sheet(game: Battle, side: int) -> dict[Piece | None, dict[str, str]]:
    sheet: dict[Piece | None, dict[str, str]] = {}
    for gun, name in guns(game, side).items():
        sheet.setdefault(spotter_of(game, gun), {})[gun] = name
    return sheet


class Assignment(Procedure[Battle]):
    def __init__(self, side: int, gun: str) -> None:
        super().__init__()
        self.side = side
        self.gun = gun

    def copy(self) -> Assignment:
        return Assignment(self.side, self.gun)

    def advance(self, game: Battle) -> Decision | None:
        leaders = [p for p in game.each(game.situation.of_side[self.side]) if may_spot(game, p, self.gun)]
        actions = [Action("assign", f"assign {self.gun} to {leader.id}", leader.index) for leader in leaders]
        if len(actions) > 1:
            prompt = f"Who is to spot for {guns(game, self.side)[self.gun]}?"
            decision = game.ask(self.side, "spotter", prompt, actions, None, [p.index for p in leaders])
            burdens = [list(game.slot(ArtillerySpotting.id).values()).count(p.id) for p in leaders]
            decision.default = actions[leaders.index(first_choice(game, self.gun, leaders, burdens))]
            return decision
        self.done = True
        if actions:
            self.choose(game, actions[0])
        return None

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        leader = game.pieces[action.piece]
        game.slot(ArtillerySpotting.id)[self.gun] = leader.id
        text = f"{game.named(leader)} is to spot for {guns(game, self.side)[self.gun]}."
        game.tell("spotter", self.side, text, ArtillerySpotting.id, {"leader": leader.id, "guns": [self.gun]})


class Request(Deed[Battle]):
    uncertain: ClassVar[bool] = True

    def __init__(self, leader: int, wanted: list[str]) -> None:
        super().__init__()
        self.leader = leader
        self.wanted = wanted

    def perform(self, game: Battle) -> None:
        leader, slot = game.pieces[self.leader], game.slot(ArtillerySpotting.id)
        names = listed([guns(game, leader.side)[gun] for gun in self.wanted])
        roll = game.roll(REQUEST, leader.id, f"{game.named(leader)} requests {names}")
        success = granted(roll.total, leader)
        for gun in self.wanted if success else []:
            slot[gun], slot[f"{gun} is new"] = leader.id, True
            if gun in game.scenario.piece_index:
                game.pieces[game.scenario.piece_index[gun]].acted = True
            else:
                game.artillery_fired.append(gun)
        outcome = "spots from the next turn" if success else "is refused"
        text = f"{game.named(leader)} requests {names}, {roll.total} against {leader.morale}, and {outcome}."
        data = {"leader": leader.id, "guns": self.wanted, "granted": success}
        detail = ["The roll must not be over his morale."]
        game.tell("spotter", leader.side, text, ArtillerySpotting.id, data, [roll], detail=detail)
