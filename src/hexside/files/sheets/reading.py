"""Laying a sheet over a unit list and charts. What it does not give stays as it is."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath

from hexside.engine.errors import BadInput
from hexside.engine.events import counted
from hexside.files.documents import Document
from hexside.files.sheets.cells import Row, Tab
from hexside.files.sheets.draft import Draft
from hexside.files.sheets.tables import PARTS, Part, Section, SheetTable, is_prose, sections_of

FORMAT = 1
MARK = f"Hexside figures, format {FORMAT}"
_TEMPLATE = "`hexside figures export` or the Figures page gives a sheet to start from"


@dataclass(frozen=True)
class Reading:
    """`rows` counts those of each table that the sheet has. `notes` say what was passed over."""

    documents: dict[str, Document]
    parts: list[Part]
    rows: dict[str, int]
    notes: list[str]


def check_format(tabs: list[Tab], name: str) -> None:
    for cell in (row.first for tab in tabs for row in tab.rows):
        match = re.match(r"hexside figures\W+format ([0-9]{1,9})", cell.text.lower())
        if match and int(match[1]) > FORMAT:
            problem = f"format {match[1]} needs a newer Hexside; this one reads {FORMAT}"
            raise BadInput(f"{name}: {cell.place}: {problem}")


def fit_of(tabs: list[Tab], name: str, tables: Sequence[SheetTable]) -> int:
    """How well the sheet's headings agree with those of the tables."""
    stem = PureWindowsPath(name).stem
    return sum(section.fit for tab in tabs for section in sections_of(tab, tables, stem)[0])


def read_sheet(
    tabs: list[Tab],
    name: str,
    tables: Sequence[SheetTable],
    under: Mapping[str, Document],
    check: Callable[[Document, str], object],
) -> Reading:
    """`check` is given each part with its name, and raises BadInput for what the rules cannot play with."""
    draft, sections = Draft(under, name, [tab.name for tab in tabs]), []
    for tab in tabs:
        found, above = sections_of(tab, tables, PureWindowsPath(name).stem)
        _account_for(above, bool(found), any(table.is_named_in([tab.name]) for table in tables), draft)
        sections += found
    if not sections:
        draft.refuse_any()
        raise BadInput(f"{name}: has no row of headings that Hexside knows; {_TEMPLATE}")
    for section in sorted(sections, key=lambda section: not section.table.founds):
        section.table.take(section, draft)
    parts = [part for part in PARTS if any(section.table.part == part for section in sections)]
    for part in parts:
        try:
            check(draft.documents[part], part)
        except BadInput as error:
            for line in str(error).split("\n"):
                draft.blame(line)
    draft.refuse_any()
    return Reading(draft.documents, parts, _rows(sections), draft.notes)


def _account_for(above: list[Row], has_table: bool, has_title: bool, draft: Draft) -> None:
    """Rows under no headings. A few are a title, and a tab of them may be the user's own."""
    rows = [row for row in above if not is_prose(row)]
    wide = [row for row in rows if len(row.cells) > 3]
    told = f"{counted(len(rows), 'row')} from here on, under no headings that Hexside knows"
    if rows and (len(wide) > 2 if has_table else has_title):
        draft.object(rows[0].first, f"there are {told}; {_TEMPLATE}")
    elif wide or (rows and not has_table):
        draft.note(rows[0].first, f"passed over: {told}")


def _rows(sections: list[Section]) -> dict[str, int]:
    rows: dict[str, int] = {}
    for section in sections:
        given = sum(not is_prose(row) for row in section.rows)
        rows[section.table.title] = rows.get(section.table.title, 0) + given
    return rows
