"""The odds of one blow, shared by all blows whose aims are alike."""

from __future__ import annotations

from typing import Final

from hexside.engine.dice import Throw
from hexside.engine.odds import Reckoner, falls
from hexside.systems.panzer_grenadier.rules.blow import ROLL, Aim, Blow

_MOST_KNOWN: Final = 60_000  # states


class BlowReckoner(Reckoner[Blow]):
    """The opening throws are most of the work, and are read once for targets in any condition."""

    def __init__(self) -> None:
        super().__init__()
        self.readings: dict[object, list[tuple[Blow, int]]] = {}

    def branches(self, state: Blow, throw: Throw) -> list[tuple[Blow, int]]:
        if state.stage != ROLL:
            return super().branches(state, throw)
        found: list[tuple[Blow, int]] = []
        for reading, count in self._readings(state, throw):
            after = reading.copy()
            after.aim, after.conditions = state.aim, state.conditions.copy()
            after.find_next_step()
            found.append((after, count))
        return found

    def _readings(self, blow: Blow, throw: Throw) -> list[tuple[Blow, int]]:
        blank = blow.copy()
        blank.conditions = []
        known = blank.key()
        if known not in self.readings:
            merged: dict[object, tuple[Blow, int]] = {}
            for faces, count in falls(throw, blow.reads_faces()):
                after = blank.copy()
                after.read(faces)
                key = after.key()
                merged[key] = (after, merged[key][1] + count if key in merged else count)
            self.readings[known] = list(merged.values())
        return self.readings[known]

    def openings(self, blow: Blow) -> list[tuple[Blow, int]]:
        """The blow as each way for its opening throws to fall leaves it, and in how many cases."""
        if blow.stage != ROLL:
            return [(blow, 1)]
        return [
            (opened, count * further)
            for after, count in self.branches(blow, blow.aim.throws[blow.cursor])
            for opened, further in self.openings(after)
        ]


_reckoners: Final[dict[object, BlowReckoner]] = {}


def reckoner(aim: Aim) -> BlowReckoner:
    identity = aim.identity()
    found = _reckoners.get(identity)
    if found is None:
        if sum([known.size() + 1 for known in list(_reckoners.values())]) > _MOST_KNOWN:
            _reckoners.clear()
        found = _reckoners[identity] = BlowReckoner()
    return found
