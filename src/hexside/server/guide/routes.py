"""Starts a guided game, and gives its table the lessons."""

import secrets
from typing import Any

from fastapi import APIRouter

from hexside import api, catalog
from hexside.engine.errors import unknown
from hexside.server.club import Club
from hexside.server.errors import NotFound
from hexside.server.guide.lessons import Guide, guides
from hexside.server.match import Match
from hexside.server.seats import seats_for


def deployed(guide: Guide) -> api.Game:
    """The game at its first turn. Each group's zone is one hex, so the set-up leaves nothing to choose."""
    game = api.new_game(guide.scenario_file, seed=guide.seed)
    while game.pending and not game.core.turn:
        game.apply(game.pending.actions[0])
    return game


def guide_routes(club: Club) -> APIRouter:
    router = APIRouter()

    @router.post("/api/guides/{scenario}")
    def start(scenario: str) -> dict[str, str]:
        if scenario not in guides():
            raise NotFound(unknown("guided game", scenario, guides()))
        guide = guides()[scenario]
        game = deployed(guide)
        seats = seats_for("computer", game.sides, guide.side, guide.computer, guide.seed)
        match = Match(club.store, club.attendance, secrets.token_hex(8), game, "computer", seats)
        return {"link": club.admit(match)}

    @router.get("/api/seats/{token}/guide")
    def lessons(token: str) -> dict[str, Any] | None:
        """Null unless the seat is the pupil's."""
        with club.seated(token) as (match, seat):
            guide = guides().get(match.game.scenario.id)
            if guide is None or seat.side != guide.side:
                return None
        return {
            "lessons": [lesson.model_dump() for lesson in guide.lessons],
            "next": {"id": guide.next_scenario, "title": catalog.scenario(guide.next_scenario).title},
        }

    return router
