"""Games whose players throw their own dice. An answer is tried on a copy until it has all that it needs."""

from contextlib import suppress

from hexside import api
from hexside.engine.dice import Roll, TypedDice
from hexside.engine.errors import NeedsRoll
from hexside.engine.events import Event, listed
from hexside.server.affairs import Throwing
from hexside.server.messages import DiceWanted


def _in_words(purpose: str) -> str:
    return "anti-tank fire" if purpose == "anti-tank" else purpose.replace("-", " ")


def credits(rolls: list[Roll], typists: dict[int, str]) -> str:
    """The log's line on who gave which of an answer's rolls. Lots and secret rolls have no typist."""
    given: dict[str, list[str]] = {}
    for place, typist in typists.items():
        roll = rolls[place]
        given.setdefault(typist, []).append(f"{'+'.join(map(str, roll.faces))} ({_in_words(roll.purpose)})")
    return " ".join(f"{typist} {listed(each)}." for typist, each in given.items())


def _tried(game: api.Game, throwing: Throwing) -> tuple[api.Game, TypedDice]:
    trial = game.clone()
    trial.core.dice = dice = TypedDice(throwing.typed, trial.core.dice)
    with suppress(NeedsRoll):
        trial.apply(throwing.answer)
    return trial, dice


def carry_out(game: api.Game, throwing: Throwing) -> list[Event] | None:
    """None if it needs another roll, and then the game has not changed."""
    if _tried(game, throwing)[1].wanted:
        return None
    spare, before = game.core.dice, game.journal.roll_column.length
    game.core.dice = TypedDice(throwing.typed, spare)
    events = game.apply(throwing.answer)
    game.core.dice = spare
    for roll in game.journal.rolls[before:]:
        spare.note(roll)
    return events


def wanted(game: api.Game, throwing: Throwing, sides: list[str | None]) -> DiceWanted:
    """The next roll, for one who knows what those sides know."""
    trial, dice = _tried(game, throwing)
    assert dice.wanted is not None
    throw = dice.wanted
    events = trial.journal.events[game.journal.event_column.length :]
    told = {id(roll) for event in events for roll in event.rolls}
    rolls = trial.journal.rolls[game.journal.roll_column.length :]
    return {
        "purpose": _in_words(throw.purpose),
        "about": dice.about,
        "count": throw.count,
        "shade": throw.shade,
        "events": [event.view() for event in events if any(map(event.known_to, sides))],
        "untold": [
            {"purpose": _in_words(roll.purpose), "faces": roll.faces, "shade": roll.shade}
            for roll in rolls
            if id(roll) not in told and not roll.purpose.endswith("-draw")
        ],
    }
