"""A house rule without code, as a game system gets it: clauses of when, if and then."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

from hexside.engine.dice import Throw
from hexside.engine.events import Modifier
from hexside.engine.game import Game
from hexside.engine.odds import falls
from hexside.engine.switches import Switch

SHOT, MOVE, MORALE_CHECK, TURN_START = OCCASIONS = ("shot", "move", "morale-check", "turn-start")

MODIFIER, SHIFT, ALLOWANCE = CHANGES = ("modifier", "shift", "allowance")  # the other effects are harms
CHECK, DISRUPTION, DEMORALIZATION, DISPERSAL = "check", "disruption", "demoralization", "dispersal"
STEP_LOSS, ELIMINATION = "step-loss", "elimination"

FIRER, TARGET = "firer", "target"
HILL = "hill"  # a terrain beside the chart's: any hex above level 0
STAGE = 2  # after our own switches, so that an allowance adds to a doubled factor

# For computer players: roughly what each harm costs, in steps or units.
_COSTS = {CHECK: 0.12, DISRUPTION: 0.3, DISPERSAL: 0.3, DEMORALIZATION: 0.6, STEP_LOSS: 1.0, ELIMINATION: 1.5}


@lru_cache(maxsize=1024)
def word(text: str) -> str:
    """A name as clauses have it, however it was typed."""
    return "-".join(text.lower().replace("_", " ").replace("-", " ").split())


@dataclass(frozen=True)
class Span:
    """Whole numbers from one to another. An end that is None is open."""

    least: int | None = None
    most: int | None = None

    def __contains__(self, number: int) -> bool:
        return (self.least is None or self.least <= number) and (self.most is None or number <= self.most)

    def __bool__(self) -> bool:
        return self.least is not None or self.most is not None


@dataclass(frozen=True)
class Who:
    """A piece fits if it has one entry of each list that is not empty."""

    classes: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    terrain: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()

    @property
    def needs_a_piece(self) -> bool:
        return bool(self.classes or self.states or self.terrain)

    def admits_side(self, game: Game, side: int) -> bool:
        return not self.sides or word(game.scenario.side_ids[side]) in self.sides

    def admits_hex(self, game: Game, hex_: int) -> bool:
        if not self.terrain or hex_ < 0:
            return not self.terrain
        map_ = game.scenario.map
        return word(map_.terrain[hex_]) in self.terrain or (HILL in self.terrain and map_.levels[hex_] > 0)


@dataclass(frozen=True)
class Clause:
    """`firer`, `target`, `fire`, `opportunity` and `on` are a shot's, and `passed` is a morale check's."""

    when: str
    then: str
    amount: int
    on: str
    fire: tuple[str, ...]
    opportunity: bool | None
    firer: Who
    target: Who
    unit: Who
    range: Span
    roll: Span
    turns: Span
    passed: bool | None

    @property
    def harms(self) -> bool:
        return self.then not in CHANGES

    def follows(self, roll: int, passed: bool) -> bool:
        return roll in self.roll and self.passed in (None, passed)

    def in_range_of(self, game: Game, hex_: int, enemies: Iterable[Any]) -> bool:
        """Of the nearest of these pieces. Without any, the enemy is as far away as can be."""
        if hex_ < 0:
            return False
        ranges = [game.grid.distance(hex_, enemy.hex) for enemy in enemies if enemy.hex >= 0]
        return min(ranges) in self.range if ranges else self.range.most is None

    def likely_cost(self, throw: Throw) -> float:
        cases = sum(count for faces, count in falls(throw, False) if sum(faces) in self.roll)
        return _COSTS[self.then] * cases / float(throw.sides**throw.count)


class Clauses:
    """What either system's switch has of its house rule."""

    id: ClassVar[str]
    title: ClassVar[str]
    clauses: ClassVar[tuple[Clause, ...]] = ()
    sentences: ClassVar[tuple[str, ...]] = ()

    def changes(self, when: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.when == when and not clause.harms]

    def harms(self, when: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.when == when and clause.harms]

    def modifier(self, clause: Clause) -> Modifier:
        return Modifier(self.title, clause.amount, self.id)

    def perils(
        self, here: int, hexes: list[int], throw: Throw, holds: Callable[[Clause, int], bool]
    ) -> dict[int, float]:
        """As advice: what a piece that stands `here` is likely to lose by standing in each hex."""
        advice: dict[int, float] = {}
        for clause in self.harms(MOVE) + self.harms(TURN_START):
            cost = clause.likely_cost(throw)
            for hex_ in hexes:
                if (clause.when != MOVE or hex_ != here) and holds(clause, hex_):
                    advice[hex_] = advice.get(hex_, 0.0) - cost
        return advice


@dataclass(frozen=True)
class Vocabulary:
    """What clauses can say in one game system. The mappings give each word as a sentence has it."""

    title: str
    systems: tuple[str, ...]
    classes: Mapping[str, str]
    unarmed: tuple[str, ...]  # the classes that are never a firer
    states: Mapping[str, str]
    resting: tuple[str, ...]  # the states that a moving unit never has
    fires: Mapping[str, str]
    usual_fires: tuple[str, ...]  # what a clause means that names none
    on_the_roll: tuple[str, ...]  # the fires whose modifier is no column shift
    one_die: tuple[str, ...]  # those that roll one, whatever `dice` says
    mutual: tuple[str, ...]  # those fought within one hex, in which harm can fall only on the target
    aerial: tuple[str, ...]  # those whose firer is no unit
    dice: int
    shot_changes: tuple[str, ...]
    harms: tuple[str, ...]
    synonyms: Mapping[str, str]  # the other system's words for its effects
    morale_note: str  # what a writer must know of its morale checks
    hooks: Callable[[tuple[Clause, ...]], list[type[Switch[Any]]]]  # the classes whose hooks these need

    def effects(self, when: str) -> tuple[str, ...]:
        if when == MORALE_CHECK:  # a check that led to a check might never end
            return (MODIFIER, *(harm for harm in self.harms if harm != CHECK))
        return (*{SHOT: self.shot_changes, MOVE: (ALLOWANCE,)}.get(when, ()), *self.harms)
