"""15.2, 16.4, 16.6 and 16.7: aircraft, works and hidden groups before turn 1, which rules cases skip."""

from collections import Counter

import pytest

import hexside
from hexside.api import from_record

SCENARIO = """
system = "panzer-grenadier"
title = "Works"
turns = 3

[map]
columns = 9
rows = 4
terrain = { woods = "0701" }
rivers = [{ path = "0404 0504 0604" }]

[[sides]]
id = "german"
aircraft = ["any", "fighter"]
groups = [{ zone = "0101..0504", pieces = ["inf"] }]

[[sides]]
id = "soviet"
entrenchments = { zone = "0701..0704", count = 2 }
minefields = { zone = "0601..0604", strengths = [0, 3] }
groups = [
    { zone = "0701..0704", dug_in = true, pieces = ["2 smg"] },
    { zone = "0701..0904", hidden = true, pieces = ["hmg", "at45"] },
]
"""
WORKS = ["entrench 0702", "entrench 0703", "mine 0601", "mine 0603"]
SOVIET = "place smg-1 at 0702; place smg-2 at 0704; place hmg-1 at 0701; place at45-1 at 0802"


@pytest.fixture
def start(tmp_path):
    def started(*orders, change=("", ""), seed=1):
        assert change[0] in SCENARIO
        (tmp_path / "works.toml").write_text(SCENARIO.replace(*change), encoding="utf-8")
        game = hexside.new_game(tmp_path / "works.toml", seed=seed)
        for order in orders:
            game.apply(order)
        return game

    return started


def markers(game, side):
    return {m["hex"]: f"{m['kind']} {m['text']}".strip() for m in game.view(side)["markers"]}


def marked(game, mark):
    return [piece["id"] for piece in game.view("soviet")["pieces"] if mark in piece["face"]["marks"]]


def test_works_are_placed_before_the_pieces_and_never_again(start):
    game = start()
    for order in WORKS:
        assert (game.pending.side, game.pending.kind) == ("soviet", "works")
        game.apply(order)
    assert game.pending.kind == "deploy"
    game.apply(SOVIET)
    game.apply("place inf-1 at 0101")
    for order in ("entrench 0701", "mine 0602"):
        with pytest.raises(hexside.IllegalAction):
            game.apply(order)


@pytest.mark.parametrize(
    ("placed", "order", "rule"),
    [
        (0, "entrench 0801", "16.4"),
        (1, "entrench 0702", "16.4"),
        (2, "mine 0702", "16.7"),
        (2, "mine 0604", "16.7"),  # the river
        (3, "mine 0601", "16.7"),
    ],
)
def test_works_go_in_their_zone_one_to_a_hex_and_in_no_river(start, placed, order, rule):
    game = start(*WORKS[:placed])
    before = game.digest()
    with pytest.raises(hexside.IllegalAction) as refused:
        game.apply(order)
    assert (refused.value.rule, game.digest()) == (rule, before)


def test_without_a_count_the_whole_zone_is_entrenched(start):
    game = start(change=(", count = 2", ""))
    assert markers(game, "german") == dict.fromkeys(["0701", "0702", "0703", "0704"], "entrenchment")


def test_mines_lie_face_down_to_all_but_their_owner(start):
    game = start(*WORKS, SOVIET, "place inf-1 at 0101")
    trenches = {"0702": "entrenchment", "0703": "entrenchment"}
    assert markers(game, "soviet") == trenches | {"0601": "minefield (3)", "0603": "minefield (dummy)"}
    for side in ("german", None):
        assert markers(game, side) == trenches | {"0601": "minefield ?", "0603": "minefield ?"}
    assert from_record(game.record()).view("soviet") == game.view("soviet")


def test_the_enemy_cannot_tell_strengths_from_the_order_of_laying(start):
    one, other = start(*WORKS[:2]), start(*WORKS[:2])
    for first, second in (("mine 0601", "mine 0603"), ("mine 0603", "mine 0601")):
        one.apply(first)
        other.apply(second)
        assert (one.view("german"), one.log("german")) == (other.view("german"), other.log("german"))
    assert markers(one, "soviet") != markers(other, "soviet")


def test_nobody_starts_dug_in_in_an_entrenchment(start):
    assert marked(start(*WORKS, SOVIET), "dug-in") == ["smg-2"]


@pytest.mark.parametrize(
    ("hex_", "hidden"),
    [
        ("0402", ["hmg-1", "at45-1"]),
        ("0503", ["hmg-1"]),  # three hexes from the gun, which is in the open
        ("0501", ["hmg-1"]),  # and two from the HMG, which is in woods
    ],
)
def test_a_hidden_group_stays_hidden_unless_the_enemy_sets_up_where_he_spots_it(start, hex_, hidden):
    game = start(*WORKS, SOVIET, f"place inf-1 at {hex_}")
    assert marked(game, "hidden") == hidden
    known = {piece["id"] for piece in game.view("german")["pieces"] if piece["hex"]}
    assert known == {"inf-1", "smg-1", "smg-2", "hmg-1", "at45-1"} - set(hidden)


def test_daybreak_shows_what_the_night_hid(start):
    game = start(*WORKS, SOVIET, "place inf-1 at 0403", change=("turns = 3", "turns = 3\nnight = [[1, 1]]"))
    if game.pending.side == "soviet":
        game.apply("pass")
    game.apply("move inf-1 to 0503")
    while game.core.turn == 1:
        assert marked(game, "hidden") == ["hmg-1", "at45-1"]
        game.apply(game.pending.passive)
    assert marked(game, "hidden") == ["hmg-1"]


def test_aircraft_are_drawn_evenly_unless_the_scenario_names_them(start):
    drawn = Counter(
        event["text"]
        for seed in range(150)
        for event in start(seed=seed).log("german")
        if event["kind"] == "aircraft"
    )
    names = ("dive bomber", "fighter", "ground-attack aircraft")
    assert set(drawn) == {f"German air strikes: {name} and fighter." for name in names}
    assert max(drawn.values()) < 74  # 50 expected, and 4 sigma is 23


@pytest.mark.parametrize("seed", range(6))
def test_the_aircraft_that_strikes_is_the_one_drawn(start, seed):
    game = start(*WORKS, SOVIET, "place inf-1 at 0101", seed=seed)
    drawn = next(event["text"] for event in game.log("german") if event["kind"] == "aircraft")
    if game.pending.side == "soviet":
        game.apply("pass")
    search = game.apply("strike air-1 at 0702")[0]
    name = drawn.removeprefix("German air strikes: ").removesuffix(" and fighter.")
    assert search.text.startswith(f"The German {name} looks")
