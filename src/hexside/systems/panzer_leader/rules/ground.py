"""PL 1 and 6: the map as these rules read it. Shared between games, never changed."""

from typing import Final

from hexside.board.districts import Districts
from hexside.board.grid import NO_HEX
from hexside.board.map import Map
from hexside.systems.panzer_leader.rules.charts import FORBIDDEN, Charts
from hexside.systems.panzer_leader.rules.sight import GROUND, HILLTOP, SLOPE, Sides, Sight
from hexside.systems.panzer_leader.rules.units import MOBILITIES

GREEN: Final = 1
BROWN: Final = 2
CLIFF: Final = 4


def dearer(a: int, b: int) -> int:
    return FORBIDDEN if FORBIDDEN in (a, b) else max(a, b)


class Ground:
    """Its `map` is the given one with the hexsides that follow from the terrain filled in (PL 1.9)."""

    def __init__(self, given: Map, charts: Charts, blitz: bool, pontoons: list[int]) -> None:
        grid = given.grid
        self.grid: Final = grid
        self.charts: Final = charts
        hexes = range(grid.size)
        self.terrain: Final = [charts.terrain[name] for name in given.terrain]
        self.town: Final = [name == "town" for name in given.terrain]
        self.sea: Final = [name == "sea" for name in given.terrain]
        self.beach: Final = [name == "beach" for name in given.terrain]
        self.cover: Final = [terrain.cover for terrain in self.terrain]
        fords = given.features.get("ford", []) if blitz else []  # PL 22.7
        self.stream: Final = [bool(given.river_size[h]) and not self.sea[h] and h not in fords for h in hexes]
        self.bridge: Final = [self.stream[h] and given.is_bridge(h) and h not in pontoons for h in hexes]
        self.levels: Final = [GROUND if self.stream[h] else given.levels[h] for h in hexes]  # PL 6.3
        self.roads: Final = given.road_links
        self.road_ends: Final = {
            end for road in given.roads for end in (road[0], road[-1]) if grid.on_edge(end)
        }
        self.costs: Final = [[self._cost(mobility, h) for h in hexes] for mobility in range(len(MOBILITIES))]
        plateau = [h for h in given.features.get("plateau", []) if self.levels[h] == HILLTOP]
        sides = self._hexsides(given, plateau, blitz)
        self.map: Final = Map(
            given.title,
            grid,
            given.terrain,
            self.levels,
            given.roads,
            given.rivers,
            given.places,
            sides,
            given.features,
            given.pictures,
        )
        self.sides: dict[int, int] = {}
        for name, flag in (("green", GREEN), ("brown", BROWN), ("cliff", CLIFF)):
            for a, b in sides[name]:
                for key in (a * grid.size + b, b * grid.size + a):
                    self.sides[key] = self.sides.get(key, 0) | flag
        bordered = {key // grid.size for key in self.sides}
        self.bordered: Final = [h in bordered for h in hexes]  # by any of the `sides`
        self.vicinity: Final = [[h, *grid.neighbours[h]] for h in hexes]
        self.districts: Final = Districts(grid)
        self.sight: Final = Sight(
            grid,
            self.levels,
            plateau,
            [] if blitz else [h for h in hexes if self.town[h]],  # PL 22.11
            self._directed(sides["green"] + sides["grey"]),
            self._directed(sides["brown"]),
            self._directed(sides["orange"] + sides["cliff"]),
        )

    def side(self, a: int, b: int) -> int:
        return self.sides.get(a * self.grid.size + b, 0) if a != NO_HEX and self.bordered[a] else 0

    def _cost(self, mobility: int, hex_: int) -> int:
        cost = self.terrain[hex_].costs[mobility]
        return dearer(cost, self.charts.slope[mobility]) if self.levels[hex_] == SLOPE else cost

    def _hexsides(self, given: Map, plateau: list[int], blitz: bool) -> dict[str, list[tuple[int, int]]]:
        grid, written, flat = self.grid, given.hexsides, set(plateau)
        pairs = [(a, b) for a in range(grid.size) for b in grid.neighbours[a] if a < b]
        wooded = {(a, b) for a, b in pairs if given.terrain[a] == "woods" and given.terrain[b] == "woods"}
        high = [(a, b) for a, b in pairs if HILLTOP in (self.levels[a], self.levels[b])]
        return {
            "green": sorted((wooded - set(written.get("open", []))) | set(written.get("green", []))),
            "brown": written.get("brown", []),
            "cliff": written.get("cliff", []),
            "orange": [(a, b) for a, b in high if a not in flat or b not in flat],  # PL 8.8
            "grey": [(a, b) for a, b in pairs if blitz and self.town[a] and self.town[b]],
        }

    def _directed(self, pairs: list[tuple[int, int]]) -> Sides:
        return {(a, self.grid.ring[a].index(b)) for a, b in pairs}
