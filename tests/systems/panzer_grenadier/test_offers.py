"""Games played only through what the table offers."""

import json
import re
from collections import Counter
from random import Random

import pytest
from support import BRAWL, GRENADIER, SIEGE, position

import hexside
from hexside import catalog

NOTATION = re.compile(r"\b[a-z][a-z0-9]*-\d+\b|keep none|forced-march")


class Clicker:
    """Clicks at random, but goes for an order that is `wanted`. Whatever is offered must be allowed."""

    def __init__(self, seed, wanted=()):
        self.random = Random(seed)
        self.wanted = set(wanted)
        self.verbs = Counter()

    def play(self, game, turns):
        fruitless = 0
        while game.pending and game.core.turn <= turns:
            orders = self.answer(game, fruitless > 5)
            fruitless = 0 if orders else fruitless + 1
            assert fruitless < 60, f"no way on from: {game.pending}"
            if orders:
                self.verbs.update(word for order in orders.split("; ") for word in self.marks(order))
                self.wanted -= set(self.verbs)
                game.apply(orders)

    def marks(self, order):
        """Its verb, and its pace."""
        return {order.split()[0], order.partition(" by ")[2]} - {""}

    def answer(self, game, stuck):
        desk, random = game.display(game.pending.side), self.random
        draft, offers = [], self.look(desk, [], [])
        if game.pending.kind == "deploy":
            draft = game.suggest_setup(catalog.player("random", "panzer-grenadier", random.randrange(99)))
            assert desk.offers(draft, [])["complete"] and not offers["complete"]
            return "; ".join(draft)
        while offers["setting_up"] and not offers["complete"]:
            draft.append(self.aim(desk, draft, [], offers["hexes"]))
            offers = self.look(desk, draft, [])
        if draft:
            return offers["draft"]["order"]
        buttons = [button["order"] for button in offers["buttons"]]
        keen = [order for order in buttons if self.marks(order) & self.wanted]
        if keen or (buttons and (stuck or not offers["ready"] or random.random() < 0.06)):
            return random.choice(keen or buttons)
        while offers["ready"] and (not draft or (offers["drafting"] and random.random() < 0.6)):
            order = self.give_order(desk, draft, offers)
            if order is None:
                break
            draft.append(order)
            if offers["drafting"]:
                offers = self.look(desk, draft, [])
                assert offers["complete"]
        return "; ".join(draft)

    def look(self, desk, draft, selection, manner=""):
        offers = desk.offers(draft, selection, manner)
        json.dumps(offers)
        labelled = [*offers["buttons"], *offers["pickers"], *offers["manners"]]
        words = [offers["prompt"], *(one["label"] + one["hint"] for one in labelled)]
        words += [why["reason"] for why in offers["idle"].values()]
        for button in self.random.sample(offers["buttons"], min(1, len(offers["buttons"]))):
            pointed_at = desk.preview(draft, button["order"])
            assert pointed_at["refusal"] is None, (draft, pointed_at)
            words.append(pointed_at["label"])
        assert not [text for text in words if NOTATION.search(text)]
        return offers

    def give_order(self, desk, draft, offers):
        """Click a counter or its stack, perhaps tick a manner, then click a hex or a button."""
        random, hexes = self.random, {piece["id"]: piece["hex"] for piece in desk.view()["pieces"]}
        tries = []
        for first in random.sample(offers["ready"], min(len(offers["ready"]), 4 if self.wanted else 1)):
            stack = [id_ for id_ in offers["ready"] if hexes.get(id_, id_[:3]) == hexes.get(first, first[:3])]
            picked = list(dict.fromkeys([first, *(id_ for id_ in stack if random.random() < 0.4)]))[:3]
            tries += self.orders_of(desk, draft, picked)
        keen = [order for order in tries if self.marks(order) & self.wanted]
        return random.choice(keen or tries[:1] or [None])

    def orders_of(self, desk, draft, selection):
        """One of each sort that is offered, the one that it would rather give first."""
        random, chosen = self.random, self.look(desk, draft, selection)
        manner = random.choice(chosen["manners"])["id"] if chosen["manners"] and random.random() < 0.3 else ""
        chosen = self.look(desk, draft, selection, manner) if manner else chosen
        buttons = [b["order"] for b in chosen["buttons"] if not chosen["drafting"] or b["order"] != "pass"]
        buttons += [random.choice(list(picker["orders"])) for picker in chosen["pickers"]]
        random.shuffle(buttons)
        attacks = [offer for offer in chosen["hexes"] if offer["kind"] == "attack"]
        hexes = attacks if attacks and random.random() < 0.6 else chosen["hexes"]
        aimed = [self.aim(desk, draft, chosen["selection"], hexes, manner)] if hexes else []
        return list(filter(None, buttons + aimed if random.random() < 0.3 else aimed + buttons))

    def aim(self, desk, draft, selection, hexes, manner=""):
        hex_ = self.random.choice(hexes)["hex"]
        previews = desk.aim(draft, selection, hex_, [], manner)
        keen = [preview for preview in previews if self.marks(preview["order"]) & self.wanted]
        preview = self.random.choice(keen or previews)
        assert preview["refusal"] is None or len(selection) > 1, (selection, hex_, draft, preview)
        assert not NOTATION.search(" ".join([preview["label"], *preview["notes"]])), preview
        return None if preview["refusal"] else preview["order"]


def test_the_table_always_offers_a_way_on_and_what_it_offers_is_legal():
    verbs = Counter()
    for seed in range(4):
        clicker = Clicker(seed)
        clicker.play(hexside.new_game(BRAWL, GRENADIER.switches_for(seed), seed), 5)
        assert {"move", "fire"} <= set(clicker.verbs)
        verbs += clicker.verbs
    assert verbs["recover"]


def test_a_siege_reaches_the_special_orders_through_the_offers():
    """Those that need a rare position have theirs in test_special_offers.py."""
    set_up, paces = "entrench mine assign edge", "forced-march high-profile strategic-movement"
    clicker = Clicker(1, f"{set_up} {paces} keep spend smoke strike request resupply".split())
    rules = [
        "isolation",
        "mccord",
        "laskas-burst",
        "consolidation",
        "excess-initiative",
        "strategic-movement",
    ]
    for seed in range(10):
        if clicker.wanted:
            settings = {"ammo-limits.roll": 8, "strategic-movement.distance": 1}
            clicker.play(hexside.new_game(SIEGE, rules, seed, settings), 4)
    assert not clicker.wanted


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
