"""2.3, 6.1 and 6.8: what comes before turn 1, which rules cases skip."""

from collections import Counter

import pytest

import hexside
from hexside.api import from_record

SCENARIO = """
system = "panzer-grenadier"
title = "Set-up"
turns = 2
map = { columns = 9, rows = 4, terrain = { town = "0901", swamp = "0104" } }

[[sides]]
id = "german"
tank_leaders = "all"
holds = "0804"
groups = [
    { zone = "0101..0104", pieces = ["4 inf", "truck", "pz2", "lt"] },
    { arrives = 2, entry = "0101", pieces = ["truck", "at37", "hmg", "capt 9-1-1"] },
]

[[sides]]
id = "soviet"
tank_leaders = 1
groups = [{ zone = "0901..0904", dug_in = true, pieces = ["2 inf", "cav", "2 t26", "ba10"] }]

[objectives]
middle = { kind = "control", side = "german", hexes = "0402 0502 0602 0804" }
"""
SOVIET = [
    f"place {id_} at {hex_}"
    for id_, hex_ in (
        ("inf-5", "0901"),
        ("inf-6", "0902"),
        ("cav-1", "0902"),
        ("t26-1", "0903"),
        ("t26-2", "0903"),
        ("ba10-1", "0904"),
    )
]
GERMAN = [
    f"place {id_} at {hex_}"
    for id_, hex_ in (
        ("lt-1", "0101"),
        ("inf-1", "0101"),
        ("inf-2", "0101"),
        ("inf-3", "0101"),
        ("inf-4", "0102"),
        ("truck-1", "0102"),
        ("pz2-1", "0103"),
    )
]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "set-up.toml").write_text(SCENARIO, encoding="utf-8")
    return tmp_path / "set-up.toml"


@pytest.fixture
def game(path):
    """The Soviets, listed second, have set up first."""
    game = hexside.new_game(path, seed=1)
    game.apply("; ".join([*SOVIET, "assign t26-2"]))
    return game


def pieces(game, side):
    return {piece["id"]: piece for piece in game.view(side)["pieces"]}


def test_only_those_who_could_dig_there_start_dug_in(game):
    dug_in = [id_ for id_, piece in pieces(game, "soviet").items() if "dug-in" in piece["face"]["marks"]]
    assert dug_in == ["inf-6", "t26-1", "t26-2", "ba10-1"]  # not in the town, and not cavalry


def test_tank_leaders_are_where_they_were_put_and_in_every_armoured_car(game):
    def led(side):
        return [id_ for id_, piece in pieces(game, side).items() if "Has a tank leader" in piece["details"]]

    assert led("soviet") == ["pz2-1", "t26-2", "ba10-1"]
    assert led("german") == ["pz2-1", "ba10-1"]


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("place inf-4 at 0201", "2.3"),
        ("place inf-4 at 0101", "4.1"),
        ("place pz2-1 at 0104", "5.1"),
        ("place pz2-1 aboard truck-1", "5.6"),
        ("place hmg-1 aboard truck-1", "2.3"),
        ("place inf-5 at 0102", "2.3"),
    ],
)
def test_a_bad_placement_refuses_the_whole_set_up(game, order, rule):
    before = game.digest()
    with pytest.raises(hexside.IllegalAction) as refused:
        game.apply("; ".join([*GERMAN, order]))
    assert (refused.value.rule, game.digest()) == (rule, before)


def test_a_set_up_with_a_piece_left_out_names_it(game):
    with pytest.raises(hexside.IllegalAction, match="INF 2 has no place yet"):
        game.apply("; ".join(order for order in GERMAN if "inf-2" not in order))


def test_pieces_can_start_aboard_and_a_reinforcing_gun_is_hitched(game):
    game.apply("; ".join([*GERMAN, "place inf-4 aboard truck-1"]))
    riders = {id_: piece["carrier"] for id_, piece in pieces(game, "german").items() if piece["carrier"]}
    assert riders == {"inf-4": "truck-1", "at37-1": "truck-2"}
    assert pieces(from_record(game.record()), "german") == pieces(game, "german")


def test_a_hex_starts_with_the_nearer_side_the_first_on_a_tie_unless_the_scenario_says(game):
    game.apply("; ".join(GERMAN))
    assert game.view(None)["control"] == {
        "0402": "german",
        "0502": "soviet",
        "0602": "soviet",
        "0804": "german",
    }


def test_leaders_are_drawn_evenly_from_the_pool_unless_the_scenario_gives_their_values(path):
    pool = "8-0-0 8-0-1 8-1-0 9-0-0 9-0-1 9-1-0 9-1-1 10-0-1 10-1-1 10-1-2 11-2-1 11-2-2"
    drawn = Counter()
    for seed in range(360):
        lieutenant, captain = (
            p.leader.text for p in hexside.new_game(path, seed=seed).core.pieces if p.kind.leader
        )
        assert captain == "9-1-1"
        drawn[lieutenant] += 1
    assert set(drawn) == set(pool.split()) and max(drawn.values()) < 52  # 30 expected, and 4 sigma is 21
