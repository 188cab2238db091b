"""Tables with a row for each thing: units, nations, terrain, modifiers."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple

from hexside.engine.errors import unknown
from hexside.engine.events import listed
from hexside.files.documents import Document
from hexside.files.problems import KeyPath
from hexside.files.sheets.cells import Cell, Row, as_id, folded
from hexside.files.sheets.draft import ABSENT, Draft, dig
from hexside.files.sheets.notations import Colour, Cost, Notation, Whole, is_nothing
from hexside.files.sheets.tables import Heading, Part, Section, SheetTable, is_prose

_ASIDES = ("", "note", "notes", "comment", "comments", "remark", "remarks", "source", "rule")
_WORDS = Notation()
NATION = Heading("Nation", "What scenarios call it.", "nationality,army,country,nation id")
TERRAIN = Heading("Terrain", "What maps call it. A new row adds a terrain.", "terrain type")
MODIFIER = Heading("Modifier", also="shift,drm,value")
VALUE = Heading("Value", also="number")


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


class _Headed(SheetTable):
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


class Listing(_Headed):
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


class Roster(_Headed):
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


class Figures(_Headed):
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
