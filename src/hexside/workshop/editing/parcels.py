"""A scenario as one file to give away, and taking in such a file."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.files.documents import MOST_MEGABYTES, Document, decode_text, write_whole
from hexside.files.sheets.tables import PARTS
from hexside.workshop.cupboard import Cupboard
from hexside.workshop.editing.attachments import is_ours, make_folder
from hexside.workshop.editing.manuscript import Manuscript, free_path, refuse_large
from hexside.workshop.editing.revising import embedded, revised


def exported(script: Manuscript, cupboard: Cupboard) -> str:
    """With its map, boards, pictures, house rules and figures inside it, and all its comments."""
    script.draft()  # it is a scenario
    text, document = script.mended, script.document
    box, new = None, document
    with suppress(BadInput):  # an unfinished one goes as it is
        box = cupboard.furnish(catalog.pack({"id": "custom"} | document, script.path))
        new = box.portable_scenario()
    new = {key: value for key, value in new.items() if key in document or (value and key != "id")}
    if script.map_file:
        text = embedded(text, "map", script.map_file.mended)
    new["map"] = script.whole_map(tracing=False).copy()
    if isinstance(new["map"].get("boards"), list):
        new["map"]["boards"] = list(map(_board, new["map"]["boards"]))
    bare = catalog.pack({"id": "custom"} | new, script.path)
    figures = box if box and _plays(box) and not _plays(bare) else bare
    for part in PARTS:
        if catalog.LIBRARY not in Path(figures.sources[part]).parents:
            new[part] = figures.documents[part]
    text = revised(text, new)
    refuse_large(text, script.path)
    return text


def _board(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return entry
    rest = {key: value for key, value in entry.items() if key != "source"}
    return rest | {"map": entry["source"]} if is_ours(entry.get("source")) else rest


def _plays(box: catalog.Box) -> bool:
    """The user's own figures are given away only if the scenario needs them."""
    try:
        box.blueprint()
    except BadInput:
        return False
    return True


def imported(raw: bytes, name: str, cupboard: Cupboard, taken: Collection[str]) -> Path:
    """Put it among the user's scenarios, though it may have problems. Nothing there is replaced."""
    name = PureWindowsPath(name).name[-80:] or "the file"
    script = Manuscript(Path(name), decode_text(raw, name, MOST_MEGABYTES))
    for place, file in _files_named(script.document):
        cure = "have it exported from Hexside's editor, which puts everything in one file"
        raise BadInput(f"{name}: {place}: is the file '{file[:80]}', which did not come with it; {cure}")
    script.draft()
    path = free_path(cupboard.scenario_folder, Path(name).stem, taken)
    make_folder(path.parent)
    write_whole(path, script.text)
    return path


def _files_named(document: Document) -> list[tuple[str, str]]:
    """Each with its place. A stranger's scenario has no business with the files of this computer."""
    ours = {path.stem for path in catalog.LIBRARY.glob("*/*.toml")}
    named = [(part, document.get(part)) for part in ("map", *PARTS)]
    sheets = [("map", document.get("map"))]
    boards = document["map"].get("boards") if isinstance(document.get("map"), dict) else None
    for number, entry in enumerate(boards if isinstance(boards, list) else [], 1):
        sheets.append((f"map.boards[{number}]", entry.get("map") if isinstance(entry, dict) else entry))
    named = [(place, name) for place, name in named + sheets[1:] if str(name).strip().lower() not in ours]
    for place, sheet in sheets:
        picture = sheet.get("picture") if isinstance(sheet, dict) else None
        named.append((f"{place}.picture", picture.get("file") if isinstance(picture, dict) else picture))
    return [(place, name) for place, name in named if isinstance(name, str) and name]
