"""What is left of a side's orders: actions that wait for their decisions."""

from __future__ import annotations

from hexside.engine.decisions import Action
from hexside.engine.game import Game


class Task:
    """The actions of one order. The first of them answers a decision of the given `kind`."""

    def __init__(self, kind: str, actions: list[str]) -> None:
        self.kind = kind
        self.actions = actions


class Script:
    """Orders, expanded. They survive interruptions such as opportunity fire, and lapse with their segment.

    An action that events have made illegal is dropped. If that leaves a question open, as when a target
    is gone, the player answers it, and the later orders then go on. After a surprise, such as a hidden
    enemy, he gives them anew.
    """

    def __init__(self, side: str, rests: int, surprises: int, tasks: list[Task], current: list[str]) -> None:
        self.side = side
        self.rests = rests
        self.surprises = surprises
        self.tasks = tasks
        self.current = current

    def lapsed(self, game: Game) -> bool:
        return game.rests != self.rests or not (self.tasks or self.current)

    def next_action(self, game: Game) -> Action | None:
        if game.surprises != self.surprises:
            self.surprises = game.surprises
            self.tasks = []
            self.current = self.current if len(self.current) == 1 else []  # it only ends the order
        decision = game.pending
        if decision is None or decision.side != self.side or self.lapsed(game):
            return None
        while self.current or self.tasks:
            if not self.current:
                if self.tasks[0].kind != decision.kind:
                    return None
                task = self.tasks.pop(0)
                if decision.find(task.actions[0]) is None:
                    continue
                self.current = task.actions.copy()
            action = decision.find(self.current[0])
            if action is None and decision.aside:
                return None
            self.current.pop(0)
            if action is not None:
                return action
        return None

    def copy(self) -> Script:
        return Script(self.side, self.rests, self.surprises, self.tasks.copy(), self.current.copy())
