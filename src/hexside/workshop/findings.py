"""Problems as data: each with its file, its keys, its line and its hexes."""

import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from hexside.board.grid import Grid
from hexside.engine.errors import BadInput
from hexside.files.documents import MOST_MEGABYTES, Document, read_text
from hexside.files.leniency import likeliest
from hexside.files.notepad import Typescript, read_typed
from hexside.files.problems import KeyPath, Problems, place_of

_PLACE = re.compile(r"([\w-]+(?:\[\d+\]|\.[^\[:;]+?)*?)( \([^:]*\))?: ")
_STEP = re.compile(r"\[(\d+)\]|\.?([^.\[]+)")


@dataclass(frozen=True)
class Finding:
    """`path` counts from 0, and `place` is the same as messages write it."""

    file: str
    path: KeyPath
    place: str
    line: int | None
    message: str
    hexes: tuple[str, ...]

    def view(self) -> dict[str, Any]:
        return asdict(self) | {"path": list(self.path), "hexes": list(self.hexes)}

    def __str__(self) -> str:
        return ": ".join(
            filter(None, [self.file, f"line {self.line}" if self.line else "", self.place, self.message])
        )


class Finder:
    """Reads a problem's line against the file that it names."""

    def __init__(self, file: str, script: Typescript, grid: Grid | None = None) -> None:
        self._scripts = {file: script}
        self._first = file
        self._grid = grid

    def findings(self, lines: list[str], problems: Problems) -> list[Finding]:
        """In the order of the files' lines."""
        found = [self._finding(line, problems.hexes.get(line, [])) for line in lines]
        files = list(dict.fromkeys([self._first, *(finding.file for finding in found)]))
        return sorted(found, key=lambda finding: (files.index(finding.file), finding.line or 0))

    def _script(self, file: str) -> Typescript:
        if file not in self._scripts:
            self._scripts[file] = Typescript("", {}, {})
            with suppress(BadInput):
                if file.lower().endswith(".toml"):
                    self._scripts[file] = read_typed(read_text(Path(file), MOST_MEGABYTES), file, Problems())
        return self._scripts[file]

    def _finding(self, text: str, hexes: list[str]) -> Finding:
        file = self._first if text.startswith(f"{self._first}: ") else text.partition(": ")[0]
        if file == text:
            return Finding("", (), "", None, text, ())
        script, rest = self._script(file), text[len(file) + 2 :]
        if numbered := re.match(r"line (\d+): ", rest):
            return Finding(file, (), "", int(numbered[1]), rest[numbered.end() :], ())
        place = board = ""
        while match := _PLACE.match(rest):
            place, board, rest = f"{place}.{match[1]}", match[2] or board, rest[match.end() :]
        path, typed = _follow(place, script.document)
        if not path and (stray := rest.partition(": ")[0]) in script.document:
            path, typed, rest = (stray,), (stray,), rest[len(stray) + 2 :]
        line = next(
            (script.lines[typed[:n]] for n in range(len(typed), 0, -1) if typed[:n] in script.lines), None
        )
        by_name = self._grid.by_name if self._grid else {}
        named = hexes or [word for word in re.findall(r"[\w-]+", rest) if word in by_name]
        return Finding(file, path, place_of(path) + board, line, rest, tuple(dict.fromkeys(named)))


def _follow(place: str, document: Document) -> tuple[KeyPath, KeyPath]:
    """The keys that a place names, and the same as they are spelt in the file."""
    path: list[str | int] = []
    typed: list[str | int] = []
    node: Any = document
    while step := _STEP.match(place):
        key: str | int = int(step[1]) - 1 if step[1] else step[2]
        spelt, end = key, step.end()
        if isinstance(node, dict) and key not in node:
            dotted = next((name for name in node if "." in name and place.startswith(f".{name}")), None)
            key, end = (dotted, len(dotted) + 1) if dotted else (key, end)
            spelt = dotted or likeliest(str(key), node) or key
        path.append(key)
        typed.append(spelt)
        inside = isinstance(node, list) and isinstance(key, int) and 0 <= key < len(node)
        node = node.get(spelt) if isinstance(node, dict) else node[key] if inside else None
        place = place[end:]
    return tuple(path), tuple(typed)
