"""A changed scenario as a file: the designer's own text, with only the changes made in it."""

import copy
import os
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import tomlkit

from hexside import catalog
from hexside.catalog.library import shipped_files
from hexside.engine.errors import BadInput
from hexside.files.documents import read_text, read_toml, write_whole
from hexside.files.scenarios import Documents
from hexside.lab.changes import Change, apply

_SUFFIX = "-balanced"
_LONGEST_ID = 40


def changed(box: catalog.Box, changes: list[Change]) -> catalog.Box:
    documents: Documents = box.documents | {"scenario": copy.deepcopy(box.documents["scenario"])}
    apply(documents["scenario"], changes)
    return replace(box, documents=documents)


def text_of(box: catalog.Box) -> str:
    """That of its file, unless it has none, or the file no longer holds what the box does."""
    path, document = Path(box.sources["scenario"]), box.documents["scenario"]
    with suppress(BadInput):
        if {"id": document["id"]} | read_toml(path) == document:
            return read_text(path, 5).rstrip("\x1a")
    return tomlkit.dumps(document)


def revised(box: catalog.Box, text: str, changes: list[Change], remarks: list[str]) -> str:
    """With a new id and title, under the `remarks` as a comment."""
    document, told = tomlkit.parse(text), box.blueprint().scenario
    apply(document, changes)
    suffix = f"{_SUFFIX}-2" if told.id.endswith(_SUFFIX) else _SUFFIX
    document["id"] = told.id.removesuffix(_SUFFIX)[: _LONGEST_ID - len(suffix)] + suffix
    document["title"] = f"{told.title} (balanced)"
    plain = ("".join(c if c.isprintable() else " " for c in remark) for remark in remarks)
    return "".join(f"# {remark}\n" for remark in plain) + "\n" + tomlkit.dumps(document)


def destination(box: catalog.Box, path: str | os.PathLike[str] | None = None) -> Path:
    """A file that is not there yet. By default it is beside the original, or for one of ours, here."""
    if path is not None:
        if os.path.lexists(path):
            raise BadInput(f"{path}: is there already, and would be lost; choose another name")
        return Path(path)
    source = Path(box.sources["scenario"])
    folder = Path() if _is_ours(source) else source.parent
    names = (f"{source.stem}{_SUFFIX}{f'-{number}' * (number > 1)}.toml" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


def _is_ours(path: Path) -> bool:
    return catalog.LIBRARY.resolve() in path.resolve().parents


def save(box: catalog.Box, text: str, path: str | os.PathLike[str] | None = None) -> Path:
    """From another folder, it names its map, units and charts by the way from there."""
    target, document = destination(box, path), tomlkit.parse(text)
    folder = target.parent.resolve()
    for part in ("map", "units", "charts"):
        name, file = box.documents["scenario"].get(part), Path(box.sources[part])
        by_id = isinstance(name, str) and name in shipped_files("maps" if part == "map" else part)
        if name and isinstance(name, str) and not by_id and (folder / name).resolve() != file.resolve():
            document[part] = _way(folder, file.resolve())
    inline, home = box.documents["scenario"].get("map"), Path(box.sources["scenario"]).parent.resolve()
    if isinstance(inline, dict) and inline != box.documents["map"] and folder != home:
        document["map"] = box.documents["map"]  # its boards and pictures are not beside the new file
    write_whole(target, tomlkit.dumps(document))
    return target


def _way(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()
