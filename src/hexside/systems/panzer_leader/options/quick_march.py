"""PL 19.1."""

from hexside.engine.decisions import Refusal
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Parameter
from hexside.systems.panzer_leader.options.articles import BookletRule
from hexside.systems.panzer_leader.rules import losses, movement
from hexside.systems.panzer_leader.rules.attacks import OPPORTUNITY, Attack, Factor
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.checks import Check
from hexside.systems.panzer_leader.rules.march import March, Pace
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece
from hexside.systems.panzer_leader.rules.sight import SLOPE


class Winded(Check):
    def settle(self, game: Battle, passed: bool) -> None:
        if not passed:
            losses.disperse(
                game, game.pieces[self.piece], "is dispersed until the end of the segment", self.rule
            )


class QuickMarch(BookletRule):
    id = "quick-march"
    title = "Quick march"
    summary = (
        "Infantry may move two hexes over open ground or along a road. It is an easier target meanwhile, "
        "and may be dispersed by the effort."
    )
    parameters = (
        Parameter("hexes", "How far it may go", 2, least=2, most=4),
        Parameter("fresh_on", "The highest roll that leaves it undispersed", 3, most=6),
    )

    def pace(self, game: Battle, piece: Piece) -> Pace | Refusal:
        if "QM" not in piece.kind.flags:
            return Refusal(
                "cannot quick-march: only infantry other than machine guns and mortars does", self.id
            )
        hint = (
            f"{self.number('hexes')} hexes, in the open or by road; half defence against opportunity fire; "
            f"then dispersed on {self.number('fresh_on') + 1} or more."
        )
        return Pace(self.id, self.title, hint, self.number("hexes"))

    def pace_cost(self, game: Battle, here: int, there: int, cost: int) -> int | Refusal:
        ground = game.ground
        rough = ground.cover[there] or ground.levels[there] == SLOPE or game.in_stream(there)
        if rough and not movement.on_road(game, here, there):
            return Refusal("can quick-march into a slope, woods, stream or town only along a road", self.id)
        return 2

    def weakness(self, game: Battle, attack: Attack, piece: Piece) -> Factor | None:
        march = game.march
        if (
            attack.kind != OPPORTUNITY
            or march is None
            or march.piece != piece.index
            or not self._hurries(march)
        ):
            return None
        return Factor("quick march", 1, self.id)

    def move_ended(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        piece = game.pieces[march.piece]
        if not self._hurries(march) or not march.trail or piece.status != ON_MAP or piece.dispersed:
            return []
        outcomes = ("it keeps its order", "it straggles")
        return [
            Winded(piece.index, "march", self.id, self.number("fresh_on"), "ends its quick march", outcomes)
        ]

    def _hurries(self, march: March) -> bool:
        return march.pace is not None and march.pace.id == self.id
