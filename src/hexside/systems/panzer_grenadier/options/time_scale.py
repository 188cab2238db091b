"""Laskas's rule 2: turns twice as long."""

from typing import Any

from mypy_extensions import mypyc_attr

from hexside.engine.events import Modifier
from hexside.systems.panzer_grenadier.options.articles import LaskasRule
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import POINT
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.units import halved
from hexside.systems.panzer_grenadier.schema.tables import GrenadierScenario


def _halve(table: object, *keys: str) -> None:
    for key in keys:
        if isinstance(table, dict) and table.get(key):
            table[key] = halved(table[key])


def beyond_printed(piece: Piece) -> bool:
    return piece.spent > piece.kind.movement * POINT


@mypyc_attr(allow_interpreted_subclasses=True)
class TimeScale(LaskasRule):
    id = "laskas-time-scale"
    title = "Time scale"
    summary = "Turns last 30 minutes, there are half as many, and every movement factor is doubled."

    def transform(self, scenario: dict[str, Any]) -> dict[str, Any]:
        scenario = GrenadierScenario.model_validate(scenario).model_dump(mode="json")  # each key in one form
        _halve(scenario, "turns")
        scenario["minutes_a_turn"] = min(240, 2 * scenario["minutes_a_turn"])
        scenario["night"] = [[halved(first), halved(last)] for first, last in scenario["night"]]
        for side in scenario["sides"]:
            for table in side["groups"] + side["aircraft"]:
                _halve(table, "arrives", "easier_every")
        for reminder in scenario["reminders"]:
            reminder["turns"] = [halved(turn) for turn in reminder["turns"]]
        return scenario

    def movement_factor(self, game: Battle, piece: Piece, factor: int) -> int:
        return 2 * factor

    def explain_move(self, game: Battle, march: March) -> list[Modifier]:
        piece = game.pieces[march.party[0]]
        return (
            [Modifier("movement factor doubled", piece.kind.movement, self.id)]
            if beyond_printed(piece)
            else []
        )
