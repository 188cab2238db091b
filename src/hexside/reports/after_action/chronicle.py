"""A game played again, and cut into turns."""

from dataclasses import dataclass

from hexside import catalog
from hexside.api import Game
from hexside.api.history import passed_over, retrace
from hexside.engine.events import Event
from hexside.engine.views import PieceView, View
from hexside.players import forecast
from hexside.reports.frames import Frame, open_view


@dataclass(frozen=True)
class Turn(Frame):
    """`chance` is the score that the first side could expect at its end. There is none in mid-set-up."""

    clock: str
    chance: float | None


@dataclass(frozen=True)
class Chronicle:
    """`turns` start with the set-up. `pieces` are as each was first seen.

    It is `faithful` unless today's rules play some turn otherwise.
    """

    game: Game
    turns: list[Turn]
    pieces: dict[str, PieceView]
    faithful: bool

    @property
    def events(self) -> list[Event]:
        return [event for turn in self.turns for event in turn.events]

    @property
    def view(self) -> View:
        return self.turns[-1].view

    def side_name(self, side: str) -> str:
        return self.game.scenario.sides[self.game.sides.index(side)].name

    def enemy(self, side: str) -> str:
        return self.game.sides[1 - self.game.sides.index(side)]


def chronicle_of(game: Game) -> Chronicle:
    events: list[Event] = []
    ends: list[tuple[View, float | None]] = []
    again = game
    for again in retrace(game):
        again.core.forecasting = True  # from here on, each attack's event has its odds
        events += again.journal.events[len(events) :]
        while len(ends) < min(again.core.turn, game.core.turn):
            ends.append((open_view(again), _chance(again)))
    while len(ends) <= game.core.turn:
        ends.append((open_view(game), _chance(game)))
    turns, pieces = [], dict[str, PieceView]()
    for number, (view, chance) in enumerate(ends):
        clocks = (seen["clock"] for seen, _ in ends if number and seen["turn"] == number)
        turns.append(Turn(number, view, [e for e in events if e.turn == number], next(clocks, ""), chance))
        pieces = {piece["id"]: piece for piece in view["pieces"]} | pieces
    faithful = again.digest() == game.digest() and not passed_over(events)
    return Chronicle(game, turns, pieces, faithful)


def _chance(game: Game) -> float | None:
    if not game.core.turn and game.outcome is None:
        return None
    strategy = game.box.system.strategy
    return forecast.chance(game.core, 0, strategy, catalog.forecasts()[strategy.id])
