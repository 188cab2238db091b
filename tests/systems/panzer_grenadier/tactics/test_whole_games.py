"""Doctrine in whole games: ours, and scenarios of the kinds that a user might write."""

from pathlib import Path
from random import Random

import pytest
from marks import mostly_long
from support import BRAWL, GRENADIER, MOST_ACTIONS, SIEGE, restless

import hexside
from hexside import catalog
from hexside.systems.panzer_grenadier.tactics.doctrine import Doctrine

DATA = Path(__file__).parent / "data"


class Forgetful:
    """Comes to every decision cold."""

    def answer(self, seat):
        return Doctrine(1).answer(seat)


class Interrupted:
    """Someone else takes a decision now and then, so that doctrine's plans go stale."""

    def __init__(self):
        self.doctrine = Doctrine(1)
        self.random = Random(1)

    def answer(self, seat):
        if self.random.random() < 0.15:
            return restless(self.random, seat.decision).text
        return self.doctrine.answer(seat)


def play(scenario, german, soviet, seed, rules=()):
    game = hexside.new_game(scenario, rules, seed)
    players = {
        side: catalog.player(player, game.scenario.system, seed) if isinstance(player, str) else player
        for side, player in zip(game.sides, (german, soviet), strict=True)
    }
    while game.pending:
        assert len(game.journal.actions) < MOST_ACTIONS
        game.apply(game.answer(players[game.pending.side]))
    return game


def happened(game):
    return {event.kind for event in game.journal.events}


@pytest.mark.parametrize("scenario", mostly_long(GRENADIER.scenarios, 4))
@pytest.mark.parametrize("side", [0, 1])
def test_it_beats_the_yardsticks(scenario, side):
    """In each scenario, one side meets `idle` under the plain rules and the other `random` under switches."""
    number = GRENADIER.scenarios.index(scenario)
    yardstick, rules = ("idle", ()) if (number + side) % 2 else ("random", GRENADIER.switches_for(number + 1))
    players = ("doctrine", yardstick) if side == 0 else (yardstick, "doctrine")
    game = play(scenario, *players, 1000, rules)
    assert game.outcome.winner == game.sides[side]


def test_it_uses_every_switch_of_the_articles_and_the_special_rules():
    wanted = {
        switch.id for switch in hexside.new_game("first-contact", GRENADIER.presets).core.rules.switches
    }
    assert len(wanted) == 16
    wanted |= {"fly", "smoke", "charge", "lift", "cross"}
    for seed in range(4):  # a ring or a leader's death does not come up in every game
        for scenario in ("mine-belt", "open-flank", "river-crossing"):
            game = play(scenario, "doctrine", "doctrine", seed, GRENADIER.presets)
            wanted -= {action.split()[0] for action in game.journal.actions}
            wanted -= {id_ for id_ in wanted if any(event.shows_use_of(id_) for event in game.journal.events)}
            if not wanted:
                return
    pytest.fail(f"never used: {sorted(wanted)}")


@pytest.mark.parametrize(
    ("name", "deed"),
    [("crossing", "crossing"), ("escape", "exit"), ("roadblock", "attack"), ("hunt", "loss")],
)
def test_it_plays_for_any_kind_of_objective(name, deed):
    games = [play(DATA / f"{name}.toml", "doctrine", "random", seed) for seed in range(5)]
    won = [game for game in games if game.outcome.winner == "german"]
    assert len(won) >= 4
    assert any(deed in happened(game) for game in won)


def test_a_defender_who_can_only_draw_stays_on_the_road():
    game = play(DATA / "roadblock.toml", "idle", "doctrine", 1)
    assert game.outcome.winner is None
    assert {game.core.place_name(piece.hex) for piece in game.core.army(1)} == {"1204"}


@pytest.mark.parametrize("rules", [(), GRENADIER.most_switches])
def test_it_wins_without_remembering_anything(rules):
    assert play("first-contact", Forgetful(), "idle", 1000, rules).outcome.winner == "german"


@pytest.mark.parametrize("seed", range(8))
def test_it_takes_over_at_any_decision(seed):
    game = play(
        BRAWL if seed % 2 else SIEGE, Interrupted(), Interrupted(), seed, GRENADIER.switches_for(seed)
    )
    assert {"attack", "recovery", "verdict"} <= happened(game)


@pytest.mark.parametrize("scenario", ["first-contact", "river-town"])
def test_it_sets_up_on_the_objective_with_every_leader_among_his_men(scenario):
    game = hexside.new_game(scenario, seed=1)
    for _ in game.sides:
        game.apply("; ".join(game.suggest_setup(Doctrine(1))))
        while game.pending.kind == "tank-leaders":
            game.apply(game.answer(Doctrine(1)))
    core = game.core
    objective = game.scenario.objectives[0].hexes
    assert core.turn == 1
    assert len([hex_ for hex_ in objective if core.holds(1, hex_)]) > len(objective) / 2
    assert all(core.holds(p.side, p.hex) for p in core.pieces if p.kind.leader and p.hex >= 0)
