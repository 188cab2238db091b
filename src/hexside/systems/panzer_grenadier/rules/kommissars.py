"""6.6: what an activated kommissar must do."""

from typing import Final

from hexside.engine.decisions import Refusal
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, MOVING, Piece

DUTY: Final = Refusal(
    "must go toward the nearest demoralized unit, or make one in his hex try to recover", "6.6"
)


def charges(game: Battle, kommissar: Piece) -> list[Piece]:
    """The demoralized units that are his business."""
    if not kommissar.kind.kommissar or kommissar.state == DEMORALIZED or kommissar.hex < 0:
        return []
    return [
        unit
        for unit in game.army(kommissar.side)
        if unit.state == DEMORALIZED and not (unit.kind.leader or unit.kind.afv or unit.aboard)
    ]


def waiting(game: Battle, kommissar: Piece) -> list[Piece]:
    """His charges in his own hex that are activated and have yet to try."""
    return [unit for unit in charges(game, kommissar) if unit.hex == kommissar.hex and unit.role == MOVING]


def must_go(game: Battle, kommissar: Piece) -> bool:
    units = charges(game, kommissar)
    return bool(units) and all(unit.hex != kommissar.hex for unit in units)


def strays(game: Battle, kommissar: Piece, here: int, there: int) -> bool:
    """Whether a step fails to bring him nearer to the nearest of his charges."""
    units = charges(game, kommissar)
    if not units:
        return False
    nearest = min([game.grid.distance(here, unit.hex) for unit in units])
    return min([game.grid.distance(there, unit.hex) for unit in units]) >= nearest
