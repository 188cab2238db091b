"""A rectangle of flat-topped hexes. A hex is an int, counted down each column from west to east."""

from typing import Final

from hexside.board.boards import Board
from hexside.board.naming import Naming

NO_HEX: Final = -1
EDGES: Final = ("north", "east", "south", "west")

# Axial steps, clockwise from north.
DIRECTIONS: Final = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_MOST_DISTANCES: Final = 20_000_000  # that a grid remembers


class Grid:
    """Columns and rows count from 1 at the north-west corner, whatever the `boards` call their hexes.

    Every other column sits half a hex lower. If the boards' edges cut through hexes, those are one hex short.
    """

    def __init__(self, columns: int, rows: int, boards: list[Board] | None = None) -> None:
        self.columns = columns
        self.rows = rows
        self.boards: list[Board] = boards or [Board(columns, rows)]
        self._lean = 0 if self.boards[0].lies_odd_low() else 1
        self.short = max([board.top + board.depth for board in self.boards]) % 2 == 0
        self._heights = bytes(
            [rows - 1 if self.short and self.is_low(c) else rows for c in range(columns + 1)]
        )
        self._before = [
            sum(self._heights[1:column]) - 1 for column in range(columns + 1)
        ]  # the hex above its first
        self.q: list[int] = [c for c in range(1, columns + 1) for _ in range(self._heights[c])]
        self.size = len(self.q)
        hexes = range(self.size)
        self.s: list[int] = [self.row(h) - (self.q[h] + self._lean) // 2 for h in hexes]
        self.naming = Naming(self.boards, [self.hexes_of(board) for board in self.boards], self.size)
        self.names: list[str] = self.naming.printed
        self.by_name: dict[str, int] = {name: h for h, name in enumerate(self.names)}
        # The same again as bytes, which compiled code reads much faster. Only differences of them count.
        self._q = bytes(self.q)
        self._s = bytes([s + columns for s in self.s])
        self._distances: dict[int, bytes] = {}
        # Six entries a hex, clockwise from north, with NO_HEX beyond the edge.
        self.ring: list[list[int]] = [[self.shifted(h, dq, ds) for dq, ds in DIRECTIONS] for h in hexes]
        self.neighbours: list[list[int]] = [[n for n in ring if n != NO_HEX] for ring in self.ring]

    def column(self, hex_: int) -> int:
        return self.q[hex_]

    def row(self, hex_: int) -> int:
        return hex_ - self._before[self.q[hex_]]

    def is_low(self, column: int) -> bool:
        return (column + self._lean) % 2 == 1

    def rows_in(self, column: int) -> int:
        return self._heights[column]

    def depth(self, hex_: int) -> int:
        """In half hexes below the northernmost."""
        return 2 * self.s[hex_] + self.q[hex_] + self._lean - 2

    def at(self, column: int, row: int) -> int:
        if 1 <= column <= self.columns and 1 <= row <= self._heights[column]:
            return self._before[column] + row
        return NO_HEX

    def hexes_of(self, board: Board) -> list[int]:
        """In the order of its `cells`."""
        return [self.on(board, column, row) for column, row in board.cells()]

    def on(self, board: Board, column: int, row: int) -> int:
        """The hex at the board's own column and row."""
        across, depth = board.spot(column, row)
        return self.at(across, depth // 2 + 1)

    def find(self, name: str) -> int:
        """The hex of that name, however it is typed, or NO_HEX."""
        found = self.by_name.get(name, NO_HEX)
        return self.naming.typed.get(name.upper(), NO_HEX) if found == NO_HEX else found

    def shifted(self, hex_: int, dq: int, ds: int) -> int:
        column = self.q[hex_] + dq
        return self.at(column, self.s[hex_] + ds + (column + self._lean) // 2)

    def distance(self, a: int, b: int) -> int:
        dq = self._q[a] - self._q[b]
        ds = self._s[a] - self._s[b]
        if dq < 0:
            dq, ds = -dq, -ds
        return dq + ds if ds >= 0 else dq if dq > -ds else -ds

    def distances(self, centre: int) -> bytes:
        """From the hex to every other."""
        found = self._distances.get(centre)
        if found is None:
            if len(self._distances) * self.size > _MOST_DISTANCES:
                self._distances = {}
            found = self._distances[centre] = bytes(
                [self.distance(centre, hex_) for hex_ in range(self.size)]
            )
        return found

    def span(self, centre: int, radius: int) -> tuple[int, int]:
        """No hex within `radius` has a number outside these two, which is a very cheap first test."""
        return max(0, centre - radius * (self.rows + 1)), centre + radius * (self.rows + 1)

    def within(self, centre: int, radius: int) -> list[int]:
        """Every hex at most `radius` away, the centre included, in the order of their numbers."""
        found: list[int] = []
        q, s = self.q[centre], self.s[centre]
        for column in range(max(1, q - radius), min(self.columns, q + radius) + 1):
            dq, level = column - q, s + (column + self._lean) // 2
            top, bottom = level + max(-radius, -dq - radius), level + min(radius, radius - dq)
            for row in range(max(1, top), min(self._heights[column], bottom) + 1):
                found.append(self._before[column] + row)
        return found

    def nearest(self, marks: list[tuple[int, int]], blank: int) -> list[int]:
        """For each hex, the value of the nearest (hex, value), or of the earliest of several."""
        found = [blank] * self.size
        reached = [False] * self.size
        while marks:
            onward: list[tuple[int, int]] = []
            for hex_, value in marks:
                if not reached[hex_]:
                    reached[hex_], found[hex_] = True, value
                    onward += [(near, value) for near in self.neighbours[hex_] if not reached[near]]
            marks = onward
        return found

    def distance_to_edge(self, hex_: int, edge: str) -> int:
        if edge == "north":
            return self.row(hex_) - 1
        if edge == "south":
            return self._heights[self.q[hex_]] - self.row(hex_)
        if edge == "west":
            return self.column(hex_) - 1
        return self.columns - self.column(hex_)

    def edge(self, edge: str) -> list[int]:
        return [h for h in range(self.size) if self.distance_to_edge(h, edge) == 0]

    def on_edge(self, hex_: int) -> bool:
        return len(self.neighbours[hex_]) < 6

    def centre(self, hex_: int) -> tuple[float, float]:
        """For drawing: x east and y south, in hex sides, from the map's top left corner."""
        return 1.5 * self.q[hex_] - 0.5, 3.0**0.5 * ((self.depth(hex_) + 1) / 2)

    def extent(self) -> tuple[float, float]:
        """The width and height of all the hexes, in the measures of `centre`."""
        overhang = not self.short and (self.columns > 1 or self.is_low(1))
        return 1.5 * self.columns + 0.5, 3.0**0.5 * (self.rows + (0.5 if overhang else 0.0))

    def wide_angle(self, apex: int, a: int, b: int) -> bool:
        """Whether the bearings from `apex` to `a` and to `b` differ by 120 degrees or more."""
        aq, as_ = self.q[a] - self.q[apex], self.s[a] - self.s[apex]
        bq, bs = self.q[b] - self.q[apex], self.s[b] - self.s[apex]
        twice_dot = 2 * aq * bq + 2 * as_ * bs + aq * bs + as_ * bq
        lengths = (aq * aq + aq * as_ + as_ * as_) * (bq * bq + bq * bs + bs * bs)
        return twice_dot < 0 and twice_dot * twice_dot >= lengths
