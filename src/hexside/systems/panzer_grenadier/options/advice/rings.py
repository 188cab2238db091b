"""Local isolation: closing a ring, keeping out of one, and relieving those who are in one."""

from collections.abc import Callable
from typing import Final

from hexside.board.grid import NO_HEX
from hexside.systems.panzer_grenadier.options.advice.shock import TO_COME, shock
from hexside.systems.panzer_grenadier.options.isolation import can_isolate, is_tank
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece

_LASTING: Final = 1.5  # turns for which a ring is expected to hold
# A ring is a number, with a bit for each direction from which the hex is beset, and one more for a tank.
_TANK: Final = 1 << 6
_DIRECTIONS: Final = [[d for d in range(6) if ring >> d & 1] for ring in range(2 * _TANK)]


class Rings:
    """For one unit and some hexes, all else as it stands. `encloses` and `sheltered` are the rule's."""

    def __init__(
        self,
        game: Battle,
        unit: Piece,
        hexes: list[int],
        encloses: Callable[[list[int]], bool],
        sheltered: Callable[[Battle, int, int], bool],
    ) -> None:
        self.game = game
        self.unit = unit
        self.encloses = encloses
        self.sheltered = sheltered
        self.hexes = hexes
        centre, radius = unit.hex if unit.hex >= 0 else hexes[0], 0
        for hex_ in hexes:
            radius = max(radius, game.grid.distance(centre, hex_) + 2)  # the far side of a neighbour's ring
        enemies = game.near(1 - unit.side, centre, radius)
        friends = game.near(unit.side, centre, radius) if enemies else []
        self.others = [p for p in friends + enemies if p is not unit and not p.kind.leader]
        self.rings = [[0] * game.grid.size, [0] * game.grid.size]  # by the side that is beset, and by hex
        for piece in self.others:
            if can_isolate(game, piece):
                rings, tank = self.rings[1 - piece.side], _TANK if is_tank(piece) else 0
                for direction, near in enumerate(game.grid.ring[piece.hex]):
                    if near != NO_HEX:
                        rings[near] |= 1 << (direction + 3) % 6 | tank

    def advice(self) -> dict[int, float]:
        if not self.others:
            return {}
        game, unit, side = self.game, self.unit, self.unit.side
        alone, rings = [unit], self.rings[side]
        worth = {h: -self._pressure(side, h, rings[h], alone) if rings[h] else 0.0 for h in self.hexes}
        for hex_ in sorted(self._beset(side)):
            relief = self._pressure(side, hex_, rings[hex_], None)
            for near in game.grid.neighbours[hex_] if relief else []:
                if near in worth:
                    worth[near] += relief
        for hex_ in self._beset(1 - side) if unit.fights and unit.state == GOOD_ORDER else []:
            if self._relieved(1 - side, hex_):
                continue
            ring = self.rings[1 - side][hex_]
            before = self._pressure(1 - side, hex_, ring, None)
            for direction, near in enumerate(game.grid.ring[hex_]):
                if near in worth:
                    joined = ring | 1 << direction | (_TANK if is_tank(unit) else 0)
                    worth[near] += self._pressure(1 - side, hex_, joined, None) - before
        return worth

    def _beset(self, side: int) -> list[int]:
        """The side's hexes that have the beginning of a ring."""
        found: list[int] = []
        for piece in self.others:
            if piece.side == side and self.rings[side][piece.hex] and piece.hex not in found:
                found.append(piece.hex)
        return found

    def _relieved(self, side: int, hex_: int) -> bool:
        grid = self.game.grid
        return any(p.side == side and grid.distance(p.hex, hex_) == 1 for p in self.others)

    def _pressure(self, side: int, hex_: int, ring: int, units: list[Piece] | None) -> float:
        """What the ring costs the units, by default those there: in full once closed, else in part."""
        directions = _DIRECTIONS[ring]
        if len(directions) < 2 or self._relieved(side, hex_) or self.sheltered(self.game, side, hex_):
            return 0.0
        units = units or [piece for piece in self.others if piece.hex == hex_ and piece.side == side]
        return _LASTING * shock(units, ring >= _TANK) * (1.0 if self.encloses(directions) else TO_COME)
