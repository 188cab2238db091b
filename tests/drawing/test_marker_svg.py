from xml.etree import ElementTree

import pytest

from hexside.drawing import markers_svg
from hexside.engine.views import Marker


def drawn(*markers: str, occupied: bool = False) -> ElementTree.Element:
    """Each marker is its kind, and then any text."""
    parts = [marker.partition(" ") for marker in markers]
    lying = [Marker(hex="0101", kind=kind, text=text, title="", rule="") for kind, _, text in parts]
    return ElementTree.fromstring(markers_svg(lying, occupied=occupied))


def shapes(picture: ElementTree.Element) -> tuple[str, ...]:
    return tuple(node.get("d", "") for node in picture.iter("path"))


def test_each_kind_differs_by_shape_and_all_show_together_in_any_order() -> None:
    kinds = ["smoke", "wreck", "entrenchment", "minefield ?", "block", "fortification 20"]
    kinds += ["bridge 24", "blown", "craft", "submerged", "target 40"]
    alone = [shapes(drawn(kind)) for kind in kinds]
    assert len(set(alone)) == len(kinds)
    assert shapes(drawn(*kinds)) == shapes(drawn(*reversed(kinds)))
    assert set(shapes(drawn(*kinds))) == set().union(*alone)


def test_only_the_defence_of_an_occupied_fortification_is_raised_over_the_counters() -> None:
    raised = drawn("fortification 20", "minefield ?", occupied=True).findall(".//*[@data-raised]")
    assert ["".join(part.itertext()) for part in raised] == ["20"]
    assert not drawn("fortification 20").findall(".//*[@data-raised]")


def test_smoke_lies_over_the_mines_and_under_their_sign() -> None:
    both = drawn("smoke", "minefield ?")
    assert shapes(both) == shapes(drawn("minefield ?")) + shapes(drawn("smoke"))
    assert list(both.iter())[-1].text == "?"


@pytest.mark.parametrize("text", ["?", "3", "dummy", "(2)", "(dummy)", "</g>"])
@pytest.mark.parametrize("occupied", [False, True])
def test_a_minefield_bears_its_text(text: str, occupied: bool) -> None:
    assert list(drawn(f"minefield {text}", occupied=occupied).itertext()) == [text]


def test_wrecks_are_drawn_one_by_one_while_there_is_room_and_then_counted() -> None:
    assert len(shapes(drawn(*["wreck"] * 3))) == 3 * len(shapes(drawn("wreck")))
    assert list(drawn(*["wreck"] * 4).itertext()) == ["×4"]
    assert list(drawn("wreck", "wreck", occupied=True).itertext()) == ["×2"]


@pytest.mark.parametrize("occupied", [False, True])
def test_works_and_plots_bear_their_figures_and_nothing_else(occupied: bool) -> None:
    lying = (
        "fortification 20",
        "bridge 24",
        "target 40",
        "target 15",
        "minefield",
        "block",
        "blown",
        "craft",
    )
    assert sorted(drawn(*lying, occupied=occupied).itertext()) == ["20", "24", "40+15"]


def test_mines_without_a_strength_are_drawn_as_live_ones() -> None:
    def fills(marker: str) -> list[str | None]:
        return [path.get("fill") for path in drawn(marker).iter("path")]

    assert fills("minefield") == fills("minefield 2") != fills("minefield dummy")


def test_an_unknown_kind_is_named() -> None:
    assert list(drawn("wire").itertext()) == ["wire"]
