"""Sawyer's X rules: a ring round one hex."""

from itertools import combinations

from mypy_extensions import mypyc_attr

from hexside.board.grid import NO_HEX
from hexside.board.paths import BARRED, cheapest
from hexside.engine.switches import Parameter
from hexside.systems.panzer_grenadier.options.advice.rings import Rings
from hexside.systems.panzer_grenadier.options.isolation import (
    TANK,
    Isolation,
    IsolationRule,
    can_isolate,
    stacks,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle


def encloses(directions: list[int]) -> bool:
    """X.1: three of them, of which one touches neither of the other two. Directions count round the hex."""

    def touch(a: int, b: int) -> bool:
        return (a - b) % 6 in (1, 5)

    return any(
        not touch(lone, first) and not touch(lone, second)
        for a, b, c in combinations(directions, 3)
        for lone, first, second in ((a, b, c), (b, a, c), (c, a, b))
    )


@mypyc_attr(allow_interpreted_subclasses=True)
class LocalIsolation(IsolationRule):
    id = "local-isolation"
    title = "Local isolation"
    summary = (
        "Units with no friend next to them, and enemies on three sides that are not all together, "
        "check morale as each turn opens."
    )
    parameters = (
        TANK,
        Parameter("control", "Share of a town or wood that the enemy must control, in percent", 50, most=100),
    )

    def find(self, game: Battle, side: int) -> list[Isolation]:
        own, enemy = stacks(game, side), stacks(game, 1 - side)
        found = []
        for hex_, units in own.items():
            ring = game.grid.ring[hex_]
            if sum(near in enemy for near in ring) < 3:
                continue
            able = [[p for p in enemy.get(near, []) if can_isolate(game, p)] for near in ring]
            relieved = any(not unit.hidden for near in ring if near != NO_HEX for unit in own.get(near, []))
            closed = encloses([direction for direction, pieces in enumerate(able) if pieces])
            if closed and not relieved and not self.sheltered(game, side, hex_):
                found.append(self.isolation(units, [piece for pieces in able for piece in pieces]))
        return found

    def advice(self, game: Battle, piece: int, hexes: list[int]) -> dict[int, float]:
        unit = game.pieces[piece]
        return (
            {}
            if unit.kind.leader or not hexes
            else Rings(game, unit, hexes, encloses, self.sheltered).advice()
        )

    def sheltered(self, game: Battle, side: int, hex_: int) -> bool:
        """X.3: in a town or wood of which the enemy controls less than half."""
        terrain = game.scenario.map.terrain
        if terrain[hex_] not in ("town", "woods"):
            return False
        whole = cheapest(game.grid, {hex_: 0}, lambda _, b: 1 if terrain[b] == terrain[hex_] else BARRED).cost
        taken = sum(game.controller(part) == 1 - side for part in whole)
        return 100 * taken < self.number("control") * len(whole)
