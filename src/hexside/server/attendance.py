"""Who is looking at a game just now."""

import threading
import time

# Long enough for a reload, a dropped connection or a restart, and for a look at another window.
GRACE_SECONDS = 120.0


class Attendance:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._opened = time.monotonic()
        self._pages: dict[str, set[object]] = {}  # by token, those that are in view
        self._left: dict[str, float] = {}

    def note(self, token: str, page: object, looking: bool) -> None:
        with self._lock:
            pages = self._pages.setdefault(token, set())
            if looking:
                pages.add(page)
            elif page in pages:
                pages.remove(page)
                self._left[token] = time.monotonic()

    def is_present(self, token: str) -> bool:
        return bool(self._pages.get(token))

    def is_away(self, token: str) -> bool:
        gone = time.monotonic() - self._left.get(token, self._opened)
        return not self.is_present(token) and gone > GRACE_SECONDS
