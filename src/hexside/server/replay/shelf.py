"""The last few recordings are kept, since going through a long game takes seconds."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from hexside.files.viewings import Viewing
from hexside.server.replay.timeline import Onlooker, Recording

MOST_KEPT = 6


class Shelf:
    def __init__(self) -> None:
        self._kept: dict[tuple[str, str | None, bool], Recording] = {}
        self._lock = threading.Lock()

    def viewing(self, onlooker: Onlooker) -> Viewing:
        with self._lent(onlooker) as recording:
            return recording.viewing(onlooker)

    def actions_before(self, onlooker: Onlooker, told: int, present: bool) -> int:
        with self._lent(onlooker) as recording:
            return recording.actions_before(onlooker, told, present)

    @contextmanager
    def _lent(self, onlooker: Onlooker) -> Iterator[Recording]:
        """It is off the shelf meanwhile, so no two requests share it, and one that fails is not put back."""
        key = onlooker.match, onlooker.side, onlooker.sees_all
        with self._lock:
            recording = self._kept.pop(key, None)
        if recording is None or not recording.leads_to(onlooker.game):
            recording = Recording(onlooker)
        yield recording
        with self._lock:
            self._kept = dict([*self._kept.items(), (key, recording)][-MOST_KEPT:])
