"""A game's computer players, and the slow answer that one of them may be working on."""

from concurrent.futures import Future

from hexside import api, catalog
from hexside.players import player
from hexside.server.seats import Seat
from hexside.server.thought import Thinker, think


class Computers:
    """A `thought` has the player and a clone to itself, and changes nothing until it is asked for.

    So one that is lost with its server is merely thought again.
    """

    def __init__(self, game: api.Game, seats: list[Seat]) -> None:
        self.game = game
        self.thought: Future[str] | None = None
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
            seat = player.Seat(self.game.core.clone())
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
