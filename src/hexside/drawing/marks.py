"""What has happened to a piece, drawn round the edge of its counter and clear of its values."""

from typing import Final

from hexside.drawing.colours import EARTH, INK, RED, WATER_INK, WHITE, YELLOW
from hexside.drawing.curves import polygon
from hexside.drawing.svg import box, disc, element, line, placed, shape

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


def marks(names: list[str]) -> str:
    """Badges go down the right edge and then up the left, closer together when there are many."""
    drawn = "".join(edging for name, edging in _EDGINGS.items() if name in names)
    badges = [badge for name, badge in _BADGES.items() if name in names]
    each_side = max(2, (len(badges) + 1) // 2)
    for index, badge in enumerate(badges):
        left, place = divmod(index, each_side)
        down = 10 * place / (each_side - 1)
        drawn += placed(1, 29.5 - down, badge) if left else placed(47, 19.5 + down, badge)
    return drawn
