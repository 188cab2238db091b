"""From the name of a scenario to its box."""

import os
from pathlib import Path
from typing import Any

from hexside.catalog.box import Box
from hexside.catalog.library import find_file, read_file, shipped_files
from hexside.catalog.systems import SYSTEMS, system_of
from hexside.engine.errors import BadInput
from hexside.engine.scenario import Scenario
from hexside.files.documents import Document
from hexside.files.scenarios import Documents


def open_box(name: str | os.PathLike[str] | Box) -> Box:
    if isinstance(name, Box):
        return name
    path = find_file("scenarios", name, Path(), "") if isinstance(name, str) else Path(name)
    document = read_file(path)
    if document.get("kind", "scenario") != "scenario":
        raise BadInput(f"{path}: is not a scenario; its kind is '{document['kind']}'")
    return pack({"id": "custom"} | document, path)


def pack(document: Document, path: Path) -> Box:
    """Gather the map, units and charts that a scenario names."""
    system = system_of(document, str(path))
    parts: dict[str, Any] = {"scenario": document}
    sources = {"scenario": str(path)}
    for part, folder in (("map", "maps"), ("units", "units"), ("charts", "charts")):
        named = document.get(part) or {"units": system.id, "charts": system.charts}.get(part)
        if part == "map" and isinstance(named, dict):
            parts[part], sources[part] = named, f"{path}: map"
        elif isinstance(named, str) and "\0" not in named:
            found = find_file(folder, named, path.parent, f"{path}: {part}: ")
            parts[part], sources[part] = read_file(found), str(found)
        else:
            raise BadInput(f"{path}: {part}: must name one of ours, or a file beside this one")
    return Box(
        Documents(scenario=document, map=parts["map"], units=parts["units"], charts=parts["charts"]), sources
    )


def scenario(name: str | os.PathLike[str] | Box) -> Scenario:
    return open_box(name).blueprint().scenario


def scenario_ids() -> list[str]:
    """Ours by system, the smallest first. Those that a series numbers keep its order."""

    def place(id_: str) -> tuple[int, int, str]:
        told = scenario(id_)
        return list(SYSTEMS).index(told.system), 0 if id_[0].isdigit() else told.counters, id_

    return sorted(shipped_files("scenarios"), key=place)
