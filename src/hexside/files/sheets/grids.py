"""Combat tables: a column for each strength or odds, and a row for each roll."""

import re
from collections.abc import Sequence
from typing import Any

from hexside.engine.events import listed
from hexside.files.documents import Document
from hexside.files.problems import KeyPath
from hexside.files.sheets.cells import Cell, Row, folded, plain
from hexside.files.sheets.dates import readings_of_text
from hexside.files.sheets.draft import ABSENT, Draft, dig
from hexside.files.sheets.notations import Choice, Pattern, Unreadable, is_nothing
from hexside.files.sheets.tables import Heading, Section, SheetTable, is_prose

_DICE = "die,dice,roll,die roll,dice roll,modified die,modified roll,dr,d6,1d6,2d6"
_ROLL = r"[<>≤≥]?=? ?([-+]?) ?([0-9]{1,2})(?:[.,]0+)? ?(?:[-+]|or (?:less|more|lower|higher))?"


class _Band(Pattern):
    """The least and the most strength of a column. The most is None where it is not said."""

    def __init__(self) -> None:
        super().__init__(r"(0|[1-9]\d{0,2})(-[1-9]\d{0,2}|\+| or more|[.,]0+)?", "7, 7-10 or 45+")
        self.nothing = (0, None)

    def read(self, text: str) -> tuple[int, int | None]:
        least, *most = (int(number) for number in re.findall(r"(?<![.,\d])\d+", super().read(text)))
        if most and most[0] < least:
            raise Unreadable(f"'{text}' should have its lower strength first")
        return least, most[0] if most else None


def _is_figure(cell: Cell) -> bool:
    figures = re.fullmatch(r"\d[\d\s+:/.,-]*( or \w+| to \d+)?", plain(cell.text))
    return bool(figures or cell.readings or readings_of_text(cell.text))


class Grid(SheetTable):
    """The file has a string of results for each roll: in a list, or if `by_roll` in a table.

    `columns` is the path of their strengths; a grid without one has fixed `odds`.
    """

    is_grid = True

    def __init__(
        self,
        title: str,
        explanation: str,
        rolls: range,
        results: Sequence[str],
        rows: KeyPath,
        columns: KeyPath = (),
        odds: Sequence[str] = (),
        by_roll: bool = False,
    ) -> None:
        super().__init__(title, "charts", explanation)
        self.rolls, self.rows, self.columns, self.odds, self.by_roll = rolls, rows, columns, odds, by_roll
        self.result = Choice("result", results, nothing="-")
        self.corner = f"{title}: {'dice' if rolls[-1] == 12 else 'die'}"

    @property
    def headings(self) -> Sequence[Heading]:
        return [Heading(self.corner, also=_DICE)]

    def _path(self, roll: int) -> KeyPath:
        return (*self.rows, str(roll) if self.by_roll else roll - self.rolls[0])

    def shown(self, document: Document) -> list[list[str]]:
        headings = list(self.odds) or [str(least) for least in dig(document, self.columns)]
        headings[-1] += "+" * (not self.odds)
        rows = [
            [str(roll), *dig(document, self._path(roll)).replace("-", "–").split()] for roll in self.rolls
        ]
        return [[self.corner, *headings], *rows]

    def fit(self, row: Row, captions: list[str]) -> int:
        corner = None if _is_figure(row.first) else folded(row.first.text)
        if corner and corner.startswith(folded(self.title)):
            sure = 20
        elif (corner is None or corner in self.headings[0].words) and self.is_named_in(captions):
            sure = 10
        else:
            return 0
        return sure if 3 * sum(map(_is_figure, row.cells[1:])) >= 2 * len(row.cells[1:]) else 0

    def take(self, section: Section, draft: Draft) -> None:
        first = section.header.first
        if not draft.is_first(self.title, (), first, f"the table '{self.title}'"):
            return
        left = first.column - _is_figure(first)  # the column of the rolls
        headings = [cell for cell in section.header.cells if cell.column > left and _is_heading(cell)]
        (self._check_odds if self.odds else self._take_strengths)(headings, draft)
        headed, given = {left, *(cell.column for cell in section.header.cells)}, set()
        for row in section.rows:
            if is_prose(row):
                draft.note(row.first, f"{row.first.quoted} has no figures, and is passed over")
                continue
            for stray in [cell for cell in row.cells if cell.column not in headed][:1]:
                draft.object(stray, f"{stray.quoted} stands under no heading")
            roll = self._roll(row.at(max(1, left)), draft)
            if roll is not None and draft.is_first(self.title, (roll,), row.first, f"the roll {roll}"):
                given.add(roll)
                self._take_row(roll, [row.at(cell.column) for cell in headings], draft)
        if missing := [str(roll) for roll in self.rolls if roll not in given]:
            draft.object(
                first, f"{self.title}: has no row for {listed(missing)}; a combat table is given whole"
            )
            draft.spoil(*(("charts", *self._path(int(roll))) for roll in missing))

    def _roll(self, cell: Cell, draft: Draft) -> int | None:
        match = re.fullmatch(_ROLL, plain(cell.text))
        if match and int(match[1] + match[2]) in self.rolls:
            return int(match[1] + match[2])
        draft.object(cell, f"{cell.quoted} should be a roll from {self.rolls[0]} to {self.rolls[-1]}")
        return None

    def _take_row(self, roll: int, cells: list[Cell], draft: Draft) -> None:
        read = [draft.read(cell, self.result, self.title) for cell in cells]
        results = ["-" if result is ABSENT else result for result in read]
        path = ("charts", *self._path(roll))
        if str(dig(draft.documents, path)).split() != results:
            draft.put(path, " ".join(result.ljust(2) for result in results).rstrip())
        if self.odds and len(results) != len(self.odds):
            draft.spoil(path)

    def _check_odds(self, headings: list[Cell], draft: Draft) -> None:
        """They are fixed, so a date in the right place can have been only one thing."""
        wanted = f"{self.title} has the columns {listed(list(self.odds))}, in that order"
        if len(headings) != len(self.odds):
            draft.object(headings[0] if headings else None, wanted)
            return
        for cell, odds in zip(headings, self.odds, strict=True):
            typed = "-".join(number.lstrip("0") for number in re.findall(r"\d+", cell.text)).rstrip("-")
            if odds not in (typed, *cell.readings, *readings_of_text(cell.text)):
                draft.object(cell, f"{cell.quoted} should be {odds}: {wanted}")

    def _take_strengths(self, headings: list[Cell], draft: Draft) -> None:
        path = ("charts", *self.columns)
        bands: list[Any] = [draft.read(cell, _Band(), "Strength") for cell in headings]
        sound = ABSENT not in bands
        for cell, before, band in zip(headings[1:], bands, bands[1:], strict=False):
            if ABSENT not in (before, band) and (
                band[0] <= before[0] or before[1] not in (None, band[0] - 1)
            ):
                sound = False
                draft.object(cell, f"Strength: {cell.quoted} should begin where the column before it ends")
        for number, cell in enumerate(headings):
            draft.trace(path, cell, "Strength")
            draft.trace((*path, number), cell, "Strength")
        draft.put(path, [band[0] for band in bands] if sound else list(range(1, len(bands) + 1)))


def _is_heading(cell: Cell) -> bool:
    return not is_nothing(cell) and folded(cell.text) not in ("note", "notes")
