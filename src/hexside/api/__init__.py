"""The public `Game`, around the engine's, and the ways to come by one."""

from hexside.api.game import Game, new_game
from hexside.api.loading import from_record, load, verify

__all__ = ["Game", "from_record", "load", "new_game", "verify"]
