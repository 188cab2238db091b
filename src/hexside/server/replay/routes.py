"""The routes of replays, branches, exports and imports. Those outside a seat's own are the host's."""

from collections.abc import Iterator
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from starlette.concurrency import run_in_threadpool

from hexside.engine.errors import BadInput
from hexside.server import submitting
from hexside.server.club import Club
from hexside.server.errors import Forbidden, Stale
from hexside.server.match import Match
from hexside.server.messages import Branching, Players, Rights
from hexside.server.pages import page
from hexside.server.replay import branching, exporting, timeline
from hexside.server.replay.importing import Tray
from hexside.server.replay.projecting import reel_of
from hexside.server.replay.rationing import Ration
from hexside.server.replay.shelf import Shelf
from hexside.server.seats import Seat, table_link


def _branching(match: Match, seat: Seat) -> Literal["free", "logged", "consent", "barred"]:
    if seat.spectator or (branching.needs_consent(match) and seat.side is None):
        return "barred"
    if branching.needs_consent(match):
        return "consent"
    return "free" if timeline.sees_all(match, seat) else "logged"


def _rights(match: Match, seat: Seat) -> Rights:
    guest = seat.guest or seat.spectator
    return {
        "edition": timeline.edition(match, seat),
        "sees_all": timeline.sees_all(match, seat),
        "finished": match.game.outcome is not None,
        "branching": _branching(match, seat),
        "table": table_link(match.mode, [seat] if guest else match.seats),
        "guest": guest,
    }


def _check(match: Match, seat: Seat, wish: Branching) -> None:
    if _branching(match, seat) == "barred":
        raise Forbidden("this seat only watches, so it cannot play on from here")
    if wish.edition != timeline.edition(match, seat):
        raise Stale("the game has changed since this replay was opened; reload this page")


def replay_routes(club: Club) -> APIRouter:
    """The slow work is done on an onlooker's copy, without the game's lock."""
    router, ration, shelf, tray = APIRouter(), Ration(), Shelf(), Tray(club)

    def rationed(token: str) -> Iterator[None]:
        with ration.drawn_by(token):
            yield

    slow = [Depends(rationed)]

    @router.get("/replay")
    def replay_page() -> HTMLResponse:
        return page("replay")

    @router.get("/api/seats/{token}/replay", dependencies=slow)
    def replay(token: str) -> JSONResponse:
        with club.seated(token) as (match, seat):
            onlooker, rights = timeline.onlooker_at(match, seat), _rights(match, seat)
        return JSONResponse({**reel_of(shelf.viewing(onlooker)), "rights": rights})

    @router.get("/api/seats/{token}/export", dependencies=slow)
    def export(token: str) -> Response:
        with club.seated(token) as (match, seat):
            onlooker = timeline.onlooker_at(match, seat)
        return exporting.export(onlooker, shelf)

    @router.get("/api/seats/{token}/report", dependencies=slow)
    def report(token: str) -> Response:
        with club.seated(token) as (match, seat):
            onlooker, names = timeline.onlooker_at(match, seat), exporting.player_names(match)
        return exporting.report(onlooker, names)

    @router.post("/api/seats/{token}/branches", dependencies=slow)
    def branch(token: str, wish: Branching) -> dict[str, str]:
        """The link is empty while the other player has yet to agree."""
        with club.seated(token) as (match, seat):
            _check(match, seat, wish)
            onlooker = timeline.onlooker_at(match, seat)
        actions = shelf.actions_before(onlooker, wish.told, wish.present)
        game = branching.branch_of(onlooker.game, actions)
        with club.seated(token) as (match, seat):
            _check(match, seat, wish)
            if seat.side and branching.needs_consent(match):
                submitting.ask_to_branch(match, seat.side, actions, branching.moment(game))
                return {"link": ""}
            if wish.players is None:
                raise BadInput("say who is to play")
            founded = branching.branch_freely(match, seat, game, wish.players)
        return {"link": club.admit(founded)}

    @router.post("/api/imports")
    async def upload(request: Request, name: Annotated[str, Query(max_length=300)] = "the file") -> Response:
        return JSONResponse(await run_in_threadpool(tray.take, await request.body(), name))

    @router.get("/api/imports/{id_}")
    def imported_viewing(id_: str) -> JSONResponse:
        return JSONResponse(tray.reel(id_))

    @router.post("/api/imports/{id_}/game")
    def imported_game(id_: str, players: Players) -> dict[str, str]:
        return {"link": tray.start(id_, players)}

    return router
