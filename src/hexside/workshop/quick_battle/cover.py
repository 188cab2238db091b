"""Marshes, woods and fields."""

from collections.abc import Callable, Sequence

from hexside.board.map import Place
from hexside.workshop.quick_battle.sketch import Sketch
from hexside.workshop.quick_battle.sourcebook import Country

_NAMED_FROM = 6  # hexes


def spread_cover(sketch: Sketch, country: Country, terraced: bool) -> None:
    grid, levels = sketch.grid, sketch.levels
    water, paved = sketch.water, sketch.paved
    from_road = sketch.distances(paved)
    from_stream = sketch.distances(
        h for river in sketch.rivers if river.size != "gully" for h in river.course
    )
    from_village = sketch.distances(hex_ for village in sketch.villages for hex_ in village.hexes)
    gates = {hex_ for end in (0, -1) for hex_ in grid.within(sketch.roads[0][end], 1)}  # reserves enter there
    bare = water | gates | {hex_ for summit in sketch.summits for hex_ in summit.hexes}
    _scatter(
        sketch,
        "swamp",
        sketch.share(country.marsh),
        (3, 5 + grid.size // 70),
        lambda h: (
            from_stream[h] <= 2
            and not levels[h]
            and from_road[h] > 0
            and from_village[h] > 1
            and h not in gates
        ),
        lambda h: -9 * from_stream[h] + min(from_road[h], 3) + 2 * min(sketch.inset(h), 2),
        sketch.names.marshes,
    )
    _scatter(
        sketch,
        "woods",
        sketch.share(country.woods),
        (3, 6 + grid.size * country.woods[1] // (900 if terraced else 450)),  # a thick wood stops vehicles
        lambda h: h not in bare and from_village[h] > 1,
        lambda h: (min(from_road[h], 2) + min(from_village[h], 3)) / 2 + min(sketch.inset(h), 2),
        sketch.names.woods,
    )
    _scatter(
        sketch,
        "field",
        sketch.share(country.fields),
        (3, 4 + country.fields[1] // 4),
        lambda h: h not in water and h not in paved and not levels[h],
        lambda h: -max(from_village[h], 2) / 3 - from_road[h] / 3 + min(sketch.inset(h), 2) / 2,
    )


def _scatter(
    sketch: Sketch,
    terrain: str,
    wanted: int,
    sizes: tuple[int, int],
    suits: Callable[[int], bool],
    merit: Callable[[int], float],
    names: Sequence[str] = (),
) -> None:
    """Clumps that do not touch, the first large and most of the rest small. They seek out bare country."""
    luck, laid = sketch.luck, list[int]()
    free = {hex_ for hex_ in sketch.hexes if sketch.terrain[hex_] == "clear" and suits(hex_)}
    while len(laid) + sizes[0] <= wanted and free:
        bareness = sketch.distances(
            h for h in sketch.hexes if sketch.terrain[h] != "clear" or sketch.levels[h]
        )
        merits = {hex_: merit(hex_) + min(bareness[hex_], 5) * 0.8 for hex_ in sorted(free)}
        heart = sketch.best(merits, merits.__getitem__, 3)
        assert heart is not None
        size = (min if laid else max)(luck.between(*sizes), luck.between(*sizes))
        clump = sketch.clump(heart, min(size, wanted - len(laid)), free.__contains__, luck.spread(1.2, 2.2))
        free -= set(clump)
        if len(clump) < sizes[0]:
            continue
        laid += clump
        free -= set(sketch.around(clump))
        for hex_ in clump:
            sketch.terrain[hex_] = terrain
        if len(clump) >= _NAMED_FROM and (name := sketch.name(names)):
            sketch.other_places.append(Place(name, clump))


def mark_fords(sketch: Sketch) -> None:
    """PL 22.7: one to a long stream, as far as may be from its bridges."""
    from_road = sketch.distances(sketch.paved)
    for river in sketch.rivers:
        reaches = [h for h in river.course[2:-2] if from_road[h] > 1 and sketch.terrain[h] == "clear"]
        if river.size != "gully" and len(river.course) > 7 and reaches:
            sketch.fords.append(max(reaches, key=from_road.__getitem__))
