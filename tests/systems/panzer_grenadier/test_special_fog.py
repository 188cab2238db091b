"""Worked example 40: the chance that one roll for the fog of war (17.6) ends the turn."""

from itertools import product

import pytest
from support import position

PIECES = "[pieces]\n" + "".join(
    f'inf-{n} = {{ side = "{side}", hex = "{column}0{n}" }}\n'
    for side, column, numbers in (("german", "01", (1, 2, 3, 4)), ("soviet", "12", (5, 6, 7)))
    for n in numbers
)


# 16, 17 and 18 come up in 6 + 3 + 1 ways; at night 14 and 15 add 15 + 10.
@pytest.mark.parametrize(("night", "endings"), [("false", 10), ("true", 35)])
def test_rolls_of_the_216_that_end_the_turn(tmp_path, night, endings):
    game = position(tmp_path, f'rules = ["fog-of-war"]\nnight = {night}\n{PIECES}')
    for german, soviet in ((1, 5), (2, 6), (3, 7)):
        for order in (f"hold inf-{german}", "segment soviet", f"hold inf-{soviet}", "segment german"):
            game.apply(order)
    ended = 0
    for faces in product(range(1, 7), repeat=3):
        trial = game.clone()
        trial.core.dice.give("fog-of-war", [list(faces)])
        ended += next(event for event in trial.apply("hold inf-4") if event.kind == "fog").data["ends"]
    assert ended == endings
