from collections import Counter

import pytest
from support import position

import hexside
from hexside.engine.dice import EntropyDice, SeededDice, Throw

TWO = Throw("morale", 2)
DUEL = """
[pieces]
hmg-1 = { side = "german", hex = "0503" }
inf-1 = { side = "soviet", hex = "0505" }
"""


@pytest.mark.parametrize("dice", [SeededDice(1), EntropyDice()])
def test_all_36_falls_are_equally_likely(dice):
    counts = Counter(tuple(dice.faces(TWO, "inf-1")) for _ in range(36_000))
    chi_square = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert len(counts) == 36 and chi_square < 115  # 35 degrees of freedom: exceeded once in 10**9


def test_one_purpose_does_not_use_up_the_luck_of_another():
    plain, busy = SeededDice(5), SeededDice(5)
    for _ in range(20):
        busy.faces(Throw("initiative", 1), "german")
        busy.faces(TWO, "inf-2")
        assert plain.faces(TWO, "inf-1") == busy.faces(TWO, "inf-1")


def test_when_given_dice_run_out_nothing_changes_and_the_order_can_be_tried_again(tmp_path):
    game = position(tmp_path, DUEL)
    game.core.dice.give("direct-fire", [3])
    before = game.record()
    with pytest.raises(hexside.NeedsRoll) as missing:
        game.apply("fire hmg-1 at 0505")
    assert (missing.value.purpose, missing.value.count) == ("morale", 2)
    assert game.record() == before
    game.core.dice.give("morale", [7])
    game.apply("fire hmg-1 at 0505")
    assert game.view("soviet")["pieces"][1]["state"] == "disrupted"  # column 7, 3: M2; 7 + 2 is 1 over 8


@pytest.mark.parametrize("roll", [1, 13, [0, 3], [3]])
def test_an_impossible_roll_is_refused(tmp_path, roll):
    game = position(tmp_path, DUEL)
    game.core.dice.give("direct-fire", [roll])
    with pytest.raises(hexside.BadInput, match="not a roll of 2d6"):
        game.apply("fire hmg-1 at 0505")
