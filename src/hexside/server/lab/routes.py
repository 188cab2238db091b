"""The Lab page and its routes. They are private to our client."""

from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import FileResponse, HTMLResponse, Response

from hexside.engine.errors import BadInput
from hexside.server.lab.laboratory import Laboratory
from hexside.server.lab.questions import CHANGES, KINDS, MOST_GAMES, PLAYERS, Question
from hexside.server.pages import page
from hexside.server.switch_lists import switch_list

_MEDIA_TYPES = {
    "report.html": "text/html",
    "games.csv": "text/csv",
    "balanced.toml": "application/toml",
    "failed-games.zip": "application/zip",
}
# A report holds users' text and a script. As a stranger to this server it can reach nothing.
_SANDBOX = {
    "Content-Security-Policy": (
        "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'unsafe-inline'; "
        "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    )
}


def lab_routes(lab: Laboratory) -> APIRouter:
    router, club = APIRouter(), lab.club

    def state() -> Response:
        return Response(lab.state().model_dump_json(), media_type="application/json")

    @router.get("/lab")
    def lab_page(scenario: str = "", rules: str = "") -> HTMLResponse:
        cards, sources = [], club.sources
        for id_ in sources:
            with suppress(BadInput):  # the lobby says what is wrong with the user's file
                cards.append(club.card(id_))
        own = [card for card in cards if sources[card["id"]] not in club.shipped]
        card = club.card(scenario) if scenario else (own or cards)[0]
        cards += [] if card["id"] in sources else [card]  # a quick battle
        peers = [c for c in cards if c["system"] == card["system"] and set(c["sides"]) == set(card["sides"])]
        return page(
            "lab",
            kinds=KINDS,
            asked="compare" if rules else "simulate",
            changes=CHANGES,
            cards=cards,
            card=card,
            peers=[peer for peer in peers if peer["id"] != card["id"]],
            offered=switch_list(club, card, rules, measuring=True),
            players=PLAYERS,
            most_games=MOST_GAMES,
        )

    @router.get("/api/lab")
    def look() -> Response:
        return state()

    @router.post("/api/lab/questions")
    def ask(question: Question) -> Response:
        lab.ask(question)
        return state()

    @router.post("/api/lab/stop")
    def stop() -> Response:
        lab.stop()
        return state()

    @router.delete("/api/lab/results/{id_}")
    def forget(id_: str) -> Response:
        lab.forget(id_)
        return state()

    @router.get("/lab/results/{id_}/{name}")
    def paper(id_: str, name: str, download: bool = False) -> FileResponse:
        entry, path = lab.paper(id_, name)
        return FileResponse(
            path,
            headers=_SANDBOX,
            media_type=_MEDIA_TYPES[name],
            filename=f"{entry.question.scenario}-{name}",
            content_disposition_type="inline" if name == "report.html" and not download else "attachment",
        )

    return router
