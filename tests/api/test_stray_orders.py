"""Orders made up at random, at any decision: each is carried out, or refused with nothing changed."""

from collections import Counter
from random import Random

import pytest
from support import BLITZ, GRENADIER, LEADER, random_actions

import hexside

GRENADIER_FORMS = (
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
LEADER_FORMS = """
    plot P at H, plot P P at P, plot P, barrage H, barrage P, withhold P, fire P at H, fire P P at P,
    fire P at P P, fly P to H, fly P home, strike P at H, strike P at P with bombs,
    strike P at H with rockets, move P to H, move P P to H via H, move P to H by quick-march, move P,
    overrun P at H, overrun P P at H waiting, overrun P at H from H by panzerblitz-assault, resolve overrun,
    load P onto P, unload P, enter P, leave P, exit P, exit P via H, assault P P into H, clear P at H,
    demolish P, obstruct P, abandon P, detonate P to H, smoke P at H, smoke H, smoke, face P north-east,
    face P H, face, assign P to co-1, assign P to none, assign P, place P at H, place P aboard P,
    place P in P, sail P to H on 1, sail P to H on H, equip P with P, flee H, attack P, attack H, add P,
    aim H, step H, end fire, end vehicles, decline
"""
OFF_MAP = {
    GRENADIER: ["oba-1", "oba-2", "oba-3", "air-1", "air-2", "air-4"] * 3,
    LEADER: ["naval-20", "naval-41", "naval-5", "naval-99"],
    BLITZ: ["naval-20"],
}


@pytest.mark.parametrize(
    ("system", "rules"),
    [
        (GRENADIER, GRENADIER.most_switches),
        (GRENADIER, ["excess-initiative"]),
        (LEADER, LEADER.switches),
        (BLITZ, BLITZ.switches),
    ],
    ids=["grenadier-most", "grenadier-other", "leader-all", "blitz-all"],
)
def test_a_made_up_order_never_crashes(system, rules):
    game, random, outcomes = hexside.new_game(system.crowded, rules, 3), Random(3), Counter()
    known = GRENADIER_FORMS if system is GRENADIER else LEADER_FORMS.split(",")
    names = [*game.scenario.piece_ids, *OFF_MAP[system]]
    words = {"P": names, "H": game.core.grid.names}
    for action in random_actions(game, 3):
        for _ in range(8):
            forms = random.sample(known, random.choice([1, 1, 1, 2]))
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
