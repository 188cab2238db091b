"""Strategic isolation: being seen in the enemy's rear, and keeping him out of one's own."""

from typing import Final

from hexside.players.sums import total
from hexside.systems.panzer_grenadier.options.advice.shock import TO_COME, shock
from hexside.systems.panzer_grenadier.options.isolation import can_isolate, is_tank, stacks
from hexside.systems.panzer_grenadier.options.lanes import Lanes
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.spotting import revealed

_FAST: Final = 5  # the movement allowance of those who are sent round a flank
_ROUND_THE_FLANK: Final = 3  # hexes that they may still have to go toward the enemy's edge


class Rear:
    """One side's stacks and the enemies who are behind them, both without the unit that asks."""

    def __init__(self, lanes: Lanes, game: Battle, side: int, unit: Piece) -> None:
        self.lanes = lanes
        self.game = game
        self.side = side
        self.unit = unit
        self.depth = lanes.depth
        self.guards: list[int] = []
        self.deepest = 0
        for piece in game.army(side):
            if piece is not unit and not piece.kind.leader:
                self.deepest = max(self.deepest, self.depth[piece.hex])
                if not piece.hidden:
                    self.guards.append(piece.hex)

    def stacks(self) -> dict[int, list[Piece]]:
        found = stacks(self.game, self.side)
        if self.unit.side == self.side and self.unit.hex >= 0:
            found[self.unit.hex].remove(self.unit)
            if not found[self.unit.hex]:
                del found[self.unit.hex]
        return found

    def open_at(self, hex_: int) -> bool:
        return not self.lanes.cancelled(hex_, self.guards)

    def raiders(self, deepest: int) -> dict[int, bool]:
        """The hexes of the enemies whom nobody cancels, and whether a tank is among them."""
        found: dict[int, bool] = {}
        for piece in self.game.army(1 - self.side):
            behind = self.depth[piece.hex] < deepest and piece is not self.unit
            if behind and self.open_at(piece.hex) and can_isolate(self.game, piece):
                found[piece.hex] = is_tank(piece) or found.get(piece.hex, False)
        return found

    def cuts_off(self, raider: int, hex_: int, shown: bool) -> bool:
        return self.lanes.cuts_off(self.game, raider, hex_, shown)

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
    if not hexes:
        return {}
    stands, tank = rear.stacks(), is_tank(unit)
    already = rear.victims(rear.raiders(rear.deepest), stands)
    gains = {hex_: shock(units, tank) - already.get(hex_, 0.0) for hex_, units in stands.items()}
    targets = [(stand, gain) for stand, gain in gains.items() if gain > 0]
    worth: dict[int, float] = {}
    for hex_ in hexes:
        gained = promise = 0.0
        for stand, gain in targets:
            gained += gain if rear.cuts_off(hex_, stand, unit.spotted) else 0.0
            if lead and rear.game.grid.distance(hex_, stand) <= 2 * lead:  # an open flank leads to the rear
                promise += gain / (2 + max(0, depth[hex_] - depth[stand]))
        worth[hex_] = max(gained, TO_COME * promise)
    return worth


def guarding(rear: Rear, hexes: list[int]) -> dict[int, float]:
    """What the unit's own side loses to raiders, with the unit in each hex."""
    deepest = rear.deepest
    for hex_ in hexes:
        deepest = max(deepest, rear.depth[hex_])
    raiders = rear.raiders(deepest)
    if not raiders:
        return {}
    stands, alone = rear.stacks(), [rear.unit]
    unchecked = total(list(rear.victims(raiders, stands).values()))
    worth: dict[int, float] = {}
    for hex_ in hexes:
        left, friends = raiders, unchecked
        if any(rear.lanes.between(hex_, raider) for raider in raiders):
            left = {raider: tank for raider, tank in raiders.items() if not rear.lanes.between(hex_, raider)}
            friends = total(list(rear.victims(left, stands).values()))
        worth[hex_] = -friends - rear.victims(left, {hex_: alone}).get(hex_, 0.0)
    return worth


def advice(game: Battle, unit: Piece, hexes: list[int], lanes: list[Lanes]) -> dict[int, float]:
    own, enemy = [Rear(lanes[side], game, side, unit) for side in (unit.side, 1 - unit.side)]
    worth = guarding(own, hexes)
    for hex_, gained in raiding(enemy, hexes).items():
        worth[hex_] = gained + worth.get(hex_, 0.0)
    return worth
