"""`hexside simulate`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from hexside.cli.common import AsJson, Rules, Settings, print_json, settings_of
from hexside.engine.events import counted


def simulate(
    scenario: Annotated[str, typer.Argument(help="A scenario's id or file.")],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 20,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    players: Annotated[
        str, typer.Option(help="doctrine, random or idle, in the order of the scenario's sides.")
    ] = "doctrine,doctrine",
    rules: Rules = None,
    settings: Settings = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes to use; by default one a core.")
    ] = None,
    save_games: Annotated[Path | None, typer.Option(help="A folder to keep each game's record in.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play a batch of games between computer players."""
    from rich.console import Console
    from rich.progress import track

    from hexside.lab import batch

    names = tuple(name.strip().lower() for name in players.split(","))
    plan = batch.Batch(scenario, names, seed, tuple(rules or ()), settings_of(settings), save_games)
    first = batch.check(plan)
    console = Console(stderr=True)
    playing = batch.play_batch(plan, games, workers or os.cpu_count() or 1)
    results = list(
        track(playing, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
    )
    summary: dict[str, Any] = batch.summarize(first, results)
    if as_json:
        print_json(summary)
    else:
        typer.echo(f"{first.scenario.title}, {counted(games, 'game')}")
        for (side, wins), name in zip(summary["wins"].items(), names, strict=True):
            typer.echo(f"  {side} ({name}) won {wins} ({wins / games:.0%})")
        typer.echo(f"  drawn {summary['draws']}, failed {summary['failures']}")
        typer.echo("Verdicts: " + ", ".join(f"{text} {count}" for text, count in summary["verdicts"].items()))
        for switch, count in summary["uses"].items():
            typer.echo(f"{switch} came up in {counted(count, 'event')}")
        for failed in summary["failed"]:
            typer.echo(f"Game {failed['game']} (dice seed {failed['seed']}) failed: {failed['error']}")
    if summary["failures"]:
        raise typer.Exit(1)
