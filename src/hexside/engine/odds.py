"""Exact odds, found by running the steps that resolve a combat over every roll."""

from __future__ import annotations

from fractions import Fraction
from itertools import product
from typing import Final, Self, TypeVar

from hexside.engine.dice import Throw, faces_of

_falls: Final[dict[tuple[int, int, bool], list[tuple[list[int], int]]]] = {}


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
        """Hand over, and forget, the (piece, condition) pairs that no later step reads or changes."""
        raise NotImplementedError

    def key(self) -> object:
        """Equal for two states that must go on alike."""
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


def branches(state: S) -> list[tuple[S, Fraction]]:
    """The states that one step leads to, equal ones merged, with their chances."""
    throw = state.throw()
    ways: list[tuple[list[int], int]] = [([], 1)] if throw is None else falls(throw, state.reads_faces())
    cases = 1 if throw is None else throw.sides**throw.count
    states: dict[object, S] = {}
    counts: dict[object, int] = {}
    for faces, count in ways:
        after = state.copy()
        after.take(faces)
        key = after.key()
        states[key] = after
        counts[key] = counts.get(key, 0) + count
    return [(after, Fraction(counts[key], cases)) for key, after in states.items()]


def endings(start: S) -> list[tuple[S, Fraction]]:
    """Every way that the combat can end, with its chance."""
    return _spread(start, None)


def fates(start: Steps) -> dict[tuple[int, int], Fraction]:
    """The chance of each (piece, condition) at the end. Far cheaper than `endings` for a stack."""
    tally: dict[tuple[int, int], Fraction] = {}
    _spread(start, tally)
    return tally


def _spread(start: S, tally: dict[tuple[int, int], Fraction] | None) -> list[tuple[S, Fraction]]:
    ended: dict[object, tuple[S, Fraction]] = {}
    layer = [(start.copy(), Fraction(1))]
    while layer:
        running: dict[object, tuple[S, Fraction]] = {}
        for state, chance in layer:
            if tally is not None:
                for fate in state.shed():
                    tally[fate] = tally[fate] + chance if fate in tally else chance
            merged = ended if state.finished() else running
            key = state.key()
            merged[key] = (state, merged[key][1] + chance if key in merged else chance)
        layer = [
            (after, chance * step) for state, chance in running.values() for after, step in branches(state)
        ]
    return list(ended.values())
