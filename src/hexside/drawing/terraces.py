"""Hills of slope and hilltop hexes. Their outlines keep to the hexes, so that none is in doubt."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.board.map import Map
from hexside.drawing.colours import EARTH
from hexside.drawing.curves import evened, ripple, rounded, trace, xy
from hexside.drawing.hexes import borders, hex_at, inset, outlines, rim
from hexside.drawing.relief import darkness
from hexside.drawing.svg import group, line, shape

SLOPE: Final = 1
HILLTOP: Final = 2

_FLANK: Final = "#e0d0a2"
_CROWN: Final = "#ecd5a4"
_SHADES: Final = (0.5, 0.62, 0.75)

# With more slope hexes than this they go without hachures, to keep the sheet light.
_MOST_HACHURED: Final = 400


def is_terraced(map_: Map) -> bool:
    return "orange" in map_.hexsides


class Terraces:
    def __init__(self, map_: Map) -> None:
        self.map = map_
        self.raised, self.tops = (
            [hex_ for hex_, level in enumerate(map_.levels) if level >= least] for least in (SLOPE, HILLTOP)
        )
        self.foot = rounded(borders(map_.grid, self.raised, bleed=True))
        self.brow = rounded(_blunted(loop) for loop in borders(map_.grid, self.tops, bleed=True))

    def ground(self) -> str:
        return (
            line(self.foot, _FLANK, 9, stroke_opacity=0.3)
            + shape(self.foot, _FLANK)
            + shape(self.brow, _CROWN)
        )

    def slopes(self) -> str:
        """Drawn over woods and towns, so that a hill shows through them."""
        veils = shape(self.foot + self.brow, EARTH, fill_rule="evenodd", fill_opacity=0.12)
        veils += shape(self.brow, _CROWN, fill_opacity=0.2)
        hachures = self._hachures() if len(self.raised) - len(self.tops) <= _MOST_HACHURED else ""
        return veils + hachures + line(self.foot, EARTH, 1.2)

    def _hachures(self) -> str:
        """Two rows that climb from the foot and two that fall from the brow, darker away from the light."""
        strokes = dict.fromkeys(_SHADES, "")
        for hexes, depths in ((self.raised, (6, 21)), (self.tops, (-10, -26))):
            edges = [evened(loop, 0.6, 0.6) for loop in outlines(self.map.grid, hexes, roughness=0)]
            for depth in depths:
                for loop in inset(edges, depth):
                    for point, uphill in rim(trace(evened(loop, 0.6), 4, closed=True)):
                        half = uphill * (6.6 + 1.6 * ripple(point, 30))
                        if self._on_slope(point - 0.8 * half) and self._on_slope(point + 0.8 * half):
                            shade = _SHADES[min(2, int(3 * darkness(uphill)))]
                            strokes[shade] += f"M{xy(point - half)}l{xy(2 * half)}"
        return group(*(line(d, "#5f3d1e", 1.3 * shade, stroke_opacity=shade) for shade, d in strokes.items()))

    def _on_slope(self, point: complex) -> bool:
        hex_ = hex_at(self.map.grid, point)
        return hex_ != NO_HEX and self.map.levels[hex_] == SLOPE


def _blunted(loop: list[complex]) -> list[complex]:
    """The corners, with a point near each end of every side, so that rounding takes only their tips."""
    ends = zip(loop, [*loop[1:], loop[0]], strict=True)
    return [a + (b - a) * share for a, b in ends for share in (0, 0.2, 0.8)]
