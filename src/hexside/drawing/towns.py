"""Towns: houses along the roads and lanes of their hexes, and a church in all but the smallest."""

from cmath import rect
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import pi
from random import Random
from typing import Final

from hexside.board.grid import NO_HEX
from hexside.board.map import Map
from hexside.drawing.colours import INK, WHITE
from hexside.drawing.courses import Courses
from hexside.drawing.curves import bearing, curve, dot, headings, rounded, scatter, trace, unit, xy
from hexside.drawing.ground import speckle
from hexside.drawing.hexes import centre, having, hex_at, masses, outlines
from hexside.drawing.svg import disc, group, line, placed, shape

_ROOFS: Final = ("#96452f", "#823b30", "#5a524e", "#a25a3c")
_DEPTH: Final = 6.6
_YARDS: Final = "#dccab0"
_CELL: Final = 24

# With more town hexes than this, a pattern stands in for single houses to keep the sheet light.
_MOST_BUILT: Final = 200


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
        built_up = having(map_, "town")
        self.limits = rounded(outlines(map_.grid, built_up, roughness=4))
        self.hexes = built_up if len(built_up) <= _MOST_BUILT else []
        self.chance = Random("towns")
        self.lanes = self._lanes(courses)
        self.plots = _Plots()
        self.frontage: list[tuple[complex, complex]] = []
        for knots in [road.knots for road in courses.roads] + self.lanes:
            points = trace(knots, 12 if len(knots) > 3 else 7)
            for point, heading in zip(points, headings(points), strict=True):
                if self._in_town(point):
                    self.plots.take(point, 3.2)
                    self.frontage.append((point, heading))
        for stream in courses.streams:
            for point, half in zip(stream.points, stream.half_widths, strict=True):
                self.plots.take(point, half + 3)

    def _in_town(self, point: complex) -> bool:
        hex_ = hex_at(self.map.grid, point)
        return hex_ != NO_HEX and self.map.terrain[hex_] == "town"

    def _lanes(self, courses: Courses) -> list[list[complex]]:
        """A hex off the road has a lane and a street across it; one on it may have a side street."""
        grid, links = self.map.grid, self.map.road_links
        hubs = {h: courses.meeting.get(h, centre(grid, h) + scatter(self.chance, 4)) for h in self.hexes}
        lanes = []
        for hex_, hub in hubs.items():
            near = [n for n in grid.neighbours[hex_] if n in hubs and not self.map.river_size[n]]
            has_side_street = len(links[hex_]) == 2 and len(near) > 1 and all(links[n] for n in near)
            if self.map.river_size[hex_] or (links[hex_] and not has_side_street):
                continue
            way = rect(1, self.chance.uniform(0, 3))
            if links[hex_]:
                way = unit(courses.meeting[links[hex_][0]] - hub)
            elif near:
                end = hubs[min(near, key=lambda n: (not links[n], abs(hubs[n] - hub)))]
                way = unit(end - hub)
                lanes.append([hub, (hub + end) / 2 + scatter(self.chance, 3), end])
            arms = [hub + way * rect(24, turn + self.chance.uniform(-0.2, 0.2)) for turn in (-pi / 2, pi / 2)]
            lanes.append([arms[0], hub, arms[1]])
        return lanes

    def ground(self) -> str:
        yards = shape(self.limits, _YARDS, stroke="#9c8468", stroke_width=0.7, stroke_dasharray="3 2")
        if self.limits and not self.hexes:
            houses = speckle("houses", "h3v2h-3z", 30, 70, _ROOFS[1], 2)
            return yards + houses + shape(self.limits, "url(#hexside-houses)")
        lanes = "".join(curve(lane) for lane in self.lanes)
        return yards + group(line(lanes, "#a08b72", 4.2), line(lanes, "#f1e9d6", 3), stroke_linecap="round")

    def buildings(self) -> str:
        churches = [self._church(mass) for mass in masses(self.map.grid, self.hexes) if len(mass) >= 3]
        # A house is a stroke along its ridge, as wide as the house is deep.
        ridges = dict.fromkeys(_ROOFS, "")
        sunny = []
        for at, along in self._houses():
            ridges[self.chance.choice(_ROOFS)] += f"M{xy(at - along)}l{xy(2 * along)}"
            aside = unit(along) * 1j * _DEPTH / 4
            sunny.append(f"M{xy(at - along + (aside if dot(aside, 1 + 1j) < 0 else -aside))}l{xy(2 * along)}")
        return (
            placed(0.9, 1, line("".join(ridges.values()), INK, _DEPTH + 0.6, stroke_opacity=0.6))
            + "".join(line(course, roof, _DEPTH) for roof, course in ridges.items())
            + line("".join(sunny), WHITE, _DEPTH / 2, stroke_opacity=0.27)
            + self._orchards()
            + "".join(churches)
        )

    def _sites(self) -> Iterator[tuple[complex, complex]]:
        """Where a house might stand, and the way its street runs: the street fronts, then the back plots."""
        for (point, heading), side in product(self.frontage, (9.5j, -9.5j)):
            yield point + heading * side, heading
        streets = {hex_at(self.map.grid, point): heading for point, heading in self.frontage}
        for hex_, _ in product(self.hexes, range(14)):
            yield centre(self.map.grid, hex_) + scatter(self.chance, 23), streets.get(hex_, 1)

    def _houses(self) -> Iterator[tuple[complex, complex]]:
        """The middle of each house, and the vector from there to its gable."""
        for at, heading in self._sites():
            half_length = self.chance.uniform(4, 6)
            if self._claim(at, half_length + 0.5):
                yield at, half_length * heading * self.chance.choice((1, 1, 1j))

    def _claim(self, at: complex, radius: float) -> bool:
        if self.plots.is_free(at, radius) and all(self._in_town(at + 8 * 1j**turn) for turn in range(4)):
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
