"""Consolidation: when one full unit is better than two reduced ones."""

from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.units import MAJOR

_ROOM = 0.05  # in the hex
_A_POINT = 0.2  # of morale


def worth(unit: Piece) -> float:
    return _ROOM + _A_POINT * (unit.printed_morale(True) - unit.printed_morale(False))


def advice(game: Battle, unit: Piece) -> dict[int, float]:
    """A reduced unit joins another of its kind, where a senior officer is at hand."""
    if unit.full:
        return {}
    army = game.army(unit.side)
    seniors = [piece.hex for piece in army if piece.kind.rank >= MAJOR]
    fellows = [p.hex for p in army if p.kind is unit.kind and p is not unit and not p.full]
    return {h: worth(unit) / 2 for h in fellows if any(game.grid.distance(h, s) <= 1 for s in seniors)}
