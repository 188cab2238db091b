"""Bad values of the keys for sections 15 and 16 are refused, with their place in the file."""

from importlib.resources import files
from pathlib import Path

import pytest
from support import SIEGE

import hexside
from hexside.referee import hear

TEXT = Path(SIEGE).read_text(encoding="utf-8")
AIRCRAFT = 'aircraft = ["fighter"]'
SPOTTERS = 'guns = ["oba-2"], leaders = ["maj-1", "lt-1"]'
FIGHTER = 'fighter = { name = "Fighter", direct = 7 }'
HQ = 'class = "headquarters", movement = 2'


def changed(path, text, old, new):
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (AIRCRAFT, 'aircraft = ["figther"]', r"sides\[2\].aircraft\[1\]: .*did you mean 'fighter'"),
        (AIRCRAFT, "aircraft = 2", r"sides\[2\].aircraft: .*list"),
        (AIRCRAFT, "aircraft = [{ arrives = 2 }]", r"aircraft\[1\].type: is missing"),
        ("arrives = 3", "arrives = 9", r"aircraft\[3\].arrives: is after the last turn, 8"),
        ("arrives = 3", "arrives = 0", r"aircraft\[3\].arrives: .*1"),
        ('"2 cav"', '{ type = "cav", id = "air-1" }', "'air-1' names more than one thing"),
        ("smoke = 3", "smoke = -1", r"sides\[1\].smoke: .*0"),
        ("smoke = 3", "smoke = true", "smoke: cannot be true or false"),
        (SPOTTERS, 'guns = ["oba-3"], leaders = []', r"sides\[1\].spotters: .*gun of this side 'oba-3'"),
        (SPOTTERS, 'guns = ["pz2-1"], leaders = []', "no gun of this side 'pz2-1'"),
        (SPOTTERS, 'guns = ["oba-2"], leaders = ["maj-2"]', "no leader of this side 'maj-2'"),
        (SPOTTERS, 'guns = ["oba-2"], leaders = ["hq-1"]', "no leader of this side 'hq-1'"),
        (SPOTTERS, "guns = [], leaders = []", r"spotters\[1\].guns: "),
        (SPOTTERS, 'guns = ["oba-2"]', r"spotters\[1\].leaders: is missing"),
        (AIRCRAFT, 'spotters = [{ guns = ["oba-3"], leaders = ["kom-1"] }]', "leader of this side 'kom-1'"),
        ("count = 3", "count = 0", r"entrenchments.count: .*1"),
        ("count = 3", "count = 13", "entrenchments.zone: has 12 hexes .* needs 13"),
        ("count = 3", "cuont = 3", "did you mean 'count'"),
        ('"0601..0706", count', '"0601..0709", count', "entrenchments.zone: '0709' is not a hex"),
        ('"0601..0706", count', '"0401..0706", count', "entrenchments.zone: 0401 is in an enemy zone too"),
        ("[3, 1, 0, 0]", "[3, 4]", r"minefields.strengths\[2\]: .*3"),
        ("[3, 1, 0, 0]", "[-1]", r"minefields.strengths\[1\]: .*0"),
        ("[3, 1, 0, 0]", "[]", "minefields.strengths: "),
        (", strengths = [3, 1, 0, 0]", "", "minefields.strengths: is missing"),
        ('"0501..0506"', '"0501..0503"', "minefields.zone: has 3 hexes .* needs 4"),
        ('"0501..0506"', '"0301..0306"', "minefields.zone: has 0 hexes"),  # the river
        ('"0501..0506"', '"0401..0506"', "minefields.zone: 0401 is in an enemy zone too"),
        ("smoke = 3", 'minefields = { zone = "0506", strengths = [1] }', "0506 is in an enemy zone too"),
        ('entry = "0103"', 'entry = "0103"\nhidden = true', "hidden: is for a group with a `zone`"),
        ('entry = "0103"', 'entry = "1003"', r"groups\[2\].zone: is hidden, .* 1003, where the enemy enters"),
        ('"hq"', '"hq reduced"', "HQ has one step"),
    ],
)
def test_a_bad_scenario(tmp_path, old, new, message):
    with pytest.raises(hexside.BadInput, match=rf"mine.toml: .*{message}"):
        hexside.new_game(changed(tmp_path / "mine.toml", TEXT, old, new))


def test_smoke_needs_something_to_fire_it(tmp_path):
    path = changed(tmp_path / "mine.toml", TEXT.replace('"mortar82", ', ""), "artillery = [12]", "")
    with pytest.raises(hexside.BadInput, match=r"sides\[2\].smoke: the side has no bombarding unit"):
        hexside.new_game(path)


@pytest.mark.parametrize(
    ("kind", "old", "new", "message"),
    [
        ("units", FIGHTER, "fighter = { direct = 7 }", "aircraft.fighter.name: is missing"),
        ("units", "direct = 7 }", "direct = -7 }", "aircraft.fighter.direct: .*0"),
        ("units", "direct = 7 }", 'direct = "7-1" }', "aircraft.fighter.direct: .*(integer|number)"),
        ("units", "direct = 7 }", "bombard = 7 }", "aircraft.fighter.bombard: .*no key 'bombard'"),
        ("units", HQ, f'{HQ}, direct = "1-1"', "units.hq: .*a headquarters has no fire value"),
        ("charts", "aircraft_find_on = 3", "aircraft_find_on = 7", "aircraft_find_on: .*6"),
        ("charts", "anti_aircraft_range = 3", "anti_aircraft_range = -1", "anti_aircraft_range: .*0"),
        ("charts", "flak = -1", "flack = -1", "did you mean 'air.flak'"),
        ("charts", "charge = 1", "", "assault.charge is missing"),
        ("charts", "entrenched = -2", "", "direct.entrenched is missing"),
        ("charts", "check = 5", "check = 1", "mines.check: .*2"),
        ("charts", "step = 6", "step = 7", "mines.step: .*6"),
        ("charts", "step = 6", "step = 4", "mines.step: cannot be less than the roll that forces a check"),
    ],
)
def test_a_bad_unit_list_or_chart(tmp_path, kind, old, new, message):
    own = (files("hexside") / "library" / kind / "panzer-grenadier.toml").read_text(encoding="utf-8")
    changed(tmp_path / "own.toml", own, old, new)
    path = changed(tmp_path / "mine.toml", TEXT, "turns = 8", f'turns = 8\n{kind} = "own.toml"')
    with pytest.raises(hexside.BadInput, match=rf"own.toml: .*{message}"):
        hexside.new_game(path)


@pytest.mark.parametrize(
    ("old", "new", "order", "dice", "expected"),
    [
        (
            "aircraft_find_on = 3",
            "aircraft_find_on = 4",
            "strike air-1 at 0503",
            "air-strike = 3",
            "found = false",
        ),
        ("step = 6", "step = 5", "move inf-1 to 0506", "mines = 5", 'result = "step loss"'),
    ],
)
def test_an_owners_figures_are_the_ones_played(tmp_path, old, new, order, dice, expected):
    charts = (files("hexside") / "library" / "charts" / "panzer-grenadier.toml").read_text(encoding="utf-8")
    changed(tmp_path / "own.toml", charts, old, new)
    case = f"""
        charts = "own.toml"
        sides.german.aircraft = ["fighter"]
        markers.minefields.0506.strength = 1
        pieces.inf-1 = {{ side = "german", hex = "0505" }}
        pieces.inf-2 = {{ side = "soviet", hex = "0503" }}
        orders = [{{ order = "{order}", dice = {{ {dice} }}, events = [{{ {expected} }}] }}]
    """
    (tmp_path / "case.toml").write_text(case, encoding="utf-8")
    assert hear(tmp_path / "case.toml").rulings[0].misses == []
