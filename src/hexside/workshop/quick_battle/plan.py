"""Where on the map each side starts, and what is fought for."""

from hexside.board.map import Place
from hexside.board.paths import BARRED, cheapest
from hexside.workshop.quick_battle.sketch import Sketch
from hexside.workshop.quick_battle.sourcebook import Mission

_OUTPOSTS = 2  # hexes before the village that a defender may set up
_FRONTAGE = 3  # an assembly area reaches a third of the rows to each side of the highway


class Plan:
    """Lists by side have the first side, which attacks if either does, first."""

    def __init__(
        self, sketch: Sketch, mission: Mission, eastward: bool, approach: int, objectives: int
    ) -> None:
        self.sketch = sketch
        self.edges = ("west", "east") if eastward else ("east", "west")
        self.village = sketch.villages[0]
        highway = sketch.roads[0] if eastward else sketch.roads[0][::-1]
        self.gates = [self._gate(highway[end], edge) for end, edge in zip((0, -1), self.edges, strict=True)]
        second = self._position(mission) if mission.defended else self._assembly(1, approach)
        self.zones = [self._assembly(0, approach), second]
        self.objectives = [self.village, *self._other_objectives(mission)[: objectives - 1]]

    def _ahead(self, hex_: int) -> int:
        """By how many columns it lies beyond the village, as the first side goes."""
        depth = self.sketch.grid.distance_to_edge
        return depth(hex_, self.edges[0]) - depth(self.village.hexes[0], self.edges[0])

    def _gate(self, road_end: int, edge: str) -> list[int]:
        grid = self.sketch.grid
        return [hex_ for hex_ in grid.edge(edge) if grid.distance(hex_, road_end) <= 1]

    def _assembly(self, side: int, approach: int) -> list[int]:
        grid, sign = self.sketch.grid, 1 if side else -1
        columns = [hex_ for hex_ in self.sketch.hexes if approach <= sign * self._ahead(hex_) < approach + 4]
        row = grid.row(min(self.sketch.roads[0], key=lambda hex_: abs(sign * self._ahead(hex_) - approach)))
        return [hex_ for hex_ in columns if abs(grid.row(hex_) - row) <= grid.rows // _FRONTAGE]

    def _position(self, mission: Mission) -> list[int]:
        """Behind a river, it keeps to its own bank."""
        sketch, grid = self.sketch, self.sketch.grid
        zone = [h for h in sketch.hexes if -_OUTPOSTS <= self._ahead(h) <= 5 and sketch.inset(h)]
        if not mission.river:
            return zone
        river = sketch.rivers[0].course
        bank = cheapest(grid, {self.village.hexes[0]: 0}, lambda _a, b: BARRED if b in river else 1).cost
        return [hex_ for hex_ in zone if hex_ in bank]

    def _other_objectives(self, mission: Mission) -> list[Place]:
        """In the defender's zone, or as near to one side as to the other."""
        grid, heart = self.sketch.grid, self.village.hexes[0]

        def fits(hex_: int) -> bool:
            placed = hex_ in self.zones[1] and self._ahead(hex_) <= 3
            return (placed if mission.defended else abs(self._ahead(hex_)) <= 2) and grid.distance(
                hex_, heart
            ) <= 7

        places = [p for p in self.sketch.villages[1:] + self.sketch.summits if all(map(fits, p.hexes))]
        return sorted(places, key=lambda place: grid.distance(place.hexes[0], heart))
