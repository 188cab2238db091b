"""A map read through the terrain chart: movement costs (5.1), heights and lines of sight (8.3, 8.4)."""

from typing import Final

from hexside.board.districts import Districts
from hexside.board.grid import NO_HEX
from hexside.board.lines import between
from hexside.board.map import Map
from hexside.board.paths import BARRED
from hexside.systems.panzer_grenadier.rules.charts import Charts
from hexside.systems.panzer_grenadier.rules.units import FOOT, MECHANIZED, MOTORIZED, TOWED

POINT: Final = 6  # costs are counted in sixths of a movement point
_UNKNOWN: Final = 0
_CLEAR: Final = 1
_BLOCKED: Final = 2


class Ground:
    def __init__(self, map_: Map, charts: Charts) -> None:
        self.map = map_
        self.grid = grid = map_.grid
        self.charts = charts
        self.districts = Districts(grid)
        hexes = range(grid.size)
        levels = map_.levels
        self.terrain = [charts.terrain[name] for name in map_.terrain]
        self.hill = [min([levels[n] for n in [h, *grid.neighbours[h]]]) < levels[h] for h in hexes]
        self.height = [levels[h] + (1 if self.terrain[h].raises else 0) for h in hexes]
        self.seen_within = [self._seen_within(h) for h in hexes]
        self._longest_limit = max(self.seen_within)
        foot, motor, tracks = [[self._cost(m, h) for h in hexes] for m in (FOOT, MOTORIZED, MECHANIZED)]
        wagon = [BARRED if motor[h] == BARRED else foot[h] for h in hexes]
        self.entry = [foot, motor, tracks, wagon, [BARRED] * grid.size]
        self.road_cost = [*charts.road.costs, charts.road.costs[FOOT], BARRED]
        self._sight: list[bytearray | None] = [None] * grid.size

    def _seen_within(self, hex_: int) -> int:
        limits = [self.terrain[hex_].seen_within, self.charts.hill.seen_within if self.hill[hex_] else 0]
        return min(limits) or max(limits)

    def _cost(self, mobility: int, hex_: int) -> int:
        cost = self.terrain[hex_].costs[mobility]
        river = self.map.river_size[hex_]
        if river:
            wading = self.charts.river.costs[mobility]
            # 5.7: only a bridge lets anyone into a major river, and vehicles only along its road.
            if wading == BARRED or (river == "major" and not (mobility == FOOT and self.map.is_bridge(hex_))):
                return BARRED
            cost = BARRED if cost == BARRED else max(cost, wading)
        if cost != BARRED and self.hill[hex_]:
            cost += self.charts.hill.costs[mobility]
        return cost

    def by_road(self, a: int, b: int) -> bool:
        """Whether the step follows a road. From off the map, a road that ends at the edge counts."""
        if a >= 0:
            return b in self.map.road_links[a]
        return any(b in (road[0], road[-1]) for road in self.map.roads)

    def step_cost(self, mobility: int, a: int, b: int) -> int:
        return self.road_cost[mobility] if self.by_road(a, b) else self.entry[mobility][b]

    def is_town(self, hex_: int) -> bool:
        return self.terrain[hex_].name == "town"

    def standable(self, mobility: int, hex_: int) -> bool:
        """Whether a piece may be set up there. A towed gun may be wherever its crew could walk."""
        return (
            bool(self.map.road_links[hex_])
            or self.entry[FOOT if mobility == TOWED else mobility][hex_] != BARRED
        )

    def diggable(self, hex_: int) -> bool:
        return self.terrain[hex_].digging and not self.map.river_size[hex_]

    def spotting_range(self, spotter: int, target: int, revealed: bool) -> int:
        """8.1 and 8.2, before the scenario's visibility."""
        limit = self.seen_within[target]
        if limit and not revealed:
            return limit
        rise = max(0, self.height[spotter] - self.height[target])
        return self.charts.sight + self.charts.sight_per_level * rise

    def horizon(self, spotter: int) -> int:
        """The longest `spotting_range` from the hex."""
        return max(
            self._longest_limit, self.charts.sight + self.charts.sight_per_level * self.height[spotter]
        )

    def sees(self, a: int, b: int) -> bool:
        row = self._sight[a]
        if row is None:
            row = self._sight[a] = bytearray(self.grid.size)
        if row[b] == _UNKNOWN:
            row[b] = _BLOCKED if self.blockers(a, b) else _CLEAR
        return row[b] == _CLEAR

    def blockers(self, a: int, b: int, smoke: dict[int, int] | None = None) -> list[int]:
        """The first hex that blocks the line from `a` to `b`, or the two along whose common side it runs."""
        for first, second in between(self.grid, a, b):
            if self._blocks(first, a, b, smoke) and (first == second or self._blocks(second, a, b, smoke)):
                return [first] if first == second else [first, second]
        return []

    def _blocks(self, hex_: int, a: int, b: int, smoke: dict[int, int] | None) -> bool:
        """8.4, in half levels. Smoke stands as high as woods (16.1)."""
        if hex_ == NO_HEX:
            return False
        screen = 2 if smoke is not None and hex_ in smoke else self.terrain[hex_].screen
        top = 2 * self.map.levels[hex_] + screen
        lower = a if self.height[a] < self.height[b] else b
        low, high = 2 * self.height[lower], 2 * max(self.height[a], self.height[b])
        if top == high:
            return low < high or screen > 0
        return top > high or (low < top and screen != 1 and self.grid.distance(hex_, lower) == 1)


def points(sixths: int) -> str:
    """Movement points as a player writes them: 2⅔."""
    whole, part = sixths // POINT, sixths % POINT
    return f"{whole if whole or not part else ''}{('', '⅙', '⅓', '½', '⅔', '⅚')[part]}"
