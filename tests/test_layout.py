"""Promises about the source that no linter checks."""

import ast
import re

import pytest
from support import GRENADIER, LEADER

from hexside import catalog

SOURCE = catalog.LIBRARY.parent
# Smoke on the map is a marker of the base rules, whichever switch lays it. Each is (file, switch, uses).
MARKERS = {("position.py", "smoke", 2), ("markers.py", "smoke", 1), ("sight.py", "smoke", 1)}


def names_in(text, switch):
    """How often a string names the switch. An id that is a plain word must be the whole string."""
    if "-" in switch:
        return int(bool(re.search(rf"(?<![\w-]){switch}(?![\w-])", text)))
    return int(text == switch)


def python_strings(text):
    nodes = ast.walk(ast.parse(text))
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def script_strings(text):
    """Whatever stands between two like quotes, and the whole text for ids that are no plain words."""
    return [text, *(match[2] for match in re.finditer(r"""(?=(["'`])([\w-]+)\1)""", text))]


def uses(paths, strings_of, switches):
    found = set()
    for path in paths:
        strings = strings_of(path.read_text(encoding="utf-8"))
        counts = {id_: sum(names_in(text, id_) for text in strings if id_ in text) for id_ in switches}
        found |= {(path.name, id_, count) for id_, count in counts.items() if count}
    return found


@pytest.mark.parametrize(
    ("package", "system", "allowed"),
    [("panzer_grenadier", GRENADIER, set()), ("panzer_leader", LEADER, MARKERS)],
    ids=["panzer-grenadier", "panzer-leader"],
)
def test_no_base_rule_player_or_display_names_a_switch(package, system, allowed):
    own = (f"systems/{package}/{folder}" for folder in ("rules", "tactics", "display"))
    paths = [path for folder in ("engine", "players", *own) for path in (SOURCE / folder).rglob("*.py")]
    assert len(paths) > 50
    assert uses(paths, python_strings, system.switches) <= allowed


def test_no_script_names_a_switch():
    paths = list(SOURCE.rglob("*.js"))
    assert paths
    assert uses(paths, script_strings, [card["id"] for card in catalog.switch_cards()]) == set()


@pytest.mark.parametrize(
    ("strings_of", "text", "named"),
    [
        (python_strings, 'if "smoke" in game.slots: pass', {"smoke"}),
        (python_strings, 'order = f"move {piece} by quick-march"', {"quick-march"}),
        (python_strings, 'say("The smoke of 1940 clears.")  # smoke', set()),
        (
            script_strings,
            "if (it's && rules.includes('1940')) go(`by quick-march`);",
            {"1940", "quick-march"},
        ),
        (script_strings, 'const title = "The smoke of 1940"; // smoke', set()),
    ],
)
def test_the_search_tells_a_switch_from_an_ordinary_word(tmp_path, strings_of, text, named):
    (tmp_path / "source").write_text(text, encoding="utf-8")
    assert {id_ for _, id_, _ in uses([tmp_path / "source"], strings_of, LEADER.switches)} == named


def test_the_browser_client_names_no_game_system():
    scripts = {p.name: p.read_text(encoding="utf-8").lower() for p in SOURCE.rglob("*.js")}
    assert scripts
    assert [name for name, text in scripts.items() if re.search("panzer|grenadier", text)] == []
