"""Markers of what is still at sea. Each takes its markers' texts, and whether counters lie over it."""

from typing import Final

from hexside.drawing.colours import INK, RED, WATER_INK, WHITE, mix
from hexside.drawing.signs import sign
from hexside.drawing.svg import box, disc, line, placed, shape

_HULL: Final = "#6d757a"
_WAVES: Final = "q3.5-4 7 0" + "t7 0" * 7


def _counted(texts: list[str]) -> str:
    words = f"×{len(texts)}" if len(texts) > 1 else texts[0]
    return placed(0, 23, sign(words, WHITE, INK), scale=0.85)


def landing_craft(texts: list[str], occupied: bool) -> str:
    """A barge with its ramp up."""
    return placed(
        0,
        31 * occupied,
        shape("M-26-3H15l9-9 3 2-8 18H-23z", _HULL, stroke=INK, stroke_width=1.2),
        shape(box(-22, -12, 11, 9), mix(_HULL, WHITE, 0.45), stroke=INK, stroke_width=1.2),
        line("M-19-8.5h5M-17-12v-6M-24 1H19M-6-3V7M3-3V7M12-3V7", INK, 0.9),
        line(f"M-28 9{_WAVES}", WHITE, 2.6),
        line("M-20 15h12m6 0h18", WHITE, 1.3, stroke_opacity=0.8),
        scale=0.7 if occupied else 1,
    ) + _counted(texts)


def submerged(texts: list[str], occupied: bool) -> str:
    """A dim hull, with its air hose up to a buoy."""
    hull = "M-17 11l3-4h7l2-5h10l2 5h3l6 4q1 6-5 7h-23q-6-1-5-7z"
    return placed(
        0,
        31 * occupied,
        shape(hull, mix(WATER_INK, INK, 0.4), fill_opacity=0.6, stroke=WHITE, stroke_dasharray="2 2.5"),
        line("M0 2q0-6-8-9", INK, 1.6),
        line(f"M-28-7{_WAVES}", WHITE, 2.2),
        line("M-9-11v-10", INK, 1.2),
        shape(disc(-9, -10, 4), RED, stroke=INK, stroke_width=1),
        scale=0.7 if occupied else 1,
    ) + _counted(texts)
