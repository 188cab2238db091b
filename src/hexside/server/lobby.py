"""The lobby: games in progress, a quick battle, and the scenarios on their shelves."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.server.club import Club
from hexside.server.own_rules import rule_troubles, wants_of
from hexside.workshop.quick_battle import MOST_SEED, SIZES, Recipe, years


def lobby_routes(club: Club, page: Callable[..., HTMLResponse]) -> APIRouter:
    router = APIRouter()
    first_battle = Recipe.choose()  # the same all day, so that it is made once

    @router.get("/")
    def lobby() -> HTMLResponse:
        kept = club.cupboard.scenarios()
        cards, broken, problems = [], [], rule_troubles(club)
        for id_ in club.sources:
            try:
                cards.append(club.card(id_))
            except BadInput as error:
                if id_ in kept:
                    path = kept[id_]
                    lines = [line.removeprefix(f"{path}: ") for line in str(error).split("\n")]
                    broken.append({"id": id_, "file": path.name, "problems": lines})
                else:  # named at the start, and edited since
                    problems.append(str(error))
        games = club.store.games()
        return page(
            "lobby",
            own=[card for card in cards if card["id"] in kept],
            broken=broken,
            shelves=_shelves([card for card in cards if card["id"] not in kept]),
            own_figures=any(card["figures"]["own"] for card in cards),
            problems=list(dict.fromkeys(problems)),  # unsound figures spoil every scenario alike
            games=games,
            wants=wants_of(games),
            address=club.hosting.address if club.hosting else "",
            quick={
                "first": first_battle,
                "systems": [(id_, system.title, years(id_)) for id_, system in catalog.SYSTEMS.items()],
                "sizes": SIZES,
                "most_seed": MOST_SEED,
            },
        )

    return router


def _shelves(cards: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The cards, system by system."""
    held = {system: [card for card in cards if card["system"] == system] for system in catalog.SYSTEMS}
    return [
        {"system": system, "title": own[0]["system_title"], "cards": own}
        for system, own in held.items()
        if own
    ]
