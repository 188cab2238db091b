"""How far each hex is from a set of goals, for each way of moving."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.board.paths import BARRED, cheapest
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import POINT, Ground
from hexside.systems.panzer_grenadier.rules.units import FOOT, MECHANIZED, MOTORIZED
from hexside.systems.panzer_grenadier.tactics.obstacles import Tolls, swept_water
from hexside.systems.panzer_grenadier.tactics.weights import Weights

CUT_OFF: Final = 1000.0  # and more: no way leads from there
_MOST_KEPT: Final = 200


class Atlas:
    def __init__(self, ground: Ground, weights: Weights) -> None:
        self.ground = ground
        self.weights = weights
        self._water = [
            h for h, size in enumerate(ground.map.river_size) if size and not ground.standable(FOOT, h)
        ]
        self._swept: tuple[object, Tolls] = (None, ())
        self._flock: tuple[list[int], bytes] = ([], b"")
        self._known: dict[tuple[int, tuple[int, ...], tuple[int, ...], Tolls], list[float]] = {}

    def forget_the_enemy(self) -> None:
        self._swept = (None, ())

    def ranges(self, hex_: int) -> bytes:
        """As the crow flies."""
        return self.ground.grid.distances(hex_)

    def crow(self, hexes: list[int]) -> bytes:
        """From the nearest of several hexes."""
        if hexes != self._flock[0]:
            cost = cheapest(self.ground.grid, dict.fromkeys(hexes, 0), lambda _a, _b: 1).cost
            self._flock = hexes, bytes([cost[hex_] for hex_ in range(self.ground.grid.size)])
        return self._flock[1]

    def clear_cost(self, mobility: int) -> int:
        return self.ground.charts.terrain["clear"].costs[
            mobility if mobility in (MOTORIZED, MECHANIZED) else FOOT
        ]

    def distances(
        self, goals: list[int], mobility: int, fords: list[int] | None = None, tolls: Tolls = ()
    ) -> list[float]:
        """In clear hexes. Men on foot may cross the river hexes among `fords`."""
        key = (mobility, tuple(goals), tuple(fords or ()), tolls)
        if key not in self._known:
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            self._known[key] = self._survey(goals, mobility, set(fords or ()), dict(tolls))
        return self._known[key]

    def _survey(
        self, goals: list[int], mobility: int, fords: set[int], tolls: dict[int, float]
    ) -> list[float]:
        ground, grid = self.ground, self.ground.grid
        if not goals:
            return [0.0] * grid.size
        clear = self.clear_cost(mobility)
        road = round(clear * self.weights.road)

        def inward(nearer: int, farther: int) -> int:
            cost = ground.step_cost(mobility, farther, nearer)
            toll = round(tolls[nearer] * clear) if nearer in tolls else 0
            if cost != BARRED:
                return max(cost, road) + toll
            if nearer in fords:
                return self.weights.ford * POINT + toll
            return clear if nearer in goals else BARRED  # it can at least come alongside

        cost = cheapest(grid, dict.fromkeys(goals, 0), inward).cost
        return [
            cost[h] / clear if h in cost else CUT_OFF + min([grid.distance(h, goal) for goal in goals])
            for h in range(grid.size)
        ]

    def swept_water(self, game: Battle, side: int) -> Tolls:
        """As it was first asked for this turn, so that the men do not dither between crossings."""
        if self._swept[0] != (side, game.turn):
            self._swept = (side, game.turn), swept_water(game, side, self.weights)
        return self._swept[1]

    def ford(self, start: int, goals: list[int], tolls: Tolls, taken: list[int]) -> int:
        """Where an engineer at `start` had best cross a major river, or NO_HEX if nowhere."""
        ground = self.ground
        water = [hex_ for hex_ in self._water if hex_ not in taken]
        if not water or not goals:
            return NO_HEX
        wet = self.distances(goals, FOOT, water, tolls)
        if wet[start] >= self.distances(goals, FOOT, None, tolls)[start]:
            return NO_HEX
        here, dues = start, dict(tolls)
        while here not in water:
            ways = [h for h in ground.grid.neighbours[here] if wet[h] < wet[here]]
            ways = [h for h in ways if h in water or ground.step_cost(FOOT, here, h) != BARRED]
            if not ways:
                return NO_HEX
            here = min(
                ways, key=lambda h: wet[h] + dues.get(h, 0.0) + (self.weights.ford if h in water else 1)
            )
        return here
