"""Files that the host brings in. Nothing in one is trusted."""

import json
import secrets
import threading

from hexside import api, catalog
from hexside.api import history
from hexside.engine.errors import BadInput, unknown
from hexside.files import records, viewings
from hexside.server.club import Club
from hexside.server.errors import NotFound
from hexside.server.match import Match
from hexside.server.messages import Players, Reel, Upload
from hexside.server.replay.branching import seats_of, with_fresh_dice
from hexside.server.replay.projecting import reel_of

MOST_HELD = 4
_MISFITS = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, RecursionError)


def _read(raw: bytes, source: str) -> tuple[api.Game | Reel, list[str]]:
    """With the doubts about it."""
    data = records.decode_record(raw, source)
    try:
        json.dumps(data, ensure_ascii=False, allow_nan=False).encode()  # as our answers are written
        if not viewings.is_viewing(data):
            game = _game(data, source)
            return game, _doubts(game, source)
        viewing = viewings.parse_viewing(data, source)
        if viewing["system"] not in catalog.SYSTEMS:
            raise BadInput(f"{source}: system: {unknown('game system', viewing['system'], catalog.SYSTEMS)}")
        return reel_of(viewing), []
    except BadInput:
        raise
    except _MISFITS as error:
        raise BadInput(f"{source}: is damaged: it holds what cannot be shown ({error!r:.80})") from None


def _game(data: object, source: str) -> api.Game:
    game = api.from_record(data, source)
    for side in game.sides:  # a position that loads may still be one that cannot be shown
        game.view(side)
    return game


def _doubts(game: api.Game, source: str) -> list[str]:
    """A record that does not replay still opens, since the rules may have been corrected meanwhile."""
    try:
        *_, again = history.retrace(game)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None
    doubts = [f"{game.notice}."] if game.notice else []
    if turns := history.passed_over(again.journal.events):
        doubts.append(
            f"This version's rules do not replay {history.turns_in_words(turns)}. The record was made with "
            "other rules, or has been altered. Its position and its whole log are kept as recorded."
        )
    return doubts


class Tray:
    """Holds the last few files that were read, in memory only."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._held: dict[str, api.Game | Reel] = {}
        self._lock = threading.Lock()

    def take(self, raw: bytes, source: str) -> Upload:
        (read, doubts), id_ = _read(raw, source), secrets.token_hex(8)
        with self._lock:
            self._held = dict([*self._held.items(), (id_, read)][-MOST_HELD:])
        if not isinstance(read, api.Game):
            link = f"/replay#file={id_}"
            return Upload(id=id_, title=read["title"], sides={}, finished=False, link=link, doubts=doubts)
        sides = {side.id: side.name for side in read.scenario.sides}
        title, finished = read.scenario.title, read.outcome is not None
        return Upload(id=id_, title=title, sides=sides, finished=finished, link="", doubts=doubts)

    def reel(self, id_: str) -> Reel:
        held = self._held.get(id_)
        if held is None or isinstance(held, api.Game):
            raise NotFound("that viewing file is no longer open; import it again in the lobby")
        return held

    def start(self, id_: str, players: Players) -> str:
        """Store a record as a game, and answer with the link to its table."""
        club, held = self._club, self._held.get(id_)
        if not isinstance(held, api.Game):
            raise NotFound("that record is no longer open; choose the file again")
        with self._lock:
            game = held.clone()
        if players.mode == "friend":  # the host could read the seed in his file
            with_fresh_dice(game)
        seats = seats_of(game, players)
        return club.admit(Match(club.store, club.attendance, secrets.token_hex(8), game, players.mode, seats))
