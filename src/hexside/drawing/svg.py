"""Writing SVG. Every attribute and every text is escaped here."""

import re
from html import escape
from typing import Final

SERIF: Final = "Georgia,'Times New Roman','Liberation Serif',serif"
SANS: Final = "Arial,Helvetica,'Liberation Sans',sans-serif"

_ILLEGAL_IN_XML: Final = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Attribute = str | float | None


def number(value: float, places: int = 1) -> str:
    return f"{round(value, places) + 0.0:g}"


def _escaped(words: str) -> str:
    return escape(_ILLEGAL_IN_XML.sub("", words), quote=False).replace('"', "&quot;")


def element(name: str, *children: str, **attributes: Attribute) -> str:
    """`stroke_width=2` is written `stroke-width="2"`, and an attribute that is None is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_escaped(value) if isinstance(value, str) else number(value, 2)}"'
        for key, value in attributes.items()
        if value is not None
    )
    content = "".join(children)
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def group(*children: str, **attributes: Attribute) -> str:
    return element("g", *children, **attributes) if any(children) else ""


def shape(outline: str, fill: str, **attributes: Attribute) -> str:
    return element("path", d=outline, fill=fill, **attributes) if outline else ""


def line(course: str, colour: str, width: float, **attributes: Attribute) -> str:
    return shape(course, "none", stroke=colour, stroke_width=width, **attributes)


def text(words: str, x: float, y: float, **attributes: Attribute) -> str:
    return element("text", _escaped(words), x=x, y=y, **attributes) if words else ""


def placed(x: float, y: float, *children: str, turn: float = 0, scale: float = 1) -> str:
    """Move a drawing's origin to x, y, and turn it clockwise by so many degrees."""
    transform = f"translate({number(x)} {number(y)})"
    if turn:
        transform += f"rotate({number(turn)})"
    if scale != 1:
        transform += f"scale({number(scale, 2)})"
    return group(*children, transform=transform)


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{number(x)} {number(y)}h{number(width)}v{number(height)}h{number(-width)}z"


def disc(x: float, y: float, radius: float) -> str:
    r, across = number(radius, 2), number(2 * radius, 2)
    return f"M{number(x - radius, 2)} {number(y)}a{r} {r} 0 1 1 {across} 0a{r} {r} 0 1 1-{across} 0z"


def document(width: float, height: float, title: str, *children: str, corner: complex = 0j) -> str:
    """`corner` is the point of the drawing that lies at the top left."""
    return element(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(number(value, 2) for value in (corner.real, corner.imag, width, height)),
        role="img",
        aria_label=title,
        stroke_linejoin="round",
    )
