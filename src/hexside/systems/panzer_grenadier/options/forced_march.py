"""McCord's forced march."""

from hexside.engine.events import Modifier
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Parameter
from hexside.systems.panzer_grenadier.options.articles import McCordRule
from hexside.systems.panzer_grenadier.rules.attacks import Attack, morale_check
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.march import March, Pace
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.strike import Strike


class ForcedMarch(McCordRule):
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

    def paces(self, game: Battle, piece: Piece) -> list[Pace]:
        if piece.state != GOOD_ORDER or not (piece.kind.infantry or piece.kind.leader):
            return []
        extra, shift = self.number("extra"), self.number("shift")
        hint = f"+{extra} movement; opportunity fire +{shift} column; then a morale check that can disrupt."
        return [Pace(self.id, self.title, hint, extra, True)]

    def modifiers(self, game: Battle, attack: Attack) -> list[Modifier]:
        if attack.opportunity and game.march is not None and game.march.at_pace(self.id):
            return [Modifier("target is force-marching", self.number("shift"), self.id)]
        return []

    def move_ended(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        if not march.at_pace(self.id):
            return []
        return [Strike(morale_check(game, game.each(march.party), only_disrupts=True), None, self.id)]
