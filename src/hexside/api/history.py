"""A game as it stood earlier, played again from its checkpoints."""

from collections.abc import Iterator

from hexside.api import interjections
from hexside.api.game import Game
from hexside.engine.dice import RecordedDice, dice_after
from hexside.engine.errors import BadInput, HexsideError
from hexside.engine.journal import Checkpoint, Column, Journal


def retrace(game: Game) -> Iterator[Game]:
    """One other game, before the first action and after each. It holds the recorded dice, and no more.

    What corrected rules now refuse is passed over, as far as the next checkpoint.
    """
    journal = game.journal
    assert journal.latest is not None
    again = _from(game, None)
    yield again
    while (done := again.journal.action_column.length) < len(journal.actions):
        leap = next((c for c in journal.checkpoints if c.resumed and c.actions == done + 1), None)
        try:
            if leap is None:
                interjections.play(again, journal.actions[done])
        except HexsideError:
            leap = next((c for c in [*journal.checkpoints, journal.latest] if c.actions > done), None)
            if leap is None:
                return
        if leap is not None:
            again.core = _from(game, leap).core
        yield again


def rewound(game: Game, actions: int) -> Game:
    """A game of its own, after so many of the actions and with no orders under way."""
    start = next((c for c in reversed(game.journal.checkpoints) if c.actions <= actions), None)
    try:
        earlier = _from(game, start)
        for entry in game.journal.actions[start.actions if start else 0 : actions]:
            interjections.play(earlier, entry)
    except HexsideError:  # the cause may name a secret
        raise BadInput(
            "this version's rules refuse part of that turn, so play cannot go back there"
        ) from None
    earlier.core.dice = dice_after(earlier.journal.rolls, game.seed)
    return earlier


def _from(game: Game, start: Checkpoint | None) -> Game:
    """At the first decision after the checkpoint, or of the game."""
    whole, switches = game.journal, game.core.rules.switches
    core = game.box.blueprint(switches).start(switches)
    core.journal = journal = Journal()
    if start is not None:
        try:
            core.resume(start.position())
        except (LookupError, ValueError, TypeError, AttributeError):
            raise BadInput("the record is damaged: an earlier position does not fit its scenario") from None
        journal.action_column = Column(whole.actions[: start.actions])
        journal.roll_column = Column(whole.rolls[: start.rolls])
        journal.event_column = Column(whole.events[: start.events])
        before = whole.checkpoints.index(start) if start in whole.checkpoints else len(whole.checkpoints)
        journal.checkpoints = whole.checkpoints[: before + start.resumed]  # any other is taken again
    core.dice = RecordedDice(whole.rolls[journal.roll_column.length :])
    core.proceed()
    return Game(game.box, core, game.seed)
