"""A scenario's file, with its map's if that is another: opening it as a draft, and saving a draft over it."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from hexside import catalog
from hexside.catalog.library import find_file
from hexside.engine.errors import BadInput
from hexside.files.documents import (
    MEGABYTE,
    MOST_MEGABYTES,
    VERSION,
    Document,
    decode_toml,
    read_text,
    refuse_deep,
    write_whole,
)
from hexside.files.notepad import mend
from hexside.files.problems import Problems
from hexside.systems.system import System
from hexside.workshop.editing.attachments import Detaching, attached, make_folder
from hexside.workshop.editing.folding import folded, plain, respelt, unfolded
from hexside.workshop.editing.form import Field, form_of
from hexside.workshop.editing.gazetteer import Gazetteer
from hexside.workshop.editing.revising import embedded, revised
from hexside.workshop.examining import with_known_system

UNTITLED = "Untitled"
_BLANK_MAP = {"columns": 16, "rows": 12}
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d|quick-.*-\d+")  # by Windows, and for quick battles


def blank_draft(system: System) -> Document:
    sides = [{"id": nation, "groups": [{"pieces": [], "zone": []}]} for nation in system.drafter.nations]
    top = {"kind": "scenario", "version": VERSION, "system": system.id, "title": UNTITLED, "turns": 8}
    return top | {"map": _BLANK_MAP.copy(), "sides": sides}


def form_for(draft: Document) -> Field:
    return form_of(catalog.system_of(draft, "the scenario").id)


def names_of(draft: Document) -> Gazetteer:
    return Gazetteer.of(draft.get("map"), "map")


def id_for(title: object) -> str:
    letters = unicodedata.normalize("NFKD", str(title)).encode("ascii", "ignore").decode().lower()
    id_ = "-".join(re.findall("[a-z0-9]+", letters.replace("'", "")))[:34].strip("-") or "scenario"
    return f"{id_}-own" if _RESERVED.fullmatch(id_) else id_


def free_path(folder: Path, title: object, taken: Collection[str]) -> Path:
    """Named after the title, with an id that no other scenario has."""
    stem, number = id_for(title), 1
    path = folder / f"{stem}.toml"
    while path.stem in taken or path.exists():
        number += 1
        path = folder / f"{stem}-{number}.toml"
    return path


@dataclass(frozen=True)
class Manuscript:
    """`text` is as it stands in the file `path`, or would. Without any, it is yet to be written."""

    path: Path
    text: str = ""

    @classmethod
    def at(cls, path: Path) -> "Manuscript":
        return cls(path, read_text(path, MOST_MEGABYTES))

    @cached_property
    def mended(self) -> str:
        return mend(self.text, str(self.path))

    @cached_property
    def document(self) -> Document:
        document = decode_toml(self.mended, str(self.path))
        refuse_deep(document, str(self.path))
        return document

    @cached_property
    def map_file(self) -> "Manuscript | None":
        """None if the map is inside it."""
        if not isinstance(name := self.document.get("map"), str):
            return None
        return Manuscript.at(find_file("maps", name, self.path.parent, f"{self.path}: map: "))

    @property
    def is_ours(self) -> bool:
        return catalog.LIBRARY in self.path.parents

    @property
    def stamp(self) -> str:
        """It changes with the file, and with its map's."""
        texts = [self.text, self.map_file.text if self.map_file else ""]
        return sha256(repr(texts).encode()).hexdigest()[:16]

    def whole_map(self, tracing: bool = True) -> Document:
        if self.map_file:
            return attached(self.map_file.document, self.map_file.path, tracing=tracing)
        map_ = self.document.get("map", _BLANK_MAP)
        if not isinstance(map_, dict):
            raise BadInput(f"{self.path}: map: must name one of ours, or a file beside this one")
        return attached(map_, self.path, f"{self.path}: map", tracing)

    def draft(self) -> Document:
        """It has no id, since that goes with the file's name."""
        source = str(self.path)
        if (kind := self.document.get("kind", "scenario")) != "scenario":
            raise BadInput(f"{source}: is not a scenario; its kind is '{str(kind)[:40]}'")
        document = with_known_system(self.document, source, Problems())
        system, map_ = catalog.system_of(document, source), self.whole_map()
        names = Gazetteer.of(map_, str(self.map_file.path) if self.map_file else f"{source}: map")
        document = {key: value for key, value in document.items() if key != "id"} | {"map": map_}
        draft: Document = plain(unfolded(form_of(system.id), document, names))
        return draft

    def save(self, draft: Document, path: Path, to_map_file: bool = False) -> None:
        """Write it at `path`, as the draft has it. A changed map goes inside it, unless `to_map_file`."""
        form, names = form_for(draft), names_of(draft)
        new, text, old = folded(form, draft, names), self.mended, self.document
        detaching, texts = Detaching(path), {}
        new["id"] = old.get("id") if path == self.path else path.stem
        if new["id"] is None and self.text:
            del new["id"]
        elif not re.fullmatch("[a-z0-9][a-z0-9-]{0,39}", str(new["id"] or "")):
            new["id"] = id_for(path.stem)
        if file := self.map_file:
            beside = Detaching(file.path)
            map_ = respelt(
                form.by_key["map"], file.document, beside.detached(new["map"], file.document), names
            )
            if map_ == file.document or (to_map_file and not file.is_ours):
                detaching, new["map"] = beside, old["map"]
                texts = {} if map_ == file.document else {file.path: revised(file.mended, map_)}
            else:
                text = embedded(text, "map", file.mended)
                same_folder = file.path.parent == path.parent
                old = old | {"map": file.document}
                new["map"] = detaching.detached(new["map"], file.document if same_folder else {})
        else:
            new["map"] = detaching.detached(new["map"], old.get("map", {}))
        new = respelt(form, old, _id_first(new), names)
        if path != self.path or new != self.document or not path.exists():
            texts[path] = revised(text, new)
        for target, written in texts.items():
            refuse_large(written, target)
        make_folder(path.parent)
        detaching.store()
        for target, written in texts.items():
            write_whole(target, written.replace("\n", "\r\n") if _has_windows_lines(target) else written)


def _id_first(document: Document) -> Document:
    return {key: document[key] for key in ("kind", "version", "system", "id", *document) if key in document}


def refuse_large(text: str, path: Path) -> None:
    if len(text.encode("utf-8", "replace")) > MOST_MEGABYTES * MEGABYTE:
        raise BadInput(f"{path}: would be larger than the limit of {MOST_MEGABYTES} MB; use smaller pictures")


def _has_windows_lines(path: Path) -> bool:
    try:
        return b"\r\n" in path.read_bytes()
    except OSError:
        return False
