"""TOML as people type it reads as a clean file does, or is refused by its line."""

import re
import tomllib
from pathlib import Path

import pytest
import tomlkit
from support import BEACHHEAD, BRAWL

import hexside
from hexside import catalog
from hexside.files.documents import decode_toml
from hexside.files.notepad import mend
from hexside.systems.panzer_grenadier.schema import charts, units
from hexside.systems.panzer_leader.schema import units as leader_units


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("title = “The Farm”", 'title = "The Farm"'),
        ('title = "The Farm”  # a “remark”', 'title = "The Farm"'),
        ("title = ‘Smith’s Farm’", 'title = "Smith’s Farm"'),
        ('title = "The “Farm”"', 'title = "The “Farm”"'),
        ("title = The Farm, at dawn # early", 'title = "The Farm, at dawn"'),
        ("title = Hill #112", 'title = "Hill #112"'),
        ("briefing = “““\nHold “it”.\n”””", 'briefing = "Hold “it”.\\n"'),
        ('pieces = [„3 inf“, "lt”]', 'pieces = ["3 inf", "lt"]'),
        ("pieces = [3 inf, inf, lt 9-1-1]", 'pieces = ["3 inf", "inf", "lt 9-1-1"]'),
        ("\u00a0turns\u00a0=\u202f6\u200b", "turns = 6"),
        ('zone = "0603\u00a00604"', 'zone = "0603 0604"'),
        ("```toml\nturns = 6\n```\n", "turns = 6"),
        ("zone = 0603", 'zone = "0603"'),
        ("zone = 0101…0405", 'zone = "0101..0405"'),
        (
            "row = { direct = 5-3/3-2, range = 2*, weapon = (H) }",
            'row = { direct = "5-3/3-2", range = "2*", weapon = "(H)" }',
        ),
        ('direct = "5–3"', 'direct = "5-3"'),
        ("die = −1", "die = -1"),
        ('costs = [½, "1½", ⅔, P]', 'costs = [0.5, 1.5, "2/3", "P"]'),
        ("turns = 08\nstart = 06:00\ndate = 1941-07-01", 'turns = 8\nstart = "06:00"\ndate = "1941-07-01"'),
        ('date = "1941–42"', 'date = "1941–42"'),
        ("colour = #8f9a94 # grey", 'colour = "#8f9a94"'),
        ("dug_in = TRUE\nhidden = No", "dug_in = true\nhidden = false"),
        (
            'System = "Panzer Grenadier"\n[[SIDES]]\nId = " German"',
            'system = "panzer-grenadier"\n[[sides]]\nid = "german"',
        ),
        ('[Objectives]\nFarm = { Kind = "Control" }', '[objectives]\nfarm = { kind = "control" }'),
        ('[Places]\nMill Farm = "0603"\nCrécy = "0101"', '[places]\n"Mill Farm" = "0603"\n"Crécy" = "0101"'),
        ('map = "maps\\new\\town.toml"', 'map = "maps/new/town.toml"'),
        ('units = "C:\\Users\\Me\\\\mine.xlsx"', 'units = "C:/Users/Me/mine.xlsx"'),
        ('map = "\\\\club\\maps\\a.toml"', 'map = "//club/maps/a.toml"'),
        (
            "map = {\n  rows = 2, # few\n  columns = 3,\n}\nturns = 1",
            "map = { rows = 2, columns = 3 }\nturns = 1",
        ),
    ],
)
def test_what_is_certain_reads_as_a_clean_file_does(typed, clean):
    mended = mend(typed, "f")
    assert decode_toml(typed, "f") == tomlkit.parse(mended).unwrap() == tomllib.loads(clean)
    assert mended.count("\n") == typed.count("\n")
    assert re.findall("# .*", mended) == re.findall("# .*", typed)
    assert mend(mended, "f") == mended


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        ('title = "The Farm', "a quote or a comma is missing"),
        ('title = "The "Big" Farm"', "a quote within text"),
        ('pieces = ["3 inf" "lt"]', "a quote or a comma is missing"),
        ('pieces = ["3 inf"\n  "lt"]', "a comma or the closing ]"),
        ('pieces = ["3 inf"', "a comma or the closing ]"),
        ("map = { rows = 2", "a comma or the closing }"),
        ("turns =", "a value is missing"),
        ("turns: 6", "an = is missing"),
        ("// a remark", "a remark starts with #"),
        ("Version = 2", "given on line 1 already"),
        ('title = "a\\d"', "written twice"),
        ("[[sides]", "must end with ]]"),
        ('briefing = """Hold', "never closes"),
        ("turns = 6 rows = 2", "is not a value"),
    ],
)
def test_what_is_not_certain_is_named_by_its_line_with_the_cure(typed, cure):
    with pytest.raises(hexside.BadInput) as raised:
        mend(f"version = 1\n{typed}\nlast = 1\n", "f")
    (line,) = str(raised.value).split("\n")
    assert line.startswith("f: line 2: ") and cure in line


def test_our_own_files_need_no_mending():
    for path in catalog.LIBRARY.rglob("*.toml"):
        assert mend(text := path.read_text(encoding="utf-8"), "") == text, path


@pytest.mark.parametrize("scenario", [BRAWL, BEACHHEAD], ids=["grenadier", "leader"])
@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda text: re.sub('"(.*?)"', r"“\1”", text).replace(" ", "\u00a0"),
        lambda text: text.replace('"', ""),
    ],
    ids=["capitals", "word processor", "no quotes"],
)
def test_a_whole_scenario_retyped_is_the_same_game(tmp_path, scenario, retype):
    (tmp_path / "typed.toml").write_text(
        retype(Path(scenario).read_text(encoding="utf-8")), encoding="utf-16"
    )
    games = [hexside.new_game(name, seed=1) for name in (tmp_path / "typed.toml", scenario)]
    for game in games:
        while game.core.turn < 3:
            game.apply(game.pending.passive or game.pending.actions[0])
    assert games[0].digest() == games[1].digest()


def test_a_row_takes_dashes_fractions_and_any_letter_case():
    def row(schema, text):
        return schema.model_validate(decode_toml(f"row = {{ {text} }}", "f")["row"])

    gun = row(units.UnitRow, "name = 88, class = Gun, direct = –, anti_tank = 7-10, armour = -, movement = —")
    assert (gun.name, gun.class_, gun.direct, gun.anti_tank, gun.movement) == ("88", "gun", "", "7-10", 0)
    rest = (
        "name = A, symbol = bus, attack = -, range = 0, defence = 1, movement = 9, target = s, moves = Truck"
    )
    assert [row(leader_units.UnitRow, f"weapon = {w}, {rest}").weapon for w in ("(h)", "–")] == ["(H)", "-"]
    assert [
        row(charts.TerrainRow, f"costs = [1, 1, 1], screen = {half}").screen for half in ("½", "1/2")
    ] == [0.5] * 2
