"""Doctrine in whole games of Panzer Leader and PanzerBlitz."""

from collections import Counter
from random import Random

import pytest
from marks import mostly_long
from support import BEACHHEAD, MELEE, restless, switches_for

import hexside
from hexside.players.yardsticks import IdlePlayer, RandomPlayer
from hexside.systems.panzer_leader.rules.units import UNIT
from hexside.systems.panzer_leader.tactics.doctrine import Doctrine

SCENARIOS = [*(f"1940-{number}" for number in range(21, 31)), "company-action", "eastern-wall", "tank-riders"]
BOOKLET = ["quick-march", "opportunity-fire", "naval-support", "turreted-afv"]


class Forgetful:
    """Comes to every decision cold."""

    def answer(self, seat):
        return Doctrine(1).answer(seat)


class Interrupted:
    """Someone else takes a decision now and then, so that doctrine's plans go stale."""

    def __init__(self, seed):
        self.doctrine = Doctrine(seed)
        self.random = Random(seed)

    def answer(self, seat):
        if self.random.random() < 0.15:
            return restless(self.random, seat.decision).text
        return self.doctrine.answer(seat)


def play(scenario, players, seed=1, rules=(), turns=99):
    game = hexside.new_game(scenario, rules, seed)
    while game.pending and game.core.turn <= turns:
        game.apply(game.answer(players[game.sides.index(game.pending.side)]))
    return game


def set_up(scenario):
    return play(scenario, [Doctrine(1), Doctrine(2)], turns=0).core


def uses(game):
    found = Counter()
    for event in game.journal.events:
        if event.data.get("changed", True):
            found.update({event.rule, *event.data.get("cites", [])})
        found.update([event.data["type"]] if event.kind == "attack" else [])
        found.update(["landing"] if event.data.get("landing") else [])
    return found


@pytest.mark.parametrize("scenario", mostly_long(SCENARIOS[1:], 3))
def test_it_beats_the_yardsticks(scenario):
    """Each scenario has one game. Between them they have both yardsticks on both sides."""
    number = SCENARIOS.index(scenario)
    side, players = number % 2, [(RandomPlayer, IdlePlayer)[number // 2 % 2](1)] * 2
    players[side] = Doctrine(1)
    game = play(scenario, players)
    assert game.outcome.winner == game.sides[side]


def test_an_invasion_uses_every_arm_and_the_booklets_options():
    used = uses(play("1940-30", [Doctrine(1), Doctrine(2)], rules=BOOKLET))
    arms = ["landing", "air", "indirect", "direct", "overrun", "assault", "anti-aircraft"]
    assert [each for each in arms + BOOKLET if not used[each]] == []


@pytest.mark.parametrize(
    ("scenario", "rules", "turns"),
    [("1940-29", ["smoke", "field-of-fire"], 8), ("tank-riders", ["panzerblitz-assault"], 4)],
)
def test_the_rarer_options_are_used_within_a_few_games(scenario, rules, turns):
    used = Counter()
    for seed in range(1, 13):
        used += uses(play(scenario, [Doctrine(seed), Doctrine(seed + 1)], seed, rules, turns))
        if all(used[rule] for rule in rules):
            break
    assert [rule for rule in rules if not used[rule]] == []


def test_it_plays_by_companies_and_beats_a_random_player_under_chit_pull():
    rules = ["company-dice", "chit-pull", "hesitation"]
    game = play("company-action", [RandomPlayer(1), Doctrine(1)], rules=rules)
    assert game.outcome.winner == game.sides[1]
    assert all(uses(game)[rule] for rule in rules)


def test_the_same_seed_gives_the_same_game():
    first, second = (play("1940-29", [Doctrine(4), Doctrine(5)], seed=3) for _ in range(2))
    assert first.journal.actions == second.journal.actions


@pytest.mark.parametrize("scenario", [BEACHHEAD, MELEE], ids=["beachhead", "melee"])
def test_it_answers_any_decision_cold(scenario):
    game = play(scenario, [Forgetful(), Forgetful()], rules=switches_for(scenario, 1), turns=2)
    assert uses(game)["direct"]


@pytest.mark.parametrize("scenario", [BEACHHEAD, MELEE], ids=["beachhead", "melee"])
@pytest.mark.parametrize("seed", [1, 2])
def test_it_carries_on_when_another_has_meddled(scenario, seed):
    players = [Interrupted(seed), Interrupted(seed + 1)]
    assert play(scenario, players, seed, switches_for(scenario, seed)).outcome is not None


def test_a_defence_has_manned_forts_and_its_mines_in_front():
    game = set_up("eastern-wall")
    assert game.forts
    assert all(game.garrison(hex_) for hex_ in game.forts)
    assert len(set(game.minefields + game.blocks)) == len(game.minefields + game.blocks)
    assert min(game.minefields) > max(game.forts)  # the attack comes from the east


def test_riders_start_mounted_when_the_way_is_long():
    game = set_up("tank-riders")
    infantry = [piece for piece in game.army(0) if piece.kind.infantry]
    assert infantry
    assert all(piece.aboard for piece in infantry)


def test_a_landing_has_its_tanks_as_early_as_they_may_come():
    game = play("1940-30", [Doctrine(1), IdlePlayer(1)], turns=0).core
    tanks = [
        p
        for p in game.pieces
        if p.side == 0 and p.kind.sort == UNIT and p.kind.overruns and not p.kind.carrier
    ]
    assert tanks
    assert all(tank.sea_turn == game.group(tank).turn for tank in tanks)
