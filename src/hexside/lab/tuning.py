"""The search for the smallest change that evens a scenario, in as few games as it can."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from hexside.engine.errors import BadInput
from hexside.engine.events import counted
from hexside.lab import revision
from hexside.lab.batch import Batch, plan_batch
from hexside.lab.bench import Bench
from hexside.lab.changes import Change, Dial
from hexside.lab.simulation import MOST_DRAWS, Simulation

AIM = (0.4, 0.6)  # narrower than what counts as balanced, since the best of many tries is partly luck
MOST_CHANGES = 3
_MOST_ROUNDS = 5
_MOST_PAIRS = 15
_FIRST_GAMES = 8
_AS_WELL = 0.05  # scores that differ by less do about as well
_PRICE = 0.2  # in score, of moving a dial by its whole scale
_STRIDES = (1, 2, 4, 7, 11)

Plan = frozenset[tuple[int, int]]  # the numbers of some dials, each with its offset


@dataclass(frozen=True)
class Attempt:
    """Changes that were tried together, and all the games that they were given."""

    changes: tuple[str, ...]
    simulation: Simulation


def draw_share(simulation: Simulation) -> float:
    return simulation.draws / max(1, len(simulation.finished))


def within(simulation: Simulation, band: tuple[float, float]) -> bool:
    fair = band[0] <= simulation.score.value <= band[1]
    return bool(simulation.finished) and fair and draw_share(simulation) < MOST_DRAWS


def miss(simulation: Simulation) -> float:
    """How far it is from even. Draws beyond a quarter count too, or nothing but draws would be perfect."""
    if not simulation.finished:
        return math.inf
    return abs(simulation.score.value - 0.5) + max(0.0, draw_share(simulation) - 0.25)


class Search:
    """Each round tries the plans one step from the best so far, and halves them until one is left."""

    def __init__(self, bench: Bench, original: Simulation, dials: list[Dial]) -> None:
        self.bench = bench
        self.original = original
        self.dials = dials
        self.results: dict[Plan, Simulation] = {frozenset(): original}
        self.stopped = False

    def changes(self, plan: Plan) -> list[Change]:
        return [self.dials[number].turned(offset) for number, offset in sorted(plan)]

    def attempt(self, plan: Plan) -> Attempt:
        return Attempt(tuple(change.words for change in self.changes(plan)), self.results[plan])

    @property
    def tried(self) -> list[Attempt]:
        """Those that lasted longest first, and then the most even."""
        played = [plan for plan, result in self.results.items() if plan and result.games]
        played.sort(key=lambda plan: (-self.results[plan].games, self._rank(plan, frozenset())))
        return [self.attempt(plan) for plan in played]

    def run(self) -> Plan:
        """The best plan, which is empty if none helps."""
        best: Plan = frozenset()
        for number in range(1, _MOST_ROUNDS + 1):
            even = within(self.results[best], AIM)
            found = self._halve(self._smaller(best) if even else self._further(best), best, f"Round {number}")
            if not best and not self._better(found, best):
                found = self._halve(self._pairs(), best, "Pairs")
            if self.stopped or not self._better(found, best):
                break
            best = found
        return best

    def _size(self, plan: Plan) -> float:
        return math.fsum(abs(offset) / self.dials[number].scale for number, offset in plan) + len(plan) / 4

    def _rank(self, plan: Plan, best: Plan) -> tuple[bool, float, float]:
        """Of two that do alike the smaller is first; but if neither helps yet, the larger is likelier to."""
        result, size = self.results[plan], self._size(plan)
        if within(result, AIM):
            return False, max(miss(result), _AS_WELL) + _PRICE * size, size
        return True, self._gap(plan), size if self._gap(plan) < self._gap(best) else -size

    def _gap(self, plan: Plan) -> float:
        """To go too far is better than to fall as short, since the cure then lies between."""
        result = self.results[plan]
        overshot = (result.score.value - 0.5) * (self.original.score.value - 0.5) < 0
        return miss(result) * (0.75 if overshot else 1.0)

    def _better(self, plan: Plan, best: Plan) -> bool:
        if within(self.results[plan], AIM) or within(self.results[best], AIM):
            return self._rank(plan, best) < self._rank(best, best)
        return self._gap(plan) < self._gap(best) - _AS_WELL / 2

    def _offsets(self, number: int, start: int, result: Simulation) -> Iterator[int]:
        """In growing strides, and only those ways that may help."""
        dial, score = self.dials[number], result.score.value
        either = dial.helps is None or AIM[0] <= score <= AIM[1]  # draws are the trouble
        for way in (1, -1) if either else (1 if dial.helps == (score > 0.5) else -1,):
            room = dial.most - start if way > 0 else start - dial.least
            for stride in sorted({min(stride, room) for stride in _STRIDES} - {0}):
                yield start + way * stride

    def _further(self, best: Plan) -> Iterator[Plan]:
        offsets = dict(best)
        for number in range(len(self.dials)):
            if number in offsets or len(best) < MOST_CHANGES:
                for offset in self._offsets(number, offsets.get(number, 0), self.results[best]):
                    yield _with(best, number, offset)

    def _smaller(self, best: Plan) -> Iterator[Plan]:
        for number, offset in sorted(best):
            for less in dict.fromkeys((abs(offset) - 1, abs(offset) // 2, 1, 0)):
                yield _with(best, number, less if offset > 0 else -less)

    def _pairs(self) -> Iterator[Plan]:
        """A side that has two ways to win may be untouched by any one change."""
        furthest = [
            (number, offsets[-1])
            for number, dial in enumerate(self.dials)
            if dial.helps is not None and (offsets := list(self._offsets(number, 0, self.original)))
        ]
        pairs = sorted(combinations(furthest, 2), key=lambda pair: pair[1][0])
        yield from map(frozenset, pairs[:_MOST_PAIRS])

    def _batch(self, plan: Plan) -> Batch | None:
        """None if the scenario would not be valid."""
        batch = self.original.batch
        box = revision.changed(batch.box, self.changes(plan))
        try:
            return plan_batch(box, batch.players, batch.seed, batch.rules, batch.settings)
        except BadInput:
            return None

    def _halve(self, plans: Iterator[Plan], best: Plan, stage: str) -> Plan:
        """The better half play on to twice as many games. `best` stands if there is nothing new to try."""
        batches = {p: batch for p in plans if p not in self.results and (batch := self._batch(p))}
        field, most = list(batches), self.original.wanted
        games = min(most, max(_FIRST_GAMES, most // 16))
        while field and not self.stopped:
            told = f"{stage}: {counted(len(field), 'change')}"
            runs = self.bench.play([batches[plan] for plan in field], games, told)
            for plan, played in zip(field, runs, strict=True):
                self.results[plan] = Simulation(batches[plan], played, games)
            self.stopped = len(runs[0]) < games
            field.sort(key=lambda plan: self._rank(plan, best))
            if games == most:
                return field[0]
            field, games = field[: max(2, math.ceil(len(field) / 2))], min(most, 2 * games)
        return best


def _with(plan: Plan, number: int, offset: int) -> Plan:
    return frozenset((n, each) for n, each in (dict(plan) | {number: offset}).items() if each)
