"""Pieces sorted by the square of the map that they are in or can reach, to spare testing every pair.

These are made for one listing and then dropped. They only say whom it is worth asking, and in what order.
"""

from typing import Any, Final, Generic, TypeVar

from hexside.board.grid import Grid

P = TypeVar("P")
_SIDE: Final = 6  # hexes
_EMPTY: Final[list[Any]] = []


class Districts:
    """The squares of a map. Shared between games."""

    def __init__(self, grid: Grid) -> None:
        self.grid: Final = grid
        self.across: Final = (grid.columns - 1) // _SIDE + 1
        self.down: Final = (grid.rows - 1) // _SIDE + 1
        self.count: Final = self.across * self.down
        self.of: Final = [
            (grid.column(hex_) - 1) // _SIDE * self.down + (grid.row(hex_) - 1) // _SIDE
            for hex_ in range(grid.size)
        ]
        columns = [min(grid.columns, x * _SIDE + _SIDE // 2) for x in range(self.across)]
        middles = [
            grid.at(column, min(grid.rows_in(column), y * _SIDE + _SIDE // 2))
            for column in columns
            for y in range(self.down)
        ]
        # For each, all of them from the nearest to the farthest.
        self.outward: Final = [
            [n for _, n in sorted([(grid.distance(here, there), n) for n, there in enumerate(middles)])]
            for here in middles
        ]

    def round(self, hex_: int, radius: int) -> list[int]:
        """Those that have a hex within the radius, and some that have not."""
        column, row = self.grid.column(hex_) - 1, self.grid.row(hex_) - 1
        left, right = max(0, column - radius) // _SIDE, min(self.across - 1, (column + radius) // _SIDE)
        top, bottom = max(0, row - radius) // _SIDE, min(self.down - 1, (row + radius) // _SIDE)
        return [x * self.down + y for x in range(left, right + 1) for y in range(top, bottom + 1)]


class Billets(Generic[P]):
    """Pieces by district, each list in the order in which they were added."""

    def __init__(self, districts: Districts) -> None:
        self.districts = districts
        self.pieces: list[list[P]] = [_EMPTY] * districts.count

    def enter(self, piece: P, district: int) -> None:
        pieces = self.pieces[district]
        if pieces is _EMPTY:
            self.pieces[district] = [piece]
        else:
            pieces.append(piece)


class Coverage(Billets[P]):
    """Each is in all the districts that it may reach."""

    def add(self, piece: P, hex_: int, reach: int) -> None:
        for district in self.districts.round(hex_, reach):
            self.enter(piece, district)

    def near(self, hex_: int) -> list[P]:
        """All that are within reach of the hex, and some that are not."""
        return self.pieces[self.districts.of[hex_]]


class Spread(Billets[P]):
    """Each is in the district where it stands."""

    def add(self, piece: P, hex_: int) -> None:
        self.enter(piece, self.districts.of[hex_])

    def outward(self, hex_: int) -> list[int]:
        """The districts, from the nearest to the farthest."""
        return self.districts.outward[self.districts.of[hex_]]
