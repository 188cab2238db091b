"""Exact odds, found by running the steps that resolve a combat over every roll."""

from __future__ import annotations

from fractions import Fraction
from itertools import product
from math import lcm
from typing import Any, Final, Generic, Self, TypeVar

from hexside.engine.dice import Throw, faces_of

K = TypeVar("K")

_falls: Final[dict[tuple[int, int, bool], list[tuple[list[int], int]]]] = {}


class Odds(Generic[K]):
    """For each outcome, how many of so many equally likely `cases` give it. Cheaper than fractions."""

    def __init__(self, counts: dict[K, int], cases: int = 1) -> None:
        self.counts = counts
        self.cases = cases

    def add(self, other: Odds[K], count: int = 1, cases: int = 1) -> None:
        """Add the other's outcomes, which come about in `count` of `cases`."""
        factor = count * self._share(cases * other.cases)
        counts = self.counts
        for outcome, theirs in other.counts.items():
            counts[outcome] = counts.get(outcome, 0) + theirs * factor

    def add_one(self, outcome: K, count: int, cases: int) -> None:
        count *= self._share(cases)
        self.counts[outcome] = self.counts.get(outcome, 0) + count

    def _share(self, cases: int) -> int:
        """How many of its cases make one in `cases`. It takes finer ones if it must."""
        if self.cases % cases:
            finer = lcm(self.cases, cases) // self.cases
            self.counts = {outcome: count * finer for outcome, count in self.counts.items()}
            self.cases *= finer
        return self.cases // cases

    def count(self) -> int:
        return sum(self.counts.values())

    def chances(self) -> dict[K, Fraction]:
        return {outcome: Fraction(count, self.cases) for outcome, count in self.counts.items()}


class Steps:
    """A combat as a run of small steps, each with one throw at most. Play and odds both drive it."""

    def finished(self) -> bool:
        raise NotImplementedError

    def throw(self) -> Throw | None:
        """The dice that the next step needs."""
        raise NotImplementedError

    def reads_faces(self) -> bool:
        """Whether the next step looks at single dice, and not only at their sum."""
        raise NotImplementedError

    def take(self, faces: list[int]) -> None:
        """Take the next step. A choice that falls to a player is made the default way."""
        raise NotImplementedError

    def shed(self) -> list[tuple[int, int]]:
        """Hand over the (piece, condition) pairs that are final, and forget what no later step reads."""
        raise NotImplementedError

    def key(self) -> object:
        """Equal for two states that must go on alike."""
        raise NotImplementedError

    def ending(self) -> object:
        """All that a finished combat leaves behind, as a key."""
        raise NotImplementedError

    def copy(self) -> Self:
        raise NotImplementedError


S = TypeVar("S", bound=Steps)


def falls(throw: Throw, by_face: bool) -> list[tuple[list[int], int]]:
    """The ways that the dice can fall, and in how many of the equally likely cases each does."""
    key = (throw.count, throw.sides, by_face)
    if key not in _falls:
        every = [list(faces) for faces in product(range(1, throw.sides + 1), repeat=throw.count)]
        totals = [sum(faces) for faces in every]
        by_total = [(faces_of(total, throw.count), totals.count(total)) for total in sorted(set(totals))]
        _falls[key] = [(faces, 1) for faces in every] if by_face else by_total
    return _falls[key]


class Reckoner(Generic[S]):
    """Works out the odds of states whose keys compare, and remembers them. Do not change its answers."""

    def __init__(self) -> None:
        self.known_endings: dict[object, Odds[Any]] = {}
        self.known_fates: dict[object, Odds[tuple[int, int]]] = {}

    def size(self) -> int:
        return len(self.known_endings) + len(self.known_fates)

    def branches(self, state: S, throw: Throw) -> list[tuple[S, int]]:
        """The new states that the throw leads to, equal ones merged, and in how many cases each."""
        merged: dict[object, tuple[S, int]] = {}
        for faces, count in falls(throw, state.reads_faces()):
            after = state.copy()
            after.take(faces)
            key = after.key()
            merged[key] = (after, merged[key][1] + count if key in merged else count)
        return list(merged.values())

    def endings(self, start: S) -> Odds[Any]:
        """Every way in which the combat can end."""
        return self._endings(start.copy())

    def fates(self, start: S) -> Odds[tuple[int, int]]:
        """Each (piece, condition) at the end. Far cheaper than `endings` for a stack."""
        return self._fates(start.copy())

    def _endings(self, state: S) -> Odds[Any]:
        key = state.key()
        odds = self.known_endings.get(key)
        if odds is None:
            throw = _next_throw(state)
            odds = Odds({state.ending(): 1} if throw is None else {})
            if throw is not None:
                cases: int = throw.sides**throw.count
                for after, count in self.branches(state, throw):
                    odds.add(self._endings(after), count, cases)
            self.known_endings[key] = odds
        return odds

    def _fates(self, state: S) -> Odds[tuple[int, int]]:
        key = state.key()
        odds = self.known_fates.get(key)
        if odds is None:
            throw = _next_throw(state)
            odds = Odds(dict.fromkeys(state.shed(), 1))
            if throw is not None:
                cases: int = throw.sides**throw.count
                for after, count in self.branches(state, throw):
                    for fate in after.shed():
                        odds.add_one(fate, count, cases)
                    odds.add(self._fates(after), count, cases)
            self.known_fates[key] = odds
        return odds


def _next_throw(state: Steps) -> Throw | None:
    """Take the steps that need no dice, up to the next throw or to the end."""
    while not state.finished():
        throw = state.throw()
        if throw is not None:
            return throw
        state.take([])
    return None
