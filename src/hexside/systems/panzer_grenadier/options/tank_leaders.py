"""Laskas's rule 8: a tank leader in every armoured vehicle."""

from typing import Any

from mypy_extensions import mypyc_attr

from hexside.engine.procedures import Deed, Procedure
from hexside.engine.switches import Setting
from hexside.systems.panzer_grenadier.options.articles import LaskasRule
from hexside.systems.panzer_grenadier.rules.battle import Battle


@mypyc_attr(allow_interpreted_subclasses=True)
class TankLeadersForAll(LaskasRule):
    id = "laskas-tank-leaders"
    title = "Tank leaders for all"
    summary = "Every armoured vehicle has a tank leader."

    def __init__(self, settings: dict[str, Setting]) -> None:
        super().__init__(settings)
        self.lacking: list[int] = []  # the sides to which the scenario gives fewer

    def transform(self, scenario: dict[str, Any]) -> dict[str, Any]:
        self.lacking = [n for n, side in enumerate(scenario["sides"]) if side.get("tank_leaders") != "all"]
        return scenario | {"sides": [side | {"tank_leaders": "all"} for side in scenario["sides"]]}

    def set_up(self, game: Battle) -> list[Procedure[Battle]]:
        gaining = {piece.side for piece in game.pieces if piece.kind.afv and not piece.kind.armoured_car}
        return [Notice(side) for side in self.lacking if side in gaining]


class Notice(Deed[Battle]):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.side = side

    def perform(self, game: Battle) -> None:
        text = f"Every {game.side_name(self.side)} armoured vehicle has a tank leader."
        game.tell("tank-leader", self.side, text, TankLeadersForAll.id)
