from random import Random

import pytest

from hexside.lab import estimates

BATCHES = 2000


def score(random, win, draw):
    luck = random.random()
    return 1.0 if luck < win else 0.5 if luck < win + draw else 0.0


def paired(random, games, win, draw, altered, gain=0.0):
    """The rule leaves some games as they were. The others are played afresh, with `gain` more chance."""
    return [
        score(random, win + gain, draw) - score(random, win, draw) if random.random() < altered else 0.0
        for _ in range(games)
    ]


@pytest.mark.parametrize(
    ("games", "win", "draw", "altered", "gain"),
    [
        (20, 0.5, 0.0, 1.0, 0.0),
        (50, 0.4, 0.2, 1.0, 0.0),
        (100, 0.5, 0.0, 1.0, 0.0),
        (100, 0.35, 0.3, 0.5, 0.0),
        (100, 0.8, 0.05, 1.0, 0.0),
        (400, 0.5, 0.05, 0.2, 0.0),
        (100, 0.4, 0.1, 1.0, 0.2),
        (200, 0.6, 0.0, 0.5, -0.3),
    ],
)
def test_about_95_in_100_intervals_cover_the_true_shift(games, win, draw, altered, gain):
    random = Random(1)
    shifts = [estimates.shift(paired(random, games, win, draw, altered, gain)) for _ in range(BATCHES)]
    assert 0.93 <= sum(each.low <= gain * altered <= each.high for each in shifts) / BATCHES <= 0.97


def test_games_that_all_came_out_alike_do_not_rule_out_a_shift():
    few, many = estimates.shift([0.0] * 10), estimates.shift([0.0] * 1000)
    assert few.value == many.value == 0 and few.low < -0.15 and few.high > 0.15
    assert -0.005 < many.low < 0 < many.high < 0.005


@pytest.mark.parametrize("differences", [[], [1.0], [1.0, 1.0], [-1.0] * 50, [1.0] * 50])
def test_an_interval_holds_its_value_and_nothing_impossible(differences):
    shift = estimates.shift(differences)
    assert -1 <= shift.low <= shift.value <= shift.high <= 1 and shift.low < shift.high


def test_a_score_has_wilsons_interval():
    """Worked from the formula for 81 of 263; with no success the upper end is z² / (n + z²)."""
    assert estimates.share([1] * 81 + [0] * 182).interval == pytest.approx([0.2553, 0.3662], abs=5e-5)
    assert estimates.share([0] * 20).interval == pytest.approx([0, 0.1611], abs=5e-5)


def test_a_mean_has_students_interval():
    """The standard error of 1 to 5 is the root of a half, and t is 2.776 with four degrees of freedom."""
    assert estimates.mean([1, 2, 3, 4, 5]).interval == pytest.approx([1.037, 4.963], abs=1e-3)
    assert estimates.mean([7]).sign == 0
