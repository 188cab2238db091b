"""What lies in a hex and is no piece. It goes under the counters, so each kind shows round a stack."""

from cmath import rect
from collections.abc import Sequence
from itertools import pairwise
from math import tau
from typing import Final

from hexside.drawing import craft, works
from hexside.drawing.colours import EARTH, INK, PAPER, RED, WHITE, YELLOW, mix
from hexside.drawing.curves import polygon, unit, xy
from hexside.drawing.hexes import CORNERS
from hexside.drawing.signs import sign
from hexside.drawing.svg import SANS, disc, group, line, placed, shape
from hexside.engine.views import Marker

UNKNOWN: Final = "?"
_UNDER_SMOKE: Final = {
    "blown": works.blown_bridge,
    "bridge": works.bridge,
    "fortification": works.fortification,
    "block": works.block,
    "submerged": craft.submerged,
    "craft": craft.landing_craft,
}
_KINDS: Final = ("smoke", "entrenchment", "minefield", "wreck", "target", *_UNDER_SMOKE)
_SOOT: Final = "#2b2622"
_ASH: Final = "#6f7075"

# Each billow of the cloud's rim: its distance from the middle, and its radius.
_BILLOWS: Final = ((28, 14), (26, 11), (24, 13), (25, 11), (27, 13), (30, 12), (27, 12), (24, 14), (26, 12))
_MINES: Final = (
    *((x, -19) for x in (-17, 0, 17)),
    *((x, -2) for x in (-31, -10, 10, 31)),
    *((x, 14) for x in (-21, 0, 21)),
)
_HULK: Final = (
    "M-17 2l3-4h7l2 2 2-2H8L16 2zM-15 2.5H14a2.6 2.6 0 0 1 1.5 4L11 9.3H-12l-4.5-2.8a2.6 2.6 0 0 1 1.5-4z"
    "M-1-2.6l3.4-5.2L10-5.4l1.8 3.8zM9.5-4.8l10 5.4-.8 1.5-10-5.4z"
)
_FLAME: Final = "M-11-2q-3.5-5 0-9q0 3 2 3.5q-1.5-6 3.5-10q-1 5 2.5 8t0 7.5z"
_WRECK_PLACES: Final = {1: [0j], 2: [-9 - 8j, 9 + 12j], 3: [-2 - 13j, -15 + 10j, 16 + 10j]}


def markers_svg(markers: Sequence[Marker], *, occupied: bool = False) -> str:
    """All the markers of one hex, as a `<g>` about its centre. An unknown kind is shown by its text."""
    kinds = [marker["kind"] for marker in markers]

    def texts(kind: str) -> list[str]:
        return [marker["text"] for marker in markers if marker["kind"] == kind]

    others = [m["text"] or m["kind"] for m in markers if m["kind"] not in _KINDS]
    smoke = _smoke() if "smoke" in kinds else ""
    return group(
        _trench() if "entrenchment" in kinds else "",
        *(draw(texts(kind), occupied) for kind, draw in _UNDER_SMOKE.items() if kind in kinds),
        _minefield(texts("minefield"), occupied, smoke) if "minefield" in kinds else smoke,
        _wrecks(kinds.count("wreck"), occupied),
        _target(texts("target")) if "target" in kinds else "",
        placed(0, -30, sign(" ".join(others), WHITE, INK)) if others else "",
        font_family=SANS,
        font_weight="bold",
        text_anchor="middle",
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def _smoke() -> str:
    billows = [(rect(far, tau * n / len(_BILLOWS)), radius) for n, (far, radius) in enumerate(_BILLOWS)]

    def cloud(swell: float, shift: complex = 0) -> str:
        puffs = [(at + shift, radius + swell) for at, radius in (*billows, (0j, 22))]
        return "".join(disc(at.real, at.imag, radius) for at, radius in puffs)

    curls = "".join(
        f"M{xy(at + unit(at) * rect(r * 0.8, -1.5))}a{r * 0.8:.1f} {r * 0.8:.1f} 0 0 1 "
        f"{xy(unit(at) * (rect(r * 0.8, 0.9) - rect(r * 0.8, -1.5)))}"
        for at, r in (*billows, (-8 - 4j, 12), (9 + 5j, 11))
    )
    # Thin veils, each within the last, soften the rim and leave the ground to be made out.
    return (
        "".join(shape(cloud(swell, 0.8 + 1.2j), _ASH, fill_opacity=0.2) for swell in (3, 1.6, 0.3))
        + "".join(shape(cloud(swell), "#f4f5f7", fill_opacity=0.24) for swell in (-0.6, -2.4, -4.5))
        + "".join(
            shape(disc(at.real - 1, at.imag - 2, r * 0.62), "#ffffff", fill_opacity=0.35) for at, r in billows
        )
        + line(curls, _ASH, 0.9, stroke_opacity=0.6)
    )


def _trench() -> str:
    """The map-maker's sign: a ring of fire bays and traverses."""
    course = []
    for start, end in pairwise(corner * 0.9 for corner in CORNERS):
        outward = unit(start + end) * 4.6
        course.append(start)
        for first, last in ((0.14, 0.39), (0.61, 0.86)):
            a, b = start + (end - start) * first, start + (end - start) * last
            course += [a, a + outward, b + outward, b]
    ring = polygon(course)
    return (
        line(ring, PAPER, 7, stroke_opacity=0.75)
        + line(ring, mix(EARTH, PAPER, 0.35), 4.8)
        + line(ring, mix(EARTH, INK, 0.65), 2.1, stroke_linejoin="miter")
    )


def _minefield(texts: list[str], occupied: bool, smoke: str) -> str:
    """Mines that are known to be live are solid. The sign of a field that lies face down is pale."""
    live = not any(texts) or any(letter.isdigit() for words in texts for letter in words)
    face_down = all(words == UNKNOWN or words.startswith("(") for words in texts)
    ink = RED if live or UNKNOWN in texts else _ASH
    fence = polygon(corner * 0.95 for corner in CORNERS)
    prongs = "".join(f"M{x} {y}m-4.2-4.6l4.2 4.6 4.2-4.6" for x, y in _MINES)
    mines = "".join(disc(x, y, 3.3) for x, y in _MINES)
    words = " ".join(filter(None, texts))
    post = (0, 30) if not occupied else (-39, 0) if len(words) < 4 else (0, 36)
    return (
        shape(fence, mix(ink, WHITE, 0.8), fill_opacity=0.45)
        + line(fence, ink, 1.5, stroke_dasharray="5 3.5", stroke_linecap="butt")
        + line(prongs + mines, WHITE, 3, stroke_opacity=0.7)
        + line(prongs, INK, 1.1)
        + shape(mines, INK if live else WHITE, stroke=INK, stroke_width=1.1)
        + smoke
        + placed(*post, sign(words, WHITE, ink) if face_down else sign(words, ink, WHITE))
    )


def _target(texts: list[str]) -> str:
    """A gunner's ring, wide enough to show round a stack."""
    # The ring is open at the bottom, where another marker's sign may stand.
    ring = "M-12 29.7A32 32 0 1 1 12 29.7M-39 0h22M39 0h-22M0 19v-8M0-32v15M-4 0h8M0-4v8"
    return (
        line(ring, WHITE, 4.6, stroke_opacity=0.8)
        + line(ring, RED, 2.2)
        + placed(0, -32, sign("+".join(filter(None, texts)), YELLOW, RED))
    )


def _wrecks(count: int, occupied: bool) -> str:
    """Beside a stack, or when there are too many to draw, one hulk stands for all and bears their number."""
    if not count:
        return ""
    if count in _WRECK_PLACES and not occupied:
        size = 1.15 if count == 1 else 0.8
        return "".join(placed(at.real, at.imag, _hulk(), scale=size) for at in _WRECK_PLACES[count])
    number = placed(6, 20, sign(f"×{count}", WHITE, INK), scale=1.05) if count > 1 else ""
    return placed(35 if occupied else 0, 3, _hulk(), number, scale=0.68 if occupied else 1.15)


def _hulk() -> str:
    wheels = "".join(disc(x, 6, 1.7) for x in (-11, -5.7, 4.9, 10.2))
    return placed(
        0,
        0,
        line(_HULK + _FLAME, WHITE, 4, stroke_opacity=0.85),
        shape(_FLAME, "#e8731c", stroke=RED, stroke_width=0.8),
        shape("M-8.5-2q-1.5-3.5 2-7q0 2.5 1.5 4t-.5 3z", YELLOW),
        "".join(shape(f"M{part}", _SOOT) for part in _HULK.split("M")[1:]),
        shape(wheels, mix(_SOOT, WHITE, 0.55)),
        turn=-7,
    )
