"""Two games that differ only in which Soviet tank has the tank leader."""

import json
from random import Random

import pytest
from support import BRAWL, refusal, restless

import hexside
from hexside import catalog


def twins(scenario, seed):
    game, random = hexside.new_game(scenario, seed=seed), Random(seed)
    while game.pending.kind != "tank-leaders":
        game.apply(restless(random, game.pending))
    other = game.clone()
    while game.pending.kind == "tank-leaders":
        game.apply(game.pending.actions[0])
        other.apply(other.pending.actions[-1])
    assert game.digest() != other.digest()
    return game, other, random


def what_the_germans_can_learn(game, random):
    desk = game.display("german")
    known = [
        game.view("german"),
        game.view(None),
        game.log("german")[-30:],
        len(game.log("german")),
        desk.enemy_reach(),
    ]
    if game.pending.side == "german" and game.core.turn:
        own = [p for p in known[0]["pieces"] if p["side"] == "german" and p["where"] in ("map", "waiting")]
        tanks = [
            p
            for p in known[0]["pieces"]
            if p["side"] == "soviet" and p["hex"] and "tank" in p["face"]["symbol"]
        ]
        for piece in random.sample(own, min(2, len(own))):
            offers = desk.offers([], [piece["id"]])
            hexes = [offer["hex"] for offer in offers["hexes"][:2]] + [tank["hex"] for tank in tanks[:2]]
            known += [offers, [desk.aim([], [piece["id"]], hex_) for hex_ in hexes]]
        known += [
            refusal(game, f"{verb} {tank['id']}") for tank in tanks for verb in ("pick", "hold", "shoot")
        ]
        known.append(game.answer(catalog.player("doctrine", "panzer-grenadier", 1)))
    return json.dumps(known)


@pytest.mark.parametrize(
    ("scenario", "games"), [(BRAWL, 4), ("steel-meeting", 1)], ids=["brawl", "steel-meeting"]
)
def test_the_other_side_cannot_tell_them_apart_while_no_tank_leader_is_used(scenario, games):
    assert sum(play_side_by_side(scenario, seed) for seed in range(games)), "the secret never mattered"


def play_side_by_side(scenario, seed):
    """Returns at how many decisions the secret made a difference to its owner."""
    game, other, random = twins(scenario, seed)
    differed = 0
    for number in range(450):
        if game.pending is None:
            break
        if number % 4 == 0 or game.pending.kind == "opportunity":
            assert what_the_germans_can_learn(game, Random(number)) == what_the_germans_can_learn(
                other, Random(number)
            )
        assert game.pending.side == other.pending.side
        differed += game.pending.actions != other.pending.actions
        assert game.pending.actions == other.pending.actions or game.pending.side == "soviet"
        # An action that only one of the games allows is the use of a tank leader, which gives him away.
        while (action := restless(random, game.pending)) not in other.pending.actions:
            pass
        game.apply(action)
        other.apply(action)
    return differed


def test_the_owner_sees_his_tank_leader_and_a_view_holds_no_seed():
    game, other, _ = twins(BRAWL, 123456789)
    assert game.view("soviet") != other.view("soviet")
    assert game.log("soviet") != other.log("soviet")
    shown = json.dumps([game.view("soviet"), game.log("soviet")])
    assert "123456789" not in shown and game.digest() not in shown


def test_a_player_is_handed_neither_the_secret_nor_the_dice():
    class Spy:
        def answer(self, seat):
            return json.dumps([seat.picture.position(), type(seat.picture.dice).__name__])

    game, other, _ = twins(BRAWL, 0)
    assert game.pending.side == "german"
    assert game.answer(Spy()) == other.answer(Spy())
    assert "SeededDice" not in game.answer(Spy())
