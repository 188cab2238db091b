"""An umpire's changes, with what the rules say must follow from each."""

import json

import pytest
from support import position

import hexside
from hexside.engine.dice import SeededDice

GERMAN, FRENCH = 0, 1
FIELD = """
system = "panzer-leader"
turn = 2
rules = ["1940", "field-of-fire", "company-dice"]
companies.a.quality = 4
sides.german = { entry = "north edge", arrives = 5 }
[map]
terrain = { woods = "0707", swamp = "0202", sea = "0112..1212", beach = "0111..1211" }
[pieces]
pz3-1 = { side = "german", hex = "0704", company = "a" }
rifle-1 = { side = "german", hex = "0303", company = "a" }
truck-1 = { side = "german", hex = "0305" }
ig75-1 = { side = "german", aboard = "truck-1" }
rifle-2 = { side = "german", waiting = true }
rifle-3 = { side = "german", sea = "0312" }
rifle-4 = { side = "french", hex = "0707", fired = true, spotted_by = ["pz3-1"] }
how105-1 = { side = "french", hex = "0909" }
fort-1 = { side = "french", hex = "0808", defence = 10 }
"""


def begun(folder, text=FIELD, step="fire"):
    game = position(folder, text)
    while game.pending.kind != step:
        game.apply(game.pending.passive)
    return game


@pytest.fixture
def game(tmp_path):
    return begun(tmp_path)


def amend(game, *texts, side=GERMAN):
    for text in texts:
        game.box.system.amend(game.core, side, text)
    return game.core.events


def form(game, side=GERMAN):
    return game.box.system.amendments(game.core.seen_by(side), side)


def facts(game, id_):
    return game.core.position()["pieces"][id_]


def test_a_carrier_takes_its_passenger_and_the_hex(game):
    (event,) = amend(game, "move truck-1 to 0505")
    assert (event.kind, event.data) == (
        "umpire",
        {"pieces": ["truck-1", "ig75-1"], "hex": "0505", "from": "0305"},
    )
    assert facts(game, "ig75-1") == {"status": "on the map", "hex": "0505", "aboard": "truck-1"}
    assert game.core.controller(game.core.grid.by_name["0505"]) == GERMAN  # PL 21.0b
    amend(game, "move ig75-1 to 0506")
    assert "aboard" not in facts(game, "ig75-1") and "ig75-1" in game.core.slots["field-of-fire"]  # PL 20.2


def test_only_elimination_is_a_loss_and_a_truck_is_none(game):
    amend(game, "remove pz3-1", "eliminate truck-1")
    assert (game.core.steps_lost(GERMAN), game.core.steps_exited(GERMAN)) == (1, 0)  # PL 21.0c
    amend(game, "move truck-1 to 0505", "move pz3-1 to 0505")
    assert game.core.steps_lost(GERMAN) == 1
    amend(game, "move ig75-1 aboard truck-1")
    assert game.core.steps_lost(GERMAN) == 0 and not game.core.wrecks


@pytest.mark.parametrize("text", ["set pz3-1 dispersed", "remove pz3-1", "move rifle-4 to 0706"])
def test_a_spotted_marker_goes_with_its_last_witness_or_when_its_unit_moves(game, text):
    assert facts(game, "rifle-4")["witnesses"] == ["pz3-1"]
    amend(game, text)
    assert "witnesses" not in facts(game, "rifle-4")  # PL 9.4


def test_an_added_unit_acts_in_the_segment_under_way(game):
    other, digest = game.clone(), game.digest()
    amend(game, "add pz3 for german at 0706", "move rifle-2 to 0607")
    game.core.dice = SeededDice(1)
    (attack,) = [event for event in game.apply("fire pz3-2 rifle-2 at rifle-4") if event.kind == "attack"]
    assert sorted(attack.data["firers"]) == ["pz3-2", "rifle-2"]
    assert other.digest() == digest and "pz3-2" not in other.scenario.piece_index


def test_an_added_french_tank_company_stacks_as_two(game):
    amend(game, "add s35 for french at 0505", "add s35 for french at 0505")
    with pytest.raises(hexside.IllegalAction, match="overstack"):  # PL 21.2
        amend(game, "add rifle for french at 0505")


def test_a_unit_goes_into_a_fortification_and_captures_it(game):
    amend(game, "move rifle-1 to 0808", "set rifle-1 inside")
    assert facts(game, "rifle-1")["inside"] and facts(game, "fort-1")["captured"]  # PL 15.3d


def test_a_company_routs_as_one(game):
    amend(game, "set rifle-1 routed")
    assert game.core.slots["company-dice"] == {"a routed": True}


def test_an_aircraft_is_added_with_its_load(game):
    amend(game, "add stuka for german at 0707")
    assert facts(game, "stuka-1") == {"status": "on the map", "hex": "0707", "load": "bombs"}


def test_only_its_owner_names_a_unit_at_sea(game):
    assert "rifle-3" not in json.dumps(form(game, FRENCH))
    with pytest.raises(hexside.IllegalAction, match="secret landing"):
        amend(game, "remove rifle-3", side=FRENCH)
    amend(game, "move rifle-3 to 0311")
    assert facts(game, "rifle-3") == {"status": "on the map", "hex": "0311"} and not game.core.afloat


def test_the_enemy_is_not_told_that_a_gun_has_lost_its_order(tmp_path):
    seen = []
    for order in ("", ', plotted = "0704"'):
        game = begun(tmp_path, FIELD.replace('"0909"', f'"0909"{order}'))
        offered = form(game)
        assert len(amend(game, "move how105-1 to 0910")) == 1 + bool(order)  # PL 11.4
        assert not game.core.plots
        seen.append([offered, game.log("german"), game.view("german")])
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("move rifle-1 to 0707", "enemy holds"),
        ("move pz3-1 to 0202", "cannot stand in that terrain"),
        ("add rifle for german at 0512", "cannot stand in that terrain"),
        ("move rifle-1 aboard truck-1", "has a passenger already"),
        ("move rifle-4 aboard pz3-1", "carries"),
        ("set rifle-1 inside", "finds no fortification"),
        ("set rifle-1 disrupted", "there is no state"),
        ("set rifle-2 dispersed", "not on the map"),
        ("remove fort-1", "is a work"),
        ("add rifle bombs for german at 0505", "cannot be added with"),
    ],
)
def test_a_refusal_changes_nothing(game, text, why):
    before = game.record()
    with pytest.raises(hexside.IllegalAction, match=why):
        amend(game, text)
    assert game.record() == before


def test_either_side_must_wait_for_the_end_of_a_move(tmp_path):
    game = begun(tmp_path, step="vehicles")
    assert form(game, FRENCH)["closed"] == ""
    game.core.play("move pz3-1")
    for side in (GERMAN, FRENCH):
        with pytest.raises(hexside.IllegalAction, match="between the moves"):
            amend(game, "remove rifle-1", side=side)


def test_only_the_side_that_is_plotting_proposes(tmp_path):
    game = begun(tmp_path, step="plotting")
    assert form(game)["closed"] == "" and "secret" in form(game, FRENCH)["closed"]
