"""The files that ship, and finding a file by its id or its path."""

import os
import tomllib
from functools import lru_cache
from pathlib import Path

from hexside.engine.errors import BadInput, unknown
from hexside.files.documents import Document, read_toml

LIBRARY = Path(__file__).parents[1] / "library"


def shipped_files(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((LIBRARY / folder).glob("*.toml"))}


def find_file(folder: str, name: str, beside: Path, where: str) -> Path:
    """One of ours by its id, or a user's file by its path."""
    shipped = shipped_files(folder)
    if name in shipped:
        return shipped[name]
    if "\0" in name:
        raise BadInput(f"{where}must name one of ours, or a file beside this one")
    is_file = os.path.isfile(beside / name)  # noqa: PTH113 (never raises)
    if is_file or name.lower().endswith((".toml", ".xlsx", ".csv")):
        return beside / name
    if folder != "scenarios" and name.strip().lower() in shipped:
        return shipped[name.strip().lower()]
    titled = [id_ for id_ in shipped if folder == "scenarios" and _is_titled(shipped[id_], name)]
    if titled and name.lower() not in shipped:
        raise BadInput(f"{where}there is no scenario '{name[:80]}'; did you mean '{titled[0]}'?")
    names = [*shipped, *([f"{name}.toml"] if os.path.isfile(beside / f"{name}.toml") else [])]  # noqa: PTH113
    raise BadInput(
        where + unknown({"scenarios": "scenario", "maps": "map"}.get(folder, f"{folder} file"), name, names)
    )


def _is_titled(path: Path, name: str) -> bool:
    title = str(_read_shipped(path)["title"]).lower()
    return name.lower().strip() in (title, *title.split(": "))


@lru_cache(maxsize=128)
def _read_shipped(path: Path) -> Document:
    """Ours need no mending."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read_file(path: Path) -> Document:
    return _read_shipped(path) if LIBRARY in path.parents else read_toml(path)


def shipped_ids() -> list[str]:
    return list(shipped_files("scenarios"))


def terrain_names() -> list[str]:
    """Those that our own charts know."""
    return list(
        dict.fromkeys(
            name for path in shipped_files("charts").values() for name in read_file(path)["terrain"]
        )
    )
