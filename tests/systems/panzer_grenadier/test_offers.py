"""Games played only through what the table offers."""

import json
from collections import Counter
from random import Random

import pytest
from support import BRAWL, position, switches_for

import hexside
from hexside import catalog


def pick_order(desk, view, draft, offers, random):
    """Click a counter or its stack, then a hex or a button. Whatever is shaded must be allowed."""
    first = random.choice(offers["ready"])
    hexes = {piece["id"]: piece["hex"] for piece in view["pieces"]}
    stack = [id_ for id_ in offers["ready"] if hexes.get(id_) == hexes.get(first) and random.random() < 0.4]
    selection = list(dict.fromkeys([first, *stack]))[:3]
    manners = desk.offers(draft, selection)["manners"]
    manner = manners[0]["id"] if manners and random.random() < 0.3 else ""
    chosen = desk.offers(draft, selection, manner)
    json.dumps(chosen)
    attacks = [offer for offer in chosen["hexes"] if offer["kind"] == "attack"]
    buttons = [button["order"] for button in chosen["buttons"] if not button["at_once"]]
    if buttons and (not chosen["hexes"] or random.random() < 0.3):
        return random.choice(buttons)
    if not chosen["hexes"]:
        return None
    hex_ = random.choice(attacks if attacks and random.random() < 0.6 else chosen["hexes"])["hex"]
    preview = random.choice(desk.aim(draft, selection, hex_, [], manner))
    assert preview["refusal"] is None or len(selection) > 1, (selection, hex_, draft, preview)
    return None if preview["refusal"] else preview["order"]


@pytest.mark.parametrize("seed", range(4))
def test_the_table_always_offers_a_way_on_and_what_it_offers_is_legal(seed):
    game, random = hexside.new_game(BRAWL, switches_for(seed), seed), Random(seed)
    verbs, fruitless = Counter(), 0
    while game.pending and game.core.turn < 6:
        desk = game.display(game.pending.side)
        if game.pending.kind == "deploy":
            draft = game.suggest_setup(catalog.player("random", "panzer-grenadier", seed))
            assert desk.offers(draft, [])["complete"] and not desk.offers([], [])["complete"]
            game.apply("; ".join(draft))
            continue
        draft, offers = [], desk.offers([], [])
        at_once = [button["order"] for button in offers["buttons"] if button["at_once"]]
        if (
            game.pending.default
            or game.pending.kind == "tank-leaders"
            or (at_once and random.random() < 0.06)
        ):
            draft = [random.choice(at_once)]
        while offers["ready"] and (
            not draft or (offers["drafting"] and draft[0] not in at_once and random.random() < 0.6)
        ):
            order = pick_order(desk, desk.view(), draft, offers, random)
            if order is None:
                break
            draft.append(order)
            offers = desk.offers(draft, [])
            assert offers["complete"]
        draft = draft or (
            [random.choice(at_once)] if at_once and (fruitless > 5 or not offers["ready"]) else []
        )
        fruitless = 0 if draft else fruitless + 1
        assert fruitless < 60, f"no way on from: {game.pending}"
        if draft:
            verbs.update(order.split()[0] for order in draft)
            game.apply("; ".join(draft))
    assert {"move", "fire", "recover"} <= set(verbs)


ADVANCE = """
[map]
terrain = { woods = "0404" }
[pieces]
inf-1 = { side = "german", hex = "0501" }
hmg-1 = { side = "soviet", hex = "0507" }
"""


def test_a_hex_that_is_not_offered_says_why(tmp_path):
    desk = position(tmp_path, ADVANCE).display("german")
    offered = {offer["hex"] for offer in desk.offers([], ["inf-1"])["hexes"]}
    for hex_, rule in (("0503", "5.4"), ("1001", "5.0"), ("0507", "7.2")):
        assert hex_ not in offered
        assert desk.aim([], ["inf-1"], hex_)[0]["refusal"]["rule"] == rule


def test_a_move_shows_its_path_its_cost_its_exposure_and_the_leader_it_takes(tmp_path):
    desk = position(tmp_path, ADVANCE + 'lt-1 = { side = "german", hex = "0401" }').display("german")
    (preview,) = desk.aim([], ["inf-1"], "0504")
    path = preview["paths"][0]
    assert (path["hexes"], path["cost"], path["exposed"]) == (
        ["0502", "0503", "0504"],
        "3 of 3 MP",
        ["0503", "0504"],
    )
    assert "LT 1" in preview["notes"][0]
    assert desk.aim([], ["inf-1"], "0502")[0]["notes"] == []


def test_what_is_left_of_an_order_survives_opportunity_fire(tmp_path):
    game = position(tmp_path, ADVANCE + 'lt-1 = { side = "german", hex = "0501" }')
    game.core.dice.give("direct-fire", [7])
    game.apply("move inf-1 to 0504; move lt-1 to 0601")
    assert (game.pending.side, game.pending.kind) == ("soviet", "opportunity")
    game.apply("fire hmg-1 at 0503")  # column 7, 7: no effect
    game.apply("decline")
    assert [piece["hex"] for piece in game.view("german")["pieces"][:2]] == ["0504", "0601"]


def test_a_transport_that_has_just_loaded_can_move_off_with_others(tmp_path):
    column = ("truck-1", "truck-2", "inf-1")
    pieces = "".join(f'{id_} = {{ side = "german", hex = "0501" }}\n' for id_ in column)
    game = position(tmp_path, f"[pieces]\n{pieces}")
    game.apply("load inf-1 onto truck-2; move truck-1 truck-2 to 0505")
    assert [piece["hex"] for piece in game.view("german")["pieces"]] == ["0505"] * 3


def test_a_refusal_names_the_hex_on_the_way_that_causes_it(tmp_path):
    stack = "".join(f'inf-{n} = {{ side = "german", hex = "0102" }}\n' for n in (2, 3, 4))
    text = (
        f'map = {{ columns = 1, rows = 4 }}\n[pieces]\ninf-1 = {{ side = "german", hex = "0101" }}\n{stack}'
    )
    with pytest.raises(hexside.IllegalAction, match=r"fourth combat unit.* at 0102 on the way \(4.1\)"):
        position(tmp_path, text).apply("move inf-1 to 0103")


def test_the_log_tells_a_drive_and_an_unloading_in_their_order(tmp_path):
    pieces = 'truck-1 = { side = "german", hex = "0501" }\ninf-1 = { side = "german", aboard = "truck-1" }'
    events = position(tmp_path, f"[pieces]\n{pieces}").apply(
        "move truck-1 to 0503; unload inf-1; move truck-1 to 0504"
    )
    told = [(event.kind, event.data.get("path")) for event in events if event.kind in ("move", "unload")]
    assert told == [("move", ["0502", "0503"]), ("unload", None), ("move", ["0504"])]


def test_the_log_says_that_armour_ignores_a_morale_result(tmp_path):
    game = position(
        tmp_path,
        '[pieces]\nhmg-1 = { side = "german", hex = "0503" }\nt34-1 = { side = "soviet", hex = "0505" }',
    )
    game.core.dice.give("direct-fire", [3])
    assert game.apply("fire hmg-1 at 0505")[-1].text.endswith("M2, which armour ignores.")
