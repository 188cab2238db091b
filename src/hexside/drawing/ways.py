"""Rivers, roads and bridges. All edges are drawn before any surface, so that junctions come out open."""

from typing import Final

from hexside.board.map import Map
from hexside.drawing.colours import INK, PAPER, WATER, WATER_INK, WHITE, mix
from hexside.drawing.courses import Courses, Stream
from hexside.drawing.curves import bearing, curve, headings, rounded
from hexside.drawing.svg import box, group, line, placed, shape

_ROAD: Final = "#f3d9a0"
_VERGE: Final = "#5e4630"
_MEADOW: Final = "#b9cd9c"


def _water(stream: Stream, scale: float = 1) -> str:
    across = [
        (point, ahead * 1j * half * scale)
        for point, ahead, half in zip(stream.points, headings(stream.points), stream.half_widths, strict=True)
    ]
    return rounded([[p + side for p, side in across] + [p - side for p, side in reversed(across)]])


def meadows(courses: Courses) -> str:
    """The greener ground beside water, which shows the hexes that a river passes through."""
    valleys = "".join(curve(stream.course.knots) for stream in courses.streams)
    bands = [line(valleys, _MEADOW, width) for width in (66, 54, 42, 28)]
    return group(*bands, stroke_opacity=0.14, stroke_linecap="round")


def rivers(courses: Courses) -> str:
    water = "".join(_water(stream) for stream in courses.streams)
    channels = "".join(_water(s, scale=0.55) for s in courses.streams if s.river.size == "major")
    return line(water, WATER_INK, 2) + shape(water, WATER) + shape(channels, mix(WATER, WATER_INK, 0.16))


def roads(map_: Map, courses: Courses) -> str:
    network = "".join(curve(road.knots) for road in courses.roads)
    bridges = [
        placed(at.real, at.imag, _bridge(map_.river_size[hex_]), turn=bearing(heading))
        for hex_, (at, heading) in courses.crossings(map_).items()
    ]
    return group(line(network, _VERGE, 6.6), *bridges, line(network, _ROAD, 4.6), stroke_linecap="round")


def verges(courses: Courses) -> str:
    """The strip that is kept clear of trees and crops."""
    network = "".join(curve(road.knots) for road in courses.roads)
    return line(network, PAPER, 12, stroke_opacity=0.45, stroke_linecap="round")


def _bridge(size: str) -> str:
    reach, half = (21, 6.5) if size == "major" else (8, 5.5)
    parapets = "".join(
        f"M{-reach - 4} {side * (half + 4)}l4 {side * -4}h{2 * reach}l4 {side * 4}" for side in (-1, 1)
    )
    return shape(box(-reach, -half, 2 * reach, 2 * half), mix(WHITE, INK, 0.22)) + line(parapets, INK, 1.7)
