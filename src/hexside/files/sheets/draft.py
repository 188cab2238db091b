"""A unit list and charts as a sheet changes them, and which cell each value has come from."""

import copy
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from hexside.files.documents import Document
from hexside.files.problems import MOST_PROBLEMS, KeyPath, Problems, place_of
from hexside.files.sheets.cells import Cell
from hexside.files.sheets.notations import Notation, Unreadable

ABSENT: Any = object()
_MOST_NOTES = 30


def dig(holder: Any, path: KeyPath) -> Any:
    for key in path:
        try:
            holder = holder[key]
        except (LookupError, TypeError):
            return ABSENT
    return holder


class Draft:
    """A path starts with its part: ("units", "nations", "german")."""

    def __init__(self, documents: Mapping[str, Document], name: str, tabs: list[str]) -> None:
        self.name = name
        self.before = documents
        self.documents = copy.deepcopy(dict(documents))
        self.notes: list[str] = []
        self._tabs = tabs
        self._problems: dict[str, Cell | None] = {}
        self._origins: dict[str, tuple[Cell, str]] = {}
        self._spoilt: set[str] = set()
        self._given: dict[tuple[str, KeyPath], Cell] = {}

    def put(self, path: KeyPath, value: object) -> None:
        holder: Any = self.documents
        for key, below in pairwise(path):
            holder = holder.setdefault(key, [] if isinstance(below, int) else {})
        if isinstance(path[-1], int):
            holder += [None] * (path[-1] + 1 - len(holder))
        holder[path[-1]] = copy.deepcopy(value)

    def remove(self, path: KeyPath) -> None:
        dig(self.documents, path[:-1]).pop(path[-1], None)

    def read(self, cell: Cell, notation: Notation, heading: str) -> Any:
        """ABSENT if it cannot be read, which is then among the problems."""
        try:
            return notation.value_of(cell)
        except Unreadable as error:
            self.object(cell, f"{heading}: {error}")
            return ABSENT

    def is_first(self, title: str, path: KeyPath, cell: Cell, what: str) -> bool:
        """A table gives nothing twice, since one of the two would be lost."""
        earlier = self._given.setdefault((title, path), cell)
        if earlier is not cell:
            self.object(cell, f"{what} is given in {earlier.place} too; keep one, or give each its own id")
        return earlier is cell

    def trace(self, path: KeyPath, cell: Cell, heading: str = "") -> None:
        self._origins.setdefault(place_of(path), (cell, heading))

    def spoil(self, *paths: KeyPath) -> None:
        """What the schema finds at just these places would only follow from a cell's problem."""
        self._spoilt.update(map(place_of, paths))

    def object(self, cell: Cell | None, message: str) -> None:
        self._problems[f"{self.name}: {f'{cell.place}: ' if cell else ''}{message}"] = cell
        if len(self._problems) > MOST_PROBLEMS:
            self.refuse_any()

    def note(self, cell: Cell, message: str) -> None:
        if len(self.notes) < _MOST_NOTES:
            self.notes.append(" ".join(f"{cell.place}: {message}".splitlines()))

    def blame(self, line: str) -> None:
        """Take a problem that the schema has found, as `PART: PLACE: message`, back to its cell."""
        match = re.fullmatch(r"(\w+): ([\w.\[\]-]+): (.*)", line)
        place = f"{match[1]}.{match[2]}" if match else ""
        ends = [len(place), *reversed([mark.start() for mark in re.finditer(r"[.\[]", place)])]
        traced = next((place[:end] for end in ends if place[:end] in self._origins), "")
        if not match or not traced:
            self.object(None, line)
        elif place not in self._spoilt and (traced not in self._spoilt or not self._origins[traced][1]):
            cell, heading = self._origins[traced]
            subject = heading or place.removeprefix(traced).lstrip(".")
            self.object(cell, f"{subject}: {match[3]}" if subject else match[3])

    def refuse_any(self) -> None:
        """In the order of the cells."""

        def position(line: str) -> tuple[int, int, int]:
            cell = self._problems[line]
            return (self._tabs.index(cell.tab), cell.row, cell.column) if cell else (len(self._tabs), 0, 0)

        problems = Problems()
        for line in sorted(self._problems, key=position):
            problems.add(line)
        problems.refuse_any()
