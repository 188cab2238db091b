"""The lines that roads and rivers follow through their hexes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from hexside.board.grid import NO_HEX, Grid
from hexside.board.map import Map, River
from hexside.drawing.curves import dot, flanked, headings, ripple, trace, unit
from hexside.drawing.hexes import STEPS, centre

# How strongly a line is held to the centres of its hexes, against running straight.
_HOLD: Final = 0.22


class Course:
    """An unbranched stretch. It has a knot in each of its `hexes`, which are NO_HEX beyond the map's edge."""

    def __init__(self, hexes: list[int], knots: list[complex]) -> None:
        self.hexes = hexes
        self.knots = knots


class Stream:
    """A stretch of river, as close-set points along its middle and half its width at each."""

    def __init__(self, river: River, course: Course, springs: bool) -> None:
        self.river = river
        self.course = course
        major = river.size == "major"
        knots = course.knots[:1]
        for turn, (a, b) in enumerate(pairwise(course.knots)):
            middle = trace(course.knots[max(0, turn - 1) : turn + 3], 2)[3 if turn else 1]
            meander = 0 if major else (-1) ** turn * (3.5 + 4 * ripple(middle, 170))
            knots += [middle + unit(b - a) * 1j * meander, b]
        self.points = trace(knots, 3)
        self.half_widths = [(14 if major else 2.9) * (1 + 0.2 * ripple(p, 150)) for p in self.points]
        if springs:
            self.half_widths = [half * min(1, 0.15 + i / 14) for i, half in enumerate(self.half_widths)]


class Courses:
    """Where two lines share a hex they pass through one point of it, so that they join or cross there."""

    def __init__(self, map_: Map) -> None:
        self.grid = map_.grid
        self.meeting: dict[int, complex] = {}
        rivers = sorted(map_.rivers, key=lambda river: river.size != "major")
        self.streams = [
            Stream(rivers[index], course, springs=self._springs(map_, course.hexes[0]))
            for index, course in self._lay([river.course for river in rivers])
        ]
        self.roads = [course for _, course in self._lay(map_.roads)]

    @staticmethod
    def _springs(map_: Map, hex_: int) -> bool:
        return hex_ != NO_HEX and len(map_.river_links[hex_]) == 1 and map_.terrain[hex_] != "sea"

    def _lay(self, chains: list[list[int]]) -> Iterator[tuple[int, Course]]:
        passed = {hex_ for chain in chains for hex_ in chain[1:-1]}
        for index, hexes in _stretches(chains):
            centres = [centre(self.grid, hex_) for hex_ in hexes]
            for _ in range(2):
                if self.grid.on_edge(hexes[-1]) and hexes[-1] not in passed:
                    passed.add(hexes[-1])
                    step = _way_off(self.grid, hexes[-1], centres[-1] - centres[-2])
                    centres += [centres[-1] + step, centres[-1] + 2 * step]
                    hexes += [NO_HEX, NO_HEX]
                hexes.reverse()
                centres.reverse()
            knots = self._eased(hexes, centres)
            self.meeting.update((h, knot) for h, knot in zip(hexes, knots, strict=True) if h != NO_HEX)
            yield index, Course(hexes, knots)

    def _eased(self, hexes: list[int], centres: list[complex]) -> list[complex]:
        knots = centres
        for _ in range(4):
            eased = [
                _HOLD * home + (1 - _HOLD) * (before + 2 * knot + after) / 4
                for home, (before, knot, after) in zip(centres, flanked(knots, False), strict=True)
            ]
            eased[0], eased[-1] = centres[0], centres[-1]
            knots = [self.meeting.get(hex_, knot) for hex_, knot in zip(hexes, eased, strict=True)]
        return knots

    def crossings(self, map_: Map) -> dict[int, tuple[complex, complex]]:
        """Where the road lies in each bridge hex, and which way it heads."""
        found: dict[int, tuple[complex, complex]] = {}
        for road in self.roads:
            for hex_, knot, heading in zip(road.hexes, road.knots, headings(road.knots), strict=True):
                if hex_ != NO_HEX and map_.is_bridge(hex_):
                    found.setdefault(hex_, (knot, heading))
        return found


def _stretches(chains: list[list[int]]) -> Iterator[tuple[int, list[int]]]:
    """Each chain's index and hexes, less the links that have been given already."""
    given: set[frozenset[int]] = set()
    for index, chain in enumerate(chains):
        stretches = [chain[:1]]
        for link in pairwise(chain):
            if frozenset(link) in given:
                stretches.append([])
            given.add(frozenset(link))
            stretches[-1].append(link[1])
        yield from ((index, stretch) for stretch in stretches if len(stretch) > 1)


def _way_off(grid: Grid, hex_: int, heading: complex) -> complex:
    """A step off the map from an edge hex: mostly straight out, partly as the line was heading."""
    column, row = grid.column(hex_), grid.row(hex_)
    edges = (
        (column == 1, -1 + 0j),
        (column == grid.columns, 1 + 0j),
        (row == 1, -1j),
        (row == grid.rows, 1j),
    )
    out = max((way for touches, way in edges if touches), key=lambda way: dot(way, heading))
    return unit(out + 0.5 * unit(heading)) * abs(STEPS[0])
