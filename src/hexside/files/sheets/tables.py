"""What a table of a sheet is, and finding the tables wherever they stand."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from hexside.files.documents import Document
from hexside.files.sheets.cells import Row, Tab, folded
from hexside.files.sheets.draft import Draft

Part = Literal["units", "charts"]
PARTS: tuple[Part, ...] = ("units", "charts")
GUIDE = "Read me"  # the tab that explains the others
_LONGEST_TITLE = 60


@dataclass(frozen=True)
class Heading:
    """`hint` says what its column holds. `also` has other words for it, with commas between."""

    text: str
    hint: str = ""
    also: str = ""
    choices: tuple[str, ...] = ()

    @property
    def words(self) -> list[str]:
        return [folded(word) for word in (self.text, *self.also.split(",")) if word]


class SheetTable(ABC):
    keys = 1  # how many columns on the left say which row it is
    is_grid = False  # its headings are figures too
    founds = False  # other tables may need its rows

    def __init__(self, title: str, part: Part, explanation: str) -> None:
        self.title, self.part, self.explanation = title, part, explanation

    @property
    @abstractmethod
    def headings(self) -> Sequence[Heading]:
        """Those that are the same whatever the figures."""

    @abstractmethod
    def shown(self, document: Document) -> list[list[str]]:
        """Its cells, with the headings first."""

    @abstractmethod
    def fit(self, row: Row, captions: list[str]) -> int:
        """How surely the row is its headings; 0 if it is not."""

    @abstractmethod
    def take(self, section: "Section", draft: Draft) -> None: ...

    def is_named_in(self, captions: list[str]) -> bool:
        return any(len(text) <= _LONGEST_TITLE and folded(self.title) in folded(text) for text in captions)


@dataclass
class Section:
    """A table as a sheet has it. `captions` are the lines above it, and for a tab's first the tab's name."""

    table: SheetTable
    fit: int
    captions: list[str]
    header: Row
    rows: list[Row] = field(default_factory=list)


def is_prose(row: Row) -> bool:
    """A title or a remark."""
    first = row.first
    alone = len(row.cells) == 1 and not re.fullmatch(r"\W{0,2}\d{1,2}\W?( or \w+)?", first.text)
    return alone or (first.column == 1 and first.text.startswith("#") and not first.fault)


def sections_of(tab: Tab, tables: Sequence[SheetTable], file: str) -> tuple[list[Section], list[Row]]:
    """With the rows above the first table. One that has no name goes by its `file`'s."""
    sections: list[Section] = []
    above: list[Row] = []
    prose: list[Row] = []
    for row in [] if folded(tab.name) == folded(GUIDE) else tab.rows:
        if len(row.cells) > 1:
            captions = [line.first.text for line in prose[-5:]]
            captions += [] if sections else [*(line.first.text for line in above[:5]), tab.name or file]
            fits = [(table.fit(row, captions), table.is_named_in(captions)) for table in tables]
            if (best := max(fits))[0]:
                sections.append(Section(tables[fits.index(best)], best[0], captions, row))
                prose = []
                continue
        prose.append(row)
        if not is_prose(row):
            (sections[-1].rows if sections else above).extend(prose)
            prose = []
    (sections[-1].rows if sections else above).extend(prose)
    return sections, above
