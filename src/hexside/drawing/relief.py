"""Hills: a tint for each level, contour lines, and hachured slopes that are lit from the north-west."""

from typing import Final

from hexside.board.map import Map
from hexside.drawing.colours import EARTH, PAPER, mix
from hexside.drawing.curves import dot, evened, ripple, rounded, trace, unit, xy
from hexside.drawing.hexes import inset, outlines, rim
from hexside.drawing.svg import group, line, shape

_SHADOWS_FALL: Final = unit(1 + 1.1j)
_SUMMIT: Final = "#bd8f50"

# With more points of contour than this, slopes go unshaded to keep the sheet light.
_MOST_SHADED: Final = 5000


class Relief:
    def __init__(self, map_: Map) -> None:
        levels = sorted(set(map_.levels) - {0})
        self.contours = [
            outlines(map_.grid, [h for h, own in enumerate(map_.levels) if own >= level], roughness=4.5)
            for level in levels
        ]
        self.tints = [mix(PAPER, _SUMMIT, level / max(3.2, levels[-1])) for level in levels]
        self.shaded = sum(len(loop) for contour in self.contours for loop in contour) <= _MOST_SHADED

    def ground(self) -> str:
        bands = ""
        for contour, tint in zip(self.contours, self.tints, strict=True):
            if self.shaded:
                foothills = [shape(rounded(inset(contour, -out)), tint) for out in (11, 5)]
                bands += group(*foothills, fill_opacity=0.25)
            bands += shape(rounded(contour), tint)
        return bands

    def slopes(self) -> str:
        """Drawn over woods and fields, so that a hill shows through them."""
        shading = "".join(_slope(contour) for contour in self.contours) if self.shaded else ""
        return shading + line("".join(rounded(contour) for contour in self.contours), EARTH, 1.1)


def _slope(contour: list[list[complex]]) -> str:
    foot = rounded(contour)
    brows = [evened(loop, 0.6, 0.6) for loop in inset(contour, 17)]
    shades = [
        shape(foot + rounded(_shade(loop, depth) for loop in contour), EARTH) for depth in (6, 12, 18, 25)
    ]
    return (
        group(*shades, fill_opacity=0.075, fill_rule="evenodd")
        + line("".join(_hachures(brow) for brow in brows), EARTH, 0.55, stroke_opacity=0.6)
        + line(rounded(brows), EARTH, 0.5, stroke_opacity=0.5)
    )


def darkness(inward: complex) -> float:
    """From 0 on a slope that faces the light to 1 on one that faces away."""
    return 0.5 - 0.5 * dot(inward, _SHADOWS_FALL)


def _shade(loop: list[complex], depth: float) -> list[complex]:
    return [point + inward * depth * darkness(inward) for point, inward in rim(loop)]


def _hachures(brow: list[complex]) -> str:
    """Long and short strokes in turn, which fall from the brow towards the foot."""
    strokes = []
    for index, (point, inward) in enumerate(rim(trace(brow, 4, closed=True))):
        length = (7 + 8 * darkness(inward) + 3 * ripple(point, 30)) * (0.55 if index % 2 else 1)
        strokes.append(f"M{xy(point)}l{xy(-inward * length)}")
    return "".join(strokes)
