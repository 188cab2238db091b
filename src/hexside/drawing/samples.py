"""The key to the counters and markers, for each of the two ways in which counters are printed."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple, cast

from hexside.drawing.counters import COUNTER, TURNED, counter_svg, is_classed
from hexside.drawing.markers import markers_svg
from hexside.drawing.svg import placed
from hexside.drawing.swatches import Entry, swatch
from hexside.engine.views import Face, Marker, Value

GREY: Final = "#8f9a94"
_CAPTIONS: Final = {
    "opportunity": "Has used\nopportunity fire",
    "crossing": "Crossing a river",
    "hidden": "Hidden from\nthe enemy",
    "inside": "Inside a\nfortification",
    "working": "Engineer at work",
    "plotted": "Has plotted\nindirect fire",
    TURNED: "Disrupted, where\ncounters are turned",
}
_BEARERS: Final = {
    "loaded": ("truck", "Truck"),
    "tank-leader": ("medium-tank", "Tank"),
    "working": ("engineer", "ENG"),
    "plotted": ("artillery", "105mm"),
    "flying": ("dive-bomber", "Bomber"),
}
_SMOKE_AND_WRECK: Final = [("smoke", "", "Smoke"), ("wreck", "", "Wreck")]


class Samples(NamedTuple):
    markers: list[Entry]
    counters: list[Entry]
    marks: list[Entry]


def samples(faces: Iterable[Face]) -> Samples:
    """Those that explain counters like these."""
    return _with_weapon_classes() if any(map(is_classed, faces)) else _with_fire_values()


def _value(text: str, corner: str, style: str = "dark") -> Value:
    return cast(Value, {"text": text, "corner": corner, "style": style})


def _counter(symbol: str, name: str, values: Sequence[Value] = (), mark: str = "", **more: Any) -> str:
    face = Face(
        colour=GREY,
        symbol=symbol,
        name=name,
        tag="",
        values=[*values],
        reduced=mark == "reduced",
        marks=[mark],
    )
    return placed(-COUNTER * 0.6, -COUNTER * 0.6, counter_svg(cast(Face, face | more)), scale=1.2)


def _markers(*markers: tuple[str, str, str]) -> list[Entry]:
    """Each is a kind, its text and its caption."""
    grounds = {kind: swatch(kind) for kind in ("clear", "sea")}
    return [
        (
            grounds["sea" if kind in ("craft", "submerged") else "clear"]
            + placed(
                0, 0, markers_svg([Marker(hex="", kind=kind, text=text, title="", rule="")]), scale=0.78
            ),
            caption,
        )
        for kind, text, caption in markers
    ]


def _marks(names: str) -> list[Entry]:
    return [
        (
            _counter(*_BEARERS.get(mark, ("infantry", "INF")), mark=mark),
            _CAPTIONS.get(mark, mark.replace("-", " ").capitalize()),
        )
        for mark in names.split()
    ]


def _with_fire_values() -> Samples:
    leader = [_value("9", "top-right", "ring"), _value("1", "bottom-left"), _value("2", "bottom-right")]
    return Samples(
        _markers(
            *_SMOKE_AND_WRECK,
            ("entrenchment", "", "Entrenchment"),
            ("minefield", "?", "Minefield,\nface down"),
            ("minefield", "(2)", "Your own,\nstill face down"),
            ("minefield", "2", "Minefield\nof strength 2"),
        ),
        [
            (_counter("infantry", "INF", [_value("5-3", "bottom-left")]), "Direct fire:\nstrength-range"),
            (
                _counter("mortar", "81mm", [_value("8-10", "bottom-left", "light")]),
                "Bombardment:\nstrength-range",
            ),
            (
                _counter("anti-tank-gun", "50mm", [_value("4-6", "bottom-right", "boxed")]),
                "Anti-tank fire:\nstrength-range",
            ),
            (_counter("truck", "Truck", [_value("12", "top-right")]), "Movement\nallowance"),
            (_counter("medium-tank", "Tank", [_value("3", "top-left", "shield")]), "Armour"),
            (_counter("leader", "CAPT", leader), "Morale 9,\nfire bonus 1,\nmorale bonus 2"),
        ],
        _marks(
            "reduced hidden disrupted demoralized isolated digging dug-in crossing tank-leader moving firing"
            f" acted opportunity spotted loaded aboard {TURNED}"
        ),
    )


def _with_weapon_classes() -> Samples:
    top = [_value("5", "top-left"), _value("A", "top-middle"), _value("3", "top-right")]
    bottom = [_value("6", "bottom-left"), _value("8", "bottom-right")]
    tank = "medium-tank", "Tank"
    return Samples(
        _markers(
            *_SMOKE_AND_WRECK,
            ("minefield", "", "Minefield"),
            ("block", "", "Block"),
            ("fortification", "20", "Fortification\nof defence 20"),
            ("target", "40", "Your plotted fire,\n40 attack points"),
            ("bridge", "24", "Temporary bridge\nof defence 24"),
            ("blown", "", "Destroyed bridge"),
            ("craft", "", "A unit at sea,\nface down"),
            ("submerged", "", "Submerged"),
        ),
        [
            (_counter(*tank, top), "Attack 5,\nweapon class A,\nrange 3"),
            (_counter(*tank, bottom), "Defence 6,\nmovement 8"),
            (_counter(*tank, top + bottom, tag="2"), "Number 2\nof its type"),
            (_counter(*tank, die={"pips": 4, "colour": "#2a62b8"}), "Its company's\ndie and colour"),
            (_counter("anti-tank-gun", "Gun", facing=1), "Faces north-east"),
        ],
        _marks(
            "dispersed routed spotted fired plotted acted moving firing loaded aboard"
            " inside working afloat flying"
        ),
    )
