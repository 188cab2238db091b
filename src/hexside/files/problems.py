"""Gathering a file's problems, so that all are reported at once."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from hexside.engine.errors import BadInput

MOST_PROBLEMS = 100
TOO_MANY = "There are more problems than these; mend them, and check again."

KeyPath = tuple[str | int, ...]  # the keys, and the indices from 0, that lead to a value


def place_of(path: Sequence[str | int]) -> str:
    """As messages write it: sides[1].groups[2].zone."""
    return "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in path).removeprefix(".")


def _lies_in(line: str, where: str) -> bool:
    return line.startswith(where) and line[len(where) : len(where) + 1] in ":.["


class Problems:
    """Each is one line: `FILE: PLACE: what is wrong; the cure`."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.warnings: list[str] = []
        self.hexes: dict[str, list[str]] = {}  # by line, the names of those concerned
        self._written_off: list[str] = []

    def add(self, line: str, hexes: Iterable[str] = ()) -> None:
        """One too many raises BadInput with them all, so that no file takes long to refuse."""
        line = " ".join(line.splitlines())
        if line in self.lines or any(_lies_in(line, where) for where in self._written_off):
            return
        if len(self.lines) >= MOST_PROBLEMS:
            raise BadInput("\n".join([*self.lines, TOO_MANY]))
        self.lines.append(line)
        self.hexes[line] = list(hexes)

    def warn(self, line: str, hexes: Iterable[str] = ()) -> None:
        """Of something that can be played, but can hardly be meant."""
        if line not in self.warnings:
            self.warnings.append(line)
            self.hexes[line] = list(hexes)

    def write_off(self, where: str) -> None:
        """The value at `FILE: PLACE` could not be read. Later problems there only follow from that."""
        self._written_off.append(where)

    def lost(self, *places: str) -> bool:
        """Whether any `FILE: PLACE`, or something in it, is written off."""
        return any(_lies_in(a, b) or _lies_in(b, a) for b in self._written_off for a in places)

    def spoilt(self, *places: str) -> bool:
        """Whether any `FILE: PLACE`, or something in it, has a problem already."""
        return self.lost(*places) or any(_lies_in(line, where) for line in self.lines for where in places)

    @contextmanager
    def noted(self) -> Iterator[None]:
        """A problem ends the block, and checking goes on after it."""
        try:
            yield
        except BadInput as error:
            for line in str(error).split("\n"):
                self.add(line)

    def refuse_any(self) -> None:
        if self.lines:
            raise BadInput("\n".join(self.lines))
