import random
from importlib.resources import files
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest

from hexside.board.grid import NO_HEX, Grid
from hexside.board.map import Map
from hexside.drawing import HEX, map_size, map_svg
from hexside.drawing.courses import Courses
from hexside.drawing.curves import trace
from hexside.drawing.hexes import CORNERS, WATERS, centre, having, hex_at, outlines
from hexside.drawing.hexsides import hexsides, sides_of
from hexside.files.documents import read_toml
from hexside.files.maps import build_map

TERRAINS = ("clear", "woods", "town", "field", "swamp", "beach", "sea", "lake", "orchard")
HEXSIDES = ("green", "grey", "orange", "brown", "cliff")
SHIPPED = sorted(Path(str(files("hexside") / "library" / "maps")).glob("*.toml"))


def sketch(columns: int = 5, rows: int = 5, **tables: Any) -> Map:
    return build_map({"columns": columns, "rows": rows, **tables}, "sketch")


def words(svg: str) -> list[str]:
    return [node.text or "" for node in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.fixture(params=SHIPPED, ids=lambda path: path.stem)
def shipped(request: pytest.FixtureRequest) -> Map:
    return build_map(read_toml(request.param), request.param.name)


def test_a_shipped_map_is_light_and_names_every_hex_place_and_river(shipped: Map) -> None:
    svg = map_svg(shipped)
    written = words(svg)
    assert len(svg.encode()) < 400_000
    assert {word[:4] for word in written} >= set(shipped.grid.names)
    assert set(written) >= {place.name for place in shipped.places} | {
        r.name for r in shipped.rivers if r.name
    }


def test_drawing_neither_reads_nor_moves_the_global_random(shipped: Map) -> None:
    first = map_svg(shipped)
    random.random()
    before = random.getstate()
    assert map_svg(shipped) == first
    assert random.getstate() == before


def test_roads_and_rivers_are_drawn_through_their_own_hexes(shipped: Map) -> None:
    courses = Courses(shipped)
    roads = [point for road in courses.roads for point in trace(road.knots, 8)]
    rivers = [point for stream in courses.streams for point in stream.points]
    for points, links in ((roads, shipped.road_links), (rivers, shipped.river_links)):
        crossed = {hex_at(shipped.grid, point) for point in points} - {NO_HEX}
        wet = {hex_ for kind in WATERS for hex_ in having(shipped, kind)}
        assert crossed - wet == {hex_ for hex_, linked in enumerate(links) if linked} - wet


def test_shipped_roads_serve_every_town_avoid_swamps_and_bridge_from_bank_to_bank(shipped: Map) -> None:
    named = {hex_ for place in shipped.places for hex_ in place.hexes}
    for hex_ in having(shipped, "town"):
        assert hex_ in named
        assert any(shipped.road_links[near] for near in shipped.grid.within(hex_, 1))
    assert not any(shipped.road_links[hex_] for hex_ in having(shipped, "swamp"))
    for hex_ in filter(shipped.is_bridge, range(shipped.grid.size)):
        assert [len(set(bank) & set(shipped.road_links[hex_])) for bank in shipped.banks(hex_)] == [1, 1]


def test_a_thumbnail_has_no_writing(shipped: Map) -> None:
    assert words(map_svg(shipped, labels=False)) == []


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (1, 7), (7, 1), (2, 2), (9, 8)])
def test_the_sheet_fits_its_hexes_exactly(columns: int, rows: int) -> None:
    map_ = sketch(columns, rows)
    corners = [centre(map_.grid, hex_) + corner for hex_ in range(map_.grid.size) for corner in CORNERS]
    extent = pytest.approx((max(c.real for c in corners), max(c.imag for c in corners)), abs=0.01)
    view = ElementTree.fromstring(map_svg(map_)).attrib["viewBox"].split()
    assert map_size(map_) == extent
    assert (float(view[2]), float(view[3])) == extent


def test_a_point_lies_in_the_hex_with_the_nearest_centre() -> None:
    grid = Grid(4, 3)
    for hex_ in range(grid.size):
        assert {hex_at(grid, centre(grid, hex_) + 0.97 * corner) for corner in CORNERS} == {hex_}
    assert hex_at(grid, 1 + 1j) == hex_at(grid, -HEX + 50j) == NO_HEX


@pytest.mark.parametrize("seed", range(40))
def test_any_jumble_of_terrain_roads_and_rivers_is_well_formed(seed: int) -> None:
    chance = random.Random(seed)
    grid = Grid(chance.randint(1, 6), chance.randint(2, 6))
    ground = {name: chance.choice(TERRAINS) for name in grid.names}
    paths = [
        chance.sample(grid.names, 2) + chance.choices(grid.names, k=min(3, grid.size - 2)) for _ in range(5)
    ]
    map_ = sketch(
        grid.columns,
        grid.rows,
        terrain={kind: [name for name in grid.names if ground[name] == kind] for kind in TERRAINS},
        levels={chance.randint(0, 20): chance.sample(grid.names, 2) for _ in range(3)},
        roads=[{"path": path} for path in paths[:3]],
        rivers=[
            {"name": "Ilva", "path": paths[3]},
            {"size": chance.choice(("major", "gully")), "path": paths[4]},
        ],
        places={"Somewhere": paths[0], "Nowhere": []},
    )
    if seed % 2:
        pairs = [(a, b) for a in range(grid.size) for b in grid.neighbours[a] if a < b]
        map_.hexsides = {kind: chance.choices(pairs, k=3) for kind in HEXSIDES}
        map_.features = {"ford": chance.sample(range(grid.size), 2)}
    svg = map_svg(map_)
    assert "Somewhere" in words(svg)
    assert "nan" not in svg


def test_the_largest_map_is_drawn() -> None:
    map_ = sketch(99, 99, terrain={"woods": "0101..5099"}, levels={3: "4040..9999"})
    assert "9999 ▲3" in words(map_svg(map_))


def test_a_city_that_fills_the_map_stays_light() -> None:
    assert len(map_svg(sketch(24, 18, terrain={"town": "0101..2418"}))) < 400_000


def test_each_terrain_looks_different_even_on_a_map_of_one_hex() -> None:
    assert len({map_svg(sketch(1, 1, terrain={kind: "0101"})) for kind in TERRAINS}) == len(TERRAINS)


def test_users_text_is_escaped() -> None:
    name = '<b a="&">\x00'
    map_ = sketch(
        title=name,
        terrain={name: "0101"},
        places={name: "0303"},
        rivers=[{"name": name, "path": "0501 0505"}],
    )
    svg = map_svg(map_)
    assert words(svg).count('<b a="&">') == 3
    assert ElementTree.fromstring(svg).attrib["aria-label"] == '<b a="&">'


def test_joined_hexes_share_one_outline_and_a_clearing_has_its_own() -> None:
    grid = Grid(7, 7)
    middle = grid.at(4, 4)
    assert len(outlines(grid, grid.within(middle, 1), roughness=5)) == 1
    assert len(outlines(grid, grid.neighbours[middle], roughness=5)) == 2


def test_a_road_runs_off_the_map_only_from_an_edge_hex() -> None:
    map_ = sketch(roads=[{"path": "0103 0303"}])
    (road,) = Courses(map_).roads
    assert road.knots[0].real < 0
    assert hex_at(map_.grid, road.knots[-1]) == map_.grid.by_name["0303"]


def test_a_side_road_ends_on_the_road_that_it_joins() -> None:
    main, side = Courses(sketch(roads=[{"path": "0101 0105"}, {"path": "0403 0103"}])).roads
    assert side.knots[-1] in main.knots


def test_a_bridge_stands_in_mid_river() -> None:
    map_ = sketch(roads=[{"path": "0103 0503"}], rivers=[{"path": "0301 0305"}])
    courses = Courses(map_)
    ((at, _),) = courses.crossings(map_).values()
    assert min(abs(point - at) for point in courses.streams[0].points) < 0.01


def test_each_kind_of_hexside_has_a_shape_of_its_own_and_an_open_one_has_none() -> None:
    def shapes(kind: str) -> tuple[str, ...]:
        map_ = sketch()
        map_.hexsides = {kind: [(6, 7)]}
        paths = ElementTree.fromstring(f"<g>{hexsides(map_, built=kind == 'grey')}</g>").iter("path")
        return tuple(path.attrib["d"] + path.get("stroke-dasharray", "") for path in paths)

    assert len({shapes(kind) for kind in HEXSIDES} - {()}) == len(HEXSIDES)
    assert shapes("open") == ()


@pytest.mark.parametrize(
    ("ground", "down"),
    [
        ({"levels": {2: "0202"}}, 1j),
        ({"levels": {1: "0203"}}, -1j),
        ({"terrain": {"sea": "0203"}}, 1j),
        ({"terrain": {"beach": "0202"}}, -1j),
    ],
)
def test_a_cliff_lies_between_its_hexes_and_faces_the_lower(ground: dict[str, Any], down: complex) -> None:
    map_ = sketch(hexsides={"cliff": "0202/0203"}, **ground)
    (side,) = sides_of(map_, "cliff")
    south = centre(map_.grid, map_.grid.by_name["0203"])
    assert sorted([side.start, side.end], key=abs) == pytest.approx([south + c for c in CORNERS[:2]])
    assert side.down == pytest.approx(down)


def test_slopes_and_hilltops_are_marked_hex_by_hex() -> None:
    map_ = sketch(levels={1: "0202", 2: "0203"})
    assert {"0202 ▲1", "0203 ▲2", "0204"} <= set(words(map_svg(map_)))
    map_.hexsides = {"orange": []}
    assert {"0202 △", "0203 ▲", "0204"} <= set(words(map_svg(map_)))


@pytest.mark.parametrize("water", WATERS)
@pytest.mark.parametrize("path", ["0301 0304", "0304 0301"])
def test_a_river_that_ends_beside_water_runs_into_it_at_full_width(water: str, path: str) -> None:
    map_ = sketch(5, 6, terrain={water: "0105..0505"}, rivers=[{"path": path}])
    (stream,) = Courses(map_).streams
    assert map_.grid.by_name["0305"] in {hex_at(map_.grid, stream.points[end]) for end in (0, -1)}
    assert min(stream.half_widths) > max(stream.half_widths) / 2
