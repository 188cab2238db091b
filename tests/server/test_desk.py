"""What the table offers and explains in particular positions."""

from pathlib import Path

import pytest
from support import position

from hexside import api

LANE = """
kind = "scenario"
version = 1
system = "panzer-grenadier"
id = "lane"
title = "The lane"
turns = 3
sets_up_first = "soviet"
map = { columns = 16, rows = 6, roads = [{ path = "0106 1606" }] }
objectives = { post = { kind = "control", side = "german", hexes = "1601" } }
verdicts = [{ winner = "german", met = ["post"] }, { winner = "soviet" }]

[[sides]]
id = "german"
initiative = 12
tank_leaders = "all"
groups = [
    { zone = "1303", pieces = ["pz2"] },
    { zone = "0101", pieces = ["2 inf", "lt 9-1-1"] },
    { zone = "0104", pieces = ["2 truck", "2 eng"] },
]

[[sides]]
id = "soviet"
initiative = 0
tank_leaders = "all"
groups = [{ zone = "1603", pieces = ["t34"] }]
"""


@pytest.fixture
def lane(tmp_path: Path) -> api.Game:
    (tmp_path / "lane.toml").write_text(LANE)
    game = api.new_game(str(tmp_path / "lane.toml"), rules=["forced-march"], seed=1)
    game.apply("place t34-1 at 1603")
    places = {"at 1303": "pz2-1", "at 0101": "inf-1 inf-2 lt-1", "at 0104": "truck-1 truck-2"}
    places |= {"aboard truck-1": "eng-1", "aboard truck-2": "eng-2"}
    game.apply("; ".join(f"place {id_} {where}" for where, ids in places.items() for id_ in ids.split()))
    return game


def test_every_truck_of_a_stack_can_unload_where_it_is_sent(lane: api.Game) -> None:
    plain, unloading = lane.display("german").aim([], ["truck-1", "truck-2", "eng-1", "eng-2"], "0204")
    assert plain["order"] == "move truck-1 truck-2 to 0204"
    assert [path["hexes"] for path in unloading["paths"]] == [["0204"], ["0204"]]
    told = [event.text for event in lane.apply(unloading["order"])]
    assert "German Truck 1 unloads ENG 1 in 0204." in told
    assert "German Truck 2 unloads ENG 2 in 0204." in told


def test_the_odds_shown_for_opportunity_fire_are_those_of_the_best_shot(lane: api.Game) -> None:
    lane.apply("move pz2-1 to 1403")
    desk = lane.display("soviet")
    previews = desk.aim([], desk.offers([], [])["selection"], "1403")
    assert [preview["order"] for preview in previews] == ["shoot t34-1 at pz2-1", "fire t34-1 at 1403"]


def test_a_forced_march_forecasts_one_check_for_each_marcher(lane: api.Game) -> None:
    preview = lane.display("german").preview([], "move inf-1 inf-2 lt-1 to 0501 by forced-march")
    checked = [piece["id"] for forecast in preview["forecasts"] for piece in forecast["pieces"]]
    assert sorted(checked) == ["inf-1", "inf-2", "lt-1"]


def test_a_road_hex_gives_the_cost_of_the_road_too(lane: api.Game) -> None:
    desk = lane.display("german")
    assert "along the road: foot ⅔" in desk.field_of_view("0106")["ground"]
    assert "road" not in desk.field_of_view("0101")["ground"]


def test_the_stacks_stay_in_view_while_tank_leaders_are_given_out() -> None:
    game = api.new_game("steel-meeting", seed=1)
    while game.pending and game.pending.kind == "deploy":
        drafted = game.display(game.pending.side).offers([], [])["draft"]
        assert drafted
        game.apply(drafted["order"])
    offers = game.display("soviet").offers([], [])
    assert "tank leader" in offers["prompt"]
    assert offers["trays"][0]["pieces"] == ["t34-1", "t34-2", "t34-3"]
    assert game.display("soviet").aim([], ["t34-1"], "2010") == []


def test_a_detour_that_needs_a_leader_calls_him_in(tmp_path: Path) -> None:
    wall = [
        f'inf-{n} = {{ side = "german", hex = "{h}" }}' for n, h in enumerate(["0402", "0502", "0602"] * 3, 1)
    ]
    others = [
        'motorcycle-1 = { side = "german", hex = "0501" }',
        'lt-1 = { side = "german", hex = "0501" }',
        'hmg-1 = { side = "soviet", hex = "0506" }',
    ]
    desk = position(tmp_path, "\n".join(["[pieces]", *wall, *others])).display("german")
    assert {"hex": "0503", "kind": "move"} in desk.offers([], ["motorcycle-1"])["hexes"]
    (preview,) = desk.aim([], ["motorcycle-1"], "0503")
    assert preview["refusal"] is None
    assert "activates LT 1" in preview["notes"][0]
