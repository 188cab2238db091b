"""`hexside simulate`."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from hexside.cli.common import AsJson, Rules, Settings, print_json, settings_of

# A batch is long from so many games on, or once it looks like taking so many seconds.
LONG_GAMES = 200
LONG_SECONDS = 30


T = TypeVar("T")


def _with_advice(playing: Iterator[T], games: int) -> Iterator[T]:
    """Once a batch on the plain build proves long, say how to get the other."""
    from hexside.cli import build

    started, owed = time.monotonic(), not build.is_compiled()
    for done, played in enumerate(playing, 1):
        spent = time.monotonic() - started
        slow = spent >= LONG_SECONDS / 6 and spent / done * games >= LONG_SECONDS
        if owed and (games >= LONG_GAMES or slow):
            print(build.HOW_TO_COMPILE, file=sys.stderr)
            owed = False
        yield played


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

    from hexside.engine.events import counted
    from hexside.lab import batch

    names = tuple(name.strip().lower() for name in players.split(","))
    plan = batch.Batch(scenario, names, seed, tuple(rules or ()), settings_of(settings), save_games)
    first = batch.check(plan)
    console = Console(stderr=True)
    playing = _with_advice(batch.play_batch(plan, games, workers or os.cpu_count() or 1), games)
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
