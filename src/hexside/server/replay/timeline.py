"""The stops of a replay. They are placed by the onlooker's log alone, so they tell him nothing more."""

from dataclasses import dataclass

from hexside import api
from hexside.api import history
from hexside.engine.events import Event
from hexside.engine.views import View
from hexside.files import viewings
from hexside.server.errors import Stale
from hexside.server.match import Match
from hexside.server.open_view import open_view
from hexside.server.seats import Seat


@dataclass(frozen=True)
class Onlooker:
    """A seat with a copy of its game, which can be gone through while play goes on."""

    match: str  # its id
    game: api.Game
    side: str | None
    sees_all: bool

    def knows(self, event: Event) -> bool:
        return self.sees_all or event.known_to(self.side)

    def view(self, game: api.Game) -> View:
        """Without the pending decision, which may be a secret one."""
        if self.sees_all:
            view = open_view({side: game.view(side) for side in game.sides}, self.side or game.sides[0])
        else:
            view = game.view(self.side)
        return {**view, "pending": None}


def sees_all(match: Match, seat: Seat) -> bool:
    return match.game.outcome is not None or len(match.knows(seat)) > 1


def edition(match: Match, seat: Seat) -> str:
    """It changes when the log is no longer what it was, and not when it only grows."""
    return f"{match.affairs.rewinds}-{'all' if sees_all(match, seat) else 'own'}"


def onlooker_at(match: Match, seat: Seat) -> Onlooker:
    return Onlooker(match.id, match.game.clone(), seat.side, sees_all(match, seat))


def _goes_on(last: list[Event], news: list[Event]) -> bool:
    """An activation belongs with what it is for, and a step with the rest of its move."""
    kinds = {event.kind for event in last}
    if kinds != {"step"}:
        return kinds == {"activation"}
    walkers = last[-1].data.get("pieces")
    return news[0].kind == "move" or (news[0].kind == "step" and news[0].data.get("pieces") == walkers)


class Recording:
    """An onlooker's stops. Asked again after more play, it goes through only what is new. Not thread-safe."""

    def __init__(self, onlooker: Onlooker) -> None:
        self._again = next(history.retrace(onlooker.game))
        self._read = 0  # of its events
        self._last = self._news(onlooker)  # what he was told at once
        self._held = self._again.clone()  # as it then stood; the next action may belong to the same stop
        self._events = [event.view() for event in self._last]
        self._actions = {len(self._events): self._again.journal.action_column.length}  # by events told
        self._stops: list[viewings.Stop] = []
        self._view: View | None = None  # at the last of those

    def leads_to(self, game: api.Game) -> bool:
        """After an undo it may not, even with the same actions."""
        mine, whole = self._again.journal, game.journal
        faces = ([roll.faces for roll in journal.rolls[: len(mine.rolls)]] for journal in (mine, whole))
        return mine.actions == whole.actions[: len(mine.actions)] and next(faces) == next(faces)

    def viewing(self, onlooker: Onlooker) -> viewings.Viewing:
        """An unfinished game always ends with the present, be it new or not."""
        self._catch_up(onlooker)
        game, told = onlooker.game, len(self._events)
        view = onlooker.view(self._held)
        stops = [*self._stops, viewings.stop_at(told, view, self._view)]
        if game.outcome is None:
            stops.append(viewings.stop_at(told, onlooker.view(game), view))
        title, system, map_ = game.scenario.title, game.scenario.system, game.box.documents["map"]
        return viewings.viewing(title, system, onlooker.side, map_, self._events.copy(), stops)

    def actions_before(self, onlooker: Onlooker, told: int, present: bool) -> int:
        """How many actions lead to the stop at which he has been told of so many events."""
        self._catch_up(onlooker)
        if told not in self._actions:
            raise Stale("the game has no such stop; reload this page")
        if present and told == len(self._events):
            return onlooker.game.journal.action_column.length
        return self._actions[told]

    def _news(self, onlooker: Onlooker) -> list[Event]:
        events = self._again.journal.events
        news, self._read = list(filter(onlooker.knows, events[self._read :])), len(events)
        return news

    def _catch_up(self, onlooker: Onlooker) -> None:
        for game in history.retrace(onlooker.game, self._again):
            if not (news := self._news(onlooker)):
                continue
            if not _goes_on(self._last, news):
                view = onlooker.view(self._held)
                self._stops.append(viewings.stop_at(len(self._events), view, self._view))
                self._view = view
            self._held, self._last = game.clone(), news
            self._events += [event.view() for event in news]
            self._actions[len(self._events)] = game.journal.action_column.length
