"""Orders tried out on a copy of the side's own picture, and the actions that they came to."""

from dataclasses import dataclass, field

from hexside.engine.decisions import Decision, Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.script import Task
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.steps import STEPS, TITLES


@dataclass
class Leg:
    """One unit's move under one order. `start` is NO_HEX from off the map, and costs are in half points."""

    order: str
    piece: int
    start: int
    hexes: list[int] = field(default_factory=list)
    spent: int = 0
    allowance: int = 0


def refuse(refusal: Refusal | None, subject: str) -> None:
    if refusal is not None:
        raise refusal.error(subject)


class Rehearsal:
    """With `forecasting`, `game.skipped` gathers the rolls and questions that the orders would meet."""

    def __init__(self, picture: Battle, forecasting: bool = False) -> None:
        assert picture.pending is not None
        self.game = picture.rehearsal(forecasting)
        self.side = picture.scenario.side_ids.index(picture.pending.side)
        self.tasks: list[Task] = []
        self.legs: list[Leg] = []
        self.noted_before: dict[str, int] = {}  # by order, how many had been skipped before it
        self.step = picture.step or picture.pending.kind

    @property
    def pending(self) -> Decision | None:
        """The side's own decision, if it still has the say."""
        pending = self.game.pending
        return pending if pending and pending.side == self.game.scenario.side_ids[self.side] else None

    @property
    def kind(self) -> str:
        return self.pending.kind if self.pending else ""

    def allows(self, action: str) -> bool:
        return self.pending is not None and self.pending.find(action) is not None

    def need_step(self, step: str, text: str) -> None:
        if self.kind == step:
            return
        now = self.step
        if now not in STEPS or (now == step and self.pending is not None):
            raise self._objection(text)
        if STEPS.index(now) < STEPS.index(step):
            raise IllegalAction(
                f"'{TITLES[step]}' comes later in the segment; end '{TITLES[now]}' first", "PL 3.2"
            )
        raise IllegalAction(f"'{TITLES[step]}' is over for this segment", "PL 3.2")

    def start(self, action: str) -> None:
        """An action that begins a task. If events make it illegal, the whole task is dropped."""
        self.tasks.append(Task(self.kind, []))
        self.do(action)

    def do(self, action: str) -> None:
        if not self.allows(action):
            raise self._objection(action)
        if not self.tasks:
            self.tasks.append(Task(self.kind, []))
        self.tasks[-1].actions.append(action)
        self.game.play(action)

    def _objection(self, text: str) -> IllegalAction:
        if self.pending is None:
            return IllegalAction(f"'{text[:80]}' comes after this step is over", "PL 3.2")
        return self.game.objection(text)
