"""Laying boards side by side, and one row of them below another."""

from hexside.board.boards import Board
from hexside.board.grid import Grid
from hexside.engine.errors import BadInput
from hexside.files.maps.schema import MOST_ACROSS


def lay_out(rows: list[list[Board]], places: dict[Board, str], where: str) -> Grid:
    """Give each board its place. `places` says where the file has each."""
    misfits: list[str] = []
    top, width = 0, 0
    for number, row in enumerate(rows):
        first = row[0]
        if number:
            above = rows[number - 1][0]
            top = above.top + above.depth + (not (above.geomorphic and first.geomorphic))
        right = 0
        for before, board in zip([None, *row], row, strict=False):
            board.left, board.top = right - (before is not None and _share_a_column(before, board)), top
            right = board.left + board.columns
            if board.depth != first.depth:
                misfits.append(
                    f"{places[board]}: {_height(board)}, and cannot lie beside board {first.prefix}, "
                    f"which {_height(first)}"
                )
        width = width or right
        if right != width:
            misfits.append(
                f"{where}: row {number + 1} is {right} columns wide, and row 1 is {width}; "
                "the boards must make a rectangle"
            )
    boards = [board for row in rows for board in row]
    misfits = misfits or [f"{places[b]}: {_askew(b, boards[0])}" for b in boards if not _meshes(b, boards[0])]
    height = (top + rows[-1][0].depth) // 2 + 1
    if max(width, height) > MOST_ACROSS:
        limit = f"{MOST_ACROSS} by {MOST_ACROSS}"
        misfits.append(f"{where}: make a map of {width} columns by {height} rows; the limit is {limit}")
    if misfits:
        raise BadInput("\n".join(misfits))
    return Grid(width, height, boards)


def _share_a_column(west: Board, east: Board) -> bool:
    return west.has_half_columns() and east.has_half_columns()


def _height(board: Board) -> str:
    return f"has {board.rows} rows{' and is geomorphic' * board.geomorphic}"


def _meshes(board: Board, first: Board) -> bool:
    return board.lies_odd_low() == first.lies_odd_low()


def _askew(board: Board, first: Board) -> str:
    board.turned = not board.turned
    by_turning = f"set `turned = {str(board.turned).lower()}`, or " * _meshes(board, first)
    board.turned = not board.turned
    other = "even" if board.odd_low else "odd"
    return (
        f"lies half a hex out of line with board {first.prefix}, so their hexes do not mesh; "
        f"{by_turning}use a board whose `low_columns` are {other}"
    )
