"""Towns: houses along the roads and lanes of their hexes, and a church in all but the smallest."""

from cmath import rect
from collections import defaultdict
from random import Random
from typing import Final

from hexside.board.map import Map
from hexside.drawing.colours import INK, WHITE, mix
from hexside.drawing.courses import Courses
from hexside.drawing.curves import bearing, curve, headings, polygon, rounded, scatter, trace
from hexside.drawing.hexes import centre, having, hex_at, masses, outlines
from hexside.drawing.svg import disc, group, line, placed, shape

_ROOFS: Final = ("#a8523b", "#94473a", "#6d6460", "#b3684a")
_YARDS: Final = "#d8c3ab"
_CELL: Final = 24


class _Plots:
    """The ground that is taken, as discs, filed by squares of the sheet."""

    def __init__(self) -> None:
        self.taken: defaultdict[tuple[int, int], list[tuple[complex, float]]] = defaultdict(list)

    def take(self, at: complex, radius: float) -> None:
        reach = radius + _CELL / 2
        for x in range(int((at.real - reach) // _CELL), int((at.real + reach) // _CELL) + 1):
            for y in range(int((at.imag - reach) // _CELL), int((at.imag + reach) // _CELL) + 1):
                self.taken[x, y].append((at, radius))

    def is_free(self, at: complex, radius: float) -> bool:
        near = self.taken[int(at.real // _CELL), int(at.imag // _CELL)]
        return all(abs(at - other) >= radius + size for other, size in near)


class Towns:
    def __init__(self, map_: Map, courses: Courses) -> None:
        self.map = map_
        self.hexes = having(map_, "town")
        self.chance = Random("towns")
        self.lanes = self._lanes(courses)
        self.plots = _Plots()
        self.frontage: list[tuple[complex, complex]] = []
        for knots in [road.knots for road in courses.roads] + self.lanes:
            points = trace(knots, 12 if len(knots) > 3 else 7)
            for point, heading in zip(points, headings(points), strict=True):
                self.plots.take(point, 3.2)
                if self._in_town(point):
                    self.frontage.append((point, heading))
        for stream in courses.streams:
            for point, half in zip(stream.points, stream.half_widths, strict=True):
                self.plots.take(point, half + 3)

    def _in_town(self, point: complex) -> bool:
        hex_ = hex_at(self.map.grid, point)
        return hex_ >= 0 and self.map.terrain[hex_] == "town"

    def _lanes(self, courses: Courses) -> list[list[complex]]:
        """Lanes join neighbouring town hexes that no road joins. A hex on its own has one right across."""
        grid = self.map.grid
        hubs = {h: courses.meeting.get(h, centre(grid, h) + scatter(self.chance, 5)) for h in self.hexes}
        lanes = []
        for hex_, hub in hubs.items():
            near = [n for n in grid.neighbours[hex_] if n in hubs and not self.map.river_size[n]]
            if not self.map.road_links[hex_]:
                near.sort(key=lambda n: (not self.map.road_links[n], n))
                ends = [hubs[n] for n in near if self.map.road_links[n] or n < hex_][:2]
                if len(ends) < 2:
                    way = hub - ends[0] if ends else rect(1, self.chance.uniform(0, 3))
                    spur = way / abs(way) * 26
                    ends = [*(ends or [hub - spur]), hub + spur * rect(1, self.chance.uniform(-0.6, 0.6))]
                lanes += [[hub, (hub + end) / 2 + scatter(self.chance, 3), end] for end in ends]
        return lanes

    def ground(self) -> str:
        yards = rounded(outlines(self.map.grid, self.hexes, roughness=2))
        lanes = "".join(curve(lane) for lane in self.lanes)
        return shape(yards, _YARDS, stroke="#9c8468", stroke_width=0.7, stroke_dasharray="3 2") + group(
            line(lanes, "#a08b72", 4.2), line(lanes, "#f1e9d6", 3), stroke_linecap="round"
        )

    def buildings(self) -> str:
        churches = [self._church(mass) for mass in masses(self.map.grid, self.hexes) if len(mass) >= 3]
        walls = ""
        slopes: defaultdict[str, str] = defaultdict(str)
        for at, along, across in self._houses():
            roof = self.chance.choice(_ROOFS)
            lit = across if across.real + across.imag < 0 else -across
            walls += polygon([at - along - lit, at + along - lit, at + along + lit, at - along + lit])
            slopes[mix(roof, INK, 0.25)] += polygon(
                [at - along, at + along, at + along - lit, at - along - lit]
            )
            slopes[mix(roof, WHITE, 0.14)] += polygon(
                [at - along, at + along, at + along + lit, at - along + lit]
            )
        return (
            placed(0.7, 0.8, shape(walls, INK, stroke=INK, stroke_width=0.9, opacity=0.6))
            + "".join(shape(outline, colour) for colour, outline in slopes.items())
            + self._orchards()
            + "".join(churches)
        )

    def _houses(self) -> list[tuple[complex, complex, complex]]:
        """The middle of each house, and the vectors from there to its gable and to its eaves."""
        houses = []
        for setback, share in ((9.5, 1), (22, 0.3)):
            for point, heading in self.frontage:
                for side in (1j, -1j):
                    length, depth = self.chance.uniform(4.2, 6.2), self.chance.uniform(3, 3.8)
                    gable_on = self.chance.random() < 0.3
                    at = point + heading * side * (setback + 1.5 * gable_on)
                    if self.chance.random() < share and self._claim(at, length + 0.1):
                        ridge = heading * side if gable_on else heading
                        houses.append((at, ridge * length, ridge * 1j * depth))
        return houses

    def _claim(self, at: complex, radius: float) -> bool:
        if self.plots.is_free(at, radius) and all(self._in_town(at + 7 * 1j**turn) for turn in range(4)):
            self.plots.take(at, radius + 0.8)
            return True
        return False

    def _orchards(self) -> str:
        spots = [centre(self.map.grid, h) + scatter(self.chance, 34) for h in self.hexes for _ in range(12)]
        trees = "".join(disc(at.real, at.imag, 2.8) for at in spots if self._claim(at, 3))
        return shape(trees, "#8aa56a", stroke="#5c784b", stroke_width=0.6)

    def _church(self, mass: list[int]) -> str:
        middle = sum(centre(self.map.grid, hex_) for hex_ in mass) / len(mass)
        sites = [
            (point + heading * side, heading) for point, heading in self.frontage for side in (16j, -16j)
        ]
        for at, heading in sorted(sites, key=lambda site: abs(site[0] - middle))[:60]:
            if hex_at(self.map.grid, at) in mass and self._claim(at, 11):
                cross = "M-11-3.5h10v-4h7v4h4v7h-4v4h-7v-4h-10z"
                nave = shape(cross, "#f4efe2", stroke=INK, stroke_width=1.1)
                dome = shape(disc(2.5, 0, 3.4), "#4d7f6c", stroke=INK, stroke_width=0.7)
                return placed(
                    at.real, at.imag, nave, dome, line("M-11 0h10", INK, 0.5), turn=bearing(heading)
                )
        return ""
