"""Roads, and the villages where they meet or cross water."""

from hexside.board.map import Place
from hexside.board.paths import BARRED, cheapest
from hexside.workshop.quick_battle.sketch import Sketch

_VILLAGES_APART = 5


def lay_roads(sketch: Sketch, village: int) -> None:
    """The first is the highway, from the west edge through the village to the east edge."""
    grid, luck = sketch.grid, sketch.luck
    column, row = grid.column(village), grid.row(village)
    west, east = (_way(sketch, village, _gate(sketch, edge, row, 3)) for edge in ("west", "east"))
    sketch.roads.append(west[::-1] + east[1:])
    for edge in luck.shuffled(("north", "south"))[: 2 if luck.chance(0.75) else 1]:
        _branch(sketch, _gate(sketch, edge, column, 5), village)


def lay_byway(sketch: Sketch, village: int) -> None:
    """Beside the highway and well away from it, so that a river has a second bridge."""
    grid, luck = sketch.grid, sketch.luck
    north = grid.row(village) + luck.fraction() > grid.rows / 2 + 1
    row = 3 if north else grid.rows - 2
    from_road = sketch.distances(sketch.roads[0])
    ends = [_gate(sketch, edge, row, 1) for edge in ("west", "east")]
    start, end = (
        hex_ if from_road[hex_] > 2 else _gate(sketch, "north" if north else "south", grid.column(hex_), 3)
        for hex_ in ends
    )
    _add(sketch, _way(sketch, start, end))


def _gate(sketch: Sketch, edge: str, near: int, within: int) -> int:
    """A hex of the edge for a road to leave by: on dry, level ground, and `near` a row or column."""
    grid, others = sketch.grid, sketch.distances(sketch.water | sketch.paved)
    place = grid.row if edge in ("west", "east") else grid.column
    gate = sketch.best(
        grid.edge(edge)[2:-2],
        lambda h: (
            9 * min(others[h], 3) - 6 * bool(sketch.levels[h]) - 3 * max(abs(place(h) - near) - within, 0)
        ),
        2,
    )
    assert gate is not None
    return gate


def _way(sketch: Sketch, start: int, end: int) -> list[int]:
    """It goes round hills, crosses water squarely, and does not run beside or along another road."""
    water, paved, going = sketch.water, sketch.paved, sketch.swell(3)
    banks, verges = set(sketch.around(water)), set(sketch.around(paved))

    def toll(a: int, b: int) -> int:
        if a in water and b in water:
            return BARRED
        climb = 25 * sketch.levels[b] + 25 * abs(sketch.levels[b] - sketch.levels[a])
        crowding = 60 * (b in verges) + 200 * (b in paved) * (1 + 4 * (a in paved or b in water))
        return 25 + int(20 * going[b]) + climb + crowding + 120 * (b in water) + 15 * (b in banks)

    return sketch.route(start, end, toll, 6)


def _branch(sketch: Sketch, start: int, towards: int) -> None:
    """It ends at the first road that it comes to."""
    way, paved, water = _way(sketch, start, towards), sketch.paved, sketch.water
    for number, hex_ in enumerate(way[1:], 1):
        met = [h for h in sketch.grid.neighbours[hex_] if h in paved and h not in water and h != start]
        if met and hex_ not in water and number > 1:
            _add(sketch, [*way[: number + 1], towards if towards in met else met[0]])
            return


def _add(sketch: Sketch, road: list[int]) -> None:
    if road:
        sketch.roads.append(road)


def found_villages(sketch: Sketch, chief: int, size: int, count: int) -> None:
    grid, luck, water = sketch.grid, sketch.luck, sketch.water
    _build(sketch, chief, size)
    for _ in range(count - 1):
        links, paved = sketch.map("").road_links, _joined_to(sketch, chief)
        apart = sketch.distances(village.hexes[0] for village in sketch.villages)
        bridgeheads = sketch.around(water & paved)
        sites = [h for h in sorted(paved - water) if apart[h] >= _VILLAGES_APART and sketch.inset(h) > 0]
        merits = {
            h: 4 * (len(links[h]) > 2) + 3 * (h in bridgeheads) + min(sketch.inset(h), 3) for h in sites
        }
        site = sketch.best([h for h in sites if not sketch.levels[h]], merits.__getitem__, 2)
        if site is None:
            return
        if len(links[site]) == 2 and sketch.inset(site) > 1:
            _lay_lane(sketch, site)
        _build(sketch, site, luck.between(2, 3) if grid.size > 250 else luck.between(1, 2))


def _joined_to(sketch: Sketch, village: int) -> set[int]:
    """The road hexes, but for those of a byway that meets the others only off the map."""
    links = sketch.map("").road_links
    return set(cheapest(sketch.grid, {village: 0}, lambda a, b: 1 if b in links[a] else BARRED).cost)


def _lay_lane(sketch: Sketch, site: int) -> None:
    """Makes a junction of a village, by the shortest lane to an edge or another village that has room."""
    grid, paved = sketch.grid, sketch.paved
    from_road = sketch.distances(paved)
    gates = [_gate(sketch, edge, grid.column(site), 3) for edge in ("north", "south")]
    ends = [gate for gate in gates if from_road[gate] > 2] + [village.hexes[0] for village in sketch.villages]
    for end in sorted(ends, key=lambda end: grid.distance(site, end) + 3 * grid.on_edge(end))[:3]:
        lane = _way(sketch, site, end)
        if (
            3 < len(lane) <= 11
            and all(from_road[hex_] > 1 for hex_ in lane[2:-2])
            and not paved & {*lane[1:-1]}
        ):
            sketch.roads.append(lane)
            return


def _build(sketch: Sketch, heart: int, size: int) -> None:
    """Houses line the streets, on one level and one bank. The heart comes first."""
    grid, paved, water = sketch.grid, sketch.paved, sketch.water
    houses = [heart]
    while len(houses) < size:
        plots = [
            h for h in sketch.around(houses) if h not in water and not sketch.levels[h] and sketch.inset(h)
        ]
        plot = sketch.best(plots, lambda h: 1.2 * (h in paved) - grid.distance(h, heart), 1.5)
        if plot is None:
            break
        houses.append(plot)
    for hex_ in houses:
        sketch.terrain[hex_] = "town"
    name = sketch.luck.pick(sketch.names.villages).format(sketch.name(sketch.names.stems))
    sketch.villages.append(Place(name, houses))
