"""Laskas's rules 6b and 6c: a step in place of demoralization, and turned counters in place of markers."""

from mypy_extensions import mypyc_attr

from hexside.engine.procedures import Procedure
from hexside.engine.switches import Parameter
from hexside.engine.views import View
from hexside.systems.panzer_grenadier.options.articles import LaskasRule
from hexside.systems.panzer_grenadier.options.halting import Halt
from hexside.systems.panzer_grenadier.rules.attacks import Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    DISRUPTED,
    ELIMINATED,
    STATES,
    condition,
    state_of,
    steps_of,
)

_MOVER = "mover shaken"


@mypyc_attr(allow_interpreted_subclasses=True)
class StepLosses(LaskasRule):
    id = "laskas-step-losses"
    title = "Step losses for demoralization"
    summary = "Nothing is ever demoralized: a unit loses a step instead. Disrupted counters are shown turned."
    parameters = (
        Parameter("also_disrupts", "The step loss disrupts the unit too", False),
        Parameter("kills_leaders", "A leader who would be demoralized is eliminated", False),
    )

    def failed_check(self, blow: Blow, target: int, after: int) -> int:
        before = blow.conditions[target]
        if state_of(after) != DEMORALIZED or state_of(before) == DEMORALIZED:
            return after
        if blow.aim.targets[target].leader:
            return ELIMINATED if self.settings["kills_leaders"] else condition(1, DISRUPTED)
        if blow.aim.opportunity:
            blow.notes[_MOVER] = 1
        return condition(
            steps_of(before) - 1, DISRUPTED if self.settings["also_disrupts"] else state_of(before)
        )

    def aftermath(self, game: Battle, attack: Attack, blow: Blow) -> list[Procedure[Battle]]:
        """13.1: what would have demoralized a mover still stops it."""
        return [Halt("badly shaken", self.id)] if attack.opportunity and _MOVER in blow.notes else []

    def mark(self, game: Battle, view: View) -> None:
        for piece in view["pieces"]:
            face = piece["face"]
            face["marks"] = ["turned" if mark == STATES[DISRUPTED] else mark for mark in face["marks"]]
