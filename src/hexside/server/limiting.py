"""How often one may ask. No page of ours comes near these figures."""

from typing import Literal

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from hexside.server.errors import TooFrequent

Kind = Literal["address", "stranger", "seat", "chat", "replay"]
SECONDS = 10
MOST: dict[Kind, int] = {"address": 3000, "stranger": 100, "seat": 600, "chat": 15, "replay": 10}


class Limiter:
    def __init__(self) -> None:
        self._counts = FixedWindowRateLimiter(MemoryStorage())

    def count(self, kind: Kind, who: str) -> None:
        if not self._counts.hit(RateLimitItemPerSecond(MOST[kind], SECONDS), kind, who):
            things = "messages" if kind == "chat" else "requests"
            raise TooFrequent(f"that is more than {MOST[kind]} {things} in {SECONDS} seconds; wait a moment")
