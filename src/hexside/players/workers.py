"""Processes that play or think for another, and end with it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def deaf() -> Iterator[None]:
    """A process that is spawned meanwhile ignores Ctrl+C from its very start."""
    main = threading.current_thread() is threading.main_thread()
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN) if main else None
    try:
        yield
    finally:
        if main:
            signal.signal(signal.SIGINT, usual)


def serve(dismissed: "multiprocessing.connection.Connection") -> None:
    """Ctrl+C is for the parent alone. A worker ends when the parent hangs up, or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a player prints is no part of the result

    def watch() -> None:
        wait([dismissed])
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
