"""The difference between two batches that were played on the same seeds."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hexside.lab import estimates, measures
from hexside.lab.batch import Played
from hexside.lab.estimates import Estimate
from hexside.lab.simulation import Simulation


@dataclass(frozen=True)
class Reason:
    """One measure's mean over a game, before and after, and its paired `change`."""

    label: str
    before: float
    after: float
    change: Estimate


@dataclass(frozen=True)
class Effect:
    """`tested` are the switches that differ. Without any, the scenarios do."""

    before: Simulation
    after: Simulation
    tested: tuple[str, ...]

    @cached_property
    def pairs(self) -> list[tuple[Played, Played]]:
        """A pair with a failure is left out whole."""
        paired = zip(self.before.played, self.after.played, strict=True)
        return [(a, b) for a, b in paired if not a.failure and not b.failure]

    @cached_property
    def differences(self) -> dict[int, float]:
        """In the first side's score, by index."""
        first = self.before.sides[0]
        return {a.index: b.score(first) - a.score(first) for a, b in self.pairs}

    @property
    def scores(self) -> tuple[Estimate, Estimate]:
        """The first side's over the pairs, before and after."""
        first = self.before.sides[0]
        before, after = (estimates.share([pair[n].score(first) for pair in self.pairs]) for n in (0, 1))
        return before, after

    @cached_property
    def shift(self) -> Estimate:
        return estimates.shift(list(self.differences.values()))

    @property
    def uses(self) -> dict[str, int]:
        return {switch: count for switch, count in self.after.uses.items() if switch in self.tested}

    @property
    def altered(self) -> int:
        """The pairs whose two games went differently."""
        return sum((a.course, a.verdict) != (b.course, b.verdict) for a, b in self.pairs)

    @property
    def exercised(self) -> bool:
        return any(self.uses.values()) if self.tested else self.altered > 0

    @cached_property
    def reasons(self) -> dict[str, Reason]:
        keys = {key for pair in self.pairs for played in pair for key in played.measures}
        found = {}
        for key in measures.in_order(keys, self.before.sides):
            before, after = ([pair[n].measures.get(key, 0) for pair in self.pairs] for n in (0, 1))
            change = estimates.mean([b - a for a, b in zip(before, after, strict=True)])
            label = measures.label(key, self.before.names)
            found[key] = Reason(label, sum(before) / len(before), sum(after) / len(after), change)
        return found

    def summary(self) -> dict[str, Any]:
        return {
            "pairs": len(self.pairs),
            "shift": self.shift.value,
            "interval": self.shift.interval,
            "uses": self.uses,
            "exercised": self.exercised,
            "altered": self.altered,
            "why": {
                key: {
                    "before": reason.before,
                    "after": reason.after,
                    "change": reason.change.value,
                    "interval": reason.change.interval if len(self.pairs) > 1 else None,
                }
                for key, reason in self.reasons.items()
            },
            "before": self.before.summary(),
            "after": self.after.summary(),
        }


def disagree(one: Effect, other: Effect) -> bool:
    """Whether their shifts clearly have opposite signs, or differ by more than chance."""
    gaps = [each - other.differences[i] for i, each in one.differences.items() if i in other.differences]
    return one.shift.sign * other.shift.sign < 0 or estimates.shift(gaps, 2.0).sign != 0
