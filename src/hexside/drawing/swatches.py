"""The key to a map: a small picture of each thing that it has, under the name that its rules use."""

from collections.abc import Iterator
from typing import Final

from hexside.board.grid import Grid
from hexside.board.map import Map, River
from hexside.drawing.colours import INK
from hexside.drawing.courses import Courses
from hexside.drawing.hexes import centre
from hexside.drawing.own_terrain import own_terrains
from hexside.drawing.sheet import terrain
from hexside.drawing.svg import box, element, line
from hexside.drawing.terraces import HILLTOP, SLOPE, is_terraced

# A picture about 0,0, and its caption.
Entry = tuple[str, str]

_ACROSS: Final = 84
_GRID: Final = Grid(3, 3)
_MIDDLE: Final = _GRID.at(2, 2)
_NORTH: Final = _GRID.at(2, 1)
_TERRAINS: Final = ("clear", "woods", "field", "swamp", "beach", "sea", "lake", "town")
_RIVERS: Final = {"minor": "Minor river", "major": "Major river", "gully": "Gully"}
_STREAMS: Final = {"minor": "Stream", "major": "River or canal:\nplays as a stream", "gully": "Gully"}

# The caption, the terrain and level on both sides, and the level beyond.
_HEXSIDES: Final = {
    "green": ("Green hexside:\nthick woods", "woods", 0, 0),
    "grey": ("Grey hexside:\nbuildings", "town", 0, 0),
    "brown": ("Brown hexside:\na slope's spine", "clear", SLOPE, SLOPE),
    "orange": ("Orange hexside:\na hilltop's edge", "clear", HILLTOP, SLOPE),
    "cliff": ("Cliff: the teeth\npoint down it", "clear", 0, HILLTOP),
}


def _framed(map_: Map, middle: complex) -> str:
    corner = middle - complex(_ACROSS, _ACROSS) / 2
    view = f"{corner.real:.0f} {corner.imag:.0f} {_ACROSS} {_ACROSS}"
    picture = element("svg", terrain(map_, Courses(map_)), x=-34, y=-34, width=68, height=68, viewBox=view)
    return picture + line(box(-34, -34, 68, 68), INK, 0.5)


def swatch(
    kind: str = "clear",
    *,
    level: int = 0,
    terraced: bool = False,
    river: str = "",
    road: bool = False,
    ford: bool = False,
) -> str:
    """The middle hex of a small map."""
    ground = [kind if hex_ == _MIDDLE or kind == "sea" else "clear" for hex_ in range(_GRID.size)]
    levels = [level if hex_ == _MIDDLE else max(0, level - 1) for hex_ in range(_GRID.size)]
    roads = [[_GRID.at(1, 2), _MIDDLE, _GRID.at(3, 3)]] if road else []
    rivers = [River("", river, [_NORTH, _MIDDLE, _GRID.at(2, 3)])] if river else []
    brow = [(_MIDDLE, near) for near in _GRID.neighbours[_MIDDLE] if level == HILLTOP]
    sides = {"orange": brow} if terraced else {}
    map_ = Map("", _GRID, ground, levels, roads, rivers, [], sides, {"ford": [_MIDDLE] * ford})
    return _framed(map_, centre(_GRID, _MIDDLE))


def _hexside(kind: str, ground: str, level: int, beyond: int) -> str:
    """The north side of the middle hex."""
    levels = [beyond if _GRID.row(hex_) == 1 else level for hex_ in range(_GRID.size)]
    sides = {"orange": [], kind: [(_NORTH, _MIDDLE)]}
    map_ = Map("", _GRID, [ground] * _GRID.size, levels, [], [], [], sides)
    return _framed(map_, (centre(_GRID, _MIDDLE) + centre(_GRID, _NORTH)) / 2)


def hexside_swatch(kind: str) -> str:
    return _hexside(kind, *(_HEXSIDES[kind][1:] if kind in _HEXSIDES else ("woods", 0, 0)))


def plateau_swatch() -> str:
    plateau = Map("", _GRID, ["clear"] * _GRID.size, [HILLTOP] * _GRID.size, [], [], [], {"orange": []})
    return _framed(plateau, centre(_GRID, _MIDDLE))


def swatches(map_: Map) -> Iterator[Entry]:
    terraced = is_terraced(map_)
    for kind in (*_TERRAINS, *own_terrains(map_)):
        if kind in map_.terrain:
            yield swatch(kind, road=kind == "town"), kind.replace("-", " ").capitalize()
    for level in sorted({min(level, 2) for level in map_.levels} - {0}):
        name = ("Slope △" if level == SLOPE else "Hilltop ▲") if terraced else f"Hill, level {level}"
        yield swatch(level=level, terraced=terraced), name
    if map_.roads:
        yield swatch(road=True), "Road"
    sizes = [size for size in _RIVERS if size in map_.river_size]
    for size in sizes:
        yield swatch(river=size), (_STREAMS if terraced else _RIVERS)[size]
    if any(map(map_.is_bridge, range(map_.grid.size))):
        yield swatch(river=sizes[-1], road=True), "Bridge"
    if sizes and map_.features.get("ford"):
        yield swatch(river=sizes[-1], ford=True), "Ford"
    for kind, (caption, ground, level, beyond) in _HEXSIDES.items():
        if map_.hexsides.get(kind):
            yield _hexside(kind, ground, level, beyond), caption
    if any(map_.levels[a] == map_.levels[b] for a, b in map_.hexsides.get("orange", [])):
        yield _hexside("orange", "clear", HILLTOP, HILLTOP), "Orange hexside\nbetween hilltops"
    if map_.features.get("plateau"):
        yield plateau_swatch(), "Plateau: hilltop\nwith no orange\nsides within it"
