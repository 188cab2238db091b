"""All that a browser is sent, and what can be learnt from it."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from playwright.sync_api import Error, Page, Route


class Eavesdropper:
    """Hears pages, answers and the WebSocket: all but the client's own files, which are the same for all."""

    def __init__(self, page: Page) -> None:
        self.heard: list[str] = []
        page.route(re.compile(r"//[^/]+/(?!web/)"), self._copy)
        page.on("websocket", lambda socket: socket.on("framereceived", lambda text: self.heard.append(text)))

    def _copy(self, route: Route) -> None:
        try:
            response = route.fetch()
            self.heard += [json.dumps(response.headers), response.text()]
        except Error:
            return route.abort("connectionrefused")
        # Chromium lets a page open a socket to this computer only if it has fetched that page itself.
        return (
            route.continue_() if route.request.is_navigation_request() else route.fulfill(response=response)
        )

    @cached_property
    def _parts(self) -> list[Any]:
        """Of what it had heard when it was first asked."""
        messages = (json.loads(text) if text.startswith(("{", "[")) else text for text in set(self.heard))
        return [part for message in messages for part in _within(message)]

    def has_read(self, words: str) -> bool:
        return any(isinstance(part, str | int) and words in str(part) for part in self._parts)

    def can_place(self, piece: str, name: str, hex_: str) -> bool:
        """Something is said to be in the hex, or a text or a list has the hex together with the piece."""
        for part in self._parts:
            if isinstance(part, dict) and hex_ in part.values():
                return True
            if isinstance(part, str | list) and hex_ in part and (piece in part or name in part):
                return True
        return False

    def can_tell_apart(self, one: str, other: str, but_for: str) -> bool:
        """Of two pieces or hexes, leaving out what matches the pattern `but_for`."""
        return self._said_of(one, but_for) != self._said_of(other, but_for)

    def _said_of(self, subject: str, but_for: str) -> set[str]:
        tables = [part for part in self._parts if isinstance(part, dict)]
        said = [table for table in tables if subject in table.values()]
        said += [table[subject] for table in tables if not isinstance(table.get(subject, []), list)]
        assert said, f"nothing was heard of {subject}"
        return {re.sub(but_for, "", json.dumps(each)) for each in said}


def _within(part: Any) -> Iterator[Any]:
    yield part
    if isinstance(part, dict | list):
        for inner in [*part, *part.values()] if isinstance(part, dict) else part:
            yield from _within(inner)
