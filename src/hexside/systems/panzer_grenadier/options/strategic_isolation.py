"""Sawyer's Y rules: an enemy seen in the rear. The slot gives a side's edge, where it has chosen one."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from hexside.board.grid import EDGES
from hexside.engine.decisions import Action, Decision
from hexside.engine.errors import IllegalAction
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Parameter, Slot
from hexside.engine.views import View
from hexside.systems.panzer_grenadier.options.advice import raids
from hexside.systems.panzer_grenadier.options.isolation import (
    TANK,
    Isolation,
    IsolationRule,
    can_isolate,
    stacks,
)
from hexside.systems.panzer_grenadier.options.lanes import Lanes, lanes_to
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.spotting import revealed


def edge_of(game: Battle, side: int) -> str:
    return str(game.slot(StrategicIsolation.id).get(game.scenario.side_ids[side], game.force(side).edge))


@mypyc_attr(allow_interpreted_subclasses=True)
class StrategicIsolation(IsolationRule):
    id = "strategic-isolation"
    title = "Strategic isolation"
    summary = "Units that spot an enemy between them and their own map edge check morale as each turn opens."
    parameters = (
        TANK,
        Parameter(
            "between",
            "Which units nearer their edge cancel it: those in a lane behind the enemy, or any at all",
            "lane",
            choices=("lane", "board"),
        ),
    )

    def set_up(self, game: Battle) -> list[Procedure[Battle]]:
        first = game.situation.sets_up_first
        return [EdgeChoice(first), EdgeChoice(1 - first)]

    def lanes(self, game: Battle, side: int) -> Lanes:
        return lanes_to(game.grid, edge_of(game, side), self.settings["between"] == "board")

    def find(self, game: Battle, side: int) -> list[Isolation]:
        own, lanes = stacks(game, side), self.lanes(game, side)
        in_view = [hex_ for hex_, units in own.items() if not all(unit.hidden for unit in units)]
        raiders = [
            (piece, revealed(game, piece.side, piece.hex))
            for piece in game.army(1 - side)
            if can_isolate(game, piece) and not lanes.cancelled(piece.hex, in_view)
        ]
        found = []
        for hex_, units in own.items():
            by = [piece for piece, shown in raiders if lanes.cuts_off(game, piece.hex, hex_, shown)]
            if by:
                found.append(self.isolation(units, by))
        return found

    def advice(self, game: Battle, piece: int, hexes: list[int]) -> dict[int, float]:
        unit = game.pieces[piece]
        return (
            {} if unit.kind.leader else raids.advice(game, unit, hexes, [self.lanes(game, s) for s in (0, 1)])
        )

    def misnoted(self, game: Battle, slot: Slot) -> str:
        sound = all(side in game.scenario.side_ids and edge in EDGES for side, edge in slot.items())
        sound = (
            sound
            and len({slot.get(id_, game.force(n).edge) for n, id_ in enumerate(game.scenario.side_ids)}) == 2
        )
        return "" if sound else 'takes an edge for a side, unlike the other\'s, as in german = "north"'

    def mark(self, game: Battle, view: View) -> None:
        super().mark(game, view)
        view["edges"] = {id_: edge_of(game, side) for side, id_ in enumerate(game.scenario.side_ids)}


class EdgeChoice(Procedure[Battle]):
    """Y.1.1."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self.side = side

    def copy(self) -> EdgeChoice:
        return EdgeChoice(self.side)

    def advance(self, game: Battle) -> Decision:
        own, theirs = edge_of(game, self.side), edge_of(game, 1 - self.side)
        edges = sorted([edge for edge in EDGES if edge != theirs], key=lambda edge: edge != own)
        actions = [Action("edge", f"edge {edge}") for edge in edges]
        given = f" The scenario gives you the {own}." if own in edges else ""
        prompt = f"Which map edge is your own, for isolation?{given}"
        decision = game.ask(self.side, "edge", prompt, actions)
        decision.default = actions[0]
        return decision

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        edge = action.last_word
        game.slot(StrategicIsolation.id)[game.scenario.side_ids[self.side]] = edge
        text = f"The {game.side_name(self.side)} side's friendly edge is the {edge}."
        game.tell("edge", self.side, text, StrategicIsolation.id, {"edge": edge, "changed": False})

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb != "edge":
            return None
        return IllegalAction(
            "an edge is north, east, south or west, and the sides' differ", StrategicIsolation.id
        )
