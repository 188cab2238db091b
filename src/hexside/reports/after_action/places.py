"""Hexes and bearings as a player would name them."""

import cmath
import math
from collections import Counter
from collections.abc import Iterable

from hexside.board.map import Map
from hexside.drawing.hexes import centre

_NEAR = 2  # hexes
_BEARINGS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def _mid_sentence(name: str) -> str:
    return f"the {name[4:]}" if name.startswith("The ") else name


def nearest_place(map_: Map, hex_: str, within: int = _NEAR) -> tuple[str, int] | None:
    """Its name, and how far off it is."""
    if hex_ not in map_.grid.by_name:
        return None
    distances = map_.grid.distances(map_.grid.by_name[hex_])
    places = [
        (_mid_sentence(place.name), min(distances[h] for h in place.hexes))
        for place in map_.places
        if place.hexes
    ]
    return min((place for place in places if place[1] <= within), key=lambda place: place[1], default=None)


def whereabouts(map_: Map, hex_: str) -> str:
    place = nearest_place(map_, hex_)
    return f"in {hex_}" if place is None else f"{'near' if place[1] else 'at'} {place[0]} ({hex_})"


def chief_place(map_: Map, hexes: Iterable[str]) -> str | None:
    """The place that more than half of the hexes are near."""
    places = Counter((nearest_place(map_, hex_) or ("", 0))[0] for hex_ in hexes)
    return next((name for name, count in places.items() if name and 2 * count > places.total()), None)


def bearing(map_: Map, moves: list[tuple[str, str]]) -> str | None:
    """Of moves from one hex to another, if they go much the same way."""
    grid = map_.grid
    courses = [centre(grid, grid.by_name[end]) - centre(grid, grid.by_name[start]) for start, end in moves]
    whole = sum(courses, 0j)
    if abs(whole) <= 0.6 * sum(map(abs, courses)):
        return None
    return _BEARINGS[round(cmath.phase(whole) / (math.pi / 4)) % len(_BEARINGS)]
