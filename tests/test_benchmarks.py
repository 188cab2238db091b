"""The benchmarks measure what they say they do. Nothing here is timed."""

from importlib import import_module
from pathlib import Path

import pytest
from support import BRAWL, GRENADIER, LEADER, short_name

import hexside


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")
    return import_module


@pytest.mark.parametrize("system", [GRENADIER, LEADER], ids=short_name)
def test_the_large_front_has_ten_times_the_counters_on_ten_times_the_hexes(benchmark, system, tmp_path):
    small, large = (
        hexside.new_game(benchmark("fronts").write(system.id, n, tmp_path)).scenario for n in (1, 10)
    )
    assert (small.counters, large.counters) == (100, 1000)
    assert large.map.grid.size == 10 * small.map.grid.size
    assert large.map.terrain.count("woods") == 10 * small.map.terrain.count("woods") > 0


def test_random_play_counts_each_action_once_and_can_stop_half_way(benchmark):
    game, play = hexside.new_game(BRAWL, seed=1), benchmark("workloads").play_at_random
    assert play(game, 1, 5) == len(game.journal.actions) and game.core.turn == 5
    earlier = len(game.journal.actions)
    assert earlier + play(game, 1) == len(game.journal.actions) and game.outcome


def test_a_signature_repeats_and_tells_games_apart(benchmark):
    signature = benchmark("signature").signature
    kinds = [([], 1), ([], 1), ([], 2), (["forced-march"], 1)]
    first, again, *others = (signature(BRAWL, "random", rules, seed) for rules, seed in kinds)
    assert first == again and first not in others


@pytest.mark.parametrize(
    ("figure", "target", "verdict"),
    [
        (3, {"most": 3}, "met"),
        (3.01, {"most": 3}, "MISSED"),
        (1.8, {"least": 1.8}, "met"),
        (1.79, {"least": 1.8}, "MISSED"),
    ],
)
def test_a_row_says_whether_its_target_is_met(benchmark, capsys, figure, target, verdict):
    benchmark("ratios").row("Work", figure, "moves", "", **target)
    assert capsys.readouterr().out.split()[-1] == verdict
