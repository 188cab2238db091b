import ast
from fractions import Fraction
from pathlib import Path

import pytest

import hexside
from hexside import lab, plugins
from hexside.referee.hearing import Referee, hear

ROOT = Path(__file__).parents[2]
CASES = Path(__file__).parent / "cases"
EXAMPLES = {case.stem: ROOT / "examples" / f"{case.stem.replace('-', '_')}.py" for case in CASES.iterdir()}


@pytest.mark.parametrize("id_", sorted(EXAMPLES))
def test_an_example_comes_out_as_worked_by_hand(id_):
    assert plugins.load(EXAMPLES[id_]) == [id_]
    hearing = hear(CASES / f"{id_}.toml")
    assert hearing.expectations >= 4
    assert [miss for ruling in hearing.rulings for miss in ruling.misses] == []
    nodes = list(ast.walk(ast.parse(EXAMPLES[id_].read_text(encoding="utf-8"))))
    (imported,) = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert imported.module == "hexside.plugins"
    assert {name.name for name in imported.names} <= set(plugins.__all__)


def test_ranging_in_shows_on_the_map_and_in_the_odds():
    plugins.load(EXAMPLES["ranging-in"])
    referee = Referee(CASES / "ranging-in.toml")
    for number in range(3):
        referee.hear(number)
    assert referee.game.view(None)["notes"] == {"0506": ["German guns are ranged in here"]}
    (forecast,) = referee.foresee(3)
    assert [(m["label"], m["rule"]) for m in forecast["modifiers"]][1:] == [("ranged in", "ranging-in")]
    # On the 16 column the rolls of 2 to 12 are X X M2 M1 M - M M M1 M2 X. Morale 8 passes M, M1 and M2 in 26,
    # 21 and 15 of 36.
    unharmed = Fraction(6 * 36 + (5 + 5 + 4) * 26 + (4 + 3) * 21 + (3 + 2) * 15, 36 * 36)
    assert {c["label"]: c["exact"] for c in forecast["pieces"][0]["outcomes"]}["unharmed"] == str(unharmed)


def test_a_breakdown_is_not_rolled_for_in_a_preview_and_outlasts_a_record(tmp_path):
    plugins.load(EXAMPLES["breakdowns"])
    settings = {"breakdowns.hexes": 1, "breakdowns.mended_on": 6}
    game = hexside.new_game(ROOT / "tests" / "data" / "melee.toml", ["breakdowns"], 1, settings)
    player = hexside.catalog.player("doctrine", game.scenario.system, 1)
    while not game.core.slot("breakdowns"):
        game.apply(game.answer(player))
    game.save(tmp_path / "game.json")
    (broken,) = game.core.slot("breakdowns")
    assert hexside.load(tmp_path / "game.json").view(None)["notes"][broken] == ["Broken down"]


def test_a_plugin_and_a_rule_without_code_play_alike_on_two_workers_without_their_files(
    duel, plugin, written, tmp_path
):
    files = [plugin(), written()]
    rules = [*plugins.load(files[0]), *plugins.load(EXAMPLES["panic"]), files[1]]
    scenario = tmp_path / "longer.toml"
    scenario.write_text(duel.read_text(encoding="utf-8").replace("turns = 1", "turns = 3"), encoding="utf-8")
    batch = {"games": 4, "temperaments": False, "settings": {"keen.shift": 2}}
    alone = lab.compare(scenario, rules, workers=1, **batch)

    def delete(_):
        for file in files:
            file.unlink(missing_ok=True)

    pooled = lab.compare(scenario, rules, workers=2, progress=delete, **batch)
    assert pooled.summary() == alone.summary() and not alone.summary()["failures"]
    assert alone.uses["keen"] == alone.uses["dull"] > 0
