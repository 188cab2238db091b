"""PL 15, 16.2, 17.5, 18.1, 19.3, 20.2 and 21.0: what comes before turn 1, which rules cases skip."""

import json
from collections import Counter

import pytest

import hexside
from hexside.engine.decisions import NOBODY

FIELD = """
system = "panzer-leader"
title = "Set-up"
turns = 4
sets_up_first = "british"
moves_first = "german"
verdicts = [{ winner = "draw" }]
%s

[map]
columns = 9
rows = 9
terrain = { sea = "0101..0901", beach = "0102..0902", town = "0104", swamp = "0204", woods = "0305 0507" }
rivers = [{ path = "0803 0809" }]
roads = [{ path = "0705 0805 0906" }]

[[sides]]
id = "british"
%s

[[sides]]
id = "german"
%s
"""
LONE_RIFLE = 'groups = [{ zone = "0506", pieces = ["rifle"] }]'
LATE_TANK = 'groups = [{ arrives = 4, entry = "0109", pieces = ["pz3"] }]'
DEFENCES = 'groups = [{ zone = "0103..0705", pieces = ["rifle", "minefield", "block", "fortification 20"] }]'
INVASION = """naval = 40
groups = [{ arrives = 1, until = 2, sea = "0301 0501", pieces = ["pz3-sub", "at37 in truck", "cavalry"] }]"""
WORKS = "place fort-1 at 0503; place block-1 at 0403; place mines-1 at 0403"
PLAN = "sail pz3-sub-1 to 0301 on 1; sail at37-1 to 0501 on 1; sail cavalry-1 to 0501 on 2"


@pytest.fixture
def start(tmp_path):
    def started(british=LONE_RIFLE, german=LATE_TANK, rules=(), more=""):
        path = tmp_path / "field.toml"
        path.write_text(FIELD % (more, british, german), encoding="utf-8")
        return hexside.new_game(path, ["1940", *rules], seed=1)

    return started


def asked(game):
    return game.pending.side, game.pending.kind


def refused(game, order):
    with pytest.raises(hexside.IllegalAction) as caught:
        game.apply(order)
    return caught.value.rule


def piece(game, id_, side):
    return next(shown for shown in game.view(side)["pieces"] if shown["id"] == id_)


def markers(game, side):
    return {(marker["hex"], marker["kind"]) for marker in game.view(side)["markers"]}


def pass_until(game, turn, side):
    while (game.view(None)["turn"], game.pending.side) != (turn, side):
        game.apply(game.pending.passive)


def test_a_landing_is_planned_after_the_works_and_before_the_defenders(start):
    game = start(DEFENCES, INVASION, ["naval-support"])
    assert asked(game) == ("british", "deploy")
    assert refused(game, f"{WORKS}; place rifle-1 at 0504") == "PL 21.0"
    game.apply(WORKS)
    assert asked(game) == ("german", "sail")
    assert {("0403", "block"), ("0403", "minefield"), ("0503", "fortification")} == markers(game, "german")
    game.apply(PLAN)
    for _ in ("turn 1", "turn 2"):
        assert asked(game) == ("german", "plotting")
        game.apply("end plotting")
    assert asked(game) == ("british", "deploy")


@pytest.mark.parametrize(
    ("wrong", "rule"),
    [("0701 on 1", "PL 18.1"), ("0501 on 3", "PL 18.1"), ("0301 on 1", "PL 18.2")],
)
def test_each_unit_needs_one_of_its_sea_hexes_to_itself_on_one_of_its_turns(start, wrong, rule):
    game = start(LONE_RIFLE, INVASION)
    assert refused(game, PLAN.replace("0501 on 1", wrong)) == rule


def test_the_defender_learns_nothing_of_the_plan_but_which_units_are_submerged(start):
    swapped = "sail pz3-sub-1 to 0301 on 1; sail at37-1 to 0501 on 2; sail cavalry-1 to 0501 on 1"
    known = []
    for plan, target in ((PLAN, "0909"), (swapped, "0109")):
        game = start(LONE_RIFLE, INVASION, ["naval-support"])
        game.apply(plan)
        game.apply("end plotting")
        game.apply(f"plot naval-40 at {target}")
        game.apply("place rifle-1 at 0506")
        pass_until(game, 1, "british")
        assert markers(game, "british") == {("0301", "submerged"), ("0501", "craft")}
        assert (target, "target") in markers(game, "german")
        known.append([json.dumps([game.view(side), game.log(side)]) for side in ("british", None)])
    assert known[0] == known[1]


def test_naval_orders_before_play_need_no_observer_and_do_not_scatter(start):
    game = start(LONE_RIFLE, INVASION, ["naval-support"])
    game.apply(PLAN)
    assert refused(game, "plot naval-19 at 0506") == refused(game, "plot naval-41 at 0506") == "naval-support"
    game.apply("plot naval-20 at 0506; plot naval-20 at 0507")
    game.apply("plot naval-40 at 0909")
    game.apply("place rifle-1 at 0506")
    assert asked(game) == ("german", "barrage")
    assert refused(game, "barrage 0909") == "PL 11.4"
    events = game.apply("barrage 0506")
    assert "scatter" not in [event.kind for event in events]
    assert [(e.data["attack"], e.data["odds"]) for e in events if e.kind == "attack"] == [(20, "4-1")]


@pytest.mark.parametrize(
    ("work", "id_", "barred", "open_"),
    [
        ("minefield", "mines-1", "0101 0104 0204 0805 0807", "0102 0305 0804"),
        ("block", "block-1", "0101", "0102 0104 0204 0804 0805"),
        ("fortification 20", "fort-1", "0101 0102 0204 0804", "0104 0305"),
    ],
)
def test_each_work_has_its_ground(start, work, id_, barred, open_):
    british = f'groups = [{{ zone = "0101..0908", pieces = ["{work}"] }}]'
    game = start(british, more='bridges = [{ hex = "0807", side = "british" }]')
    assert {refused(game, f"place {id_} at {hex_}") for hex_ in barred.split()} == {"PL 15"}
    assert all(game.pending.find(f"place {id_} at {hex_}") for hex_ in open_.split())
    assert refused(game, f"place {id_} at 0509") == "PL 21.0"


def test_a_hex_takes_one_work_of_a_kind_and_a_fortification_shares_with_none(start):
    game = start('groups = [{ zone = "0403..0605", pieces = ["2 minefield", "block", "fortification 20"] }]')
    game.apply("place fort-1 at 0503")
    assert refused(game, "place block-1 at 0503") == "PL 15"
    game.apply("place block-1 at 0403")
    assert refused(game, "place mines-1 at 0503") == "PL 15"
    game.apply("place mines-1 at 0403")
    assert refused(game, "place mines-2 at 0403") == "PL 15"


def test_units_may_start_loaded_or_in_a_fortification(start):
    game = start('groups = [{ zone = "0503", pieces = ["at2pdr in truck", "rifle", "fortification 20"] }]')
    game.apply("place fort-1 at 0503; place truck-1 at 0503")
    game.apply("place at2pdr-1 aboard truck-1; place rifle-1 in fort-1")
    assert piece(game, "at2pdr-1", "german")["carrier"] == "truck-1"
    assert "inside" in piece(game, "rifle-1", "german")["face"]["marks"]


def test_an_engineer_may_be_given_a_carrier_which_then_takes_nobody_else(start):
    game = start('groups = [{ zone = "0503", pieces = ["truck", "rifle", "2 engineer"] }]')
    assert {str(action) for action in game.pending.actions} == {
        "equip engineer-1 with truck-1",
        "equip engineer-1 with nothing",
    }
    game.apply("equip engineer-1 with truck-1")
    assert asked(game) == ("british", "deploy")  # no carrier is left for the second
    game.apply("place truck-1 at 0503")
    assert refused(game, "place rifle-1 aboard truck-1") == "PL 16.2"
    game.apply("place rifle-1 at 0503; place engineer-1 aboard truck-1")
    assert piece(game, "engineer-1", None)["carrier"] == "truck-1"


def test_loads_are_announced_before_set_up_unless_the_situation_fixes_them(start):
    aircraft = 'aircraft = [{ type = "typhoon" }, { type = "p47", load = "bombs" }, { type = "l5" }]'
    game = start(f"{aircraft}\n{LONE_RIFLE}", f'aircraft = ["stuka"]\n{LATE_TANK}')
    assert [str(action) for action in game.pending.actions] == [
        "arm typhoon-1 with bombs",
        "arm typhoon-1 with rockets",
    ]
    game.apply("arm typhoon-1 with rockets")
    assert asked(game) == ("british", "deploy")
    faces = {id_: piece(game, id_, "german")["face"]["values"] for id_ in ("typhoon-1", "p47-1", "stuka-1")}
    assert {id_: [value["text"] for value in values] for id_, values in faces.items()} == {
        "typhoon-1": ["20", "A"],
        "p47-1": ["30", "H"],
        "stuka-1": ["20", "H"],
    }


def test_guns_are_faced_at_set_up_but_not_mortars(start):
    british = 'groups = [{ zone = "0506", pieces = ["gun25pdr", "mortar76"] }]'
    game = start(british, 'groups = [{ zone = "0509", pieces = ["pz3"] }]', ["field-of-fire"])
    game.apply("place gun25pdr-1 at 0506; place mortar76-1 at 0506")
    game.apply("place pz3-1 at 0509")
    assert asked(game) == ("british", "facing")
    assert {str(action).split()[1] for action in game.pending.actions if action.verb == "face"} == {
        "gun25pdr-1"
    }
    game.apply("face gun25pdr-1 north")
    assert "Faces north" in piece(game, "gun25pdr-1", "german")["details"]
    pass_until(game, 1, "british")
    assert refused(game, "plot gun25pdr-1 at 0909") == "PL 11.1"
    game.apply("end plotting")
    assert refused(game, "fire gun25pdr-1 at pz3-1") == "field-of-fire"


def second_side(start, zone, more=""):
    game = start(LONE_RIFLE, f'groups = [{{ zone = "{zone}", pieces = ["pz3"] }}]', more=more)
    game.apply("place rifle-1 at 0506")
    return game


def places(game):
    return {action.last_word for action in game.pending.actions}


def test_the_second_side_starts_out_of_sight_or_unspotted(start):
    # 0305 and 0507 are woods, the second next to the rifle. The town in 0104 hides its occupants.
    game = second_side(start, "0104 0305 0504 0507")
    assert places(game) == {"0104", "0305"}
    assert refused(game, "place pz3-1 at 0504") == refused(game, "place pz3-1 at 0507") == "PL 21.0"


def test_clones_that_set_up_otherwise_have_other_hexes_in_sight(start):
    tanks = 'groups = [{ zone = "0104 0305 0507", pieces = ["2 pz3"] }]'
    game = start(LONE_RIFLE.replace("0506", "0306 0506"), tanks)
    for rifle, hidden in (("0506", {"0104", "0305"}), ("0306", {"0104", "0507"})):
        twin = game.clone()
        for order in (f"place rifle-1 at {rifle}", "place pz3-1 at 0104"):
            twin.apply(order)
            assert places(twin) == hidden


def test_a_situation_may_lift_that_rule_but_nobody_starts_in_an_enemys_hex(start):
    assert places(second_side(start, "0305 0504 0506", "open_set_up = true")) == {"0305", "0504"}


def test_a_unit_with_nowhere_out_of_sight_may_start_in_it(start):
    assert places(second_side(start, "0504 0505")) == {"0504", "0505"}


def test_a_scenario_names_formations_and_their_parts_and_the_set_does_not_limit_it(start):
    pieces = '["french:dlm-recon-group", "french:somua-squadron-group", "9 a11"]'
    game = start(f'groups = [{{ zone = "0103..0709", pieces = {pieces} }}]')
    types = Counter(p["id"].rpartition("-")[0] for p in game.view(None)["pieces"] if p["side"] == "british")
    assert types == {"panhard": 3, "rifle-a": 2, "truck": 2, "s35": 3, "a11": 9}


def test_a_gun_cannot_land_without_a_carrier(start):
    with pytest.raises(hexside.BadInput, match="give it a carrier"):
        start(LONE_RIFLE, INVASION.replace("at37 in truck", "at37"))


def test_hexes_start_with_the_side_whose_zone_or_holds_they_are_in(start):
    game = start('groups = [{ zone = "0505 0506", pieces = ["rifle"] }]', f'holds = "0104"\n{LATE_TANK}')
    game.apply("place rifle-1 at 0506")
    core = game.core
    holders = [core.controller(core.grid.by_name[name]) for name in ("0505", "0104", "0204")]
    assert holders == [game.sides.index("british"), game.sides.index("german"), NOBODY]


@pytest.mark.parametrize(
    ("number", "types"),
    [
        (24, {"cavalry"}),
        (25, {"bus"}),
        (27, {"a11", "a12", "s35"}),
        (30, {"pz2-swim", "pz3-sub", "pz4-sub"}),
    ],
)
def test_a_situation_has_the_units_that_its_story_names_and_plays_by_the_1940_rules(number, types):
    game = hexside.new_game(f"1940-{number}", seed=1)
    assert types <= {shown["id"].rpartition("-")[0] for shown in game.view(None)["pieces"]}
    assert game.record()["rules"] == ["1940"]
