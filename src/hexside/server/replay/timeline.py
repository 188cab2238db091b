"""The stops of a replay. They are placed by the onlooker's log alone, so they tell him nothing more."""

from collections.abc import Iterator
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

    game: api.Game
    side: str | None
    sees_all: bool
    edition: str  # changes when the log is no longer what it was, and not when it only grows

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
    return f"{match.affairs.rewinds}-{'all' if sees_all(match, seat) else 'own'}"


def onlooker_at(match: Match, seat: Seat) -> Onlooker:
    return Onlooker(match.game.clone(), seat.side, sees_all(match, seat), edition(match, seat))


def _tellings(onlooker: Onlooker) -> Iterator[tuple[api.Game, list[Event]]]:
    """The game at its start and after each action that he is told of, with what he is told."""
    read = 0
    for n, game in enumerate(history.retrace(onlooker.game)):
        events = game.journal.events
        news, read = list(filter(onlooker.knows, events[read:])), len(events)
        if news or not n:
            yield game, news


def _goes_on(last: list[Event], news: list[Event]) -> bool:
    """An activation belongs with what it is for, and a step with the rest of its move."""
    kinds = {event.kind for event in last}
    if kinds != {"step"}:
        return kinds == {"activation"}
    walkers = last[-1].data.get("pieces")
    return news[0].kind == "move" or (news[0].kind == "step" and news[0].data.get("pieces") == walkers)


def _moments(onlooker: Onlooker) -> Iterator[tuple[list[Event], View]]:
    """An unfinished game always ends with the present, be it new or not."""
    tellings = _tellings(onlooker)
    game, last = next(tellings)
    held, untold = game.clone(), list(last)
    for game, news in tellings:
        if not _goes_on(last, news):
            yield untold, onlooker.view(held)
            untold = []
        held, untold, last = game.clone(), untold + news, news
    yield untold, onlooker.view(held)
    if onlooker.game.outcome is None:
        yield [], onlooker.view(onlooker.game)


def viewing_of(onlooker: Onlooker) -> viewings.Viewing:
    scenario, before = onlooker.game.scenario, None
    viewing = viewings.viewing(
        scenario.title, scenario.system, onlooker.side, onlooker.game.box.documents["map"]
    )
    for events, view in _moments(onlooker):
        viewing["events"] += [event.view() for event in events]
        viewing["stops"].append(viewings.stop_at(len(viewing["events"]), view, before))
        before = view
    return viewing


def actions_before(onlooker: Onlooker, told: int, present: bool) -> int:
    """How many actions lead to the stop at which he has been told of so many events."""
    count, found = 0, None
    for game, news in _tellings(onlooker):
        count += len(news)
        if count == told:
            found = game.journal.action_column.length
        if count > told:
            present = False
            break
    if found is None:
        raise Stale("the game has no such stop; reload this page")
    return onlooker.game.journal.action_column.length if present else found
