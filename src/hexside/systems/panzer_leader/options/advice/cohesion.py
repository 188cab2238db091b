"""Keeping a company within its command radius."""

from hexside.systems.panzer_leader.options.companies.roster import team_of
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece

_LOST_MOVE = 2.0  # in units: one stray counter may cost the whole company its next move
_SCATTERED = 0.2  # of that, what still draws a counter to a company that must check anyway


def _slack(game: Battle, piece: Piece) -> int:
    """How far it can yet come before the radius is checked. A passenger goes as its carrier does."""
    mover = game.pieces[piece.carrier] if piece.aboard else piece
    return 0 if not game.turn or mover.moved or mover.fired or mover.dispersed else mover.kind.movement


def straying(game: Battle, piece: Piece, hexes: list[int]) -> dict[int, float]:
    """Measured from those who have had their move or, with a little slack, from all the others."""
    team = team_of(game, piece)
    others = [p for p in team.on_map() if p is not piece and p.carrier != piece.index] if team.company else []
    if not others:
        return {}
    risk, found = _LOST_MOVE * (1 - team.quality / 6), {}
    reaches = {(p.hex, team.quality + _slack(game, p)) for p in others}
    settled = [p.hex for p in others if not _slack(game, p)]
    if any(game.grid.distance(a, b) > team.quality for a in settled for b in settled):
        risk *= _SCATTERED
    for hex_ in hexes:
        beyond = max(game.grid.distance(hex_, there) - reach for there, reach in reaches)
        if beyond > 0:
            found[hex_] = -risk * min(1.5, 0.75 + beyond / 8)
    return found
