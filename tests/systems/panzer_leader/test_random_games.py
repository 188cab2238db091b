"""Whole random games, with the invariants checked after each action."""

from random import Random

import pytest
from invariants import watch
from support import BEACHHEAD, BLITZ, LEADER, MELEE, restless, short_name, uniform, watched_game, with_needs

import hexside

EVERYWHERE = {
    *(("attack", rule) for rule in ("PL 10.1", "PL 13.6", "PL 14.3", "PL 15.1", "company-dice")),
    *(("load", "PL 7.1"), ("unload", "PL 7.1"), ("unload", "PL 7.9"), ("shelter", "PL 15.3")),
    *(("work", "PL 16.1"), ("flight", "company-dice"), ("loss", "company-dice")),
}
RARE = {
    LEADER: {
        *(("attack", rule) for rule in ("PL 11.6", "PL 17.6", "PL 17.7", "opportunity-fire")),
        *(("loss", rule) for rule in ("PL 17.8", "PL 18.5", "PL 18.7")),
        *(("scatter", "PL 11.5"), ("stream", "PL 6.3"), ("exit", "PL 5.6"), ("march", "quick-march")),
    },
    BLITZ: {("clearing", "PL 22.22")},
}


def happened(games):
    return {(event.kind, event.rule) for game in games for event in game.journal.events}


@pytest.mark.parametrize(("seed", "scenario"), list(enumerate(LEADER.scenarios + BLITZ.scenarios)))
def test_a_random_game_of_each_scenario_ends_cleanly(seed, scenario):
    game = watched_game(scenario, seed, restless if seed % 3 else uniform)
    assert game.journal.events[-1].kind == "verdict"


@pytest.mark.parametrize(("system", "each"), [(LEADER, 1), (BLITZ, 6)], ids=short_name)
def test_games_under_every_pair_of_switches_end_cleanly_and_reach_the_rare_rules(system, each):
    assert len(system.pairs) == len(system.switches) * (len(system.switches) - 1) // 2  # none is barred
    games = [
        watched_game(system.crowded, seed, restless, with_needs(pair))
        for seed, pair in enumerate(system.pairs * each)
    ]
    assert EVERYWHERE | RARE[system] <= happened(games)


@pytest.mark.parametrize("scenario", [BEACHHEAD, MELEE], ids=short_name)
@pytest.mark.parametrize("everything", [False, True], ids=["none", "all"])
def test_games_under_no_switch_and_under_all_end_cleanly(scenario, everything):
    rules = (LEADER if scenario == BEACHHEAD else BLITZ).switches if everything else []
    for seed in range(3):
        assert watched_game(scenario, seed, restless, rules).journal.events[-1].kind == "verdict"


def sapper(random, game):
    """Restless, but the French engineer on the bridge keeps his wagon and is left to do his work."""
    decision = game.pending
    for action in decision.actions:
        if (
            action.text in ("equip engineer-4 with wagon-1", "demolish engineer-4")
            or action.verb == "detonate"
        ):
            return action
        if action.text == "move engineer-4" and game.core.turn > 3:
            return action
    bridge = game.core.grid.by_name["0603"]
    decision.actions = [
        action
        for action in decision.actions
        if not {"wagon-1", "engineer-4"} & set(action.text.split()) and action.hex != bridge
    ] or decision.actions
    return restless(random, decision)


def test_a_bridge_is_blown_in_the_midst_of_a_random_game():
    games = [hexside.new_game(BEACHHEAD, seed=seed) for seed in range(5)]
    for game in games:
        watcher, random = watch(game), Random(game.seed)
        while game.pending:
            watcher.check(game.apply(sapper(random, game)))
    assert ("bridge", "PL 16.3") in happened(games)
