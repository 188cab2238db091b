"""What an umpire's change does in any system, and how the log tells it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from hexside.engine.decisions import NOBODY, Refusal
from hexside.engine.events import listed
from hexside.engine.game import Game
from hexside.systems import amendments, marking
from hexside.systems.amendments import Change, G, announce

THERE_ALREADY = Refusal("is there already", "")


class Counter(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def hex(self) -> int: ...


P = TypeVar("P", bound=Counter)


@dataclass(frozen=True)
class Handling(Generic[G, P]):
    """A system's way of making each change. Each is given the game and the proposer's side first."""

    named: Callable[[G, int, int], P]
    add: Callable[[G, int, Change], None]
    set: Callable[[G, int, P, str], None]
    take_off: Callable[[G, int, P, bool], None]
    embark: Callable[[G, int, P, P], None]
    move: Callable[[G, int, P, int], None]
    markers: Sequence[marking.MarkerKind[G]]

    def carry_out(self, game: G, side: int, change: Change) -> list[int]:
        """Returns the places whose pieces may have changed."""
        if change.verb in (amendments.LAY, amendments.CLEAR):
            marking.carry_out(self.markers, game, side, change)
            return []
        if change.verb == amendments.ADD:
            self.add(game, side, change)
            return [change.hex]
        piece = self.named(game, side, change.piece)
        origin = piece.hex
        if change.verb == amendments.SET:
            self.set(game, side, piece, change.state)
        elif change.verb != amendments.MOVE:
            self.take_off(game, side, piece, change.verb == amendments.ELIMINATE)
        elif change.carrier != NOBODY:
            self.embark(game, side, piece, self.named(game, side, change.carrier))
        else:
            self.move(game, side, piece, change.hex)
        return [origin, piece.hex]


def _subject(name: str, party: Sequence[Counter]) -> str:
    return f"{name}, with {listed([rider.name for rider in party[1:]])}," if party[1:] else name


def tell_taken_off(game: Game, side: int, name: str, party: Sequence[Counter], lost: bool) -> None:
    """`name` is that of the first of the party, and the rest ride with it."""
    fate = "is eliminated" if lost else "is removed from play, and is no loss"
    announce(game, side, f"{_subject(name, party)} {fate}", [each.id for each in party], party[0].hex)


def tell_moved(
    game: Game, side: int, name: str, party: Sequence[Counter], hex_: int, where: str, returns: bool
) -> None:
    text = f"{_subject(name, party)} is {'brought back' if returns else 'moved'} {where}"
    announce(game, side, text, [each.id for each in party], hex_, party[0].hex)
