"""Promises about the source that no linter checks."""

import re

from hexside import catalog

SOURCE = catalog.LIBRARY.parent


def test_no_base_rule_player_or_script_names_a_switch():
    ids = [card["id"] for card in catalog.switch_cards()]
    paths = [
        p
        for pattern in ("engine/*.py", "systems/*/rules/*.py", "systems/*/tactics/*.py", "**/*.js")
        for p in SOURCE.glob(pattern)
    ]
    assert len(paths) > 50
    assert [(p.name, id_) for p in paths for id_ in ids if id_ in p.read_text(encoding="utf-8")] == []


def test_the_browser_client_names_no_game_system():
    scripts = {p.name: p.read_text(encoding="utf-8").lower() for p in SOURCE.rglob("*.js")}
    assert scripts
    assert [name for name, text in scripts.items() if re.search("panzer|grenadier", text)] == []
