"""A printed board: its shape, the names of its hexes, and where it lies on the map."""

from string import ascii_uppercase


class Board:
    """Its own columns and rows count from 1, as they are printed.

    On a `geomorphic` board the edges cut through hexes, so a low column has one hex fewer than `rows`.
    A spot on the map is a column, and a depth in half hexes below the centre of its northernmost hexes.
    """

    def __init__(
        self,
        columns: int,
        rows: int,
        odd_low: bool = False,
        geomorphic: bool = False,
        lettered: bool = False,
        from_south: bool = False,
        prefix: str = "",
        turned: bool = False,
    ) -> None:
        self.columns = columns
        self.rows = rows
        self.odd_low = odd_low
        self.geomorphic = geomorphic
        self.lettered = lettered
        self.from_south = from_south
        self.prefix = prefix
        self.turned = turned
        self.depth = 2 * rows - (2 if geomorphic else 1)  # of its southernmost hexes
        self.left = 0  # how many columns lie west of it
        self.top = 0  # the depth of its northernmost hexes

    def is_low(self, column: int) -> bool:
        return (column % 2 == 1) == self.odd_low

    def rows_in(self, column: int) -> int:
        return self.rows - 1 if self.geomorphic and self.is_low(column) else self.rows

    def cells(self) -> list[tuple[int, int]]:
        """Each hex, as its own column and row."""
        return [(c, r) for c in range(1, self.columns + 1) for r in range(1, self.rows_in(c) + 1)]

    def spot(self, column: int, row: int) -> tuple[int, int]:
        above = self.rows_in(column) - row if self.from_south else row - 1
        depth = 2 * above + (1 if self.is_low(column) else 0)
        if self.turned:
            return self.left + self.columns + 1 - column, self.top + self.depth - depth
        return self.left + column, self.top + depth

    def cell_at(self, column: int, depth: int) -> tuple[int, int]:
        """Its own column and row at one of its spots."""
        column, depth = column - self.left, depth - self.top
        if self.turned:
            column, depth = self.columns + 1 - column, self.depth - depth
        return column, self.rows_in(column) - depth // 2 if self.from_south else depth // 2 + 1

    def has_half_columns(self) -> bool:
        """Its first and last columns can be the halves of one only if both are low, or both high."""
        return self.geomorphic and self.columns % 2 == 1

    def lies_odd_low(self) -> bool:
        """Whether the odd columns of the whole map must be the low ones, for it to lie where it does."""
        column, depth = self.spot(1, 1)
        return column % 2 == depth % 2

    def column_name(self, column: int) -> str:
        """PL 1.4: A to Z, and then AA, BB and so on."""
        return ascii_uppercase[(column - 1) % 26] * ((column + 25) // 26) if self.lettered else f"{column:02}"

    def spellings(self, column: int, row: int) -> list[str]:
        """Without the prefix, and the printed one first (PL 1.3)."""
        across = self.column_name(column)
        return [f"{across}{row}", f"{across}-{row}"] if self.lettered else [f"{across}{row:02}"]

    def name(self, column: int, row: int) -> str:
        bare = self.spellings(column, row)[0]
        return f"{self.prefix}-{bare}" if self.prefix else bare

    def extent(self) -> str:
        return f"from {self.name(1, 1)} to {self.name(self.columns, self.rows_in(self.columns))}"
