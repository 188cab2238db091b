"""Laskas's rule 9: an assault is three rounds."""

from mypy_extensions import mypyc_attr

from hexside.engine.switches import Parameter
from hexside.systems.panzer_grenadier.options.articles import LaskasRule
from hexside.systems.panzer_grenadier.rules.attacks import Attack


@mypyc_attr(allow_interpreted_subclasses=True)
class AssaultRounds(LaskasRule):
    id = "laskas-assault"
    title = "Three-round assaults"
    summary = "An assault is fought for three rounds, or until one side has nobody left to fight."
    parameters = (Parameter("rounds", "Rounds in an assault", 3, least=1, most=6),)

    def another_round(self, attack: Attack) -> bool:
        return attack.round < self.number("rounds")
