"""Each shortcut that the rules take gives what the long way round does, throughout random games."""

from collections import Counter
from random import Random

import pytest
from support import BEACHHEAD, MELEE, random_actions, short_name

import hexside
from hexside.board.districts import Coverage
from hexside.board.paths import cheapest
from hexside.systems.panzer_leader.rules import plotting, spotting
from hexside.systems.panzer_leader.rules.aiming import AttackStep
from hexside.systems.panzer_leader.rules.phases import Phase
from hexside.systems.panzer_leader.tactics.atlas import Atlas
from hexside.systems.panzer_leader.tactics.weights import Weights


def positions(scenario, seed, rules=(), last_turn=99):
    game = hexside.new_game(scenario, rules, seed)
    for action in random_actions(game, seed):
        if game.core.turn > last_turn:
            return
        yield game.core
        game.apply(action)


def test_whoever_is_within_reach_of_a_hex_is_among_those_near_it():
    game, random = hexside.new_game("1940-21").core, Random(0)
    coverage, reaches = Coverage(game.ground.districts), {}
    for piece in game.pieces[:40]:
        piece.hex, reaches[piece] = random.randrange(game.grid.size), random.randrange(14)
        coverage.add(piece, piece.hex, reaches[piece])
    for hex_ in range(game.grid.size):
        within = [piece for piece, reach in reaches.items() if game.grid.distance(piece.hex, hex_) <= reach]
        assert [piece for piece in coverage.near(hex_) if piece in within] == within


@pytest.mark.parametrize(("scenario", "least"), [(BEACHHEAD, 3), (MELEE, 2)], ids=short_name)
def test_no_firer_bears_on_a_hex_beyond_its_reach(scenario, least):
    bearing = Counter()
    for game in (game for seed in range(3) for game in positions(scenario, seed)):
        top = game.stack[-1]
        if isinstance(top, Phase) and isinstance(top.step, AttackStep):
            way, side = top.step.way, game.acting
            for piece in way.firers(game, side):
                for hex_ in way.hexes(game, side):
                    if way.guns(game, side, [piece], hex_):
                        bearing[way] += 1
                        assert game.grid.distance(piece.hex, hex_) <= way.reach(piece)
    assert len(bearing) == least


def test_a_watch_covers_the_hexes_that_a_lookout_observes():
    answers = Counter()
    for game in positions(BEACHHEAD, 1, ["smoke"]):
        if game.pending.kind == "fire":
            watch, lookouts = plotting.Watch(game, game.acting), plotting.lookouts(game, game.acting)
            for hex_ in range(game.grid.size):
                watching = [piece for piece in lookouts if plotting.observes(game, piece, hex_)]
                on_foot = any(piece.kind.sort == "unit" for piece in watching)
                assert (watch.covers(hex_), watch.covers(hex_, False)) == (bool(watching), on_foot)
                answers[bool(watching), on_foot] += 1
    assert len(answers) == 3


def test_no_marker_keeps_a_witness_that_a_full_review_would_strike_off():
    struck_off = 0
    for seed in range(4):
        before = []
        for game in positions(BEACHHEAD, seed, ["smoke", "companies"] if seed % 2 else []):
            witnesses = [piece.witnesses for piece in game.pieces]
            spotting.review_markers(game)
            assert [piece.witnesses for piece in game.pieces] == witnesses
            struck_off += any(0 < len(now) < len(then) for now, then in zip(witnesses, before, strict=False))
            before = witnesses
    assert struck_off > 10


def test_marching_times_and_ways_are_those_of_the_general_search():
    game = list(positions("1940-29", 0, last_turn=0))[-1]
    atlas, grid, goal = Atlas(game, Weights()), game.grid, (7, 100, 101)
    for piece in {piece.kind.mobility: piece for piece in game.army(0) + game.army(1)}.values():
        times = atlas.times(piece)
        paths = cheapest(grid, dict.fromkeys(goal, 0), lambda there, here, of=times: of.price(here, there))
        assert times.field(goal) == [paths.cost[hex_] for hex_ in range(grid.size)]
        assert all(times.way(hex_, goal) == paths.to(hex_) for hex_ in range(grid.size))
