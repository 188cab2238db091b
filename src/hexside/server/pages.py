"""The pages that the server writes: briefing, table and manual."""

import time
from functools import cache
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from hexside import api, catalog, drawing
from hexside.engine.views import Face
from hexside.server.calculator.routes import calculator_routes
from hexside.server.club import Club
from hexside.server.lobby import lobby_routes
from hexside.server.manual import open_manual
from hexside.server.messages import NewGame
from hexside.server.own_rules import versions_of
from hexside.server.seats import COMPUTERS, MODES
from hexside.server.switch_lists import switch_list

_templates = Environment(
    loader=PackageLoader("hexside.server"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["when"] = lambda moment: time.strftime("%d %b %Y, %H:%M", time.localtime(moment))
_templates.filters["paragraphs"] = lambda text: [part for part in text.split("\n\n") if part.strip()]
_templates.filters["segment"] = lambda text: quote(text, safe="")


def page(name: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(f"{name}.html").render(values), status)


def page_routes(club: Club) -> APIRouter:
    router = APIRouter()
    router.include_router(lobby_routes(club, page))
    router.include_router(calculator_routes(club, page))

    @router.get("/scenarios/{id_}")
    def briefing(id_: str, rules: str = "") -> HTMLResponse:
        card = club.card(id_)
        return page(
            "briefing",
            card=card,
            counters=_sample_counters(club.box(id_)),
            counter_size=drawing.COUNTER,
            modes=MODES,
            computers=COMPUTERS,
            offered=switch_list(club, card, rules),
        )

    @router.get("/scenarios/{id_}/map.svg")
    def picture(id_: str, labels: bool = False) -> Response:
        box = club.box(id_)
        ours = catalog.LIBRARY in Path(box.sources["scenario"]).parents  # figures do not change a picture
        drawn = _shipped_picture(box.sources["scenario"], labels) if ours else _picture(box, labels)
        return Response(drawn, media_type="image/svg+xml")

    @router.post("/api/games")
    def start(wanted: NewGame) -> dict[str, str]:
        return {"link": club.start(wanted)}

    @router.delete("/api/games/{game}")
    def delete(game: str) -> None:
        club.store.delete(game)

    @router.get("/table")
    def table() -> HTMLResponse:
        return page("table")

    def manual_page(system: str, name: str) -> HTMLResponse:
        manual = open_manual(system)
        own = club.cupboard.figures.has_own(system)
        return page("manual", manual=manual, shown=name, own_figures=system if own else "")

    @router.get("/rules/{system}")
    def manual(system: str) -> HTMLResponse:
        return manual_page(system, system)

    @router.get("/rules/{system}/articles/{name}")
    def article(system: str, name: str) -> Response:
        manual = open_manual(system)
        if name not in manual.pages:
            return RedirectResponse(manual.address(system))
        return manual_page(system, name)

    @router.get("/rules/{system}/{rule}")
    def rule(system: str, rule: str) -> Response:
        manual = open_manual(system)
        versions = [] if "." in rule or rule in manual.homes else versions_of(club, system, rule)
        if versions:
            return page("own_rule", versions=versions, manual=manual)
        return RedirectResponse(manual.find(rule))

    return router


def _picture(source: str | catalog.Box, labels: bool) -> str:
    return drawing.map_svg(catalog.scenario(source).map, labels=labels)


_shipped_picture = cache(_picture)


def _as_printed(face: Face) -> Face:
    printed = face.copy()
    printed.pop("die", None)
    printed.pop("facing", None)
    return {**printed, "tag": "", "marks": []}


def _sample_counters(box: catalog.Box) -> dict[str, list[str]]:
    """A counter of each kind that a side fields."""
    game = api.new_game(box, seed=0)
    pieces = game.view(None)["pieces"]
    faces = {(p["side"], p["face"]["symbol"], p["face"]["name"]): p["face"] for p in pieces}
    return {
        side: [
            drawing.counter_svg(_as_printed(face)) for (owner, _, _), face in faces.items() if owner == side
        ]
        for side in game.sides
    }
