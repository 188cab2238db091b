"""PL 19.3."""

import re

from hexside.engine.decisions import NOBODY, Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Parameter
from hexside.engine.views import View
from hexside.systems.panzer_leader.options.articles import BookletRule
from hexside.systems.panzer_leader.rules import spotting
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.plotting import FirePlan
from hexside.systems.panzer_leader.rules.units import Gun


class NavalSupport(BookletRule):
    id = "naval-support"
    title = "Naval support"
    summary = (
        "Where a situation grants naval attack points, ships fire at what can be seen from the sea, or "
        "indirectly on orders written two turns ahead."
    )
    parameters = (
        Parameter("lot", "The fewest points that are fired together", 20, least=1, most=99),
        Parameter("delay", "How many turns ahead indirect fire is ordered", 2, least=1, most=4),
    )

    def left(self, game: Battle, side: int, due: int) -> int:
        return game.force(side).naval - int(game.slot(self.id).get(_key(game, side, due), 0))

    def batteries(self, game: Battle, side: int, due: int) -> list[Gun]:
        lots = range(self.left(game, side, due), self.number("lot") - 1, -1)
        return [Gun(NOBODY, f"naval-{lot}", f"naval fire ({lot})", lot, "H", self.id) for lot in lots]

    def battery_refusal(self, game: Battle, side: int, word: str, due: int) -> IllegalAction | None:
        match = re.fullmatch(r"naval-([0-9]{1,4})", word)
        if match is None:
            return None
        if int(match[1]) < self.number("lot"):
            return IllegalAction(f"naval points are spent in lots of at least {self.number('lot')}", self.id)
        return IllegalAction(
            f"the side has {self.left(game, side, due)} naval points for turn {due}", self.id
        )

    def bars_battery(self, game: Battle, hex_: int) -> Refusal | None:
        if spotting.concealed(game, hex_):
            return Refusal("fires directly only at a target in the open", self.id)
        seas = (sea for sea, wet in enumerate(game.ground.sea) if wet)
        if any(spotting.no_line_of_fire(game, sea, hex_) is None for sea in seas):
            return None
        return Refusal("fires directly only at what can be seen from a sea hex", self.id)

    def delay(self) -> int:
        return self.number("delay")

    def committed(self, game: Battle, side: int, gun: Gun, due: int) -> None:
        slot, key = game.slot(self.id), _key(game, side, due)
        slot[key] = int(slot.get(key, 0)) + gun.attack

    def planning(self, game: Battle, side: int) -> list[Procedure[Battle]]:
        turns = range(1, min(self.delay(), game.scenario.turns) + 1)
        return [FirePlan(self, side, due) for due in turns] if self.batteries(game, side, 1) else []

    def conceal(self, game: Battle, side: int) -> None:
        own = "" if side == NOBODY else game.scenario.side_ids[side]
        game.slots[self.id] = {k: v for k, v in game.slot(self.id).items() if k.partition(" ")[0] == own}

    def mark(self, game: Battle, view: View) -> None:
        for side, shown in enumerate(view["sides"]):
            if points := game.force(side).naval:
                left = (
                    f", {self.left(game, side, game.turn)} free"
                    if shown["id"] == view["side"] and game.turn
                    else ""
                )
                shown["facts"].append({"label": "Naval points", "value": f"{points} a turn{left}"})


def _key(game: Battle, side: int, due: int) -> str:
    return f"{game.scenario.side_ids[side]} {due}"
