"""A game's computer players, and the slow answer that one of them may be working on."""

from concurrent.futures import Future
from functools import partial

from hexside import api, catalog
from hexside.files.documents import Document
from hexside.players import player
from hexside.players.search import Resolve, Search
from hexside.server.seats import Seat
from hexside.server.study import STUDY
from hexside.server.thought import Thinker, think


def _weigh(record: Document, seed: int, moments: int, openings: int) -> Resolve:
    game = api.from_record(record)
    twin = catalog.player("search", game.scenario.system, seed)
    assert isinstance(twin, Search)
    return twin.weigh(player.Seat(game.core), moments, openings)


class Computers:
    """A `thought` has the player and a clone to itself, and changes nothing until it is asked for.

    So one that is lost with its server is merely thought again.
    """

    def __init__(self, game: api.Game, seats: list[Seat]) -> None:
        self.game = game
        self.thought: Future[str] | None = None
        self._seeds = {seat.side: seat.seed for seat in seats}
        self._players = {
            seat.side: catalog.player(seat.computer, game.scenario.system, seat.seed)
            for seat in seats
            if seat.computer
        }

    @property
    def to_play(self) -> bool:
        pending = self.game.core.pending
        return pending is not None and pending.side in self._players

    def start_thinking(self) -> None:
        if self.thought is None and (thinker := self._thinker()):
            seat, copy = player.Seat(self.game.core.clone()), self.game.clone()
            if isinstance(thinker, Search):
                seed = self._seeds[seat.decision.side]
                self.thought = think(
                    lambda: thinker.answer(seat, partial(STUDY.run, _weigh, copy.record(), seed))
                )
            else:
                self.thought = think(lambda: thinker.answer(seat))

    def answer(self) -> str | None:
        """None while it has to think."""
        pending = self.game.core.pending
        assert pending is not None
        if thought := self.thought:
            if not thought.done():
                return None
            self.thought = None
            return thought.result()
        return None if self._thinker() else self.game.answer(self._players[pending.side])

    def _thinker(self) -> Thinker | None:
        """The computer that is to answer, if that will be slow. A pause at an aside would betray it."""
        pending = self.game.core.pending
        computer = None if pending is None or pending.aside else self._players.get(pending.side)
        if isinstance(computer, Thinker) and computer.ponders(player.Seat(self.game.core)):
            return computer
        return None
