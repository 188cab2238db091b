"""Games played by what the table offers: all of it is legal, and it is never at a loss."""

from random import Random

import pytest
from marks import mostly_long
from support import BEACHHEAD, BLITZ, BRAWL, GRENADIER, LEADER, MELEE

from hexside import api, catalog
from hexside.engine.views import Offers, Preview
from hexside.systems.system import Display

TRIES = 60
FEWEST_ANSWERS = 60
LATER = [scenario for scenario in GRENADIER.scenarios if scenario != "first-contact"]


def some_order(desk: Display, draft: list[str], offers: Offers, random: Random) -> Preview | None:
    targets = [offer for offer in offers["hexes"] if offer["kind"] == "attack"]
    if offers["hexes"] and random.random() < 0.8:
        offer = random.choice(random.choice([targets or offers["hexes"], offers["hexes"]]))
        return random.choice(desk.aim(draft, offers["selection"], offer["hex"]))
    return desk.preview(draft, random.choice(offers["buttons"])["order"]) if offers["buttons"] else None


def some_answer(game: api.Game, side: str, random: Random) -> str:
    desk = game.display(side)
    if desk.offers([], [])["setting_up"]:
        return "; ".join(game.suggest_setup(catalog.player("random", game.scenario.system, 1)))
    places = {piece["id"]: piece["hex"] for piece in desk.view()["pieces"]}
    draft: list[str] = []
    for _ in range(TRIES):
        offers = desk.offers(draft, [])
        if offers["draft"] and (not offers["ready"] or random.random() < 0.5):
            assert offers["complete"], draft
            return offers["draft"]["order"]
        if offers["ready"] and random.random() < 0.95:
            first = random.choice(offers["ready"])
            stack = [id_ for id_ in offers["ready"] if places.get(first) and places.get(id_) == places[first]]
            chosen = desk.offers(draft, random.choice([[first], stack or [first]]))
            offers = chosen if chosen["hexes"] or chosen["buttons"] else offers  # Esc
        if preview := some_order(desk, draft, offers, random):
            assert preview["refusal"] is None, (draft, preview)
            if not offers["drafting"] or preview["order"] == "pass":
                return preview["order"]
            draft.append(preview["order"])
    raise AssertionError(f"nothing is offered for {game.pending}")


def has_attack(game: api.Game) -> bool:
    return any(event.kind == "attack" for event in game.journal.events)


@pytest.mark.parametrize(
    ("scenario", "seed"), [*((BRAWL, n) for n in range(4)), (BEACHHEAD, 1), (BEACHHEAD, 2), (MELEE, 1)]
)
def test_a_game_can_be_played_by_the_offers_alone(scenario: str, seed: int) -> None:
    game, random = api.new_game(scenario, seed=seed), Random(seed)
    while game.pending:
        game.apply(some_answer(game, game.pending.side, random))
    assert has_attack(game)


@pytest.mark.parametrize(
    "scenario", mostly_long(["first-contact", *LATER, "1940-29", "1940-30", "company-action"], 10)
)
def test_a_scenario_can_be_played_by_the_offers_to_its_end(scenario: str) -> None:
    game, random = api.new_game(scenario, seed=1), Random(1)
    turns = 6 if scenario == "breakthrough" else game.scenario.turns  # the whole of it takes a minute
    while game.pending and game.core.turn <= turns:
        game.apply(some_answer(game, game.pending.side, random))
    assert has_attack(game)


@pytest.mark.parametrize("scenario", [*LEADER.scenarios, *BLITZ.scenarios])
def test_each_scenario_can_be_played_by_the_offers_until_fire_is_opened(scenario: str) -> None:
    game, random, answers = api.new_game(scenario, seed=1), Random(1), 0
    while game.pending and (answers < FEWEST_ANSWERS or not has_attack(game)):
        game.apply(some_answer(game, game.pending.side, random))
        answers += 1
    assert has_attack(game)
