"""Which way a gun had best face."""

from hexside.board.grid import DIRECTIONS, Grid
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.units import UNIT

# In units, as the worth of a facing is.
BOTHER = 0.05
ORDER_LOST = 0.3


def ahead(grid: Grid, source: int, facing: int, hex_: int) -> bool:
    """PL 20.2: within 90 degrees, inclusive."""
    (q, s), dq, ds = DIRECTIONS[facing], grid.q[hex_] - grid.q[source], grid.s[hex_] - grid.s[source]
    return 2 * q * dq + 2 * s * ds + q * ds + s * dq >= 0


def _dangers(game: Battle, gun: Piece) -> list[int]:
    """Where the enemy is, or will come from."""
    hexes = [enemy.hex for enemy in game.army(1 - gun.side) if enemy.kind.attack]
    for enemy in game.each(game.situation.of_side[1 - gun.side]):
        group = game.group(enemy)
        if (
            enemy.kind.sort == UNIT
            and enemy.kind.attack
            and max(group.turn, group.until + group.lands) > game.turn
        ):
            hexes.append(group.hexes[len(group.hexes) // 2])
    return hexes


def worths(game: Battle, gun: Piece) -> list[float]:
    """Of each facing: the share of the enemy that it covers, the near ones counting most."""
    grid, dangers = game.grid, _dangers(game, gun)
    weights = [1 / (1 + max(0, grid.distance(gun.hex, hex_) - gun.kind.range)) ** 2 for hex_ in dangers]
    whole = max(0.2, total(weights))
    return [
        total([w for hex_, w in zip(dangers, weights, strict=True) if ahead(grid, gun.hex, facing, hex_)])
        / whole
        / 2
        for facing in range(6)
    ]


def best(game: Battle, gun: Piece) -> int:
    """Among equals, the middle of the arc."""
    worth = worths(game, gun)
    return max(range(6), key=lambda d: (round(worth[d], 6), worth[d - 1] + worth[(d + 1) % 6]))
