"""The calculator's page and API, and the pages for printing. None of them stores anything."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from hexside import catalog
from hexside.server.calculator.answers import answer
from hexside.server.calculator.cards import set_up_card
from hexside.server.calculator.forms import described, form_of, umpire_of
from hexside.server.calculator.questions import Question
from hexside.server.club import Club


def calculator_routes(club: Club, page: Callable[..., HTMLResponse]) -> APIRouter:
    router = APIRouter()
    titles = {id_: system.title for id_, system in catalog.SYSTEMS.items()}

    def furnish(box: catalog.Box) -> catalog.Box:
        return club.cupboard.furnish(box).with_own(club.given)

    @router.get("/calculator")
    def calculator() -> HTMLResponse:
        return page("calculator", systems=titles)

    @router.get("/api/calculator/{system}")
    def form(system: str) -> dict[str, Any]:
        return described(form_of(system, furnish))

    @router.post("/api/calculator/{system}")
    def calculate(system: str, question: Question) -> dict[str, Any]:
        return answer(form_of(system, furnish), question)

    @router.get("/charts/{system}")
    def charts(system: str) -> HTMLResponse:
        used = form_of(system, furnish)
        printed = umpire_of(system).printer.charts(used.charts, system)
        return page("charts", system=system, systems=titles, charts=printed, own=used.whose.charts)

    @router.get("/scenarios/{id_}/card")
    def card(id_: str) -> HTMLResponse:
        return page("card", **set_up_card(club.box(id_)))

    return router
