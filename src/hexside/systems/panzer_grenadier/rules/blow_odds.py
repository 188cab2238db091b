"""The odds of one blow, shared by all blows whose aims are alike."""

from __future__ import annotations

from typing import Any, Final

from hexside.engine.dice import Throw
from hexside.engine.odds import Odds, Reckoner, falls
from hexside.systems.panzer_grenadier.rules.blow import ROLL, Aim, Blow
from hexside.systems.panzer_grenadier.rules.pieces import state_of, steps_of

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


class Toll:
    """What a blow may cost its targets and what it does, as steps and levels of morale.

    `data` goes into the attack's event; docs/reports.md has its keys.
    """

    def __init__(self, blow: Blow, victim: str) -> None:
        self._before = blow.conditions.copy()
        self._known: dict[object, Odds[tuple[int, int]]] = {}
        self.data: dict[str, Any] = {"victim": victim, "odds": self._odds(blow), "choices": []}

    def note_choice(self, blow: Blow, target: int) -> None:
        """The odds suppose the usual choice of casualty. What another one changes is no luck."""
        if target != blow.candidates()[0]:
            chosen = blow.copy()
            chosen.allot(target)
            self.data["choices"].append([self._odds(blow), self._odds(chosen)])

    def close(self, blow: Blow) -> None:
        steps, levels = self._harm(list(enumerate(blow.conditions)))
        self.data["done"] = [steps, levels]

    def _harm(self, fates: list[tuple[int, int]]) -> tuple[int, int]:
        steps = levels = 0
        for target, after in fates:
            steps += steps_of(self._before[target]) - steps_of(after)
            levels += max(0, state_of(after) - state_of(self._before[target]))
        return steps, levels

    def _odds(self, blow: Blow) -> list[list[int]]:
        counts = self._to_come(blow.copy()).counts
        return [[harm[0], harm[1], counts[harm]] for harm in sorted(counts)]

    def _to_come(self, blow: Blow) -> Odds[tuple[int, int]]:
        """The harm to the targets that it has not yet shed."""
        while not blow.finished() and blow.throw() is None:
            blow.take([])
        key = blow.key()
        if key in self._known:
            return self._known[key]
        throw = None if blow.finished() else blow.throw()
        odds: Odds[tuple[int, int]] = Odds({})
        if throw is None:
            odds.add_one(self._harm(blow.shed()), 1, 1)
        else:
            cases: int = throw.sides**throw.count
            for after, count in reckoner(blow.aim).branches(blow, throw):
                steps, levels = self._harm(after.shed())
                rest = self._to_come(after)
                for harm, ways in rest.counts.items():
                    odds.add_one((steps + harm[0], levels + harm[1]), count * ways, cases * rest.cases)
        self._known[key] = odds
        return odds
