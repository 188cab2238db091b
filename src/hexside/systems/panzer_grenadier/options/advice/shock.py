"""What being isolated costs a stack."""

from typing import Final

from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules.pieces import Piece

_A_STEP: Final = 0.1  # for a step with morale 8, in an M check
_A_POINT: Final = 0.05  # more, for each point by which the check is harder
TO_COME: Final = 0.4  # of that, for a threat which needs another move


def shock(units: list[Piece], by_tank: bool) -> float:
    return total([unit.steps * max(1, unit.kind.loss_weight) * _a_step(unit, by_tank) for unit in units])


def _a_step(unit: Piece, by_tank: bool) -> float:
    return max(0.02, _A_STEP + _A_POINT * (8 + by_tank - unit.morale))
