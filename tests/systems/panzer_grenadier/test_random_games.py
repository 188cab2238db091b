import pytest
from marks import mostly_long
from support import BRAWL, GRENADIER, SIEGE, restless, uniform, watched_game


@pytest.mark.parametrize("again", mostly_long([0, 10], 2))
@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("scenario", GRENADIER.scenarios)
def test_a_random_game_of_each_scenario_ends_cleanly(scenario, plain, again):
    seed = GRENADIER.scenarios.index(scenario) + 1 + again
    game = watched_game(scenario, seed, uniform, []) if plain else watched_game(scenario, seed, restless)
    assert game.journal.events[-1].kind == "verdict"


def test_random_brawls_end_cleanly_and_reach_the_rare_rules():
    rules = {event.rule for seed in range(40) for event in watched_game(BRAWL, seed, restless).journal.events}
    assert rules >= {
        "5.6",
        "5.63",
        "5.73",
        "6.7",
        "6.71",
        "6.72",
        "9.5",
        "11.1",
        "12.4",
        "12.12",
        "14.31",
        "14.35",
    }


def test_random_sieges_end_cleanly_and_reach_the_special_rules():
    games = [watched_game(SIEGE, seed, restless, []) for seed in range(30)]
    rules = {event.rule for game in games for event in game.journal.events}
    assert rules >= {"15.1", "15.2", "15.4", "16.1", "16.3", "16.4", "16.6", "16.7"}
