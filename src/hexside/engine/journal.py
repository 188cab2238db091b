"""All that has happened in a game, with checkpoints from which it can be taken up again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar

from hexside.engine.dice import Roll
from hexside.engine.events import Event

if TYPE_CHECKING:
    from hexside.engine.game import Game

T = TypeVar("T")
_MOST_BORROWED: Final = 32


class Column(Generic[T]):
    """A list that only grows. So a copy can borrow the entries so far, until someone reads them all."""

    def __init__(self, entries: list[T]) -> None:
        self._borrowed: list[tuple[list[T], int]] = []  # each with how many of its entries count
        self._own = entries
        self.length = len(entries)

    def append(self, entry: T) -> None:
        self._own.append(entry)
        self.length += 1

    def whole(self) -> list[T]:
        """Do not change it."""
        if self._borrowed:
            self._own = [entry for part, count in self._borrowed for entry in part[:count]] + self._own
            self._borrowed = []
        return self._own

    def copy(self) -> Column[T]:
        own = self.whole() if len(self._borrowed) >= _MOST_BORROWED else self._own
        twin: Column[T] = Column([])
        twin._borrowed = [*self._borrowed, (own, len(own))]
        twin.length = self.length
        return twin


class Checkpoint:
    """A position between segments, and how many actions, rolls and events came before it."""

    def __init__(self, actions: int, rolls: int, events: int, position: dict[str, Any] | Game) -> None:
        self.actions = actions
        self.rolls = rolls
        self.events = events
        self.resumed = False  # play was taken up here because the rules refused what followed it
        self._position = position

    def position(self) -> dict[str, Any]:
        # Most are superseded unread, and a snapshot is cheaper than the plain data.
        if not isinstance(self._position, dict):
            self._position = self._position.position()
        return self._position


class Journal:
    def __init__(
        self,
        actions: Column[str] | None = None,
        rolls: Column[Roll] | None = None,
        events: Column[Event] | None = None,
    ) -> None:
        self.action_column = actions or Column([])
        self.roll_column = rolls or Column([])
        self.event_column = events or Column([])
        self.checkpoints: list[Checkpoint] = []  # one a turn
        self._latest: Checkpoint | None = None
        self._spare: Game | None = None  # the latest snapshot, while nothing else can read it

    @property
    def actions(self) -> list[str]:
        return self.action_column.whole()

    @property
    def rolls(self) -> list[Roll]:
        return self.roll_column.whole()

    @property
    def events(self) -> list[Event]:
        return self.event_column.whole()

    @property
    def latest(self) -> Checkpoint | None:
        self._spare = None
        return self._latest

    @latest.setter
    def latest(self, checkpoint: Checkpoint | None) -> None:
        self._latest = checkpoint

    def mark(self, position: dict[str, Any] | Game) -> Checkpoint:
        """A checkpoint after all that has happened so far."""
        return Checkpoint(
            self.action_column.length, self.roll_column.length, self.event_column.length, position
        )

    def rest(self, game: Game, between_turns: bool) -> None:
        snapshot = game.snapshot(self._spare)
        self._latest = latest = self.mark(snapshot)
        self._spare = None if between_turns else snapshot
        if between_turns:
            self.checkpoints.append(latest)

    def copy(self) -> Journal:
        twin = Journal(self.action_column.copy(), self.roll_column.copy(), self.event_column.copy())
        twin.checkpoints = self.checkpoints.copy()
        twin.latest = self.latest
        return twin
