"""Puts views and events of a test's own making before the client, by editing the server's answers."""

from collections.abc import Callable
from typing import Any

from playwright.sync_api import Page, Route

from hexside import drawing
from hexside.server.showing import marker_art


def stage(page: Page, answer: str, change: Callable[[Any], None]) -> None:
    """`answer` is "snapshot" or "submissions". The counters and markers are drawn again after `change`."""

    def edit(route: Route) -> None:
        snapshot = route.fetch().json()
        change(snapshot)
        view = snapshot["view"]
        snapshot["counters"] = {piece["id"]: drawing.counter_svg(piece["face"]) for piece in view["pieces"]}
        route.fulfill(json=snapshot | {"markers": marker_art(view)})

    page.route(f"**/api/seats/*/{answer}*", edit)


def piece(snapshot: Any, id_: str) -> Any:
    return next(shown for shown in snapshot["view"]["pieces"] if shown["id"] == id_)


def marker(hex_: str, kind: str, text: str = "", rule: str = "") -> dict[str, str]:
    return {
        "hex": hex_,
        "kind": kind,
        "text": text,
        "title": f"{kind.capitalize()} {text}".strip(),
        "rule": rule,
    }


def event(kind: str, text: str, **data: object) -> dict[str, object]:
    bare = {"turn": 1, "side": "soviet", "rule": "", "rolls": [], "modifiers": [], "detail": []}
    return bare | {"kind": kind, "text": text, "data": data}
