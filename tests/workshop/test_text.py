"""What is written reads back as the same."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexside import catalog
from hexside.board.grid import Grid
from hexside.board.map import Place
from hexside.files.maps import build_map, hex_set
from hexside.workshop.hex_text import hexes_value, map_document
from hexside.workshop.toml_text import document_text, value_text

GRID = Grid(6, 5)


def hexes(text):
    return hex_set(GRID, [], [text], "test")


@pytest.mark.parametrize(
    "text", ["0603", "0603 0604", "0101..0405 0603 0604", "0202..0204 0303..0503", "west edge", "south edge"]
)
def test_hexes_are_written_briefly(text):
    assert hexes_value(GRID, reversed(hexes(text))) == text


def test_only_a_place_that_is_wholly_there_is_named():
    places = [Place("Mill", hexes("0101 0102")), Place("Farm", hexes("0303 0304"))]
    assert hexes_value(GRID, hexes("0101 0102 0303"), places) == ["Mill", "0303"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sets(st.integers(0, GRID.size - 1), min_size=1))
def test_any_hexes_read_back(chosen):
    assert set(hexes(hexes_value(GRID, chosen))) == chosen


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text(" \"\\\n\r\t\x7fé'#ab", max_size=30), st.integers(1, 20))
def test_any_text_reads_back(text, times):
    assert tomllib.loads(f"key = {value_text(text * times, 6)}") == {"key": text * times}


@pytest.mark.parametrize("scenario", ["breakthrough", "1940-30", "tank-riders"])
def test_a_scenario_reads_back_with_its_map_inside(scenario):
    documents = catalog.open_box(scenario).documents
    map_ = build_map(documents["map"], "test")
    whole = documents["scenario"] | {"map": map_document(map_)}
    text = document_text(whole, {"sides.groups": "Who sets up where"})
    assert tomllib.loads(text) == whole
    assert text.count("# Who sets up where\n[[sides.groups]]") == 1
    again = build_map(whole["map"], "test")
    for part in ("terrain", "levels", "roads", "river_size", "hexsides"):
        assert getattr(again, part) == getattr(map_, part)
