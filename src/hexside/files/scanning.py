"""One forgiving pass over TOML: it mends what is certain, notes what is not, and finds each key's line.

No TOML library tells where a key stands, or goes on after a mistake.
"""

import re
from bisect import bisect_left
from typing import NamedTuple

from hexside.files.problems import KeyPath
from hexside.files.spelling import Misspelt, bare_value, checked_escapes, key_name, key_text, text_value

DEEPEST = 20
MOST_LINES = 100_000
MOST_VALUES = 50_000
_MOST_FAULTS = 20

_Q = '["“”„‟«»]'
_END = r"(?=[ \t]*+(?:[,\]}#\n]|\Z))"
_SPACE = re.compile(r"[ \t]*+")
_GAP = re.compile(r"(?:[ \t\n]++|#[^\n]*+)*+")
_LINE_END = re.compile(r"[ \t]*+(?:#[^\n]*+)?(?=\n|\Z)")
_KEY = re.compile(
    rf"""(?P<exact>"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')|{_Q}(?P<curled>[^"“”»\\\n]*+){_Q}"""
    r"""|(?P<bare>[\w-]++(?:[ '’]++[\w-]++)*+)"""
)
_LONG = re.compile(rf'{_Q}{{3}}((?:[^"“”\\]++|\\.|(?!["“”]{{3}}{_END})["“”])*+)["“”]{{3}}', re.DOTALL)
_LONG_LITERAL = re.compile(r"'''.*?'{3,5}", re.DOTALL)
_TEXTS = (  # each with whether a backslash in it is itself
    (re.compile(rf'"((?:[^"\\\n]++|\\.)*+)"{_END}'), False),
    (re.compile(rf"'([^'\n]*+)'{_END}"), True),
    (re.compile(rf'{_Q}([^"\n]*?){_Q}{_END}'), False),
    (re.compile(rf"['‘’‚]([^=\n]*?)['‘’]{_END}"), True),
)
_COLOUR = r"#[0-9a-fA-F]{6}\b"
_BARE = re.compile(rf"{_COLOUR}|(?:[^#\n]++|#[0-9])*+")
_BARE_WITHIN = re.compile(rf"{_COLOUR}|[^#\n,\]}}]*+")
_STATEMENT = re.compile(
    r"^[ \t]*+(?:\[\[?[A-Za-z][\w. -]*+\]\]?[ \t]*+(?:#.*)?$|[\w\"-][\w\". -]*+=)", re.MULTILINE
)


class Fault(NamedTuple):
    line: int
    path: KeyPath | None  # of the statement that is left out; None if nothing after it can be trusted
    cure: str


class PastLimit(Exception):
    pass


class Scan:
    """`mended` has the lines of the text, less the statements that have `faults`."""

    def __init__(self, text: str) -> None:
        if text.count("\n") > MOST_LINES:
            raise PastLimit(f"has more than the limit of {MOST_LINES:,} lines")
        self.lines: dict[KeyPath, int] = {}
        self.faults: list[Fault] = []
        self._text = text
        self._breaks = [match.start() for match in re.finditer("\n", text)]
        self._at = 0
        self._edits: list[tuple[int, int, str]] = []
        self._table: KeyPath = ()
        self._entries: dict[KeyPath, int] = {}  # how many each [[heading]] has so far
        self._given: set[KeyPath] = set()
        self._subject: KeyPath | None = None
        self._moved = ""  # line breaks and comments from within braces, where TOML allows none
        self._values = 0
        while self._skip(_GAP) < len(text) and len(self.faults) < _MOST_FAULTS:
            self._statement()
        if self._at < len(text):
            self.faults[-1] = self.faults[-1]._replace(path=None)
        parts, done = [], 0
        for start, end, new in self._edits:
            parts += [text[done:start], new]
            done = end
        self.mended = "".join(parts) + text[done:]

    def _line(self, at: int) -> int:
        return bisect_left(self._breaks, at) + 1

    def _skip(self, pattern: re.Pattern[str]) -> int:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return self._at

    def _take(self, sign: str) -> bool:
        found = self._text.startswith(sign, self._at)
        self._at += len(sign) * found
        return found

    def _write(self, end: int, new: str) -> None:
        """In place of the text from here to `end`."""
        if new != self._text[self._at : end]:
            self._edits.append((self._at, end, new))
        self._at = end

    def _statement(self) -> None:
        start, edits = self._at, len(self._edits)
        self._subject, self._moved = None, ""
        try:
            if self._take("["):
                self._heading()
            else:
                self._subject = ()
                self._pair(self._table, _BARE)
            if not _LINE_END.match(self._text, self._at):
                raise Misspelt("something follows the value; each key needs a line of its own")
            self._write(self._skip(_LINE_END), self._moved)
        except Misspelt as error:
            self.faults.append(Fault(self._line(self._at), self._subject, str(error)))
            this_line = self._text.rfind("\n", 0, self._at) + 1
            following = _STATEMENT.search(self._text, max(this_line, start + 1))
            end = following.start() if following else len(self._text)
            del self._edits[edits:]
            self._at = start
            self._write(end, "\n" * self._text.count("\n", start, end))

    def _heading(self) -> None:
        closing = "]]" if self._take("[") else "]"
        path = self._keys(())
        if not self._take(closing):
            raise Misspelt(f"the heading must end with {closing}")
        if path in self._given or (closing == "]" and path in self._entries):
            raise Misspelt(
                f"`{path[-1]}` is given on line {self.lines[path]} already; "
                "if there are several, each has a heading in double brackets"
            )
        if closing == "]]":
            self._entries[path] = self._entries.get(path, 0) + 1
            path = (*path, self._entries[path] - 1)
        self._given.add(path)
        self.lines[path] = self._line(self._at)
        self._table = path

    def _keys(self, path: KeyPath) -> KeyPath:
        while True:
            match = _KEY.match(self._text, self._skip(_SPACE))
            if not match:
                raise Misspelt("a key is wanted here, as in key = value; a remark starts with #")
            typed = match["exact"][1:-1] if match["exact"] else match["bare"] or match["curled"]
            name = typed if "\\" in typed else key_name(typed, path)
            self._write(match.end(), match[0].replace(typed, name) if match["exact"] else key_text(name))
            path = (*path, name)
            self._count(path)
            self._skip(_SPACE)
            if not self._take("."):
                return path
            if path in self._entries:
                path = (*path, self._entries[path] - 1)

    def _count(self, path: KeyPath) -> None:
        self._values += 1
        if len(path) > DEEPEST:
            raise PastLimit(f"line {self._line(self._at)}: is nested too deeply; the limit is {DEEPEST}")
        if self._values > MOST_VALUES:
            raise PastLimit(f"has more than the limit of {MOST_VALUES:,} values")
        self.lines.setdefault(path, self._line(self._at))

    def _pair(self, table: KeyPath, bare: re.Pattern[str]) -> None:
        path = self._keys(table)
        if path in self._given:
            raise Misspelt(f"`{path[-1]}` is given on line {self.lines[path]} already; keep one of them")
        self._subject = self._subject or path
        if not self._take("="):
            raise Misspelt("an = is missing, as in key = value; a remark starts with #")
        self._given.add(path)
        self._skip(_SPACE)
        self._value(path, bare)

    def _value(self, path: KeyPath, bare: re.Pattern[str]) -> None:
        text, start = self._text, self._at
        if self._take("["):
            self._list(path)
        elif self._take("{"):
            self._braces(path)
        elif re.fullmatch(f"{_Q}|['‘’‚]", text[start : start + 1]):
            self._quoted(path)
        elif (match := bare.match(text, start)) and (word := match[0].rstrip()):
            self._write(start + len(word), bare_value(word, path))
        else:
            raise Misspelt("a value is missing")

    def _quoted(self, path: KeyPath) -> None:
        text, start = self._text, self._at
        if re.fullmatch(f"{_Q}{{3}}|'''", text[start : start + 3]):
            if match := _LONG.match(text, start):
                return self._write(match.end(), f'"""{checked_escapes(match[1])}"""')
            if self._skip(_LONG_LITERAL) > start:
                return None
            raise Misspelt("the text that opens with three quotes never closes with three")
        for pattern, literal in _TEXTS:
            if match := pattern.match(text, start):
                return self._write(match.end(), text_value(match[1], path, literal))
        raise Misspelt(
            'a quote or a comma is missing or astray; text of several lines stands between """ and """, '
            'and a quote within text is written \\"'
        )

    def _list(self, path: KeyPath) -> None:
        number = 0
        while self._skip(_GAP) and not self._take("]"):
            self._count((*path, number))
            self._value((*path, number), _BARE_WITHIN)
            number, end = number + 1, self._at
            self._skip(_GAP)
            if not self._take(",") and not self._text.startswith("]", self._at):
                self._at = end
                raise Misspelt("a comma or the closing ] is missing")

    def _braces(self, path: KeyPath) -> None:
        self._close_up()
        while not self._take("}"):
            self._pair(path, _BARE_WITHIN)
            end = self._at
            self._close_up()
            if self._take(","):
                after = _GAP.match(self._text, self._at)
                if after and self._text.startswith("}", after.end()):
                    self._edits.append((self._at - 1, self._at, ""))
                self._close_up()
            elif not self._text.startswith("}", self._at):
                self._at = end
                raise Misspelt("a comma or the closing } is missing")

    def _close_up(self) -> None:
        gap = _GAP.match(self._text, self._at)
        if gap and "\n" in gap[0]:
            self._moved += gap[0].rstrip(" \t")
            self._write(gap.end(), " ")
        self._skip(_GAP)
