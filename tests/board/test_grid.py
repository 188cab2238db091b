from itertools import product
from random import Random

import pytest

from hexside.board.grid import Grid
from hexside.board.lines import between, straight_run
from hexside.board.paths import BARRED, cheapest

GRID = Grid(12, 11)
HEX = GRID.by_name


def named(hexes):
    return [GRID.names[hex_] for hex_ in hexes]


@pytest.mark.parametrize(
    ("name", "touching"),
    [
        ("0603", "0503 0504 0602 0604 0703 0704"),
        ("0503", "0402 0403 0502 0504 0602 0603"),
        ("0101", "0102 0201"),
    ],
)
def test_even_columns_sit_half_a_hex_lower(name, touching):
    assert sorted(named(GRID.neighbours[HEX[name]])) == touching.split()


def test_distance_is_the_number_of_steps():
    for start in (HEX["0101"], HEX["0606"], HEX["1211"]):
        steps = cheapest(GRID, {start: 0}, lambda a, b: 1).cost
        assert all(GRID.distance(start, hex_) == steps[hex_] for hex_ in range(GRID.size))
        assert list(GRID.distances(start)) == [steps[hex_] for hex_ in range(GRID.size)]
        assert GRID.within(start, 3) == sorted(hex_ for hex_ in steps if steps[hex_] <= 3)


def test_a_line_along_hexsides_names_both_hexes():
    line = between(GRID, HEX["0303"], HEX["0703"])
    assert [named(pair) for pair in line] == [["0402", "0403"], ["0503", "0503"], ["0602", "0603"]]


def test_a_line_cuts_the_hexes_nearest_to_its_points():
    """Against plain geometry: points along the line, each put in the hex whose centre is nearest."""
    centres = [GRID.centre(hex_) for hex_ in range(GRID.size)]
    a = HEX["0404"]
    for b in (HEX[f"{column:02}{row:02}"] for column, row in product(range(2, 11), range(2, 10))):
        cut = set()
        for step in range(1, 600):
            x, y = (centres[a][i] + (centres[b][i] - centres[a][i]) * step / 600 for i in (0, 1))
            (near, hex_), (next_, _) = sorted(
                ((cx - x) ** 2 + (cy - y) ** 2, h) for h, (cx, cy) in enumerate(centres)
            )[:2]
            if next_ - near > 1e-6:
                cut.add(hex_)
        assert {first for first, second in between(GRID, a, b) if first == second} == cut - {a, b}


def test_a_straight_run_is_a_shortest_chain():
    for a, b in product(range(0, GRID.size, 5), range(GRID.size)):
        run = straight_run(GRID, a, b)
        assert (run[0], run[-1], len(run)) == (a, b, GRID.distance(a, b) + 1)
        assert all(GRID.distance(run[i], run[i + 1]) == 1 for i in range(len(run) - 1))


@pytest.mark.parametrize(
    ("other", "wide"), [("0606", True), ("0704", True), ("0703", False), ("0803", False)]
)
def test_bearings_120_degrees_apart_are_wide(other, wide):
    # From 0603: 0601 is north, 0704 is at 120 degrees, 0703 at 60 and 0803 at 90.
    assert GRID.wide_angle(HEX["0603"], HEX["0601"], HEX[other]) is wide


def test_the_cheapest_path_goes_round_a_wall_and_stops_at_its_budget():
    wall = {HEX[name] for name in ("0201", "0202", "0203")}
    paths = cheapest(GRID, {HEX["0101"]: 0}, lambda a, b: BARRED if b in wall else 1, budget=6)
    assert named(paths.to(HEX["0304"])) == ["0102", "0103", "0104", "0204", "0304"]
    assert HEX["0303"] in paths.cost and HEX["0302"] not in paths.cost


def test_the_widest_map_measures_from_corner_to_corner():
    grid = Grid(99, 99)
    corners = [grid.by_name[name] for name in ("0199", "9901", "9999")]
    assert [grid.distance(0, corner) for corner in corners] == [98, 98, 98 + 49]


def test_no_hex_within_a_radius_lies_outside_its_span():
    for centre, radius in product(range(GRID.size), range(5)):
        first, last = GRID.span(centre, radius)
        within = GRID.within(centre, radius)
        assert 0 <= first <= min(within) and max(within) <= last


@pytest.mark.parametrize("seed", range(5))
def test_each_hex_goes_with_the_nearest_mark_and_the_earliest_of_several(seed):
    marks = [(hex_, number) for number, hex_ in enumerate(Random(seed).choices(range(GRID.size), k=9))]
    expected = [
        min((GRID.distance(hex_, mark), number) for mark, number in marks)[1] for hex_ in range(GRID.size)
    ]
    assert GRID.nearest(marks, -1) == expected
    assert GRID.nearest([], -1) == [-1] * GRID.size
