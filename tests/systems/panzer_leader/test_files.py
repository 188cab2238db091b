"""Mistakes in a user's scenario, unit list, formations and charts are named, with their place."""

import json
from pathlib import Path
from random import Random

import pytest
from support import BEACHHEAD, MELEE, play_out, short_name

import hexside
from hexside import catalog

TEXTS = {
    "scenario": Path(BEACHHEAD).read_text(encoding="utf-8"),
    "units": (catalog.LIBRARY / "units" / "panzer-leader.toml").read_text(encoding="utf-8"),
    "charts": (catalog.LIBRARY / "charts" / "panzer-leader.toml").read_text(encoding="utf-8"),
}
TEXTS["units"] += """
[nations.dutch]
name = "Dutch"
colour = "#d98a3d"
[nations.dutch.units.rifle]
name = "Rifle"
symbol = "infantry"
attack = 1
weapon = "I"
range = "2*"
defence = 5
movement = 1
target = "S"
moves = "foot"
flags = "CA Lt"
[nations.dutch.formations]
company = { name = "Company", parts = ["3 rifle"] }
battalion = { name = "Battalion", parts = ["2 company", "rifle"] }
"""


def start(folder, part="scenario", old="", new="", write=str):
    """The test scenario beside its own units and charts, with the last `old` in one of them replaced."""
    texts = TEXTS | {"scenario": 'units = "units.toml"\ncharts = "charts.toml"\n' + TEXTS["scenario"]}
    if old:
        assert old in texts[part]
        texts[part] = new.join(texts[part].rsplit(old, 1))
    for name, text in texts.items():
        (folder / f"{name}.toml").write_text(write(text), encoding="utf-8", newline="")
    return hexside.new_game(folder / "scenario.toml", seed=1)


SCENARIO = [
    ("sets_up_first =", "set_up_first =", "did you mean 'sets_up_first'"),
    ('sets_up_first = "french"', 'sets_up_first = "german"', "must be the side that does not land"),
    ('moves_first = "german"', 'moves_first = "germans"', "moves_first: .*did you mean 'german'"),
    ("turns = 6", 'turns = 6\nrules = ["1904"]', "rules: there is no panzer-leader switch '1904'"),
    ("turns = 6", 'turns = 6\nrules = ["chit-pull"]', "rules: .*'chit-pull' needs 'company-dice'"),
    ('id = "french"', 'id = "frensh"', r"sides\[2\].nation: .*did you mean 'french'"),
    ('2 = "0801"', '3 = "0801"', "levels: are 1 for a slope and 2 for a hilltop"),
    ("swamp =", "swanp =", "did you mean 'swamp'"),
    ('"0705/0706"', '"0705/0101"', "hexsides.cliff: 0705 and 0101 do not touch"),
    ("cliff =", "clif =", "did you mean 'cliff'"),
    ('hex = "0602"', 'hex = "0502"', r"bridges\[1\].hex: must be a stream hex"),
    ('kind = "truck"', 'kind = "bailey"', r"bridges\[1\].kind: .*tank"),
    ('"s35"', '"s53"', r"groups\[1\].companies\[2\].pieces\[1\]: there is no French unit or formation 's53'"),
    ('"s35"', '"belgian:s35"', "no nation 'belgian'"),
    ('"s35"', '"two of s35"', 'should be written like "3 s35"'),
    ('"s35"', '"minefield"', "a work belongs to no company"),
    ('"2 fortification 10"', '"2 fortification"', 'as in "fortification 20"'),
    ('"2 minefield"', '"12 minefield"', "zone: is too small"),
    ('"rifle in chenillette"', '"at25 in chenillette"', "cannot carry"),
    ('"rifle in chenillette"', '"rifle in s35"', "cannot carry"),
    ('"rifle in chenillette"', '"at25"', "cannot move; give it a carrier"),
    ('"at37 in halftrack"', '"rifle in halftrack"', "only a gun has a carrier"),
    ('"pz2-swim"', '"9 pz2-swim"', "sea: has too few hexes"),
    ('sea = "0307..0607"', 'sea = "0306..0607"', "0306 is not a sea hex next to a beach"),
    ("until = 2", "until = 7", "end by the last turn, 6"),
    ('entry = "0803 0805"', 'entry = "0704"', "0704 is not on the edge"),
    ('entry = "0803 0805"', 'entry = "0807"', "has no hex that .* can enter"),
    ('zone = "0603"', 'zone = "0107"', "wrong ground"),
    ('zone = "0603"', "", "needs one of `zone`, `entry` and `sea`"),
    ("{ quality = 2,", "{ quality = 7,", r"companies\[1\].quality: .*6"),
    ("{ quality = 2,", '{ quality = 2, colour = "red",', "red belongs to the other side"),
    ("{ quality = 2,", '{ quality = 2, colour = "purpel",', "did you mean 'purple'"),
    ('"stuka"', '"stukka"', r"aircraft\[1\]: .*did you mean 'stuka'"),
    ("count = 2", 'load = "rockets"', "has no rockets"),
    ('exits = "east edge"', "", "objectives.out: cannot be met"),
    ("naval = 41", 'may_exit = ["s35"]', "may_exit: there is no type of unit on this side 's35'"),
    ('"panzer-leader"', '"panzerblitz"', r"PanzerBlitz has no temporary bridges \(PL 22.2\)"),
]
UNITS = [
    ('weapon = "I"', 'weapon = "X"', "dutch.units.rifle.weapon: "),
    ('range = "2*"', 'range = "*2"', r'rifle.range: .*2 or "2\*"'),
    ("defence = 5", "defence = 0", "rifle.defence: .*1"),
    ("defence = 5", "defense = 5", "did you mean 'defence'"),
    ('"CA Lt"', '"CA Lite"', "rifle.flags: .*'Lite'"),
    ('"infantry"', '"infantery"', "rifle.symbol: .*did you mean 'infantry'"),
    ('"#d98a3d"', '"orangey"', "dutch.colour: "),
    ('"3 rifle"', '"3 riffle"', "formations.company.*did you mean 'rifle'"),
    ('"3 rifle"', '"battalion"', "formations.*itself"),
    ('"3 rifle"', '"rifle in lorry"', "formations.company.*'lorry'"),
    ('["3 rifle"]', "[]", "formations.company.parts: "),
]
CHARTS = [
    ("\n7 = ", "\n8 = ", "results: needs one row for each roll from -2 to 7"),
    ('\n7 = "', '\n7 = "X ', r"results\.7: needs 7 results"),
    ('\n6 = "', '\n6 = "DD ', r"anti_aircraft.results\.6: needs 7 results, each one of - A X"),
    ("strengths = [", "strengths = [99, ", "must rise from left to right"),
    ("\nclear =", "\nopen =", "terrain.clear: is missing"),
    ("\nroad = [", '\nroad = ["1/3", ', "features.road"),
    ("\noverrun =", "\noverun =", "did you mean 'overrun'"),
]
MISTAKES = [
    pytest.param(part, *mistake, id=f"{part}-{number}")
    for part, mistakes in (("scenario", SCENARIO), ("units", UNITS), ("charts", CHARTS))
    for number, mistake in enumerate(mistakes, 1)
]


@pytest.mark.parametrize(("part", "old", "new", "message"), MISTAKES)
def test_a_mistake_is_named_with_its_file(tmp_path, part, old, new, message):
    with pytest.raises(hexside.BadInput, match=message) as raised:
        start(tmp_path, part, old, new)
    assert str(raised.value).startswith(str(tmp_path / f"{part}.toml"))


def test_a_users_own_formation_is_mustered_part_by_part(tmp_path):
    before = start(tmp_path).scenario.counters
    game = start(tmp_path, "scenario", '"how105"', '"how105", "2 dutch:battalion"')
    assert game.scenario.counters == before + 2 * (2 * 3 + 1)


def test_files_saved_on_windows_play_the_same_game(tmp_path):
    plain = play_out(start(tmp_path), 1).digest()
    game = start(tmp_path, write=lambda text: "\ufeff" + text.replace("\n", "\r\n"))
    assert play_out(game, 1).digest() == plain


@pytest.mark.parametrize(
    ("scenario", "part"),
    [(BEACHHEAD, "scenario"), (BEACHHEAD, "map"), (MELEE, "scenario"), (MELEE, "units"), (MELEE, "charts")],
    ids=short_name,
)
def test_random_damage_is_refused_or_harmless(scenario, part):
    box, random = catalog.open_box(scenario), Random(part)
    odd = [None, -1, 0, 10**9, "", "x", "0101", "P", "1/0", [], {}, [[]], [0], True, 0.5, {"a": 1}]
    refused = 0
    for _ in range(120):
        documents = box.documents | {part: json.loads(json.dumps(box.documents[part]))}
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
    assert refused > 60
