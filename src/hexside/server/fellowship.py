"""A seat's routes for all but the play itself: links, chat, and what was missed."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from hexside.server import showing, talking
from hexside.server.club import Club
from hexside.server.limiting import Limiter
from hexside.server.messages import Links, Naming, Remark
from hexside.server.seats import invitations, table_link


def fellowship_routes(club: Club, limiter: Limiter) -> APIRouter:
    router = APIRouter(prefix="/api/seats/{token}")

    @router.get("/links")
    def links(token: str) -> JSONResponse:
        """A friend's link is shown at the table only until he has used it."""
        with club.seated(token) as (match, seat):
            stranger = seat.guest or seat.spectator
            offered = [s for s in match.seats if s.spectator or not (stranger or s.seen is not None)]
            return JSONResponse(
                Links(
                    own=table_link(match.mode, [seat] if stranger else match.seats),
                    invitations=invitations(offered),
                    address=club.hosting.address if club.hosting else "",
                )
            )

    @router.post("/talk")
    def talk(token: str, remark: Remark) -> None:
        with club.seated(token) as (match, seat):
            limiter.count("chat", token)
            talking.say(match, seat, remark)

    @router.post("/name")
    def name(token: str, naming: Naming) -> None:
        with club.seated(token) as (match, seat):
            limiter.count("chat", token)
            talking.rename(match, seat, naming.name)

    @router.get("/last-seen")
    def last_seen(token: str) -> JSONResponse:
        with club.seated(token) as (match, seat):
            return JSONResponse(showing.last_seen(match, seat))

    return router
