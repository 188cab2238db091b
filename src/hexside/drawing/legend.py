"""The key to the map and the counters, drawn by the code that draws them."""

from collections.abc import Sequence
from typing import Final

from hexside.board.grid import Grid
from hexside.board.map import Map, River
from hexside.drawing.colours import INK, WHITE
from hexside.drawing.counters import COUNTER, TURNED, counter_svg
from hexside.drawing.courses import Courses
from hexside.drawing.flags import flag_svg
from hexside.drawing.hexes import centre
from hexside.drawing.markers import markers_svg
from hexside.drawing.marks import MARKS
from hexside.drawing.sheet import terrain
from hexside.drawing.svg import SERIF, box, document, element, group, line, placed, shape, text
from hexside.engine.views import Face, Marker, Value

_ACROSS: Final = 6
_CELL: Final = 100
_SWATCH: Final = 84
_GREY: Final = "#8f9a94"
_CAPTIONS: Final = {
    "opportunity": "Has used\nopportunity fire",
    "crossing": "Crossing a river",
    "hidden": "Hidden from\nthe enemy",
    TURNED: "Disrupted, where\ncounters are turned",
}

# A picture about 0,0, and its caption.
_Entry = tuple[str, str]


def legend_svg() -> str:
    """A whole SVG document."""
    y, parts = 0, []
    sections = {"Terrain": _terrain(), "Markers": _markers(), "Counters": _counters(), "Marks": _marks()}
    for heading, entries in sections.items():
        parts.append(text(heading, 8, y + 26, font_size=17, font_weight="bold", text_anchor="start"))
        parts.append(line(f"M8 {y + 33}H{_ACROSS * _CELL - 8}", INK, 0.6))
        y += 38
        for first in range(0, len(entries), _ACROSS):
            row = entries[first : first + _ACROSS]
            for column, (picture, caption) in enumerate(row):
                lines = [text(words, 0, 48 + 13 * n) for n, words in enumerate(caption.split("\n"))]
                parts.append(placed((column + 0.5) * _CELL, y + 36, picture, *lines))
            y += 94 + 13 * max(caption.count("\n") for _, caption in row)
    width, height = _ACROSS * _CELL, y + 6
    key = group(*parts, font_family=SERIF, font_size=11, text_anchor="middle", fill=INK)
    return document(width, height, "Key", shape(box(0, 0, width, height), WHITE), key)


def _swatch(kind: str = "clear", level: int = 0, river: str = "", road: bool = False) -> str:
    """The middle hex of a small map."""
    grid = Grid(3, 3)
    middle = grid.at(2, 2)
    ground = [kind if hex_ == middle else "clear" for hex_ in range(grid.size)]
    levels = [level if hex_ == middle else max(0, level - 1) for hex_ in range(grid.size)]
    roads = [[grid.at(1, 2), middle, grid.at(3, 3)]] if road else []
    rivers = [River("", river, [grid.at(2, 1), middle, grid.at(2, 3)])] if river else []
    map_ = Map("", grid, ground, levels, roads, rivers, [])
    corner = centre(grid, middle) - complex(_SWATCH, _SWATCH) / 2
    view = f"{corner.real:.0f} {corner.imag:.0f} {_SWATCH} {_SWATCH}"
    picture = element("svg", terrain(map_, Courses(map_)), x=-34, y=-34, width=68, height=68, viewBox=view)
    return picture + line(box(-34, -34, 68, 68), INK, 0.5)


def _terrain() -> list[_Entry]:
    return [
        *(
            (_swatch(kind), kind.capitalize())
            for kind in ("clear", "woods", "field", "swamp", "beach", "sea")
        ),
        (_swatch("town", road=True), "Town"),
        (_swatch(level=1), "Hill, level 1"),
        (_swatch(level=2), "Hill, level 2"),
        (_swatch(road=True), "Road"),
        (_swatch(river="minor"), "Minor river"),
        (_swatch(river="major"), "Major river"),
        (_swatch(river="major", road=True), "Bridge"),
        (placed(-10, 18, flag_svg(_GREY), scale=1.6), "Objective, held"),
        (placed(-10, 18, flag_svg(None), scale=1.6), "Objective,\nheld by nobody"),
    ]


def _markers() -> list[_Entry]:
    samples = [
        ("smoke", "", "Smoke"),
        ("wreck", "", "Wreck"),
        ("entrenchment", "", "Entrenchment"),
        ("minefield", "?", "Minefield,\nface down"),
        ("minefield", "(2)", "Your own,\nstill face down"),
        ("minefield", "2", "Minefield\nof strength 2"),
    ]
    return [
        (
            _swatch()
            + placed(
                0, 0, markers_svg([Marker(hex="", kind=kind, text=words, title="", rule="")]), scale=0.78
            ),
            caption,
        )
        for kind, words, caption in samples
    ]


def _counter(symbol: str, name: str, values: Sequence[Value] = (), mark: str = "") -> str:
    face = Face(
        colour=_GREY,
        symbol=symbol,
        name=name,
        tag="",
        values=[*values],
        reduced=mark == "reduced",
        marks=[mark],
    )
    return placed(-COUNTER * 0.6, -COUNTER * 0.6, counter_svg(face), scale=1.2)


def _counters() -> list[_Entry]:
    morale = Value(text="9", corner="top-right", style="ring")
    bonuses = [
        Value(text="1", corner="bottom-left", style="dark"),
        Value(text="2", corner="bottom-right", style="dark"),
    ]
    samples: list[tuple[str, str, list[Value], str]] = [
        (
            "infantry",
            "INF",
            [Value(text="5-3", corner="bottom-left", style="dark")],
            "Direct fire:\nstrength-range",
        ),
        (
            "mortar",
            "81mm",
            [Value(text="8-10", corner="bottom-left", style="light")],
            "Bombardment:\nstrength-range",
        ),
        (
            "anti-tank-gun",
            "50mm",
            [Value(text="4-6", corner="bottom-right", style="boxed")],
            "Anti-tank fire:\nstrength-range",
        ),
        ("truck", "Truck", [Value(text="12", corner="top-right", style="dark")], "Movement\nallowance"),
        ("medium-tank", "Tank", [Value(text="3", corner="top-left", style="shield")], "Armour"),
        ("leader", "CAPT", [morale, *bonuses], "Morale 9,\nfire bonus 1,\nmorale bonus 2"),
    ]
    return [(_counter(symbol, name, values), caption) for symbol, name, values, caption in samples]


def _marks() -> list[_Entry]:
    vehicles = {"loaded": ("truck", "Truck"), "tank-leader": ("medium-tank", "Tank")}
    return [
        (
            _counter(*vehicles.get(mark, ("infantry", "INF")), mark=mark),
            _CAPTIONS.get(mark, mark.replace("-", " ").capitalize()),
        )
        for mark in ("reduced", *MARKS, TURNED)
    ]
