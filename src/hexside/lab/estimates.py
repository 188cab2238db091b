"""Means with 95% intervals. docs/lab.md gives the methods."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

_Z = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def interval(self) -> list[float]:
        return [self.low, self.high]

    @property
    def sign(self) -> int:
        """1 or -1 if the interval leaves zero out, or else 0."""
        return (self.low > 0) - (self.high < 0)


@cache
def _t(freedom: int) -> float:
    from scipy.special import stdtrit  # no worker needs SciPy

    return float(stdtrit(freedom, 0.975))


def share(scores: Sequence[float]) -> Estimate:
    """Wilson's interval. A draw counts half, which makes it a little too wide."""
    count = len(scores)
    if not count:
        return Estimate(0.5, 0.0, 1.0)
    value, pull = math.fsum(scores) / count, _Z**2 / count
    middle = (value + pull / 2) / (1 + pull)
    half = math.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return Estimate(value, min(value, max(0.0, middle - half)), max(value, min(1.0, middle + half)))


def shift(differences: Sequence[float], most: float = 1.0) -> Estimate:
    """Of paired scores, which differ by at most `most`.

    Agresti and Min's adjustment adds half a pair each way and one without a difference. So a few games
    that all came out alike give a wide interval, and not one of no width.
    """
    if len(differences) < 2:
        return Estimate(math.fsum(differences), -most, most)
    count = len(differences) + 2
    value, middle = math.fsum(differences) / len(differences), math.fsum(differences) / count
    variance = (math.fsum(each * each for each in differences) + 1) / count - middle**2
    half = _t(count - 1) * math.sqrt(variance / count)
    return Estimate(value, min(value, max(-most, middle - half)), max(value, min(most, middle + half)))


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval. One value alone says nothing of the spread."""
    count = len(values)
    value = math.fsum(values) / count if count else 0.0
    if count < 2:
        return Estimate(value, -math.inf, math.inf)
    half = _t(count - 1) * math.sqrt(math.fsum((each - value) ** 2 for each in values) / (count - 1) / count)
    return Estimate(value, value - half, value + half)
