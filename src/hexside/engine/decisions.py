"""The question that a game stands at, and the answers to it."""

from typing import Final

from mypy_extensions import mypyc_attr

from hexside.board.grid import NO_HEX
from hexside.engine.errors import IllegalAction

NOBODY: Final = -1


@mypyc_attr(acyclic=True)
class Action:
    """One answer to a decision. `str()` gives its notation, which is also its identity."""

    def __init__(
        self, verb: str, text: str = "", piece: int = NOBODY, hex_: int = NO_HEX, other: int = NOBODY
    ) -> None:
        self.verb = verb
        self.text = text or verb
        self.piece = piece
        self.hex = hex_
        self.other = other

    @property
    def last_word(self) -> str:
        return self.text.rpartition(" ")[2]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Action({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


class Decision:
    """Whose move it is (`side`), a `prompt` and the legal `actions`, of which there is at least one.

    `passive` is the action that passes or declines, if there is one. An `aside` interrupts a side's
    orders without being part of them, as casualties do; `default` is the usual answer to it.
    """

    def __init__(
        self,
        side: str,
        kind: str,
        prompt: str,
        actions: list[Action],
        passive: Action | None = None,
        pieces: list[int] | None = None,
        aside: bool = False,
        default: Action | None = None,
    ) -> None:
        self.side = side
        self.kind = kind
        self.prompt = prompt
        self.actions = actions
        self.passive = passive
        self.pieces: list[int] = pieces or []
        self.aside = aside
        self.default = default

    def copy(self) -> "Decision":
        actions, pieces = self.actions.copy(), self.pieces.copy()
        return Decision(
            self.side, self.kind, self.prompt, actions, self.passive, pieces, self.aside, self.default
        )

    def find(self, text: str) -> Action | None:
        for action in self.actions:
            if action.text == text:
                return action
        return None

    def __repr__(self) -> str:
        return f"<Decision for {self.side}: {self.prompt}>"


class Refusal:
    """Why something is not allowed. The reason reads on from a piece's name: "is out of range"."""

    def __init__(self, reason: str, rule: str) -> None:
        self.reason = reason
        self.rule = rule

    def error(self, subject: str) -> IllegalAction:
        return IllegalAction(f"{subject} {self.reason}", self.rule)
