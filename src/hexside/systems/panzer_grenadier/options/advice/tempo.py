"""Excess initiative: when to keep a segment, and when to spend it."""

from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.spotting import fails_to_spot
from hexside.systems.panzer_grenadier.rules.threats import threat_range

_FIRST_BLOW = 0.2  # of firing before the enemy does


def _stacks_with_a_shot(game: Battle, side: int) -> int:
    enemies = game.exposed(1 - side)
    hexes: set[int] = set()
    for unit in game.exposed(side):
        if unit.can_fire and not unit.acted and unit.hex not in hexes:
            near = [e for e in enemies if game.grid.distance(unit.hex, e.hex) <= threat_range(unit, e)]
            if any(fails_to_spot(game, unit, enemy.hex) is None for enemy in near):
                hexes.add(unit.hex)
    return len(hexes)


def worth_keeping(game: Battle) -> bool:
    """Opening segments are for firing first. One that has no shot to take is better kept."""
    return game.opening > _stacks_with_a_shot(game, game.first)


def worth_of_spending(game: Battle, side: int) -> float:
    """Two segments in a row pay when each has a shot to take."""
    return _FIRST_BLOW if _stacks_with_a_shot(game, side) >= 2 else 0.0
