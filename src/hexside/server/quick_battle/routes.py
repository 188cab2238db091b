"""The lobby's quick battle. Its id says how to make it again, so nothing is stored."""

from functools import lru_cache
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

from hexside import catalog, drawing
from hexside.server.club import Club
from hexside.workshop.quick_battle import Recipe


def quick_battle_routes(club: Club) -> APIRouter:
    router = APIRouter()

    @lru_cache(maxsize=16)
    def drawn(recipe: Recipe) -> str:
        return drawing.map_svg(catalog.scenario(recipe.box(club.cupboard.furnish)).map, labels=False)

    @router.get("/api/quick-battle")
    def preview(system: str, year: int, size: str, seed: int | None = None) -> dict[str, Any]:
        recipe = Recipe.choose(system, year, size, seed)
        return club.card(recipe.id) | {"seed": recipe.seed}

    @router.get("/api/quick-battle/map.svg")
    def picture(system: str, year: int, size: str, seed: int) -> Response:
        return Response(drawn(Recipe.choose(system, year, size, seed)), media_type="image/svg+xml")

    return router
