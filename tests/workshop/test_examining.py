"""All of a scenario's problems at once, each in its place, and none that only follows from another."""

import json
from pathlib import Path

import pytest
from support import BEACHHEAD, BRAWL, MELEE, SCENARIOS, SIEGE
from typer.testing import CliRunner

from hexside import catalog
from hexside.cli import app
from hexside.files.documents import decode_toml
from hexside.workshop.cupboard import Cupboard
from hexside.workshop.examining import examine, examine_file

TEXTS = {Path(name).stem: Path(name).read_text(encoding="utf-8") for name in (BRAWL, SIEGE, BEACHHEAD, MELEE)}

# A plain of 12 by 3 hexes. A side that sets up in column 1 has 10 steps to go to column 11.
PLAIN = """
system = "{system}"
title = "Plain"
turns = {turns}
map = {{ columns = 12, rows = 3, {ground} }}
objectives.goal = {{ side = "german", {goal} }}
verdicts = [{{ winner = "german", met = ["goal"] }}]
[[sides]]
id = "german"
exits = "east edge"
groups = [{{ {start}, pieces = {pieces} }}]
[[sides]]
id = "soviet"
groups = [{{ zone = "1201", pieces = ["{foot}"] }}]
"""
FOOT = {"panzer-grenadier": "inf", "panzerblitz": "rifle"}


@pytest.fixture
def examined(tmp_path):
    def examine_text(text, *changes):
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return examine_file(tmp_path / "mine.toml", Cupboard(tmp_path))

    return examine_text


def test_the_problems_of_every_stage_are_told_together_with_their_lines(examined):
    found = examined(
        TEXTS["brawl"],
        *('title = "Brawl"', 'title = "Brawl'),
        *("night =", "nihgt ="),
        *("0202 0505", "0202 0509"),
        *("initiative = 3", "initiative = 30"),
        *('zone = "0201..0306"', 'zoen = "0201..0399"'),
        *('"motorcycle"', '"motorbike"'),
        *('"0401..0706"', '"0706"'),
        *('met = ["town"]', 'met = ["twon"]'),
    )
    assert [(error.line, error.place) for error in found.errors] == [
        (6, ""),
        (8, "nihgt"),
        (13, "map.terrain.woods"),
        (23, "sides[1].initiative"),
        (28, "sides[1].groups[1].zoen"),
        (28, "sides[1].groups[1].zone"),
        (35, "sides[1].groups[2].pieces[3]"),
        (44, "sides[2].groups[1].zone"),
        (55, "verdicts[1].met"),
    ]
    assert found.errors[1].message == "there is no key 'nihgt'; did you mean 'night'?"
    assert (found.errors[7].path, found.errors[7].hexes) == (("sides", 1, "groups", 0, "zone"), ("0706",))
    assert "too small" in found.errors[7].message and found.box is None


@pytest.mark.parametrize(
    ("name", "old", "new", "place"),
    [
        ("brawl", "turns = 8", "turns = eight", "turns"),
        ("brawl", "turns = 8", "", "turns"),
        ("brawl", "system =", "sytem =", "sytem"),
        ("brawl", "panzer-grenadier", "panzer-grenadeer", "system"),
        ("brawl", "[map]", "[mapp]", "mapp"),
        ("brawl", "columns = 8", "columns = 0", "map.columns"),
        ("brawl", "0703 0803", "0703 0903", "map.roads[1].path"),
        ("brawl", "swamp =", "swanp =", "map.terrain.swanp"),
        ("brawl", "turns = 8", 'turns = 8\nunits = "nonesuch"', "units"),
        ("brawl", "turns = 8", 'turns = 8\nrules = ["forced-march", "forced-marsh"]', "rules[2]"),
        ("brawl", 'id = "german"', 'id = "germann"', "sides[1].nation"),
        ("brawl", 'id = "german"', 'id = "the Germans"', "sides[1].id"),
        ("brawl", '"east edge"', '"eats edge"', "sides[1].exits"),
        ("brawl", '"east edge"', "{}", "sides[1].exits"),
        ("brawl", "arrives = 2", "arrives = 0", "sides[1].groups[2].arrives"),
        ("brawl", '"3 inf"', '"three inf"', "sides[1].groups[1].pieces[1]"),
        ("brawl", 'kind = "control"', 'kind = "contorl"', "objectives.town.kind"),
        ("brawl", '"0403 0404" }\nout', '"0403 0499" }\nout', "objectives.town.hexes"),
        ("brawl", "at_least = 2", "at_lest = 2", "objectives.out.at_lest"),
        ("brawl", 'met = ["town"]', 'met = "town"\n[[verdicts]]\nwinner = "soviet"', "verdicts[1].met"),
        ("brawl", "turns = 8", 'turns = 8\njudged = "By eye."', "judged"),
        ("brawl", "turns = 8", 'turns = 8\ngrades = ["major"]', "grades"),
        (
            "brawl",
            "turns = 8",
            'turns = 8\nreminders = [{ text = "A", turns = "6..3" }]',
            "reminders[1].turns",
        ),
        (
            "brawl",
            "turns = 8",
            'turns = 8\nreminders = [{ text = "A", side = "sovyet" }]',
            "reminders[1].side",
        ),
        ("brawl", 'met = ["town"]', 'met = ["town"]\nsummary = "Late"', "verdicts[1].summary"),
        ("beachhead", '"at37 in halftrack"', '"at37 in halftrak"', None),
        ("beachhead", 'id = "french"', 'id = "frensh"', "sides[2].nation"),
        ("beachhead", "{ quality = 2,", "{ quality = 9,", None),
        ("beachhead", "until = 2", "until = soon", None),
        ("beachhead", "beach =", "baech =", "map.terrain.baech"),
        ("beachhead", 'hex = "0602"', 'hex = "0699"', "bridges[1].hex"),
        ("melee", 'zone = "0101..0306"', "zone = [0101", ""),
    ],
)
def test_one_mistake_is_one_error(examined, name, old, new, place):
    (error,) = examined(TEXTS[name], old, new).errors
    assert place in (error.place, None)


def test_a_map_in_a_file_of_its_own_is_checked_with_its_scenario(examined, tmp_path):
    (tmp_path / "ground.toml").write_text(
        'columns = 8\nrows = 6\n[places]\n"St. Omer" = "0909"', encoding="utf-8"
    )
    before, _, rest = TEXTS["melee"].partition("[map]")
    text = before + 'map = "ground.toml"\n' + rest[rest.index("[[sides]]") :]
    errors = examined(text, '"wespe"', '"wepse"', '"0403 0404"', '"St. Omer"').errors
    assert [(Path(error.file).name, error.path[-2:]) for error in errors] == [
        ("mine.toml", ("pieces", 0)),
        ("ground.toml", ("places", "St. Omer")),
    ]
    assert errors[1].line == 4


def test_an_unsaved_scenario_is_examined_with_the_users_figures(tmp_path):
    document = decode_toml(TEXTS["brawl"].replace('"cav"', '"uhlan"'), "")
    cupboard = Cupboard(tmp_path)
    (error,) = examine(document, tmp_path / "new.toml", cupboard).errors
    assert (error.view()["path"], error.line) == (["sides", 0, "groups", 0, "pieces", 4], None)
    ours = (catalog.LIBRARY / "units" / "panzer-grenadier.toml").read_text(encoding="utf-8")
    cupboard.figures.folder.mkdir()
    (cupboard.figures.folder / "panzer-grenadier-units.toml").write_text(
        ours.replace("\ncav ", "\nuhlan "), encoding="utf-8"
    )
    assert "uhlan-1" in examine(document, tmp_path / "new.toml", cupboard).box.blueprint().scenario.piece_ids


def test_nothing_that_ships_is_warned_of(tmp_path):
    for name in SCENARIOS:
        path = catalog.LIBRARY / "scenarios" / f"{name}.toml"
        found = examine(catalog.open_box(name).documents["scenario"], path, Cupboard(tmp_path))
        assert (found.errors, found.warnings) == ([], []), name


CONTROL = 'kind = "control", hexes = "1102"'
RIVER = 'rivers = [{ size = "major", path = "0601 0603" }]'


# Foot makes 3 hexes a turn in Panzer Grenadier, and 1 in PanzerBlitz.
@pytest.mark.parametrize(
    ("system", "changes", "warning"),
    [
        ("panzer-grenadier", {"turns": 4}, None),
        ("panzer-grenadier", {"turns": 3}, "can be in 1102 by the last turn, 3; it needs 4"),
        ("panzer-grenadier", {"turns": 3, "pieces": ["inf", "truck"]}, None),
        ("panzer-grenadier", {"pieces": ["truck", "lt"]}, "has any way to 1102"),
        ("panzer-grenadier", {"turns": 5, "start": 'arrives = 2, entry = "0102"'}, None),
        ("panzer-grenadier", {"turns": 5, "start": 'arrives = 3, entry = "0102"'}, "it needs 6"),
        ("panzer-grenadier", {"ground": RIVER}, "has any way to 1102"),
        ("panzer-grenadier", {"ground": RIVER, "pieces": ["eng", "inf"]}, None),
        ("panzer-grenadier", {"ground": RIVER + ', roads = [{ path = "0502 0602 0702" }]'}, None),
        ("panzer-grenadier", {"turns": 1, "goal": 'kind = "control", hexes = "0602"'}, None),
        ("panzer-grenadier", {"goal": 'kind = "losses", at_least = 2'}, None),
        ("panzer-grenadier", {"goal": 'kind = "losses", at_least = 3'}, "has only 2 steps to lose"),
        ("panzer-grenadier", {"goal": 'kind = "exits", at_least = 3'}, "has only 2 steps that may leave"),
        ("panzer-grenadier", {"turns": 4, "goal": 'kind = "exits", at_least = 2'}, None),
        ("panzer-grenadier", {"turns": 3, "goal": 'kind = "exits", at_least = 2'}, "by the last turn, 3"),
        (
            "panzer-grenadier",
            {"start": 'arrives = 1, entry = "0102"', "pieces": ["inf", "at37"]},
            "no transport",
        ),
        ("panzerblitz", {"turns": 10}, None),
        ("panzerblitz", {"turns": 9}, "it needs 10"),
        ("panzerblitz", {"turns": 2, "pieces": ["rifle in truck"]}, None),
        (
            "panzerblitz",
            {"pieces": ["pz4h"], "ground": 'terrain.swamp = "0601..0603"'},
            "has any way to 1102",
        ),
        ("panzerblitz", {"goal": 'kind = "loss-lead", at_least = 2'}, "has only 1 unit to lose"),
        (
            "panzerblitz",
            {"turns": 9, "goal": 'kind = "presence", hexes = "1102", at_least = 1'},
            "get there by",
        ),
        ("panzerblitz", {"pieces": ["2 pz4h", "rifle"]}, None),
        ("panzerblitz", {"pieces": ["3 wespe", "3 rifle"]}, "need 6 stacking points, and it has 3"),
    ],
)
def test_what_cannot_be_done_is_warned_of(examined, system, changes, warning):
    foot = FOOT[system]
    usual = {"turns": 12, "ground": 'title = ""', "goal": CONTROL, "start": 'zone = "0102"', "pieces": [foot]}
    found = examined(PLAIN.format(system=system, foot=foot, **usual | changes))
    assert found.errors == [] and found.box
    assert [warning in each.message for each in found.warnings] == ([True] if warning else [])


def test_check_prints_errors_and_warnings_together(tmp_path):
    text = PLAIN.format(
        system="panzerblitz",
        foot="rifel",
        turns=2,
        ground='title = ""',
        goal=CONTROL,
        start="zone = 0102",
        pieces=["rifle"],
    )
    (tmp_path / "mine.toml").write_text(text.replace("\n", "strat = 1\n", 1), encoding="utf-8")
    told = CliRunner().invoke(app, ["check", str(tmp_path / "mine.toml"), "--json"])
    data = json.loads(told.stdout)
    assert [error["line"] for error in data["errors"]] == [1, 14]
    assert [(each["path"], each["hexes"]) for each in data["warnings"]] == [
        (["objectives", "goal"], ["1102"])
    ]
    assert "mine.toml: line 14: sides[2].groups[1].pieces[1]: " in str(told.exception)
    assert str(told.exception).endswith("2 errors and 1 warning.")


def test_a_carried_house_rule_that_names_an_absent_side_is_warned_of(examined):
    rule = """
[[house_rules]]
id = "jam"
title = "Jam"
clauses = [{ when = "shot", firer.side = ["polish"], roll = 12, then = "disruption", on = "firer" }]
"""
    before = {warning.place for warning in examined(TEXTS["brawl"]).warnings}
    [warning] = [each for each in examined(TEXTS["brawl"] + rule).warnings if each.place not in before]
    assert warning.place == "house_rules[1].clauses[1].firer.side" and "no side 'polish'" in warning.message


@pytest.mark.parametrize("system", FOOT)
def test_unnamed_groups_are_numbered_by_side_as_in_the_editor(examined, system):
    foot = FOOT[system]
    usual = {"turns": 12, "ground": 'title = ""', "goal": CONTROL, "start": 'zone = "0102"', "pieces": [foot]}
    blueprint = examined(PLAIN.format(system=system, foot=foot, **usual)).box.blueprint()
    assert [blueprint.order_of_battle(side)[0][:7] for side in (0, 1)] == ["group 1", "group 1"]


def test_a_unit_that_is_spelt_out_is_told_its_id(examined):
    (error,) = examined(TEXTS["brawl"].replace('"cav"', '"cavalrymen"')).errors
    assert "did you mean 'cav'?" in error.message
