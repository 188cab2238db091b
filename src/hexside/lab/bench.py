"""The bench plays batches: it shares games out, keeps what is finished, and can be stopped."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path
from types import TracebackType
from typing import Self, TypedDict

from hexside.engine.errors import BadInput
from hexside.files.documents import Document
from hexside.files.folders import data_folder
from hexside.files.records import write_record
from hexside.lab.batch import Batch, Halted, Played
from hexside.lab.cluster import Cluster
from hexside.lab.crews import Alone, Crew, Pool, Result, WorkerDied
from hexside.lab.notebook import Notebook, key_of
from hexside.players.workers import cores

MOST_GAMES = 1_000_000
Job = tuple[int, int]  # the number of a batch, and a game's index


def lab_folder(data_dir: Path | None = None) -> Path:
    return data_folder(data_dir) / "lab"


def plain(number: int) -> int:
    """NumPy's whole numbers as Python's. Anything else is left for its own check."""
    return int(number) if isinstance(number, Integral) else number


@dataclass(frozen=True)
class Progress:
    """Of the stage under way. `resumed` of its games were finished before; the time left may be unknown."""

    stage: str
    done: int
    total: int
    resumed: int
    seconds_left: float | None
    ended: bool = False  # by its last game, or by a stop


class Running(TypedDict, total=False):
    """Where and how the games are played. None of it changes a result."""

    workers: int | None
    scheduler: str | None
    notebook: str | os.PathLike[str] | None
    progress: Callable[[Progress], None] | None
    stop: threading.Event | None


class Bench:
    """Use it in a `with`. Finished work is torn out of the notebook, unless it is to `keep` that."""

    def __init__(
        self,
        workers: int | None = None,
        scheduler: str | None = None,
        notebook: str | os.PathLike[str] | None = None,
        progress: Callable[[Progress], None] | None = None,
        stop: threading.Event | None = None,
        keep: bool = False,
    ) -> None:
        workers = workers and plain(workers)
        if workers is not None and (not isinstance(workers, int) or workers < 1):
            raise BadInput(f"workers must be a whole number from 1, not {workers!r}")
        if workers and scheduler:
            raise BadInput("give workers or a scheduler, not both: a cluster has its own workers")
        self.workers = workers or cores()
        self.scheduler = scheduler
        self.notebook = None if notebook is None else Notebook(Path(notebook))
        self.progress = progress
        self.stop = stop or threading.Event()
        self.keep = keep
        self.broken_off = False
        self._crew: Crew | None = None
        self._known: dict[str, dict[int, Played]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._crew is not None:
            self._crew.close()
        if self.notebook and error is None and not self.broken_off and not self.keep:
            self.notebook.tear_out(list(self._known))

    def play(self, batches: Sequence[Batch], games: int, stage: str = "Playing") -> list[list[Played]]:
        """The first games of each batch, and of each as many. No game is played twice on one bench.

        If it is stopped, they are the unbroken run from the first, lest short games count for too much.
        """
        if not isinstance(games, int) or not 1 <= games <= MOST_GAMES:
            raise BadInput(f"games must be a whole number from 1 to {MOST_GAMES:,}, not {games!r}")
        keys = [self._open(batch) for batch in batches]
        distinct = [keys.index(key) for key in dict.fromkeys(keys)]
        jobs = deque((n, i) for i in range(games) for n in distinct if i not in self._known[keys[n]])
        total, started = games * len(distinct), time.monotonic()
        resumed = done = total - len(jobs)
        self._tell(Progress(stage, done, total, resumed, None))
        for number, (played, record) in self._results(batches, jobs):
            self._keep(batches[number], keys[number], played, record)
            done += 1
            left = (time.monotonic() - started) / (done - resumed) * (total - done)
            self._tell(Progress(stage, done, total, resumed, left))
        self._tell(Progress(stage, done, total, resumed, None, True))
        known = [self._known[key] for key in keys]
        unbroken = next((i for i in range(games) if any(i not in each for each in known)), games)
        self.broken_off = self.broken_off or unbroken < games
        return [[each[index] for index in range(unbroken)] for each in known]

    def _tell(self, progress: Progress) -> None:
        if self.progress:
            self.progress(progress)

    def _open(self, batch: Batch) -> str:
        if batch.save_to is not None:
            _make_folder(batch.save_to)
        key = key_of(batch)
        if key not in self._known:
            noted = self.notebook.read(key) if self.notebook else {}
            self._known[key] = {i: p for i, p in noted.items() if not p.record or Path(p.record).exists()}
        return key

    def _keep(self, batch: Batch, key: str, played: Played, record: Document | None) -> None:
        if record is not None:
            name = f"{batch.box.documents['scenario']['id']}-{batch.seed}-{played.index + 1:04}.json"
            failures = (self.notebook.folder if self.notebook else lab_folder()) / "failures" / key[:8]
            path = (batch.save_to or failures) / name
            try:
                _make_folder(path.parent)
                write_record(path, record)
                played = replace(played, record=str(path.resolve()))
            except BadInput as error:
                if batch.save_to is not None:
                    raise
                played = replace(played, failure=f"{played.failure} (no record: {error})")
        self._known[key][played.index] = played
        if self.notebook:
            self.notebook.write(key, played)

    def _hire(self, games: int) -> Crew:
        if self._crew is None:
            if self.scheduler:
                self._crew = Cluster(self.scheduler)
            elif min(self.workers, games) > 1:
                self._crew = Pool(min(self.workers, games))
        return self._crew or Alone(self.stop.is_set)

    def _results(self, batches: Sequence[Batch], jobs: deque[Job]) -> Iterator[tuple[int, Result]]:
        """As they come. Games that a dying worker took with it are tried again alone, to find the culprit."""
        if not jobs or self.stop.is_set():
            return
        crew, suspects = self._hire(len(jobs)), deque[Job]()
        under_way: dict[Future[Result], Job] = {}
        on_trial = False
        while (jobs or suspects or under_way) and not self.stop.is_set():
            if not under_way:
                on_trial = bool(suspects)
            waiting, room = (suspects, 1) if on_trial else (jobs, 0 if suspects else crew.width())
            while waiting and len(under_way) < room:
                number, index = waiting.popleft()
                under_way[crew.submit(batches[number], index)] = (number, index)
            for future in wait(under_way, 0.2, FIRST_COMPLETED).done:
                number, index = under_way.pop(future)
                try:
                    yield number, crew.result(future)
                except Halted:
                    return
                except WorkerDied:
                    if on_trial:
                        seed = batches[number].seed_of(index, "dice")
                        yield number, (Played(index, seed, failure="the worker's process died"), None)
                    else:
                        suspects.append((number, index))


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{path}: cannot be made a folder: {error.strerror}") from None
