"""Other processes for the computer's thinking, since a thread of it would slow every game's answers."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from hexside.catalog import PLUGINS, PluginRule
from hexside.players import workers

T = TypeVar("T")
_MOST_WORKERS = 8


def _settle_in(dismissed: Connection, plugins: list[PluginRule]) -> None:
    workers.serve(dismissed)
    PLUGINS.adopt(plugins)
    if hasattr(os, "nice"):
        os.nice(15)


class Study:
    """Until it is `opened`, work is done by the thread that brings it. Workers start when first needed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._hire: Callable[[], ProcessPoolExecutor] | None = None
        self._pool: ProcessPoolExecutor | None = None

    @contextmanager
    def opened(self) -> Iterator[None]:
        spawn, count = multiprocessing.get_context("spawn"), min(_MOST_WORKERS, max(1, workers.cores() - 1))
        dismissed, line = spawn.Pipe(duplex=False)
        self._hire = lambda: ProcessPoolExecutor(count, spawn, _settle_in, (dismissed, PLUGINS.rules()))
        try:
            yield
        finally:
            line.close()
            with self._lock:
                if self._pool:
                    self._pool.shutdown(cancel_futures=True)
                self._hire = self._pool = None
            dismissed.close()

    def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Waits for it. What a lost worker had in hand is done here."""
        with self._lock:
            pool = self._pool = self._pool or (self._hire() if self._hire else None)
        if pool:
            with suppress(BrokenProcessPool):
                return pool.submit(work, *arguments).result()
            with self._lock:
                self._pool = None if self._pool is pool else self._pool
        return work(*arguments)


STUDY = Study()
