"""The sight table against a plain tracer, which follows PL 8.2 to 8.8 for one line at a time."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from hexside import catalog
from hexside.board.grid import Grid
from hexside.files.documents import read_toml
from hexside.files.maps import build_map
from hexside.systems.panzer_leader.rules.ground import Ground
from hexside.systems.panzer_leader.rules.sight import Sight
from hexside.systems.panzer_leader.schema.charts import build_charts

COLUMNS, ROWS = 9, 7
GROUND, SLOPE, HILLTOP = 0, 1, 2
HEXES = [(column, row) for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]
CORNERS = [(-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1)]


def centre(hex_):
    """On a lattice where every corner is a whole point too."""
    column, row = hex_
    return 3 * column, 2 * row + (column % 2 == 0)


def corners(hex_):
    x, y = centre(hex_)
    return {(x + dx, y + dy) for dx, dy in CORNERS}


# Each hexside as its two hexes, with its two ends. A line may stray just off the map.
WITH_RIM = [(column, row) for column in range(1, COLUMNS + 1) for row in range(ROWS + 2)]
ENDS = {(a, b): ends for a, b in combinations(WITH_RIM, 2) if (ends := sorted(corners(a) & corners(b)))}
SIDES = [side for side in ENDS if set(side) <= set(HEXES)]


@cache
def traces(start, end):
    """PL 8.7: for each trace its numbered sides, and the hexes between the ends in order."""
    (x0, y0), (x1, y1) = centre(start), centre(end)
    dx, dy = x1 - x0, y1 - y0
    length = dx * dx + dy * dy
    met = {-1: [], 1: []}
    for side, ((px, py), (qx, qy)) in ENDS.items():
        off_p, off_q = dx * (py - y0) - dy * (px - x0), dx * (qy - y0) - dy * (qx - x0)
        if off_p * off_q > 0:
            continue
        on_p, on_q = dx * (px - x0) + dy * (py - y0), dx * (qx - x0) + dy * (qy - y0)
        for hair, found in met.items():
            p, q = 1000 * off_p + hair, 1000 * off_q + hair
            if p == q:
                found.append((Fraction(on_p + on_q, 2), side, True))
            elif p * q < 0:
                found.append((Fraction(on_p * q - on_q * p, q - p), side, False))
    both = []
    for found in met.values():
        numbered, path = [], [start]
        for _, side, along in sorted(each for each in found if 0 < each[0] < length):
            numbered.append((len(path) - 0.5 if along else len(path), side, along))
            if not along:
                path.append(side[side[0] == path[-1]])
        assert path[-1] == end
        both.append((numbered, path[1:-1]))
    return both


def name(hex_):
    return f"{hex_[0]:02}{hex_[1]:02}"


def hex_list(hexes):
    return [name(hex_) for hex_ in sorted(hexes)]


def side_list(sides):
    return [f"{name(a)}/{name(b)}" for a, b in sorted(sides)]


class Land:
    def __init__(self, seed, hills, blitz):
        dice = random.Random(seed)
        self.level = {h: dice.choices(range(3), (1 - hills, hills / 2, hills / 2))[0] for h in HEXES}
        tops = {h for h in HEXES if self.level[h] == HILLTOP}
        self.plateau = {h for h in tops if h[0] <= COLUMNS // 2}
        kind = {h: dice.choices(("clear", "woods", "town"), (7, 2, 2 if blitz else 1))[0] for h in HEXES}
        woods, towns = ({h for h in HEXES if kind[h] == each} for each in ("woods", "town"))
        hedges, self.brown, cliffs, gaps = (set(dice.sample(SIDES, count)) for count in (4, 14, 3, 30))
        self.low = hedges | {side for side in SIDES if set(side) <= woods and side not in gaps}
        self.orange = cliffs | {side for side in SIDES if set(side) & tops and not set(side) <= self.plateau}
        self.towns = set() if blitz else towns
        if blitz:  # PL 22.11
            self.low |= {side for side in SIDES if set(side) <= towns}
        self.orange_ends = {end for side in self.orange for end in ENDS[side]}
        drawn = {"green": hedges, "brown": self.brown, "cliff": cliffs, "open": gaps}
        self.document = {
            "columns": COLUMNS,
            "rows": ROWS,
            "terrain": {"woods": hex_list(woods), "town": hex_list(towns)},
            "levels": {n: hex_list(h for h in HEXES if self.level[h] == n) for n in (SLOPE, HILLTOP)},
            "hexsides": {colour: side_list(sides) for colour, sides in drawn.items()},
            "features": {"plateau": hex_list(self.plateau)},
        }

    def sees(self, a, b):
        low, high = sorted((a, b), key=self.level.get)
        return not any(self.blocks(low, high, *trace) for trace in traces(low, high))

    def blocks(self, low, high, numbered, between):
        greens = [(k, side) for k, side, _ in numbered if side in self.low]
        towns = [hex_ for hex_ in between if hex_ in self.towns]
        oranges = [k for k, side, _ in numbered if side in self.orange]
        browns = [
            k
            for k, side, along in numbered
            if side in self.brown and not (along and self.orange_ends & set(ENDS[side]))  # PL 8.6
        ]
        if any(self.level[hex_] == HILLTOP for hex_ in towns):  # PL 8.5
            return True
        if any(self.level[a] == self.level[b] == HILLTOP for _, (a, b) in greens):
            return True
        if {low, high} <= self.plateau:  # PL 8.8
            return bool(greens or towns or browns)
        screened = any(k == 1 for k, _ in greens) or between[0] in self.towns
        n = len(between) + 1
        return bool(
            {
                (GROUND, GROUND): greens or towns or browns or oranges,
                (GROUND, SLOPE): screened or browns or oranges,
                (GROUND, HILLTOP): screened or any(2 * k <= n + 1 for k in browns) or len(oranges) >= 2,
                (SLOPE, SLOPE): browns or oranges,
                (SLOPE, HILLTOP): len(oranges) >= 2,
                (HILLTOP, HILLTOP): False,
            }[self.level[low], self.level[high]]
        )


@pytest.mark.parametrize("blitz", [False, True], ids=["panzer-leader", "panzerblitz"])
@pytest.mark.parametrize(("seed", "hills"), [(1, 0.1), (2, 0.25), (3, 0.25), (4, 0.4), (5, 0.6), (6, 0.9)])
def test_the_table_agrees_with_a_plain_tracer_in_both_directions(seed, hills, blitz):
    land = Land(seed, hills, blitz)
    charts = build_charts(read_toml(catalog.LIBRARY / "charts" / "panzer-leader.toml"), "charts")
    ground = Ground(build_map(land.document, "map"), charts, blitz, [])
    index = {hex_: ground.grid.at(*hex_) for hex_ in HEXES}
    pairs = [pair for pair in combinations(HEXES, 2) if pair not in ENDS]
    expected = [land.sees(a, b) for a, b in pairs]
    assert 0 < sum(expected) < len(pairs)
    walked = Ground(build_map(land.document, "map"), charts, blitz, [])
    walked.sight.longest_remembered = 0  # as the long lines of a large map are tested
    wrong = [
        f"{name(start)} to {name(end)}"
        for (a, b), seen in zip(pairs, expected, strict=True)
        for start, end in ((a, b), (b, a))
        for sight in (ground.sight, walked.sight)
        if sight.clear(index[start], index[end]) != seen
    ]
    assert wrong == []
    assert any(ground.sight.blocked) and not any(walked.sight.blocked)


def test_a_line_touches_the_hexes_that_either_trace_passes():
    grid = Grid(COLUMNS, ROWS)
    sight = Sight(grid, [GROUND] * grid.size, [], [], set(), set(), set())
    for a, b in combinations(HEXES, 2):
        passed = {hex_ for _, between in traces(a, b) for hex_ in between}
        for start, end in ((a, b), (b, a)):
            touched = {
                hex_ for hex_ in HEXES if sight.touches(grid.at(*start), grid.at(*end), grid.at(*hex_))
            }
            assert touched == passed & set(HEXES)
