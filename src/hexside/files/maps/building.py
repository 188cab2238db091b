"""From a map's document to the map. The document holds its boards and pictures, and names no file."""

from dataclasses import dataclass
from string import ascii_uppercase

from hexside.board.boards import Board
from hexside.board.grid import Grid
from hexside.board.map import Map, Place, River
from hexside.engine.errors import unknown
from hexside.files.documents import salvage
from hexside.files.maps.hexes import HexReader, Patience
from hexside.files.maps.joining import clashes, joined, laid_on
from hexside.files.maps.layout import lay_out
from hexside.files.maps.pictures import placed_picture
from hexside.files.maps.schema import FEATURES, HEXSIDES, SHAPE, BoardTable, JoinedFile, MapFile
from hexside.files.problems import Problems


@dataclass(frozen=True)
class _Part:
    """A board of a joined map."""

    board: Board
    file: MapFile
    source: str


def build_map(document: object, source: str) -> Map:
    problems = Problems()
    map_ = draft_map(document, source, problems)
    problems.refuse_any()
    assert map_ is not None
    return map_


def build_grid(document: object, source: str) -> Grid:
    """Only the shape and the names, whatever else is wrong."""
    problems = Problems()
    _, _, grid = _survey(document, source, problems)
    if grid is None:
        problems.refuse_any()
    assert grid is not None
    return grid


def draft_map(document: object, source: str, problems: Problems) -> Map | None:
    """The map without whatever is noted as a problem, or None if not even its shape is known."""
    file, parts, grid = _survey(document, source, problems)
    patience = Patience(problems)
    if grid is None:
        return None
    boards = []
    for part in parts:
        own = Grid(
            part.file.columns, part.file.rows, [_board(part.file, part.file.prefix or part.board.prefix)]
        )
        boards.append(laid_on(grid, part.board, _ground(part.file, joined(own, []), patience, part.source)))
    return _ground(file, joined(grid, boards), patience, source, dict(clashes(boards)))


def _survey(document: object, source: str, problems: Problems) -> tuple[JoinedFile, list[_Part], Grid | None]:
    if not (isinstance(document, dict) and document.get("boards")):
        one = salvage(MapFile, document, source, problems)
        sound = _has_a_shape(one, source, problems)
        return one, [], Grid(one.columns, one.rows, [_board(one, one.prefix)]) if sound else None
    for key in SHAPE:
        if key in document:
            problems.add(f"{source}: {key}: is for each board to say, in a map that is made of `boards`")
    file = salvage(JoinedFile, {k: v for k, v in document.items() if k not in SHAPE}, source, problems)
    places = [f"{source}: boards[{number}]" for number in range(1, len(file.boards) + 1)]
    found = [_part(table, where, problems) for table, where in zip(file.boards, places, strict=True)]
    parts = [part for part in found if part]
    if not parts or len(parts) < len(found):
        return file, [], None
    taken = [part.board.prefix for part in parts]
    spare = (letter for letter in ascii_uppercase if letter not in taken)
    for number, (part, where) in enumerate(zip(parts, places, strict=True)):
        if taken[number] and taken[number] in taken[:number]:
            problems.add(f"{where}.prefix: an earlier board is {taken[number]} too; give this one another")
            part.board.prefix = ""
        part.board.prefix = part.board.prefix or next(spare)
    rows = [
        [part.board for part, table in zip(parts, file.boards, strict=True) if table.row == row]
        for row in sorted({table.row for table in file.boards})
    ]
    with problems.noted():
        grid = lay_out(rows, {p.board: w for p, w in zip(parts, places, strict=True)}, f"{source}: boards")
        return file, sorted(parts, key=lambda part: grid.boards.index(part.board)), grid
    return file, [], None


def _part(table: BoardTable, where: str, problems: Problems) -> _Part | None:
    source = f"{where}.map{f' ({table.source[:80]})' * bool(table.source)}"
    if (
        problems.spoilt(f"{where}.map")
        or problems.spoilt(f"{where}.row")
        or problems.spoilt(f"{where}.turned")
    ):
        return None
    if isinstance(table.map, str):
        problems.add(f"{source}: must be the map itself here, and not its name")
    elif table.map.get("boards"):
        problems.add(f"{source}: is itself made of boards; list those here instead")
    elif _has_a_shape(file := salvage(MapFile, table.map, source, problems), source, problems):
        return _Part(_board(file, table.prefix or file.prefix, table.turned), file, source)
    return None


def _has_a_shape(file: MapFile, source: str, problems: Problems) -> bool:
    if any(problems.spoilt(f"{source}: {key}") for key in SHAPE):
        return False
    if file.geomorphic and min(file.columns, file.rows) < 2:
        problems.add(f"{source}: geomorphic: such a board needs at least 2 columns and 2 rows")
        return False
    return True


def _board(file: MapFile, prefix: str, turned: bool = False) -> Board:
    return Board(
        file.columns,
        file.rows,
        odd_low=file.low_columns == "odd",
        geomorphic=file.geomorphic,
        lettered=file.names == "letters",
        from_south=file.rows_from == "south",
        prefix=prefix,
        turned=turned,
    )


def _ground(
    file: JoinedFile, below: Map, patience: Patience, source: str, clashing: dict[int, str] | None = None
) -> Map:
    """What the file lays on the map `below`. It must give a terrain to the hexes that are `clashing`."""
    grid, reader = below.grid, HexReader(below.grid, patience)
    reader.learn(below.places)
    named = [Place(name, reader.area(h, f"{source}: places.{name}")) for name, h in file.places.items()]
    reader.learn(named)
    places = list(({p.name: p for p in below.places} | {p.name: p for p in named}).values())
    painted = _terrain(file, reader, source)
    for hex_, halves in (clashing or {}).items():
        if hex_ not in painted:
            cure = "give it one terrain under this map's [terrain]"
            reader.note(f"{source}: boards", f"the shared hex {grid.names[hex_]} is {halves}; {cure}")
    levels = below.levels.copy()
    for level, hexes in sorted(file.levels.items()):
        for hex_ in reader.area(hexes, f"{source}: levels.{level}"):
            levels[hex_] = level
    roads = [_way(reader, road.path, f"{source}: roads[{n}].path") for n, road in enumerate(file.roads, 1)]
    rivers = [
        River(river.name, river.size, _way(reader, river.path, f"{source}: rivers[{n}].path"))
        for n, river in enumerate(file.rivers, 1)
    ]
    features = below.features.copy()
    for kind, hexes in _known(file.features, FEATURES, reader, f"{source}: features"):
        more = reader.area(hexes, f"{source}: features.{kind}")
        features[kind] = list(dict.fromkeys(features.get(kind, []) + more))
    hexsides = _hexsides(file, below, reader, source)
    picture = file.picture and placed_picture(file.picture, reader, f"{source}: picture")
    return Map(
        file.title,
        grid,
        [painted.get(hex_, kind) for hex_, kind in enumerate(below.terrain)],
        levels,
        below.roads + [road for road in roads if road],
        below.rivers + [river for river in rivers if river.course],
        places,
        hexsides,
        features,
        below.pictures + ([picture] if picture else []),
    )


def _way(reader: HexReader, path: list[str], where: str) -> list[int]:
    return [] if not path and reader.patience.problems.spoilt(where) else reader.chain(path, where)


def _terrain(file: JoinedFile, reader: HexReader, source: str) -> dict[int, str]:
    painted: dict[int, str] = {}
    for kind, hexes in file.terrain.items():
        where, twice = f"{source}: terrain.{kind}", dict[str, list[str]]()
        for hex_ in reader.area(hexes, where):
            if hex_ in painted:
                twice.setdefault(painted[hex_], []).append(reader.grid.names[hex_])
            painted.setdefault(hex_, kind.lower())
        for earlier, names in twice.items():
            some = " ".join(names[:12]) + f" and {len(names) - 12} more" * (len(names) > 12)
            verb = "is" if len(names) == 1 else "are"
            reader.note(where, f"{some} {verb} already {earlier}; a hex has one terrain")
    return painted


def _hexsides(
    file: JoinedFile, below: Map, reader: HexReader, source: str
) -> dict[str, list[tuple[int, int]]]:
    given = {
        kind: reader.sides(sides, f"{source}: hexsides.{kind}")
        for kind, sides in _known(file.hexsides, HEXSIDES, reader, f"{source}: hexsides")
    }
    replaced = {side for sides in given.values() for side in sides}
    return {
        kind: sorted({*below.hexsides.get(kind, [])} - replaced | {*given.get(kind, [])})
        for kind in below.hexsides | given
    }


def _known(
    given: dict[str, list[str]], kinds: tuple[str, ...], reader: HexReader, where: str
) -> list[tuple[str, list[str]]]:
    for kind in [kind for kind in given if kind not in kinds][:10]:
        reader.note(where, unknown("kind", kind, kinds))
    return [(kind, hexes) for kind, hexes in given.items() if kind in kinds]
