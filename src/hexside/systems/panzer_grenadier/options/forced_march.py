"""McCord's forced march."""

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import Refusal
from hexside.engine.events import Modifier
from hexside.engine.switches import Parameter
from hexside.systems.panzer_grenadier.options.haste import Haste, aimed_at_pace
from hexside.systems.panzer_grenadier.rules.attacks import Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.march import Pace
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece


@mypyc_attr(allow_interpreted_subclasses=True)
class ForcedMarch(Haste):
    id = "forced-march"
    title = "Forced march"
    summary = (
        "Infantry and leaders in good order may move farther, at the price of deadlier opportunity fire "
        "and a morale check that can disrupt them."
    )
    parameters = (
        Parameter("extra", "Movement points gained", 1, least=1, most=4),
        Parameter("shift", "Columns that opportunity fire gains", 1, most=4),
    )

    def refusal(self, game: Battle, mover: Piece | None, words: list[str]) -> Refusal | None:
        if mover is not None and mover.state == GOOD_ORDER and (mover.kind.infantry or mover.kind.leader):
            return None
        return Refusal("cannot force-march: only infantry and leaders in good order do", self.id)

    def paces(self, game: Battle, piece: Piece) -> list[Pace]:
        if self.refusal(game, piece, []):
            return []
        extra, shift = self.number("extra"), self.number("shift")
        hint = f"+{extra} movement; opportunity fire +{shift} column; then a morale check that can disrupt."
        return [Pace(self.id, self.title, hint, extra, True)]

    def modifiers(self, game: Battle, attack: Attack) -> list[Modifier]:
        if aimed_at_pace(game, attack, self.id):
            return [Modifier("target is force-marching", self.number("shift"), self.id)]
        return []
