"""What the players do outside the rules. Each stands among the journal's actions, so that it replays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from hexside.engine.decisions import NOBODY
from hexside.engine.errors import IllegalAction
from hexside.engine.game import OVER
from hexside.engine.victory import Outcome

if TYPE_CHECKING:
    from hexside.api.game import Game

Kind = Literal["resignation", "umpire", "take-back", "table", "dice"]
_SIGN = "!"
_LASTING = ("take-back", "table")
_NOTES = (*_LASTING, "dice")  # these only add a line to the log


def interject(game: Game, kind: Kind, side: str, words: str = "") -> None:
    """Raises IllegalAction, and then nothing has changed."""
    check(game, kind, side, words)
    play(game, _entry(kind, side, words))


def check(game: Game, kind: Kind, side: str, words: str) -> None:
    play(game.clone(), _entry(kind, side, words))


def _entry(kind: Kind, side: str, words: str) -> str:
    return " ".join([f"{_SIGN}{kind}", side, *words.split()])


def outlasts_undo(entry: str) -> bool:
    return entry.startswith(tuple(f"{_SIGN}{kind} " for kind in _LASTING))


def is_interjection(entry: str) -> bool:
    return entry.startswith(_SIGN)


def play(game: Game, entry: str) -> None:
    """Carry out an entry of a journal: an action or an interjection."""
    core = game.core
    if not is_interjection(entry):
        core.play(entry)
        return
    kind, side_id, words = [*entry.removeprefix(_SIGN).split(" ", 2), "", ""][:3]
    if side_id not in game.sides:
        raise IllegalAction(f"'{entry[:80]}' names no side")
    if core.pending is None and kind not in _NOTES:
        raise IllegalAction("the game is over")
    side, core.events = game.sides.index(side_id), []
    if core.journal is not None:
        core.journal.action_column.append(entry)
    if kind in _NOTES:
        core.tell(kind, side, words, "")
    elif kind == "resignation":
        _resign(game, side)
    elif kind == "umpire":
        game.scripts = []
        game.box.system.amend(core, side, words)
    else:
        raise IllegalAction(f"'{entry[:80]}' is nothing that a player can do")


def _resign(game: Game, side: int) -> None:
    core, game.scripts = game.core, []
    core.phase, core.pending, core.stack = OVER, None, []
    core.outcome = Outcome(game.sides[1 - side], "", f"{core.side_name(1 - side)} victory by resignation")
    core.tell("resignation", side, f"The {core.side_name(side)} side resigns.", "")
    core.tell("verdict", NOBODY, f"{core.outcome.text}.", "", dict(core.outcome.view()))
