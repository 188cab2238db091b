"""The boards that a map can be made of: its own, the user's other maps, and ours for the same game."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode

from hexside import catalog, drawing
from hexside.catalog.library import read_file, shipped_files
from hexside.engine.errors import BadInput
from hexside.files.documents import Document
from hexside.server.editor.kit import drafted_map
from hexside.server.editor.origins import Origins
from hexside.server.errors import NotFound
from hexside.systems.system import System
from hexside.workshop.editing.attachments import attached
from hexside.workshop.editing.folding import unfolded
from hexside.workshop.editing.manuscript import Manuscript, form_for, names_of
from hexside.workshop.editing.regridding import Laid, in_file_order, own_boards


@dataclass(frozen=True)
class Offer:
    title: str
    laid: Laid
    picture: str  # its address

    def view(self, id_: str) -> Document:
        grid = drafted_map(self.laid.entry["map"]).grid
        return {
            "id": id_,
            "title": self.title,
            "size": f"{grid.columns} × {grid.rows}",
            "picture": self.picture,
        }


def offers(draft: Document, origin: str, origins: Origins) -> dict[str, Offer]:
    system = catalog.system_of(draft, "the scenario")
    ours, found = _our_boards(system.charts), {}
    for n, entry in enumerate(own_boards(draft)):
        board: Document = {key: entry[key] for key in ("map", "source") if key in entry}
        board = next((each.laid.entry for each in ours.values() if _is_the_map(each, draft)), board)
        picture = f"data:image/svg+xml,{quote(thumbnail(entry['map'], system))}"
        found[f"laid-{n}"] = Offer(str(entry["map"].get("title") or "This map"), Laid(board, n), picture)
    for id_, (title, board) in users_boards(system, origin, origins).items():
        address = urlencode({"system": system.id, "origin": origin, "board": id_})
        found[id_] = Offer(title, Laid(board), f"/editor/board.svg?{address}")
    return found | ours


def _is_the_map(offer: Offer, draft: Document) -> bool:
    """One of ours that has not been changed is laid by its name."""
    if offer.title != draft["map"].get("title"):
        return False
    form = form_for(draft).by_key["map"]
    return bool(unfolded(form, offer.laid.entry["map"], names_of(draft)) == draft["map"])


def thumbnail(map_: Document, system: System) -> str:
    charts = read_file(shipped_files("charts")[system.charts])
    return drawing.map_svg(system.drafter.as_played(drafted_map(map_), charts), labels=False)


def users_boards(system: System, origin: str, origins: Origins) -> dict[str, tuple[str, Document]]:
    """The maps of one board in the user's other scenarios, and in files beside this one. Each has a title."""
    here, found = origins.path(origin), {}
    for path in dict.fromkeys([*origins.files.values(), *sorted(here.parent.glob("*.toml"))]):
        with suppress(BadInput):
            if path != here and (board := _board_in(path, here, system)):
                drafted_map(board[1]["map"])
                found[f"file-{path.name}"] = board
    return found


def _board_in(path: Path, here: Path, system: System) -> tuple[str, Document] | None:
    script = Manuscript.at(path)
    document = script.document
    if "columns" in document:
        named = {"source": path.name} if path.parent == here.parent else {}
        board: Document = {"map": attached(document, path), **named}
    elif isinstance(document.get("map"), dict) and catalog.system_of(document, "").charts == system.charts:
        board = {"map": script.whole_map()}
    else:
        return None
    return None if board["map"].get("boards") else (str(document.get("title") or path.stem), board)


@cache
def _our_boards(charts: str) -> dict[str, Offer]:
    found = {}
    for id_, path in shipped_files("scenarios").items():
        document = read_file(path)
        if catalog.system_of(document, id_).charts == charts and isinstance(name := document["map"], str):
            map_ = read_file(shipped_files("maps")[name])
            laid = Laid({"map": map_, "source": name})
            found[f"ours-{name}"] = Offer(map_["title"], laid, f"/scenarios/{id_}/map.svg")
    return found


def laying(offered: dict[str, Offer], board: str, placing: Document) -> Laid:
    if board not in offered:
        raise NotFound("one of those boards is no longer there; choose again")
    return Laid(offered[board].laid.entry | placing, offered[board].laid.was)


def as_laid(draft: Document) -> list[Document]:
    """How its own boards lie. A map with nothing on it is not worth keeping."""
    entries = own_boards(draft)
    if draft["map"].keys() <= {"kind", "version", "columns", "rows"}:
        return []
    boards = in_file_order(names_of(draft).grid, entries)
    return [
        {
            "board": f"laid-{n}",
            "prefix": board.prefix or "A",
            "turned": board.turned,
            "row": int(entry.get("row", 1)),
        }
        for n, (entry, board) in enumerate(zip(entries, boards, strict=True))
    ]
