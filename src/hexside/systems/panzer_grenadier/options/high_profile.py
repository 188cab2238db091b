"""McCord's high-profile movement."""

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import Refusal
from hexside.engine.events import Modifier
from hexside.engine.switches import Parameter
from hexside.systems.panzer_grenadier.options.haste import Haste, aimed_at_pace
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.march import Pace
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece


@mypyc_attr(allow_interpreted_subclasses=True)
class HighProfile(Haste):
    id = "high-profile"
    title = "High-profile movement"
    summary = (
        "An armoured vehicle in good order may move half as far again, at the price of deadlier opportunity "
        "fire and a morale check that can disrupt it."
    )
    parameters = (
        Parameter("percent", "Share of its allowance gained, in percent", 50, least=1, most=100),
        Parameter("shift", "Columns that direct opportunity fire gains", 1, most=4),
        Parameter("anti_tank", "What anti-tank opportunity fire adds to its roll", 2, most=6),
    )

    def refusal(self, game: Battle, mover: Piece | None, words: list[str]) -> Refusal | None:
        if mover is not None and mover.state == GOOD_ORDER and mover.kind.afv:
            return None
        return Refusal("cannot use high-profile movement: only armoured vehicles in good order do", self.id)

    def paces(self, game: Battle, piece: Piece) -> list[Pace]:
        if self.refusal(game, piece, []):
            return []
        percent, shift, anti_tank = map(self.number, ("percent", "shift", "anti_tank"))
        hint = (
            f"+{percent}% movement; opportunity fire +{shift} column, anti-tank +{anti_tank}; "
            "then a morale check that can disrupt."
        )
        return [Pace(self.id, self.title, hint, 0, True, percent)]

    def modifiers(self, game: Battle, attack: Attack) -> list[Modifier]:
        if not aimed_at_pace(game, attack, self.id):
            return []
        value = self.number("anti_tank" if attack.kind == ANTI_TANK else "shift")
        return [Modifier("target is moving high-profile", value, self.id)]
