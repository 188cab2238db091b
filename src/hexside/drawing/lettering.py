"""The names of places and rivers, each set where it hides least."""

from collections import Counter
from dataclasses import dataclass
from math import inf
from typing import Final

from hexside.board.grid import NO_HEX
from hexside.board.map import Map, Place
from hexside.drawing.colours import INK, WHITE
from hexside.drawing.courses import Courses, Stream
from hexside.drawing.curves import bearing, unit
from hexside.drawing.hexes import centre, hex_at, map_size
from hexside.drawing.hexsides import signed
from hexside.drawing.svg import SERIF, group, placed, text

_LONGEST_NAME: Final = 40


@dataclass(frozen=True)
class _Type:
    colour: str
    size: float
    spacing: float
    style: str = "italic"
    weight: str = "normal"


_TOWN: Final = _Type(INK, 19, 1.2, "normal", "bold")
_VILLAGE: Final = _Type(INK, 15, 0.5, "normal", "bold")
_WOOD: Final = _Type("#22381b", 13, 0.8)
_HILL: Final = _Type("#573414", 13, 1.2)
_WATER: Final = _Type("#1f5675", 13, 1.2)
_OTHER: Final = _Type("#3d3a32", 13, 0.8)

# Where a name might stand: its middle, the way it runs, and how much worse that is than the ideal.
_Site = tuple[complex, complex, float]


class Lettering:
    def __init__(self, map_: Map, courses: Courses) -> None:
        self.map = map_
        self.courses = courses
        self.size = map_size(map_)
        self.signed = signed(map_)
        self.lettered: set[tuple[int, int]] = set()

    def names(self) -> str:
        places = sorted((p for p in self.map.places if p.hexes), key=lambda p: self._terrain(p) != "town")
        longest = {s.river.name: s for s in sorted(self.courses.streams, key=lambda s: len(s.points))}
        return group(
            *(self._place(place) for place in places),
            *(
                self._set(name, _HILL if stream.river.size == "gully" else _WATER, _banks(stream))
                for name, stream in longest.items()
                if name
            ),
            font_family=SERIF,
            text_anchor="middle",
            stroke=WHITE,
            stroke_width=3,
            stroke_opacity=0.7,
            paint_order="stroke",
        )

    def _terrain(self, place: Place) -> str:
        return Counter(self.map.terrain[hex_] for hex_ in place.hexes).most_common(1)[0][0]

    def _place(self, place: Place) -> str:
        terrain = self._terrain(place)
        if terrain == "town":
            type_ = _TOWN if len(place.hexes) > 5 else _VILLAGE
        elif terrain == "clear" and all(self.map.levels[hex_] for hex_ in place.hexes):
            type_ = _HILL
        else:
            type_ = {"woods": _WOOD, "swamp": _WATER, "sea": _WATER, "lake": _WATER}.get(terrain, _OTHER)
        centres = [centre(self.map.grid, hex_) for hex_ in place.hexes]
        middle = sum(centres) / len(centres)
        nearest = sorted(centres, key=lambda at: abs(at - middle))[:12]
        shifts = [complex(x, y) for x in (-80, -30, 0, 30, 80) for y in (-52, -35, -12, 0, 12, 35, 52)]
        spots = [middle] + [at + shift for at in nearest for shift in shifts]
        return self._set(place.name, type_, [(at, 1, abs(at - middle) / 50) for at in spots])

    def _set(self, name: str, type_: _Type, sites: list[_Site]) -> str:
        name = name[:_LONGEST_NAME]
        half = len(name) * (0.56 * type_.size + type_.spacing) / 2

        def covered(at: complex, way: complex) -> list[complex]:
            return [at + way * complex(half * x / 3, y) for x in range(-3, 4) for y in (-5, 5)]

        least, (at, way, _) = inf, sites[0]
        for middle, heading, cost in sorted(sites, key=lambda site: site[2]):
            if cost >= least:
                break
            harm = cost + sum(self._harm(point) for point in covered(middle, heading))
            if harm < least:
                least, at, way = harm, middle, heading
        self.lettered.update(_square(point) for point in covered(at, way))
        words = text(
            name,
            0,
            type_.size * 0.33,
            fill=type_.colour,
            font_size=type_.size,
            font_style=type_.style,
            font_weight=type_.weight,
            letter_spacing=type_.spacing,
        )
        return placed(at.real, at.imag, words, turn=bearing(way))

    def _harm(self, point: complex) -> float:
        width, height = self.size
        if not (0 < point.real < width and 0 < point.imag < height) or _square(point) in self.lettered:
            return 3
        hex_ = hex_at(self.map.grid, point)
        if hex_ == NO_HEX:
            return 0.3
        if self.map.terrain[hex_] == "town":
            return 1.5
        on_way = hex_ in self.courses.meeting and abs(point - self.courses.meeting[hex_]) < 26
        from_centre = point - centre(self.map.grid, hex_)
        on_number = from_centre.imag < -21 and abs(from_centre.real) < 20
        beyond = hex_at(self.map.grid, point + 9 * unit(from_centre))
        if frozenset((hex_, beyond)) in self.signed:
            return 0.6
        return 0.4 * on_way + 0.3 * on_number + 0.06 * (self.map.terrain[hex_] == "field")


def _square(point: complex) -> tuple[int, int]:
    return int(point.real // 30), int(point.imag // 20)


def _banks(stream: Stream) -> list[_Site]:
    """Sites beside a river, the better where it runs straight."""
    sites = []
    for start in range(0, max(1, len(stream.points) - 10), 3):
        reach = stream.points[start : start + 11]
        way = unit(reach[-1] - reach[0])
        way = way if way.real >= 0 else -way
        middle = (reach[0] + reach[-1]) / 2
        bulges = [((point - middle) / way).imag for point in reach]
        clearance = stream.half_widths[start] + 11
        off_centre = abs(start / len(stream.points) - 0.4)
        for aside in (min(bulges) - clearance, max(bulges) + clearance):
            sites.append((middle + way * 1j * aside, way, (max(bulges) - min(bulges)) / 6 + off_centre))
    return sites
