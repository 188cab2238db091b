"""The picture on a counter: a NATO box for men, a side view for guns and vehicles, a plan for aircraft.

Each is drawn about 0,0, within 18 to either side and 10 above and below, and faces east or, in plan, north.
"""

from typing import Final

from hexside.drawing.colours import INK, WHITE, mix
from hexside.drawing.svg import box, disc, line, shape

_CROSS: Final = "M-12-8L12 8M-12 8L12-8"

# What is ruled inside the box, and what is filled.
_BOXES: Final = {
    "infantry": (_CROSS, ""),
    "smg": (_CROSS, "M-12-8L0 0L-12 8z"),
    "machine-gun": (_CROSS, box(-12, -8, 5, 16)),
    "engineer": ("M-7 3.5v-6.5h14v6.5M0-3v6.5", ""),
    "cavalry": ("M-12 8L12-8", "M-12 8L12-8V8z"),
    "motorcycle": (disc(-6, 2.5, 3) + disc(6, 2.5, 3) + "M-6 2.5l3-4h7M6 2.5L3-4.5H0", "M-3-1.5h7L1 3h-2z"),
    "anti-tank-rifle": ("M-12 8L0-8L12 8", disc(0, 3, 2)),
}


def _wheels(y: float, radius: float, *xs: float) -> list[tuple[float, float, float]]:
    return [(x, y, radius) for x in xs]


# The solid body, its barrels and struts, the lines that are picked out on it, and its wheels.
_SIDE_VIEWS: Final = {
    "mortar": (
        "M-11 9l1-2.6h8l1 2.6zM-7.5 6L4.5-10l3 2.2L-4.5 8z",
        "M2-3L7 8.5M2-3L11 8M4 2h3",
        "",
        [],
    ),
    "anti-tank-gun": (
        "M-1.5-7h2.2L5.5 4h-3zM-6-3.3h13v3.4h-13zM15.5-3.3h2.5v2.8h-2.5z",
        "M6-1.9h10M0 3L-16 8l-1-2",
        "",
        _wheels(4.8, 4.2, 0.5),
    ),
    "anti-aircraft-gun": (
        "M-4 7l1-8h6l1 8zM-8 1L3-6.5l2.3 3.3L-5.7 4.3zM-14 6.5h28v1.7h-28z",
        "M2-4L12-10.3M-13 7v2.5M13 7v2.5M4.5 4L6-3",
        "",
        [],
    ),
    "artillery": (
        "M-7-.5L13.5-10l1.3 2.6L-5 3.5zM1-8.5h1.8L6 3H3.5zM-1 1l1 3.5L-16 9l-2-3z",
        "M0 0L9-4.2",
        "",
        _wheels(3.8, 5.4, 1),
    ),
    "truck": (
        "M-17-6q0-2 2-2H2V2H3V-6H8.5l2 4.5H16l1 2V5H-17z",
        "",
        "M-16 0H1M-11-7v6M-4-7v6M5-4.3h2.5l1.2 2.8H5z",
        _wheels(5.6, 3.4, -9.5, 11.5),
    ),
    "wagon": (
        "M-18-3h17l-1.5 6h-14zM-16.5-3.5q7-7 14 0zM3-1q0-2 3-2h5l3-5 .5-1.5 1 1.5L18.5-4l-1 1-2.5-1-1.5 4"
        "v9H12V3H7L5.5 6V9H4V4z",
        "M-3 1L5 0",
        "",
        _wheels(5.4, 3.6, -14, -5.5),
    ),
    "half-track": (
        "M-18 0l2.5-6H5L8-3l8.5 1.5L17.5 4H-16zM-14 3.5H4a2.7 2.7 0 0 1 0 5.5H-14a2.7 2.7 0 0 1 0-5.5z",
        "M1-6v-2.5M-1-8.5h8",
        "M-16-.5H15",
        _wheels(6.2, 2, -13.5, -9, -4.5, 0, 4) + _wheels(5.8, 3.2, 12.5),
    ),
    "armoured-car": (
        "M-16 1l3-4H7l8 3 1 3-3 2H-14zM-6-3l1.5-5h7L5-3z",
        "M3-5.8h9",
        "M-13 0H12M-5-3H4",
        _wheels(5.2, 3.8, -9, 9),
    ),
    "light-tank": (
        "M-13 2l1-3.5H6L13 2zM-5-1.5l1-5h7.5l1.5 5zM-11 2.5H11a3 3 0 0 1 1 5L9 9H-9l-3-1.5a3 3 0 0 1 1-5z",
        "M3-4.2h8",
        "M-4-1.5h8",
        _wheels(6, 2.1, -8, -2.7, 2.7, 8),
    ),
    "medium-tank": (
        "M-17 2l3-4H8L16 2zM-6.5-2l2-5.5h2v-1.3h3.5v1.3H4l3 2V-2z"
        "M-15 2.5H14a2.6 2.6 0 0 1 1.5 4L11 9.3H-12l-4.5-2.8a2.6 2.6 0 0 1 1.5-4z",
        "M5-4.8h13",
        "M-6-2H7",
        _wheels(6, 2.3, -11, -5.7, -0.4, 4.9, 10.2),
    ),
    "heavy-tank": (
        "M-18 1.5V-3H11v1.5l5 1v2zM-11-3v-5.5h2V-10h4.5v1.5H3l2.5 1V-3zM16-7.3h2.5v3H16z"
        "M-16 2H14a3 3 0 0 1 1.5 4.7L12 9.5H-14l-3.5-2.8A3 3 0 0 1-16 2z",
        "M4-5.8h13",
        "M-11-3H6",
        _wheels(6.2, 2, -13, -8.2, -3.4, 1.4, 6.2, 11),
    ),
    "assault-gun": (
        "M-17 2V-1.5h7L-8.5-5.5H4L8-4V-1l7 1.5V2z"
        "M-15 2.5H13a2.6 2.6 0 0 1 1.5 4L11 9H-13l-3.5-2.5a2.6 2.6 0 0 1 1.5-4z",
        "M6-2.8h11.5M-6-6h3",
        "M-9-1H6",
        _wheels(6.3, 1.8, -12, -7.6, -3.2, 1.2, 5.6, 10),
    ),
    "tankette": (
        "M-12 2.5V-3H-2l1.5 1.5H7l4 4zM-1-1.5a2.8 3.4 0 0 1 5.6 0z"
        "M-10 3H9a2.6 2.6 0 0 1 1.3 4.3L7.5 9H-8l-3.3-1.7A2.6 2.6 0 0 1-10 3z",
        "M-9-3v-1.8h5",
        "M-11 0H7",
        _wheels(6.2, 2, -7, -0.5, 6),
    ),
    "bus": (
        "M-18-6q0-2 2-2H9q2 0 2.3 2l.5 4.5H17l1 2V5H-18z",
        "",
        "M-17 .6H11" + "".join(box(x, -6, 3.9, 4) for x in (-16, -10.7, -5.4, -0.1, 5.2)),
        _wheels(5.6, 3.4, -10, 12.5),
    ),
    "self-propelled-gun": (
        "M-17 2V-4.5l2-4H-3.5L0-1.5H9L15 2zM-4-6.5L12.5-10.4l.5 2.2L-3-3.5z"
        "M-15 2.5H13a2.6 2.6 0 0 1 1.5 4L11 9H-13l-3.5-2.5a2.6 2.6 0 0 1 1.5-4z",
        "M11-9l6-1.4",
        "M-16-1.5H0M-9-8v6",
        _wheels(6.1, 2.3, -11, -5.8, -0.6, 4.6, 9.8),
    ),
    "dive-bomber": (
        "M0-10q1.7.6 1.7 4L.7 9H-.7L-1.7-6q0-3.4 1.7-4zM-17.5-2.2L-5-5H5l12.5 2.8v2L5 1.8 0 .8-5 1.8-17.5-.2z"
        "M-6 6.8H6v2.7H-6zM-6-4v-3l1-1.2 1 1.2v3zM4-4v-3l1-1.2L6-7v3z",
        "",
        "M-5-4.5v6M5-4.5v6M0-4v5",
        [],
    ),
    "fighter-bomber": (
        "M0-10.4q2.2.6 2.2 4L.7 10H-.7L-2.2-6.4q0-3.4 2.2-4z"
        "M-16-2.5q2-3 16-3t16 3q-2 3-16 4-14-1-16-4zM-6 8.6Q0 4.5 6 8.6 0 10.4-6 8.6z",
        "M-10.5-4v-3.5M-7-5v-3.5M7-5v-3.5M10.5-4v-3.5",
        "M0-3v3.5" + disc(-11, -2.4, 1.3) + disc(11, -2.4, 1.3),
        [],
    ),
    "observation-plane": (
        "M-1.4-9h2.8L.5 9h-1zM-16-5.8H16a2.2 2.2 0 0 1 0 4.4H-16a2.2 2.2 0 0 1 0-4.4z"
        "M-4.5 6.5h9l.8 2.5H-5.3z",
        "M-3.5-9.8h7",
        "M-16-2.6h8M8-2.6h8" + box(-1, -5, 2, 3),
        [],
    ),
    "minefield": (
        "",
        "".join(f"M{x - 4}-5l4 6 4-6" for x in (-12, 0, 12)),
        "",
        _wheels(3.5, 4.4, -12, 0, 12),
    ),
    "block": (
        box(-18, 7, 36, 2),
        "".join(f"M{x - 5} 7l10-14m0 14l-10-14m5-1v15" for x in (-12, 0, 12)),
        "",
        [],
    ),
    "fortification": (
        "M-18 9l4-6V-3q0-5 6-5H6q5 0 6 5v6l5 6z",
        "M11-1.5h7",
        box(1, -3, 11, 3) + "M-13 3.5H12M-6-7v10",
        [],
    ),
}

# The higher the rank, the more on its shoulder strap. Ranks not listed have one pip.
_PIPS: Final = {"CAPT": 2, "MAJ": 3, "LT COL": 4, "LTC": 4, "COL": 5}
_CHEVRONS: Final = {"CPL": 2, "SGT": 3}

_HEADQUARTERS: Final = "headquarters"

LEADERS: Final = ("leader", "kommissar")
SYMBOLS: Final = (*_BOXES, *_SIDE_VIEWS, _HEADQUARTERS, *LEADERS)


def symbol(name: str, ink: str, card: str) -> str:
    """`card` is the counter's colour. An unknown symbol is an empty box."""
    if name in _SIDE_VIEWS:
        body, struts, details, wheels = _SIDE_VIEWS[name]
        tyres = "".join(disc(*wheel) for wheel in wheels)
        return (
            "".join(shape(f"M{part}", ink) for part in body.split("M")[1:])
            + line(struts, ink, 1.5)
            + line(details, card, 0.55)
            + shape(tyres, ink, stroke=card, stroke_width=0.6)
            + shape("".join(disc(x, y, radius * 0.33) for x, y, radius in wheels), card)
        )
    if name == _HEADQUARTERS:
        flag = box(-10, -9.5, 21, 12.5)
        return (
            line("M-10-9.5V10", ink, 1.6)
            + shape(flag, mix(card, WHITE, 0.62), stroke=INK, stroke_width=1.3)
            + shape(box(-10, -9.5, 21, 3.6), INK)
        )
    ruled, filled = _BOXES.get(name, ("", ""))
    frame = box(-12, -8, 24, 16)
    return shape(frame, mix(card, WHITE, 0.62)) + line(frame + ruled, INK, 1.3) + shape(filled, INK)


def rank_device(name: str, rank: str, card: str) -> str:
    """A shoulder strap, 28 by 10. A kommissar's is dark and bears a bar."""
    strap = "M-14-5H10l4 5-4 5H-14z"
    if name == "kommissar":
        return shape(strap, "#7d1a14", stroke=INK, stroke_width=0.8) + shape(box(-10, -1.5, 18, 3), WHITE)
    rank = rank.upper()
    count = _CHEVRONS.get(rank) or _PIPS.get(rank, 1)
    spacing = min(6.5, 22 / count)
    xs = [spacing * (i - (count - 1) / 2) - 1.3 for i in range(count)]
    if rank in _CHEVRONS:
        device = line("".join(f"M{x - 1.5:.1f}-3.4l3 3.4-3 3.4" for x in xs), INK, 1.7)
    else:
        device = shape("".join(f"M{x:.1f}-3l2.4 3-2.4 3-2.4-3z" for x in xs), INK)
    return shape(strap, mix(card, WHITE, 0.62), stroke=INK, stroke_width=0.8) + device
