"""`hexside new`."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.common import DataDir
from hexside.engine.errors import BadInput


def new(
    name: Annotated[str, typer.Argument(help="The file to write; .toml is added.")],
    system: Annotated[
        str | None,
        typer.Option(help="panzer-grenadier, panzer-leader or panzerblitz; by default by the year."),
    ] = None,
    year: Annotated[int | None, typer.Option(help="By default any that the system has units for.")] = None,
    size: Annotated[str, typer.Option(help="small, medium or large.")] = "small",
    seed: Annotated[int | None, typer.Option(help="The same seed makes the same battle again.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Write a quick battle, to play or to start a scenario from."""
    from hexside import catalog
    from hexside.files.documents import write_whole
    from hexside.workshop.cupboard import Cupboard
    from hexside.workshop.quick_battle import Recipe

    path = Path(name if name.lower().endswith(".toml") else f"{name}.toml")
    if not path.name[: -len(".toml")].strip(" ."):
        raise BadInput(f"'{name}' does not name a file; try: hexside new my-battle")
    if os.path.lexists(path):
        raise BadInput(f"{path}: is there already, and is left as it is; choose another name")
    recipe, furnish = Recipe.choose(system, year, size, seed), Cupboard(data_dir).furnish
    card, id_ = catalog.card(recipe.box(furnish)), _id_of(path.stem)
    write_whole(path, recipe.text(furnish, f"{id_}-own" if id_ in catalog.shipped_ids() else id_))
    typed = f'"{path}"' if re.search(r"[^\w./\\:-]", str(path)) else path
    typer.echo(
        "{title}: {system_title}, {date}, {turns} turns, {counters} counters\n{summary}".format(**card)
    )
    typer.echo(f"Wrote {path}, from seed {recipe.seed}.")
    typer.echo(f"Play it with `hexside play {typed}`, or change it with `hexside edit {typed}`.")


def _id_of(stem: str) -> str:
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain))[:40]
