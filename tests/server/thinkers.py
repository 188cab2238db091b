"""Stand-ins for `search`: one that thinks for as long as a test wishes, and one that is told what to say."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pytest

from hexside import catalog

SLOW = ("deploy", "segment", "vehicles")
PLAN = "hold <b>fast</b>"
ACTIVATION = (
    "activate lt-1 to move; activate inf-1 to move; activate inf-2 to move; activate hmg-1 to move; begin;"
    " pick inf-1; with lt-1; step 0302; step 0202; halt; pick inf-2; step 0302; step 0202; halt;"
    " pick hmg-1; dig"
)


class Scripted:
    """Answers from a list, and then passively."""

    def __init__(self, actions):
        self.actions = actions.split("; ")

    def answer(self, seat):
        return self.actions.pop(0) if self.actions else seat.decision.passive.text


class Study:
    """Shared by all the stand-ins. They think until it is `open`."""

    def __init__(self) -> None:
        self.open = threading.Event()
        self.open.set()
        self.kinds = SLOW
        self.thoughts = 0
        self.fault: Exception | None = None


class SlowPlayer:
    plan = PLAN

    def __init__(self, doctrine, study: Study) -> None:
        self.doctrine = doctrine
        self.study = study

    def ponders(self, seat) -> bool:
        return seat.decision.kind in self.study.kinds

    def answer(self, seat) -> str:
        if self.ponders(seat):
            self.study.thoughts += 1
            assert self.study.open.wait(60)
            if self.study.fault:
                raise self.study.fault
        return self.doctrine.answer(seat)


@contextmanager
def slow_search() -> Iterator[Study]:
    study, real = Study(), catalog.player

    def player(name, system, seed=None):
        return (
            SlowPlayer(real("doctrine", system, seed), study)
            if name == "search"
            else real(name, system, seed)
        )

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalog, "player", player)
        patch.setattr("hexside.server.thought.PATIENCE_SECONDS", 0.05)
        yield study
        study.open.set()
