"""TOML's own spelling of a key or a value that a person has typed otherwise."""

import re
import unicodedata
from fractions import Fraction

from hexside.files.problems import KeyPath

# The keys of these tables are names, so their capitals count.
_NAMED = frozenset({"places", "anchors", "chances", "control"})
_IDS = frozenset(
    """
    kind system id side winner nation met unmet sets_up_first moves_first edge type class symbol moves size
    load carrier aboard guns leaders may_exit rules bars
    """.split()  # noqa: SIM905
)
_FILES = frozenset({"map", "units", "charts", "boards", "file", "rules"})
_PROSE = frozenset({"title", "summary", "briefing", "date", "name", "text", "judged", "composition"})

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_NUMBER = re.compile(r"[+-]?(?:0|[1-9](?:_?[0-9]){0,18})(?:\.[0-9]{1,20})?|0x[0-9a-fA-F]{1,16}")
_FLAGS = {"true": "true", "false": "false", "yes": "true", "no": "false"}
_FIGURES = re.compile(r"[\d\s/*.…mxdap‐‑‒–—−-]+", re.IGNORECASE)
_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"…": ".."})
_VULGAR = re.compile(r"([0-9]{0,2}) ?([¼½¾⅓⅔⅙⅚])")
_ESCAPE = re.compile(r'\\(?:([btnfr"\\]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[ \t]*\n)|.?)', re.DOTALL)


class Misspelt(Exception):
    """What is meant is not certain. The message gives the cure."""


def key_name(typed: str, table: KeyPath) -> str:
    name = typed.strip()
    return name if table[:1] != ("objectives",) and not _NAMED.isdisjoint(table) else name.lower()


def key_text(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else f'"{name}"'


def checked_escapes(body: str) -> str:
    if "\\" in body and not all(match[1] for match in _ESCAPE.finditer(body)):
        raise Misspelt("a backslash between quotes must be written twice (\\\\)")
    return body


def text_value(body: str, path: KeyPath, literal: bool) -> str:
    """Of what stands between the quotes on one line. In a `literal` one a backslash is itself."""
    key = next(part for part in reversed(path) if isinstance(part, str))
    if key in _FILES and "\\" in body and re.search(r"\.[A-Za-z]{3,4} *$", body):
        body = re.sub(r"^\\\\(?:\\\\)?", "//", body.strip())  # another machine
        body = re.sub(r"\\+", "/", body)
    elif path[0] == "orders" or key in _PROSE:
        pass  # a case expects the game's own words
    elif key in _IDS and re.fullmatch(r"[\w: -]+", body, re.ASCII):
        word = body.strip().replace(" ", "-") if key == "system" else body.strip()
        body = body if " " in word else word.lower()
    elif key in _FILES:
        body = body.strip()
    elif not body.isascii():
        if vulgar := _VULGAR.fullmatch(body.strip()):
            number = int(vulgar[1] or 0) + Fraction(unicodedata.numeric(vulgar[2])).limit_denominator(6)
            return f'"{number}"' if number.denominator % 3 == 0 else str(float(number))
        body = body.translate(_PLAIN) if _FIGURES.fullmatch(body) else body
    if literal and "'" not in body:
        return f"'{body}'"
    return '"' + (body.replace("\\", "\\\\").replace('"', '\\"') if literal else checked_escapes(body)) + '"'


def bare_value(word: str, path: KeyPath) -> str:
    """Of a value without quotes. All but a number, true and false is text, since a record has no dates."""
    figure = word if word.isascii() else word.translate(_PLAIN)
    if _NUMBER.fullmatch(figure):
        return figure
    if word.lower() in _FLAGS:
        return _FLAGS[word.lower()]
    if re.fullmatch("0[0-9]", word):
        return word[1]
    if re.search(r'["“”=\[\]{}]', word):
        raise Misspelt(f"'{word[:40]}' is not a value; a quote, a comma or a bracket is missing or astray")
    if re.fullmatch(r"[0-9]{2}:[0-9]{2}:[0-9]{2}", word):
        word = word[:5]
    return text_value(word.replace("\\", "\\\\"), path, literal=False)
