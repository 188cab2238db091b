"""Tables with a row for each thing: units, nations, terrain, modifiers."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, NamedTuple

from hexside.engine.errors import unknown
from hexside.files.documents import Document
from hexside.files.problems import KeyPath
from hexside.files.sheets.cells import Cell, as_id, folded
from hexside.files.sheets.draft import ABSENT, Draft, dig
from hexside.files.sheets.headed import Cells, Column, Entry, Headed
from hexside.files.sheets.notations import Colour, Cost, Notation, Whole, is_nothing
from hexside.files.sheets.tables import Heading, Part, Section

_WORDS = Notation()
NATION = Heading("Nation", "What scenarios call it.", "nationality,army,country,nation id")
TERRAIN = Heading("Terrain", "What maps call it. A new row adds a terrain.", "terrain type")
MODIFIER = Heading("Modifier", also="shift,drm,value")
VALUE = Heading("Value", also="number")


def _id_among(text: str, things: Mapping[str, Any], by_name: bool = False) -> list[str]:
    """Those that the text may mean."""
    if not by_name:
        return (
            [id_]
            if (id_ := as_id(text)) in things
            else [id_ for id_ in things if folded(id_) == folded(text)]
        )
    return [id_ for id_, thing in things.items() if folded(str(dig(thing, ("name",)))) == folded(text)]


def _key_of(cell: Cell, heading: str, draft: Draft) -> str:
    """Empty if the cell can name nothing, which is then among the problems."""
    text = draft.read(cell, _WORDS, heading)
    if text is not ABSENT and not folded(text):
        draft.object(cell, f"{heading}: is empty")
    return text if text is not ABSENT and folded(text) else ""


def _new_id(cell: Cell, draft: Draft) -> str:
    if not as_id(cell.text):
        draft.object(cell, f"{cell.quoted} is new, and needs an id in Latin letters or digits")
    return as_id(cell.text)[:40]


class Listing(Headed):
    """The things `under` a path, by id. `fixed` rows stand after them. With `blank`, a new row adds one."""

    def __init__(
        self,
        title: str,
        part: Part,
        explanation: str,
        key: Heading,
        under: KeyPath,
        columns: Sequence[Column],
        blank: Document | None = None,
        fixed: Sequence[Entry] = (),
    ) -> None:
        super().__init__(title, part, explanation, [key], columns)
        self.under, self.blank, self.fixed = under, blank, fixed
        self.founds = blank is not None

    def _entry(self, id_: str) -> Entry:
        return Entry((id_.replace("-", " ").capitalize(),), (*self.under, id_), self.columns)

    def _entries(self, document: Document) -> Iterator[Entry]:
        yield from map(self._entry, dig(document, self.under))
        yield from self.fixed

    def _located(
        self, rows: list[Cells], section: Section, draft: Draft
    ) -> Iterator[tuple[Cells, Cell, Entry]]:
        heading, things = self.key_headings[0].text, dig(draft.documents, (self.part, *self.under))
        fixed = {folded(str(word)): entry for entry in self.fixed for word in (entry.keys[0], entry.path[-1])}
        for cells in rows if self._has_keys(rows, [heading], section, draft) else ():
            if not (text := _key_of(cell := cells[heading], heading, draft)):
                continue
            known = dig(draft.before, (self.part, *self.under)) if self.founds else things
            if folded(text) in fixed:
                yield cells, cell, fixed[folded(text)]
            elif ids := _id_among(text, known) or _id_among(text, known, by_name=True):
                yield cells, cell, self._entry(ids[0])
            elif self.blank is None:
                draft.object(cell, unknown(heading.lower(), text, things))
            elif id_ := _new_id(cell, draft):
                if id_ not in things:
                    draft.put((self.part, *self.under, id_), self.blank)
                for close in get_close_matches(id_, [*known, *fixed], 1, 0.8):
                    draft.note(cell, f"'{text}' is added as a new {heading.lower()}; did you mean '{close}'?")
                yield cells, cell, self._entry(id_)


class Roster(Headed):
    """Each nation's things of one `kind`. A row without an id goes by its name."""

    def __init__(
        self,
        title: str,
        explanation: str,
        kind: str,
        noun: str,
        columns: Sequence[Column],
        settle: Callable[[Document], None] | None = None,
    ) -> None:
        keys = [
            replace(NATION, hint="One of the Nations. If it is empty, that of the row above."),
            Heading(
                f"{noun} id", "What scenarios call it. For a new one it may be left empty.", f"id,{noun}"
            ),
        ]
        super().__init__(title, "units", explanation, keys, columns)
        self.kind, self.settle = kind, settle

    def _entry(self, nation: str, id_: str) -> Entry:
        keys = (nation.replace("-", " ").capitalize(), id_)
        return Entry(keys, ("nations", nation, self.kind, id_), self.columns)

    def _entries(self, document: Document) -> Iterator[Entry]:
        for nation, table in document["nations"].items():
            yield from (self._entry(nation, id_) for id_ in table.get(self.kind, {}))

    def _settle(self, row: Document) -> None:
        if self.settle:
            self.settle(row)

    @staticmethod
    def _nation(text: str, draft: Draft) -> str:
        nations = draft.documents["units"]["nations"]
        return next(iter(_id_among(text, nations) or _id_among(text, nations, by_name=True)), "")

    def _heads_rows(self, cell: Cell, draft: Draft) -> bool:
        return bool(self._nation(cell.text, draft))

    def _located(
        self, rows: list[Cells], section: Section, draft: Draft
    ) -> Iterator[tuple[Cells, Cell, Entry]]:
        id_heading, nations = self.key_headings[1].text, draft.documents["units"]["nations"]
        words = [word for caption in section.captions for word in re.findall(r"[^\W_]+", caption[:80])]
        named = {self._nation(word, draft) for word in words} - {""}
        nation: str | None = named.pop() if len(named) == 1 else None  # "" after one that is not known
        for cells in rows if self._has_keys(rows, [id_heading, "Name"], section, draft) else ():
            given = cells.get("Nation")
            if given and not is_nothing(given):
                if not (nation := self._nation(given.text, draft)):
                    draft.object(
                        given, f"{unknown('nation', given.text, nations)} (add a new one to Nations)"
                    )
            elif nation is None:
                nation = ""
                draft.object(
                    given or section.header.first, "say whose these are, in a column headed 'Nation'"
                )
            by_id = id_heading in cells and not (is_nothing(cells[id_heading]) and "Name" in cells)
            heading = id_heading if by_id else "Name"
            if nation and heading in cells and _key_of(cell := cells[heading], heading, draft):
                things = dig(draft.before, ("units", "nations", nation, self.kind))
                if id_ := self._id(cell, {} if things is ABSENT else things, by_id, draft):
                    yield cells, cell, self._entry(nation, id_)

    def _id(self, cell: Cell, things: Document, by_id: bool, draft: Draft) -> str:
        ids = [] if by_id else _id_among(cell.text, things, by_name=True)
        ids = ids or _id_among(cell.text, things)
        if len(ids) > 1:
            column = self.key_headings[1].text
            draft.object(cell, f"{cell.quoted} may be {' or '.join(ids)}; say which, under '{column}'")
            return ""
        return ids[0] if ids else _new_id(cell, draft)


def nations(columns: Sequence[Column]) -> Listing:
    """With a system's own `columns`."""
    shared = [
        Column("Name", ("name",), _WORDS, "As the game prints it: German.", "full name", needed=True),
        Column("Colour", ("colour",), Colour(), "Of its counters, as on a web page: #8f9a94.", needed=True),
    ]
    explanation = "A new row adds a nation, which the other tabs can then name."
    return Listing("Nations", "units", explanation, NATION, ("nations",), [*shared, *columns], {"units": {}})


def name_column(longest: int) -> Column:
    hint = f"As on the counter, in {longest} letters at most."
    return Column("Name", ("name",), _WORDS, hint, "counter,unit name", needed=True)


def cost_columns(under: KeyPath, *movers: str) -> list[Column]:
    """Each of the `movers` is a heading, and after commas other words for it."""
    hint = "The cost to enter, such as 2 or 1/2. P is prohibited."
    return [
        Column(words.split(",")[0], (*under, number), Cost(), hint, words, needed=True)
        for number, words in enumerate(movers)
    ]


class Figure(NamedTuple):
    keys: tuple[str, ...]
    path: KeyPath
    rule: str


class Figures(Headed):
    """Single numbers, each under its own words. An empty first key is that of the row above."""

    def __init__(
        self, title: str, explanation: str, keys: Sequence[Heading], value: Heading, figures: Sequence[Figure]
    ) -> None:
        notation = Whole(signed=value is MODIFIER)
        column = Column(value.text, (), notation, value.hint, value.also, needed=True)
        super().__init__(title, "charts", explanation, keys, [column])
        self.entries = [Entry(figure.keys, figure.path, self.columns, figure.rule) for figure in figures]

    def _entries(self, document: Document) -> Iterator[Entry]:
        yield from self.entries

    def _located(
        self, rows: list[Cells], section: Section, draft: Draft
    ) -> Iterator[tuple[Cells, Cell, Entry]]:
        headings, above = [heading.text for heading in self.key_headings], None
        if not all(self._has_keys(rows, [heading], section, draft) for heading in headings):
            return
        for cells in rows:
            keys = [cells[heading] for heading in headings]
            above = keys[0] = above if above and self.keys > 1 and is_nothing(keys[0]) else keys[0]
            entries = self.entries
            for number, cell in enumerate(keys):
                known = dict.fromkeys(entry.keys[number] for entry in entries)
                entries = [entry for entry in entries if folded(entry.keys[number]) == folded(cell.text)]
                if not entries:
                    draft.object(cell, unknown(headings[number].lower(), cell.text, known))
                    break
            else:
                yield cells, keys[-1], entries[0]
