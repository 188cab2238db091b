"""Hills: a tint for each level, slopes shaded as if lit from the north-west, and contour lines."""

from typing import Final

from hexside.board.map import Map
from hexside.drawing.colours import EARTH, PAPER, mix
from hexside.drawing.curves import dot, rounded, unit
from hexside.drawing.hexes import inset, outlines, rim
from hexside.drawing.svg import group, line, shape

_SHADOWS_FALL: Final = unit(1 + 1.1j)
_SUMMIT: Final = "#b98548"


class Relief:
    def __init__(self, map_: Map) -> None:
        levels = sorted(set(map_.levels) - {0})
        self.contours = [
            outlines(map_.grid, [h for h, own in enumerate(map_.levels) if own >= level], roughness=5)
            for level in levels
        ]
        self.tints = [mix(PAPER, _SUMMIT, level / max(3.4, levels[-1])) for level in levels]

    def ground(self) -> str:
        return "".join(shape(rounded(c), tint) for c, tint in zip(self.contours, self.tints, strict=True))

    def slopes(self) -> str:
        """Drawn over woods and fields, so that a hill shows through them."""
        return "".join(_slope(contour) for contour in self.contours)


def _slope(contour: list[list[complex]]) -> str:
    foot = rounded(contour)
    shades = [shape(foot + rounded(_shade(loop, depth) for loop in contour), EARTH) for depth in (7, 14, 21)]
    return (
        group(*shades, fill_opacity=0.1, fill_rule="evenodd")
        + line(rounded(inset(contour, 8) + inset(contour, 17)), EARTH, 0.5, stroke_opacity=0.55)
        + line(foot, EARTH, 1.4, stroke_opacity=0.9)
    )


def _shade(loop: list[complex], depth: float) -> list[complex]:
    """How far up the slope the shade reaches: all of `depth` where it faces away from the light."""
    return [point + inward * depth * (0.55 - 0.5 * dot(inward, _SHADOWS_FALL)) for point, inward in rim(loop)]
