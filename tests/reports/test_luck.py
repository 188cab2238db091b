"""Luck, against figures worked out from the charts. Harm is in thirds of a step."""

import math

import pytest
from pytest import approx

from hexside.engine.events import Event
from hexside.referee.hearing import Referee
from hexside.reports.after_action.luck import (
    Luck,
    luck_of,
    net_rank,
    rank_in_words,
    rarity_in_words,
    shots_of,
)

RIFLES = """
[pieces]
inf-1 = { side = "german", hex = "0503" }
inf-2 = { side = "soviet", hex = "0505" }
"""
TANKS = """
system = "panzer-leader"
rules = ["1940"]
[pieces]
pz3-1 = { side = "german", hex = "0504" }
b1-1 = { side = "french", hex = "0505" }
"""


@pytest.fixture
def play(tmp_path):
    def play(position, *orders, forecasting=True):
        path = tmp_path / "case.toml"
        steps = "".join(f'[[orders]]\norder = "{order}"\ndice = {{ {dice} }}\n' for order, dice in orders)
        path.write_text(position + steps, encoding="utf-8")
        referee = Referee(path)
        referee.game.core.forecasting = forecasting
        for number in range(len(orders)):
            referee.hear(number)
        return referee.game.journal.events

    return play


def test_a_platoons_fire_is_set_against_the_chart_and_the_morale_checks(play):
    # Column 4 has X once in 36, M2 three times, M1 twice and M six times. Morale 8 loses 13, 21 and 31
    # levels in 36 checks at M, M1 and M2. After an X it is 7, and loses 41 at M2.
    [shot] = shots_of(play(RIFLES, ("fire inf-1 at 0505", "direct-fire = 2, morale = 8")))
    assert shot.expected == approx((3 * 36 + 41 + 3 * 31 + 2 * 21 + 6 * 13) / 36**2)
    assert shot.expected_steps == approx(1 / 36)
    assert (shot.victim, shot.steps, shot.done) == ("soviet", 1, 5)  # reduced and demoralized
    assert shot.rarity == approx(15 / 36**2)
    assert rarity_in_words(shot.rarity) == "once in 86"


def test_a_miss_is_a_little_bad_luck(play):
    [shot] = shots_of(play(RIFLES, ("fire inf-1 at 0505", "direct-fire = 7")))
    assert shot.done == 0 and shot.luck == approx(-362 / 36**2)
    assert shot.rarity == approx((24 * 36 + 6 * 26 + 2 * 21 + 3 * 15) / 36**2)


def test_the_choice_of_a_casualty_is_no_luck(play):
    stack = RIFLES + 'inf-3 = { side = "soviet", hex = "0505", reduced = true }\n'
    fire = ("fire inf-1 at 0505", "direct-fire = 2")
    [usual] = shots_of(play(stack, fire, ("lose inf-2", "morale = [2, 2]")))
    [other] = shots_of(play(stack, fire, ("lose inf-3", "morale = 2")))
    # Two half platoons would check at 7. One whole platoon checks at 8.
    assert usual.shift == 0 and other.expected - usual.expected == approx((31 - 2 * 41) / 36)
    assert usual.done == other.done == 3


@pytest.mark.parametrize(("die", "done", "rank"), [(1, 3, 11 / 12), (4, 1, 1 / 2), (6, 0, 1 / 12)])
def test_a_tanks_fire_at_two_to_one(play, die, done, rank):
    # The column reads X, DD, DD, D, D and no effect.
    lucks = luck_of(shots_of(play(TANKS, ("fire pz3-1 at b1-1", f"attack = {die}"))), ["german", "french"])
    luck = lucks["german"]
    assert (luck.done, luck.expected, luck.expected_steps) == approx((done / 3, 7 / 18, 1 / 6))
    assert luck.spread == approx(math.sqrt(13 / 6 - (7 / 6) ** 2) / 3)
    assert luck.rank == approx(rank)
    assert not lucks["french"].shots and net_rank(luck, lucks["french"]) == approx(rank)


def test_a_double_dispersal_destroys_a_dispersed_target(play):
    # Firing at it takes 1 off the die: X, X, DD, DD, D and D, of which a D does nothing more.
    position = TANKS.replace('hex = "0505"', 'hex = "0505", dispersed = true')
    [shot] = shots_of(play(position, ("fire pz3-1 at b1-1", "attack = 5")))
    assert shot.done == 0 and shot.expected == approx(3 * 4 / 6)


def test_ordinary_play_reckons_no_odds(play):
    for position, order in (
        (RIFLES, ("fire inf-1 at 0505", "direct-fire = 7")),
        (TANKS, ("fire pz3-1 at b1-1", "attack = 6")),
    ):
        [attack] = [event for event in play(position, order, forecasting=False) if event.kind == "attack"]
        assert "toll" not in attack.data


def tosses(victim, *hits):
    """Attacks that each take a step half of the time."""
    tolls = [{"victim": victim, "odds": [[0, 0, 1], [1, 0, 1]], "choices": [], "done": [h, 0]} for h in hits]
    return shots_of(Event("attack", 1, "a", "", "", [], [], [], {"toll": toll}, "") for toll in tolls)


def test_attacks_add_up_as_coins_do():
    luck = Luck(tosses("b", 1, 1, 1, 0))
    assert (luck.done, luck.expected, luck.spread) == approx((3, 2, 1))
    assert luck.rank == approx((1 + 4 + 6 + 4 / 2) / 16)
    assert rank_in_words(luck.rank) == "luckier than 8 games in 10"
    assert luck.usual == (0, 4)
    assert (luck.luckiest.done, luck.unluckiest.done) == (3, 0)
    # A lead of 3 needs four of the five coins to fall our way.
    assert net_rank(luck, Luck(tosses("a", 0))) == approx((1 + 5 + 10 + 10 + 5 / 2) / 32)


def test_a_sides_own_stray_shells_are_its_enemys_luck():
    lucks = luck_of(tosses("a", 1), ["a", "b"])
    assert (lucks["a"].done, lucks["b"].done) == (0, 1)


@pytest.mark.parametrize(
    ("rank", "words"),
    [
        (0.41, "about as lucky as usual"),
        (0.59, "about as lucky as usual"),
        (0.79, "luckier than 7 games in 10"),
        (0.2, "unluckier than 8 games in 10"),
        (0.96, "luckier than 19 games in 20"),
        (0.0, "unluckier than 99 games in 100"),
    ],
)
def test_words_never_claim_more_luck_than_there_was(rank, words):
    assert rank_in_words(rank) == words
