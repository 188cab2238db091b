"""Games whose players throw their own dice. An answer is tried on a copy until it has all that it needs."""

from contextlib import suppress

from hexside import api
from hexside.engine.dice import TypedDice
from hexside.engine.errors import NeedsRoll
from hexside.engine.events import Event
from hexside.server.affairs import Throwing
from hexside.server.messages import DiceWanted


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
    throw, who = dice.wanted
    names = {side.id: side.name for side in game.scenario.sides}
    names |= {p["id"]: p["name"] for side in sides for p in game.view(side)["pieces"] if p["hex"]}
    events = trial.journal.events[game.journal.event_column.length :]
    told = {id(roll) for event in events for roll in event.rolls}
    rolls = trial.journal.rolls[game.journal.roll_column.length :]
    return {
        "purpose": throw.purpose.replace("-", " "),
        "who": names.get(who, ""),
        "count": throw.count,
        "shade": throw.shade,
        "events": [event.view() for event in events if any(map(event.known_to, sides))],
        "untold": [
            {"purpose": roll.purpose, "faces": roll.faces, "shade": roll.shade}
            for roll in rolls
            if id(roll) not in told and not roll.purpose.endswith("-draw")
        ],
    }
