"""How a user's rule reaches commands, records and the lab."""

import pytest

import hexside
from hexside import lab, plugins
from hexside.lab.batch import plan_batch
from hexside.lab.notebook import key_of
from hexside.reports.commands import command_of
from hexside.reports.conditions import rules_of
from hexside.workshop.cupboard import Cupboard

QUICK = {"games": 2, "workers": 1, "temperaments": False}
CASE = """
orders = [{ order = "fire hmg-1 at 0505", dice = { direct-fire = 7, morale = 2 } }]
[pieces]
hmg-1 = { side = "german", hex = "0503" }
inf-1 = { side = "soviet", hex = "0505" }
"""


def shifts(events, rule):
    return [m.value for event in events for m in event.modifiers if m.rule == rule]


@pytest.mark.parametrize("given", [str, lambda path: path, lambda path: f"forced-march, {path}"])
def test_a_record_holds_the_rule_that_a_file_gave(duel, written, to_the_shot, tmp_path, given):
    path = written(name="My Dull Rule.TOML")
    game = hexside.new_game(duel, [given(path)], 1)
    order = to_the_shot(game)
    game.save(tmp_path / "game.json")
    path.unlink()
    assert shifts(hexside.load(tmp_path / "game.json").apply(order), "dull") == [-1]


def test_a_record_without_rules_of_the_users_is_written_as_ever(duel, written, tmp_path):
    written()
    record = hexside.new_game(Cupboard(tmp_path).open_box(duel)).record()
    assert not {"house_rules", "plugins"} & record.keys()


def test_a_carried_rule_is_always_on_and_wins_over_the_cupboards(carrier, written, to_the_shot, tmp_path):
    written(-2)
    game = hexside.new_game(Cupboard(tmp_path).open_box("carrier"), ["dull"], 1)
    order = to_the_shot(game)
    game.save(tmp_path / "game.json")
    assert shifts(hexside.load(tmp_path / "game.json").apply(order), "dull") == [-1]
    with pytest.raises(hexside.BadInput, match=r"'dull' is taken by .*carrier.toml: house_rules\[1\]"):
        hexside.new_game(carrier, [written(-2)])
    assert hexside.new_game(carrier, [written(-1)]).view(None)["rules"] == ["dull"]


def test_compare_takes_a_carried_rule_out(carrier, duel, written):
    carried, added = lab.compare(carrier, "dull", **QUICK), lab.compare(duel, [written()], **QUICK)
    assert (carried.before.uses, carried.after.uses) == ({}, added.after.uses) and carried.exercised
    assert carried.summary() == added.summary()
    with pytest.raises(hexside.BadInput, match="on in both"):
        lab.compare(carrier, "dull", base="dull", **QUICK)


def test_a_scenario_may_name_a_rule_of_the_cupboards_and_is_given_away_carrying_it(duel, written, tmp_path):
    written()
    path = tmp_path / "naming.toml"
    path.write_text(
        f'rules = ["Dull, burst"]\n{duel.read_text(encoding="utf-8")}'.replace("burst", "forced-march"),
        "utf-8",
    )
    portable = Cupboard(tmp_path).open_box(path).portable_scenario()
    assert portable["rules"] == ["forced-march"]
    assert hexside.catalog.pack(portable, path).rules == ["forced-march", "dull"]


def test_all_of_a_scenarios_faulty_rules_are_reported(carrier):
    text = carrier.read_text(encoding="utf-8")
    rule = text[text.index("[[house_rules]]") :]
    carrier.write_text(text + rule + rule.replace("amount", "amuont"), encoding="utf-8")
    with pytest.raises(
        hexside.BadInput, match=r"(?s)house_rules\[2\]: id: 'dull' is taken.*house_rules\[3\].*amount"
    ):
        hexside.new_game(carrier)


def test_the_lab_uses_no_game_again_once_a_rule_has_changed(duel, plugin, written, tmp_path):
    def key():
        return key_of(plan_batch(Cupboard(tmp_path).open_box(duel), rules=["keen", "dull"]))

    plugins.load(plugin())
    written()
    keys = [key()]
    written(-2)
    keys.append(key())
    plugins.load(plugin('self.number("shift")', "2"))
    keys.append(key())
    written(name="rules/other.toml").write_text("nonsense", encoding="utf-8")
    assert len(set(keys)) == 3 and key() == keys[-1]


def test_a_report_states_each_rule_and_the_command_that_repeats_it(duel, plugin, written):
    result = lab.compare(duel, [*plugins.load(plugin()), written(name="my dull.toml")], **QUICK)
    assert '--plugin mine.py --rules "keen,my dull.toml"' in command_of(result)
    stated = {rule.switch.id: rule.switch.summary for rule in rules_of(result.arms)}
    assert stated["keen"] == "All fire is heavier." and "−1" in stated["dull"]


def test_commands_know_the_cupboards_rules_and_a_plugins(hexside_command, duel, plugin, written, tmp_path):
    written()
    written(name="rules/dull - Copy.toml")
    written("many", "rules/spoilt.toml")
    (tmp_path / "case.toml").write_text(CASE, encoding="utf-8")
    own = ["--plugin", plugin("class Keen", "print('hello')\nclass Keen"), "--data-dir", tmp_path, "--json"]
    listed = hexside_command("rules", *own)
    assert [(card["id"], card["origin"]) for card in listed[-2:]] == [
        ("dull", "house rule"),
        ("keen", "plugin"),
    ]
    on = ["--rules", "keen,dull", "--set", "keen.shift=3"]
    (forecast,) = hexside_command("odds", "case.toml", *on, *own)["forecasts"]
    assert {m["rule"]: m["value"] for m in forecast["modifiers"]} == {"keen": 3, "dull": -1}
    uses = hexside_command("simulate", duel, "--games", 1, *on, *own)["uses"]
    assert uses["keen"] == uses["dull"] > 0
    assert "spoilt.toml: clauses[1].amount" in hexside_command(
        "simulate", duel, "--rules", "spoilt", *own[:-1], status=2
    )
    assert "with --plugin" in hexside_command("compare", duel, "--rules", "mine.py", status=2)


def test_a_case_may_name_a_rules_file_beside_it(hexside_command, written, tmp_path):
    written()
    (tmp_path / "rules" / "case.txt").write_text(f'rules = ["dull.toml"]\n{CASE}', encoding="utf-8")
    assert "-1 dull <eyes> (dull)" in hexside_command("referee", "rules/case.txt").lower()
