"""A turn in which either side acts whenever the case says so."""

from typing import Any

from hexside.engine.decisions import Action, Decision
from hexside.engine.game import Game
from hexside.engine.procedures import Procedure, TurnOrder

_SLOT = "referee"


class FreeOrder(TurnOrder[Any]):
    def next_segment(self, game: Game) -> Procedure[Any] | None:
        return None if game.slot(_SLOT).pop("turn over", False) else Floor()


class Floor(Procedure[Any]):
    """Waits to be told which side has the next segment, or that the turn is over."""

    def copy(self) -> "Floor":
        return Floor()

    def advance(self, game: Game) -> Decision:
        actions = [Action("segment", f"segment {side}") for side in game.scenario.side_ids]
        return Decision(
            game.scenario.side_ids[0], "floor", "Who acts?", [*actions, Action("next", "next turn")]
        )

    def choose(self, game: Game, action: Action) -> None:
        self.done = True
        if action.verb == "next":
            game.slot(_SLOT)["turn over"] = True
        else:
            game.run([game.rules.sequence.segment(game.scenario.side_ids.index(action.last_word))])
