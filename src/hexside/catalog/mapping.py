"""Making a map whole: the boards and pictures that it names are put into it."""

from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any

from hexside.catalog.library import find_file, read_file
from hexside.engine.errors import BadInput
from hexside.files.documents import Document
from hexside.files.maps.images import MOST_CARRIED, MOST_READ, picture_data
from hexside.files.maps.schema import MOST_BOARDS, as_board, as_picture
from hexside.files.problems import Problems


def pack_map(document: Document, path: Path, tracing: bool = False, source: str = "") -> Document:
    """`path` is the file that holds it. A picture that is only for `tracing` is otherwise left out.

    Whatever is malformed stays as it is, for `build_map` to report.
    """
    if "boards" not in document and "picture" not in document:
        return document
    problems, packed, source = Problems(), document.copy(), source or str(path)
    sheets = [(packed, path, source)]
    if isinstance(entries := document.get("boards"), list) and len(entries) <= MOST_BOARDS:
        packed["boards"] = [as_board(entry) for entry in entries]
        for index, entry in enumerate(packed["boards"]):
            where = f"{source}: boards[{index + 1}].map"
            with problems.noted():
                if board := _board(entry, path, where):
                    packed["boards"][index], holder = board
                    sheets.append((board[0]["map"], holder, where))
    pictured = [(sheet, holder, where) for sheet, holder, where in sheets if _keeps_picture(sheet, tracing)]
    for sheet, holder, where in pictured:
        with problems.noted():
            most = MOST_CARRIED // len(pictured)
            sheet["picture"] = _picture(sheet["picture"], holder.parent, most, f"{where}: picture.file")
    problems.refuse_any()
    return packed


def _board(entry: object, path: Path, where: str) -> tuple[Document, Path] | None:
    """The entry with a copy of its map, and the file that holds that."""
    if not isinstance(entry, dict):
        return None
    named = entry.get("map")
    if isinstance(named, dict):
        return entry | {"map": named.copy()}, path
    if not isinstance(named, str):
        return None
    found = find_file("maps", named, path.parent, f"{where}: ")
    return entry | {"map": read_file(found).copy(), "source": found.name}, found


def _keeps_picture(sheet: Document, tracing: bool) -> bool:
    table = as_picture(sheet.get("picture"))
    if not isinstance(table, dict):
        return False
    if not tracing and str(table.get("use")).strip().lower() == "trace":
        del sheet["picture"]
        return False
    sheet["picture"] = table
    return True


def _picture(table: Document, folder: Path, most: int, where: str) -> Document:
    name, anchors = table.get("file"), table.get("anchors")
    if not isinstance(name, str) or not name.strip() or table.get("data"):
        return table
    file = _inside(folder, name.strip(), where)
    try:
        facts = file.stat()
        data, scale = _read_picture(file, (facts.st_mtime_ns, facts.st_size), most, f"{where}: '{name[:80]}'")
    except OSError as error:
        raise BadInput(f"{where}: '{name[:80]}' cannot be read: {error.strerror}") from None
    packed = {key: value for key, value in table.items() if key != "file"} | {"data": data}
    if scale != 1 and isinstance(anchors, dict):
        packed["anchors"] = {hex_: _scaled(pixel, scale) for hex_, pixel in anchors.items()}
    return packed


def _inside(folder: Path, name: str, where: str) -> Path:
    """A picture goes into records that are sent to others, so a stranger's file may not choose just any."""
    way = PureWindowsPath(name)
    try:
        if not way.anchor and ".." not in way.parts:
            file = folder.joinpath(*way.parts).resolve()
            if not file.is_file():
                raise BadInput(f"{where}: there is no file '{name[:80]}' beside the map's own")
            if file.is_relative_to(folder.resolve()):
                return file
    except (OSError, ValueError, RuntimeError):
        raise BadInput(f"{where}: {name[:80]!r} cannot be the name of a file") from None
    raise BadInput(f"{where}: must be in the map's own folder, or in one below it; copy the picture there")


@lru_cache(maxsize=8)
def _read_picture(file: Path, stamp: tuple[int, int], most: int, where: str) -> tuple[str, float]:
    """Shrinking a photograph is slow, so it is done again only when the file's `stamp` changes."""
    with file.open("rb") as opened:
        return picture_data(opened.read(MOST_READ + 1), where, most)


def _scaled(pixel: Any, scale: float) -> object:
    numbers = isinstance(pixel, list) and all(type(n) in (int, float) and abs(n) < 1e6 for n in pixel)
    return [round(n * scale, 2) for n in pixel] if numbers else pixel
