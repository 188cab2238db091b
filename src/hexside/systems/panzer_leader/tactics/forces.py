"""A quick count of what units are worth in a fight, in platoons, for forecasts."""

from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import ELIMINATED, Piece
from hexside.systems.panzer_leader.rules.units import UNIT
from hexside.systems.panzer_leader.tactics.harm import power


def fighting_worth(piece: Piece) -> float:
    return 0.3 + 0.15 * power(piece.kind)


def fitness(piece: Piece) -> float:
    return 0.7 if piece.dispersed else 1.0


def strength_of(game: Battle, side: int) -> float:
    """Those that have left the map are not lost."""
    found = 0.0
    for piece in game.pieces:
        if (
            piece.side == side
            and piece.status != ELIMINATED
            and piece.kind.sort == UNIT
            and game.counts(piece)
        ):
            found += fighting_worth(piece) * fitness(piece)
    return found
