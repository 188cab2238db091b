"""The lines that roads and rivers follow through their hexes."""

from collections.abc import Iterator
from itertools import pairwise
from math import pi, sin
from typing import Final

from hexside.board.grid import NO_HEX, Grid
from hexside.board.map import Map, River
from hexside.drawing.curves import dot, flanked, headings, ripple, trace, unit
from hexside.drawing.hexes import HALF_HEIGHT, WATERS, centre

# How strongly a line is held to the centres of its hexes, against running straight.
_HOLD: Final = 0.28
_POINTS_A_HEX: Final = 8
_HALF_WIDTHS: Final = {"minor": 2.6, "major": 14, "gully": 9}


class Course:
    """An unbranched stretch. It has a knot in each of its `hexes`, which are NO_HEX beyond the map's edge."""

    def __init__(self, hexes: list[int], knots: list[complex]) -> None:
        self.hexes = hexes
        self.knots = knots


class Stream:
    """A stretch of river, as close-set points along its middle and half its width at each."""

    def __init__(self, map_: Map, river: River, course: Course) -> None:
        self.river = river
        self.course = course
        middle = trace(course.knots, _POINTS_A_HEX)
        self.points = []
        for index, (point, ahead) in enumerate(zip(middle, headings(middle), strict=True)):
            hexes_down = index / _POINTS_A_HEX
            nearest = course.hexes[round(hexes_down)]
            # Both waves are nought at the knots, where other lines meet this one.
            swing = 5 * sin(pi * hexes_down) * ripple(point, 260)
            if river.size == "minor" and not (nearest != NO_HEX and map_.is_bridge(nearest)):
                swing += sin(2 * pi * hexes_down) * (3 + 3.5 * ripple(point, 170))
            self.points.append(point + ahead * 1j * swing)
        self.half_widths = [_HALF_WIDTHS[river.size] * (1 + 0.25 * ripple(p, 130)) for p in self.points]
        source = course.hexes[0]
        if source != NO_HEX and len(map_.river_links[source]) == 1 and map_.terrain[source] not in WATERS:
            self.half_widths = [half * min(1, 0.15 + i / 20) for i, half in enumerate(self.half_widths)]


class Courses:
    """Where two lines share a hex they pass through one point of it, so that they join or cross there."""

    def __init__(self, map_: Map) -> None:
        self.grid = map_.grid
        self.meeting: dict[int, complex] = {}
        rivers = sorted(map_.rivers, key=lambda river: river.size != "major")
        self.streams = [
            Stream(map_, rivers[index], course)
            for index, course in self._lay([_to_the_water(map_, river) for river in rivers])
        ]
        self.roads = [course for _, course in self._lay(map_.roads)]

    def _lay(self, chains: list[list[int]]) -> Iterator[tuple[int, Course]]:
        passed = {hex_ for chain in chains for hex_ in chain[1:-1]}
        for index, hexes in _stretches(chains):
            centres = [_wandered(centre(self.grid, hex_)) for hex_ in hexes]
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


def _to_the_water(map_: Map, river: River) -> list[int]:
    """A river that ends beside the sea or a lake runs on into it."""
    grid, course = map_.grid, river.course
    for _ in range(2):
        end = course[-1]
        heading = unit(centre(grid, end) - centre(grid, course[-2]))
        mouths = [
            (dot(heading, unit(centre(grid, near) - centre(grid, end))), near)
            for near in grid.neighbours[end]
            if map_.terrain[near] in WATERS
        ]
        if mouths and map_.terrain[end] not in WATERS and len(map_.river_links[end]) == 1:
            ahead, mouth = max(mouths)
            course = [*course, mouth] if ahead > 0 or not grid.on_edge(end) else course
        course = course[::-1]
    return course


def _wandered(point: complex) -> complex:
    """Keeps a straight run of hexes from looking ruled."""
    return point + 11 * complex(ripple(point, 290), 0.5 * ripple(point * 1j, 290))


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
        (row == grid.rows_in(column), 1j),
    )
    out = max((way for touches, way in edges if touches), key=lambda way: dot(way, heading))
    return unit(out + 0.5 * unit(heading)) * 2 * HALF_HEIGHT
