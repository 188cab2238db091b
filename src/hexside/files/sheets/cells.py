"""The cells of a spreadsheet, and their text."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−·", "-"))
# Where a list's separator is the semicolon, Excel starts a new cell after each.
_FORMULA = r"""(?=[\s"]*[=+\-@＝＋－＠])"""
_AMERICAN = {"armor": "armour", "color": "colour", "defense": "defence", "motorised": "motorized"}


@dataclass(frozen=True, slots=True)
class Cell:
    """`readings` are what may have been typed, if Excel has made a date of it. A `fault` spoils it."""

    tab: str
    row: int
    column: int
    text: str = ""
    readings: tuple[str, ...] = ()
    fault: str = ""

    @property
    def place(self) -> str:
        """As Excel writes it. A CSV file's one tab has no name."""
        tab = self.tab if self.tab.isalnum() else f"'{self.tab}'"
        return f"{f'{tab}!' if self.tab else ''}{column_name(self.column)}{self.row}"

    @property
    def quoted(self) -> str:
        return f"'{self.text[:40]}'"


@dataclass(frozen=True)
class Row:
    """Its filled cells, from the left. It has one at least."""

    cells: list[Cell]

    @property
    def first(self) -> Cell:
        return self.cells[0]

    def at(self, column: int) -> Cell:
        filled = (cell for cell in self.cells if cell.column == column)
        return next(filled, None) or Cell(self.first.tab, self.first.row, column)


@dataclass(frozen=True)
class Tab:
    name: str
    rows: list[Row]


def column_name(column: int) -> str:
    lap, letter = divmod(column - 1, 26)
    return (column_name(lap) if lap else "") + ascii_uppercase[letter]


def tidy(text: str) -> str:
    """Without stray spaces, or what a person or `defused` has put in to keep it text."""
    lines = (" ".join(line.split()) for line in _INVISIBLE.sub("", text).splitlines())
    text = unicodedata.normalize("NFC", "\n".join(filter(None, lines)))
    text = re.sub(rf"(^|;)'{_FORMULA}|^'(?=\d)", r"\1", text)
    return quoted[1].strip() if (quoted := re.fullmatch(r'="([^"]*)"', text)) else text


def defused(text: str) -> str:
    """For a CSV file: an apostrophe keeps a spreadsheet from running it as a formula."""
    return re.sub(rf"(^|;){_FORMULA}", r"\1'", text)


def plain(text: str) -> str:
    """On one line, in small letters, and with hyphens for dashes."""
    return " ".join(text.translate(_DASHES).casefold().split())


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


@lru_cache(maxsize=65536)
def folded(text: str) -> str:
    """What is left of a name however it is spelt. Excel drops the zeros in front of a number."""
    word = re.sub(r"[\W_]+", "", _unaccented(text))
    for spelling, ours in _AMERICAN.items():
        word = word.replace(spelling, ours)
    return word.lstrip("0") or word if word.isdigit() else word


def as_id(name: str) -> str:
    """Empty if it has no Latin letter or digit."""
    return re.sub(r"[^a-z0-9]+", "-", _unaccented(name.replace("ł", "l").replace("Ł", "l"))).strip("-")
