"""Spreadsheets of unit lists and charts, read by their game system's layout."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from hexside.catalog.library import read_file, shipped_files
from hexside.catalog.provenance import provenance_among
from hexside.catalog.systems import SYSTEMS
from hexside.engine.errors import BadInput
from hexside.engine.events import counted
from hexside.files.documents import MEGABYTE, MOST_MEGABYTES, Document
from hexside.files.sheets.books import doubts, read_book
from hexside.files.sheets.cells import Tab, folded, tidy
from hexside.files.sheets.differences import ChangedTable, differences
from hexside.files.sheets.files import LONGEST_NAME, MOST_SHEETS
from hexside.files.sheets.reading import Reading, check_format, fit_of, read_sheet
from hexside.files.sheets.tables import is_prose
from hexside.systems.system import System

Figures = dict[str, Document]  # "units" and "charts"

WRITTEN = (".xlsx", ".csv")
_ENDINGS = (".xlsx", ".xlsm", ".csv", ".tsv", ".xls", ".ods")


def is_sheet(name: str | os.PathLike[str]) -> bool:
    return os.fspath(name).lower().endswith(_ENDINGS)


def our_figures(system: System) -> Figures:
    return {
        "units": read_file(shipped_files("units")[system.id]),
        "charts": read_file(shipped_files("charts")[system.charts]),
    }


def sheet_bytes(system: System, figures: Figures, ending: str) -> bytes:
    """The `ending` is one of those WRITTEN."""
    from hexside.files.sheets import writing  # openpyxl is slow to import

    if ending == ".csv":
        return writing.csv_bytes(system.title, system.sheets, figures)
    return writing.workbook_bytes(system.title, provenance_among(figures).text, system.sheets, figures)


def changes_between(system: System, before: Figures, after: Figures) -> list[ChangedTable]:
    return differences(system.sheets, before, after)


class Sheet:
    """A spreadsheet, whose `name` is for messages. It says which game it is for, or the `system` does."""

    def __init__(self, raw: bytes, name: str, system: System | None = None) -> None:
        self.name = name
        tables = [table for each in SYSTEMS.values() for table in each.sheets]
        words = {word for table in tables for heading in table.headings for word in heading.words}
        self._tabs = read_book(raw, name, words)
        self._doubts = doubts(raw, self._tabs)
        check_format(self._tabs, name)
        self.system = _system_of(self._tabs, name, system)

    @classmethod
    def at(cls, path: Path, system: System | None = None) -> "Sheet":
        try:
            with path.open("rb") as file:
                return cls(file.read(MOST_MEGABYTES * MEGABYTE + 1), str(path), system)
        except OSError as error:
            raise BadInput(f"{path}: cannot be read: {error.strerror}") from None

    def over(self, figures: Mapping[str, Document]) -> Reading:
        """A part that it changes has the file's name among its `sheets`, unless it is then ours again."""
        system, file = self.system, tidy(PureWindowsPath(self.name).name)[-LONGEST_NAME:]
        reading = read_sheet(self._tabs, self.name, system.sheets, figures, system.summarize)
        documents, ours = reading.documents, our_figures(system)
        changed, own = (_parts_changed(system, other, documents) for other in (figures, ours))
        for part in reading.parts:
            earlier = [name for name in figures[part].get("sheets", []) if name != file]
            named = documents[part] | {"sheets": [*earlier, file][-MOST_SHEETS:]}
            documents[part] = figures[part] if part not in changed else named if part in own else ours[part]
        return replace(reading, documents=documents, notes=self._doubts + reading.notes)


def _parts_changed(system: System, before: Mapping[str, Document], after: Figures) -> set[str]:
    return {table.part for table in system.sheets if differences([table], before, after)}


def _system_of(tabs: list[Tab], name: str, wanted: System | None) -> System:
    """By its titles; else by its headings, which two editions may share; else by the file's name."""
    titles = [row.first for tab in tabs for n, row in enumerate(tab.rows) if n < 3 or is_prose(row)]
    for cell in titles:
        for system in [s for s in SYSTEMS.values() if folded(cell.text[:40]).startswith(folded(s.title))]:
            if wanted not in (None, system):
                raise BadInput(f"{name}: {cell.place}: it is for {system.title}, not {wanted.title}")
            wanted = system
    if wanted:
        return wanted
    fits = {system: fit_of(tabs, name, system.sheets) for system in SYSTEMS.values()}
    best = [system for system, fit in fits.items() if fit == max(fits.values())]
    named = [system for system in best if folded(system.title) in folded(PureWindowsPath(name).stem)]
    if len(named or best) > 1 and any(fits.values()):
        choices = " or ".join(system.title for system in best)
        raise BadInput(f"{name}: may be for {choices}; put the game's name in a row above the headings")
    return (named or best)[0]


def what_it_holds(sheet: Sheet, reading: Reading) -> str:
    tables = ", ".join(f"{title} ({counted(rows, 'row')})" for title, rows in reading.rows.items())
    return f"Figures for {sheet.system.title}: {tables}"


def check_sheet(path: Path) -> tuple[list[str], list[str]]:
    """What was understood, and what was passed over."""
    sheet = Sheet.at(path)
    ours = our_figures(sheet.system)
    reading = sheet.over(ours)
    changes = [
        line for table in changes_between(sheet.system, ours, reading.documents) for line in table.lines
    ]
    told = ["They differ from Hexside's in:", *(f"  {line}" for line in changes)]
    return (
        [what_it_holds(sheet, reading), *(told if changes else ["They are the same as Hexside's."])],
        [f"{path}: {note}" for note in reading.notes],
    )


def sheet_part(path: Path, system: System, part: str) -> Document:
    """Our unit list or charts, with the sheet laid over them."""
    try:
        status = path.stat()
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    reading = _over_ours(path, system.id, path.resolve(), status.st_mtime_ns, status.st_size)
    if part not in reading.parts:
        raise BadInput(f"{path}: has no {part}, though the scenario names it for them")
    return reading.documents[part]


@lru_cache(maxsize=16)
def _over_ours(path: Path, id_: str, *_version: object) -> Reading:
    system = SYSTEMS[id_]
    return Sheet.at(path, system).over(our_figures(system))
