"""A game with its seats: takes submissions, lets the computer and standing orders answer, and saves."""

from concurrent.futures import Future

from hexside import api, catalog
from hexside.engine.errors import BadInput, HexsideError, IllegalAction
from hexside.players import player
from hexside.server.errors import Stale
from hexside.server.hints import hint_work
from hexside.server.messages import Hint, Submission
from hexside.server.seats import COMPUTERS, MODES, Mode, Seat, table_link
from hexside.server.store import GROWING, Record, Store, Summary
from hexside.server.thought import Thinker, think

# The game's own notice gives the cause, which may name a secret.
_RESUMED = "Play resumes from a little earlier, because this version's rules refuse what followed"


class Match:
    """Not thread-safe. While `unsaved` is set the game is ahead of the disk, and must not be shown.

    A slow answer is a `thought`, which has the player and a clone to itself. It changes nothing: the next
    `play_on` after it is done applies it. So one that is lost with its server is merely thought again.
    """

    def __init__(self, store: Store, id_: str, game: api.Game, mode: Mode, seats: list[Seat]) -> None:
        self.store = store
        self.id = id_
        self.game = game
        self.mode = mode
        self.seats = seats
        self.revision = 0
        self.unsaved = True
        self.notice = ""
        self.thought: Future[str] | None = None
        self._hint: Future[Hint] | None = None  # for the pending decision
        self._saved: dict[str, int] = {}
        self._computers = {
            seat.side: catalog.player(seat.computer, game.scenario.system, seat.seed)
            for seat in seats
            if seat.computer
        }

    @classmethod
    def load(cls, store: Store, id_: str) -> "Match":
        try:
            stored = store.load(id_)
            game = api.from_record(stored.record)
        except (BadInput, IllegalAction, ValueError, TypeError, LookupError) as error:
            cause = f": {error}" if isinstance(error, HexsideError) else ""
            raise BadInput(f"this stored game is damaged and cannot be resumed{cause}") from error
        match = cls(store, id_, game, stored.summary.mode, stored.seats)
        match.revision = stored.revision
        match._count(stored.record)
        if game.notice:
            # Play resumes at a checkpoint, so what any open page was about to answer is gone.
            match.notice = _RESUMED
            for seat in match.seats:
                seat.submitted += 1
                seat.last_submission = ""
            match.play_on()
        match._start_thinking()
        return match

    @property
    def computer_to_play(self) -> bool:
        pending = self.game.core.pending
        return pending is not None and pending.side in self._computers

    @property
    def thinking(self) -> bool:
        """Against a person the computer stops only to think, though a restart may have ended the thought."""
        return self.thought is not None or (self.computer_to_play and self.mode != "watch")

    def seat(self, token: str) -> Seat:
        return next(seat for seat in self.seats if seat.token == token)

    def deciding(self, seat: Seat) -> str:
        """The seat's side, if the pending decision is that person's to make."""
        pending = self.game.pending
        if pending is None:
            raise Stale("the game is over")
        if not seat.is_person or pending.side != seat.side:
            raise Stale("it is not your decision")
        return pending.side

    def check_number(self, seat: Seat, number: int) -> None:
        if number != seat.submitted + 1:
            raise Stale("the game has moved on since this page showed it")

    def hint(self, seat: Seat) -> Future[Hint]:
        side = self.deciding(seat)
        self._hint = self._hint or think(hint_work(self.game, side))
        return self._hint

    def submit(self, seat: Seat, submission: Submission) -> None:
        text = submission.model_dump_json()
        if text == seat.last_submission:
            return
        if not seat.is_person:
            raise BadInput("this seat only watches")
        self.check_number(seat, submission.number)
        if submission.orders:
            self.deciding(seat)
        self.unsaved = True
        if submission.orders:
            try:
                self.game.apply("; ".join(submission.orders))
            except HexsideError:
                self.unsaved = False
                raise
            self._hint = None
        seat.standing = submission.standing or seat.standing
        seat.submitted += 1
        seat.last_submission = text
        self.notice = ""
        self.play_on()

    def play_on(self) -> None:
        """Answer until a person must or the computer has to think, then save.

        Computers alone stop at each activation or segment.
        """
        self.unsaved = True
        watched = not any(seat.is_person for seat in self.seats)
        while (answer := self._automatic_answer()) is not None:
            events, self._hint = self.game.apply(answer), None
            if watched and any(event.kind in ("activation", "segment", "turn") for event in events):
                break
        part = self.game.record(after=self._saved) if self._saved else self.game.record()
        self.store.save(self.id, self.revision + 1, self._summary(), self.seats, part)
        self.revision += 1
        self._count(part)
        self._start_thinking()

    def _thinker(self) -> Thinker | None:
        """The computer that is to answer, if that will be slow. A pause at an aside would betray it."""
        pending = self.game.core.pending
        computer = None if pending is None or pending.aside else self._computers.get(pending.side)
        if isinstance(computer, Thinker) and computer.ponders(player.Seat(self.game.core)):
            return computer
        return None

    def _start_thinking(self) -> None:
        if self.thought is None and (thinker := self._thinker()):
            seat = player.Seat(self.game.core.clone())
            self.thought = think(lambda: thinker.answer(seat))

    def _automatic_answer(self) -> str | None:
        pending = self.game.pending
        if pending is None:
            return None
        if thought := self.thought:
            if not thought.done():
                return None
            self.thought = None
            return thought.result()
        if pending.side in self._computers:
            return None if self._thinker() else self.game.answer(self._computers[pending.side])
        return self.game.standing_answer(next(s.standing for s in self.seats if s.side == pending.side))

    def _count(self, part: Record) -> None:
        self._saved = {key: self._saved.get(key, 0) + len(part[key]) for key in GROWING}
        self.unsaved = False

    def _summary(self) -> Summary:
        view = self.game.view(None)
        people = [seat.side for seat in self.seats if seat.is_person]
        players = MODES[self.mode][0]
        if computer := next((seat.computer for seat in self.seats if seat.computer), None):
            players += f" ({COMPUTERS[computer].name})"
        if len(people) == 1:
            players += ", as " + next(side["name"] for side in view["sides"] if side["id"] in people)
        progress = f"Turn {view['turn']} of {view['turns']}" if view["turn"] else "Setting up"
        return Summary(
            title=self.game.scenario.title,
            mode=self.mode,
            link=table_link(self.seats),
            players=players,
            progress=view["outcome"]["text"] if view["outcome"] else progress,
            finished=view["outcome"] is not None,
        )
