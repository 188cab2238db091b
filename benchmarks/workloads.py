"""Hexside at work, as a user's program or command would drive it. Times are in seconds."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import perf_counter, process_time

import hexside
from hexside import catalog
from hexside.lab.batch import Batch, plan_batch, play_game

HEXSIDE = Path(sys.executable).with_name("hexside")
DOCTRINE = ("doctrine", "doctrine")


def play_at_random(game: hexside.Game, seed: int, until_turn: int = 0) -> int:
    random, decisions = Random(seed), 0
    while (decision := game.pending) and not 0 < until_turn <= game.core.turn:
        game.apply(random.choice(decision.actions))
        decisions += 1
    return decisions


def random_decision(scenario: str | Path, seeds: Iterable[int], rules: tuple[str, ...] = ()) -> float:
    """Over whole games, with their start, set-up, log and checkpoints."""
    started = process_time()
    decisions = sum(play_at_random(hexside.new_game(scenario, rules, seed), seed) for seed in seeds)
    return (process_time() - started) / decisions


def doctrine_decision(scenario: Path, seed: int) -> float:
    """Over the set-up and the first turn."""
    started, game = process_time(), hexside.new_game(scenario, seed=seed)
    players = {side: catalog.player("doctrine", game.scenario.system, seed) for side in game.sides}
    while game.core.turn < 2 and game.pending:
        game.apply(game.answer(players[game.pending.side]))
    return (process_time() - started) / len(game.journal.actions)


def doctrine_game(scenario: str, rules: tuple[str, ...], indices: range) -> float:
    batch, started = plan_batch(scenario, DOCTRINE, 0, rules), process_time()
    for index in indices:
        _play(batch, index)
    return (process_time() - started) / len(indices)


def _play(batch: Batch, index: int) -> None:
    if failure := play_game(batch, index)[0].failure:
        raise RuntimeError(f"game {index + 1} of {batch.scenario} failed: {failure}")


def clone(scenario: str, seed: int, count: int) -> float:
    """Half-way through the turns. The clone is the public one, which has the log and the dice."""
    game = hexside.new_game(scenario, seed=seed)
    play_at_random(game, seed, game.scenario.turns // 2 + 1)
    started = process_time()
    for _ in range(count):
        game.clone()
    return (process_time() - started) / count


def command(*words: str | Path) -> float:
    """By the clock on the wall. Python may keep its bytecode, as it does for users."""
    usual = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    started = perf_counter()
    subprocess.run(words, env=usual, check=True, capture_output=True)
    return perf_counter() - started


def in_a_worker(work: Callable[..., list[float]], *arguments: object) -> list[float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def _megabytes() -> float:
    import psutil

    return psutil.Process().memory_info().rss / 1e6


def memory_by_turn(scenario: Path, player_seed: int) -> list[float]:
    game, sizes = hexside.new_game(scenario, seed=player_seed), []
    while game.pending:
        play_at_random(game, player_seed, game.core.turn + 1)
        sizes.append(_megabytes())
    return sizes


def memory_by_game(scenario: str, games: int) -> list[float]:
    batch, sizes = plan_batch(scenario, DOCTRINE), []
    for index in range(games):
        _play(batch, index)
        sizes.append(_megabytes())
    return sizes
