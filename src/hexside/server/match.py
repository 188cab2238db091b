"""A game with its seats: lets the computer and standing orders answer, and saves."""

import time
from concurrent.futures import Future

from hexside import api, catalog
from hexside.api.loading import absent
from hexside.engine.errors import BadInput, HexsideError, IllegalAction, NeedsPlugin
from hexside.engine.events import Event
from hexside.engine.judgment import JUDGMENT
from hexside.server import real_dice
from hexside.server.affairs import Affairs, Line, Mark, Throwing
from hexside.server.attendance import Attendance
from hexside.server.computers import Computers
from hexside.server.errors import Stale
from hexside.server.hints import hint_work
from hexside.server.messages import Hint
from hexside.server.seats import COMPUTERS, MODES, Mode, Seat, invitations, table_link
from hexside.server.store import GROWING, Store, Summary
from hexside.server.thought import think
from hexside.systems.showing import Sparing

# The game's own notice gives the cause, which may name a secret.
_RESUMED = "Play resumes from a little earlier, because this version's rules refuse what followed"


class Match:
    """Not thread-safe. While `unsaved` is set the game is ahead of the disk, and must not be shown."""

    def __init__(
        self, store: Store, attendance: Attendance, id_: str, game: api.Game, mode: Mode, seats: list[Seat]
    ) -> None:
        self.store = store
        self.attendance = attendance
        self.id = id_
        self.game = game
        self.mode = mode
        self.seats = seats
        self.affairs = Affairs()
        self.marks: list[Mark] = []
        self.talk: list[Line] = []
        self.revision = 0
        self.unsaved = True
        self.notice = ""
        self.computers = Computers(game, seats)
        self._hint: Future[Hint] | None = None  # for the pending decision
        self._saved: dict[str, int] = {}  # how much of each growing list the disk has

    @classmethod
    def load(cls, store: Store, attendance: Attendance, id_: str) -> "Match":
        try:
            stored = store.load(id_)
            game = api.from_record(stored.record)
        except NeedsPlugin:
            wants = "; and ".join(absent(stored.summary.plugins))
            raise NeedsPlugin(f"this game is kept as it was, but {wants}") from None
        except (BadInput, IllegalAction, ValueError, TypeError, LookupError) as error:
            cause = f": {error}" if isinstance(error, HexsideError) else ""
            raise BadInput(f"this stored game is damaged and cannot be resumed{cause}") from error
        match = cls(store, attendance, id_, game, stored.summary.mode, stored.seats)
        match.affairs, match.marks, match.talk = stored.affairs, stored.marks, stored.talk
        match.revision, match._saved, match.unsaved = stored.revision, stored.lengths, False
        if game.notice:
            match.notice = _RESUMED
            match.marks = []
            match.take_up(game)
            for seat in match.seats:
                seat.last_submission = ""
            match.play_on()
        match._start_thinking()
        return match

    @property
    def computer_to_play(self) -> bool:
        return self.computers.to_play and self.affairs.throwing is None

    @property
    def thinking(self) -> bool:
        """Against a person the computer stops only to think, though a restart may have ended the thought."""
        return self.computers.thought is not None or (self.computer_to_play and self.mode != "watch")

    def seat(self, token: str) -> Seat:
        return next(seat for seat in self.seats if seat.token == token)

    def seat_of(self, side: str) -> Seat:
        return next(seat for seat in self.seats if seat.side == side)

    def side_name(self, side: str) -> str:
        return self.game.core.side_name(self.game.sides.index(side))

    def knows(self, seat: Seat) -> list[str | None]:
        """The sides whose secrets the seat may see."""
        return [*self.game.sides] if self.mode == "solo" and seat.is_person else [seat.side]

    def deciding(self, seat: Seat) -> str:
        """The seat's side, if the pending decision is that person's to make."""
        pending = self.game.core.pending
        if pending is None:
            raise Stale("the game is over")
        if not seat.is_person or pending.side != seat.side:
            raise Stale("it is not your decision")
        if self.affairs.throwing:
            raise Stale("the game is waiting for a roll")
        return pending.side

    def check_number(self, seat: Seat, number: int) -> None:
        if number != seat.submitted + 1:
            raise Stale("the game has moved on since this page showed it")

    def outdate_pages(self) -> None:
        """What any open page was about to answer is gone."""
        for seat in self.seats:
            seat.submitted += 1

    def hint(self, seat: Seat) -> Future[Hint]:
        side = self.deciding(seat)
        self._hint = self._hint or think(hint_work(self.game, side))
        return self._hint

    def remark(self, side: str, text: str, id_: str = "") -> None:
        self.talk.append(Line(side=side, text=text, time=time.time(), id=id_))

    def apply(self, answer: str, typed: list[list[int]] | None = None) -> list[Event]:
        """With real dice the answer may have to wait for them."""
        if self.affairs.real_dice:
            throwing = Throwing(answer=answer, typed=typed or [])
            events = real_dice.carry_out(self.game, throwing)
            self.affairs.throwing = throwing if events is None else None
        else:
            events = self.game.apply(answer)
        if lapsed := self.affairs.proposal:
            asked = next(side for side in self.game.sides if side != lapsed.side)
            self.remark(asked, f"had not answered when play went on: {lapsed.words}")
        self._hint = self.affairs.proposal = None
        return events or []

    def take_up(self, game: api.Game) -> None:
        """Go on from a game that did not come about by play, or with other players."""
        self.game, self.computers = game, Computers(game, self.seats)
        self._hint = self.affairs.proposal = self.affairs.throwing = None
        self.outdate_pages()
        self._saved = {key: min(self._saved[key], length) for key, length in self._lengths().items()}

    def play_on(self) -> None:
        """Answer until a person must or the computer has to think, then save.

        Computers alone stop at each activation or segment.
        """
        self.unsaved = True
        watched = not any(seat.is_person for seat in self.seats)
        while (answer := self._automatic_answer()) is not None:
            events = self.apply(answer)
            if watched and any(event.kind in ("activation", "segment", "turn") for event in events):
                break
        self.save()
        self._start_thinking()

    def answer_for_the_absent(self) -> None:
        pending = self.game.core.pending
        if pending is None or self.affairs.throwing or not self._is_away(seat := self.seat_of(pending.side)):
            return
        if self._answer_in_absence(seat) is not None:
            seat.submitted += 1
            self.play_on()

    def save(self) -> None:
        self.unsaved = True
        saved = self._saved
        part = self.game.record(after=saved) if saved else self.game.record()
        part |= {
            "marks": [mark.model_dump() for mark in self.marks[saved.get("marks", 0) :]],
            "talk": [line.model_dump() for line in self.talk[saved.get("talk", 0) :]],
            "affairs": self.affairs.model_dump(),
            "after": saved,
        }
        self.store.save(self.id, self.revision + 1, self._summary(), self.seats, part)
        self.revision, self._saved, self.unsaved = self.revision + 1, self._lengths(), False

    def _lengths(self) -> dict[str, int]:
        journal = self.game.journal
        lengths = (journal.action_column.length, journal.roll_column.length, journal.event_column.length)
        others = (len(journal.checkpoints), len(self.marks), len(self.talk))
        return dict(zip(GROWING, lengths + others, strict=True))

    def _start_thinking(self) -> None:
        if self.computer_to_play:
            self.computers.start_thinking()

    def _is_away(self, seat: Seat) -> bool:
        covered = self.mode == "friend" and seat.is_person and seat.standing.absent == "answer"
        return covered and self.attendance.is_away(seat.token)

    def _automatic_answer(self) -> str | None:
        pending = self.game.core.pending
        if pending is None or self.affairs.throwing:
            return None
        if self.computers.to_play:
            return self.computers.answer()
        if self.mode == "solo" and pending.kind == JUDGMENT and pending.find("agree"):
            return "agree"  # with himself
        seat = self.seat_of(pending.side)
        if self._is_away(seat):
            return self._answer_in_absence(seat) or self._foregone(pending.side)
        return self.game.standing_answer(seat.standing) or self._foregone(pending.side)

    def _foregone(self, side: str) -> str | None:
        display = self.game.display(side)
        return display.foregone() if isinstance(display, Sparing) else None

    def _answer_in_absence(self, seat: Seat) -> str | None:
        """No standing order covers anti-aircraft fire, so that is left to the book."""
        game, pending = self.game, self.game.core.pending
        if pending is None or pending.kind != "flak":
            return game.standing_answer(seat.standing.unattended())
        deputy = catalog.player("doctrine", game.scenario.system, seat.seed)
        return "; ".join(game.box.system.suggest(game.core.seen_by(game.sides.index(pending.side)), deputy))

    def _summary(self) -> Summary:
        core = self.game.core
        players = MODES[self.mode][0]
        if computer := next((seat.computer for seat in self.seats if seat.computer), None):
            players += f" ({COMPUTERS[computer].name})"
        own = [seat.side for seat in self.seats if seat.side and seat.is_person and not seat.guest]
        if len(own) == 1:
            players += f", as {self.side_name(own[0])}"
        progress = f"Turn {core.turn} of {core.scenario.turns}" if core.turn else "Setting up"
        if self.mode == "friend" and core.pending:
            progress += ", your move" if core.pending.side in own else ", waiting"
        return Summary(
            title=self.game.scenario.title,
            mode=self.mode,
            link=table_link(self.mode, self.seats),
            invitations=invitations(self.seats) if self.mode == "friend" else {},
            players=players,
            progress=core.outcome.text if core.outcome else progress,
            finished=core.outcome is not None,
            plugins=self.game.plugins,
        )
