"""Hexes as a person would write them in a file."""

import textwrap
from collections.abc import Iterable, Sequence

from hexside.board.grid import EDGES, Grid
from hexside.board.map import Map, Place
from hexside.files.documents import Document
from hexside.files.maps import hex_words

_LINE = 100


def hexes_value(grid: Grid, hexes: Iterable[int], places: Sequence[Place] = ()) -> str | list[str]:
    """Such as ["Lipovka", "0101..0405 0603"]. It names the places that lie whole among the hexes."""
    left, names = set(hexes), []
    for place in places:
        if place.hexes and left.issuperset(place.hexes):
            names.append(place.name)
            left -= set(place.hexes)
    edges = [f"{edge} edge" for edge in EDGES if len(left) > 1 and left == set(grid.edge(edge))]
    words = edges[:1] or hex_words(grid, left)
    phrases = [word for word in words if " " in word]  # each must be an item of its own
    return in_lines(" ".join(word for word in words if word not in phrases), names + phrases)


def chain_text(grid: Grid, chain: Iterable[int]) -> str:
    return " ".join(grid.names[hex_] for hex_ in chain)


def sides_text(grid: Grid, sides: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{grid.names[a]}/{grid.names[b]}" for a, b in sides)


def in_lines(text: str, names: Sequence[str] = ()) -> str | list[str]:
    lines = [*names, *textwrap.wrap(text, _LINE, break_on_hyphens=False, break_long_words=False)]
    return lines[0] if len(lines) == 1 else lines


def map_document(map_: Map) -> Document:
    """The table that `build_map` would make a map of one plainly numbered board from."""
    grid = map_.grid

    def where(values: Sequence[object], wanted: object) -> str | list[str]:
        return hexes_value(grid, [hex_ for hex_, value in enumerate(values) if value == wanted], map_.places)

    parts = {
        "title": map_.title,
        "columns": grid.columns,
        "rows": grid.rows,
        "places": {place.name: hexes_value(grid, place.hexes) for place in map_.places},
        "terrain": {kind: where(map_.terrain, kind) for kind in sorted(set(map_.terrain) - {"clear"})},
        "levels": {str(level): where(map_.levels, level) for level in sorted(set(map_.levels) - {0})},
        "hexsides": {kind: in_lines(sides_text(grid, s)) for kind, s in map_.hexsides.items() if s},
        "features": {kind: hexes_value(grid, hexes) for kind, hexes in map_.features.items() if hexes},
        "roads": [{"path": in_lines(chain_text(grid, road))} for road in map_.roads],
        "rivers": [
            ({"name": river.name} if river.name else {})
            | ({"size": river.size} if river.size != "minor" else {})
            | {"path": in_lines(chain_text(grid, river.course))}
            for river in map_.rivers
        ],
    }
    return {key: part for key, part in parts.items() if part}
