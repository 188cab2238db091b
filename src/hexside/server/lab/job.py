"""A question is answered in a process of its own, so that its games and plots never hold up a table."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from pydantic import BaseModel

from hexside.server.errors import StoreFailed
from hexside.server.lab.shelf import Entry

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_GRACE = 3  # the seconds that a dismissed process has to end its workers


class Going(BaseModel):
    """How far the stage under way has come. One that counts no games has a `total` of 0."""

    stage: str
    done: int = 0
    total: int = 0
    resumed: int = 0
    seconds_left: float | None = None
    stopping: bool = False  # no more games will be begun


class Job:
    """`work` is the rest of the arguments of `answers.work_out`. `keep` is given the entry as it fills."""

    def __init__(self, entry: Entry, work: tuple[object, ...], keep: Callable[[Entry], None]) -> None:
        self.entry = entry
        self.ended = threading.Event()
        self._going = Going(stage="Setting up")
        self._stopping = self._dismissed = False
        self._keep = keep
        spawn = multiprocessing.get_context("spawn")
        orders, self._orders = spawn.Pipe(duplex=False)
        self._news, news = spawn.Pipe(duplex=False)
        # Pickled here, so that the process is deaf to Ctrl+C before it imports the lab.
        self._process = spawn.Process(target=_work, args=(pickle.dumps((entry, *work)), orders, news))
        with orders, news:
            self._process.start()
        threading.Thread(target=self._follow, daemon=True).start()

    @property
    def going(self) -> Going:
        return self._going.model_copy(update={"stopping": True}) if self._stopping else self._going

    def stop(self) -> None:
        """It answers from the games that are finished."""
        if not self._stopping:
            self._stopping = True
            with suppress(OSError):  # it has just ended
                self._orders.send("stop")

    def dismiss(self) -> None:
        """It ends without an answer. The finished games are in the notebook."""
        self._dismissed = True
        self._orders.close()
        if not self.ended.wait(2 * _GRACE):
            self._process.kill()

    def _follow(self) -> None:
        with self._news, suppress(EOFError, OSError):
            while True:
                news = self._news.recv()
                if isinstance(news, Going):
                    self._going = news
                else:
                    self._note(news)
        self._process.join()
        if self._process.exitcode and not self._dismissed:
            trouble = f"The lab's process ended unexpectedly, with the status {self._process.exitcode}."
            self._note(self.entry.model_copy(update={"trouble": trouble}))
        self.ended.set()

    def _note(self, entry: Entry) -> None:
        self.entry = entry
        try:
            self._keep(entry)
        except StoreFailed as error:
            self.entry = entry.model_copy(update={"trouble": f"This result is not kept: {error}"})


def _work(parcel: bytes, orders: "Connection", news: "Connection") -> None:
    """Ctrl+C is for the server alone. This ends when the server hangs up, or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stop, dismissed = threading.Event(), threading.Event()

    def listen() -> None:
        with suppress(EOFError, OSError):
            while orders.recv():
                stop.set()
        dismissed.set()
        stop.set()
        time.sleep(_GRACE)
        os._exit(0)

    def tell(what: Going | Entry) -> None:
        if dismissed.is_set():
            raise SystemExit
        try:
            news.send(what)
        except OSError:
            raise SystemExit from None

    threading.Thread(target=listen, daemon=True).start()
    from hexside.server.lab.answers import work_out

    work_out(stop, tell, *pickle.loads(parcel))
