"""4.0: how many pieces a hex holds."""

from typing import Final

from hexside.engine.decisions import Refusal
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece

LIMIT: Final = 3
TOO_MANY_UNITS: Final = Refusal("would make a fourth combat unit in the hex", "4.1")
TOO_MANY_TRANSPORTS: Final = Refusal("would make a fourth transport in the hex", "4.1")


def count(game: Battle, side: int, place: int, transports: bool) -> int:
    """The side's transports there, or else its other units. Passengers do not count (4.2)."""
    total = 0
    if place in game.stacks:
        for piece in game.at(place, side):
            if not piece.kind.leader and not piece.aboard and piece.kind.stacks_as_transport == transports:
                total += 1
    return total


def overfills(game: Battle, piece: Piece, place: int, joining: int = 0) -> Refusal | None:
    """Whether `piece` would break the limit there, with `joining` others of its sort coming too."""
    if piece.kind.leader or count(game, piece.side, place, piece.kind.stacks_as_transport) + joining < LIMIT:
        return None
    return TOO_MANY_TRANSPORTS if piece.kind.stacks_as_transport else TOO_MANY_UNITS


def crowded(game: Battle, side: int, hex_: int) -> bool:
    """4.4."""
    units = [p for p in game.exposed_at(hex_, side) if p.fights and not p.kind.stacks_as_transport]
    return len(units) >= LIMIT
