"""A quick count of what pieces are worth in a fight, in platoons, for forecasts."""

from typing import Final

from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece

FITNESS: Final = (1.0, 0.7, 0.35)  # in good order, disrupted, demoralized


def fighting_worth(piece: Piece) -> float:
    kind = piece.kind
    if not kind.combat:
        return 0.6 if kind.leader else 0.1
    values, fire = piece.values, 0.0
    if values.direct is not None:
        fire = float(values.direct.strength)
    if values.bombard is not None:
        fire = max(fire, 0.6 * values.bombard.strength)
    if values.anti_tank is not None:
        fire = max(fire, 1.5 * values.anti_tank.strength)
    return (0.25 * piece.steps + 0.1 * fire) * (1.4 if kind.afv else 1.0)


def strength_of(game: Battle, side: int) -> float:
    """Those who have left the map are not lost."""
    found = 0.0
    for piece in game.pieces:
        if piece.side == side and piece.steps:
            found += fighting_worth(piece) * FITNESS[piece.state]
    return found
