"""Playing many games. Each is seeded from the batch's seed and its index, so workers do not matter."""

import multiprocessing
import signal
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

from hexside import catalog
from hexside.api import Game, new_game
from hexside.engine.errors import BadInput
from hexside.engine.events import uses_of
from hexside.engine.switches import Switch


@dataclass(frozen=True)
class Batch:
    """`players` are in the order of the scenario's sides. Workers import a switch given as a class."""

    scenario: str
    players: tuple[str, ...]
    seed: int = 0
    rules: tuple[str | type[Switch[Any]], ...] = ()
    settings: dict[str, str] = field(default_factory=dict)
    save_to: Path | None = None

    def seed_of(self, index: int, use: str) -> int:
        return int.from_bytes(blake2b(f"{self.seed}/{index}/{use}".encode(), digest_size=6).digest(), "big")

    def start(self, index: int) -> Game:
        return new_game(self.scenario, self.rules, self.seed_of(index, "dice"), self.settings)


@dataclass(frozen=True)
class Played:
    """One game. `uses` counts, by switch, the events that it changed. A crash is a `failure`, no draw."""

    index: int
    seed: int
    winner: str | None
    verdict: str
    digest: str
    uses: dict[str, int]
    failure: str = ""


def play_game(batch: Batch, index: int) -> Played:
    game = batch.start(index)
    players = {
        side: catalog.player(name, game.scenario.system, batch.seed_of(index, side))
        for side, name in zip(game.sides, batch.players, strict=True)
    }
    failure = ""
    try:
        while decision := game.core.pending:
            game.apply(game.answer(players[decision.side]))
    except Exception as error:  # one faulty game must not cost the batch
        failure = f"{type(error).__name__}: {error}"
    if batch.save_to is not None:
        game.save(batch.save_to / f"{game.scenario.id}-{batch.seed}-{index + 1:04}.json")
    events = game.journal.events
    uses = {switch.id: uses_of(switch.id, events) for switch in game.core.rules.switches}
    winner, verdict = (game.outcome.winner, game.outcome.text) if game.outcome else (None, "")
    return Played(index, batch.seed_of(index, "dice"), winner, verdict, game.digest(), uses, failure)


def check(batch: Batch) -> Game:
    """Raise BadInput now for whatever would stop every game, and return the first game unplayed."""
    game = batch.start(0)
    if len(batch.players) != len(game.sides):
        raise BadInput(f"--players takes one player for each side, in the order {','.join(game.sides)}")
    for name in batch.players:
        catalog.player(name, game.scenario.system)
    try:
        if batch.save_to is not None:
            batch.save_to.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{batch.save_to}: cannot be made a folder: {error.strerror}") from None
    return game


def play_batch(batch: Batch, games: int, workers: int) -> Iterator[Played]:
    """In the order of their indices."""
    play = partial(play_game, batch)
    workers = min(workers, games, 61)  # Windows allows no more
    if workers == 1:
        yield from map(play, range(games))
        return
    # Ctrl+C is for the parent alone, or every worker would print a traceback.
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, spawn, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(play, range(games), chunksize=max(1, min(4, games // (8 * workers))))
    finally:
        pool.shutdown(cancel_futures=True)


def summarize(first: Game, results: list[Played]) -> dict[str, object]:
    finished = [played for played in results if not played.failure]
    winners = Counter(played.winner for played in finished)
    return {
        "games": len(results),
        "wins": {side: winners[side] for side in first.sides},
        "draws": winners[None],
        "failures": len(results) - len(finished),
        "uses": {s.id: sum(played.uses[s.id] for played in finished) for s in first.core.rules.switches},
        "verdicts": dict(sorted(Counter(played.verdict for played in finished).items())),
        "failed": [{"game": p.index + 1, "seed": p.seed, "error": p.failure} for p in results if p.failure],
        "digest": blake2b(" ".join(played.digest for played in results).encode(), digest_size=16).hexdigest(),
    }
