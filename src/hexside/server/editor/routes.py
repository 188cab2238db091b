"""The scenario editor's pages and requests. The draft lives in the page, and comes with each question."""

from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, Response
from pydantic import AfterValidator, BaseModel, Field

from hexside import catalog, drawing
from hexside.engine.errors import BadInput
from hexside.files.documents import Document, refuse_deep
from hexside.files.maps.schema import MOST_BOARDS
from hexside.server.club import Club
from hexside.server.editor import boards
from hexside.server.editor.kit import drafted_map, kit, proof
from hexside.server.editor.origins import Origins
from hexside.server.errors import NotFound
from hexside.server.pages import page
from hexside.systems.system import System
from hexside.workshop.editing import regridding
from hexside.workshop.editing.manuscript import blank_draft, id_for, names_of
from hexside.workshop.editing.parcels import exported
from hexside.workshop.editing.reviewing import figures_for, review


def _shallow(document: Document) -> Document:
    refuse_deep(document, "the scenario")
    return document


class Asked(BaseModel):
    origin: str = ""
    document: Annotated[dict[str, Any], AfterValidator(_shallow)]


class Typed(Asked):
    words: str = Field(max_length=10_000)


class Reshaping(Asked):
    shape: dict[str, Any] = {}
    shift: tuple[int, int] = (0, 0)


class Placing(BaseModel):
    board: str
    prefix: str = ""
    turned: bool = False
    row: int = 1


class Laying(Asked):
    laid: list[Placing] = Field(min_length=1, max_length=MOST_BOARDS)


class Saving(Asked):
    stamp: str = ""
    copy_: bool = Field(default=False, alias="copy")
    overwrite: bool = False
    to_map_file: bool = False


def _system(id_: str) -> System:
    if id_ not in catalog.SYSTEMS:
        raise NotFound("there is no such game system")
    return catalog.SYSTEMS[id_]


def editor_routes(club: Club) -> APIRouter:
    router, origins = APIRouter(), Origins(club)
    for routes in (_pages, _files, _questions, _grids):
        routes(router, origins)
    return router


def _figures(asked: Asked, origins: Origins) -> catalog.Box:
    return figures_for(asked.document, origins.path(asked.origin), origins.club.cupboard)


def _pages(router: APIRouter, origins: Origins) -> None:
    club = origins.club

    @router.get("/editor")
    def shelf() -> HTMLResponse:
        own, kept = [], club.cupboard.scenarios()
        for id_, path in origins.files.items():
            told: Document = {}
            with suppress(BadInput):
                told = origins.open(id_).document
            if told.get("kind", "scenario") == "scenario":
                system = catalog.SYSTEMS.get(str(told.get("system")))
                facts = {"title": told.get("title") or path.stem, "system": system.title if system else ""}
                own.append({"id": id_, "file": path.name, "kept": kept.get(id_) == path} | facts)
        ours = [catalog.scenario(id_) for id_ in club.shipped]
        folder = club.cupboard.scenario_folder
        return page("editor_shelf", systems=catalog.SYSTEMS.values(), own=own, ours=ours, folder=folder)

    @router.get("/editor/new/{system}")
    def new_page(system: str) -> HTMLResponse:
        _system(system)
        return page("editor")

    @router.get("/editor/scenarios/{origin}")
    def editor_page(origin: str) -> HTMLResponse:
        script = origins.open(origin)
        try:
            script.draft()
        except BadInput as error:
            lines = [line.removeprefix(f"{script.path}: ") for line in str(error).split("\n")]
            return page("editor_refusal", 400, file=script.path, problems=lines)
        return page("editor")


def _files(router: APIRouter, origins: Origins) -> None:
    @router.get("/api/editor/new/{system}")
    def new(system: str) -> Document:
        asked = Asked(document=blank_draft(_system(system)))
        standing = dict.fromkeys(("origin", "stamp", "file", "map_file"), "")
        return standing | {"document": asked.document, "kit": kit(_figures(asked, origins))}

    @router.get("/api/editor/scenarios/{origin}")
    def open_(origin: str) -> Document:
        script = origins.open(origin)
        asked = Asked(origin=origin, document=script.draft())
        return origins.standing(origin, script) | {
            "document": asked.document,
            "kit": kit(_figures(asked, origins)),
        }

    @router.post("/api/editor/save")
    def save(asked: Saving) -> Document:
        stamp = None if asked.overwrite else asked.stamp
        return origins.save(asked.origin, asked.document, stamp, asked.copy_, asked.to_map_file)

    @router.delete("/api/editor/scenarios/{origin}")
    def delete(origin: str) -> None:
        origins.delete(origin)

    @router.get("/editor/scenarios/{origin}/export")
    def export(origin: str) -> Response:
        text = exported(origins.open(origin), origins.club.cupboard)
        headers = {"Content-Disposition": f'attachment; filename="{id_for(origin)}.toml"'}
        return Response(text.encode("utf-8", "replace"), media_type="application/toml", headers=headers)

    @router.post("/api/editor/import")
    async def import_(request: Request, name: str = "") -> Document:
        return {"origin": await run_in_threadpool(origins.take_in, await request.body(), name)}


def _questions(router: APIRouter, origins: Origins) -> None:
    @router.post("/api/editor/kit")
    def kit_again(asked: Asked) -> Document:
        return kit(_figures(asked, origins))

    @router.post("/api/editor/review")
    def reviewed(asked: Asked) -> Document:
        return review(asked.document, origins.path(asked.origin), origins.club.cupboard)

    @router.post("/api/editor/proof")
    def printed(asked: Asked) -> Document:
        return proof(drafted_map(asked.document.get("map")), _figures(asked, origins))

    @router.post("/api/editor/pictures")
    def pictures(asked: Asked) -> str:
        return drawing.pictures_svg(drafted_map(asked.document.get("map")))

    @router.post("/api/editor/hexes")
    def hexes(asked: Typed) -> list[str]:
        names = names_of(asked.document)
        try:
            return [names.grid.names[hex_] for hex_ in names.named(asked.words.strip())]
        except BadInput as error:
            raise BadInput(str(error).split("\n")[0].removeprefix(": ")) from None


def _grids(router: APIRouter, origins: Origins) -> None:
    @router.post("/api/editor/reshape")
    def reshape(asked: Reshaping) -> Document:
        return asdict(regridding.reshaped(asked.document, asked.shape, asked.shift))

    @router.post("/api/editor/merge")
    def merge(asked: Asked) -> Document:
        return asdict(regridding.merged(asked.document))

    @router.post("/api/editor/boards")
    def boards_at_hand(asked: Asked) -> Document:
        return {
            "boards": [
                offer.view(id_) for id_, offer in boards.offers(asked.document, asked.origin, origins).items()
            ],
            "laid": boards.as_laid(asked.document),
        }

    @router.post("/api/editor/lay")
    def lay(asked: Laying) -> Document:
        offered = boards.offers(asked.document, asked.origin, origins)
        placings = [
            (each.board, each.model_dump(exclude={"board"}, exclude_defaults=True)) for each in asked.laid
        ]
        return asdict(regridding.relaid(asked.document, [boards.laying(offered, *each) for each in placings]))

    @router.get("/editor/board.svg")
    def board_picture(system: str, origin: str, board: str) -> Response:
        found = boards.users_boards(_system(system), origin, origins).get(board)
        if found is None:
            raise NotFound("there is no such board")
        return Response(boards.thumbnail(found[1]["map"], _system(system)), media_type="image/svg+xml")
