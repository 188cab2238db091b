"""What has happened to a piece, drawn round the edge of its counter and clear of its values."""

from typing import Final

from hexside.drawing.colours import EARTH, INK, RED, WATER_INK, WHITE, YELLOW, ink_on
from hexside.drawing.curves import polygon
from hexside.drawing.svg import box, disc, element, line, placed, shape
from hexside.engine.views import Die

_FRAME: Final = box(-1.2, -1.2, 50.4, 50.4)
_RIM: Final = box(0.8, 0.8, 46.4, 46.4)
_SAW: Final = polygon(
    24 + 24j + complex(4 * step - 24, -28 if step % 2 else -24.8) * 1j**side
    for side in range(4)
    for step in range(13)
)
_BURST: Final = polygon((4.3 if ray % 2 else 1.9) * 1j ** (ray / 4) for ray in range(16))
_JAWS: Final = "".join(
    polygon(
        24 + 24j + corner * 1j**side
        for corner in (-28 - 28j, -13 - 28j, -16 - 23.5j, -23.5 - 23.5j, -23.5 - 16j, -28 - 13j)
    )
    for side in range(4)
)
_BATTLEMENTS: Final = "".join(
    polygon(24 + 24j + (complex(x, -28) + corner) * 1j**side for corner in (0, 11, 11 + 4.6j, 4.6j))
    for side in range(4)
    for x in (-28, -13, 2, 17)
)
_SLASHES: Final = "".join(f"M{x} 27l9-14" for x in range(1, 40, 7))
_WING: Final = "M24 0l-3-4.6H8l2 2.3h3L14.5 0zM24 0l3-4.6h13l-2 2.3h-3L33.5 0z"
_CONCRETE: Final = "#b9b7b0"
_PIPS: Final = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_PURPLE: Final = "#5b1f7a"
_WAVES: Final = "M0 48.7q3-3 6 0" + "t6 0" * 7


def _sandbags(xs: range, fill: str) -> str:
    return "".join(
        element("rect", x=x, y=46.4, width=10, height=5.2, rx=2.5, fill=fill, stroke=INK, stroke_width=0.7)
        for x in xs
    )


def _badge(colour: str, picture: str) -> str:
    return shape(disc(0, 0, 4.7), colour, stroke=INK, stroke_width=0.6) + picture


# In the order of drawing.
_EDGINGS: Final = {
    "hidden": line(_RIM, WHITE, 1.8) + line(_RIM, INK, 1.8, stroke_dasharray="3.4 2.4"),
    "disrupted": line(_FRAME, INK, 3.8) + line(_FRAME, YELLOW, 2.8, stroke_dasharray="6 2.4"),
    "demoralized": shape(_SAW + box(0.6, 0.6, 46.8, 46.8), "#e0281c", fill_rule="evenodd")
    + line(_SAW, INK, 0.6),
    "isolated": shape(_JAWS, _PURPLE, stroke=WHITE, stroke_width=0.8),
    "routed": line(_FRAME, WHITE, 3.6) + line(_SAW, RED, 1.8),
    "inside": line(_FRAME, INK, 2.4) + shape(_BATTLEMENTS, _CONCRETE, stroke=INK, stroke_width=0.8),
    "dispersed": line(_RIM, INK, 3)
    + line(_RIM, YELLOW, 1.8)
    + line(_SLASHES, INK, 2.8)
    + line(_SLASHES, YELLOW, 1.7),
    "afloat": shape("M-4 46.4H52l-5 6H-1z", WATER_INK, stroke=WHITE, stroke_width=0.8)
    + line("M3 49.8q2.5-2 5 0" + "t5 0" * 7, WHITE, 0.9),
    "flying": shape(_WING, WHITE, stroke=INK, stroke_width=0.7),
    "digging": _sandbags(range(-1, 40, 20), WHITE),
    "dug-in": _sandbags(range(-1, 40, 10), "#b08a55"),
    "crossing": line(_WAVES, WHITE, 3.6) + line(_WAVES, WATER_INK, 2.2),
    "tank-leader": shape("M17-3.6h15l-3 2.7 3 2.7h-15z", WHITE, stroke=INK, stroke_width=0.7)
    + shape(box(17, -3.6, 5, 5.4), INK),
}

_BADGES: Final = {
    "moving": _badge("#1d5fa8", shape("M-3.3-1.2h3v-2.2l4 3.4-4 3.4v-2.2h-3z", WHITE)),
    "firing": _badge(RED, shape(_BURST, YELLOW)),
    "acted": _badge(INK, line("M-2.6 0l1.9 2.1 3.3-4.2", WHITE, 1.5)),
    "fired": _badge(WHITE, shape(_BURST, RED) + shape(disc(0, 0, 1.1), WHITE)),
    "plotted": _badge(YELLOW, line("M0-3.4L3.1 2H-3.1z", INK, 0.9) + shape(disc(0, 0.2, 0.9), INK)),
    "working": _badge("#f59b2e", line("M-2.6 2.9L1.6-1.7M-1.6-3.1Q2.6-2.9 3.2 1.3", INK, 1.2)),
    "routed": _badge(RED, line("M-2 3.4V-3", WHITE, 0.9) + shape("M-2-3h5L2-1.2 3 .6h-5z", WHITE)),
    "opportunity": _badge("#f59b2e", line(disc(0, 0, 2.3) + "M-4 0h8M0-4v8", INK, 0.9)),
    "spotted": _badge(
        WHITE, line("M-3.8 0q3.8-4.4 7.6 0q-3.8 4.4-7.6 0z", INK, 0.8) + shape(disc(0, 0, 1.4), RED)
    ),
    "hidden": _badge(WHITE, line("M-3.5-1.2q3.5 3.6 7 0M-2.2.3l-.9 1.6M0 .8v1.9M2.2.3l.9 1.6", INK, 0.9)),
    "loaded": _badge(
        EARTH, shape(box(-2.7, -2.5, 5.4, 5), WHITE) + line("M-2.7-2.5l5.4 5m0-5l-5.4 5", EARTH, 0.8)
    ),
    "aboard": _badge(
        "#2f6b3c", shape(box(-3.2, -2.4, 6.4, 3.2) + disc(-1.8, 2.2, 1.1) + disc(1.8, 2.2, 1.1), WHITE)
    ),
}

MARKS: Final = tuple(_EDGINGS | _BADGES)


def marks(names: list[str], *, beside_die: bool = False) -> str:
    """Badges go down the right edge and then up the left, closer together when there are many.

    A die leaves room for only one on the left.
    """
    drawn = "".join(edging for name, edging in _EDGINGS.items() if name in names)
    badges = [badge for name, badge in _BADGES.items() if name in names]
    each_side = max(2, len(badges) - 1 if beside_die else (len(badges) + 1) // 2)
    for index, badge in enumerate(badges):
        left, place = divmod(index, each_side)
        down = (10 + 4 * (beside_die and each_side > 2)) * place / (each_side - 1)
        drawn += placed(1, 29.5 + 2 * beside_die - down, badge) if left else placed(47, 19.5 + down, badge)
    return drawn


def die_face(die: Die) -> str:
    """12 square, about 0,0."""
    spots = [divmod(int(spot), 3) for spot in _PIPS.get(die["pips"], "")]
    pips = "".join(disc(3.1 * (column - 1), 3.1 * (row - 1), 1.3) for row, column in spots)
    rims = [
        element("rect", x=-half, y=-half, width=2 * half, height=2 * half, rx=half - 3.6, fill=fill)
        for half, fill in ((6.9, WHITE), (6.2, INK), (5.6, die["colour"]))
    ]
    return "".join(rims) + shape(pips, ink_on(die["colour"]))


def facing_arrow(hexside: int) -> str:
    """On the counter's edge, where a line from its middle to that hexside leaves it."""
    way = -1j * 1j ** (hexside * 2 / 3)
    at = 24 + 24j + way * 24 / max(abs(way.real), abs(way.imag))
    head = shape("M0-12L4.6-4H1.6V1h-3.2v-5h-3z", RED, stroke=WHITE, stroke_width=1.8, paint_order="stroke")
    return placed(at.real, at.imag, head, turn=60 * hexside)
