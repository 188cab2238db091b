"""Orders made up at random, at any decision: each is carried out, or refused with nothing changed."""

from collections import Counter
from random import Random

import pytest
from support import MOST_SWITCHES, SIEGE, random_actions

import hexside

FORMS = (
    *(
        "move P to H by forced-march",
        "move P P to H via H by strategic-movement",
        "exit P",
        "dig P",
        "hold P P",
    ),
    *("lift P", "lift", "clear P at H", "clear H", "unload P", "load P onto P", "recover P with P"),
    *("fire P at H", "bombard P at H", "shoot P at P", "assault P P into H", "charge P P into H"),
    *("charge P into H via H", "charge H via H", "charge", "smoke P at H", "smoke P", "smoke H", "smoke"),
    *(
        "strike P at H",
        "strike P at P",
        "strike P",
        "fly P",
        "call P",
        "entrench H",
        "mine H",
        "stay",
        "again",
    ),
    *("request P P", "request P P P", "request P", "request", "consolidate P P with P", "consolidate P"),
    *(
        "resupply P",
        "resupply",
        "spend segment",
        "keep one",
        "edge H",
        "assign P to P",
        "exhaust P",
        "pace P",
    ),
)


@pytest.mark.parametrize("rules", [MOST_SWITCHES, ("excess-initiative",)], ids=["most", "other"])
def test_a_made_up_order_never_crashes(rules):
    game, random, outcomes = hexside.new_game(SIEGE, rules, 3), Random(3), Counter()
    names = [*game.scenario.piece_ids, *["oba-1", "oba-2", "oba-3", "air-1", "air-2", "air-4"] * 3]
    words = {"P": names, "H": game.core.grid.names}
    for action in random_actions(game, 3):
        for _ in range(8):
            forms = random.sample(FORMS, random.choice([1, 1, 1, 2]))
            order = " ".join(random.choice(words.get(word, [word])) for word in " ; ".join(forms).split())
            trial = game.clone()
            try:
                trial.apply(order)
                outcomes["done"] += 1
            except hexside.IllegalAction:
                assert (
                    trial.pending.actions == game.pending.actions
                    and trial.core.describe() == game.core.describe()
                )
                outcomes["refused"] += 1
        game.apply(action)
    assert outcomes["done"] > 3 and outcomes["refused"] > 1000
