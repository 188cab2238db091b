"""A side's picture of the game as one array. Nothing here is handed the game itself."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexside.engine.game import Game
from hexside.rl import features
from hexside.systems.survey import Feature, Reading, Survey

Array = NDArray[np.float32]
BOUND = 16.0
WORD_FEATURES = ("spelt", "place", "last action")


def squashed(numbers: Array) -> Array:
    """0 and 1 stay as they are, and large figures come within a network's reach."""
    sizes: Array = np.minimum(np.log2(1 + np.abs(numbers)), BOUND)
    return np.copysign(sizes, numbers)


def _table(named: dict[str, Feature], length: int) -> Array:
    table = np.zeros((len(named), length), np.float32)
    for row, feature in enumerate(named.values()):
        if not isinstance(feature, dict):
            table[row, : len(feature)] = feature
        elif feature:
            table[row, list(feature)] = list(feature.values())
    return table


class Observer:
    """`pictures` are each side's, of any one position. `foreign` are the ids of a user's switches."""

    def __init__(self, survey: Survey, pictures: Sequence[Game], foreign: Sequence[str], words: int) -> None:
        self.survey = survey
        self.foreign = foreign
        grid = self.grid = pictures[0].grid
        self.pieces = len(pictures[0].scenario.piece_ids) + len(survey.support)
        fixed = [self._fixed(picture, side) for side, picture in enumerate(pictures)]
        self.cells = [(grid.column(hex_) - 1) * grid.rows + grid.row(hex_) - 1 for hex_ in range(grid.size)]
        self.ground = [squashed(self._planes(_table(reading.hexes, grid.size))).ravel() for reading in fixed]
        self.printed = [_table(reading.pieces, self.pieces) for reading in fixed]
        self.given = [list(reading.game.values()) for reading in fixed]
        changing, _ = self._read(pictures[0], 0)
        stacks = [f"{whose} {name}" for whose in ("enemy", "own") for name in self._stacked]
        self.features = {
            "hexes": (*fixed[0].hexes, *changing.hexes, *stacks),
            "pieces": (*fixed[0].pieces, *changing.pieces),
            "game": (*fixed[0].game, *changing.game),
            "words": WORD_FEATURES,
        }
        self.shapes = {
            "hexes": (len(self.features["hexes"]), grid.columns, grid.rows),
            "pieces": (self.pieces, len(self.features["pieces"])),
            "game": (len(self.features["game"]),),
            "words": (words, len(WORD_FEATURES)),
        }
        self.size = sum(map(prod, self.shapes.values()))
        self.own = self.features["pieces"].index("own")
        self.summed = [self.features["pieces"].index(name) for name in self._stacked]

    @property
    def _stacked(self) -> tuple[str, ...]:
        return ("on map", "concerned first", *self.survey.stacked)

    def _planes(self, by_hex: Array) -> Array:
        """As whole rectangles, with noughts below the columns that are short."""
        if not self.grid.short:
            return by_hex
        planes = np.zeros((*by_hex.shape[:-1], self.grid.columns * self.grid.rows), np.float32)
        planes[..., self.cells] = by_hex
        return planes

    def _fixed(self, picture: Game, side: int) -> Reading:
        reading = self.survey.fixed(picture, side)
        features.add_map(reading, picture, side)
        return reading

    def _read(self, picture: Game, side: int) -> tuple[Reading, list[int]]:
        reading, places, grid = self.survey.read(picture, side), self.survey.places(picture), self.grid
        reading.pieces["on map"] = [hex_ >= 0 for hex_ in places]
        reading.pieces["east"] = [grid.column(hex_) / grid.columns if hex_ >= 0 else 0 for hex_ in places]
        reading.pieces["south"] = [grid.row(hex_) / grid.rows if hex_ >= 0 else 0 for hex_ in places]
        features.add_standing(reading, picture, side)
        features.add_decision(reading, picture, side, self.survey.kinds)
        for switch in self.foreign:
            features.add_slot(reading, picture, switch)
        return reading, places

    def position(self, picture: Game, side: int) -> Array:
        """All of an observation but its words."""
        reading, places = self._read(picture, side)
        pieces = np.concatenate([self.printed[side], _table(reading.pieces, self.pieces)]).T
        hexes = np.array(places, np.intp)
        shown = np.flatnonzero(hexes >= 0)
        stacks = np.zeros((2, len(self.summed), self.grid.size), np.float32)
        whose = pieces[shown, self.own].astype(np.intp)
        np.add.at(stacks.transpose(0, 2, 1), (whose, hexes[shown]), pieces[shown][:, self.summed])
        facts = np.array([*self.given[side], *reading.game.values()], np.float32)
        planes = map(self._planes, (_table(reading.hexes, self.grid.size), stacks))
        changing = np.concatenate([*planes, pieces, facts], axis=None)
        return np.concatenate([self.ground[side], squashed(changing)])

    def observation(self, position: Array, spelt: Sequence[int], last: Sequence[int]) -> Array:
        words = np.zeros(self.shapes["words"], np.float32)
        for place, word in enumerate(spelt, 1):
            words[word, :2] = 1, place
        words[list(last), 2] = 1
        return np.concatenate([position, squashed(words)], axis=None)

    def unpack(self, observation: Any) -> dict[str, Any]:
        parts, start = {}, 0
        for name, shape in self.shapes.items():
            end = start + prod(shape)
            parts[name] = observation[..., start:end].reshape((*observation.shape[:-1], *shape))
            start = end
        return parts
