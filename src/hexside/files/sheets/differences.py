"""How one set of figures differs from another, in the sheet's own tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from hexside.files.documents import Document
from hexside.files.sheets.tables import SheetTable


@dataclass(frozen=True)
class Change:
    """A cell. `was` is None if it has not changed."""

    now: str
    was: str | None = None


@dataclass(frozen=True)
class ChangedRow:
    cells: list[Change]
    new: bool = False

    @property
    def differs(self) -> bool:
        return self.new or any(cell.was is not None for cell in self.cells)


@dataclass(frozen=True)
class ChangedTable:
    """A combat table is whole, and any other has only the rows that differ."""

    title: str
    keys: int
    header: ChangedRow
    rows: list[ChangedRow]

    @property
    def lines(self) -> list[str]:
        return [f"{self.title}, {self._line(row)}" for row in (self.header, *self.rows) if row.differs]

    def _line(self, row: ChangedRow) -> str:
        name = "columns" if row is self.header else " ".join(cell.now for cell in row.cells[: self.keys])
        changes = [
            ("" if row is self.header else f"{heading.now or heading.was}: ")
            + f"{cell.was or '–'} → {cell.now or '–'}"
            for heading, cell in zip(self.header.cells, row.cells, strict=True)
            if cell.was is not None
        ]
        return f"{name}: new" if row.new else f"{name} ({'; '.join(changes)})"


def differences(
    tables: Sequence[SheetTable], before: Mapping[str, Document], after: Mapping[str, Document]
) -> list[ChangedTable]:
    found = []
    for table in [table for table in tables if before[table.part] != after[table.part]]:
        (old_header, *old), (header, *rows) = table.shown(before[table.part]), table.shown(after[table.part])
        earlier = {tuple(row[: table.keys]): row for row in old}
        changed = [_compared(row, earlier.get(tuple(row[: table.keys]))) for row in rows]
        headings = _compared(header, old_header)
        if any(row.differs for row in (headings, *changed)):
            kept = [row for row in changed if row.differs or table.is_grid]
            found.append(ChangedTable(table.title, table.keys, headings, kept))
    return found


def _compared(now: list[str], was: list[str] | None) -> ChangedRow:
    pairs = zip_longest(now, now if was is None else was, fillvalue="")
    return ChangedRow([Change(new, None if _alike(new, old) else old) for new, old in pairs], was is None)


def _alike(one: str, other: str) -> bool:
    return one == other or {one, other} <= {"", "0", "no"}
