"""All that has happened in a game, with checkpoints from which it can be taken up again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hexside.engine.dice import Roll
from hexside.engine.events import Event

if TYPE_CHECKING:
    from hexside.engine.game import Game


class Checkpoint:
    """A position between segments, and how many actions, rolls and events came before it."""

    def __init__(self, actions: int, rolls: int, events: int, position: dict[str, Any] | Game) -> None:
        self.actions = actions
        self.rolls = rolls
        self.events = events
        self.resumed = False  # play was taken up here because the rules refused what followed it
        self._position = position

    def position(self) -> dict[str, Any]:
        # Most are superseded unread, and a clone is cheaper than the plain data.
        if not isinstance(self._position, dict):
            self._position = self._position.position()
        return self._position


class Journal:
    def __init__(self) -> None:
        self.actions: list[str] = []
        self.rolls: list[Roll] = []
        self.events: list[Event] = []
        self.checkpoints: list[Checkpoint] = []  # one a turn
        self.latest: Checkpoint | None = None

    def rest(self, game: Game, between_turns: bool) -> None:
        self.latest = Checkpoint(len(self.actions), len(self.rolls), len(self.events), game.clone())
        if between_turns:
            self.checkpoints.append(self.latest)

    def copy(self) -> Journal:
        twin = Journal()
        twin.actions = self.actions.copy()
        twin.rolls = self.rolls.copy()
        twin.events = self.events.copy()
        twin.checkpoints = self.checkpoints.copy()
        twin.latest = self.latest
        return twin
