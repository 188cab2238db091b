"""The sea and lakes: their shores, the surf, and a tint that deepens away from the land."""

from typing import Final

from hexside.board.map import Map
from hexside.drawing.colours import WATER, WATER_INK, WHITE, mix
from hexside.drawing.curves import rounded
from hexside.drawing.ground import speckle
from hexside.drawing.hexes import WATERS, having, inset, outlines
from hexside.drawing.hexsides import sides_of
from hexside.drawing.svg import group, line, shape

_DEPTHS: Final = 4


def waters(map_: Map, rivers: str) -> str:
    """The shore is drawn under the rivers and the water over them, so that their mouths come out open."""
    grid = map_.grid
    wet = {hex_ for hex_, terrain in enumerate(map_.terrain) if terrain in WATERS}
    cliffs = [corner for side in sides_of(map_, "cliff") for corner in (side.start, side.end)]
    shore = outlines(grid, wet, roughness=4, pinned=cliffs)
    deeps = []
    for _ in range(_DEPTHS):
        wet = {hex_ for hex_ in wet if wet.issuperset(grid.neighbours[hex_])}
        isobath = outlines(grid, wet, roughness=11)
        deeps += [shape(rounded(inset(isobath, -out)), WATER_INK) for out in (20, 0)]
    surf = [line(rounded(inset(shore, out)), mix(WATER, WHITE, 0.55), 9 / out) for out in (4, 10, 18)]
    return (
        line(rounded(shore), WATER_INK, 2)
        + rivers
        + shape(rounded(shore), WATER)
        + group(*deeps, fill_opacity=0.05)
        + "".join(surf)
        + _ripples(map_)
    )


def _ripples(map_: Map) -> str:
    """Still water is ruled, which tells a lake from the sea."""
    middles = rounded(inset(outlines(map_.grid, having(map_, "lake"), roughness=4), 8))
    if not middles:
        return ""
    return speckle("ripples", "h4", 40, 60, WATER_INK, 0.6) + shape(middles, "url(#hexside-ripples)")
