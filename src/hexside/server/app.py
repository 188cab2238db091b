"""The web application: routes, the client's files, and refusals in words."""

from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from starlette.exceptions import HTTPException

from hexside.engine.errors import HexsideError, IllegalAction
from hexside.server.club import Club
from hexside.server.editor.routes import editor_routes
from hexside.server.errors import NotFound, status_of
from hexside.server.fellowship import fellowship_routes
from hexside.server.figures.routes import figures_routes
from hexside.server.guard import Guard
from hexside.server.guide.routes import guide_routes
from hexside.server.house_rules.routes import house_rules_routes
from hexside.server.lab.laboratory import Laboratory
from hexside.server.lab.routes import lab_routes
from hexside.server.limiting import Limiter
from hexside.server.live import live_routes
from hexside.server.pages import page_routes
from hexside.server.quick_battle.routes import quick_battle_routes
from hexside.server.refusals import refusal
from hexside.server.replay.routes import replay_routes
from hexside.server.table import table_routes

WEB = Path(__file__).parent / "web"

# Windows takes these from its registry, where .js is often plain text, which browsers refuse as a module.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(club: Club, lab: Laboratory | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    limiter = Limiter()
    app.add_middleware(Guard, hosting=club.hosting, limiter=limiter)
    app.include_router(page_routes(club))
    app.include_router(table_routes(club))
    app.include_router(fellowship_routes(club, limiter))
    app.include_router(live_routes(club, limiter))
    app.include_router(guide_routes(club))
    app.include_router(replay_routes(club))
    app.include_router(editor_routes(club))
    app.include_router(figures_routes(club))
    app.include_router(house_rules_routes(club))
    app.include_router(quick_battle_routes(club))
    app.include_router(lab_routes(lab or Laboratory(club)))
    files = {path.relative_to(WEB).as_posix(): path for path in WEB.rglob("*") if path.suffix in _MEDIA_TYPES}

    @app.get("/web/{name:path}")
    def client_file(name: str) -> FileResponse:
        if name not in files:
            raise NotFound("there is no such file")
        return FileResponse(files[name], media_type=_MEDIA_TYPES[files[name].suffix])

    @app.exception_handler(HexsideError)
    def refused(request: Request, error: HexsideError) -> Response:
        if isinstance(error, IllegalAction):
            return refusal(request.url.path, 400, error.reason, error.rule)
        return refusal(request.url.path, status_of(error), str(error))

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        problem = error.errors()[0]
        place = ".".join(str(part) for part in problem["loc"][1:]) or "the request"
        return refusal(request.url.path, 400, f"{place}: {problem['msg']}")

    @app.exception_handler(HTTPException)
    def misdirected(request: Request, error: HTTPException) -> Response:
        reason = "there is no such page" if error.status_code == 404 else error.detail
        return refusal(request.url.path, error.status_code, reason)

    @app.exception_handler(Exception)
    def failed(request: Request, _error: Exception) -> Response:
        return refusal(
            request.url.path, 500, "Hexside has hit a fault of its own; the game stands as last saved"
        )

    return app
