"""A game as it stood earlier, played again from its checkpoints."""

from collections.abc import Iterator
from contextlib import suppress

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
        try:
            again = _from(game, None)
        except HexsideError:  # even the draws before the first decision have changed
            again = _leap(game, marks, Journal(), 0, 0)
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
            again.core = _leap(game, marks[marks.index(leap) :], again.journal, done, again.core.turn).core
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


def _leap(game: Game, marks: list[Checkpoint], so_far: Journal, done: int, turn: int) -> Game:
    """To the first of the checkpoints from which play goes on. The recorded log fills the gap."""
    own, recorded = (  # another release may have told more or less up to here
        next((c.events for c in reversed(journal.checkpoints) if c.actions <= done), 0)
        for journal in (so_far, game.journal)
    )
    for mark in marks:
        log = so_far.events + game.journal.events[len(so_far.events) - own + recorded : mark.events]
        if not (mark.resumed and mark is marks[0]):  # that has its own line
            last = min(mark.position().get("turn", turn), game.core.turn)
            log += map(_passing_over, range(turn, max(turn, last) + 1))
        with suppress(HexsideError):
            return _from(game, mark, log)
    raise BadInput("the record is damaged: play cannot go on from any of its positions")


def _passing_over(turn: int) -> Event:
    words = f"This version's rules do not replay {turns_in_words([turn])}, so it is shown as it was recorded."
    return Event(_PASSED_OVER, turn, "", words, "", [], [], [], {}, "")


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
