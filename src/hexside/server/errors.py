"""Refusals that have an HTTP status of their own."""

from hexside.engine.errors import HexsideError


class NotFound(HexsideError):
    """There is no such game, seat, scenario or manual."""


class Stale(HexsideError):
    """The submission answers a question that the game has left behind."""


class StoreFailed(HexsideError):
    """The stored games could not be read or written."""


def status_of(error: HexsideError) -> int:
    return {NotFound: 404, Stale: 409, StoreFailed: 503}.get(type(error), 400)
