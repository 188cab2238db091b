"""The page of the user's own unit lists and charts."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, Response

from hexside import catalog
from hexside.catalog.figures import WRITTEN, Sheet, our_figures, sheet_bytes
from hexside.engine.errors import unknown
from hexside.server.club import Club
from hexside.server.errors import NotFound
from hexside.server.figures.showing import delivered, standing
from hexside.server.pages import page
from hexside.systems.system import System

_MEDIA_TYPES = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".csv": "text/csv",
}


def _system(id_: str) -> System:
    if id_ not in catalog.SYSTEMS:
        raise NotFound(unknown("game system", id_, catalog.SYSTEMS))
    return catalog.SYSTEMS[id_]


def figures_routes(club: Club) -> APIRouter:
    router, drawer = APIRouter(), club.cupboard.figures

    @router.get("/figures")
    def figures(system: str = "") -> HTMLResponse:
        games = list(catalog.SYSTEMS.values())
        own = [game for game in games if drawer.has_own(game.id)]
        return page("figures", games=games, own=own, shown=_system(system) if system else [*own, *games][0])

    @router.get("/figures/{system}.{ending}")
    def download(system: str, ending: str, ours: bool = False) -> Response:
        game, ending = _system(system), f".{ending}"
        if ending not in WRITTEN:
            raise NotFound("there is no such file")
        return Response(
            sheet_bytes(game, our_figures(game) if ours else drawer.in_use(game), ending),
            media_type=_MEDIA_TYPES[ending],
            headers={"Content-Disposition": f'attachment; filename="{game.id}{ending}"'},
        )

    @router.get("/api/figures/{system}")
    def in_use(system: str) -> dict[str, Any]:
        return standing(drawer, _system(system))

    @router.post("/api/figures/{system}")
    async def take(
        system: str, request: Request, name: Annotated[str, Query(max_length=300)], keep: bool = False
    ) -> dict[str, Any]:
        """The body is the sheet. Without `keep` it only says what that would change."""
        game, raw = _system(system), await request.body()

        def read() -> dict[str, Any]:
            delivery = drawer.unpack([Sheet(raw, name, game)])
            shown = delivered(drawer, delivery)
            if keep:
                drawer.keep(delivery)
            return shown

        return await run_in_threadpool(read)

    @router.delete("/api/figures/{system}")
    def put_aside(system: str) -> dict[str, list[str]]:
        return {"kept": [str(path) for path in drawer.put_aside(_system(system))]}

    return router
