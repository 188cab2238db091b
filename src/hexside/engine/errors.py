"""What Hexside raises when a user, not the program, has made the mistake."""

from collections.abc import Iterable
from difflib import get_close_matches


class HexsideError(Exception):
    """A mistake that the message explains in full. Nothing has changed."""


class BadInput(HexsideError):
    """A file, a name or a setting that cannot be used."""


class NeedsPlugin(BadInput):
    """A sound record that was played with a plugin which is not loaded."""


class PluginError(HexsideError):
    """A plugin's own code has failed in play."""


class IllegalAction(HexsideError):
    """An action or order that the rules refuse. `rule` is the rule's number or switch, or empty."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else self.reason


class NeedsRoll(HexsideError):
    """The given dice have run out: `count` more are needed for `purpose`."""

    def __init__(self, purpose: str, count: int, sides: int = 6) -> None:
        super().__init__(purpose, count, sides)
        self.purpose = purpose
        self.count = count
        self.sides = sides

    def __str__(self) -> str:
        return f"a roll of {self.count}d{self.sides} is needed for '{self.purpose}'"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that is not known, with the likeliest cure."""
    names = list(known)
    by_lower = {candidate.lower(): candidate for candidate in names}
    close = get_close_matches(name.lower()[:80], by_lower, n=1)
    if not close and len(names) > 12:  # too many to list, so one that is short for it will do
        close = [short for short in by_lower if len(short) > 2 and name.lower().startswith(short)]
    problem = f"there is no {what} '{name[:80]}'"
    if close:
        return f"{problem}; did you mean '{by_lower[close[0]]}'?"
    return f"{problem}; choose from {', '.join(names)}" if 0 < len(names) <= 12 else problem
