"""Refusals that have an HTTP status of their own."""

from hexside.engine.errors import HexsideError


class NotFound(HexsideError):
    """There is no such game, seat, scenario or manual."""


class Stale(HexsideError):
    """The submission answers a question that the game has left behind."""


class StoreFailed(HexsideError):
    """The stored games could not be read or written."""


class Forbidden(HexsideError):
    """The asker has no business here."""


class Unmeasured(HexsideError):
    """The request does not say how long it is."""


class Oversized(HexsideError):
    """The request is over the limit."""


class TooFrequent(HexsideError):
    """It may be asked again in a moment."""


_STATUSES = {
    Forbidden: 403,
    NotFound: 404,
    Stale: 409,
    Unmeasured: 411,
    Oversized: 413,
    TooFrequent: 429,
    StoreFailed: 503,
}


def status_of(error: HexsideError) -> int:
    return _STATUSES.get(type(error), 400)
