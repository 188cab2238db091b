"""Through parts of games with every switch on, all that is offered is legal and is in plain words."""

import json
import re
from random import Random

import pytest
from support import BEACHHEAD, MELEE, random_actions, system_of

import hexside
from hexside import catalog


def check(game, random):
    """Returns the orders that it has come across for one selection, manner and waypoint."""
    desk = game.display(game.pending.side)
    bare = desk.offers([], [])
    assert bare["ready"] or bare["hexes"] or bare["buttons"]
    places = {piece["id"]: piece["hex"] for piece in desk.view()["pieces"]}
    first = random.choice(bare["ready"] or [""])
    stack = [id_ for id_ in bare["ready"] if places.get(id_) == places.get(first)][:3]
    offers = desk.offers([], random.choice([[], [first], stack, stack + bare["ready"][:1]]))
    selection, manner = offers["selection"], random.choice(["", *(m["id"] for m in offers["manners"])])
    offers = desk.offers([], selection, manner)
    hexes, via = [offer["hex"] for offer in offers["hexes"]], []
    if game.pending.kind in ("vehicles", "others") and hexes and random.random() < 0.2:
        via = [random.choice(hexes)]
        hexes = desk.beyond(selection, via, manner)
    held = [hex_ for hex_ in hexes if hex_ in places.values()]
    previews = [desk.preview([], button["order"]) for button in offers["buttons"]]
    for hex_ in random.sample(hexes, min(2, len(hexes))) + random.sample(held, min(2, len(held))):
        aimed = desk.aim([], selection, hex_, via, manner)
        assert aimed, (selection, hex_)
        previews += aimed
    words = [offers["prompt"], *(refusal["reason"] for refusal in offers["idle"].values())]
    for shown in previews:
        assert shown["refusal"] is None, (selection, manner, shown)
        words += [shown["label"], *shown["warnings"], *shown["notes"]]
    assert not set(re.findall(r"[\w-]+", " ".join(words))) & {*places, "naval-20"}, words
    return [shown["order"] for shown in previews]


@pytest.mark.parametrize(
    ("scenario", "seed", "decisions"),
    [(BEACHHEAD, 1, 150), (BEACHHEAD, 2, 150), (MELEE, 1, 100), ("1940-30", 2, 70), ("tank-riders", 2, 30)],
    ids=["beachhead by chits", "beachhead", "melee", "1940-30", "tank-riders"],
)
def test_every_offered_hex_and_button_gives_a_legal_order(scenario, seed, decisions):
    rules = [id_ for id_ in system_of(scenario).most_switches if seed == 1 or id_ != "chit-pull"]
    game, random = hexside.new_game(scenario, rules, seed), Random(seed)
    adviser = catalog.player("random", game.scenario.system, seed)
    while game.pending and (decisions := decisions - 1):
        orders = check(game, random)
        if game.pending.kind in ("deploy", "sail"):
            offers = game.display(game.pending.side).offers(game.suggest_setup(adviser), [])
            assert offers["complete"]
            orders = [offers["draft"]["order"]]
        game.apply(random.choice(orders or game.pending.actions))
    assert game.core.turn


def test_a_game_that_stands_within_an_order_can_be_played_on():
    game, random = hexside.new_game(BEACHHEAD, system_of(BEACHHEAD).most_switches, 4), Random(4)
    kinds = set()
    for action in random_actions(game, 4):
        if game.pending.kind in {"move", "aim", "plot", "fly"} and random.random() < 0.3:
            kinds.add(game.pending.kind)
            assert check(game, random) or game.pending.kind == "move"  # another stack may have been picked
        game.apply(action)
    assert kinds >= {"move", "aim", "plot"}


def test_what_one_side_is_offered_does_not_depend_on_the_others_secrets():
    """Two Germans differ in their landing plans and their naval fire, and the French are told the same."""

    def told(reverse):
        game, random, seen = hexside.new_game(BEACHHEAD, ["naval-support"], 1), Random(1), []
        while game.pending.kind != "barrage":
            side, actions = game.pending.side, [action.text for action in game.pending.actions]
            if side == "french":
                desk = game.display(side)
                ready = desk.offers([], [])["ready"][:2]
                seen += [
                    desk.view(),
                    desk.offers([], ready),
                    desk.aim([], ready, "0406"),
                    check(game, random),
                ]
            secret = game.pending.kind in ("plot", "sail")
            game.apply(actions[-1 if secret and reverse else 0])
        return json.dumps([*seen, game.display("french").offers([], []), game.view("french")]), game.digest()

    (one, position), (other, other_position) = told(False), told(True)
    assert position != other_position
    assert one == other
