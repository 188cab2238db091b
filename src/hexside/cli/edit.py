"""`hexside edit`."""

import os
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from hexside.cli.common import DataDir, NoBrowser, Plugins, Port, load_plugins
from hexside.engine.errors import BadInput


def edit(
    scenario: Annotated[
        str | None, typer.Argument(help="A scenario's file or id. Without one, you choose in the browser.")
    ] = None,
    system: Annotated[
        str | None, typer.Option(help="Start the file from nothing, for this game, such as panzer-leader.")
    ] = None,
    plugins: Plugins = None,
    port: Port = None,
    no_browser: NoBrowser = False,
    data_dir: DataDir = None,
) -> None:
    """Open a scenario in the editor, in the browser."""
    from hexside.server.serve import serve  # slow to import

    def announce(address: str, _others: str) -> None:
        typer.echo(f"Hexside is at {address}")
        typer.echo("Save in the editor, and then press Ctrl+C here to stop.", err=True)

    load_plugins(plugins)
    if scenario:
        id_, files = _found(scenario, system, data_dir)
        page = f"editor/scenarios/{quote(id_, safe='')}"
    else:
        page, files = f"editor/new/{_system_id(system)}" if system else "editor", {}
    serve(None, [], {}, "127.0.0.1", port, None, data_dir, not no_browser, announce, page, files)


def _system_id(name: str) -> str:
    from hexside import catalog

    return catalog.system_of({"system": "-".join(name.lower().split())}, "--system").id


def _found(name: str, system: str | None, data_dir: Path | None) -> tuple[str, dict[str, str]]:
    """Its id, and its file by that id unless it is one of ours or in the data folder."""
    from hexside import catalog
    from hexside.workshop.cupboard import Cupboard
    from hexside.workshop.editing.manuscript import Manuscript, blank_draft
    from hexside.workshop.quick_battle import Recipe

    kept = Cupboard(data_dir).scenarios()
    path = Path(name if os.path.isfile(name) or name.lower().endswith(".toml") else f"{name}.toml")  # noqa: PTH113
    if system and os.path.lexists(path):
        raise BadInput(f"{path}: is there already; leave out --system to edit it")
    if system:
        Manuscript(path).save(blank_draft(catalog.SYSTEMS[_system_id(system)]), path)
    elif not os.path.lexists(path):
        if name in kept or name in catalog.shipped_ids() or Recipe.named(name):
            return name, {}
        raise BadInput(
            f"{path}: there is no such file; to start it, add --system {' or '.join(catalog.SYSTEMS)}"
        )
    Manuscript.at(path).draft()
    if catalog.LIBRARY in path.resolve().parents:
        return path.stem, {}
    id_ = next((id_ for id_, file in kept.items() if file.resolve() == path.resolve()), None)
    if id_:
        return id_, {}
    id_ = path.stem
    while id_ in kept or id_ in catalog.shipped_ids():
        id_ += "-own"
    return id_, {id_: str(path.resolve())}
