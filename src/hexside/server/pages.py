"""The pages that the server writes: lobby, briefing, table and manual."""

import time
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from hexside import api, catalog, drawing
from hexside.board.map import Map
from hexside.engine.errors import BadInput
from hexside.server.club import Club
from hexside.server.manual import open_manual
from hexside.server.messages import NewGame
from hexside.server.seats import COMPUTERS, MODES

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

    @router.get("/")
    def lobby() -> HTMLResponse:
        cards, problems = [], []
        for source in club.sources.values():
            try:
                cards.append(catalog.card(source))
            except BadInput as error:  # the user's file, edited since the server started
                problems.append(str(error))
        systems = sorted({card["system"] for card in cards})
        return page("lobby", cards=cards, problems=problems, systems=systems, games=club.store.games())

    @router.get("/scenarios/{id_}")
    def briefing(id_: str) -> HTMLResponse:
        card = catalog.card(club.source(id_))
        return page(
            "briefing",
            card=card,
            counters=_sample_counters(club.source(id_)),
            counter_size=drawing.COUNTER,
            modes=MODES,
            ticked=club.ticked,
            computers=COMPUTERS,
            articles=_articles(card["system"]),
        )

    @router.get("/scenarios/{id_}/map.svg")
    def picture(id_: str, labels: bool = False) -> Response:
        map_ = catalog.scenario(club.source(id_)).map
        return Response(_picture(map_, labels), media_type="image/svg+xml")

    @router.post("/api/games")
    def start(wanted: NewGame) -> dict[str, str]:
        return {"link": club.start(wanted)}

    @router.delete("/api/games/{game}")
    def delete(game: str) -> None:
        club.store.delete(game)

    @router.get("/table")
    def table() -> HTMLResponse:
        return page("table")

    @router.get("/rules/{system}")
    def manual(system: str) -> HTMLResponse:
        return page("manual", manual=open_manual(system), shown=system)

    @router.get("/rules/{system}/articles/{name}")
    def article(system: str, name: str) -> Response:
        manual = open_manual(system)
        if name not in manual.pages:
            return RedirectResponse(manual.address(system))
        return page("manual", manual=manual, shown=name)

    @router.get("/rules/{system}/{rule}")
    def rule(system: str, rule: str) -> RedirectResponse:
        return RedirectResponse(open_manual(system).find(rule))

    return router


@lru_cache(32)
def _picture(map_: Map, labels: bool) -> str:
    return drawing.map_svg(map_, labels=labels)


def _articles(system: str) -> list[list[dict[str, Any]]]:
    """The switches, article by article. Those of the system's own rules, which have no preset, come last."""
    articles: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for switch in catalog.switch_cards():
        if system in switch["systems"]:
            articles.setdefault((switch["article"], switch["author"]), []).append(switch)
    return sorted(articles.values(), key=lambda switches: not switches[0]["preset"])


def _sample_counters(scenario: str) -> dict[str, list[str]]:
    """A counter of each kind that a side fields."""
    game = api.new_game(scenario, seed=0)
    pieces = game.view(None)["pieces"]
    faces = {(p["side"], p["face"]["symbol"], p["face"]["name"]): p["face"] for p in pieces}
    return {
        side: [
            drawing.counter_svg({**face, "tag": "", "marks": []})
            for (owner, _, _), face in faces.items()
            if owner == side
        ]
        for side in game.sides
    }
