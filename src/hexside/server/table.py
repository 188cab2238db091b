"""The routes of a seat at the table. They are private to our client."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.server import showing, submitting
from hexside.server.club import Club
from hexside.server.match import Match
from hexside.server.messages import Aim, Plan, Submission, Trial
from hexside.server.seats import Seat
from hexside.server.thought import is_ready
from hexside.systems.system import Display

Since = Annotated[int, Query(ge=0)]


def table_routes(club: Club) -> APIRouter:
    router = APIRouter(prefix="/api/seats/{token}")

    def answer(token: str, question: Callable[[Match, Seat], object]) -> JSONResponse:
        with club.seated(token) as (match, seat):
            return JSONResponse(question(match, seat))

    def consult(token: str, question: Callable[[Display], object]) -> JSONResponse:
        return answer(token, lambda match, seat: question(match.game.display(seat.side)))

    def plan(token: str, question: Callable[[Display], object]) -> JSONResponse:
        return answer(token, lambda match, seat: question(match.game.display(match.deciding(seat))))

    @router.get("/setting")
    def setting(token: str) -> JSONResponse:
        return answer(token, showing.setting)

    @router.get("/snapshot")
    def snapshot(token: str, since: Since = 0, rewinds: int | None = None) -> JSONResponse:
        return answer(token, lambda match, seat: showing.snapshot(match, seat, since, rewinds))

    @router.post("/submissions")
    def submit(
        token: str, submission: Submission, since: Since = 0, rewinds: int | None = None
    ) -> JSONResponse:
        with club.seated(token) as (match, seat):
            submitting.submit(match, seat, submission)
            return JSONResponse(showing.snapshot(match, seat, since, rewinds))

    @router.post("/play-on")
    def play_on(token: str, since: Since = 0, rewinds: int | None = None) -> JSONResponse:
        with club.seated(token) as (match, seat):
            if match.computer_to_play and not seat.spectator:
                match.play_on()
            return JSONResponse(showing.snapshot(match, seat, since, rewinds))

    @router.get("/thought")
    def thought(token: str) -> JSONResponse:
        """Whether the computer has done thinking."""
        with club.seated(token) as (match, _):
            under_way = match.computers.thought
        return JSONResponse(under_way is None or is_ready(under_way))

    @router.get("/hint")
    def hint(token: str, number: int) -> JSONResponse:
        """Null while it is being worked out. `number` is that of the seat's next submission."""
        with club.seated(token) as (match, seat):
            match.check_number(seat, number)
            under_way = match.hint(seat)
        return JSONResponse(under_way.result() if is_ready(under_way) else None)

    @router.post("/offers")
    def offers(token: str, asked: Plan) -> JSONResponse:
        return plan(token, lambda display: showing.drawn_offers(display, asked))

    @router.post("/aim")
    def aim(token: str, asked: Aim) -> JSONResponse:
        return plan(token, lambda d: d.aim(asked.draft, asked.selection, asked.hex, asked.via, asked.manner))

    @router.post("/preview")
    def preview(token: str, asked: Trial) -> JSONResponse:
        return plan(token, lambda display: display.preview(asked.draft, asked.order))

    @router.get("/zones")
    def zones(token: str) -> JSONResponse:
        return plan(token, lambda display: display.zones())

    @router.get("/deployment")
    def deployment(token: str) -> JSONResponse:
        with club.seated(token) as (match, seat):
            match.deciding(seat)
            adviser = catalog.player("doctrine", match.game.scenario.system, seat.seed)
            return JSONResponse(match.game.suggest_setup(adviser))

    @router.get("/amendments")
    def amendments(token: str) -> JSONResponse:
        with club.seated(token) as (match, seat):
            if seat.side is None:
                raise BadInput("this seat only watches")
            side = match.game.sides.index(seat.side)
            return JSONResponse(match.game.box.system.amendments(match.game.core.seen_by(side), side))

    @router.get("/field-of-view/{hex_name}")
    def field_of_view(token: str, hex_name: str) -> JSONResponse:
        return consult(token, lambda display: display.field_of_view(hex_name))

    @router.get("/sight-line/{start}/{end}")
    def sight_line(token: str, start: str, end: str) -> JSONResponse:
        return consult(token, lambda display: display.sight_line(start, end))

    @router.get("/enemy-reach")
    def enemy_reach(token: str) -> JSONResponse:
        return consult(token, lambda display: display.enemy_reach())

    return router
