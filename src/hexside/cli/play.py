"""`hexside play`."""

from typing import Annotated

import typer

from hexside.cli.common import DataDir, NoBrowser, Plugins, Port, Rules, Settings, load_plugins, settings_of


def play(
    scenario: Annotated[
        str | None, typer.Argument(help="A scenario's id or file, to open on its briefing.")
    ] = None,
    rules: Rules = None,
    settings: Settings = None,
    plugins: Plugins = None,
    port: Port = None,
    host: Annotated[
        str, typer.Option(help="The address to serve on. 0.0.0.0 serves other computers too.")
    ] = "127.0.0.1",
    public_url: Annotated[
        str | None, typer.Option(help="The address at which others reach it, as through a proxy.")
    ] = None,
    no_browser: NoBrowser = False,
    data_dir: DataDir = None,
) -> None:
    """Serve the table and open it in the browser."""
    from hexside.server.serve import serve  # slow to import, and no other command needs it

    def announce(address: str, others: str) -> None:
        typer.echo(f"Hexside is at {address}")
        if others:
            typer.echo(
                f"Keep that link to yourself. Each game gives you links at {others} to send.", err=True
            )
        typer.echo("Games are saved as you play. Press Ctrl+C to stop.", err=True)

    load_plugins(plugins)
    serve(
        scenario,
        rules or [],
        settings_of(settings),
        host,
        port,
        public_url,
        data_dir,
        not no_browser,
        announce,
    )
