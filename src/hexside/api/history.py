"""A game as it stood earlier, played again from its checkpoints."""

from collections.abc import Iterator

from hexside.api import interjections
from hexside.api.game import Game
from hexside.engine.dice import RecordedDice, dice_after
from hexside.engine.errors import BadInput, HexsideError
from hexside.engine.events import Event, listed
from hexside.engine.journal import Checkpoint, Column, Journal

_PASSED_OVER = "passed-over"


def retrace(game: Game, again: Game | None = None) -> Iterator[Game]:
    """One other game, before the first action and after each. It holds the recorded dice, and no more.

    A turn that corrected rules refuse, or end otherwise, is one step with the recorded log and position.
    Given the `again` of a game that has only grown since, it goes on from there.
    """
    journal, tried = game.journal, 0
    assert journal.latest is not None
    marks = [*journal.checkpoints, journal.latest]
    if again is None:
        again = _from(game, None)
        yield again
    else:
        again.core.dice = RecordedDice(journal.rolls[again.journal.roll_column.length :])
    while (done := again.journal.action_column.length) < len(journal.actions):
        goal = next((c for c in marks if c.actions > done), None)
        leap = next((c for c in marks if c.resumed and c.actions == done + 1), None)
        if goal and not goal.resumed and not leap and tried < goal.actions:
            tried, leap = goal.actions, None if _reaches(again.clone(), journal, goal) else goal
        try:
            if leap is None:
                interjections.play(again, journal.actions[done])
        except HexsideError:
            if (leap := goal) is None:
                return
        if leap is not None:
            again.core = _from(game, leap, _log_until(leap, journal, again, done)).core
        yield again


def passed_over(events: list[Event]) -> list[int]:
    """The turns that a retraced game's log says were not played again. The set-up is 0."""
    return list(dict.fromkeys(event.turn for event in events if event.kind == _PASSED_OVER))


def turns_in_words(turns: list[int]) -> str:
    numbers = [str(turn) for turn in turns if turn]
    played = [f"turn{'s' * (len(numbers) > 1)} {listed(numbers)}"] if numbers else []
    return ", or ".join(["the set-up"] * (0 in turns) + played)


def _reaches(trial: Game, whole: Journal, goal: Checkpoint) -> bool:
    journal = trial.journal
    try:
        for entry in whole.actions[journal.action_column.length : goal.actions]:
            interjections.play(trial, entry)
    except HexsideError:
        return False
    return any(
        c and (c.actions, c.rolls) == (goal.actions, goal.rolls) and c.position() == goal.position()
        for c in (*journal.checkpoints, journal.latest)
    )


def _log_until(leap: Checkpoint, whole: Journal, again: Game, done: int) -> list[Event]:
    """The log so far, and then the recorded one. Another release may have told more or less up to here."""
    own, recorded = (
        next((c.events for c in reversed(journal.checkpoints) if c.actions <= done), 0)
        for journal in (again.journal, whole)
    )
    told = again.journal.events
    events = told + whole.events[len(told) - own + recorded : leap.events]
    if not leap.resumed:  # that has its own line
        turn = again.core.turn
        what = turns_in_words([turn])
        words = f"This version's rules do not replay {what}. Its log and its end are shown as recorded."
        events.append(Event(_PASSED_OVER, turn, "", words, "", [], [], [], {}, ""))
    return events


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


def _from(game: Game, start: Checkpoint | None, log: list[Event] | None = None) -> Game:
    """At the first decision after the checkpoint, or of the game. `log` stands in for the recorded one."""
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
        journal.event_column = Column(whole.events[: start.events] if log is None else log)
        before = whole.checkpoints.index(start) if start in whole.checkpoints else len(whole.checkpoints)
        journal.checkpoints = whole.checkpoints[: before + start.resumed]  # any other is taken again
    core.dice = RecordedDice(whole.rolls[journal.roll_column.length :])
    core.proceed()
    return Game(game.box, core, game.seed)
