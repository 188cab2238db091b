"""A counter: the card, its picture and name, the values in its corners, and its marks."""

from typing import Final

from hexside.drawing.colours import INK, RED, WHITE, YELLOW, ink_on, mix
from hexside.drawing.marks import die_face, facing_arrow, marks
from hexside.drawing.svg import SANS, Attribute, box, disc, element, group, line, placed, shape, text
from hexside.drawing.symbols import LEADERS, rank_device, symbol
from hexside.engine.views import Face, Value

COUNTER: Final = 48
_MIDDLE: Final = COUNTER / 2
TURNED: Final = "turned"
_TURN: Final = "translate(24 24)rotate(45)scale(.88)translate(-24 -24)"
_MARGIN: Final = 2.4
_FIGURES: Final = 11.5
_LETTERS: Final = 9.5
_BASELINES: Final = {"top": 11.4, "middle": 25, "bottom": 44.8}
_LONGEST_NAME: Final = 14

# Widths in bold Arial, as shares of the font's size. Any other letter is about as wide as a figure.
_LETTER_WIDTHS: Final = dict.fromkeys("ABCDGHKNOQRUVXY", 0.72) | dict.fromkeys("MWmw", 0.87)
_LETTER_WIDTHS.update(dict.fromkeys(" -.,:()/Iijlt", 0.3))


def counter_svg(face: Face) -> str:
    """A `<g>` that fills 0..COUNTER square. Marks overhang it by up to 5, and a facing by 12."""
    card = face["colour"]
    ink = ink_on(card)
    if "acted" in face["marks"]:
        card = mix(card, INK, 0.24)
    if "hidden" in face["marks"] or "dispersed" in face["marks"]:
        card = mix(card, ink_on(ink), 0.45)
    turned = TURNED in face["marks"]
    band = shape(box(0.8, 15.5, COUNTER - 1.6, 10.5), ink_on(ink), fill_opacity=0.75)
    return group(
        _card(card),
        band if face["reduced"] else "",
        _leader(face, ink, card) if face["symbol"] in LEADERS else _unit(face, ink, card),
        _tag(face, ink),
        *(_value(value, _room(value, face["values"]), ink) for value in face["values"]),
        marks([m for m in face["marks"] if not (turned and m == "disrupted")], beside_die="die" in face),
        placed(2.4, 20, die_face(face["die"])) if "die" in face else "",
        facing_arrow(face["facing"]) if "facing" in face else "",
        transform=_TURN if turned else None,
        font_family=SANS,
        font_weight="bold",
        text_anchor="middle",
        stroke_linejoin="round",
    )


def is_classed(face: Face) -> bool:
    """Whether it bears a weapon class between its top figures."""
    return any(value["corner"] == "top-middle" for value in face["values"])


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


def _tag(face: Face, ink: str) -> str:
    """At the top, unless a value stands there."""
    if not is_classed(face):
        return _fitted(face["tag"][:2], _MIDDLE, 8.6, 7.6, 10, fill=ink, font_weight="normal")
    if not face["tag"]:
        return ""
    plate = element("rect", x=18, y=37, width=12, height=8, rx=4, fill=ink_on(ink), fill_opacity=0.55)
    return plate + _fitted(face["tag"][:3], _MIDDLE, 43.6, 7.2, 10, fill=ink, font_weight="normal")


def _unit(face: Face, ink: str, card: str) -> str:
    flanked = any(value["corner"].startswith("middle") for value in face["values"])
    y, scale = (20.6, 0.78) if is_classed(face) else (19.4, 0.88)
    picture = placed(_MIDDLE, y, symbol(face["symbol"], ink, card), scale=0.6 if flanked else scale)
    return picture + _fitted(face["name"][:_LONGEST_NAME], _MIDDLE, 33.9, 7.2, 35, fill=ink)


def _leader(face: Face, ink: str, card: str) -> str:
    rank = _fitted(face["name"][:_LONGEST_NAME], _MIDDLE, 25.6, 12, 35, fill=ink)
    return rank + placed(_MIDDLE, 33, rank_device(face["symbol"], face["name"], card), scale=0.85)


def _size(value: Value) -> float:
    return _LETTERS if value["corner"] == "top-middle" else _FIGURES


def _natural_width(value: Value) -> float:
    fixed = {"shield": 9.6, "ring": 13.4}
    return fixed.get(value["style"], _width(value["text"], _size(value)) + 2 * (value["style"] == "boxed"))


def _room(value: Value, values: list[Value]) -> float:
    """A value's width: narrower than is natural if its row would not otherwise fit."""
    row = value["corner"].split("-")[0]
    if row == "top" and any(other["corner"] == "top-middle" for other in values):
        return min(_natural_width(value), 13.2)
    wanted = sum(_natural_width(other) for other in values if other["corner"].startswith(row))
    available = COUNTER - 2 * _MARGIN - 2 if row == "bottom" else 26
    return _natural_width(value) * min(1, available / max(1, wanted))


def _value(value: Value, room: float, ink: str) -> str:
    row, side = value["corner"].split("-")
    x = {"left": _MARGIN + room / 2, "middle": _MIDDLE, "right": COUNTER - _MARGIN - room / 2}[side]
    y, words, size = _BASELINES[row] - 0.9 * (side == "middle"), value["text"], _size(value)

    def plate(colour: str) -> str:
        return element(
            "rect", x=x - room / 2 - 0.5, y=y - 9.3, width=room + 1, height=10.6, rx=2, fill=colour
        )

    match value["style"]:
        case "boxed":
            return plate(YELLOW) + _fitted(words, x, y, size, room - 1, fill=RED)
        case "shield":
            shield = placed(x, y, shape("M-4.8-9h9.6v6q0 3.2-4.8 4.8q-4.8-1.6-4.8-4.8z", ink))
            return shield + _fitted(words, x, y - 0.7, 9.6, 7.6, fill=ink_on(ink))
        case "ring":
            ring = shape(disc(x, y - 2.4, 6.6), WHITE, stroke=INK, stroke_width=0.9)
            return ring + _fitted(words, x, y + 1.4, 10.5, 10, fill=INK)
        case "light":
            return _fitted(
                words, x, y, size, room, fill=WHITE, stroke=INK, stroke_width=1.7, paint_order="stroke"
            )
        case _:
            # Black and white figures mean different things, so on a dark card black ones get a plate.
            return ("" if ink == INK else plate(WHITE)) + _fitted(words, x, y, size, room, fill=INK)
