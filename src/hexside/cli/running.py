"""What the lab's commands share: their options, the progress bar, Ctrl+C and the files that they write."""

import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hexside.engine.errors import BadInput

if TYPE_CHECKING:
    from hexside.lab import Progress, Simulation
    from hexside.lab.bench import Bench
    from hexside.reports.results import Result

# A batch is long from so many games on, or once it looks like taking so many seconds.
LONG_GAMES = 200
LONG_SECONDS = 30
_MOST_FAILURES = 10  # that are printed
STOPPED = 130  # the usual status after Ctrl+C

Scenario = Annotated[str, typer.Argument(help="A scenario's id or file.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]
Players = Annotated[
    str,
    typer.Option(
        help="One for each side, in the scenario's order: doctrine, bold, cautious, novice, search, "
        "random, idle, or your own as FILE.py:CLASS."
    ),
]
Workers = Annotated[int | None, typer.Option(min=1, help="Processes to use; by default one a core.")]
Scheduler = Annotated[
    str | None, typer.Option(help="The address of a Dask scheduler, to play on its cluster.")
]
SaveGames = Annotated[Path | None, typer.Option(help="A folder to keep each game's record in.")]
Report = Annotated[Path | None, typer.Option(help="An HTML file to write the report to.")]
Csv = Annotated[Path | None, typer.Option(help="A CSV file to write, with a row for each game.")]


def check_outputs(report: Path | None, csv: Path | None, scenario: Path | None = None) -> None:
    """Now, and not after an hour of games. The endings keep a slip from replacing the user's own files."""
    check_writable([path for path in (scenario, report, csv) if path is not None])
    for option, given, endings in (("--report", report, (".html", ".htm")), ("--csv", csv, (".csv",))):
        if given is not None and given.suffix.lower() not in endings:
            raise BadInput(f"{option} {given}: give the file a name that ends in {endings[0]}")


def check_writable(named: list[Path]) -> None:
    for path in named:
        if path.is_dir() or not path.parent.is_dir():
            why = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
            raise BadInput(f"{path}: cannot be written: {why}")
        if [other.resolve() for other in named].count(path.resolve()) > 1:
            raise BadInput(f"{path}: is named for two things; give each a file of its own")
        try:
            tempfile.TemporaryFile(dir=path.parent).close()
            if path.is_file():
                path.open("ab").close()  # Excel locks a file that it has open
        except OSError as error:
            raise BadInput(f"{path}: cannot be written: {error.strerror}") from None


def aside() -> AbstractContextManager[object]:
    """For wherever a user's player runs, so that what it prints does not spoil the JSON."""
    return redirect_stdout(sys.stderr)


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02} left"


class Gauge:
    """A bar on a terminal, and elsewhere a line for each tenth of a long batch."""

    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        from hexside.cli import build

        console = Console(stderr=True, markup=False, highlight=False)
        columns = [
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TextColumn("{task.fields[left]}"),
        ]
        self.bar = progress.Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        )
        self._task = self.bar.add_task("Starting", total=None, left="")
        self._advice = "" if build.is_compiled() else build.HOW_TO_COMPILE
        self._begun = False
        self._tenth = 0

    def show(self, now: "Progress") -> None:
        left = time_left(now.seconds_left)
        (self.close if now.ended else self.bar.start)()
        self.bar.update(self._task, description=now.stage, completed=now.done, total=now.total, left=left)
        if now.resumed and not self._begun:
            print(f"Resuming: {now.resumed} of {now.total} games were finished before.", file=sys.stderr)
        self._begun = True
        slow = now.done > now.resumed + 1 and (now.seconds_left or 0) >= LONG_SECONDS
        if self._advice and (now.total >= LONG_GAMES or slow):
            print(self._advice, file=sys.stderr)
            self._advice = ""
        tenth = 10 * now.done // now.total
        if self.bar.disable and slow and tenth != self._tenth:
            print(f"{now.stage}: {now.done} of {now.total}, {left}", file=sys.stderr)
        self._tenth = tenth

    def close(self) -> None:
        if self.bar.live.is_started:
            self.bar.stop()


@contextmanager
def open_bench(
    workers: int | None, scheduler: str | None, data_dir: Path | None, keep: bool = False
) -> "Iterator[Bench]":
    """Do all of the command within it, so that a failure to write a report loses no games."""
    from hexside.lab.bench import Bench, lab_folder

    stop, gauge = threading.Event(), Gauge()
    usual = signal.getsignal(signal.SIGINT)

    def interrupted(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, usual)  # a second Ctrl+C ends it at once

    signal.signal(signal.SIGINT, interrupted)
    try:
        with Bench(workers, scheduler, lab_folder(data_dir), gauge.show, stop, keep) as bench:
            yield bench
    finally:
        gauge.close()
        signal.signal(signal.SIGINT, usual)
    if bench.broken_off:
        trouble = bench.notebook.trouble if bench.notebook else ""
        kept = "The finished games are kept, and the same command goes on from there."
        print(f"Stopped. {f'It cannot be resumed: {trouble}.' if trouble else kept}", file=sys.stderr)
        raise typer.Exit(STOPPED)


def print_failures(arms: "dict[str, Simulation]") -> None:
    failures = [(arm, failed) for arm, simulation in arms.items() for failed in simulation.failed]
    for arm, failed in failures[:_MOST_FAILURES]:
        where = f" of the batch '{arm}'" if arm else ""
        typer.echo(f"Game {failed.index + 1}{where} (dice seed {failed.seed}) failed: {failed.failure}")
        if failed.record:
            typer.echo(f"  Its record is {failed.record}")
    if more := len(failures[_MOST_FAILURES:]):
        typer.echo(f"And {more} more, which --json and --csv list.")


def write_outputs(result: "Result", report: Path | None, csv: Path | None) -> None:
    if csv is not None:
        from hexside.reports.spreadsheet import write_csv

        write_csv(result, csv)
        print(f"The spreadsheet is {csv}", file=sys.stderr)
    if report is not None:
        from hexside.reports.report import write_report

        with aside():
            write_report(result, report)
        print(f"The report is {report}", file=sys.stderr)
