"""How long one kind of unit takes over the bare ground, from every hex to a goal."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.board.paths import UNLIMITED
from hexside.systems.panzer_leader.rules import movement, stacking
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.tactics.weights import Weights

Goal = tuple[int, ...]

# In half movement points.
NO_WAY: Final = 200
_SLOWEST: Final = 2
_UNKNOWN: Final = 0


def gait(piece: Piece) -> object:
    """Units that have the same take the same times."""
    kind, stack = piece.kind, piece.counter.nation.stack
    return kind.mobility, kind.armoured, kind.slope_cost, kind.size, min(2, kind.movement), stack


class MarchingTimes:
    """For all of the gait of `piece`. Every step has a price, so every hex has a time."""

    def __init__(self, bare: Battle, piece: Piece, weights: Weights) -> None:
        self.bare = bare
        self.weights = weights
        self.piece = piece
        self._steps = [_UNKNOWN] * (6 * bare.grid.size)  # into each hex, from each of its neighbours
        self._fields: dict[Goal, list[int]] = {}

    def field(self, goal: Goal) -> list[int]:
        """By hex, the half movement points to the nearest hex of the goal."""
        found = self._fields.get(goal)
        if found is None:
            found = self._fields[goal] = self._search(goal)
        return found

    def way(self, hex_: int, goal: Goal) -> list[int]:
        """The hexes that it would pass through short of the goal, the nearest to the goal first."""
        field, ring = self.field(goal), self.bare.grid.ring
        way: list[int] = []
        while 0 < field[hex_] < UNLIMITED:
            way.append(hex_)
            onward = [
                (field[there], there)
                for side, there in enumerate(ring[hex_])
                if there != NO_HEX and field[there] + self._step(hex_, there, (side + 3) % 6) == field[hex_]
            ]
            hex_ = min(onward)[1]
        way.reverse()
        return way

    def _search(self, goal: Goal) -> list[int]:
        """It covers the whole map, so lists serve it far better than the dictionaries of `cheapest`."""
        ring = self.bare.grid.ring
        field = [UNLIMITED] * len(ring)
        for hex_ in goal:
            field[hex_] = 0
        reached = {0: list(goal)}  # by time, the hexes to go on from
        while reached:
            paid = min(reached)
            for there in reached.pop(paid):
                if field[there] != paid:
                    continue
                for side, here in enumerate(ring[there]):
                    if here == NO_HEX or field[here] <= paid:
                        continue
                    time = paid + self._step(here, there, side)
                    if time < field[here]:
                        field[here] = time
                        reached.setdefault(time, []).append(here)
        return field

    def _step(self, here: int, there: int, side: int) -> int:
        """`side` is that of `there` by which it is entered."""
        cost = self._steps[6 * there + side]
        if cost == _UNKNOWN:
            cost = self._steps[6 * there + side] = self.price(here, there)
        return cost

    def price(self, here: int, there: int) -> int:
        bare, piece, weights = self.bare, self.piece, self.weights
        if not piece.kind.movement:
            return _SLOWEST
        cost = movement.terrain_cost(bare, piece, here, there, False)
        if not isinstance(cost, int) or not stacking.has_room(bare, piece, there):
            return NO_WAY
        mined = there in bare.minefields
        if piece.kind.movement == 1:
            wading = not bare.blitz and bare.in_stream(there)
            return min(cost, _SLOWEST) + int(weights.wading * wading + weights.mined_on_foot * mined)
        return cost + int(weights.mined * mined + weights.blocked * (there in bare.blocks))
