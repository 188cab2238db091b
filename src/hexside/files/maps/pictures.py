"""Where a picture lies against the grid."""

from hexside.board.grid import NO_HEX, Grid
from hexside.board.map import Picture
from hexside.engine.errors import BadInput
from hexside.files.maps.hexes import HexReader
from hexside.files.maps.images import checked
from hexside.files.maps.schema import PictureTable

_HALF_HEIGHT = 3.0**0.5 / 2
_Placing = tuple[complex, complex, complex]


def placed_picture(table: PictureTable, reader: HexReader, where: str) -> Picture | None:
    grid, problems = reader.grid, reader.patience.problems
    if problems.spoilt(where):
        return None
    hexes = [reader.one(name, f"{where}.anchors") for name in list(table.anchors)[:4]]
    with problems.noted():
        if bool(table.file) == bool(table.data):
            raise BadInput(f"{where}: needs either a `file` or `data`")
        if table.file:
            raise BadInput(f"{where}.file: cannot be read here; the picture must be given as `data`")
        data, (width, height) = checked(table.data, f"{where}.data")
        if NO_HEX in hexes:
            return None
        first, last = frame = _frame(grid)
        placing = first, complex((last - first).real / width), 1j * (last - first).imag / height
        if table.anchors:
            pixels = [complex(x, y) for x, y in table.anchors.values()]
            placing = _anchored(pixels, [complex(*grid.centre(h)) for h in hexes], f"{where}.anchors")
        return Picture(data, (width, height), table.use == "play", placing, list(range(grid.size)), frame)
    return None


def _frame(grid: Grid) -> tuple[complex, complex]:
    """The corners of the cardboard. A geomorphic board is cut through its outermost hexes."""
    board, (width, height) = grid.boards[0], grid.extent()
    cut = complex(1 if board.has_half_columns() else 0.25, _HALF_HEIGHT) if board.geomorphic else 0j
    return cut, complex(width, height) - cut


def _anchored(pixels: list[complex], points: list[complex], where: str) -> _Placing:
    """Two anchors shift, scale and turn a picture. A third stretches it too."""
    if len(pixels) not in (2, 3):
        raise BadInput(f"{where}: needs two hexes or three, each with the pixel [x, y] of its centre")
    a, to_a = pixels[1] - pixels[0], points[1] - points[0]
    b, to_b = (pixels[2] - pixels[0], points[2] - points[0]) if pixels[2:] else (1j * a, 1j * to_a)
    area, to_area = (a.conjugate() * b).imag, (to_a.conjugate() * to_b).imag
    if abs(area) < 1 or abs(to_area) < 1:
        apart = (
            "must not lie in one line" if pixels[2:] else "must be two different hexes, at different pixels"
        )
        raise BadInput(f"{where}: {apart}; choose hexes near the corners of the board")
    if area * to_area < 0:
        raise BadInput(f"{where}: would show the picture mirrored; check them, and the map's `rows_from`")
    across, down = (to_a * b.imag - to_b * a.imag) / area, (to_b * a.real - to_a * b.real) / area
    return points[0] - pixels[0].real * across - pixels[0].imag * down, across, down
