"""Writing hexes and maps as a file has them."""

from collections.abc import Iterable

from hexside.board.boards import Board
from hexside.board.grid import Grid
from hexside.files.documents import Document
from hexside.files.maps.building import build_map
from hexside.files.maps.hexes import board_areas
from hexside.files.maps.schema import SHAPE


def hex_words(grid: Grid, hexes: Iterable[int]) -> list[str]:
    """Items that `hex_set` reads back: whole boards, boxes and single hexes."""
    left = set(hexes)
    words = [name for name, area in board_areas(grid).items() if area and left.issuperset(area)]
    left.difference_update(*(area for name, area in board_areas(grid).items() if name in words))
    for board in grid.boards:
        own = dict(zip(board.cells(), grid.hexes_of(board), strict=True))
        words += _boxes(board, [cell for cell, hex_ in own.items() if hex_ in left])
        left -= set(own.values())
    return words


def _boxes(board: Board, cells: list[tuple[int, int]]) -> list[str]:
    """Runs down a column, and boxes of like runs."""
    runs: list[list[int]] = []  # column, top, bottom
    for column, row in cells:
        if runs and runs[-1][0] == column and runs[-1][2] == row - 1:
            runs[-1][2] = row
        else:
            runs.append([column, row, row])
    boxes: dict[tuple[int, int, int], int] = {}  # the first column, by the last one and the rows
    for column, top, bottom in runs:
        boxes[column, top, bottom] = boxes.pop((column - 1, top, bottom), column)
    corners = sorted(((left, top), (right, bottom)) for (right, top, bottom), left in boxes.items())
    return ["..".join(board.name(*corner) for corner in dict.fromkeys(box)) for box in corners]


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
