"""Undo: how far it is free, and the game as it then stands."""

from hexside import api
from hexside.api import history, interjections
from hexside.drawing.markers import UNKNOWN
from hexside.files import records
from hexside.server.affairs import Mark


def mark_of(game: api.Game, side: str) -> Mark:
    orders = records.orders_data(game.scripts)
    return Mark.model_validate({"side": side, "actions": game.journal.action_column.length, "orders": orders})


def game_at(game: api.Game, mark: Mark) -> api.Game:
    earlier = history.rewound(game, mark.actions)
    earlier.scripts = records.build_scripts(mark.orders, earlier.core.rests, earlier.core.surprises)
    return earlier


def notes_since(game: api.Game, mark: Mark) -> list[str]:
    """These stay in the log, so that one undo cannot wipe out the trace of another."""
    return list(filter(interjections.outlasts_undo, game.journal.actions[mark.actions :]))


def is_free(game: api.Game, mark: Mark) -> bool:
    """Nothing has been rolled or revealed since, and every decision has been that side's."""
    again = history.rewound(game, mark.actions)
    if again.journal.roll_column.length != game.journal.roll_column.length:
        return False
    unknown = _unknown(again, mark.side)
    for entry in game.journal.actions[mark.actions :]:
        if interjections.is_interjection(entry):
            return False
        again.core.play(entry)
        if again.core.pending is None or again.core.pending.side != mark.side:
            return False
    return _unknown(again, mark.side) == unknown


def _unknown(game: api.Game, side: str) -> object:
    view = game.view(side)
    hidden = [piece["id"] for piece in view["pieces"] if piece["where"] == "hidden"]
    return hidden, [marker for marker in view["markers"] if marker["text"] == UNKNOWN], game.core.surprises
