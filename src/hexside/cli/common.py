"""Options and output that several commands share."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from hexside.engine.errors import BadInput

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DataDir = Annotated[Path | None, typer.Option(help="The folder that your games and files are kept in.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]
Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="The port to serve on; 0 takes any free one.")
]
Plugins = Annotated[
    list[Path] | None, typer.Option("--plugin", help="A Python file of house rules to load. Its code is run.")
]
Rules = Annotated[
    list[str] | None,
    typer.Option("--rules", help="Switches or house rules' files to turn on, separated by commas."),
]
Settings = Annotated[list[str] | None, typer.Option("--set", help="A switch's parameter, as id.name=value.")]


def settings_of(given: list[str] | None) -> dict[str, str]:
    settings = {}
    for setting in given or []:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(f"--set {setting}: write it as id.name=value, such as forced-march.extra=2")
        settings[key.strip()] = value
    return settings


def load_plugins(files: list[Path] | None) -> None:
    """Those that are installed too. What they print is no part of a result."""
    from hexside.catalog import PLUGINS

    with redirect_stdout(sys.stderr):
        for trouble in PLUGINS.troubles():
            print(trouble)
        for file in files or []:
            PLUGINS.load(file)


def print_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2))


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*headings, box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*row)
    Console(markup=False, highlight=False, emoji=False).print(table)
