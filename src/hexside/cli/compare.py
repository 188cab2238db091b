"""`hexside compare`."""

from typing import TYPE_CHECKING, Annotated

import typer

from hexside.cli import running
from hexside.cli.common import (
    AsJson,
    DataDir,
    Plugins,
    Settings,
    load_plugins,
    print_json,
    print_table,
    settings_of,
)

if TYPE_CHECKING:
    from hexside.lab import Comparison


def compare(
    scenario: running.Scenario,
    rules: Annotated[
        list[str] | None,
        typer.Option(help="The switches or house rules' files to test, separated by commas."),
    ] = None,
    versus: Annotated[str | None, typer.Option(help="Another scenario to test against this one.")] = None,
    base: Annotated[list[str] | None, typer.Option(help="Switches that are on in both batches.")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many games to play each way.")] = 100,
    seed: running.Seed = 0,
    players: running.Players = "doctrine,doctrine",
    settings: Settings = None,
    temperaments: Annotated[bool, typer.Option(help="Repeat it with bold and with cautious players.")] = True,
    plugins: Plugins = None,
    workers: running.Workers = None,
    scheduler: running.Scheduler = None,
    save_games: running.SaveGames = None,
    report: running.Report = None,
    csv: running.Csv = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Measure what a rule does to a scenario, in paired games."""
    from hexside.lab.comparison import compare_on, plan_trial
    from hexside.workshop.cupboard import Cupboard

    load_plugins(plugins)
    with running.aside():
        cupboard = Cupboard(data_dir)
        box, other = cupboard.open_box(scenario), None if versus is None else cupboard.open_box(versus)
        trial = plan_trial(
            box, rules or (), other, base or (), players, seed, settings_of(settings), save_games
        )
    running.check_outputs(report, csv)
    with running.open_bench(workers, scheduler, data_dir) as bench:
        with running.aside():
            result = compare_on(bench, trial, games, temperaments)
        print_json(result.summary()) if as_json else _print(result)
        running.write_outputs(result, report, csv)
    if any(arm.failed for arm in result.arms.values()):
        raise typer.Exit(1)


def _print(result: "Comparison") -> None:
    from hexside.engine.events import counted
    from hexside.lab import wording
    from hexside.lab.verdicts import LEAST_PAIRS

    before = result.before
    shared = ", ".join(switch.id for switch in before.batch.switches if switch.id not in result.tested)
    players = " against ".join(before.players.values())
    typer.echo(f"{before.scenario.title}{f' (with {shared})' * bool(shared)}, {players}")
    for switch, count in result.uses.items():
        typer.echo(
            f"  {switch} " + (f"came up in {counted(count, 'event')}" if count else "was not exercised")
        )
    if result.altered:
        typer.echo()
        trusted = len(result.pairs) >= LEAST_PAIRS
        rows = [
            [
                r.label,
                f"{r.before:.1f}",
                f"{r.after:.1f}",
                wording.change(r.change) + " *" * bool(trusted and r.change.sign),
            ]
            for r in result.reasons.values()
        ]
        print_table(["In a game", "Before", "After", "Change (95% interval)"], rows)
        if not trusted:
            typer.echo("With so few pairs, these intervals are not to be trusted.")
        elif any(reason.change.sign for reason in result.reasons.values()):
            typer.echo("* The interval leaves zero out. One row in twenty would do so by chance.")
    typer.echo("\n" + "\n".join(result.verdict))
    running.print_failures(result.arms)
