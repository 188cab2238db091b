"""The view of one who plays both sides."""

from collections.abc import Iterable
from typing import TypeVar

from hexside.drawing.markers import UNKNOWN
from hexside.engine.views import View

T = TypeVar("T")


def open_view(views: dict[str, View], side: str) -> View:
    """The view of `side`, with all that either side knows."""
    view, every = views[side].copy(), views.values()
    view["pieces"] = [p for owner, own in views.items() for p in own["pieces"] if p["side"] == owner]
    view["companies"] = [c for owner, own in views.items() for c in own["companies"] if c["side"] == owner]
    view["notes"] = {
        subject: _pooled(other["notes"].get(subject, []) for other in every)
        for own in every
        for subject in own["notes"]
    }
    markers = _pooled(own["markers"] for own in every)
    known = {(marker["hex"], marker["kind"]) for marker in markers if marker["text"] != UNKNOWN}
    view["markers"] = [m for m in markers if m["text"] != UNKNOWN or (m["hex"], m["kind"]) not in known]
    view["ties"] = _pooled(own["ties"] for own in every)
    view["ledgers"] = _pooled(own["ledgers"] for own in every)
    if "reminders" in view:
        view["reminders"] = _pooled(own["reminders"] for own in every)
    return view


def _pooled(lists: Iterable[list[T]]) -> list[T]:
    """What an earlier list has told is not told again, but a list may repeat itself: two wrecks in a hex."""
    pool: list[T] = []
    for items in lists:
        pool += [item for item in items if item not in pool]
    return pool
