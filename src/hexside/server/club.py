"""All of the server's games: starts them, and lends each to one request at a time."""

import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from hexside import catalog
from hexside.api.game import start
from hexside.api.interjections import interject
from hexside.engine.errors import BadInput, unknown
from hexside.engine.switches import Switch
from hexside.server.attendance import Attendance
from hexside.server.errors import NotFound, TooFrequent
from hexside.server.hosting import Hosting
from hexside.server.match import Match
from hexside.server.messages import NewGame
from hexside.server.seats import Seat, seats_for, table_link
from hexside.server.store import Store
from hexside.workshop.cupboard import Cupboard
from hexside.workshop.quick_battle import Recipe

GAMES_IN_MEMORY = 128
MOST_PAGES = 100  # open on one link
_shipped_card = cache(catalog.card)  # ours never change, whereas a user may be editing his own


@dataclass
class _Place:
    lock: threading.Lock = field(default_factory=threading.Lock)
    match: Match | None = None


class Club:
    """`own` maps ids to the user's scenario files, and `given` are house rules from outside the cupboard.

    The browser names scenarios and rules only by id, never by path.
    """

    def __init__(
        self,
        store: Store,
        own: dict[str, str] | None = None,
        ticked: Sequence[Switch[Any]] = (),
        hosting: Hosting | None = None,
        given: Sequence[catalog.OwnRule] = (),
    ) -> None:
        self.store = store
        self.hosting = hosting
        self.attendance = Attendance()
        self._listeners: dict[object, tuple[str, str, Callable[[], object]]] = {}  # by page
        self.ticked = {switch.id: switch.settings for switch in ticked}  # as a briefing first shows them
        self.shipped = catalog.scenario_ids()
        self.own = dict(own or {})
        self.cupboard = Cupboard(store.path.parent)
        self.given = given
        self.played: dict[catalog.OwnRule, str] = {}  # the user's rules in games opened, with a game's title
        self._lock = threading.Lock()
        self._places = lru_cache(GAMES_IN_MEMORY)(lambda _game: _Place())

    @property
    def sources(self) -> dict[str, str]:
        """By id: ours, the cupboard's, and those named at the start."""
        kept = {id_: str(path) for id_, path in self.cupboard.scenarios().items()}
        return {id_: id_ for id_ in self.shipped} | kept | self.own

    def box(self, scenario: str) -> catalog.Box:
        sources = self.sources
        if scenario not in sources and not Recipe.named(scenario):
            raise NotFound(unknown("scenario", scenario, sources))
        return self.cupboard.open_box(sources.get(scenario, scenario)).with_own(self.given)

    def card(self, scenario: str) -> dict[str, Any]:
        box = self.box(scenario)
        unchanging = box.is_ours and scenario not in self.own
        card = _shipped_card(box.sources["scenario"]) if unchanging else catalog.card(box)
        return card | {"id": scenario}

    def start(self, wanted: NewGame) -> str:
        """Start a game, and answer with the link to its table."""
        box = self.box(wanted.scenario)
        game = start(box, box.switches(wanted.rules, wanted.settings), wanted.seed)
        if wanted.mode in ("computer", "friend") and wanted.side not in game.sides:
            raise BadInput(unknown("side", wanted.side, game.sides))
        if wanted.mode == "friend" and wanted.seed is not None:
            raise BadInput("a game with a friend takes no seed, since you would know the dice to come")
        if wanted.real_dice:
            interject(game, "table", game.sides[0], "The players throw real dice, and type them in.")
        seats = seats_for(wanted.mode, game.sides, wanted.side, wanted.computer, wanted.seed)
        match = Match(self.store, self.attendance, secrets.token_hex(8), game, wanted.mode, seats)
        match.affairs.real_dice = wanted.real_dice
        return self.admit(match)

    def admit(self, match: Match) -> str:
        """Set a new game going, and answer with the link to its table."""
        place = self._place(match.id)
        with place.lock:
            match.play_on()
            self._hold(place, match)
        return table_link(match.mode, match.seats)

    @contextmanager
    def seated(self, token: str) -> Iterator[tuple[Match, Seat]]:
        """The seat and its game as the disk has it, though a save failed or another server has played on."""
        place = self._place(self.store.game_of(token)[0])
        with place.lock:
            game, revision = self.store.game_of(token)
            if place.match is None or place.match.unsaved or place.match.revision != revision:
                self._hold(place, Match.load(self.store, self.attendance, game))
            assert place.match is not None
            yield place.match, place.match.seat(token)
            if place.match.revision != revision:
                self.tell(game)

    @contextmanager
    def listening(self, game: str, token: str, page: object, wake: Callable[[], object]) -> Iterator[None]:
        """Meanwhile `wake` is called, from any thread, when the game may have changed."""
        with self._lock:
            if sum(held == token for _, held, _ in self._listeners.values()) >= MOST_PAGES:
                raise TooFrequent(f"this link is already open in {MOST_PAGES} windows")
            self._listeners[page] = (game, token, wake)
        try:
            yield
        finally:
            with self._lock:
                del self._listeners[page]
            self.attendance.note(token, page, looking=False)
            self.tell(game)

    def tell(self, game: str) -> None:
        with self._lock:
            for heard, _, wake in self._listeners.values():
                if heard == game:
                    wake()

    def _hold(self, place: _Place, match: Match) -> None:
        place.match, box = match, match.game.box
        with self._lock:  # replaced, so that a page can read it meanwhile
            self.played = self.played | dict.fromkeys((*box.own, *box.carried), match.game.scenario.title)

    def _place(self, game: str) -> _Place:
        with self._lock:
            return self._places(game)
