"""Where games are played: in this process, or in a pool of others on this machine."""

import multiprocessing
import pickle
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Protocol

from hexside.engine.errors import BadInput
from hexside.files.documents import Document
from hexside.lab.batch import Batch, Halted, Played, play_game
from hexside.players.workers import deaf, serve

Result = tuple[Played, Document | None]
_MOST_WORKERS = 61  # Windows allows no more


class WorkerDied(Exception):
    """The process ended while it played the game, or one beside it."""


class Crew(Protocol):
    def width(self) -> int:
        """How many games to have under way at once."""

    def submit(self, batch: Batch, index: int) -> Future[Result]: ...

    def result(self, future: Future[Result]) -> Result:
        """Of one that is done. May raise WorkerDied or Halted."""

    def close(self) -> None:
        """Drop whatever is still under way."""


def play_safely(batch: Batch, index: int, halted: Callable[[], bool] = bool) -> Result:
    """A player's `sys.exit()` fails its game, and does not end the batch without a word."""
    try:
        return play_game(batch, index, halted)
    except SystemExit as error:
        return Played(
            index, batch.seed_of(index, "dice"), failure=f"sys.exit({error.code!r}) was called"
        ), None


class Alone:
    def __init__(self, halted: Callable[[], bool]) -> None:
        self.halted = halted

    def width(self) -> int:
        return 1

    def submit(self, batch: Batch, index: int) -> Future[Result]:
        future = Future[Result]()
        try:
            future.set_result(play_safely(batch, index, self.halted))
        except Halted as halted:
            future.set_exception(halted)
        return future

    def result(self, future: Future[Result]) -> Result:
        return future.result()

    def close(self) -> None:
        pass


_UNSENDABLE = (
    "a player or switch of your own cannot reach the workers ({}); "
    "define it at the top of a .py file, or use one worker"
)


def _play_parcel(parcel: bytes, index: int) -> Result:
    try:
        batch = pickle.loads(parcel)
    except Exception as error:
        raise BadInput(_UNSENDABLE.format(error)) from None
    return play_safely(batch, index)


class Pool:
    """Spawned, as on Windows. A pool that has lost a worker is replaced."""

    def __init__(self, workers: int) -> None:
        self.workers = min(workers, _MOST_WORKERS)
        self._spawn = multiprocessing.get_context("spawn")
        self._dismissed, self._line = self._spawn.Pipe(duplex=False)
        self._pool = self._open()

    def _open(self) -> ProcessPoolExecutor:
        pool = ProcessPoolExecutor(self.workers, self._spawn, serve, (self._dismissed,))
        with deaf():
            starting = [pool.submit(int) for _ in range(self.workers)]
        try:
            for started in starting:
                started.result()
        except BrokenProcessPool:
            raise BadInput(
                "the workers could not start; in a script, call the lab under "
                '`if __name__ == "__main__":`, or use one worker'
            ) from None
        return pool

    def width(self) -> int:
        return 2 * self.workers

    def submit(self, batch: Batch, index: int) -> Future[Result]:
        try:
            parcel = pickle.dumps(batch)
        except Exception as error:
            raise BadInput(_UNSENDABLE.format(error)) from None
        try:
            return self._pool.submit(_play_parcel, parcel, index)
        except BrokenProcessPool:
            self._pool.shutdown()
            self._pool = self._open()
            return self._pool.submit(_play_parcel, parcel, index)

    def result(self, future: Future[Result]) -> Result:
        try:
            return future.result()
        except BrokenProcessPool:
            raise WorkerDied from None

    def close(self) -> None:
        self._line.close()
        self._pool.shutdown(cancel_futures=True)
        self._dismissed.close()
