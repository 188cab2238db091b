"""What the hexes of a map are called: as they are printed, and as people type them."""

import re
from collections.abc import Container
from typing import Final

from hexside.board.boards import Board

_WORD: Final = re.compile(r"([^\s,;]+)")
_LIKE_A_NAME: Final = re.compile(r"(?:\w{1,3}-)?(?:([a-z])\1{0,3}-?\d+|\d{3,4})", re.IGNORECASE)
_MOST_TOLD: Final = 4


class Naming:
    """`hexes` has each board's, in the order of its `cells`. A shared one has the first's name."""

    def __init__(self, boards: list[Board], hexes: list[list[int]], size: int) -> None:
        self.boards = boards
        self.printed = [""] * size
        self.typed: dict[str, int] = {}  # in capitals; empty if the names are only figures
        for board, own in zip(boards, hexes, strict=True):
            heads = [f"{board.prefix}-"] if board.prefix else []
            if len(boards) == 1 and (board.prefix or board.lettered):
                heads.append("")
            for (column, row), hex_ in zip(board.cells(), own, strict=True):
                self.printed[hex_] = self.printed[hex_] or board.name(column, row)
                for head in heads:
                    for spelling in board.spellings(column, row):
                        self.typed[head + spelling] = hex_

    def spelt(self, text: str, kept: Container[str]) -> str:
        """With each hex's name as it is printed. The words that are `kept` name something else."""
        if not self.typed:
            return text
        words: list[str] = _WORD.split(text)
        for index, word in enumerate(words):
            if word.upper() in self.typed and word not in kept:
                words[index] = self.printed[self.typed[word.upper()]]
        return "".join(words)

    def board_of(self, name: str) -> Board:
        """The one that a hex's name belongs to."""
        prefix = name.upper().partition("-")[0]
        return next(iter([board for board in self.boards if board.prefix == prefix]), self.boards[0])

    def resembles(self, word: str) -> bool:
        """Whether the word was surely meant for a hex's name."""
        return word.isdigit() or (bool(self.typed) and _LIKE_A_NAME.fullmatch(word) is not None)

    def lacks(self, word: str) -> str:
        """What is said of a word that names no hex. It reads on from the word."""
        prefixed = [f"{board.prefix}-{word.upper()}" for board in self.boards]
        meant = [f"'{name}'" for name in prefixed if name in self.typed][:_MOST_TOLD]
        if meant:
            return f"does not say which board it is on; did you mean {' or '.join(meant)}?"
        named = [board for board in self.boards if word.upper().startswith(f"{board.prefix}-")] or self.boards
        extents = " and ".join([board.extent() for board in named[:_MOST_TOLD]])
        if len(self.boards) == 1:
            return f"is not a hex of this map, which runs {extents}"
        return f"is not a hex of this map, which has {'boards' if len(named) > 1 else 'a board'} {extents}"
