"""The geometry of staggered, short, turned and joined grids, against plain distances on paper."""

from itertools import combinations, product
from math import dist, sqrt
from random import Random

import pytest
from joined import PRINTED, built, named

from hexside.board.districts import Districts
from hexside.board.grid import EDGES, NO_HEX
from hexside.board.lines import between
from hexside.drawing.hexes import centre, hex_at
from hexside.systems.panzer_leader.rules.sight import Sight

SHAPES = [
    {"columns": columns, "rows": 5, "low_columns": low, "geomorphic": cut, "rows_from": end}
    for columns, low, cut, end in product((6, 7), ("even", "odd"), (False, True), ("north", "south"))
]
shapes = pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: "-".join(map(str, shape.values())))


def test_a_printed_board_is_as_the_rules_count_it():
    grid = built(**PRINTED, prefix="A").grid
    assert grid.size == 346  # PL 1.4
    assert [grid.find(name) != NO_HEX for name in ("A10", "A11", "B11", "GG10", "HH1")] == [1, 0, 1, 1, 0]
    assert grid.distance(grid.find("Z1"), grid.find("AA1")) == 1
    around = {grid.names[hex_] for hex_ in grid.neighbours[grid.find("Q5")]}
    assert around == {"A-Q4", "A-Q6", "A-P5", "A-P6", "A-R5", "A-R6"}
    assert {grid.names[grid.find(name)] for name in ("A-Q-5", "a-q5", "q5", "Q-5")} == {"A-Q5"}  # PL 1.3


@shapes
def test_the_grid_agrees_with_its_centres(shape):
    grid = built(**shape).grid
    hexes, districts = range(grid.size), Districts(grid)
    for a in hexes:
        touching = {b for b in hexes if abs(dist(grid.centre(a), grid.centre(b)) - sqrt(3)) < 1e-9}
        assert set(grid.neighbours[a]) == touching
        assert hex_at(grid, centre(grid, a) - 35) == a == grid.at(grid.column(a), grid.row(a))
        assert grid.on_edge(a) == any(a in grid.edge(edge) for edge in EDGES)
        reached, (first, last) = {a}, grid.span(a, 2)
        for radius in range(5):
            assert grid.within(a, radius) == sorted(reached)
            assert reached == {b for b in hexes if grid.distance(a, b) <= radius}
            assert {districts.of[b] for b in reached} <= set(districts.round(a, radius))
            reached |= {near for b in reached for near in grid.neighbours[b]}
        assert all(first <= b <= last for b in grid.within(a, 2))


def test_the_stagger_and_the_first_row_are_where_the_map_says():
    def y(name, **keys):
        grid = built(columns=2, rows=2, **keys).grid
        return grid.centre(grid.by_name[name])[1]

    assert y("0201") > y("0101") and y("0201", low_columns="odd") < y("0101", low_columns="odd")
    assert y("0102") > y("0101") and y("0102", rows_from="south") < y("0101", rows_from="south")


def both_ways(shape):
    maps = [built(boards=[{"map": shape, "turned": turned}]) for turned in (False, True)]
    return maps, [[map_.grid.by_name[name] for name in maps[0].grid.names] for map_ in maps]


@shapes
def test_a_turned_board_is_its_own_reflection_in_a_point(shape):
    (upright, turned), (_, to) = both_ways(shape)
    width, height = upright.grid.extent()
    for hex_, there in enumerate(to):
        x, y = upright.grid.centre(hex_)
        assert turned.grid.centre(there) == pytest.approx((width - x, height - y))
    for a, b in combinations(range(len(to)), 2):
        assert upright.grid.distance(a, b) == turned.grid.distance(to[a], to[b])
        lines = between(upright.grid, a, b), between(turned.grid, to[a], to[b])
        assert [{NO_HEX if h == NO_HEX else to[h] for h in pair} for pair in lines[0]] == [
            *map(set, lines[1])
        ]


@pytest.mark.parametrize("shape", SHAPES[::2])
def test_a_turned_board_keeps_its_lines_of_sight(shape):
    (upright, turned), (own, to) = both_ways(shape)
    random = Random(1)
    levels = [random.choice([0, 0, 0, 1, 2]) for _ in own]
    towns = random.sample(own, 3)
    sides = [random.sample(list(product(own, range(6))), 6) for _ in range(3)]

    def sight(grid, hexes, turn):
        moved = [{(hexes[hex_], (side + turn) % 6) for hex_, side in kind} for kind in sides]
        heights = [levels[hexes.index(hex_)] for hex_ in own]
        return Sight(grid, heights, [], [hexes[town] for town in towns], *moved)

    one, other = sight(upright.grid, own, 0), sight(turned.grid, to, 3)
    pairs = [(a, b) for a, b in combinations(own, 2) if upright.grid.distance(a, b) > 1]
    seen = [one.clear(a, b) for a, b in pairs]
    assert seen == [other.clear(to[a], to[b]) for a, b in pairs]
    assert 0.1 < sum(seen) / len(seen) < 0.9


def test_geomorphic_boards_share_their_half_hexes():
    entries = [{"map": PRINTED}, {"map": PRINTED, "turned": True}]
    grid = built(boards=entries + [entry | {"row": 2} for entry in entries[::-1]]).grid
    assert (grid.columns, grid.rows) == (65, 21)
    assert grid.size == 4 * 346 - 2 * 10 - 2 * 16
    for one, other in [("A-GG1", "B-GG10"), ("A-B11", "C-FF11"), ("B-B1", "D-FF1"), ("C-A1", "D-A10")]:
        assert grid.names[grid.find(other)] == one
    assert grid.distance(grid.find("A-A10"), grid.find("C-GG10")) == 1
    assert grid.distance(grid.find("A-A5"), grid.find("B-A6")) == 64


def test_plain_boards_abut():
    board = {"columns": 12, "rows": 17}
    map_ = built(boards=[{"map": board, "prefix": 1}, {"map": board, "prefix": 2, "turned": True}])
    assert map_.grid.size == 2 * 12 * 17
    assert named(map_, map_.grid.neighbours[map_.grid.find("1-1201")][:2]) == "2-1217 2-1216"
