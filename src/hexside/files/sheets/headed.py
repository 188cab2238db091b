"""Reading and writing a table by its headings, with a row for each entry."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple

from hexside.engine.errors import unknown
from hexside.engine.events import listed
from hexside.files.documents import Document
from hexside.files.problems import KeyPath
from hexside.files.sheets.cells import Cell, Row, folded
from hexside.files.sheets.draft import ABSENT, Draft, dig
from hexside.files.sheets.notations import Notation, is_nothing
from hexside.files.sheets.tables import Heading, Part, Section, SheetTable, is_prose

_ASIDES = ("", "note", "notes", "comment", "comments", "remark", "remarks", "source", "rule")


@dataclass(frozen=True)
class Column:
    """`usual` is what a file means by leaving the key out. A `needed` cell cannot be left empty."""

    heading: str
    key: KeyPath
    notation: Notation
    hint: str
    also: str = ""
    usual: Any = ABSENT
    needed: bool = False

    def text(self, holder: object) -> str:
        value = dig(holder, self.key)
        if value is ABSENT and (self.usual is ABSENT or self.usual == self.notation.nothing):
            return ""
        return self.notation.write(self.usual if value is ABSENT else value)


class Entry(NamedTuple):
    """What a row is about. `keys` are its first cells, and `path` is within its part."""

    keys: tuple[str, ...]
    path: KeyPath
    columns: Sequence[Column]
    rule: str = ""


Cells = dict[str, Cell]  # a row's, by heading


def _word(cell: Cell) -> str:
    """Of a heading, which may explain itself in brackets."""
    text = cell.text[:80]
    return folded(re.sub(r"(?<=\w)\s*\([^()]*\)$", "", text) if text.endswith(")") else text)


class Headed(SheetTable):
    def __init__(
        self, title: str, part: Part, explanation: str, keys: Sequence[Heading], columns: Sequence[Column]
    ) -> None:
        super().__init__(title, part, explanation)
        self.keys, self.key_headings, self.columns = len(keys), keys, columns

    @cached_property
    def headings(self) -> Sequence[Heading]:
        return [
            *self.key_headings,
            *(Heading(c.heading, c.hint, c.also, c.notation.choices) for c in self.columns),
        ]

    @cached_property
    def _by_word(self) -> dict[str, str]:
        return {word: heading.text for heading in self.headings for word in heading.words}

    @abstractmethod
    def _entries(self, document: Document) -> Iterator[Entry]: ...

    @abstractmethod
    def _located(
        self, rows: list[Cells], section: Section, draft: Draft
    ) -> Iterator[tuple[Cells, Cell, Entry]]:
        """Each row that says what it is about, with the cell that says so."""

    def _settle(self, row: Document) -> None:
        """Fill in what follows from a row's other cells."""

    def shown(self, document: Document) -> list[list[str]]:
        rows = []
        for entry in self._entries(document):
            texts = {column.heading: column.text(dig(document, entry.path)) for column in entry.columns}
            rows.append(
                [*entry.keys, *(texts.get(c.heading, "") for c in self.columns), *filter(None, [entry.rule])]
            )
        headings = [heading.text for heading in self.headings]
        return [headings + ["Rule"] * any(len(row) > len(headings) for row in rows), *rows]

    def fit(self, row: Row, captions: list[str]) -> int:
        words = [word for cell in row.cells if (word := _word(cell)) not in _ASIDES]
        known = {self._by_word[word] for word in words if word in self._by_word}
        keyed = any(heading.text in known for heading in self.key_headings)
        return len(known) if len(known) >= (2 if keyed else 3) and 2 * len(known) >= len(words) else 0

    def take(self, section: Section, draft: Draft) -> None:
        places, rows = self._places(section.header, draft), []
        headed = {cell.column for cell in section.header.cells}
        for row in section.rows:
            if is_prose(row) and not self._heads_rows(row.first, draft):
                draft.note(row.first, f"{row.first.quoted} has no figures, and is passed over")
            elif is_prose(row):
                rows.append({self.key_headings[0].text: row.first})
            elif strays := [cell for cell in row.cells if cell.column not in headed and not is_nothing(cell)]:
                cure = "if it is a remark, head its column Notes"
                draft.object(strays[0], f"{strays[0].quoted} stands under no heading; {cure}")
            else:
                rows.append({heading: row.at(column) for heading, column in places.items()})
        for cells, cell, entry in self._located(rows, section, draft):
            if draft.is_first(self.title, entry.path, cell, f"'{' '.join(entry.keys)}'"):
                self._fill(cells, cell, entry, draft)

    def _heads_rows(self, cell: Cell, draft: Draft) -> bool:
        """Whether a cell that is alone in its row is the first key of those below it."""
        return False

    def _places(self, header: Row, draft: Draft) -> dict[str, int]:
        """A strange heading is the user's own affair, unless it may be one of ours that is missing."""
        places: dict[str, int] = {}
        for cell in header.cells:
            heading = self._by_word.get(_word(cell))
            if heading and places.setdefault(heading, cell.column) != cell.column:
                draft.object(cell, f"{header.at(places[heading]).place} is the column '{heading}' already")
        missing = [heading.text for heading in self.headings if heading.text not in places]
        for cell in [cell for cell in header.cells if _word(cell) not in (*self._by_word, *_ASIDES)]:
            if missing:
                problem = unknown(f"{self.title} column", cell.text, missing)
                draft.object(cell, f"{problem} (a column headed Notes is passed over)")
            else:
                draft.note(cell, f"the column {cell.quoted} is passed over")
        return places

    def _fill(self, cells: Cells, key: Cell, entry: Entry, draft: Draft) -> None:
        path = (self.part, *entry.path)
        new = dig(draft.before, path) is ABSENT
        for heading in {column.heading for column in self.columns} - {
            column.heading for column in entry.columns
        }:
            if heading in cells and not is_nothing(cells[heading]) and cells[heading].text not in ("0", "no"):
                cure = "leave it empty; any shift that it gives is among the Modifiers"
                draft.object(cells[heading], f"{heading}: means nothing for '{entry.keys[-1]}'; {cure}")
        lacking = [c for c in entry.columns if new and c.heading not in cells and c.usual is ABSENT]
        if lacking:
            wanted = f"column{'s' * (len(lacking) > 1)} {listed([column.heading for column in lacking])}"
            draft.object(key, f"{self._not_known(entry, draft)}; a new one needs the {wanted}")
        given = [column for column in entry.columns if column.heading in cells]
        lacking += [c for c in given if not self._set(cells[c.heading], c, (*path, *c.key), new, draft)]
        draft.trace(path, key)
        for column in lacking:
            draft.spoil(path, (*path, *column.key), (*path, *column.key[:1]))
        if isinstance(row := dig(draft.documents, path), dict):
            self._settle(row)

    def _not_known(self, entry: Entry, draft: Draft) -> str:
        known = dig(draft.before, (self.part, *entry.path[:-1]))
        close = [] if known is ABSENT else get_close_matches(str(entry.path[-1]), known, 1)
        return f"'{entry.keys[-1]}' is new" + "".join(f" (or did you mean '{name}'?)" for name in close)

    @staticmethod
    def _set(cell: Cell, column: Column, path: KeyPath, new: bool, draft: Draft) -> bool:
        """A value that is as it was stays as the file spells it."""
        draft.trace(path, cell, column.heading)
        if isinstance(path[-1], int):
            draft.trace(path[:-1], cell, column.heading)
        if column.needed and not cell.text:
            draft.object(cell, f"{column.heading}: is empty; fill it in")
            return False
        value, was = draft.read(cell, column.notation, column.heading), dig(draft.documents, path)
        if value is ABSENT:
            return False
        means = column.usual if was is ABSENT else was
        if not new and means is not ABSENT and column.notation.same(value, means):
            return True
        if not is_nothing(cell) or value != column.usual:
            draft.put(path, value)
        elif was is not ABSENT:
            draft.remove(path)
        return True

    def _has_keys(self, rows: list[Cells], headings: Sequence[str], section: Section, draft: Draft) -> bool:
        """One of the `headings` is enough."""
        given = {self._by_word.get(_word(cell)) for cell in section.header.cells}
        if rows and given.isdisjoint(headings):
            draft.object(section.header.first, f"{self.title}: needs a column headed '{headings[0]}'")
        return not given.isdisjoint(headings)
