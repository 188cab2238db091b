"""`simulate`: one batch, and what came of it."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any, Unpack

from hexside.api import Game
from hexside.catalog.provenance import provenance_of
from hexside.engine.errors import BadInput
from hexside.engine.events import counted
from hexside.engine.scenario import Scenario
from hexside.lab import estimates, measures, wording
from hexside.lab.batch import DOCTRINES, Batch, Played, Rule, plan_batch, play_out
from hexside.lab.bench import Bench, Running, plain
from hexside.lab.entrants import Entrant, name_of
from hexside.lab.estimates import Estimate

EVEN = (0.3, 0.7)  # the first side's scores between which a scenario counts as balanced
MOST_DRAWS = 1 / 3


@dataclass(frozen=True, repr=False)
class Simulation:
    """`played` are its games from the first on. They are fewer than `wanted` if it was stopped."""

    batch: Batch
    played: list[Played]
    wanted: int

    def __repr__(self) -> str:
        return f"<Simulation: {self.verdict[0]}>"

    @cached_property
    def scenario(self) -> Scenario:
        return self.batch.scenario

    @property
    def sides(self) -> list[str]:
        return self.scenario.side_ids.copy()

    @property
    def names(self) -> dict[str, str]:
        return {side.id: side.name for side in self.scenario.sides}

    @property
    def players(self) -> dict[str, str]:
        return dict(zip(self.sides, map(name_of, self.batch.players), strict=True))

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def complete(self) -> bool:
        return self.games == self.wanted

    @cached_property
    def finished(self) -> list[Played]:
        return [played for played in self.played if not played.failure]

    @property
    def failed(self) -> list[Played]:
        return [played for played in self.played if played.failure]

    @property
    def wins(self) -> dict[str, int]:
        return {side: sum(played.winner == side for played in self.finished) for side in self.sides}

    @property
    def draws(self) -> int:
        return sum(played.winner is None for played in self.finished)

    @property
    def score(self) -> Estimate:
        """The first side's, a draw counting half."""
        first = self.sides[0]
        return estimates.share([played.score(first) for played in self.finished])

    @property
    def uses(self) -> dict[str, int]:
        return {s.id: sum(played.uses[s.id] for played in self.finished) for s in self.batch.switches}

    @cached_property
    def measures(self) -> dict[str, Estimate]:
        """Each as its mean over a game."""
        keys = measures.in_order({key for played in self.finished for key in played.measures}, self.sides)
        return {key: estimates.mean([p.measures.get(key, 0) for p in self.finished]) for key in keys}

    def heat(self, side: str, losses: bool = False) -> dict[str, float]:
        """By hex, how many of the side's pieces enter it in a game, or what the side loses there."""
        counts = Counter[str]()
        for played in self.finished:
            counts.update(measures.unpack_hexes((played.fallen if losses else played.trodden)[side]))
        return {hex_: count / len(self.finished) for hex_, count in sorted(counts.items())}

    def replay(self, index: int) -> Game:
        """One of its games, played again."""
        if index not in range(self.games):
            raise BadInput(f"there is no game with the index {index!r}; it has {counted(self.games, 'game')}")
        played, game = play_out(self.batch, index)
        if game is None:
            raise BadInput(f"that game fails before it starts: {played.failure}")
        return game

    @property
    def verdict(self) -> list[str]:
        """In plain words, a sentence or two each."""
        if not self.finished:
            return ["No game was finished.", *caveats([self])]
        score, (first, second) = self.score, self.names.values()
        games = counted(len(self.finished), "game")
        lines = [f"The {first} side scores {wording.percent(score)} over {games}, a draw counting half."]
        if score.low > EVEN[1] or score.high < EVEN[0]:
            lines.append(f"It is lopsided, in favour of the {first if score.value > 0.5 else second} side.")
        elif EVEN[0] <= score.low and score.high <= EVEN[1]:
            lines.append("Between these players, each side has a fair chance.")
        else:
            lines.append("More games would be needed to tell whether it is fair: a score of 30% to 70%.")
        if self.draws >= MOST_DRAWS * len(self.finished):
            lines.append(f"Draws are common: {self.draws / len(self.finished):.0%} of the games.")
        if unused := [switch for switch, count in self.uses.items() if not count]:
            lines.append(f"Not exercised: {wording.rules(unused, self.batch.switches)} never came up.")
        return lines + caveats([self])

    def summary(self) -> dict[str, Any]:
        """As plain data, which is what `--json` prints."""
        digests = " ".join(played.digest for played in self.played).encode()
        return {
            "scenario": self.scenario.id,
            "seed": self.batch.seed,
            "players": self.players,
            "rules": [switch.id for switch in self.batch.switches],
            "games": self.games,
            "complete": self.complete,
            "wins": self.wins,
            "draws": self.draws,
            "failures": len(self.failed),
            "score": self.score.value if self.finished else None,
            "interval": self.score.interval,
            "uses": self.uses,
            "verdicts": dict(sorted(Counter(played.verdict for played in self.finished).items())),
            "measures": {key: estimate.value for key, estimate in self.measures.items()},
            "failed": [
                {"game": p.index + 1, "seed": p.seed, "error": p.failure, "record": p.record or None}
                for p in self.failed
            ],
            "digest": blake2b(digests, digest_size=16).hexdigest(),
            "verdict": self.verdict,
        }


def caveats(simulations: list[Simulation]) -> list[str]:
    first, lines = simulations[0], []
    if not first.complete:
        lines.append(f"This is a partial result: the first {first.games} of {counted(first.wanted, 'game')}.")
    if failures := sum(len(simulation.failed) for simulation in simulations):
        left_out = f" The figures leave {'it' if failures == 1 else 'them'} out, and so may be biased."
        lines.append(f"{counted(failures, 'game')} failed.{left_out * bool(first.finished)}")
    whose = dict.fromkeys(provenance_of(simulation.batch.box) for simulation in simulations)
    if len(whose) > 1:
        return [*lines, "The batches differ in their figures.", *(each.text for each in whose)]
    return lines + [each.text for each in whose if each.own]


def simulate_on(bench: Bench, batch: Batch, games: int) -> Simulation:
    return Simulation(batch, bench.play([batch], games)[0], games)


def simulate(
    scenario: str | os.PathLike[str],
    rules: Iterable[Rule] = (),
    *,
    games: int = 20,
    seed: int = 0,
    players: Iterable[Entrant] = DOCTRINES,
    settings: Mapping[str, object] | None = None,
    save_games: str | os.PathLike[str] | None = None,
    **running: Unpack[Running],
) -> Simulation:
    """Play a batch of games between computer players."""
    batch = plan_batch(scenario, players, plain(seed), rules, settings, save_games)
    with Bench(**running) as bench:
        return simulate_on(bench, batch, plain(games))
