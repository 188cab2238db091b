"""The rules run as a stack of procedures, each plain data, so that a game clones in mid-move."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import Action, Decision
from hexside.engine.errors import IllegalAction

if TYPE_CHECKING:
    from hexside.engine.game import Game

G = TypeVar("G", bound="Game")


@mypyc_attr(allow_interpreted_subclasses=True)
class Procedure(Generic[G]):
    """A part of the rules that is under way.

    The game calls `advance` on the topmost one until that returns a decision. A procedure hands work to
    others with `game.run`, and is advanced again after them unless it has set `done`.
    """

    # It needs dice or the enemy's answer, so a rehearsal of orders notes it and goes on without it.
    uncertain: ClassVar[bool] = False

    def __init__(self) -> None:
        self.done = False

    def advance(self, game: G) -> Decision | None:
        raise NotImplementedError

    def choose(self, game: G, action: Action) -> None:
        """Carry out a legal answer to this procedure's decision."""
        raise NotImplementedError

    def objection(self, game: G, action: Action) -> IllegalAction | None:
        """Why an action that is not among the legal ones is refused, if the rules have a reason."""
        return None

    def copy(self) -> Procedure[G]:
        """A twin that shares nothing that can change."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Deed(Procedure[G]):
    """A procedure that asks nothing and never changes, so clones share it."""

    def perform(self, game: G) -> None:
        raise NotImplementedError

    def advance(self, game: G) -> Decision | None:
        game.stack.pop()
        self.perform(game)
        return None

    def copy(self) -> Procedure[G]:
        return self


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnOrder(Generic[G]):
    """Who acts next within a turn. It keeps no state of its own, and a switch may replace it whole."""

    def next_segment(self, game: G) -> Procedure[G] | None:
        """The next segment or phase, or None when the turn's action is over."""
        raise NotImplementedError


class SequenceOfPlay(Generic[G]):
    """What a game system does round the turn's action."""

    def set_up(self, game: G) -> list[Procedure[G]]:
        raise NotImplementedError

    def open_turn(self, game: G) -> list[Procedure[G]]:
        raise NotImplementedError

    def turn_order(self) -> TurnOrder[G]:
        raise NotImplementedError

    def segment(self, side: int) -> Procedure[G]:
        """One segment for that side, for an order of the turn to hand out."""
        raise NotImplementedError

    def close_turn(self, game: G) -> list[Procedure[G]]:
        raise NotImplementedError


class Skipped:
    """An uncertain procedure that a rehearsal passed over, and the position that it would have met."""

    def __init__(self, procedure: Procedure[Any], game: Game) -> None:
        self.procedure = procedure
        self.game = game
