"""Heat: a figure for each hex, as coloured tiles to lay over the map."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Final

from hexside.board.grid import Grid
from hexside.drawing.colours import INK
from hexside.drawing.curves import polygon
from hexside.drawing.hexes import CORNERS, HEX, centre
from hexside.drawing.svg import disc, document, group, placed, shape

# Each darkens steadily, and orange against blue survives every common colour blindness.
MORE: Final = ("#fee391", "#fec44f", "#fe9929", "#ec7014", "#cc4c02", "#993404", "#5c1f04")
LESS: Final = ("#c6dbef", "#9ecae1", "#6baed6", "#4292c6", "#2171b5", "#08519c", "#08306b")
_FULL: Final = 0.86  # of a hex, so that the ground shows round a tile
_DOUBTFUL: Final = 0.42


@dataclass(frozen=True)
class Scale:
    """The least figure of each colour, rising. A hex under the first is left bare."""

    steps: tuple[float, ...]

    def grade(self, figure: float) -> int:
        return bisect_right(self.steps, round(abs(figure), 9)) - 1


def scale_for(figures: Iterable[float]) -> Scale:
    """Steps of 1, 2 and 5, up to the greatest figure."""
    most = round(max(map(abs, figures), default=0), 9) or 1
    power = math.floor(math.log10(most))
    steps = [float(f"{digit}e{p}") for p in range(power - 2, power + 1) for digit in (1, 2, 5)]
    return Scale(tuple([step for step in steps if step <= most][-len(MORE) :]))


def heat_svg(grid: Grid, figures: Mapping[str, float], scale: Scale, doubtful: Collection[str] = ()) -> str:
    """A `<g>` in the map's own measures. A figure below zero is a blue disc, and a doubtful one is small."""
    tiles: dict[str, list[str]] = {}
    for name, figure in sorted(figures.items()):
        if (grade := scale.grade(figure)) >= 0:
            tile = _tile(centre(grid, grid.by_name[name]), figure < 0, name in doubtful)
            tiles.setdefault((LESS if figure < 0 else MORE)[grade], []).append(tile)
    return _inked(shape("".join(outlines), colour) for colour, outlines in tiles.items())


def tile_svg(grade: int, *, less: bool = False, doubtful: bool = False) -> str:
    """One tile as a whole SVG document, for a legend."""
    tile = shape(_tile(0j, less, doubtful), (LESS if less else MORE)[grade])
    return document(2 * HEX, 2 * HEX, "Blue disc" if less else "Orange hex", placed(HEX, HEX, _inked([tile])))


def _tile(at: complex, less: bool, doubtful: bool) -> str:
    size = _DOUBTFUL if doubtful else _FULL
    if less:
        return disc(at.real, at.imag, HEX * size * 0.88)
    return polygon([at + corner * size for corner in CORNERS[:6]])


def _inked(tiles: Iterable[str]) -> str:
    return group(*tiles, fill_opacity=0.82, stroke=INK, stroke_opacity=0.35, stroke_width=1.2)
