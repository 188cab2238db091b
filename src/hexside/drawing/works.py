"""Markers of what engineers build and blow. Each takes its texts, and whether counters lie over it."""

from typing import Final

from hexside.drawing.colours import INK, RED, WATER, WHITE, mix
from hexside.drawing.curves import polygon, xy
from hexside.drawing.hexes import CORNERS
from hexside.drawing.signs import sign
from hexside.drawing.svg import box, disc, element, group, line, placed, shape

_CONCRETE: Final = "#bdbbb3"
_TIMBER: Final = "#c79a5b"
_BLAST: Final = polygon((19 if ray % 2 else 30 + 3 * (ray % 3)) * 1j ** (ray / 6) for ray in range(24))


def fortification(texts: list[str], occupied: bool) -> str:
    """A concrete casemate with an embrasure in each face. A stack would hide its sign, so that is raised."""
    wall, roof = (polygon(corner * size for corner in CORNERS) for size in (0.93, 0.64))
    seams = "".join(f"M{xy(corner * 0.64)}L{xy(corner * 0.93)}" for corner in CORNERS[:6])
    slits = "".join(placed(0, 0, shape(box(-8, -29.5, 16, 3.6), INK), turn=60 * side) for side in range(6))
    defence = sign(" ".join(texts), INK, WHITE)
    return (
        placed(1.5, 2, shape(wall, INK, fill_opacity=0.35))
        + shape(wall, mix(_CONCRETE, INK, 0.2), stroke=INK, stroke_width=1.5)
        + shape(roof, _CONCRETE)
        + line(roof + seams, INK, 0.8)
        + slits
        + (group(placed(0, 34, defence), data_raised="") if occupied else placed(0, 26, defence))
        + shape(disc(0, 0, 8), mix(_CONCRETE, INK, 0.35), stroke=INK, stroke_width=1)
    )


def block(_texts: list[str], occupied: bool) -> str:
    """Steel hedgehogs, which stand round a stack."""
    spots = [-31 + 0j, 31 + 0j, -11 - 28j, 11 - 28j, -11 + 28j, 11 + 28j]
    spots = spots if occupied else [-23 + 0j, 0j, 23 + 0j, -12 - 18j, 12 - 18j, -12 + 18j, 12 + 18j]
    girders = "".join(f"M{xy(at)}m-6-5.5l12 11m0-11l-12 11m6-13v15" for at in spots)
    return line(girders, WHITE, 5.4, stroke_opacity=0.85) + line(girders, INK, 2.4)


def _plaque(picture: str, occupied: bool, below: float) -> str:
    """A bridge is shown from the side on a plaque, since a marker does not know which way the river runs."""
    board = element("rect", x=-23, y=-13, width=46, height=26, rx=4, fill=WHITE, stroke=INK, stroke_width=1.1)
    water = shape("M-22.4 5h44.8v4q0 3.4-3.4 3.4h-38q-3.4 0-3.4-3.4z", WATER)
    return placed(0, 32 * below if occupied else 0, board, water, picture, scale=0.62 if occupied else 1)


def bridge(texts: list[str], occupied: bool) -> str:
    floats = "".join(f"M{x - 5} 2h10l-2 6h-6z" for x in (-13, 0, 13))
    picture = (
        line("M-18-2l4.5-7 4.5 7 4.5-7 4.5 7 4.5-7 4.5 7 4.5-7 4.5 7M-13.5-9h27", INK, 1.2)
        + shape(floats, INK)
        + shape(box(-21, -2, 42, 4), _TIMBER, stroke=INK, stroke_width=0.9)
    )
    post = (24, 32) if occupied else (0, 20)
    return _plaque(picture, occupied, 1) + placed(*post, sign(" ".join(texts), INK, WHITE), scale=0.85)


def blown_bridge(_texts: list[str], occupied: bool) -> str:
    spans = "M-21-6h7L-2 3l-3 5-10-9v9h-6zM21-6h-7L3 4l3 4 9-9v9h6z"
    cross = "M-5-10L5-1M5-10L-5-1"
    return shape(_BLAST, "#2b2622", fill_opacity=0.55) + _plaque(
        shape(spans, INK) + line(cross, RED, 2.6), occupied, -1
    )
