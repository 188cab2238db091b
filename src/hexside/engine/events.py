"""Everything that happens is an event. The log, the animation and the statistics are read from them."""

from typing import Any, Final

from hexside.engine.dice import Roll
from hexside.engine.views import EventView, ModifierView

EVERYONE: Final = ""


class Modifier:
    """A named column shift or change to a roll."""

    def __init__(self, label: str, value: int, rule: str) -> None:
        self.label = label
        self.value = value
        self.rule = rule

    def view(self) -> ModifierView:
        return {"label": self.label, "value": self.value, "rule": self.rule}


def net(modifiers: list[Modifier]) -> int:
    total = 0
    for modifier in modifiers:
        total += modifier.value
    return total


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def listed(names: list[str]) -> str:
    return "".join(names) if len(names) < 2 else f"{', '.join(names[:-1])} and {names[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}{'es' if noun.endswith('x') else 's'}"


class Event:
    """`audience` is the one side that may know of it, or empty for everyone."""

    def __init__(
        self,
        kind: str,
        turn: int,
        side: str,
        text: str,
        rule: str,
        rolls: list[Roll],
        modifiers: list[Modifier],
        detail: list[str],
        data: dict[str, Any],
        audience: str,
    ) -> None:
        self.kind = kind
        self.turn = turn
        self.side = side
        self.text = text
        self.rule = rule
        self.rolls = rolls
        self.modifiers = modifiers
        self.detail = detail
        self.data = data
        self.audience = audience

    def known_to(self, side: str | None) -> bool:
        return self.audience in (EVERYONE, side)

    def cites(self, rule: str) -> bool:
        """Rules that had a part, and gave no modifier, are listed under `cites` in its data."""
        if rule == self.rule or any(modifier.rule == rule for modifier in self.modifiers):
            return True
        return "cites" in self.data and rule in self.data["cites"]

    def shows_use_of(self, rule: str) -> bool:
        """An event that cites a rule only to say that it changed nothing has `changed` false."""
        return self.cites(rule) and bool(self.data.get("changed", True))

    def view(self) -> EventView:
        return {
            "kind": self.kind,
            "turn": self.turn,
            "side": self.side or None,
            "text": self.text,
            "rule": self.rule,
            "rolls": [{"purpose": r.purpose, "faces": list(r.faces), "shade": r.shade} for r in self.rolls],
            "modifiers": [modifier.view() for modifier in self.modifiers],
            "detail": list(self.detail),
            "data": dict(self.data),
        }

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})" if self.rule else self.text

    def __repr__(self) -> str:
        return f"<Event {self.kind}: {self.text}>"


def uses_of(rule: str, events: list[Event]) -> int:
    return len([event for event in events if event.shows_use_of(rule)])
