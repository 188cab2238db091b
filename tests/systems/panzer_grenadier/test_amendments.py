"""An umpire's changes, with what the rules say must follow from each."""

import json

import pytest
from support import position

import hexside
from hexside.engine.scenario import MOST_PIECES
from hexside.files.scenarios import MOST_COUNTERS

GERMAN, SOVIET = 0, 1
FIELD = """
[map]
terrain = { woods = "0909 1010", town = "0707", swamp = "0202" }
[sides.german]
exits = "west edge"
entry = "north edge"
arrives = 5
[pieces]
inf-1 = { side = "german", hex = "0303", dug_in = true }
inf-2 = { side = "german", hex = "0404" }
inf-3 = { side = "german", hex = "0404" }
inf-4 = { side = "german", hex = "0404" }
inf-5 = { side = "german", waiting = 1 }
lt-1 = { side = "german", hex = "0303" }
truck-1 = { side = "german", hex = "0305" }
hmg-1 = { side = "german", aboard = "truck-1" }
bt7-1 = { side = "soviet", hex = "0707" }
inf-6 = { side = "soviet", hex = "0708" }
lt-2 = { side = "soviet", hex = "0802" }
inf-7 = { side = "soviet", hex = "LAIR", hidden = true }
"""


@pytest.fixture
def game(tmp_path):
    return position(tmp_path, FIELD.replace("LAIR", "0909"))


def amend(game, *texts, side=GERMAN):
    for text in texts:
        game.box.system.amend(game.core, side, text)
    return game.core.events


def form(game, side=GERMAN):
    return game.box.system.amendments(game.core.seen_by(side), side)


def facts(game, id_):
    return game.core.position()["pieces"][id_]


def holder(game, name):
    return game.core.controller(game.core.grid.by_name[name])


def test_a_move_takes_the_hex_and_leaves_the_foxholes(game):
    actions = game.journal.actions.copy()
    assert holder(game, "0806") == SOVIET
    (event,) = amend(game, " Move INF-1  to 0806")
    assert (event.kind, event.text) == ("umpire", "By agreement, German INF 1 is moved to 0806.")
    assert event.data == {"pieces": ["inf-1"], "hex": "0806", "from": "0303"}
    assert facts(game, "inf-1") == {"hex": "0806", "steps": 2}
    assert holder(game, "0806") == GERMAN  # 1.2
    assert game.journal.actions == actions


def test_a_passenger_goes_with_its_transport_until_it_is_moved_off(game):
    amend(game, "move truck-1 to 0505")
    assert facts(game, "hmg-1") == {"hex": "0505", "steps": 2, "aboard": "truck-1"}
    amend(game, "move hmg-1 to 0505", "move inf-1 aboard truck-1")
    assert facts(game, "hmg-1") == {"hex": "0505", "steps": 2}
    assert facts(game, "inf-1") == {"hex": "0505", "steps": 2, "aboard": "truck-1"}


def test_tank_steps_count_double_and_come_back_with_the_tank(game):
    lost = []
    for text in ("set bt7-1 reduced", "eliminate bt7-1", "move bt7-1 to 0706"):
        amend(game, text)
        lost.append(game.core.steps_lost(SOVIET))
    assert lost == [2, 4, 0]  # 3.0
    assert facts(game, "bt7-1")["steps"] == 2 and not game.core.wrecks


def test_a_removed_piece_is_neither_lost_nor_exited(game):
    amend(game, "set inf-1 reduced", "remove inf-1", "remove truck-1")
    assert (game.core.steps_lost(GERMAN), game.core.steps_exited(GERMAN)) == (1, 0)
    assert "hex" not in facts(game, "hmg-1")
    amend(game, "move inf-1 to 0101")
    assert (facts(game, "inf-1")["steps"], game.core.steps_lost(GERMAN)) == (1, 1)
    game.apply("exit inf-1")
    assert game.core.steps_exited(GERMAN) == 1


def test_the_decision_is_asked_afresh(game):
    amend(game, "set inf-1 acted", "set inf-2 demoralized", "move inf-5 to 0102")
    actions = list(map(str, game.pending.actions))
    assert "activate inf-1 to move" not in actions and "activate inf-5 to fire" in actions
    assert "pass" not in actions  # 14.3
    amend(game, "set inf-1 not acted", "set inf-2 good order")
    assert {"activate inf-1 to move", "pass"} <= set(map(str, game.pending.actions))


def test_added_pieces_take_orders_and_belong_to_one_game(game):
    other, digest = game.clone(), game.digest()
    amend(
        game, "add inf for german at 0606", "add capt 10-2-1 for german at 0606", "add lt for soviet at 0707"
    )
    assert facts(game, "capt-1")["values"] == "10-2-1" and "values" in facts(game, "lt-3")
    game.apply("move inf-8 to 0605")
    assert facts(game, "inf-8")["hex"] == "0605"
    assert other.digest() == digest and "inf-8" not in other.scenario.piece_index
    assert not {"added", "removed"} & set(other.core.position())


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "there is no change"),
        ("move inf-1", "write 'move PIECE to HEX'"),
        ("move inf-11 to 0505", "did you mean 'inf-1'"),
        ("move inf-1 to 9999", "is not a hex of this map"),
        ("move inf-1 to 0404", "fourth combat unit"),
        ("add inf for german at 0404", "fourth combat unit"),
        ("move truck-1 to 0202", "cannot stand in that terrain"),
        ("move inf-1 aboard truck-1", "finds no room"),
        ("move lt-1 to 0708", "LT 1 would be left alone"),
        ("move inf-1 to 0802", "LT 2 would be left alone"),
        ("set bt7-1 dug in", "town"),
        ("set lt-1 reduced", "only one step"),
        ("set inf-1 disrupte", "did you mean 'disrupted'"),
        ("set inf-5 disrupted", "not on the map"),
        ("set inf-1 9-1-1", "is no leader"),
        ("set lt-1 99-1-1", "morale of 2 to 12"),
        ("set bt7-1 tank leader", "only a tank's owner"),
        ("remove inf-7", "is hidden"),
        ("add inf for french at 0505", "there is no side"),
        ("add kom for german at 0505", "there is no German type"),
    ],
)
def test_a_refusal_changes_nothing(game, text, why):
    before = game.record()
    with pytest.raises(hexside.IllegalAction, match=why):
        amend(game, text)
    assert game.record() == before


def test_either_side_must_wait_for_the_end_of_an_activation(game):
    assert form(game, SOVIET)["closed"] == ""
    amend(game, "set inf-6 disrupted", side=SOVIET)
    game.apply("activate inf-1 to move")
    for side in (GERMAN, SOVIET):
        assert "between activations" in form(game, side)["closed"]
        with pytest.raises(hexside.IllegalAction, match="between activations"):
            amend(game, "remove inf-2", side=side)
    assert "set-up" in form(hexside.new_game("first-contact"))["closed"]


@pytest.mark.parametrize("text", ["move inf-1 to 0909", "add inf for german at 0909"])
def test_a_hidden_enemy_in_the_hex_appears_and_keeps_it(game, text):
    assert [event.kind for event in amend(game, text)] == ["umpire", "appear"]  # 16.6
    assert [piece.id for piece in game.core.pieces if piece.hex == game.core.grid.by_name["0909"]] == [
        "inf-7"
    ]
    assert "inf-8" not in game.scenario.piece_index and facts(game, "inf-1")["hex"] == "0303"


def test_a_piece_finds_those_hidden_next_to_it(game):
    amend(game, "move inf-1 to 0907")
    assert facts(game, "inf-7")["hidden"]
    amend(game, "move inf-1 to 0908")
    assert "hidden" not in facts(game, "inf-7")  # 16.6


def test_neither_the_form_nor_a_refusal_depends_on_where_the_enemy_hides(tmp_path):
    seen = []
    for lair in ("0909", "1010"):
        game = position(tmp_path, FIELD.replace("LAIR", lair).replace("0802", "0909"))
        with pytest.raises(hexside.IllegalAction) as refusal:
            amend(game, "move inf-1 to 0909")
        seen.append(json.dumps([form(game), str(refusal.value)]))
    assert seen[0] == seen[1] and "inf-7" not in seen[0]


def test_the_form_offers_what_would_change_a_piece(game):
    states = {piece["id"]: [state["word"] for state in piece["states"]] for piece in form(game)["pieces"]}
    assert states["inf-1"] == ["disrupted", "demoralized", "reduced", "not dug in", "acted"]
    assert states["lt-2"] == ["disrupted", "demoralized", "acted"]
    assert states["inf-5"] == []
    assert {"inf", "col", "kom", "german:inf"} <= {type_["id"] for type_ in form(game)["types"]["soviet"]}


def test_nobody_is_demoralized_where_a_switch_rules_it_out(tmp_path):
    game = position(tmp_path, 'rules = ["laskas-step-losses"]' + FIELD.replace("LAIR", "0909"))
    with pytest.raises(hexside.IllegalAction, match="reduce it instead"):
        amend(game, "set inf-1 demoralized")


def test_a_game_has_no_more_counters_than_a_scenario(game):
    assert MOST_PIECES == MOST_COUNTERS
    game.core.enlist([(f"spare-{n}", GERMAN, "inf") for n in range(999 - game.scenario.counters)])
    amend(game, "add inf for german at 0101")
    with pytest.raises(hexside.IllegalAction, match="1,000 counters"):
        amend(game, "add inf for german at 0101")
