"""Figures and rules in words, alike in the terminal, in reports and in the findings."""

from collections.abc import Iterable
from typing import Any

from hexside.engine.events import listed
from hexside.engine.switches import Switch
from hexside.lab.estimates import Estimate


def rules(names: Iterable[str], switches: Iterable[Switch[Any]]) -> str:
    """The ids or presets of those switches, as someone who has never typed them would know them."""
    titles = {}
    for switch in switches:
        author = f"{switch.author}'s " * (switch.author not in ("", "Unsigned"))
        titles[switch.preset] = f"{author}“{switch.article or switch.preset}”"
        titles[switch.id] = f"“{switch.title or switch.id}”"
    return listed([titles[name] for name in dict.fromkeys(names)])


def signed(number: float, places: int = 1) -> str:
    text = f"{abs(number):.{places}f}"
    return text if not float(text) else f"{'−' if number < 0 else '+'}{text}"


def percent(score: Estimate) -> str:
    return f"{score.value:.0%} ({score.low:.0%} to {score.high:.0%})"


def points(shift: Estimate) -> str:
    return f"{signed(100 * shift.value)} points ({signed(100 * shift.low)} to {signed(100 * shift.high)})"


def change(difference: Estimate) -> str:
    bounded = difference.low > float("-inf")
    return signed(difference.value) + (f" ({signed(difference.low)} to {signed(difference.high)})" * bounded)
