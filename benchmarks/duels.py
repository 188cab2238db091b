"""Matches between two players, with each seed played on both sides."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from hexside import catalog
from hexside.lab import Estimate, Played, estimates
from hexside.lab.batch import Batch, plan_batch
from hexside.lab.bench import Bench
from hexside.lab.entrants import Entrant
from hexside.players.leanings import Leaning
from hexside.players.player import Player

SYSTEMS = ("panzer-grenadier", "panzer-leader")  # PanzerBlitz is an edition of the second


def _doctrine(system: str, leaning: Leaning, seed: int) -> Player:
    return catalog.SYSTEMS[system].doctrine(seed, leaning)


def leaning_doctrine(system: str, leaning: Leaning) -> Entrant:
    return partial(_doctrine, system, leaning)


def by_size(system: str) -> list[str]:
    """Its scenarios, the smallest first."""
    own = [id_ for id_ in catalog.scenario_ids() if catalog.open_box(id_).system.strategy.id == system]
    return sorted(own, key=lambda id_: catalog.scenario(id_).counters)


def both_ways(batch: Batch, challenger: Entrant, opponent: Entrant) -> list[Batch]:
    return [replace(batch, players=(challenger, opponent)), replace(batch, players=(opponent, challenger))]


@dataclass(frozen=True)
class Duel:
    """`games` are those with the challenger on the first side, and on the second."""

    scenario: str
    sides: list[str]
    games: list[list[Played]]

    def scores(self, side: int) -> list[float]:
        """A failure stops the measurement, since it could only be scored by a guess."""
        for played in self.games[side]:
            if played.failure:
                raise SystemExit(f"{self.scenario}, seed {played.seed}: {played.failure} {played.record}")
        return [played.score(self.sides[side]) for played in self.games[side]]

    @property
    def margins(self) -> list[float]:
        """For each seed, from -1 for two defeats to 1 for two wins."""
        return [a + b - 1 for a, b in zip(self.scores(0), self.scores(1), strict=True)]


def duels(
    bench: Bench,
    scenarios: Sequence[str],
    challenger: Entrant,
    opponent: Entrant,
    seeds: int,
    seed: int,
    rules: Sequence[str] = (),
) -> list[Duel]:
    plans = [plan_batch(scenario, seed=seed, rules=rules) for scenario in scenarios]
    played = bench.play([batch for plan in plans for batch in both_ways(plan, challenger, opponent)], seeds)
    return [
        Duel(scenario, plan.scenario.side_ids, played[2 * n : 2 * n + 2])
        for n, (scenario, plan) in enumerate(zip(scenarios, plans, strict=True))
    ]


def score(matches: list[Duel]) -> Estimate:
    """The challenger's. The two games of a seed count as one observation."""
    margin = estimates.shift([each for match in matches for each in match.margins])
    return Estimate((1 + margin.value) / 2, (1 + margin.low) / 2, (1 + margin.high) / 2)


def add_bench_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workers", type=int, help="by default, one a core")
    parser.add_argument("--scheduler", help="the address of a Dask scheduler")
    parser.add_argument("--notebook", type=Path, help="a folder to keep games in, so that a run can resume")


def open_bench(options: argparse.Namespace) -> Bench:
    return Bench(options.workers, options.scheduler, options.notebook, keep=True)
