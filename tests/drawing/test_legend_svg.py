from typing import Any
from xml.etree import ElementTree

from hexside.board.map import Map
from hexside.drawing import legend_svg
from hexside.drawing.marks import MARKS
from hexside.drawing.samples import samples
from hexside.engine.views import Face, Value
from hexside.files.maps import build_map

PLAIN = Face(colour="#8f9a94", symbol="infantry", name="INF", tag="", values=[], reduced=False, marks=[])
CLASSED: Face = {**PLAIN, "values": [Value(text="A", corner="top-middle", style="dark")]}


def valley(size: str, **more: Any) -> Map:
    ways = {"roads": [{"path": "0103 0503"}], "rivers": [{"size": size, "path": "0301 0305"}]}
    ground = {"terrain": {"woods": "0101"}, "levels": {1: "0504", 2: "0505"}}
    return build_map({"columns": 5, "rows": 5, **ground, **ways, **more}, "valley")


def captions(map_: Map, face: Face) -> set[str]:
    return set(ElementTree.fromstring(legend_svg(map_, [face])).itertext())


def test_the_legend_explains_what_the_map_has_and_no_more() -> None:
    written = captions(valley("major"), PLAIN)
    assert written >= {"Woods", "Major river", "Bridge", "Hill, level 2", "Reduced", "Disrupted", "Dug in"}
    assert written >= {"Smoke", "Wreck", "Entrenchment", "Minefield,", "Isolated"}
    assert not written & {"Sea", "Town", "Minor river", "Hilltop ▲", "Dispersed", "Block"}


def test_a_map_with_hexsides_and_counters_with_weapon_classes_have_their_own_terms() -> None:
    map_ = valley("gully", hexsides={"brown": "0404/0504"}, features={"ford": "0302"})
    map_.hexsides["orange"] = []
    written = captions(map_, CLASSED)
    assert written >= {"Slope △", "Hilltop ▲", "Gully", "Ford", "Brown hexside:", "Dispersed", "Block"}
    assert not written & {"Hill, level 1", "Green hexside:", "Disrupted", "Entrenchment"}


def test_every_mark_is_in_one_key_or_the_other() -> None:
    explained = {caption for face in (PLAIN, CLASSED) for _, caption in samples([face]).marks}
    assert len(explained) == len([*MARKS, "reduced", "turned"])
