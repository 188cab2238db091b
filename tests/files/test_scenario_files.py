import json
import re
from pathlib import Path
from random import Random

import pytest
from support import BRAWL, play_out

import hexside
from hexside import catalog
from hexside.drawing import symbols
from hexside.systems.panzer_grenadier.schema import units
from hexside.systems.panzer_leader.schema import units as leader_units

TEXT = Path(BRAWL).read_text(encoding="utf-8")


def written(tmp_path, text, name="mine.toml", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("turns = 8", "trns = 8", "no key 'trns'; did you mean 'turns'"),
        ("turns = 8", "turns = 201", "turns: .* 200"),
        ("turns = 8", "turns = ", "line 7: is not valid TOML"),
        ("version = 1", "version = 2", "needs a newer Hexside"),
        ("columns = 8", "columns = 100", "map: columns: .* 99"),
        ('"panzer-grenadier"', '"panzer-grenadeer"', "did you mean 'panzer-grenadier'"),
        ("woods =", "wood =", "no terrain 'wood'; did you mean 'woods'"),
        ('field = "0305', 'field = "0403', "0403 is already town"),
        ('"0201..0306"', '"0201..0309"', r"sides\[1\].groups\[1\].zone: '0309' is not a hex"),
        ('"0201..0306"', '"0201"', "too small"),
        ('"0201..0306"', '"0206"', "wrong ground"),
        ('"0201..0306"', '"0201..0406"', "0401 is in an enemy zone too"),
        ('"3 inf"', '"3 infantry"', r"pieces\[1\]: there is no German unit or rank 'infantry'"),
        ('"3 inf"', '"three of inf"', 'should be written like "4 inf"'),
        ('"3 inf"', '"1000 inf"', "1,000 counters at most"),
        ('"at37"', '"at37 reduced"', "has one step"),
        ('"sgt"', '"kom"', "no kommissars"),
        ('entry = "west edge"', 'entry = "0303"', "0303 is not on the edge"),
        ('entry = "west edge"', 'entry = "wets edge"', "did you mean 'west edge'"),
        ("arrives = 2", "arrives = 9", "after the last turn"),
        ("arrives = 2\n", "", "both `arrives` and `entry`"),
        ('morale = "7/5"', 'morale = "7-5"', 'written like "8/7"'),
        ('id = "soviet"', 'id = "sowjet"', "did you mean 'soviet'"),
        ('met = ["town"]', 'met = ["twon"]', "no objective 'twon'"),
        ('winner = "german"', 'winner = "germans"', "did you mean 'german'"),
        ('"0103 0803" }\n\n', '"0103 0806" }\n\n', "two hexes that a road joins"),
        (", at_least = 2 }", " }", "objectives.out.at_least: is missing"),
        ("turns = 8", 'turns = 8\nunits = "absent.toml"', "absent.toml: cannot be read"),
        ("version = 1", "version = 0", "version: "),
        ("tank_leaders = 1", "tank_leaders = true", r"sides\[2\].tank_leaders: cannot be true or false"),
        ("artillery = [12]", "artillery = [true]", r"artillery\[1\]: cannot be true or false"),
        ('zone = "0201..0306"', "zone = 1001", "zone: '1001' is not a hex"),
        ('id = "brawl"', 'id = "My Brawl"', "id: 'My Brawl' should be written like"),
        ("turns = 8", 'turns = 8\nstart = "6 am"', 'start: .* like "06:00"'),
        ("[[3, 3], [7, 7]]", "[3, 7]", r"night\[1\]: each pair is a first and a last turn"),
        ('entry = "west edge"', 'entry = ""', "entry: names no hex"),
        ("dug_in = true", "roll = 4", "for a group that `arrives`"),
        ("dug_in = true", "easier_every = 2", "for a group that `arrives`"),
        ("roll = 4", "dug_in = true", "dug_in: is for a group with a `zone`"),
        ('exits = "east edge"', "", "objectives.out: cannot be met"),
        ("at_least = 2 }", "at_least = 0 }", "out.at_least: must be 1 or more"),
        ("at_least = 2 }", 'at_least = 2, hexes = "0801" }', "out.hexes: .*a side's `exits`"),
        ('"0103 0803" }\n\n', '"0103 0803", at_least = 2 }\n\n', "road.at_least: means nothing"),
        ('met = ["town"]', 'met = ["town"]\nunmet = ["town"]', "both met and unmet"),
        (
            'met = ["town"]',
            'met = ["town"]\n[[verdicts]]\nwinner = "german"\nmet = ["out", "town"]',
            r"verdicts\[2\]: is never reached: verdicts\[1\]",
        ),
    ],
)
def test_a_broken_scenario_names_the_cause(tmp_path, old, new, message):
    assert old in TEXT
    with pytest.raises(hexside.BadInput, match=message) as error:
        hexside.new_game(written(tmp_path, TEXT.replace(old, new, 1)))
    assert str(tmp_path) in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_saved_by_notepad_reads_the_same(tmp_path, encoding):
    text = TEXT.replace("Brawl", "Mêlée").replace("\n", "\r\n")
    game = hexside.new_game(written(tmp_path, text, encoding=encoding), seed=1)
    assert game.scenario.title == "Mêlée"
    assert game.digest() == hexside.new_game(BRAWL, seed=1).digest()


def test_a_scenario_can_bring_its_own_units_and_charts_and_its_record_holds_them(tmp_path):
    for part, old, new in (("units", '"5-3/3-2"', '"6-3/4-2"'), ("charts", "stacked = 1", "stacked = 2")):
        ours = (catalog.LIBRARY / part / "panzer-grenadier.toml").read_text(encoding="utf-8")
        written(tmp_path, ours.replace(old, new), f"{part}.toml")
    path = written(tmp_path, 'units = "units.toml"\ncharts = "charts.toml"\n' + TEXT)
    play_out(hexside.new_game(path, seed=1), 1).save(tmp_path / "game.json")
    for name in ("mine", "units", "charts"):
        (tmp_path / f"{name}.toml").unlink()
    game = hexside.load(tmp_path / "game.json")
    assert game.core.charts.modifier["direct.stacked"].value == 2
    assert re.fullmatch(
        r"Direct fire (6, range 3|4, range 2)", game.view("german")["pieces"][0]["details"][0]
    )


@pytest.mark.parametrize("part", ["scenario", "map", "units", "charts"])
def test_random_damage_is_refused_or_harmless(part):
    box, random = catalog.open_box(BRAWL), Random(part)
    odd = [None, -1, 0, 10**9, "", "x", "0101", "P", "1/0", [], {}, [[]], [0], True, 0.5, {"a": 1}]
    refused = 0
    for _ in range(250):
        documents = json.loads(json.dumps(box.documents))
        node = documents[part]
        while True:
            key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key]) or random.random() < 0.15:
                break
            node = node[key]
        node[key] = random.choice(odd)
        try:
            catalog.Box(documents, box.sources).blueprint().start([])
        except hexside.BadInput:
            refused += 1
    assert refused > 125


def test_both_sides_cannot_hold_one_hex(tmp_path):
    text = TEXT.replace("[[sides]]\n", '[[sides]]\nholds = "0403"\n')
    with pytest.raises(hexside.BadInput, match="holds: the other side holds 0403 too"):
        hexside.new_game(written(tmp_path, text))


def test_a_date_and_a_time_without_quotes_are_read_and_saved(tmp_path):
    game = hexside.new_game(written(tmp_path, "date = 1941-07-01\nstart = 06:30:00\n" + TEXT), seed=1)
    game.save(tmp_path / "game.json")
    loaded = hexside.load(tmp_path / "game.json")
    assert loaded.scenario.date == "1941-07-01"
    while loaded.view(None)["turn"] < 1:
        loaded.apply(loaded.pending.actions[0])
    assert loaded.view(None)["clock"] == "06:30"


def test_a_file_of_the_wrong_kind_is_named_as_such(tmp_path):
    written(tmp_path, 'kind = "map"\ncolumns = 2\nrows = 2', "other.toml")
    with pytest.raises(hexside.BadInput, match=r"other\.toml: its kind is 'map', where 'units' is wanted$"):
        hexside.new_game(written(tmp_path, 'units = "other.toml"\n' + TEXT))


def test_a_unit_has_only_a_symbol_that_can_be_drawn(tmp_path):
    works = {"minefield", "block", "fortification", "bridge"}
    assert {*units.SYMBOLS, *leader_units.SYMBOLS} == set(symbols.SYMBOLS) - set(symbols.LEADERS) - works
    ours = (catalog.LIBRARY / "units" / "panzer-grenadier.toml").read_text(encoding="utf-8")
    written(tmp_path, ours.replace('"heavy-tank"', '"hevy-tank"'), "units.toml")
    with pytest.raises(hexside.BadInput, match=r"tiger\.symbol: .*did you mean 'heavy-tank'"):
        hexside.new_game(written(tmp_path, 'units = "units.toml"\n' + TEXT))


def test_a_scenario_named_without_its_extension_is_suggested(tmp_path, monkeypatch):
    monkeypatch.chdir(written(tmp_path, TEXT).parent)
    with pytest.raises(hexside.BadInput, match=r"did you mean 'mine\.toml'"):
        hexside.new_game("mine")
