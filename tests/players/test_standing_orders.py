import pytest
from support import position

import hexside
from hexside import catalog
from hexside.players.standing import StandingOrders

# Alone, the HMG fires on the 11 column and the INF on the 7; together they reach the 16.
AMBUSH = """
[pieces]
inf-1 = { side = "german", hex = "0403" }
inf-4 = { side = "german", hex = "0403" }
lt-1 = { side = "german", hex = "0403" }
hmg-1 = { side = "soviet", hex = "0505" }
inf-2 = { side = "soviet", hex = "0505" }
"""
BOTH = "fire hmg-1 inf-2 at 0503"


@pytest.mark.parametrize(
    ("orders", "answer"),
    [
        ({"fire": {"mode": "always"}}, BOTH),
        ({"fire": {"mode": "never"}}, "decline"),
        ({"fire": {"mode": "ask"}}, None),
        ({"fire": {"mode": "range", "within": 2}}, BOTH),
        ({"fire": {"mode": "range", "within": 1}}, "decline"),
        # Column 16 harms morale 8 in (6 * 36 + 6 * 21 + 8 * 15 + 16 * 10) of 1296 cases: 48%.
        ({"fire": {"mode": "chance", "above": 47}}, BOTH),
        ({"fire": {"mode": "chance", "above": 49}}, "decline"),
        ({"fire": {"mode": "always"}, "units": {"inf-2": {"mode": "never"}}}, "fire hmg-1 at 0503"),
        ({"fire": {"mode": "never"}, "units": {"inf-2": {"mode": "ask"}}}, None),
        ({}, BOTH),
    ],
)
def test_opportunity_fire(tmp_path, orders, answer):
    game = position(tmp_path, AMBUSH)
    game.apply("move inf-1 to 0503")
    assert game.standing_answer(StandingOrders(**orders)) == answer


# The HMG alone, at two hexes, is on column 11 with the shift for opportunity fire.
HIDDEN = """
[map]
terrain = { woods = "0505" }
[pieces]
inf-1 = { side = "german", hex = "0403" }
lt-1 = { side = "german", hex = "0403" }
hmg-1 = { side = "soviet", hex = "0505", hidden = true }
"""
ALONE = "fire hmg-1 at 0503"


@pytest.mark.parametrize(
    ("hidden", "orders", "answer"),
    [
        ("false", {}, ALONE),
        ("true", {}, "decline"),
        ("true", {"fire": {"mode": "range"}}, "decline"),
        ("true", {"ambush": 25}, ALONE),
        ("true", {"fire": {"mode": "always"}}, ALONE),
        ("true", {"units": {"hmg-1": {"mode": "chance", "above": 25}}}, ALONE),
        ("true", {"ambush": 0, "fire": {"mode": "never"}}, "decline"),
    ],
)
def test_a_hidden_unit_waits_for_a_better_shot(tmp_path, hidden, orders, answer):
    game = position(tmp_path, HIDDEN.replace("true", hidden))
    game.apply("move inf-1 to 0503")
    assert game.standing_answer(StandingOrders(**orders)) == answer


def test_a_side_with_hidden_pieces_and_no_shot_is_not_asked(tmp_path):
    game = position(tmp_path, HIDDEN.replace("0505", "1212"))
    game.apply("move inf-1 to 0503")
    assert (game.pending.side, game.pending.kind) == ("soviet", "opportunity")
    assert game.standing_answer(StandingOrders(fire={"mode": "ask"})) == "decline"


@pytest.mark.parametrize(("casualties", "answer"), [("default", "lose inf-2"), ("ask", None)])
def test_by_default_the_cheapest_unit_takes_the_loss(tmp_path, casualties, answer):
    game = position(tmp_path, AMBUSH)
    game.core.dice.give("direct-fire", [2])
    game.apply("fire inf-1 inf-4 at 0505")
    assert game.standing_answer(StandingOrders(casualties=casualties)) == answer


def test_standing_orders_never_activate_anyone(tmp_path):
    assert position(tmp_path, AMBUSH).standing_answer(StandingOrders()) is None


def test_idle_players_deploy_and_then_do_nothing():
    game, idle = hexside.new_game("first-contact", seed=1), catalog.player("idle", "panzer-grenadier", 1)
    while game.pending:
        game.apply(game.answer(idle))
    assert {action.split()[0] for action in game.journal.actions} == {"place", "pass"}
    assert game.outcome.winner == "soviet"  # an attacker who misses his objective loses
