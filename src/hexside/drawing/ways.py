"""Rivers, gullies, roads and their crossings. Edges are drawn before surfaces, so junctions come out open."""

from typing import Final

from hexside.board.map import Map
from hexside.drawing.colours import EARTH, INK, PAPER, WATER, WATER_INK, WHITE, mix
from hexside.drawing.courses import Courses, Stream
from hexside.drawing.curves import bearing, curve, headings, ripple, rounded, trace, xy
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


def _running(courses: Courses) -> list[Stream]:
    return [stream for stream in courses.streams if stream.river.size != "gully"]


def meadows(courses: Courses) -> str:
    """The greener ground beside water, which shows the hexes that a river passes through."""
    valleys = "".join(curve(stream.course.knots) for stream in _running(courses))
    bands = [line(valleys, _MEADOW, width) for width in (66, 54, 42, 28)]
    return group(*bands, stroke_opacity=0.14, stroke_linecap="round")


def rivers(courses: Courses) -> str:
    water = "".join(_water(stream) for stream in _running(courses))
    channels = "".join(_water(s, scale=0.55) for s in courses.streams if s.river.size == "major")
    return line(water, WATER_INK, 2) + shape(water, WATER) + shape(channels, mix(WATER, WATER_INK, 0.16))


def gullies(courses: Courses) -> str:
    """A stony bed between ticked banks, with a broken line where the water would run."""
    dry = [stream for stream in courses.streams if stream.river.size == "gully"]
    beds = "".join(_water(stream) for stream in dry)
    ticks = ""
    for stream in dry:
        points = trace(stream.points, 2)
        for n, (point, ahead) in enumerate(zip(points, headings(points), strict=True)):
            for bank in (ahead * 1j * stream.half_widths[n // 2] * side for side in (-1, 1)):
                ticks += f"M{xy(point + bank)}l{xy(-bank * (0.5 + 0.25 * ripple(point + bank, 13)))}"
    return (
        line(beds, EARTH, 14, stroke_opacity=0.1)
        + line(beds, EARTH, 2.4)
        + shape(beds, "#d8cba9")
        + line(ticks, EARTH, 0.8)
        + line(
            "".join(curve(s.points[::2] + s.points[-1:]) for s in dry), WATER_INK, 1, stroke_dasharray="6 4"
        )
    )


def fords(map_: Map, courses: Courses) -> str:
    """A gap in the banks, with stepping stones between broken lines."""
    drawn = {}
    for stream in courses.streams:
        for hex_, at, ahead in zip(
            stream.course.hexes, stream.course.knots, headings(stream.course.knots), strict=True
        ):
            if hex_ in map_.features.get("ford", []):
                reach = max(stream.half_widths) + 7
                drawn[hex_] = placed(
                    at.real,
                    at.imag,
                    shape(box(-6.5, -reach, 13, 2 * reach), mix(PAPER, WHITE, 0.5), fill_opacity=0.85),
                    line(
                        f"M-6.5 {-reach:.0f}V{reach:.0f}m13 0V{-reach:.0f}",
                        INK,
                        1.2,
                        stroke_dasharray="4 2.5",
                    ),
                    line(
                        f"M0 {4 - reach:.0f}V{reach - 3:.0f}",
                        EARTH,
                        3.6,
                        stroke_dasharray="0 6",
                        stroke_linecap="round",
                    ),
                    turn=bearing(ahead),
                )
    return "".join(drawn.values())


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
    reach, half = {"major": (21, 6.5), "gully": (13, 5.5)}.get(size, (8, 5.5))
    parapets = "".join(
        f"M{-reach - 4} {side * (half + 4)}l4 {side * -4}h{2 * reach}l4 {side * 4}" for side in (-1, 1)
    )
    return shape(box(-reach, -half, 2 * reach, 2 * half), mix(WHITE, INK, 0.22)) + line(parapets, INK, 1.7)
