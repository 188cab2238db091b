"""Keeping a company within its command radius."""

from hexside.systems.panzer_leader.options.companies.roster import team_of
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece

_LOST_MOVE = 4.0  # in units: one stray counter may cost the whole company its next move


def straying(game: Battle, piece: Piece, hexes: list[int]) -> dict[int, float]:
    """Measured from those who have had their move or, with a little slack, from all the others."""
    team = team_of(game, piece)
    others = [p for p in team.on_map() if p is not piece and p.carrier != piece.index] if team.company else []
    if not others:
        return {}
    risk, found = _LOST_MOVE * (1 - team.quality / 6), {}
    reaches = {
        (p.hex, team.quality + (0 if p.moved or p.fired or p.dispersed else p.kind.movement)) for p in others
    }
    for hex_ in hexes:
        beyond = max(game.grid.distance(hex_, there) - reach for there, reach in reaches)
        if beyond > 0:
            found[hex_] = -risk * min(1.5, 0.75 + beyond / 8)
    return found
