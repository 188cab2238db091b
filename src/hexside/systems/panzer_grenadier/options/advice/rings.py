"""Local isolation: closing a ring, keeping out of one, and relieving those who are in one."""

from collections.abc import Callable

from hexside.systems.panzer_grenadier.options.advice.shock import TO_COME, shock
from hexside.systems.panzer_grenadier.options.isolation import can_isolate, is_tank
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece

_LASTING = 1.5  # turns for which a ring is expected to hold


class Rings:
    """For one unit, with everyone else where they stand. `encloses` and `sheltered` are the rule's."""

    def __init__(
        self,
        game: Battle,
        unit: Piece,
        encloses: Callable[[list[int]], bool],
        sheltered: Callable[[Battle, int, int], bool],
    ) -> None:
        self.game = game
        self.unit = unit
        self.encloses = encloses
        self.sheltered = sheltered
        self.stacks: tuple[dict[int, list[Piece]], ...] = ({}, {})
        for piece in game.pieces:
            if piece.hex >= 0 and piece is not unit and not piece.kind.leader:
                self.stacks[piece.side].setdefault(piece.hex, []).append(piece)

    def advice(self, hexes: list[int]) -> dict[int, float]:
        game, unit = self.game, self.unit
        own, enemy = self.stacks[unit.side], self.stacks[1 - unit.side]
        wanted, worth = set(hexes), dict.fromkeys(hexes, 0.0)
        contact = {near for hex_ in enemy for near in game.grid.neighbours[hex_]}
        for hex_ in wanted & contact:
            worth[hex_] -= self._pressure(unit.side, hex_, [unit], self._ring(unit.side, hex_))
        for hex_ in sorted(contact & own.keys()):
            beside = wanted.intersection(game.grid.neighbours[hex_])
            relief = self._pressure(unit.side, hex_, own[hex_], self._ring(unit.side, hex_)) if beside else 0
            for near in beside:
                worth[near] += relief
        for hex_, units in enemy.items() if unit.fights and unit.state == GOOD_ORDER else []:
            if wanted.isdisjoint(game.grid.neighbours[hex_]):
                continue
            ring = self._ring(1 - unit.side, hex_)
            before = self._pressure(1 - unit.side, hex_, units, ring)
            for direction, near in enumerate(game.grid.ring[hex_]):
                if ring and near in wanted:
                    joined = ring | {direction: is_tank(unit) or ring.get(direction, False)}
                    worth[near] += self._pressure(1 - unit.side, hex_, units, joined) - before
        return worth

    def _ring(self, side: int, hex_: int) -> dict[int, bool]:
        """The directions in which the side's enemies could isolate the hex, and whether with a tank."""
        ring: dict[int, bool] = {}
        for direction, near in enumerate(self.game.grid.ring[hex_]):
            for piece in self.stacks[1 - side].get(near, []):
                if can_isolate(self.game, piece):
                    ring[direction] = is_tank(piece) or ring.get(direction, False)
        return ring

    def _pressure(self, side: int, hex_: int, units: list[Piece], ring: dict[int, bool]) -> float:
        """What the ring costs the units: in full once it is closed, in part while one hex is lacking."""
        game = self.game
        if len(ring) < 2 or any(near in self.stacks[side] for near in game.grid.neighbours[hex_]):
            return 0.0
        if self.sheltered(game, side, hex_):
            return 0.0
        return _LASTING * shock(units, any(ring.values())) * (1.0 if self.encloses(list(ring)) else TO_COME)
