"""`hexside figures`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hexside.cli.common import AsJson, DataDir, print_json
from hexside.engine.errors import BadInput

if TYPE_CHECKING:
    from hexside.systems.system import System

figures = typer.Typer(
    name="figures",
    help="Play with your own unit values and charts, from a spreadsheet.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
Game = Annotated[str, typer.Argument(help="panzer-grenadier, panzer-leader or panzerblitz.")]


def _system(name: str) -> "System":
    from hexside.catalog import SYSTEMS
    from hexside.engine.errors import unknown

    id_ = "-".join(name.lower().split())
    if id_ not in SYSTEMS:
        raise BadInput(unknown("game system", name, SYSTEMS))
    return SYSTEMS[id_]


@figures.command()
def export(
    system: Game,
    file: Annotated[
        Path | None, typer.Argument(help="A new .xlsx or .csv file; by default SYSTEM.xlsx.")
    ] = None,
    ours: Annotated[bool, typer.Option("--ours", help="Hexside's figures, though yours are in use.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Write the figures in use as a spreadsheet, to type over."""
    from hexside.catalog.figures import WRITTEN, our_figures, sheet_bytes
    from hexside.files.documents import write_whole
    from hexside.workshop.cupboard import Cupboard

    game = _system(system)
    path = file or Path(f"{game.id}.xlsx")
    if path.suffix.lower() not in WRITTEN:
        raise BadInput(f"{path}: give the file a name that ends in {' or '.join(WRITTEN)}")
    if path.exists():
        raise BadInput(f"{path}: is there already, and would be lost; choose another name")
    shown = our_figures(game) if ours else Cupboard(data_dir).figures.in_use(game)
    write_whole(path, sheet_bytes(game, shown, path.suffix.lower()))
    typer.echo(f'Wrote {path}. Type your figures over it, and then: hexside figures import "{path}"')


@figures.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(help="One game's .xlsx or .csv files.")],
    system: Annotated[str | None, typer.Option(help="The game, if the sheet does not say.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Use a spreadsheet's figures in all new games. What it leaves out stays as it is."""
    from hexside.catalog.figures import Sheet
    from hexside.workshop.cupboard import Cupboard

    first = Sheet.at(files[0], _system(system) if system else None)
    drawer = Cupboard(data_dir).figures
    delivery = drawer.unpack([first, *(Sheet.at(path, first.system) for path in files[1:])])
    drawer.keep(delivery)
    changes = [f"  {line}" for table in delivery.changes for line in table.lines]
    told = ["Changed:", *changes, f"New games of {first.system.title} use these figures."]
    typer.echo("\n".join([*delivery.held, *(told if changes else ["These figures are in use already."])]))
    for warning in delivery.warnings:
        typer.echo(f"Warning: {warning}")


@figures.command()
def show(
    system: Annotated[str | None, typer.Argument(help="One game; by default all.")] = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Say whose figures are in use, and how they differ from Hexside's."""
    from hexside.catalog import SYSTEMS
    from hexside.catalog.figures import changes_between, our_figures
    from hexside.catalog.provenance import provenance_among
    from hexside.workshop.cupboard import Cupboard

    drawer, told = Cupboard(data_dir).figures, []
    for game in [_system(system)] if system else SYSTEMS.values():
        used = drawer.in_use(game)
        whose = provenance_among(used)
        changes = [line for table in changes_between(game, our_figures(game), used) for line in table.lines]
        told.append({"system": game.id, "own": whose.own, "text": whose.text, "differences": changes})
        if not as_json:
            typer.echo("\n  ".join([f"{game.title}: {whose.text}", *changes]))
    if as_json:
        print_json(told)


@figures.command()
def reset(system: Game, data_dir: DataDir = None) -> None:
    """Go back to Hexside's figures. Yours are put aside as a spreadsheet."""
    from hexside.workshop.cupboard import Cupboard

    game = _system(system)
    kept = Cupboard(data_dir).figures.put_aside(game)
    typer.echo(f"New games of {game.title} use Hexside's figures{'' if kept else ' already'}.")
    for path in kept:
        typer.echo(f"Yours are kept in {path}")
