"""Pieces sorted by the square of the map that they are in or can reach, to spare testing every pair.

These are made for one listing and then dropped. They only say whom it is worth asking, and in what order.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from hexside.board.grid import Grid

if TYPE_CHECKING:
    from hexside.systems.panzer_leader.rules.pieces import Piece

_SIDE: Final = 6  # hexes
_EMPTY: Final[list[Piece]] = []


class Districts:
    """The squares of a map. Shared between games."""

    def __init__(self, grid: Grid) -> None:
        self.grid: Final = grid
        self.across: Final = (grid.columns - 1) // _SIDE + 1
        self.down: Final = (grid.rows - 1) // _SIDE + 1
        self.count: Final = self.across * self.down
        self.of: Final = [
            hex_ // grid.rows // _SIDE * self.down + hex_ % grid.rows // _SIDE for hex_ in range(grid.size)
        ]
        middles = [
            grid.at(min(grid.columns, x * _SIDE + _SIDE // 2), min(grid.rows, y * _SIDE + _SIDE // 2))
            for x in range(self.across)
            for y in range(self.down)
        ]
        # For each, all of them from the nearest to the farthest.
        self.outward: Final = [
            [n for _, n in sorted([(grid.distance(here, there), n) for n, there in enumerate(middles)])]
            for here in middles
        ]


class Billets:
    """Pieces by district, each list in the order in which they were added."""

    def __init__(self, districts: Districts) -> None:
        self.districts = districts
        self.pieces = [_EMPTY] * districts.count

    def enter(self, piece: Piece, district: int) -> None:
        pieces = self.pieces[district]
        if pieces is _EMPTY:
            self.pieces[district] = [piece]
        else:
            pieces.append(piece)


class Coverage(Billets):
    """Each is in all the districts that it may reach."""

    def add(self, piece: Piece, reach: int) -> None:
        districts, rows = self.districts, self.districts.grid.rows
        column, row = piece.hex // rows, piece.hex % rows
        left, right = max(0, column - reach) // _SIDE, min(districts.across - 1, (column + reach) // _SIDE)
        top, bottom = max(0, row - reach) // _SIDE, min(districts.down - 1, (row + reach) // _SIDE)
        for x in range(left, right + 1):
            for y in range(top, bottom + 1):
                self.enter(piece, x * districts.down + y)

    def near(self, hex_: int) -> list[Piece]:
        """All that are within reach of the hex, and some that are not."""
        return self.pieces[self.districts.of[hex_]]


class Spread(Billets):
    """Each is in the district where it stands."""

    def __init__(self, districts: Districts, pieces: list[Piece]) -> None:
        super().__init__(districts)
        for piece in pieces:
            self.enter(piece, districts.of[piece.hex])

    def outward(self, hex_: int) -> list[int]:
        """The districts, from the nearest to the farthest."""
        return self.districts.outward[self.districts.of[hex_]]
