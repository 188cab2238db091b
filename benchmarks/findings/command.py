"""The command's options, and the two files that it writes."""

import sys
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import typer

from findings import experiments
from findings.experiments import Sizes
from findings.page import page
from hexside import catalog
from hexside.cli import running
from hexside.engine.errors import BadInput, HexsideError, unknown
from hexside.files.balances import Balance, fingerprint, read_balances, write_balances
from hexside.files.documents import write_whole
from hexside.lab.simulation import Simulation
from hexside.lab.wording import percent

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "src" / "hexside" / "library"
GAMES = 100
_SIZES = ("--games", "--pairs", "--quality-pairs", "--temperament-pairs")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _pairs(what: str) -> typer.models.OptionInfo:
    return typer.Option(min=2, help=f"Pairs of games in each scenario for {what} of --games.")


@app.command(context_settings={"help_option_names": ["-h", "--help"]})
def findings(
    games: Annotated[int, typer.Option(min=2, help="Games for each scenario's balance.")] = GAMES,
    pairs: Annotated[int | None, _pairs("an article; by default 80%")] = None,
    quality_pairs: Annotated[int | None, _pairs("a test of quality; by default 15%")] = None,
    temperament_pairs: Annotated[int | None, _pairs("a temperament; by default 5%")] = None,
    only_balance: Annotated[bool, typer.Option("--only-balance", help="Write only balance.json.")] = False,
    scenarios: Annotated[str, typer.Option(help="Only these, separated by commas.")] = "",
    output: Annotated[Path | None, typer.Option(help="A folder for both files, for a trial.")] = None,
    workers: running.Workers = None,
    scheduler: running.Scheduler = None,
    data_dir: Annotated[Path, typer.Option(help="Where the games are kept.")] = ROOT / ".tools" / "findings",
) -> None:
    """Write docs/findings.md and src/hexside/library/balance.json from games.

    It compiles Hexside first if it can. With --installed it uses the Hexside that this Python has.
    """
    given = zip((pairs, quality_pairs, temperament_pairs), (80, 15, 5), strict=True)
    sizes = Sizes(games, *(number or max(2, games * share // 100) for number, share in given))
    if scenarios and not output and not only_balance:
        raise BadInput("a page of some scenarios must not replace the whole; add --output or --only-balance")
    ledger, findings = (output or LIBRARY) / "balance.json", (output or ROOT / "docs") / "findings.md"
    running.check_writable([ledger, findings])
    batches = [experiments.baseline(box) for box in _boxes(scenarios)]
    command = " ".join(
        ["python scripts/findings", *(f"{name} {n}" for name, n in zip(_SIZES, astuple(sizes), strict=True))]
    ) + f" --scenarios {scenarios}" * bool(scenarios)
    with running.open_bench(workers, scheduler, data_dir, keep=True) as bench, suppress(experiments.Stopped):
        baselines = experiments.play(bench, batches, games, "Balance")
        write_balances(ledger, (read_balances(ledger) if scenarios else {}) | _balances(baselines))
        for each in baselines:
            typer.echo(f"{each.scenario.id}: {each.sides[0]} {percent(each.score)}, {each.draws} drawn")
        typer.echo(f"Wrote {ledger}")
        failures = sum(len(each.failed) for each in baselines)
        if not only_balance:
            results = experiments.experiment(bench, baselines, sizes)
            write_whole(findings, page(results, command))
            typer.echo(f"Wrote {findings}")
            failures = results.failures
    if failures:
        typer.echo(f"Games failed: {failures}. Their records are under {data_dir}", err=True)
        raise typer.Exit(1)


def _boxes(named: str) -> list[catalog.Box]:
    """The checkout's own scenarios, so that a compiled copy need not be rebuilt to try a change in one."""
    ids, wanted = catalog.scenario_ids(), named.replace(",", " ").split()
    for name in wanted:
        if name not in ids:
            raise BadInput(unknown("scenario", name, ids))
    return [catalog.open_box(LIBRARY / "scenarios" / f"{id_}.toml") for id_ in ids if id_ in (wanted or ids)]


def _balances(baselines: list[Simulation]) -> dict[str, Balance]:
    return {
        each.scenario.id: Balance(
            fingerprint=fingerprint(each.batch.box.documents),
            games=len(each.finished),
            wins=each.wins,
            draws=each.draws,
        )
        for each in baselines
        if each.finished
    }


def main(options: list[str]) -> None:
    try:
        app(options, prog_name="python scripts/findings")
    except HexsideError as error:
        typer.echo(str(error), err=True)
        sys.exit(2)
