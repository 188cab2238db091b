"""From the name of a scenario to its box."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from hexside.catalog.box import Box
from hexside.catalog.figures import is_sheet, sheet_part
from hexside.catalog.library import LIBRARY, find_file, read_file, shipped_files
from hexside.catalog.mapping import pack_map
from hexside.catalog.systems import SYSTEMS, system_of
from hexside.engine.errors import BadInput
from hexside.engine.scenario import Scenario
from hexside.files.documents import Document
from hexside.files.problems import Problems
from hexside.files.scenarios import Documents
from hexside.systems.system import System


def open_box(name: str | os.PathLike[str] | Box) -> Box:
    if isinstance(name, Box):
        return name
    path = find_file("scenarios", name, Path(), "") if isinstance(name, str) else Path(name)
    document = read_file(path)
    if document.get("kind", "scenario") != "scenario":
        raise BadInput(f"{path}: is not a scenario; its kind is '{document['kind']}'")
    return pack({"id": "custom"} | document, path)


def pack(document: Document, path: Path, problems: Problems | None = None) -> Box:
    """Gather the map, units and charts that a scenario names. With `problems`, a bad one is left empty."""
    system = system_of(document, str(path))
    parts: dict[str, Document] = {}
    sources = {"scenario": str(path)}
    noting = problems or Problems()
    for part in ("map", "units", "charts"):
        parts[part], sources[part] = {}, f"{path}: {part}"
        with noting.noted():
            parts[part], sources[part] = _part(part, document.get(part), system, path)
    if problems is None:
        noting.refuse_any()
    return Box(
        Documents(scenario=document, map=parts["map"], units=parts["units"], charts=parts["charts"]), sources
    )


def _part(part: str, named: object, system: System, path: Path) -> tuple[Document, str]:
    """With its source."""
    named, source = named or {"units": system.id, "charts": system.charts}.get(part), f"{path}: {part}"
    if isinstance(named, dict):
        return pack_map(named, path, source=source) if part == "map" else named, source
    if not isinstance(named, str):
        raise BadInput(f"{source}: must name one of ours, or a file beside this one")
    found = find_file("maps" if part == "map" else part, named, path.parent, f"{source}: ")
    if part == "map":
        return pack_map(read_file(found), found), str(found)
    return sheet_part(found, system, part) if is_sheet(found) else read_file(found), str(found)


def bare_box(system: str) -> Box:
    """Our unit list and charts, with no scenario to speak of."""
    return pack({"system": system, "map": {"columns": 1, "rows": 1}}, LIBRARY)


def with_figures(box: Box, figures: Mapping[str, Document]) -> Box:
    """Its unit list and charts are those given, which are no file's."""
    documents = box.documents | {"units": figures["units"], "charts": figures["charts"]}
    return replace(box, documents=documents, sources=box.sources | {"units": "units", "charts": "charts"})


def scenario(name: str | os.PathLike[str] | Box) -> Scenario:
    return open_box(name).blueprint().scenario


def scenario_ids() -> list[str]:
    """Ours by system, the smallest first. Those that a series numbers keep its order."""

    def place(id_: str) -> tuple[int, int, str]:
        told = scenario(id_)
        return list(SYSTEMS).index(told.system), 0 if id_[0].isdigit() else told.counters, id_

    return sorted(shipped_files("scenarios"), key=place)
