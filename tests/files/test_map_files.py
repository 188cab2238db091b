"""Maps as files: their names, their boards and their problems."""

from random import Random

import pytest
from joined import DATA, JOINED, PRINTED, as_data, built, image_bytes, named

from hexside import BadInput, catalog
from hexside.files.maps import build_grid, build_map, flattened, hex_set, hex_words

SMALL = PRINTED | {"columns": 5, "rows": 4}
PLAIN = {"columns": 4, "rows": 3}


def area(map_, *items):
    return named(map_, hex_set(map_.grid, map_.places, list(items), "zone"))


def refusals(**keys):
    with pytest.raises(BadInput) as refused:
        built(**keys)
    return str(refused.value).replace("map.toml: ", "").split("\n")


def test_a_hex_may_be_written_as_a_number():
    map_ = built(columns=12, rows=4, terrain={"town": 603, "woods": [1003, "101..102"]})
    assert {map_.grid.names[h]: kind for h, kind in enumerate(map_.terrain) if kind != "clear"} == {
        "0603": "town",
        "1003": "woods",
        "0101": "woods",
        "0102": "woods",
    }
    assert "'63' is not a hex" in refusals(columns=12, rows=4, terrain={"town": 63})[0]


def test_a_box_follows_the_board_that_it_is_named_on():
    map_ = built(boards=[{"map": SMALL}, {"map": SMALL, "turned": True}])
    assert area(map_, "b-a1..B-C-2") == "B-A1 B-A2 B-B1 B-B2 B-C1 B-C2"
    assert area(map_, "A-B3..A-D4") == "A-B3 A-B4 A-C3 A-D3 A-D4"
    assert area(map_, "A-D1..B-D4") == "A-D1 A-E1 B-D4"
    assert set(area(map_, "Board b").split()) == {  # PL 1.6
        f"B-{column}{row}"
        for column, rows in zip("ABCD", (3, 4, 3, 4), strict=True)
        for row in range(1, rows + 1)
    }


def test_the_ground_turns_with_its_board():
    ground = {"terrain": {"town": "A1"}, "levels": {"2": "B1"}, "hexsides": {"cliff": "A1/B1"}}
    ground |= {"places": {"Mill": "A1"}, "features": {"plateau": "B1"}}
    map_ = built(boards=[{"map": SMALL | ground, "turned": True}])
    corner, beside = map_.grid.at(5, 3), map_.grid.at(4, 4)
    assert named(map_, [corner, beside]) == "A-A1 A-B1"
    assert (map_.terrain[corner], map_.levels[beside], map_.places[0].hexes) == ("town", 2, [corner])
    assert (map_.hexsides, map_.features) == ({"cliff": [(beside, corner)]}, {"plateau": [beside]})


def ways(*entries, kind="roads"):
    map_ = built(boards=list(entries))
    courses = map_.roads if kind == "roads" else [river.course for river in map_.rivers]
    return map_, sorted(min(named(map_, course), named(map_, course[::-1])) for course in courses)


def with_roads(board, *paths, **entry):
    return {"map": board | {"roads": [{"path": path} for path in paths]}} | entry


def test_roads_join_at_a_seam():
    assert ways(with_roads(SMALL, "D2 E2"), with_roads(SMALL, "D2 E2", turned=True))[1] == ["A-D2 A-E2 B-D2"]
    assert ways(with_roads(SMALL, "C2 C3"), with_roads(SMALL, "C2 C1", row=2))[1] == ["A-C2 A-C3 B-C1 B-C2"]
    assert ways(with_roads(SMALL, "D2 E2"), with_roads(SMALL, "A1 B1"))[1] == ["A-D2 A-E2", "A-E1 B-B1"]
    side_by_side = with_roads(PLAIN, "0301 0401", "0302 0402"), with_roads(PLAIN, "0101 0201", "0102 0202")
    assert ways(*side_by_side)[1] == ["A-0301 A-0401 B-0101 B-0201", "A-0302 A-0402 B-0102 B-0202"]


def test_a_brook_joins_a_great_river_and_stays_a_brook():
    rivers = [{"size": "major", "path": "0302 0402"}], [{"path": "0102 0202"}]
    map_, courses = ways(*({"map": PLAIN | {"rivers": own}} for own in rivers), kind="rivers")
    assert courses == ["A-0302 A-0402", "A-0402 B-0102 B-0202"]
    assert [map_.river_size[map_.grid.find(name)] for name in ("A-0402", "B-0102")] == ["major", "minor"]


def test_a_joined_map_lays_more_on_top():
    west = SMALL | {
        "terrain": {"woods": "A1 E1 E2"},
        "levels": {"1": "B1 B2"},
        "hexsides": {"brown": "B1/B2"},
    }
    boards = [{"map": west}, {"map": SMALL | {"terrain": {"swamp": "A2 A3"}}}]
    assert refusals(boards=boards) == [
        (
            "boards: the shared hex A-E2 is woods on board A and swamp on board B; "
            "give it one terrain under this map's [terrain]"
        )
    ]
    top = {
        "terrain": {"town": "B-A2", "clear": "A-A1"},
        "levels": {"0": "A-B1"},
        "hexsides": {"cliff": "A-B1/A-B2"},
    }
    map_ = built(boards=boards, **top)
    find = map_.grid.find
    assert [map_.terrain[find(f"A-{name}")] for name in ("A1", "E1", "E2", "E3")] == [
        "clear",
        "woods",
        "town",
        "swamp",
    ]
    assert [map_.levels[find(name)] for name in ("A-B1", "A-B2")] == [0, 1]
    assert map_.hexsides == {"brown": [], "cliff": [(find("A-B1"), find("A-B2"))]}


@pytest.mark.parametrize(
    ("boards", "told"),
    [
        (
            [PLAIN, PLAIN | {"rows": 4}],
            "boards[2]: has 4 rows, and cannot lie beside board A, which has 3 rows",
        ),
        ([PLAIN, PLAIN | {"geomorphic": True}], "boards[2]: has 3 rows and is geomorphic, and cannot lie"),
        (
            [PLAIN | {"columns": 5}] * 2,
            "do not mesh; set `turned = true`, or use a board whose `low_columns` are odd",
        ),
        ([PLAIN, PLAIN | {"low_columns": "odd"}], "do not mesh; use a board whose `low_columns` are even"),
        (
            [PLAIN, {"map": PLAIN | {"columns": 6}, "row": 2}],
            "boards: row 2 is 6 columns wide, and row 1 is 4",
        ),
        ([PRINTED] * 4, "boards: make a map of 129 columns by 11 rows; the limit is 99 by 99"),
        ([PLAIN | {"prefix": "c"}] * 2, "boards[2].prefix: an earlier board is C too"),
        ([{"boards": [{"map": PLAIN}]}], "boards[1].map: is itself made of boards"),
        ([PLAIN | {"terrain": {"town": "0404"}}], "boards[1].map: terrain.town: '0404' is not a hex"),
        ([{"map": "mill-hamlet"}], "boards[1].map: must be the map itself"),
    ],
)
def test_a_misfit_is_explained(boards, told):
    (line,) = refusals(boards=[board if "map" in board else {"map": board} for board in boards])
    assert told in line


def test_all_problems_are_told_at_once():
    document = {
        "boards": [{"map": SMALL}, {"map": SMALL}],
        "rows": 4,
        "rivres": [],
        "places": {"Mill": "A-B2"},
        "terrain": {"town": "Mil", "woods": "B2 B-A9 A-C1", "swamp": "A-C1"},
        "roads": [{"path": "A-A1"}],
        "hexsides": {"gren": "", "cliff": "A-A1/A-C1"},
    }
    lines = refusals(**document)
    wanted = [
        "rows: is for each board to say",
        "did you mean 'rivers'?",
        "terrain.town: there is no place 'Mil'; did you mean 'Mill'?",
        "terrain.woods: 'B2' does not say which board it is on; did you mean 'A-B2' or 'B-B2'?",
        "terrain.woods: 'B-A9' is not a hex of this map, which has a board from B-A1 to B-E3",
        "terrain.swamp: A-C1 is already woods",
        "roads[1].path: needs at least two hexes",
        "hexsides: there is no kind 'gren'; did you mean 'green'?",
        "hexsides.cliff: A-A1 and A-C1 do not touch; A-A1 touches A-B1, A-B2, A-A2",
    ]
    assert [words for words, line in zip(wanted, lines, strict=True) if words not in line] == []
    assert build_grid(document, "map.toml").columns == 9


@pytest.mark.parametrize(
    "ground",
    [
        {"places": {f"place {n}": "0101..9999" for n in range(2000)}},
        {"roads": [{"path": "0101 9999 " * 4000}] * 50},
        {"terrain": {"woods": "0000 " * 500_000}},
    ],
    ids=["boxes", "runs", "mistakes"],
)
def test_a_few_words_cannot_make_endless_work(ground):
    (*_, last) = refusals(columns=99, rows=99, **ground)
    assert "too many hexes" in last or "no more hexes are checked" in last


def test_any_set_of_hexes_is_read_back_as_it_was_written():
    random, south = Random(1), SMALL | {"rows_from": "south"}
    rows = [{"map": SMALL}, {"map": south, "turned": True}]
    grid = built(boards=rows + [entry | {"row": 2} for entry in rows[::-1]]).grid
    for share in (0.3, 0.7, 0.95, 1) * 5:
        hexes = [hex_ for hex_ in range(grid.size) if random.random() < share]
        assert sorted(hex_set(grid, [], hex_words(grid, hexes), "zone")) == hexes


def facts(map_):
    ground = [map_.grid.names, map_.terrain, map_.levels, map_.roads, map_.hexsides, map_.features]
    return [*ground, [vars(river) for river in map_.rivers], {p.name: sorted(p.hexes) for p in map_.places}]


def test_a_flattened_map_is_the_same_map():
    document = catalog.open_box(JOINED["leader"]).documents["map"]
    flat = flattened(document, "map")
    assert facts(build_map(flat, "map")) == facts(build_map(document, "map"))
    assert not any("terrain" in entry["map"] or "roads" in entry["map"] for entry in flat["boards"])


def test_boards_are_ours_or_beside_the_file_that_names_them():
    packed = catalog.pack_map(
        {"boards": ["Mill-Hamlet", {"map": "mill-hamlet", "turned": True}]}, DATA / "x.toml"
    )
    assert {"Olshanka (A)", "Olshanka (B)"} <= {place.name for place in build_map(packed, "map").places}
    with pytest.raises(
        BadInput, match=r"(?s)boards\[1\].map: .*did you mean 'board-a.toml'.*boards\[2\].map: "
    ):
        catalog.pack_map({"boards": ["board-a", "a\0"]}, DATA / "x.toml")


def test_a_map_that_names_itself_is_refused(tmp_path):
    path = tmp_path / "loop.toml"
    path.write_text('boards = ["loop.toml"]', encoding="utf-8")
    with pytest.raises(BadInput, match=r"boards\[1\].map \(loop.toml\): is itself made of boards"):
        build_map(catalog.pack_map({"boards": ["loop.toml"]}, path), "loop.toml")


def damaged(value, random):
    """With one thing somewhere in it replaced."""
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = damaged(value[key], random)
        return value
    return random.choice(
        [0, 1, 2, -1, 10**30, 1.5, True, None, "", "A1", "..", "/", "x", [], [[]], {}, {"map": 1}]
    )


def test_a_damaged_map_is_read_or_refused():
    whole = catalog.open_box(JOINED["leader"]).documents["map"]
    picture = {"data": as_data(image_bytes()), "use": "play", "anchors": {"A-A1": [1, 2], "D-A1": [70, 50]}}
    refused = 0
    for seed in range(150):
        document = damaged(whole | {"picture": picture}, Random(seed))
        try:
            build_map(
                catalog.pack_map(document, DATA / "x") if isinstance(document, dict) else document, "map"
            )
        except BadInput:
            refused += 1
    assert 75 < refused < 150
