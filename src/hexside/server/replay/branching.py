"""Playing on from a point of a game, as a new game with fresh dice."""

import secrets
import threading

from hexside import api
from hexside.api import history
from hexside.api.interjections import interject
from hexside.engine.dice import dice_after
from hexside.engine.errors import BadInput, unknown
from hexside.server.errors import Forbidden
from hexside.server.match import Match
from hexside.server.messages import Players
from hexside.server.seats import Seat, seats_for, table_link

MOST_BY_GUESTS = 10  # from one of the host's games, counting the branches of branches
_counting = threading.Lock()


def needs_consent(match: Match) -> bool:
    """Two people keep their secrets, whoever plays for them."""
    return match.game.outcome is None and match.mode in ("friend", "shared")


def moment(game: api.Game) -> str:
    return f"turn {game.core.turn}" if game.core.turn else "the set-up"


def with_fresh_dice(game: api.Game) -> api.Game:
    game.seed, game.core.dice = None, dice_after(game.journal.rolls, None)
    return game


def branch_of(game: api.Game, actions: int) -> api.Game:
    branch = with_fresh_dice(history.rewound(game, actions))
    if branch.outcome:
        raise BadInput("the game is over at that point; step back first")
    interject(branch, "table", branch.sides[0], "Play goes on from here as a new game, with fresh dice.")
    return branch


def seats_of(game: api.Game, players: Players) -> list[Seat]:
    if players.mode in ("computer", "friend") and players.side not in game.sides:
        raise BadInput(unknown("side", players.side, game.sides))
    return seats_for(players.mode, game.sides, players.side, players.computer, None)


def _found(old: Match, game: api.Game, players: Players, seats: list[Seat], by_guest: bool) -> Match:
    """The id of a guest's game starts with that of the host's game from which it stems, and a hyphen."""
    stem, hyphen, _ = old.id.partition("-")
    prefix = f"{stem}-" if by_guest or hyphen else ""
    match = Match(old.store, old.attendance, prefix + secrets.token_hex(8), game, players.mode, seats)
    match.affairs.real_dice = old.affairs.real_dice
    with _counting:
        if prefix and old.store.count(prefix) >= MOST_BY_GUESTS:
            raise Forbidden(
                f"guests have made {MOST_BY_GUESTS} new games from this one, which is the limit; "
                "its host can delete some"
            )
        match.save()
    return match


def branch_freely(old: Match, seat: Seat, game: api.Game, players: Players) -> Match:
    """The new game is saved, and waits to be played on."""
    match = _found(old, game, players, seats_of(game, players), seat.guest)
    if old.game.outcome is None and old.mode != "solo":
        _log(old, seat.side or game.sides[0], moment(game))
        old.save()
    return match


def branch_by_consent(old: Match, side: str, actions: int) -> None:
    """The same people take the same sides. Each one's link is left at his seat in the old game."""
    game = branch_of(old.game, actions)
    kept = {"side", "computer", "standing", "spectator", "guest", "name"}
    seats = [Seat(**seat.model_dump(include=kept), seed=secrets.randbits(32)) for seat in old.seats]
    for seat in seats:  # the owner is offered the link of a friend who has not yet come
        seat.seen = game.journal.action_column.length if seat.side else None
    title = moment(game)
    _found(old, game, Players(mode=old.mode), seats, by_guest=False).play_on()
    for before, seat in zip(old.seats, seats, strict=True):
        if seat.side:
            before.branches[table_link(old.mode, seats if old.mode == "shared" else [seat])] = title
    _log(old, side, title)


def _log(old: Match, side: str, title: str) -> None:
    words = f"A new game is played on from {title}, by consent. It may show this one's secrets."
    interject(old.game, "table", side, words)
