"""A counter: the card, its picture and name, the values in its corners, and its marks."""

from typing import Final

from hexside.drawing.colours import INK, RED, WHITE, YELLOW, ink_on, mix
from hexside.drawing.marks import marks
from hexside.drawing.svg import SANS, Attribute, box, disc, element, group, line, placed, shape, text
from hexside.drawing.symbols import LEADERS, rank_device, symbol
from hexside.engine.views import Face, Value

COUNTER: Final = 48
_MIDDLE: Final = COUNTER / 2
_MARGIN: Final = 2.6
_FIGURES: Final = 12
_BASELINES: Final = {"top": 12.2, "middle": 28.4, "bottom": 44.2}


def counter_svg(face: Face) -> str:
    """A `<g>` that fills 0..COUNTER square. Marks overhang it by up to 4."""
    card = face["colour"]
    ink = ink_on(card)
    if "acted" in face["marks"]:
        card = mix(card, "#77777a" if ink == INK else "#333336", 0.6)
    return group(
        _card(card),
        shape(box(0.5, 18, COUNTER - 1, 12), WHITE if ink == INK else INK, fill_opacity=0.72)
        if face["reduced"]
        else "",
        _leader(face, ink, card) if face["symbol"] in LEADERS else _unit(face, ink, card),
        _tag(face, ink),
        *(_value(value, _room(value, face["values"]), ink) for value in face["values"]),
        marks(face["marks"]),
        font_family=SANS,
        font_weight="bold",
        text_anchor="middle",
        stroke_linejoin="round",
    )


def _card(colour: str) -> str:
    edge = mix(colour, INK, 0.72)
    return (
        element(
            "rect", x=0.4, y=0.4, width=47.2, height=47.2, rx=4, fill=colour, stroke=edge, stroke_width=0.8
        )
        + line("M1.4 44V4.5q0-3.1 3.1-3.1H44", WHITE, 1.1, stroke_opacity=0.5)
        + line("M46.6 4v39.5q0 3.1-3.1 3.1H4", INK, 1.3, stroke_opacity=0.3)
    )


def _width(words: str, size: float) -> float:
    """An estimate for bold Arial, to which the words are then fitted, so that any font keeps the layout."""
    return size * sum(
        0.3 if c in " -.,:()/Iijl" else 0.85 if c in "MWmw" else 0.68 if c.isupper() else 0.56 for c in words
    )


def _fitted(words: str, x: float, y: float, size: float, room: float, **style: Attribute) -> str:
    length = min(room, _width(words, size))
    return text(words, x, y, font_size=size, textLength=length, lengthAdjust="spacingAndGlyphs", **style)


def _corners(face: Face) -> set[str]:
    return {value["corner"] for value in face["values"]}


def _unit(face: Face, ink: str, card: str) -> str:
    corners = _corners(face)
    flanked = bool(corners & {"middle-left", "middle-right"})
    taken = {value["corner"]: _natural_width(value) + _MARGIN + 1 for value in face["values"]}
    left, right = (
        taken.get("top-left", 10 if face["tag"] else _MARGIN),
        COUNTER - taken.get("top-right", _MARGIN),
    )
    name = face["name"][:12]
    half = min(_width(name, 8), right - left) / 2
    x = min(max(_MIDDLE, left + half), right - half)
    return _fitted(name, x, 10.6, 8, max(8, right - left), fill=ink) + placed(
        _MIDDLE, 23.4, symbol(face["symbol"], ink, card), scale=0.65 if flanked else 1
    )


def _leader(face: Face, ink: str, card: str) -> str:
    device = rank_device(face["symbol"], face["name"], card)
    rank = _fitted(face["name"][:12], _MIDDLE, 25.4, 12, 35, fill=ink)
    return rank + placed(_MIDDLE, 32, device, scale=0.82)


def _tag(face: Face, ink: str) -> str:
    """In the top left corner, or just below the value that is there."""
    y = 20.4 if "top-left" in _corners(face) else 10.6
    x = 9 if "top-left" in _corners(face) else 6.4
    return _fitted(face["tag"][:2], x, y, 7, 7, fill=ink, font_weight="normal", font_style="italic")


def _natural_width(value: Value) -> float:
    if value["style"] == "shield":
        return 10
    if value["style"] == "ring":
        return 14
    return _width(value["text"], _FIGURES) + (2 if value["style"] == "boxed" else 0)


def _room(value: Value, values: list[Value]) -> float:
    """A value's width: narrower than is natural if its row would not otherwise fit."""
    row = value["corner"].split("-")[0]
    wanted = sum(_natural_width(other) for other in values if other["corner"].startswith(row))
    available = COUNTER - 2 * _MARGIN - 2 if row == "bottom" else 26
    return _natural_width(value) * min(1, available / max(1, wanted))


def _value(value: Value, room: float, ink: str) -> str:
    row, side = value["corner"].split("-")
    x = _MARGIN + room / 2 if side == "left" else COUNTER - _MARGIN - room / 2
    y, words, style = _BASELINES[row], value["text"], value["style"]
    if style == "boxed":
        plate = element(
            "rect", x=x - room / 2, y=y - 10.1, width=room + 0.6, height=11.6, rx=1.6, fill=YELLOW
        )
        return plate + _fitted(words, x + 0.3, y, _FIGURES, room - 2, fill=RED)
    if style == "shield":
        shield = placed(x, y, shape("M-5-9.6h10v6.4q0 3.6-5 5.4q-5-1.8-5-5.4z", ink))
        return shield + _fitted(words, x, y - 0.8, 10, 8, fill=ink_on(ink))
    if style == "ring":
        ring = shape(disc(x, y - 3, 6.8), WHITE, stroke=INK, stroke_width=0.9)
        return ring + _fitted(words, x, y + 0.9, 11, 10.5, fill=INK)
    if style == "light":
        return _fitted(
            words, x, y, _FIGURES, room, fill=WHITE, stroke=INK, stroke_width=1.9, paint_order="stroke"
        )
    if ink != INK:
        # Black and white figures mean different things, so dark ones stay dark, on a halo.
        return _fitted(
            words, x, y, _FIGURES, room, fill=INK, stroke=WHITE, stroke_width=2.2, paint_order="stroke"
        )
    return _fitted(words, x, y, _FIGURES, room, fill=INK)
