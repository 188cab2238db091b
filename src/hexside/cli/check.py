"""`hexside check`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.common import AsJson, print_json
from hexside.engine.errors import BadInput, unknown

KINDS = ("scenario", "map", "units", "charts")


def check(
    file: Annotated[Path, typer.Argument(help="A scenario, map, unit list or chart file.")],
    as_json: AsJson = False,
) -> None:
    """Check a file, and print what was understood."""
    from hexside import catalog
    from hexside.files.documents import read_toml

    document = read_toml(file)
    if not document:
        raise BadInput(f"{file}: is empty")
    telltales = {"columns": "map", "nations": "units", "modifiers": "charts", "orders": "case"}
    kind = str(
        document.get("kind", next((telltales[key] for key in telltales if key in document), "scenario"))
    )
    if kind not in KINDS:
        cure = "`hexside referee` plays a case" if kind == "case" else unknown("kind of file", kind, KINDS)
        raise BadInput(f"{file}: kind: {cure}")
    if kind == "scenario":
        lines = _scenario(file)
    elif kind == "map":
        lines = _map(document, str(file), catalog.terrain_names())
    else:
        lines = catalog.system_of(document, str(file)).summarize(document | {"kind": kind}, str(file))
    if as_json:
        print_json({"kind": kind, "understood": lines})
    else:
        typer.echo("\n".join([*lines, f"No problems found ({kind})."]))


def _scenario(file: Path) -> list[str]:
    from hexside import catalog

    card = catalog.card(file)
    lines = ["{title} ({id}): {system}, {turns} turns, {counters} counters".format(**card)]
    documents = catalog.open_box(file).documents
    lines += _map(documents["map"], str(file), list(documents["charts"]["terrain"]))
    for force in card["forces"]:
        lines += [f"{force['name']} ({force['id']})", *(f"  {line}" for line in force["units"])]
    return [*lines, "Victory, the first that holds:", *(f"  {line}" for line in card["verdicts"])]


def _map(document: object, source: str, charted: list[str]) -> list[str]:
    from hexside.files.maps import build_map

    map_ = build_map(document, source)
    terrain = Counter(map_.terrain)
    bridges = [name for hex_, name in enumerate(map_.grid.names) if map_.is_bridge(hex_)]
    strange = [name for name in terrain if name not in charted]
    return [
        f"Map {map_.title or 'without a title'}: {map_.grid.columns} columns by {map_.grid.rows} rows",
        f"  Terrain: {', '.join(f'{count} {name}' for name, count in terrain.most_common())}",
        *(f"  Note: in our charts {unknown('terrain', name, charted)}" for name in strange),
        f"  Highest level: {max(map_.levels)}; roads: {len(map_.roads)}; rivers: {len(map_.rivers)}",
        f"  Bridges: {', '.join(bridges) or 'none'}",
        f"  Places: {', '.join(place.name for place in map_.places) or 'none'}",
    ]
