"""Going through a long game takes seconds, so no seat may keep the server at it."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from hexside.server.errors import TooFrequent
from hexside.server.limiting import Limiter

MOST_AT_ONCE = 2


class Ration:
    def __init__(self) -> None:
        self._limiter = Limiter()
        self._under_way: Counter[str] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def drawn_by(self, token: str) -> Iterator[None]:
        token = token[:64]
        self._limiter.count("replay", token)
        with self._lock:
            if self._under_way[token] >= MOST_AT_ONCE:
                raise TooFrequent("this link's earlier replays and files are still being made; wait a moment")
            self._under_way[token] += 1
        try:
            yield
        finally:
            with self._lock:
                self._under_way -= Counter([token])
