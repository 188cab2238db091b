"""`compare`: the same games without and with a change, also between the two temperaments."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Unpack

from hexside import catalog
from hexside.catalog.switching import names_in
from hexside.engine.errors import BadInput
from hexside.engine.events import listed
from hexside.lab import verdicts, wording
from hexside.lab.batch import DOCTRINES, Batch, Rule, plan_batch
from hexside.lab.bench import Bench, Running, plain
from hexside.lab.effects import Effect, disagree
from hexside.lab.entrants import Entrant
from hexside.lab.simulation import Simulation

GAMES = 100


@dataclass(frozen=True, repr=False)
class Comparison(Effect):
    """`subject` names the change. `temperaments` has its effect with `bold` or `cautious` for `doctrine`."""

    subject: str
    temperaments: dict[str, Effect]

    def __repr__(self) -> str:
        return f"<Comparison: {self.verdict[0]}>"

    @property
    def complete(self) -> bool:
        return self.before.complete

    @property
    def disagree(self) -> bool:
        return bool(self.temperaments) and disagree(*self.temperaments.values())

    @property
    def arms(self) -> dict[str, Simulation]:
        """Every batch that was played: "before", "after", "bold-before" and so on."""
        effects = {"": self} | {f"{name}-": effect for name, effect in self.temperaments.items()}
        return {
            f"{name}{when}": simulation
            for name, effect in effects.items()
            for when, simulation in (("before", effect.before), ("after", effect.after))
        }

    @property
    def verdict(self) -> list[str]:
        """In plain words, a sentence or two each."""
        return verdicts.of_comparison(self, self.subject, self.temperaments, list(self.arms.values()))

    def summary(self) -> dict[str, Any]:
        """As plain data, which is what `--json` prints."""
        failed = [
            {"batch": arm} | failure
            for arm, each in self.arms.items()
            for failure in each.summary()["failed"]
        ]
        return {
            "side": self.before.sides[0],
            "games": self.before.games,
            "complete": self.complete,
            "failures": len(failed),
            "failed": failed,
            "verdict": self.verdict,
            "disagree": self.disagree,
            **super().summary(),
            "temperaments": {name: effect.summary() for name, effect in self.temperaments.items()},
        }


@dataclass(frozen=True)
class Trial:
    """A comparison that is yet to be played."""

    before: Batch
    after: Batch
    tested: tuple[str, ...]
    subject: str


def plan_trial(
    scenario: str | os.PathLike[str] | catalog.Box,
    rules: Iterable[Rule] = (),
    versus: str | os.PathLike[str] | catalog.Box | None = None,
    base: Iterable[Rule] = (),
    players: Iterable[Entrant] = DOCTRINES,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
    save_to: str | os.PathLike[str] | None = None,
) -> Trial:
    """`base` is on in both batches, and so are `rules` against another scenario.

    A house rule that the scenario itself turns on is measured by taking it out of the first batch.
    """
    box, named = catalog.open_box(scenario).taking(rules)
    box, shared = box.taking(base)
    if not named and versus is None:
        raise BadInput(
            "there is nothing to compare: name the rules to turn on, or a scenario to set it against"
        )
    after = plan_batch(box, players, seed, [*shared, *named], settings, save_to)
    if versus is not None:
        return _against(after, versus)
    ids = set(box.chosen(named))
    kept = {key: value for key, value in after.settings.items() if key.partition(".")[0] not in ids}
    before = plan_batch(
        box.without(ids - box.chosen(shared).keys()), after.players, seed, shared, kept, save_to
    )
    already = {switch.id: switch.settings for switch in before.switches}
    tested = tuple(switch.id for switch in after.switches if already.get(switch.id) != switch.settings)
    if not tested:
        raise BadInput(f"there is nothing to compare: {listed(sorted(ids))} would be on in both batches")
    names = [name for rule in named for name in (names_in(rule) if isinstance(rule, str) else [rule.id])]
    subject = wording.rules(names, after.switches)
    changed = [f"{key}={value}" for key, value in after.settings.items() if key not in kept]
    return Trial(before, after, tested, f"{subject} ({', '.join(changed)})" if changed else subject)


def _against(before: Batch, versus: str | os.PathLike[str] | catalog.Box) -> Trial:
    box = catalog.open_box(versus).with_own(before.box.own)
    ours, theirs = before.scenario, box.blueprint().scenario
    if set(theirs.side_ids) != set(ours.side_ids):
        raise BadInput(
            f"{box.sources['scenario']}: its sides are {listed(theirs.side_ids)}, "
            f"so it cannot be set against a scenario of {listed(ours.side_ids)}"
        )
    players = [before.players[ours.side_ids.index(side)] for side in theirs.side_ids]
    after = plan_batch(box, players, before.seed, before.rules, before.settings, before.save_to)
    return Trial(before, after, (), theirs.title if theirs.title != ours.title else "the other version")


def compare_on(bench: Bench, trial: Trial, games: int, temperaments: bool = True) -> Comparison:
    tempers = catalog.TEMPERAMENTS if temperaments and "doctrine" in trial.before.players else ()
    batches = [
        replace(
            batch,
            players=tuple(temper if temper and each == "doctrine" else each for each in batch.players),
            save_to=batch.save_to and batch.save_to / (f"{temper}-{when}" if temper else when),
        )
        for temper in ("", *tempers)
        for when, batch in (("before", trial.before), ("after", trial.after))
    ]
    arms = [
        Simulation(b, played, games) for b, played in zip(batches, bench.play(batches, games), strict=True)
    ]
    effects = {name: Effect(arms[2 * n], arms[2 * n + 1], trial.tested) for n, name in enumerate(tempers, 1)}
    return Comparison(arms[0], arms[1], trial.tested, trial.subject, effects)


def compare(
    scenario: str | os.PathLike[str],
    rules: Iterable[Rule] = (),
    *,
    versus: str | os.PathLike[str] | None = None,
    base: Iterable[Rule] = (),
    games: int = GAMES,
    seed: int = 0,
    players: Iterable[Entrant] = DOCTRINES,
    settings: Mapping[str, object] | None = None,
    temperaments: bool = True,
    save_games: str | os.PathLike[str] | None = None,
    **running: Unpack[Running],
) -> Comparison:
    """Play the same games without and with `rules`, or in another scenario."""
    trial = plan_trial(scenario, rules, versus, base, players, plain(seed), settings, save_games)
    with Bench(**running) as bench:
        return compare_on(bench, trial, plain(games), temperaments)
