"""`hexside play`."""

from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.common import Rules, Settings, settings_of


def play(
    scenario: Annotated[
        str | None, typer.Argument(help="A scenario's id or file, to open on its briefing.")
    ] = None,
    rules: Rules = None,
    settings: Settings = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The port to serve on; 0 takes any free one.")
    ] = None,
    host: Annotated[str, typer.Option(help="This computer's own address.")] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    data_dir: Annotated[Path | None, typer.Option(help="The folder that games are kept in.")] = None,
) -> None:
    """Serve the table and open it in the browser."""
    from hexside.server.serve import serve  # slow to import, and no other command needs it

    def announce(address: str) -> None:
        typer.echo(f"Hexside is at {address}")
        typer.echo("Games are saved as you play. Press Ctrl+C to stop.", err=True)

    serve(scenario, rules or [], settings_of(settings), host, port, data_dir, not no_browser, announce)
