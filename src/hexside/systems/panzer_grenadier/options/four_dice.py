"""Laskas's rules 5 and 6a: light dice for the fire, and dark dice for the whole stack's morale."""

from mypy_extensions import mypyc_attr

from hexside.engine.dice import Throw
from hexside.systems.panzer_grenadier.options.articles import LaskasRule
from hexside.systems.panzer_grenadier.rules.blow import Blow

_DARK = Throw("morale", 2, shade="dark")


@mypyc_attr(allow_interpreted_subclasses=True)
class FourDice(LaskasRule):
    id = "laskas-four-dice"
    title = "Four dice"
    summary = (
        "An attack rolls two light dice for its result and two dark dice, whose sum is the morale roll "
        "of every piece in the stack."
    )

    def throws(self, blow: Blow, throws: list[Throw]) -> list[Throw]:
        # An assault rolls two light dice too, and reads the first.
        return [
            *[Throw(throw.purpose, 2) if throw.count == 1 else throw for throw in throws[:1]],
            *throws[1:],
            _DARK,
        ]

    def rolled(self, blow: Blow, throw: Throw, faces: list[int]) -> None:
        if throw is _DARK:
            blow.stack_roll = sum(faces)
            blow.stack_rule = self.id
