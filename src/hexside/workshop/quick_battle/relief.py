"""Streams, and the hills between them."""

from hexside.board.grid import NO_HEX
from hexside.board.lines import straight_run
from hexside.board.map import Place, River
from hexside.board.paths import BARRED
from hexside.workshop.quick_battle.sketch import Sketch
from hexside.workshop.quick_battle.sourcebook import Country

SLOPE, HILLTOP = 1, 2


def lay_river(sketch: Sketch, column: int, row: int) -> None:
    """It winds from the north edge to the south, through the given hex."""
    grid, luck = sketch.grid, sketch.luck
    reaches = []
    for down in (-1, 1):
        reach, swing = [grid.at(column, row), grid.at(column, row + down)], luck.pick((-1, 1))
        while not grid.on_edge(reach[-1]):
            bend = sketch.at(
                column + swing * luck.between(1, 2), grid.row(reach[-1]) + down * luck.between(3, 4)
            )
            reach += straight_run(grid, reach[-1], bend)[1:]
            swing = -swing
        reaches.append(reach[: [grid.on_edge(hex_) for hex_ in reach].index(True) + 1])
    sketch.rivers.append(River(sketch.name(sketch.names.streams), "minor", reaches[0][::-1] + reaches[1][1:]))


def lay_brook(sketch: Sketch, village: int, size: str) -> None:
    """It rises away from the village, and joins another stream or leaves the map to the north or south."""
    grid, luck = sketch.grid, sketch.luck
    water, low, from_village = sketch.water, sketch.swell(2.5), grid.distances(village)
    from_water = sketch.distances(water)
    springs = [
        h for h in sketch.hexes if sketch.inset(h) >= 3 and from_water[h] >= 4 and from_village[h] >= 3
    ]
    if not springs:
        return
    spring = luck.pick(springs)
    edge = 1 if grid.row(spring) < grid.row(village) else grid.rows
    mouth = sketch.at(
        min(max(grid.column(spring) + luck.pick((-1, 1)) * luck.between(3, 7), 3), grid.columns - 2), edge
    )
    wet = [hex_ for river in sketch.rivers if river.size != "gully" for hex_ in river.course[2:-2]]
    joins = [hex_ for hex_ in wet if from_village[hex_] >= 4]
    mouth = sketch.best(joins, lambda hex_: -grid.distance(hex_, spring), 2) or mouth

    def toll(_a: int, b: int) -> int:
        strays = from_water[b] < 2 and grid.distance(b, mouth) > 1
        return (
            BARRED if from_village[b] < 3 or strays or (b in water and b != mouth) else 10 + int(70 * low[b])
        )

    course = sketch.route(spring, mouth, toll, 3)
    if 4 < len(course) < grid.rows:
        sketch.rivers.append(
            River(sketch.name(sketch.names.streams) if size == "minor" else "", size, course)
        )


def raise_hills(sketch: Sketch, country: Country, village: int, terraced: bool) -> None:
    """They leave a strip of low ground beside each stream and between one another."""
    grid, luck = sketch.grid, sketch.luck
    wanted, from_village = sketch.share(country.hills), grid.distances(village)
    springs = [river.course[0] for river in sketch.rivers if not grid.on_edge(river.course[0])]
    from_spring, height = sketch.distances(springs), luck.between(*country.heights)
    vale = [h for h in grid.within(village, 3) if from_village[h] < 2 or grid.row(h) == grid.row(village)]

    def merit(hex_: int) -> float:
        """The first hill overlooks the village, and streams rise at the foot of others."""
        inland = min(sketch.inset(hex_), 2)
        return inland + (3 * (from_spring[hex_] <= 4) if sketch.summits else -2 * from_village[hex_])

    while len(raised := [hex_ for hex_ in sketch.hexes if sketch.levels[hex_]]) < wanted - 5 or not raised:
        room = sketch.distances({*sketch.water, *raised, *vale, *sketch.around([*sketch.water, *raised])})
        heart = sketch.best([hex_ for hex_ in sketch.hexes if room[hex_] >= 2], merit, 6)
        if heart is None:
            return
        summit = (_terraced_hill if terraced else _rounded_hill)(sketch, heart, room)
        if summit and min(map(sketch.inset, summit)) > 0:
            metres = height + 20 * sketch.levels[summit[0]]
            numbered = [sketch.names.height.format(metres + more) for more in range(12)]
            name = sketch.name(sketch.names.hills if luck.chance(0.4) else numbered)
            sketch.summits += [Place(name, sorted(summit))] if name else []


def _rounded_hill(sketch: Sketch, heart: int, room: list[int]) -> list[int]:
    """Its second contour lies wholly within its first. The answer is the summit."""
    grid, luck = sketch.grid, sketch.luck
    hill = sketch.clump(
        heart, luck.between(6, 8 + grid.size // 25), lambda h: room[h] > 0, luck.spread(1.3, 2.2)
    )
    hill += [
        hex_ for hex_ in sketch.around(hill) if room[hex_] and len(set(grid.neighbours[hex_]) & set(hill)) > 2
    ]
    inner = [hex_ for hex_ in hill if set(grid.neighbours[hex_]) <= set(hill)]
    crown = sketch.clump(inner[0], 6, inner.__contains__) if len(inner) > 1 and luck.chance(0.7) else []
    for hex_ in hill:
        sketch.levels[hex_] = 2 if hex_ in crown else 1
    return (crown or hill)[:2]


def _terraced_hill(sketch: Sketch, heart: int, room: list[int]) -> list[int]:
    """PL 1.8 and 1.9: hilltops ringed by slopes, with a brown side along a spur at each end."""
    grid, luck = sketch.grid, sketch.luck
    if any(sketch.levels) and luck.chance(0.35) and _ridge(sketch, heart, room):
        return []
    top = sketch.clump(heart, luck.between(2, 2 + grid.size // 120), lambda h: room[h] > 1, 2.5)
    slopes = sketch.around(top)
    for hex_ in top + slopes:
        sketch.levels[hex_] = HILLTOP if hex_ in top else SLOPE
    spurs = [(a, b) for a in slopes for b in grid.neighbours[a] if a < b and b in slopes]
    first = max(spurs, key=lambda spur: grid.distance(spur[0], heart) + grid.distance(spur[1], heart))
    last = max(spurs, key=lambda spur: grid.distance(spur[0], first[0]) + grid.distance(spur[1], first[1]))
    sketch.brown += dict.fromkeys((first, last))
    return top[:2]


def _ridge(sketch: Sketch, heart: int, room: list[int]) -> bool:
    """Two rows of slopes, with the brown spine between them."""
    grid, bearing = sketch.grid, sketch.luck.between(0, 5)
    flank = [heart]
    for _ in range(sketch.luck.between(2, 3)):
        flank.append(grid.ring[flank[-1]][bearing] if flank[-1] != NO_HEX else NO_HEX)
    other = [grid.ring[hex_][(bearing + 1) % 6] for hex_ in flank[:-1]]
    if any(hex_ == NO_HEX or not room[hex_] for hex_ in flank + other):
        return False
    for hex_ in flank + other:
        sketch.levels[hex_] = SLOPE
    sketch.brown += [(min(a, b), max(a, b)) for a in flank for b in other if b in grid.neighbours[a]]
    return True
