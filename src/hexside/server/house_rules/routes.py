"""The page of the user's house rules. A request names a file only among those on the shelf."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from fastapi.responses import FileResponse, HTMLResponse
from pydantic import Base64Bytes, BaseModel

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.files.documents import MOST_MEGABYTES, Document, decode_text, decode_toml, refuse_deep
from hexside.server.club import Club
from hexside.server.errors import NotFound, Stale
from hexside.server.house_rules.form import DRAFT, games, review
from hexside.server.pages import page
from hexside.workshop.rule_shelf import admitted, discard, example_rules, keep


class Draft(BaseModel):
    """`file` is the one that it was opened from, which then held `was`."""

    table: Document
    file: str = ""
    was: Document | None = None


class Upload(BaseModel):
    name: str
    content: Base64Bytes


def house_rules_routes(club: Club) -> APIRouter:
    router, cupboard, saving = APIRouter(), club.cupboard, threading.Lock()

    def on_the_shelf(file: str) -> Path | None:
        return next((path for path in cupboard.rule_folder.glob("*.toml") if path.name == file), None)

    def shelf() -> dict[str, Any]:
        rules, problems = cupboard.rules()
        return {
            "rules": [{"file": Path(rule.source).name, "table": rule.definition} for rule in rules],
            "spoilt": [{"file": path.name, "problem": problem} for path, problem in problems.items()],
        }

    @router.get("/house-rules")
    def house_rules() -> HTMLResponse:
        return page("house_rules", folder=cupboard.rule_folder)

    @router.get("/api/house-rules")
    def kit() -> dict[str, Any]:
        scenarios = []
        for id_ in club.sources:
            with suppress(BadInput):  # the lobby says what is wrong with it
                table = (box := club.box(id_)).documents["scenario"]
                scenarios.append({"id": id_, "title": str(table.get("title", id_)), "system": box.system.id})
        examples = [rule.definition for rule in example_rules()]
        return {"games": games(club), "examples": examples, "scenarios": scenarios, "shelf": shelf()}

    @router.post("/api/house-rules/review")
    def look_over(draft: Draft) -> dict[str, Any]:
        refuse_deep(draft.table, DRAFT)
        return review(club, draft.table, on_the_shelf(draft.file))

    @router.post("/api/house-rules/read")
    def read(upload: Upload) -> Document:
        name = upload.name[:120].encode(errors="replace").decode()
        table = decode_toml(decode_text(upload.content, name, MOST_MEGABYTES), name)
        return catalog.written_rule(table, name).definition

    @router.post("/api/house-rules")
    def save(draft: Draft) -> dict[str, Any]:
        refuse_deep(draft.table, DRAFT)
        with saving:
            over = on_the_shelf(draft.file)
            if over and catalog.read_rule(over).definition != draft.was:
                raise Stale(
                    f"{over.name} has changed since you opened it; load this page again, or save a copy"
                )
            path = keep(cupboard, admitted(cupboard, draft.table, DRAFT, over), over)
        return {"file": path.name, "shelf": shelf()}

    @router.delete("/api/house-rules/{file}")
    def delete(file: str) -> dict[str, Any]:
        if path := on_the_shelf(file):
            discard(path)
        return shelf()

    @router.get("/house-rules/{file}")
    def download(file: str) -> FileResponse:
        path = on_the_shelf(file)
        if path is None or not path.is_file():
            raise NotFound("there is no such house rule")
        return FileResponse(path, media_type="application/toml", filename=path.name)

    return router
