"""Strategic isolation: being seen in the enemy's rear, and keeping him out of one's own."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Final

from hexside.board.grid import Grid
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.options.advice.shock import TO_COME, shock
from hexside.systems.panzer_grenadier.options.isolation import can_isolate, is_tank, stacks
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.spotting import revealed

if TYPE_CHECKING:
    from hexside.systems.panzer_grenadier.options.strategic_isolation import StrategicIsolation

_FAST: Final = 5  # the movement allowance of those who are sent round a flank
_ROUND_THE_FLANK: Final = 3  # hexes that they may still have to go toward the enemy's edge


@lru_cache(maxsize=8)
def _depths(grid: Grid, edge: str) -> list[int]:
    return [grid.distance_to_edge(hex_, edge) for hex_ in range(grid.size)]


class Rear:
    """One side's stacks and the enemies who are behind them, both without the unit that asks."""

    def __init__(self, rule: StrategicIsolation, game: Battle, side: int, edge: str, unit: Piece) -> None:
        self.rule = rule
        self.game = game
        self.side = side
        self.depth = _depths(game.grid, edge)
        self.stacks = {h: [p for p in units if p is not unit] for h, units in stacks(game, side).items()}
        self.stacks = {hex_: units for hex_, units in self.stacks.items() if units}
        shown = [hex_ for hex_, units in self.stacks.items() if not all(p.hidden for p in units)]
        self.guards = sorted(shown, key=self.depth.__getitem__)
        self.deepest = max([self.depth[hex_] for hex_ in self.stacks] or [0])
        self.unit = unit

    def open_at(self, hex_: int) -> bool:
        return not self.rule.cancelled(self.game, self.side, hex_, self.guards)

    def raiders(self, deepest: int) -> dict[int, bool]:
        """The hexes of the enemies whom nobody cancels, and whether a tank is among them."""
        found: dict[int, bool] = {}
        for piece in self.game.army(1 - self.side):
            if self.depth[piece.hex] < deepest and piece is not self.unit and can_isolate(self.game, piece):
                found[piece.hex] = is_tank(piece) or found.get(piece.hex, False)
        return {hex_: tank for hex_, tank in found.items() if self.open_at(hex_)}

    def cuts_off(self, raider: int, hex_: int, shown: bool) -> bool:
        behind = self.depth[raider] < self.depth[hex_]
        return behind and self.rule.cuts_off(self.game, self.side, raider, hex_, shown)

    def victims(self, raiders: dict[int, bool], stands: dict[int, list[Piece]]) -> dict[int, float]:
        """What each of those stacks loses to the raiders."""
        lost: dict[int, float] = {}
        for raider, tank in raiders.items():
            shown = revealed(self.game, 1 - self.side, raider)
            for hex_, units in stands.items():
                if (tank or hex_ not in lost) and self.cuts_off(raider, hex_, shown):
                    lost[hex_] = shock(units, tank)
        return lost


def raiding(rear: Rear, hexes: list[int]) -> dict[int, float]:
    """What the unit does to the enemy from each hex, beyond what its friends do already."""
    unit, depth = rear.unit, rear.depth
    if not unit.fights or unit.state != GOOD_ORDER:
        return {}
    lead = _ROUND_THE_FLANK if unit.kind.movement >= _FAST else 0
    hexes = [hex_ for hex_ in hexes if depth[hex_] - lead < rear.deepest and rear.open_at(hex_)]
    already = rear.victims(rear.raiders(rear.deepest), rear.stacks) if hexes else {}
    gains = {h: shock(units, is_tank(unit)) - already.get(h, 0) for h, units in rear.stacks.items() if hexes}
    gains = {stand: gain for stand, gain in gains.items() if gain > 0}
    worth: dict[int, float] = {}
    for hex_ in hexes:
        worth[hex_] = total(
            [gain for stand, gain in gains.items() if rear.cuts_off(hex_, stand, unit.spotted)]
        )
        if lead:  # an open flank is the way to the rear
            near = [s for s in gains if rear.game.grid.distance(hex_, s) <= 2 * lead]
            promise = total([gains[s] / (2 + max(0, depth[hex_] - depth[s])) for s in near])
            worth[hex_] = max(worth[hex_], TO_COME * promise)
    return worth


def guarding(rear: Rear, hexes: list[int]) -> dict[int, float]:
    """What the unit's own side loses to raiders, with the unit in each hex."""
    game, unit = rear.game, rear.unit
    raiders = rear.raiders(max([rear.deepest, *[rear.depth[hex_] for hex_ in hexes]]))
    friends: dict[tuple[int, ...], float] = {}
    worth: dict[int, float] = {}
    for hex_ in hexes if raiders else []:
        left = {r: tank for r, tank in raiders.items() if not rear.rule.cancelled(game, rear.side, r, [hex_])}
        if tuple(left) not in friends:
            friends[tuple(left)] = total(list(rear.victims(left, rear.stacks).values()))
        worth[hex_] = -friends[tuple(left)] - rear.victims(left, {hex_: [unit]}).get(hex_, 0.0)
    return worth


def advice(
    rule: StrategicIsolation, game: Battle, unit: Piece, hexes: list[int], edges: list[str]
) -> dict[int, float]:
    own, enemy = [Rear(rule, game, side, edges[side], unit) for side in (unit.side, 1 - unit.side)]
    gained, lost = raiding(enemy, hexes), guarding(own, hexes)
    return {hex_: gained.get(hex_, 0.0) + lost.get(hex_, 0.0) for hex_ in hexes}
