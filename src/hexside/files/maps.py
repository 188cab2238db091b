"""The map file, and the way that every file writes sets of hexes."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from hexside.board.grid import EDGES, Grid
from hexside.board.lines import straight_run
from hexside.board.map import Map, Place, River
from hexside.engine.errors import BadInput, unknown
from hexside.files.documents import Table, Versioned, parse


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


# One string or a list of them: "0603 0604", the box "0101..0405", "west edge" or a place's name.
Hexes = Annotated[list[str], BeforeValidator(_as_list)]


HEXSIDES = ("green", "brown", "cliff", "open")
FEATURES = ("plateau", "ford")


class RoadTable(Table):
    path: Hexes


class RiverTable(Table):
    name: str = ""
    size: Literal["minor", "major", "gully"] = "minor"
    path: Hexes


class MapFile(Versioned):
    kind: Literal["map"] = "map"
    title: str = ""
    columns: int = Field(ge=1, le=99)
    rows: int = Field(ge=1, le=99)
    terrain: dict[str, Hexes] = {}
    levels: dict[Annotated[int, Field(ge=0, le=20)], Hexes] = {}
    roads: list[RoadTable] = []
    rivers: list[RiverTable] = []
    places: dict[str, Hexes] = {}
    hexsides: dict[str, Hexes] = {}
    features: dict[str, Hexes] = {}


def one_hex(grid: Grid, name: str, where: str) -> int:
    if name not in grid.by_name:
        raise BadInput(
            f"{where}: '{name[:40]}' is not a hex of this map, which runs from 0101 to {grid.names[-1]}"
        )
    return grid.by_name[name]


def hex_set(grid: Grid, places: list[Place], items: list[str], where: str) -> list[int]:
    """The hexes that `items` name, each once, in the order written."""
    named = {f"{edge} edge": grid.edge(edge) for edge in EDGES} | {p.name.lower(): p.hexes for p in places}
    found: list[int] = []
    for item in items:
        if item.lower() in named:
            found += named[item.lower()]
        elif item[:1].isalpha():
            raise BadInput(f"{where}: {unknown('place', item, named)}")
        else:
            for word in dict.fromkeys(item.replace(",", " ").split()):
                found += _box(grid, word, where)
        found = list(dict.fromkeys(found))
    return found


def edge_hex_set(map_: Map, items: list[str], where: str) -> list[int]:
    hexes = hex_set(map_.grid, map_.places, items, where)
    for hex_ in hexes:
        if not map_.grid.on_edge(hex_):
            raise BadInput(f"{where}: {map_.grid.names[hex_]} is not on the edge of the map")
    return hexes


def _box(grid: Grid, word: str, where: str) -> list[int]:
    first, _, last = word.partition("..")
    a, b = one_hex(grid, first, where), one_hex(grid, last or first, where)
    left, right = sorted((grid.column(a), grid.column(b)))
    top, bottom = sorted((grid.row(a), grid.row(b)))
    return [grid.at(c, r) for c in range(left, right + 1) for r in range(top, bottom + 1)]


def hex_chain(grid: Grid, items: list[str], where: str) -> list[int]:
    """A road's or river's hexes. Between two that do not touch it runs straight."""
    points = [one_hex(grid, word, where) for item in items for word in item.replace(",", " ").split()]
    if len(set(points)) < 2:
        raise BadInput(f"{where}: needs at least two hexes")
    if len(points) > grid.size:
        raise BadInput(f"{where}: names more hexes than the map has")
    chain = points[:1]
    for point in points[1:]:
        chain += straight_run(grid, chain[-1], point)[1:]
    return chain


def _hexsides(grid: Grid, items: list[str], where: str) -> list[tuple[int, int]]:
    sides = set()
    for word in [word for item in items for word in item.replace(",", " ").split()]:
        first, slash, second = word.partition("/")
        if not slash:
            raise BadInput(f"{where}: '{word[:40]}' should name the hexes on its two sides, as in 0603/0604")
        a, b = sorted((one_hex(grid, first, where), one_hex(grid, second, where)))
        if b not in grid.neighbours[a]:
            raise BadInput(f"{where}: {first} and {second} do not touch")
        sides.add((a, b))
    return sorted(sides)


def build_map(document: object, source: str) -> Map:
    file = parse(MapFile, document, source)
    grid = Grid(file.columns, file.rows)
    places = [
        Place(name, hex_set(grid, [], h, f"{source}: places.{name}")) for name, h in file.places.items()
    ]
    terrain = [""] * grid.size
    for kind, hexes in file.terrain.items():
        where = f"{source}: terrain.{kind}"
        for hex_ in hex_set(grid, places, hexes, where):
            if terrain[hex_]:
                raise BadInput(
                    f"{where}: {grid.names[hex_]} is already {terrain[hex_]}; a hex has one terrain"
                )
            terrain[hex_] = kind.lower()
    levels = [0] * grid.size
    for level, hexes in sorted(file.levels.items()):
        for hex_ in hex_set(grid, places, hexes, f"{source}: levels.{level}"):
            levels[hex_] = level
    roads = [hex_chain(grid, road.path, f"{source}: roads[{n}].path") for n, road in enumerate(file.roads, 1)]
    rivers = [
        River(river.name, river.size, hex_chain(grid, river.path, f"{source}: rivers[{n}].path"))
        for n, river in enumerate(file.rivers, 1)
    ]
    for key, given, known in (("hexsides", file.hexsides, HEXSIDES), ("features", file.features, FEATURES)):
        for kind in sorted(set(given) - set(known)):
            raise BadInput(f"{source}: {key}: {unknown('kind', kind, known)}")
    hexsides = {kind: _hexsides(grid, h, f"{source}: hexsides.{kind}") for kind, h in file.hexsides.items()}
    features = {
        kind: hex_set(grid, places, h, f"{source}: features.{kind}") for kind, h in file.features.items()
    }
    terrain = [kind or "clear" for kind in terrain]
    return Map(file.title, grid, terrain, levels, roads, rivers, places, hexsides, features)
