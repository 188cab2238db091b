"""A position as named numbers, for programs that learn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hexside.engine.game import Game

# A number for each hex or piece: in order from the first, or by index. What is left out is 0.
Feature = Sequence[float] | dict[int, float]


@dataclass
class Reading:
    """Features by name. Within a scenario and rule set, the names and their order never change."""

    hexes: dict[str, Feature] = field(default_factory=dict)
    pieces: dict[str, Feature] = field(default_factory=dict)
    game: dict[str, float] = field(default_factory=dict)


class Survey(Protocol):
    """Made for one scenario and rule set. A `picture` is a game as `side` knows it."""

    support: list[str]  # the ids of what a side uses without a counter; numbered on from the pieces
    words: list[str]  # the other words of its actions, beside hexes and pieces
    kinds: tuple[str, ...]  # of its decisions
    stacked: tuple[str, ...]  # the features of pieces that are worth adding up by hex

    def fixed(self, picture: Game, side: int) -> Reading:
        """What holds for the whole game."""

    def read(self, picture: Game, side: int) -> Reading:
        """What changes. Among the pieces' features is "own"."""

    def places(self, picture: Game) -> list[int]:
        """Each piece's hex, or a negative number."""


def flagged(indices: Sequence[int]) -> dict[int, float]:
    return {index: 1 for index in indices if index >= 0}


def both(side: int) -> tuple[tuple[str, int], tuple[str, int]]:
    return ("own", side), ("enemy", 1 - side)


def allegiance(side: int) -> dict[int, int]:
    """By side, 1 for this one and -1 for its enemy; 0 for nobody."""
    return {side: 1, 1 - side: -1, -1: 0}
