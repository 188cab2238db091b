"""Plays a question's games, and writes its answer and its files. This runs in the job's own process."""

import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from hexside.engine.errors import HexsideError
from hexside.files.documents import write_whole
from hexside.lab.balancing import Balancing, balance_on
from hexside.lab.batch import Batch
from hexside.lab.bench import Bench, Progress
from hexside.lab.comparison import Trial, compare_on
from hexside.lab.simulation import simulate_on
from hexside.players.workers import cores
from hexside.reports.results import Result, batches_of
from hexside.server.lab.figures import answer_of
from hexside.server.lab.job import Going
from hexside.server.lab.questions import Question
from hexside.server.lab.shelf import Entry, Paper


def work_out(
    stop: threading.Event,
    tell: Callable[[Going | Entry], None],
    entry: Entry,
    games: Batch | Trial,
    notebook: Path,
    folder: Path,
    workers: int | None,
) -> None:
    """It tells the entry again whenever that has more in it, so a fault in the report costs no verdict."""

    def progress(now: Progress) -> None:
        tell(Going.model_validate(now, from_attributes=True))

    def add(**more: object) -> None:
        nonlocal entry
        entry = entry.model_copy(update=more)
        tell(entry)

    # With more than two cores, one is left to the table.
    workers = workers or max(cores() - 1, min(cores(), 2))
    try:
        # The games are kept, so that a longer batch goes on from a finished one.
        with Bench(workers, notebook=notebook, progress=progress, stop=stop, keep=True) as bench:
            result = _play(bench, games, entry.question)
        assert bench.notebook
        bench.notebook.tear_out([])
        lost = bench.notebook.trouble and f"The games could not be kept: {bench.notebook.trouble}."
        tell(Going(stage="Writing the report", stopping=True))
        add(answer=answer_of(result), trouble=lost)
        for paper, write in _writers(result).items():
            write(folder / paper)
            add(papers=[*entry.papers, paper])
    except (HexsideError, OSError) as error:
        add(trouble=str(error))
    except Exception as error:
        traceback.print_exc()
        add(trouble=f"Hexside has hit a fault of its own: {type(error).__name__}: {error}")


def _play(bench: Bench, games: Batch | Trial, question: Question) -> Result:
    if isinstance(games, Trial):
        return compare_on(bench, games, question.games, question.temperaments)
    if question.kind == "balance":
        return balance_on(bench, games, question.games, question.changes)
    return simulate_on(bench, games, question.games)


def _writers(result: Result) -> dict[Paper, Callable[[Path], None]]:
    """For each file that the result has something to put in."""
    from hexside.reports.report import write_report  # Matplotlib would hold up the first game
    from hexside.reports.spreadsheet import write_csv

    batches = batches_of(result)
    records = {
        f"{name}/{Path(played.record).name}": played.record
        for name, batch in batches.items()
        for played in batch.failed
        if played.record
    }
    writers: dict[Paper, Callable[[Path], None]] = {}
    if isinstance(result, Balancing) and (text := result.text):
        writers["balanced.toml"] = lambda path: write_whole(path, text)
    if records:
        writers["failed-games.zip"] = lambda path: _pack(path, records)
    if any(batch.games for batch in batches.values()):
        writers["games.csv"] = lambda path: write_csv(result, path)
        writers["report.html"] = lambda path: write_report(result, path)
    return writers


def _pack(path: Path, files: dict[str, str]) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as packed:
        for name, file in files.items():
            packed.write(file, name)
