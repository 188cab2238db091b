"""Laskas's rule 7: four even dice kill a leader."""

from mypy_extensions import mypyc_attr

from hexside.engine.dice import Throw
from hexside.systems.panzer_grenadier.options.articles import LaskasRule
from hexside.systems.panzer_grenadier.options.four_dice import FourDice
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.pieces import ELIMINATED

_ALL_EVEN = "all even"


@mypyc_attr(allow_interpreted_subclasses=True)
class LeaderCasualties(LaskasRule):
    id = "laskas-leader-casualties"
    title = "Leader casualties"
    summary = "After a step loss in his hex, a leader is killed if the attack's four dice are all even."
    needs = (FourDice.id,)

    def rolled(self, blow: Blow, throw: Throw, faces: list[int]) -> None:
        if blow.aim.table is None or not any(target.leader for target in blow.aim.targets):
            return
        if any(face % 2 for face in faces):
            blow.notes.pop(_ALL_EVEN, None)
        elif blow.cursor == 0:
            blow.notes[_ALL_EVEN] = 1

    def leader_casualties(self, blow: Blow) -> list[int]:
        if not blow.notes.pop(_ALL_EVEN, None) or not blow.steps_lost:
            return []
        return [i for i, t in enumerate(blow.aim.targets) if t.leader and blow.conditions[i] != ELIMINATED]
