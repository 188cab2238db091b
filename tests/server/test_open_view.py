"""One who plays both sides is shown what either knows, once."""

from typing import Any

from server.chairs import SKIRMISH

import hexside
from hexside.server.open_view import open_view


def test_the_sides_knowledge_is_pooled() -> None:
    def marker(hex_: str, kind: str, text: str = "") -> dict[str, str]:
        return {"hex": hex_, "kind": kind, "text": text, "title": kind, "rule": ""}

    game = hexside.new_game(SKIRMISH, seed=1)
    views: Any = {side: game.view(side) for side in game.sides}
    wrecks = [marker("0807", "wreck")] * 2
    ledgers = [{"title": title, "rule": "", "lines": ["a line"]} for title in ("Both", "German", "Soviet")]
    views["german"] |= {
        "markers": [*wrecks, marker("0101", "minefield", "?"), marker("0202", "minefield", "(1)")],
        "ledgers": ledgers[:2],
        "notes": {"inf-1": ["Known", "Secret"]},
    }
    views["soviet"] |= {
        "markers": [*wrecks, marker("0101", "minefield", "(dummy)"), marker("0202", "minefield", "?")],
        "ledgers": ledgers[::2],
        "notes": {"inf-1": ["Known"], "oba-1": ["Dry"]},
    }
    view = open_view(views, "german")
    assert sorted((m["hex"], m["text"]) for m in view["markers"]) == [
        ("0101", "(dummy)"),
        ("0202", "(1)"),
        ("0807", ""),
        ("0807", ""),
    ]
    assert view["ledgers"] == ledgers
    assert view["notes"] == {"inf-1": ["Known", "Secret"], "oba-1": ["Dry"]}
