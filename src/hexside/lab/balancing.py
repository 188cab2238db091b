"""`balance`: the smallest change that evens a scenario, confirmed on fresh seeds."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Unpack

from hexside.engine.errors import BadInput
from hexside.engine.events import counted, listed
from hexside.lab import estimates, revision, wording
from hexside.lab.batch import DOCTRINES, Batch, Rule, plan_batch
from hexside.lab.bench import Bench, Running, plain
from hexside.lab.changes import KINDS, dials_of, kinds_of
from hexside.lab.comparison import GAMES, Comparison
from hexside.lab.entrants import Entrant
from hexside.lab.simulation import EVEN, MOST_DRAWS, Simulation, caveats
from hexside.lab.tuning import AIM, Search, draw_share, miss, within
from hexside.lab.tuning import Attempt as Attempt


@dataclass(frozen=True, repr=False)
class Balancing:
    """`best` is what the search put forward. It is chosen, and has a `text`, only if it is confirmed."""

    original: Simulation
    tried: list[Attempt] = field(default_factory=list)
    best: Attempt | None = None
    confirmation: Comparison | None = None
    text: str = ""
    complete: bool = True

    def __repr__(self) -> str:
        return f"<Balancing: {' '.join(self.verdict[:2])}>"

    @property
    def changes(self) -> tuple[str, ...]:
        return self.best.changes if self.best and self.text else ()

    @property
    def arms(self) -> dict[str, Simulation]:
        """Every batch that was played: "original", "try-1" and so on, "fresh-before" and "fresh-after"."""
        fresh = self.confirmation.arms if self.confirmation else {}
        return (
            {"original": self.original}
            | {f"try-{number}": attempt.simulation for number, attempt in enumerate(self.tried, 1)}
            | {f"fresh-{when}": simulation for when, simulation in fresh.items()}
        )

    @property
    def verdict(self) -> list[str]:
        """In plain words, a sentence or two each."""
        notes = caveats(list(self.arms.values()))
        if not self.original.finished:
            return ["No game was finished.", *notes]
        return [f"As it stands, {_standing(self.original)}.", *self._outcome(), *notes]

    def _outcome(self) -> list[str]:
        if not self.complete:
            return ["The search was stopped before its end, so no change is chosen."]
        if within(self.original, AIM):
            return ["It is even already, as far as these games can tell, so nothing is changed."]
        if not _is_uneven(self.original):
            return ["That may be chance, so nothing is changed. More games would tell."]
        if not self.tried:
            return ["It allows no change of the kinds asked for that could help, so nothing is changed."]
        if self.best is None:
            return [f"Nothing helps, in {_tries(self.tried)}, so nothing is changed."]
        best, fresh = f"{'; '.join(self.best.changes)}.", self.confirmation
        if fresh is None:
            return [
                f"The best of {_tries(self.tried)}: {best}",
                f"With that {_standing(self.best.simulation)}, which is not even, so nothing is changed.",
            ]
        figures = (
            f"On fresh seeds {_standing(fresh.after)}, against {fresh.before.score.value:.0%} for the "
            f"original: a shift of {wording.points(fresh.shift)}."
        )
        if doubt := _doubt(fresh):
            return [f"The best of {_tries(self.tried)}: {best}", figures, f"{doubt}, so nothing is changed."]
        return [
            f"The smallest change found to even it, in {_tries(self.tried)}: {best}",
            figures,
            "That holds between these players. The briefings are unchanged, and may give the old figures.",
        ]

    def summary(self) -> dict[str, Any]:
        """As plain data, which is what `--json` prints."""
        failed = [
            {"batch": arm} | failure
            for arm, each in self.arms.items()
            for failure in (each.summary()["failed"] if each.failed else [])
        ]
        return {
            "side": self.original.sides[0],
            "changes": list(self.changes),
            "complete": self.complete,
            "games": sum(arm.games for arm in self.arms.values()),
            "failures": len(failed),
            "failed": failed,
            "verdict": self.verdict,
            "original": self.original.summary(),
            "tried": [
                {
                    "changes": list(attempt.changes),
                    "games": attempt.simulation.games,
                    "draws": attempt.simulation.draws,
                    "score": attempt.simulation.score.value if attempt.simulation.finished else None,
                    "interval": attempt.simulation.score.interval,
                }
                for attempt in self.tried
            ],
            "confirmation": self.confirmation.summary() if self.confirmation else None,
        }

    def save(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Write the changed scenario, by default beside the original, and never over a file."""
        if not self.text:
            raise BadInput("there is no changed scenario to save: no change was chosen")
        return revision.save(self.original.batch.box, self.text, path)


def _tries(tried: list[Attempt]) -> str:
    return counted(len(tried), "attempt")


def _standing(simulation: Simulation) -> str:
    first, games = simulation.names[simulation.sides[0]], counted(len(simulation.finished), "game")
    draws = f", {draw_share(simulation):.0%} of them drawn" * bool(simulation.draws)
    return f"the {first} side scores {wording.percent(simulation.score)} over {games}{draws}"


def _is_uneven(simulation: Simulation) -> bool:
    score = simulation.score
    shown = not score.low <= 0.5 <= score.high or draw_share(simulation) >= MOST_DRAWS
    return shown and not within(simulation, AIM)


def _doubt(fresh: Comparison) -> str:
    """Why the fresh games do not confirm the change, if they do not."""
    if draw_share(fresh.after) >= MOST_DRAWS:
        return "That is too many draws to be even"
    if not within(fresh.after, EVEN):
        return f"That is not within {EVEN[0]:.0%} to {EVEN[1]:.0%}"
    draws = estimates.shift([(b.winner is None) - (a.winner is None) for a, b in fresh.pairs])
    if miss(fresh.after) >= miss(fresh.before) or not (fresh.shift.sign or draws.sign < 0):
        return "That is not clearly more even than the original"
    return ""


def _confirm(bench: Bench, before: Batch, after: Batch, games: int) -> Comparison:
    """The search's own games flatter its winner, so these have the next seed."""
    batches = [replace(batch, seed=before.seed + 1) for batch in (before, after)]
    runs = bench.play(batches, games, "Confirming")
    old, new = (Simulation(batch, played, games) for batch, played in zip(batches, runs, strict=True))
    return Comparison(old, new, (), "the changed scenario", {})


def balance_on(bench: Bench, batch: Batch, games: int, kinds: str | Iterable[str] = KINDS) -> Balancing:
    """`games` go to the original, to each round's finalists, and each way to the confirmation."""
    dials, text = dials_of(batch.box, kinds_of(kinds)), revision.text_of(batch.box)
    original = Simulation(batch, bench.play([batch], games, "As it stands")[0], games)
    if not original.complete or not _is_uneven(original):
        return Balancing(original, complete=original.complete)
    search = Search(bench, original, dials)
    plan = search.run()
    if search.stopped or not plan:
        return Balancing(original, search.tried, complete=not search.stopped)
    best = search.attempt(plan)
    if not within(best.simulation, EVEN):
        return Balancing(original, search.tried, best)
    fresh = _confirm(bench, batch, best.simulation.batch, games)
    result = Balancing(original, search.tried, best, fresh, complete=fresh.complete)
    if not fresh.complete or _doubt(fresh):
        return result
    players, rules = listed(list(original.players.values())), listed([switch.id for switch in batch.switches])
    remarks = [
        f"Changed from {Path(batch.box.sources['scenario']).name} by `hexside balance`:",
        *(f"- {words}" for words in best.changes),
        f"On fresh seeds {_standing(fresh.after)}; unchanged, {fresh.before.score.value:.0%}.",
        f"The players were {players}{f', with {rules}' * bool(rules)}.",
    ]
    return replace(result, text=revision.revised(batch.box, text, search.changes(plan), remarks))


def balance(
    scenario: str | os.PathLike[str],
    rules: Iterable[Rule] = (),
    *,
    kinds: str | Iterable[str] = KINDS,
    games: int = GAMES,
    seed: int = 0,
    players: Iterable[Entrant] = DOCTRINES,
    settings: Mapping[str, object] | None = None,
    **running: Unpack[Running],
) -> Balancing:
    """Search for the smallest change that evens a scenario. The result's `save` writes it."""
    batch = plan_batch(scenario, players, plain(seed), rules, settings)
    with Bench(**running) as bench:
        return balance_on(bench, batch, plain(games), kinds)
