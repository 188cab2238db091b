"""`hexside simulate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from hexside.cli import running
from hexside.cli.common import (
    AsJson,
    DataDir,
    Plugins,
    Rules,
    Settings,
    load_plugins,
    print_json,
    print_table,
    settings_of,
)

if TYPE_CHECKING:
    from hexside.lab import Simulation


def simulate(
    scenario: running.Scenario,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 20,
    seed: running.Seed = 0,
    players: running.Players = "doctrine,doctrine",
    rules: Rules = None,
    settings: Settings = None,
    plugins: Plugins = None,
    workers: running.Workers = None,
    scheduler: running.Scheduler = None,
    save_games: running.SaveGames = None,
    report: running.Report = None,
    csv: running.Csv = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Play a batch of games between computer players."""
    from hexside.lab.batch import plan_batch
    from hexside.lab.simulation import simulate_on
    from hexside.workshop.cupboard import Cupboard

    load_plugins(plugins)
    with running.aside():
        box = Cupboard(data_dir).open_box(scenario)
        batch = plan_batch(box, players, seed, rules or (), settings_of(settings), save_games)
    running.check_outputs(report, csv)
    with running.open_bench(workers, scheduler, data_dir) as bench:
        with running.aside():
            result = simulate_on(bench, batch, games)
        print_json(result.summary()) if as_json else _print(result)
        running.write_outputs(result, report, csv)
    if result.failed:
        raise typer.Exit(1)


def _print(result: "Simulation") -> None:
    from hexside.engine.events import counted
    from hexside.lab.measures import label

    typer.echo(f"{result.scenario.title}, {counted(result.games, 'game')}")
    for side, wins in result.wins.items():
        typer.echo(
            f"  {side} ({result.players[side]}) won {wins} ({wins / max(1, len(result.finished)):.0%})"
        )
    typer.echo(f"  drawn {result.draws}, failed {len(result.failed)}")
    if result.finished:
        verdicts = result.summary()["verdicts"]
        typer.echo("Verdicts: " + ", ".join(f"{text} {count}" for text, count in verdicts.items()))
    for switch, count in result.uses.items():
        if count:
            typer.echo(f"{switch} came up in {counted(count, 'event')}")
    if result.finished:
        typer.echo()
        rows = [[label(key, result.names), f"{mean.value:.1f}"] for key, mean in result.measures.items()]
        print_table(["In a game", "Mean"], rows)
    typer.echo("\n" + "\n".join(result.verdict))
    running.print_failures({"": result})
