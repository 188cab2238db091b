"""Writing hexes and maps as a file has them."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from hexside.board.boards import Board
from hexside.board.grid import Grid
from hexside.files.documents import Document
from hexside.files.maps.building import build_map
from hexside.files.maps.hexes import board_areas
from hexside.files.maps.schema import SHAPE

_Cell = tuple[int, int]  # a board's own column and row
_LEAST_BOX = 3  # two hexes are as short by their names


def hex_words(grid: Grid, hexes: Iterable[int]) -> list[str]:
    """Items that `hex_set` reads back: whole boards, boxes and single hexes."""
    left, areas = set(hexes), board_areas(grid)
    words = [name for name, area in areas.items() if area and left.issuperset(area)]
    left.difference_update(*(areas[name] for name in words))
    for board in grid.boards:
        own = {cell: h for cell, h in zip(board.cells(), grid.hexes_of(board), strict=True) if h in left}
        left -= set(own.values())
        words += _boxes(board, set(own))
    return words


def _boxes(board: Board, cells: set[_Cell]) -> Iterator[str]:
    for corner in sorted(cells):
        if corner in cells:
            box = _largest_box(board, corner, cells)
            box = box if len(box) >= _LEAST_BOX else [corner]
            cells -= set(box)
            yield "..".join(board.name(*cell) for cell in dict.fromkeys((box[0], box[-1])))


def _largest_box(board: Board, corner: _Cell, cells: set[_Cell]) -> list[_Cell]:
    """Of those within `cells` that begin at the `corner`."""
    (left, top), depth, best = corner, board.rows, (1, 1)
    for width in range(1, board.columns - left + 2):
        depth = len(list(takewhile(cells.__contains__, ((left + width - 1, top + n) for n in range(depth)))))
        if not depth:
            break
        if width * depth > best[0] * best[1]:
            best = (width, depth)
    return [(left + across, top + down) for across in range(best[0]) for down in range(best[1])]


def flattened(document: Document, source: str) -> Document:
    """A joined map with all of its ground in its own keys. Its boards keep their shape, names and picture."""
    map_ = build_map(document, source)
    grid = map_.grid
    if not document.get("boards"):
        return document

    def area(hexes: Iterable[int]) -> list[str]:
        words = hex_words(grid, hexes)
        boxes = " ".join(word for word in words if " " not in word)
        return [word for word in words if " " in word] + [boxes] * bool(boxes)

    def having(values: Iterable[object], wanted: object) -> list[str]:
        return area(hex_ for hex_, value in enumerate(values) if value == wanted)

    def path(hexes: list[int]) -> str:
        return " ".join(grid.names[hex_] for hex_ in hexes)

    ground = {
        "places": {place.name: area(place.hexes) for place in map_.places},
        "terrain": {kind: having(map_.terrain, kind) for kind in sorted(set(map_.terrain) - {"clear"})},
        "levels": {str(level): having(map_.levels, level) for level in sorted(set(map_.levels) - {0})},
        "hexsides": {
            kind: " ".join(f"{grid.names[a]}/{grid.names[b]}" for a, b in sides)
            for kind, sides in map_.hexsides.items()
        },
        "features": {kind: area(hexes) for kind, hexes in map_.features.items()},
        "roads": [{"path": path(road)} for road in map_.roads],
        "rivers": [{"name": r.name, "size": r.size, "path": path(r.course)} for r in map_.rivers],
    }
    boards = [
        {key: value for key, value in entry.items() if key != "source"}
        | {"map": {key: value for key, value in entry["map"].items() if key in (*SHAPE, "picture")}}
        for entry in document["boards"]
    ]
    kept = {key: value for key, value in document.items() if key not in ground}
    return kept | {"boards": boards} | {key: part for key, part in ground.items() if part}
