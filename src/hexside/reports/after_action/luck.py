"""The harm that attacks did, against the harm that the rules' own odds led one to expect.

Harm is kept in thirds of a step: a step lost is three, and a level of morale or a dispersal is one.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from hexside.engine.events import Event

STEP = 3
Chances = NDArray[np.float64]  # of each amount of harm, from none upwards
_SURPRISE = attrgetter("surprise")
_USUAL = 0.9  # the share of games that the usual range holds


def _chances(odds: list[list[int]]) -> Chances:
    cases = sum(count for _, _, count in odds)
    harms = [STEP * steps + levels for steps, levels, _ in odds]
    return np.bincount(harms, [count / cases for _, _, count in odds]).astype(np.float64)


def _mean(chances: Chances) -> float:
    return float(chances @ np.arange(len(chances)))


def _mean_steps(odds: list[list[int]]) -> float:
    cases = sum(count for _, _, count in odds)
    return sum(steps * count for steps, _, count in odds) / cases


@dataclass(frozen=True, eq=False)
class Shot:
    """One attack. `shift` is what the victim's choice of casualties added to the harm to be expected."""

    event: Event
    victim: str
    chances: Chances
    shift: float
    done: int
    steps: int
    expected_steps: float

    @property
    def expected(self) -> float:
        return _mean(self.chances) + self.shift

    @property
    def luck(self) -> float:
        return self.done - self.expected

    @property
    def rarity(self) -> float:
        """The chance of at least so much harm if it was lucky, and of so little if it was not."""
        return float((self.chances[self.done :] if self.luck > 0 else self.chances[: self.done + 1]).sum())

    @property
    def surprise(self) -> float:
        """Its luck, weighted by how rare that was."""
        return -self.luck * math.log(self.rarity)


def shots_of(events: Iterable[Event]) -> list[Shot]:
    """The attacks whose odds are known, and that have been played to their end."""
    shots = []
    for event in events:
        toll = event.data.get("toll", {})
        if "done" in toll:
            (steps, levels), choices = toll["done"], toll["choices"]
            shift = sum(_mean(_chances(chosen)) - _mean(_chances(usual)) for usual, chosen in choices)
            expected = _mean_steps(toll["odds"]) + sum(_mean_steps(b) - _mean_steps(a) for a, b in choices)
            done = STEP * steps + levels
            shots.append(Shot(event, toll["victim"], _chances(toll["odds"]), shift, done, steps, expected))
    return shots


def _standing(chances: Chances, value: float) -> float:
    """The chance of less, and half that of the same."""
    return float(np.interp(value, np.arange(len(chances)), np.cumsum(chances) - chances / 2, 0, 1))


@dataclass(frozen=True)
class Luck:
    """A side's: all the attacks that fell on its enemy. Its figures are in steps."""

    shots: list[Shot]

    @cached_property
    def chances(self) -> Chances:
        """Of each total, were the same attacks rolled again."""
        return reduce(np.convolve, (shot.chances for shot in self.shots), np.ones(1))

    @property
    def shift(self) -> float:
        return sum(shot.shift for shot in self.shots) / STEP

    @property
    def done(self) -> float:
        return sum(shot.done for shot in self.shots) / STEP

    @property
    def expected(self) -> float:
        return sum(shot.expected for shot in self.shots) / STEP

    @property
    def steps(self) -> int:
        return sum(shot.steps for shot in self.shots)

    @property
    def expected_steps(self) -> float:
        return sum(shot.expected_steps for shot in self.shots)

    @property
    def spread(self) -> float:
        """The standard deviation."""
        apart = np.arange(len(self.chances)) - _mean(self.chances)
        return float(np.sqrt(self.chances @ apart**2)) / STEP

    @property
    def usual(self) -> tuple[float, float]:
        """Nine games in ten, at least, lie within it."""
        low, high = np.searchsorted(np.cumsum(self.chances), [(1 - _USUAL) / 2, (1 + _USUAL) / 2])
        return float(low) / STEP + self.shift, float(high) / STEP + self.shift

    @property
    def rank(self) -> float:
        """The share of games in which the same attacks would do less, a tie counting half."""
        return _standing(self.chances, STEP * (self.done - self.shift))

    @property
    def luckiest(self) -> Shot | None:
        return max((shot for shot in self.shots if shot.luck > 1e-9), key=_SURPRISE, default=None)

    @property
    def unluckiest(self) -> Shot | None:
        return min((shot for shot in self.shots if shot.luck < -1e-9), key=_SURPRISE, default=None)


def luck_of(shots: list[Shot], sides: list[str]) -> dict[str, Luck]:
    return {side: Luck([shot for shot in shots if shot.victim != side]) for side in sides}


def net_rank(ours: Luck, theirs: Luck) -> float:
    """As `Luck.rank`, for our harm less theirs."""
    lead = STEP * (ours.done - ours.shift - theirs.done + theirs.shift)
    leads = np.convolve(ours.chances, theirs.chances[::-1]).astype(np.float64)
    return _standing(leads, lead + len(theirs.chances) - 1)


def rank_in_words(rank: float) -> str:
    """Rounded down, so that it never claims more luck than there was."""
    share, word = (rank, "luckier") if rank > 0.5 else (1 - rank, "unluckier")
    for games in (100, 20):
        if share >= 1 - 1 / games:
            return f"{word} than {games - 1} games in {games}"
    tenths = int(10 * share + 1e-9)
    return "about as lucky as usual" if tenths < 6 else f"{word} than {tenths} games in 10"


def rarity_in_words(chance: float) -> str:
    if chance > 0.3:
        return f"{min(9, round(10 * chance))} times in 10"
    return f"once in {round(1 / chance):,}" if chance > 1e-4 else "less than once in 10,000"
