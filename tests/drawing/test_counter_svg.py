from typing import Any, cast
from xml.etree import ElementTree

import pytest

from hexside.drawing import COUNTER, counter_svg, flag_svg
from hexside.drawing.colours import INK, WHITE
from hexside.drawing.marks import MARKS
from hexside.drawing.symbols import SYMBOLS
from hexside.engine.views import Die, Face, Value


def drawn(**changes: Any) -> str:
    face = Face(colour="#8f9a94", symbol="infantry", name="INF", tag="1", values=[], reduced=False, marks=[])
    return counter_svg(cast(Face, face | changes))


def texts(svg: str) -> dict[str | None, dict[str, str]]:
    return {node.text: node.attrib for node in ElementTree.fromstring(svg).iter("text")}


def test_every_symbol_is_drawn_differently_and_an_unknown_one_is_a_box() -> None:
    pictures = {drawn(symbol=symbol) for symbol in (*SYMBOLS, "airship")}
    assert len(pictures) == len(SYMBOLS) + 1
    assert drawn(symbol="airship") == drawn(symbol="submarine")


def test_every_mark_differs_by_shape_and_not_only_by_colour() -> None:
    def shapes(svg: str) -> tuple[str, ...]:
        return tuple(node.get("d", node.tag) for node in ElementTree.fromstring(svg).iter())

    counters = [drawn(), drawn(reduced=True), *(drawn(marks=[mark]) for mark in MARKS)]
    assert len({shapes(svg) for svg in counters}) == len(counters)


def test_a_turned_counter_is_turned_whole_and_bears_no_marker() -> None:
    upright, turned = (ElementTree.fromstring(drawn(marks=m)) for m in ([], ["turned", "disrupted"]))
    assert "rotate(45)" in turned.attrib.pop("transform")
    assert ElementTree.tostring(turned) == ElementTree.tostring(upright)


def test_unknown_marks_and_the_order_of_marks_change_nothing() -> None:
    assert drawn(marks=["spotted", "homesick", "acted"]) == drawn(marks=["acted", "spotted"])


@pytest.mark.parametrize("symbol", SYMBOLS)
def test_a_counter_is_a_group_that_needs_nothing_outside_it(symbol: str) -> None:
    svg = drawn(symbol=symbol, marks=list(MARKS), reduced=True)
    root = ElementTree.fromstring(svg)
    assert root.tag == "g"
    assert not {key for node in root.iter() for key in node.attrib} & {"id", "class", "href", "style"}
    assert "url(" not in svg


def test_long_values_stay_on_the_card_and_apart() -> None:
    values = [
        Value(text="16-40", corner="bottom-left", style="light"),
        Value(text="7-10", corner="bottom-right", style="boxed"),
    ]
    written = texts(drawn(values=values))
    edges = [
        float(written[value["text"]]["x"]) + side * float(written[value["text"]]["textLength"])
        for value in values
        for side in (-0.5, 0.5)
    ]
    assert [0, *edges, COUNTER] == sorted([0, *edges, COUNTER])


@pytest.mark.parametrize(("colour", "ink"), [("#c9a35c", INK), ("#ffffff", INK), ("#1c2f5a", WHITE)])
def test_the_name_contrasts_with_the_card(colour: str, ink: str) -> None:
    assert texts(drawn(colour=colour))["INF"]["fill"] == ink


def test_users_text_is_escaped() -> None:
    value = Value(text="</g>", corner="middle-left", style="dark")
    assert set(texts(drawn(name="<a>&amp;", tag='"<', values=[value]))) == {"<a>&amp;", '"<', "</g>"}


def test_the_widest_values_and_the_tag_keep_clear_of_one_another() -> None:
    corners = ("top-left", "top-middle", "top-right", "bottom-left", "bottom-right")
    figures = ("60", "C(I)", "36", "12", "16")
    values = [{"text": t, "corner": c, "style": "dark"} for t, c in zip(figures, corners, strict=True)]
    written = texts(drawn(values=values, tag="108"))
    for row in (("60", "C(I)", "36"), ("12", "108", "16")):
        edges = [
            float(written[t]["x"]) + s * float(written[t]["textLength"]) for t in row for s in (-0.5, 0.5)
        ]
        assert [0, *edges, COUNTER] == sorted([0, *edges, COUNTER])
    assert float(written["108"]["y"]) > float(written["INF"]["y"])


@pytest.mark.parametrize("pips", range(1, 7))
@pytest.mark.parametrize(("colour", "ink"), [("#ffffff", INK), ("#1c2f5a", WHITE)])
def test_a_die_shows_its_pips_against_its_colour(pips: int, colour: str, ink: str) -> None:
    *_, body, spots = ElementTree.fromstring(drawn(die=Die(pips=pips, colour=colour))).iter()
    assert (body.get("fill"), spots.get("fill"), spots.attrib["d"].count("M")) == (colour, ink, pips)


@pytest.mark.parametrize(
    ("facing", "transform"),
    [(0, "translate(24 0)"), (1, "translate(48 10.1)rotate(60)"), (4, "translate(0 37.9)rotate(240)")],
)
def test_a_facing_points_at_its_hexside(facing: int, transform: str) -> None:
    assert ElementTree.fromstring(drawn(facing=facing))[-1].get("transform") == transform


def test_a_held_flag_differs_in_shape_from_nobodys() -> None:
    held, unheld = (
        [node.get("d") for node in ElementTree.fromstring(flag_svg(c))] for c in ("#ffffff", None)
    )
    assert held != unheld
    assert "#c9a35c" in flag_svg("#c9a35c")
