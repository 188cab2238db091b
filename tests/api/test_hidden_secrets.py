"""Two games that differ only in where the hidden pieces are, or in which minefields are dummies."""

import json
from collections import Counter
from random import Random

import pytest
from support import GRENADIER, SIEGE, refusal, restless

import hexside
from hexside import catalog

HIDDEN = ("at45-1", "inf-6", "mortar82-1", "truck-2", "t34-1", "lt-4")
MINED = ["mine 0501", "mine 0502", "mine 0504", "mine 0506"]


class Spy:
    def answer(self, seat):
        return json.dumps(seat.picture.position())


def known_to_the_germans(game):
    return [game.view("german"), game.view(None), game.log("german")[-40:], game.log(None)[-40:]]


def found_out_by_the_germans(game, random):
    """By pointing at the map, by giving orders that may be refused, and by asking the computer."""
    desk, view = game.display("german"), game.view("german")
    own = [p["id"] for p in view["pieces"] if p["side"] == "german" and p["hex"]]
    hexes = [f"{random.randint(5, 10):02}{random.randint(1, 6):02}" for _ in range(3)]
    known = [desk.enemy_reach(), [desk.field_of_view(h) for h in hexes], desk.sight_line("0403", hexes[0])]
    for id_ in [*random.sample(own, min(1, len(own))), random.choice(["oba-1", "air-2"])]:
        known += [desk.offers([], [id_]), [desk.aim([], [id_], hex_) for hex_ in hexes]]
    known += [refusal(game, f"{order} {hexes[0]}") for order in ("bombard oba-1 at", "strike air-2 at")]
    known += [refusal(game, "shoot pz3h-1 at t34-1"), refusal(game, "strike air-2 at t34-1")]
    return [*known, game.answer(Spy()), game.answer(catalog.player("doctrine", "panzer-grenadier", 1))]


def keeps_the_secret(games, action):
    """Whether both games allow the action, and nothing comes to light by it in either."""
    if not all(action in game.pending.actions for game in games):
        return False
    return not any(e.kind in ("appear", "mines") for game in games for e in game.clone().apply(action))


def play_side_by_side(secret, rules, seed):
    """Counts the kinds of event that the two games went through alike."""
    games, random = [hexside.new_game(SIEGE, rules, seed) for _ in range(2)], Random(seed)
    game, other = games
    mines = [MINED.copy(), MINED[::-1] if secret == "mines" else MINED.copy()]
    for number in range(700):
        assert known_to_the_germans(game) == known_to_the_germans(other)
        if game.pending is None:
            break
        if game.pending.side == "german" and (game.pending.kind == "segment" or number % 25 == 0):
            assert found_out_by_the_germans(game, Random(number)) == found_out_by_the_germans(
                other, Random(number)
            )
        words = game.pending.actions[0].text.split()
        if words[0] == "mine":
            answers = [laid.pop(0) for laid in mines]
        elif words[0] == "place" and words[1] in HIDDEN:
            row = HIDDEN.index(words[1]) + 1
            answers = [f"place {words[1]} at 100{r}" for r in (row, 7 - row if secret == "hidden" else row)]
        else:
            tries = (restless(random, game.pending) for _ in range(30))
            answers = [next((action for action in tries if keeps_the_secret(games, action)), None)] * 2
        if answers[0] is None:
            break
        for each, answer in zip(games, answers, strict=True):
            each.apply(answer)
    assert game.view("soviet") != other.view("soviet"), "the games do not differ"
    return Counter(event.kind for event in game.journal.events)


@pytest.mark.parametrize("rules", [(), GRENADIER.most_switches], ids=["base", "switches"])
@pytest.mark.parametrize("secret", ["hidden", "mines"])
def test_the_other_side_cannot_tell_them_apart_until_the_secret_comes_out(secret, rules):
    seen = sum((play_side_by_side(secret, rules, seed) for seed in range(3)), Counter())
    assert seen["turn"] >= 4 and seen["attack"] >= 20 and seen["step"] >= 20


def test_the_enemy_is_told_which_pieces_are_hidden_and_where_markers_lie_but_no_more():
    game = hexside.new_game(SIEGE, seed=1)
    while game.pending.side == "soviet":
        game.apply(game.pending.actions[0])
    theirs, own = game.view("german"), game.view("soviet")
    assert {p["id"] for p in theirs["pieces"] if p["where"] == "hidden" and not p["hex"]} == set(HIDDEN)
    assert all(p["hex"] for p in own["pieces"] if p["id"] in HIDDEN)
    assert [m["text"] for m in theirs["markers"] if m["kind"] == "minefield"] == ["?"] * 4
    assert [m["text"] for m in own["markers"] if m["kind"] == "minefield"] == [
        "(3)",
        "(1)",
        "(dummy)",
        "(dummy)",
    ]
