"""A player answers decisions, knowing only what its side may know."""

from functools import cached_property
from typing import Protocol

from hexside.engine.game import Game


class Seat:
    """What a player is handed when the decision is its own."""

    def __init__(self, game: Game) -> None:
        assert game.pending is not None
        self._game = game
        self.decision = game.pending
        self.side = game.scenario.side_ids.index(game.pending.side)

    @cached_property
    def picture(self) -> Game:
        """The player's own copy of the game, without the enemy's secrets and without dice."""
        return self._game.seen_by(self.side)


class Player(Protocol):
    def answer(self, seat: Seat) -> str:
        """An action's notation, or orders."""
