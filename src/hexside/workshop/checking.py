"""Checking a file of any kind, and saying what was understood."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from hexside import catalog
from hexside.board.map import Map
from hexside.catalog.figures import check_sheet, is_sheet
from hexside.catalog.house_rules import KIND as HOUSE_RULE
from hexside.catalog.house_rules import understood
from hexside.catalog.mapping import pack_map
from hexside.engine.errors import BadInput, unknown
from hexside.engine.reminders import reminders_in_words
from hexside.files.documents import Document
from hexside.files.leniency import likeliest
from hexside.files.maps import build_map
from hexside.files.notepad import Typescript
from hexside.files.problems import Problems
from hexside.workshop.cupboard import Cupboard
from hexside.workshop.examining import (
    Examination,
    examination,
    examine_script,
    gathered,
    read_script,
    with_known_system,
)
from hexside.workshop.findings import Finder

KINDS = ("scenario", "map", "units", "charts", HOUSE_RULE)
_TELLTALES = {
    "orders": "case",
    "sides": "scenario",
    "columns": "map",
    "boards": "map",
    "nations": "units",
    "modifiers": "charts",
    "clauses": HOUSE_RULE,
}


@dataclass(frozen=True)
class Checked:
    """Nothing is `understood` of a file with errors, and its `kind` may be unknown."""

    kind: str | None
    understood: list[str]
    found: Examination


def check_file(path: Path, cupboard: Cupboard) -> Checked:
    problems, kind, source = Problems(), None, str(path)
    lines: list[str] = []
    script = Typescript("", {}, {})
    with gathered(problems):
        if path.suffix.lower() == ".py":
            raise BadInput(f"{path}: is a program; `hexside rules --plugin FILE` loads and checks a plugin")
        if is_sheet(path):
            kind = "sheet"
            lines, notes = check_sheet(path)
            for note in notes:
                problems.warn(note if note.startswith(source) else f"{source}: {note}")
        elif read := read_script(path, problems):
            script, kind = read, _kind(read.document, source, problems)
            script = script._replace(document=script.document | {"kind": kind})
            if kind == "scenario":
                found = examine_script(script, path, cupboard, problems)
                return Checked(kind, _scenario(found.box) if found.box else [], found)
            lines = _other(script.document, path, problems)
    return Checked(kind, [] if problems.lines else lines, examination(Finder(source, script), problems))


def _kind(document: Document, source: str, problems: Problems) -> str:
    if not document:
        problems.refuse_any()
        raise BadInput(f"{source}: is empty")
    told = next((kind for key, kind in _TELLTALES.items() if key in document), None)
    kind = str(document.get("kind", told or "scenario"))
    if kind == "case":
        raise BadInput(f"{source}: kind: `hexside referee` plays a case")
    if kind not in KINDS:
        problems.add(f"{source}: kind: {unknown('kind of file', kind, KINDS)}")
        kind = likeliest(kind, KINDS) or told or ""
    if kind not in KINDS:
        problems.refuse_any()
    return kind


def _other(document: Document, path: Path, problems: Problems) -> list[str]:
    source = str(path)
    if document["kind"] == "map":
        map_ = build_map(pack_map(document, path, tracing=True), source)
        charted = catalog.terrain_names()
        for name in [name for name in dict.fromkeys(map_.terrain) if name not in charted][:20]:
            problems.warn(f"{source}: terrain.{name}: in our charts {unknown('terrain', name, charted)}")
        return _map(map_)
    if document["kind"] == HOUSE_RULE:
        sentences, warnings = understood(document, source)
        for warning in warnings:
            problems.warn(warning)
        rule = catalog.written_rule(document, source)
        return [f"{rule.switch.title} ({rule.id})", *(f"  {sentence}" for sentence in sentences)]
    document = with_known_system(document, source, problems)
    return catalog.system_of(document, source).summarize(document, source)


def _scenario(box: catalog.Box) -> list[str]:
    card, scenario = catalog.card(box), box.blueprint().scenario
    lines = ["{title} ({id}): {system}, {turns} turns, {counters} counters".format(**card)]
    lines += _map(scenario.map)
    for force in card["forces"]:
        lines += _headed(f"{force['name']} ({force['id']})", force["units"])
    lines += _headed("Always on:", [switch.title for switch in box.switches([], {})])
    lines += _headed("House rules:", [f"{rule.switch.title}: {rule.switch.summary}" for rule in box.carried])
    lines += _headed("Reminders:", reminders_in_words(scenario))
    lines += _headed("Victory:" if scenario.judgment else "Victory, the first that holds:", card["verdicts"])
    return lines + ([card["figures"]["text"]] if card["figures"]["own"] else [])


def _headed(heading: str, lines: Collection[str]) -> list[str]:
    return [heading, *(f"  {line}" for line in lines)] if lines else []


def _map(map_: Map) -> list[str]:
    grid, terrain = map_.grid, Counter(map_.terrain)
    bridges = [name for hex_, name in enumerate(grid.names) if map_.is_bridge(hex_)]
    boards = grid.boards if grid.naming.typed or len(grid.boards) > 1 else []
    return [
        f"Map {map_.title or 'without a title'}: {grid.columns} columns by {grid.rows} rows",
        *(
            f"  {f'Board {b.prefix}' if b.prefix else 'Hexes'}: {b.extent()}{', turned' * b.turned}"
            for b in boards
        ),
        *(f"  A picture to {'play on' if picture.play else 'trace'}" for picture in map_.pictures),
        f"  Terrain: {', '.join(f'{count} {name}' for name, count in terrain.most_common())}",
        f"  Highest level: {max(map_.levels)}; roads: {len(map_.roads)}; rivers: {len(map_.rivers)}",
        f"  Bridges: {', '.join(bridges) or 'none'}",
        f"  Places: {', '.join(place.name for place in map_.places) or 'none'}",
    ]
