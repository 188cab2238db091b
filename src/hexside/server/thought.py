"""Slow work that goes on beside the requests, and holds no game's lock."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Protocol, TypeVar, runtime_checkable

from hexside.players.player import Seat

T = TypeVar("T")

# A page that waits for longer asks again, so no request holds up a server that is stopping.
PATIENCE_SECONDS = 1.0


@runtime_checkable
class Thinker(Protocol):
    """A player some of whose answers take seconds."""

    plan: str

    def ponders(self, seat: Seat) -> bool: ...

    def answer(self, seat: Seat) -> str: ...


def think(work: Callable[[], T]) -> Future[T]:
    """`work` must have its own copy of the game. An executor's thread would keep Ctrl-C waiting for it."""
    thought: Future[T] = Future()

    def run() -> None:
        try:
            thought.set_result(work())
        except Exception as error:
            thought.set_exception(error)

    threading.Thread(target=run, name="thought", daemon=True).start()
    return thought


def is_ready(thought: Future[T]) -> bool:
    """Waits a little for it."""
    return bool(wait([thought], PATIENCE_SECONDS).done)
