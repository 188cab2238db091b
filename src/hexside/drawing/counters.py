"""A counter: the card, its picture and name, the values in its corners, and its marks."""

from typing import Final

from hexside.drawing.colours import INK, RED, WHITE, YELLOW, ink_on, mix
from hexside.drawing.marks import marks
from hexside.drawing.svg import SANS, Attribute, box, disc, element, group, line, placed, shape, text
from hexside.drawing.symbols import LEADERS, rank_device, symbol
from hexside.engine.views import Face, Value

COUNTER: Final = 48
_MIDDLE: Final = COUNTER / 2
TURNED: Final = "turned"
_TURN: Final = "translate(24 24)rotate(45)scale(.88)translate(-24 -24)"
_MARGIN: Final = 2.4
_FIGURES: Final = 11.5
_BASELINES: Final = {"top": 11.4, "middle": 25, "bottom": 44.8}
_LONGEST_NAME: Final = 14

# Widths in bold Arial, as shares of the font's size. Any other letter is about as wide as a figure.
_LETTER_WIDTHS: Final = dict.fromkeys("ABCDGHKNOQRUVXY", 0.72) | dict.fromkeys("MWmw", 0.87)
_LETTER_WIDTHS.update(dict.fromkeys(" -.,:()/Iijlt", 0.3))


def counter_svg(face: Face) -> str:
    """A `<g>` that fills 0..COUNTER square. Marks overhang it by up to 4, and turned corners by 6."""
    card = face["colour"]
    ink = ink_on(card)
    if "acted" in face["marks"]:
        card = mix(card, INK, 0.24)
    if "hidden" in face["marks"]:
        card = mix(card, ink_on(ink), 0.45)
    turned = TURNED in face["marks"]
    band = shape(box(0.8, 15.5, COUNTER - 1.6, 10.5), ink_on(ink), fill_opacity=0.75)
    return group(
        _card(card),
        band if face["reduced"] else "",
        _leader(face, ink, card) if face["symbol"] in LEADERS else _unit(face, ink, card),
        _fitted(face["tag"][:2], _MIDDLE, 8.6, 7.6, 10, fill=ink, font_weight="normal"),
        *(_value(value, _room(value, face["values"]), ink) for value in face["values"]),
        marks([mark for mark in face["marks"] if not (turned and mark == "disrupted")]),
        transform=_TURN if turned else None,
        font_family=SANS,
        font_weight="bold",
        text_anchor="middle",
        stroke_linejoin="round",
    )


def _card(colour: str) -> str:
    return (
        element("rect", width=COUNTER, height=COUNTER, rx=4.2, fill=mix(colour, INK, 0.72))
        + element("rect", x=0.7, y=0.7, width=46.5, height=46.5, rx=3.6, fill=colour)
        + line("M1.3 44V4.4q0-3.1 3.1-3.1H44", WHITE, 1.1, stroke_opacity=0.45)
        + line("M46.6 4v39.5q0 3.1-3.1 3.1H4", INK, 1.2, stroke_opacity=0.28)
    )


def _width(words: str, size: float) -> float:
    return size * sum(_LETTER_WIDTHS.get(letter, 0.64 if letter.isupper() else 0.56) for letter in words)


def _fitted(words: str, x: float, y: float, size: float, room: float, **style: Attribute) -> str:
    """Words are held to their estimated width, so that the layout survives any font."""
    length = min(room, _width(words, size))
    return text(words, x, y, font_size=size, textLength=length, lengthAdjust="spacingAndGlyphs", **style)


def _unit(face: Face, ink: str, card: str) -> str:
    flanked = any(value["corner"].startswith("middle") for value in face["values"])
    picture = placed(_MIDDLE, 19.4, symbol(face["symbol"], ink, card), scale=0.6 if flanked else 0.88)
    return picture + _fitted(face["name"][:_LONGEST_NAME], _MIDDLE, 33.9, 7.2, 35, fill=ink)


def _leader(face: Face, ink: str, card: str) -> str:
    rank = _fitted(face["name"][:_LONGEST_NAME], _MIDDLE, 25.6, 12, 35, fill=ink)
    return rank + placed(_MIDDLE, 33, rank_device(face["symbol"], face["name"], card), scale=0.85)


def _natural_width(value: Value) -> float:
    fixed = {"shield": 9.6, "ring": 13.4}
    return fixed.get(value["style"], _width(value["text"], _FIGURES) + 2 * (value["style"] == "boxed"))


def _room(value: Value, values: list[Value]) -> float:
    """A value's width: narrower than is natural if its row would not otherwise fit."""
    row = value["corner"].split("-")[0]
    wanted = sum(_natural_width(other) for other in values if other["corner"].startswith(row))
    available = COUNTER - 2 * _MARGIN - 2 if row == "bottom" else 26
    return _natural_width(value) * min(1, available / max(1, wanted))


def _value(value: Value, room: float, ink: str) -> str:
    row, side = value["corner"].split("-")
    x = _MARGIN + room / 2 if side == "left" else COUNTER - _MARGIN - room / 2
    y, words = _BASELINES[row], value["text"]

    def plate(colour: str) -> str:
        return element(
            "rect", x=x - room / 2 - 0.5, y=y - 9.3, width=room + 1, height=10.6, rx=2, fill=colour
        )

    match value["style"]:
        case "boxed":
            return plate(YELLOW) + _fitted(words, x, y, _FIGURES, room - 1, fill=RED)
        case "shield":
            shield = placed(x, y, shape("M-4.8-9h9.6v6q0 3.2-4.8 4.8q-4.8-1.6-4.8-4.8z", ink))
            return shield + _fitted(words, x, y - 0.7, 9.6, 7.6, fill=ink_on(ink))
        case "ring":
            ring = shape(disc(x, y - 2.4, 6.6), WHITE, stroke=INK, stroke_width=0.9)
            return ring + _fitted(words, x, y + 1.4, 10.5, 10, fill=INK)
        case "light":
            return _fitted(
                words, x, y, _FIGURES, room, fill=WHITE, stroke=INK, stroke_width=1.7, paint_order="stroke"
            )
        case _:
            # Black and white figures mean different things, so on a dark card black ones get a plate.
            return ("" if ink == INK else plate(WHITE)) + _fitted(words, x, y, _FIGURES, room, fill=INK)
