"""Chance that falls the same on every machine."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Luck:
    """Python promises only that `random()` stays as it is, so all else is made from that."""

    def __init__(self, seed: str) -> None:
        self.fraction = Random(seed).random

    def chance(self, share: float) -> bool:
        return self.fraction() < share

    def between(self, least: int, most: int) -> int:
        return least + int(self.fraction() * (most - least + 1))

    def spread(self, least: float, most: float) -> float:
        return least + self.fraction() * (most - least)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.pick([choice for choice, weight in weights.items() for _ in range(weight)])

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
