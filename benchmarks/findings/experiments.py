"""Which games are played. A scenario has one seed throughout, so its baseline is played only once."""

import copy
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from statistics import fmean

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.files.documents import Document
from hexside.lab.batch import DOCTRINES, Batch, plan_batch
from hexside.lab.bench import Bench
from hexside.lab.effects import Effect
from hexside.lab.entrants import Entrant
from hexside.lab.simulation import Simulation

REGULAR = 4
ARTICLES = {
    "isolation": "Unit Isolation",
    "mccord": "Optional Rules",
    "laskas": "Rock-n-Roll Variant",
    "1940": "Panzer Leader 1940",
    "companies": "Company Dice",
}


@dataclass(frozen=True)
class Sizes:
    """Games in each scenario: for its balance, and each way for the three kinds of comparison."""

    balance: int
    article: int
    quality: int
    temperament: int


@dataclass
class Study:
    """One article. `unplayable` says, by scenario, why it could not be measured there."""

    effects: list[Effect] = field(default_factory=list)
    temperaments: dict[str, list[Effect]] = field(default_factory=dict)
    unplayable: dict[str, str] = field(default_factory=dict)

    @property
    def exercised(self) -> list[Effect]:
        return [effect for effect in self.effects if came_up(effect)]


@dataclass(frozen=True)
class Results:
    sizes: Sizes
    baselines: list[Simulation]
    studies: dict[str, Study]
    planted: list[Effect]  # from the German side the worse to the German side the better
    own: list[Effect]  # from all Regular to the scenario's own qualities

    @property
    def failures(self) -> int:
        effects = [*self.planted, *self.own]
        for study in self.studies.values():
            effects += [effect for each in (study.effects, *study.temperaments.values()) for effect in each]
        arms = [*self.baselines, *(arm for effect in effects for arm in (effect.before, effect.after))]
        return len({id(played) for arm in arms for played in arm.failed})  # batches share their games


class Stopped(Exception):
    """The bench was stopped. Part of a run is not published."""


def came_up(effect: Effect) -> bool:
    return effect.exercised or effect.altered > 0


def baseline(box: catalog.Box, players: tuple[Entrant, ...] = DOCTRINES) -> Batch:
    """Not on the seeds that `balance` uses by default, which flatter the changes that it chose."""
    return plan_batch(box, players, zlib.crc32(box.documents["scenario"]["id"].encode()))


def _edited(batch: Batch, edit: Callable[[Document], None], *rules: str) -> Batch:
    scenario = copy.deepcopy(batch.box.documents["scenario"])
    edit(scenario)
    box = catalog.Box(batch.box.documents | {"scenario": scenario}, batch.box.sources)
    return plan_batch(box, batch.players, batch.seed, rules)


def _switches(batch: Batch, article: str) -> tuple[str, ...]:
    return tuple(switch.id for switch in batch.box.system.switches if article in (switch.id, switch.preset))


def arms_of(batch: Batch, article: str) -> tuple[Batch, Batch]:
    """Without the article and with it. Where a scenario has it always on, it is struck from the file."""
    ids, own = _switches(batch, article), batch.box.rules
    if set(ids) & set(own):
        return _edited(batch, lambda file: file.update(rules=[r for r in own if r not in ids])), batch
    return batch, plan_batch(batch.box, batch.players, batch.seed, [article])


def _companies(side: Document) -> Iterator[Document]:
    return (company for group in side.get("groups", []) for company in group.get("companies", []))


def regraded(batch: Batch, grade: Callable[[str, int], int], rules: str) -> Batch:
    """`grade` gives a company's new quality from its side and its old one. Loose units go with them."""

    def edit(file: Document) -> None:
        for side in file["sides"]:
            for table in (side, *_companies(side)):
                table["quality"] = min(6, max(1, grade(side["id"], table.get("quality", REGULAR))))

    return _edited(batch, edit, rules)


def favoured(batch: Batch, way: int) -> Batch:
    """The German side a grade up and its enemy a grade down, or with -1 the reverse."""
    return regraded(batch, lambda side, old: old + (way if side == "german" else -way), "company-dice")


def better_side(box: catalog.Box) -> str | None:
    """By the mean quality of its companies."""
    means = {
        side["id"]: fmean([each["quality"] for each in _companies(side)] or [side.get("quality", REGULAR)])
        for side in box.documents["scenario"]["sides"]
    }
    return max(means, key=lambda side: means[side]) if len(set(means.values())) > 1 else None


def play(bench: Bench, batches: list[Batch], games: int, stage: str) -> list[Simulation]:
    runs = bench.play(batches, games, stage) if batches else []
    if bench.broken_off:
        raise Stopped
    return [Simulation(batch, played, games) for batch, played in zip(batches, runs, strict=True)]


def _effects(
    bench: Bench, pairs: list[tuple[Batch, Batch]], games: int, stage: str, article: str = ""
) -> list[Effect]:
    arms = play(bench, [batch for pair in pairs for batch in pair], games, stage)
    return [
        Effect(before, after, _switches(after.batch, article) if article else ())
        for before, after in zip(arms[::2], arms[1::2], strict=True)
    ]


def _study(bench: Bench, batches: list[Batch], article: str, sizes: Sizes) -> Study:
    study, pairs = Study(), []
    for batch in [batch for batch in batches if _switches(batch, article)]:
        try:
            pairs.append(arms_of(batch, article))
        except BadInput as error:
            study.unplayable[batch.scenario.id] = str(error).replace(f"{batch.box.sources['scenario']}: ", "")
    study.effects = _effects(bench, pairs, sizes.article, ARTICLES[article], article)
    for temper in catalog.TEMPERAMENTS:
        players = (temper, temper)
        tempered = [(replace(a, players=players), replace(b, players=players)) for a, b in pairs]
        stage = f"{ARTICLES[article]}, {temper}"
        study.temperaments[temper] = _effects(bench, tempered, sizes.temperament, stage, article)
    return study


def experiment(bench: Bench, baselines: list[Simulation], sizes: Sizes) -> Results:
    batches = [simulation.batch for simulation in baselines]
    studies = {article: _study(bench, batches, article, sizes) for article in ARTICLES}
    diced = [batch for batch in batches if _switches(batch, "companies")]
    planted = [(favoured(batch, -1), favoured(batch, 1)) for batch in diced]
    own = [
        (regraded(batch, lambda *_: REGULAR, "companies"), arms_of(batch, "companies")[1])
        for batch in diced
        if better_side(batch.box)
    ]
    return Results(
        sizes,
        baselines,
        studies,
        _effects(bench, planted, sizes.quality, "Planted quality"),
        _effects(bench, own, sizes.quality, "Own quality"),
    )
