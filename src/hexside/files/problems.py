"""Gathering a file's problems, so that all are reported at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from hexside.engine.errors import BadInput


class Problems:
    """Each is one line: `FILE: PLACE: what is wrong; the cure`."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def add(self, line: str) -> None:
        self.lines.append(line)

    @contextmanager
    def noted(self) -> Iterator[None]:
        """A problem ends the block, and checking goes on after it."""
        try:
            yield
        except BadInput as error:
            self.lines += str(error).split("\n")

    def refuse_any(self) -> None:
        if self.lines:
            raise BadInput("\n".join(dict.fromkeys(self.lines)))
