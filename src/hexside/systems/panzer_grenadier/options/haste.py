"""What McCord's two ways of hurrying share."""

from mypy_extensions import mypyc_attr

from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.options.articles import McCordRule
from hexside.systems.panzer_grenadier.rules.attacks import Attack, morale_check
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.strike import Strike


def aimed_at_pace(game: Battle, attack: Attack, pace: str) -> bool:
    return attack.opportunity and game.march is not None and game.march.at_pace(pace)


@mypyc_attr(allow_interpreted_subclasses=True)
class Haste(McCordRule):
    """A pace whose id is the switch's, and which ends in a morale check that can only disrupt."""

    def move_ended(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        if not march.at_pace(self.id):
            return []
        return [Strike(morale_check(game, game.each(march.party), only_disrupts=True), None, self.id)]
