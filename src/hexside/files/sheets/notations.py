"""How a value is written in a cell, and the ways in which people type it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from hexside.engine.errors import unknown
from hexside.files.sheets.cells import Cell, folded, plain
from hexside.files.sheets.dates import readings_of_text

_VULGAR = {Fraction(sixths, 6): sign for sixths, sign in enumerate("⅙⅓½⅔⅚", 1)}
_AS_TEXT = "type it again with an apostrophe before it, or in a cell formatted as Text"


class Unreadable(Exception):
    """The message says what the cell should hold."""


def is_nothing(cell: Cell) -> bool:
    return re.fullmatch("-*|none|n/a", plain(cell.text)) is not None


class Notation:
    """Words, as they stand."""

    nothing: Any = ""  # what a dash or an empty cell means
    choices: tuple[str, ...] = ()

    def read(self, text: str) -> Any:
        return " ".join(text.split())

    def write(self, value: Any) -> str:
        return str(value)

    def same(self, one: Any, other: Any) -> bool:
        return plain(self.write(one)) == plain(self.write(other))

    def value_of(self, cell: Cell) -> Any:
        if cell.fault:
            raise Unreadable(cell.fault)
        if is_nothing(cell):
            return self.nothing
        if cell.readings:
            return self._recovered(cell, cell.readings)
        try:
            return self.read(cell.text)
        except Unreadable:
            if not (readings := readings_of_text(cell.text)):
                raise
        return self._recovered(cell, readings)

    def _recovered(self, cell: Cell, readings: Iterable[str]) -> Any:
        fitting: dict[str, Any] = {}
        for reading in readings:
            with suppress(Unreadable):
                value = self.read(reading)
                fitting[self.write(value)] = value
        if len(fitting) == 1:
            return next(iter(fitting.values()))
        doubt = f", which may have been {' or '.join(fitting)}" if 0 < len(fitting) < 4 else ""
        raise Unreadable(f"Excel has turned it into a date, {cell.quoted}{doubt}; {_AS_TEXT}")


class Pattern(Notation):
    """Figures with marks between them, such as 5-3. Spaces round the marks do not count."""

    def __init__(self, pattern: str, example: str) -> None:
        self.pattern, self.example = pattern, example

    def read(self, text: str) -> Any:
        closed = re.sub(r" ?([-/*+:]) ?", r"\1", plain(text))
        if not re.fullmatch(self.pattern, closed, re.ASCII):
            raise Unreadable(f"'{text[:40]}' should be written like {self.example}")
        return closed


class Colour(Pattern):
    def __init__(self) -> None:
        super().__init__("#?[0-9a-f]{6}", "#8f9a94")

    def read(self, text: str) -> str:
        return f"#{super().read(text).removeprefix('#')}"


class Whole(Notation):
    def __init__(self, signed: bool = False, nothing: int | None = 0) -> None:
        self.signed, self.nothing = signed, nothing

    def read(self, text: str) -> int:
        if not (match := re.fullmatch(r"([-+]?) ?([0-9]{1,4})(?:[.,]0+)?", plain(text))):
            raise Unreadable(f"'{text[:40]}' should be a whole number{', such as -1 or +2' * self.signed}")
        return int(match[1] + match[2])

    def write(self, value: Any) -> str:
        return (
            "" if value is None else "+" * (self.signed and isinstance(value, int) and value > 0) + str(value)
        )


class Part(Notation):
    """A number that may have a fraction, in halves, thirds or sixths. A file has it as 2 or "3/2"."""

    nothing = 0
    wanted = "a number such as 1 or ½"

    def read(self, text: str) -> int | float | str:
        number = _fraction(plain(text).removeprefix("+").strip())
        sixths = Fraction(-1) if number is None else Fraction(round(number * 6), 6)
        if number is None or abs(number - sixths) > Fraction(1, 100):  # 0.67 is two thirds
            raise Unreadable(f"'{text[:40]}' should be {self.wanted}")
        return int(sixths) if sixths.denominator == 1 else str(sixths)

    def write(self, value: Any) -> str:
        number = _fraction(str(value))
        if number is None or number % 1 not in _VULGAR:
            return str(value if number is None else number)
        return f"{number // 1 or ''}{_VULGAR[number % 1]}"


def _fraction(text: str) -> Fraction | None:
    if match := re.fullmatch(r"([0-9]{0,2}) ?([⅙⅓½⅔⅚])", text):
        return int(match[1] or 0) + Fraction(unicodedata.numeric(match[2])).limit_denominator(6)
    if match := re.fullmatch(r"(?:([0-9]{1,2}) )?([1-9][0-9]?) ?[/⁄] ?([236])", text):
        part = Fraction(int(match[2]), int(match[3]))
        return int(match[1] or 0) + part if part.denominator > 1 else None
    decimal = re.fullmatch(r"(0|[1-9][0-9]{0,2})([.,][0-9]{1,20})?|[.,][0-9]{1,20}", text)
    return Fraction(text.replace(",", ".")) if decimal else None


class Cost(Part):
    wanted = "a cost such as 2 or ½, or P for prohibited"

    def read(self, text: str) -> int | float | str:
        return "P" if plain(text) in ("p", "prohibited") else super().read(text)


class Tick(Notation):
    """`means` is the value that a yes stands for."""

    choices = ("yes", "no")

    def __init__(self, means: bool = True) -> None:
        self.means, self.nothing = means, not means

    def read(self, text: str) -> bool:
        if plain(text) in "yes y x 1 true ✓ ✔ ja wahr oui vrai".split():  # noqa: SIM905
            return self.means
        if plain(text) in "no n 0 false nein falsch non faux".split():  # noqa: SIM905
            return not self.means
        raise Unreadable(f"'{text[:40]}' should be yes or no")

    def write(self, value: Any) -> str:
        return "yes" if value == self.means else "no"


class Choice(Notation):
    """`also` has other words for some."""

    def __init__(
        self, what: str, choices: Iterable[str], also: Mapping[str, str] | None = None, nothing: str = ""
    ) -> None:
        self.what, self.choices, self.nothing = what, tuple(dict.fromkeys(choices)), nothing
        words = {choice: choice for choice in self.choices} | dict(also or {})
        self._by_key = {self._key(word): choice for word, choice in words.items()}

    @staticmethod
    def _key(text: str) -> str:
        """Brackets count: (H) is not H."""
        return folded(text) + "".join(re.findall(r"[()*?+]|^-", plain(text)))

    def read(self, text: str) -> str:
        if self._key(text) not in self._by_key or re.search(r"\d[-/.,]\d", text):
            raise Unreadable(unknown(self.what, text, self.choices))
        return self._by_key[self._key(text)]


class Several(Notation):
    """A list in one cell. Its `gaps` are what may stand between two entries."""

    def __init__(self, each: Notation, gaps: str = r"[,;\n]") -> None:
        self.each, self.gaps = each, gaps
        self.nothing = []

    def read(self, text: str) -> Any:
        return [self.each.read(entry.strip()) for entry in re.split(self.gaps, text) if entry.strip()]

    def write(self, value: Any) -> str:
        return ", ".join(map(self.each.write, value))
