"""`hexside balance`."""

from pathlib import Path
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
    from hexside.lab import Balancing

_MOST_ROWS = 12


def balance(
    scenario: running.Scenario,
    change: Annotated[
        list[str] | None,
        typer.Option(help="What may change, separated by commas: thresholds, turns, units, arrivals."),
    ] = None,
    output: Annotated[Path | None, typer.Option(help="A new file to write the changed scenario to.")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many games to judge a version by.")] = 100,
    seed: running.Seed = 0,
    players: running.Players = "doctrine,doctrine",
    rules: Rules = None,
    settings: Settings = None,
    plugins: Plugins = None,
    workers: running.Workers = None,
    scheduler: running.Scheduler = None,
    report: running.Report = None,
    csv: running.Csv = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Search for the smallest change that evens a scenario."""
    from hexside.lab.balancing import balance_on
    from hexside.lab.batch import plan_batch
    from hexside.lab.changes import KINDS
    from hexside.lab.revision import destination
    from hexside.workshop.cupboard import Cupboard

    load_plugins(plugins)
    with running.aside():
        box = Cupboard(data_dir).open_box(scenario)
        batch = plan_batch(box, players, seed, rules or (), settings_of(settings))
    running.check_outputs(report, csv, destination(batch.box, output))
    with running.open_bench(workers, scheduler, data_dir) as bench:
        with running.aside():
            result = balance_on(bench, batch, games, change or KINDS)
        written = str(result.save(output)) if result.text else None
        print_json(result.summary() | {"output": written}) if as_json else _print(result, written)
        running.write_outputs(result, report, csv)
    if any(arm.failed for arm in result.arms.values()):
        raise typer.Exit(1)


def _print(result: "Balancing", written: str | None) -> None:
    from hexside.lab import wording

    original = result.original
    typer.echo(f"{original.scenario.title}, {' against '.join(original.players.values())}")
    if result.tried:
        typer.echo()
        shown = [("As it stands", original)]
        shown += [("; ".join(each.changes), each.simulation) for each in result.tried[:_MOST_ROWS]]
        rows = [[str(s.games), wording.percent(s.score), str(s.draws), words] for words, s in shown]
        print_table(["Games", f"{original.names[original.sides[0]]} score", "Draws", "Tried"], rows)
        if more := len(result.tried[_MOST_ROWS:]):
            typer.echo(f"And {more} more, which --json lists.")
    typer.echo("\n" + "\n".join(result.verdict))
    if written:
        typer.echo(f"The changed scenario is {written}")
    running.print_failures(result.arms)
