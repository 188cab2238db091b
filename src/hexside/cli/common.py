"""Options and output that several commands share."""

import json
from pathlib import Path
from typing import Annotated

import typer

from hexside.engine.errors import BadInput

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DataDir = Annotated[Path | None, typer.Option(help="The folder that your games and files are kept in.")]
Rules = Annotated[list[str] | None, typer.Option("--rules", help="Switches to turn on, separated by commas.")]
Settings = Annotated[list[str] | None, typer.Option("--set", help="A switch's parameter, as id.name=value.")]


def settings_of(given: list[str] | None) -> dict[str, str]:
    settings = {}
    for setting in given or []:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(f"--set {setting}: write it as id.name=value, such as forced-march.extra=2")
        settings[key.strip()] = value
    return settings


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
