"""Laskas's rule 4b: fire stops whoever has gone beyond his printed allowance."""

from mypy_extensions import mypyc_attr

from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.options.articles import LaskasRule
from hexside.systems.panzer_grenadier.options.halting import Halt
from hexside.systems.panzer_grenadier.options.time_scale import TimeScale, beyond_printed
from hexside.systems.panzer_grenadier.rules.attacks import Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow


@mypyc_attr(allow_interpreted_subclasses=True)
class ExtendedMovement(LaskasRule):
    id = "laskas-extended-movement"
    title = "Extended movement"
    summary = "A unit that has spent more than its printed allowance stops when it is fired on, hit or not."
    needs = (TimeScale.id,)

    def aftermath(self, game: Battle, attack: Attack, blow: Blow) -> list[Procedure[Battle]]:
        if attack.opportunity and beyond_printed(game.pieces[attack.targets[0]]):
            return [Halt("fired on beyond its printed allowance", self.id)]
        return []
