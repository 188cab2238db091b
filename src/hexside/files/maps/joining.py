"""The ground of several boards as one map."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from hexside.board.boards import Board
from hexside.board.grid import Grid
from hexside.board.map import Map, Picture, Place, River

_End = tuple[int, int]  # a board's number, and the hex of the whole map in which a road or river of it ends


@dataclass(frozen=True)
class Laid:
    """A board on the map. `to` has the map's hex for each hex of the board's own `ground`."""

    board: Board
    ground: Map
    to: list[int]

    def moved(self, hexes: list[int]) -> list[int]:
        return [self.to[hex_] for hex_ in hexes]


def laid_on(grid: Grid, board: Board, ground: Map) -> Laid:
    own = dict(zip(ground.grid.hexes_of(ground.grid.boards[0]), grid.hexes_of(board), strict=True))
    return Laid(board, ground, [own[hex_] for hex_ in range(ground.grid.size)])


def joined(grid: Grid, boards: list[Laid]) -> Map:
    """PL 1.7: a shared hex has whatever either half shows."""
    terrain, levels = ["clear"] * grid.size, [0] * grid.size
    hexsides: dict[str, list[tuple[int, int]]] = {}
    features: dict[str, list[int]] = {}
    for laid in boards:
        ground, to = laid.ground, laid.to
        for own, hex_ in enumerate(to):
            terrain[hex_] = ground.terrain[own] if terrain[hex_] == "clear" else terrain[hex_]
            levels[hex_] = max(levels[hex_], ground.levels[own])
        for kind, sides in ground.hexsides.items():
            moved = {(min(to[a], to[b]), max(to[a], to[b])) for a, b in sides}
            hexsides[kind] = sorted(moved.union(hexsides.get(kind, [])))
        for kind, hexes in ground.features.items():
            features[kind] = list(dict.fromkeys(features.get(kind, []) + laid.moved(hexes)))
    roads = [[River("", "", laid.moved(road)) for road in laid.ground.roads] for laid in boards]
    rivers = [[River(r.name, r.size, laid.moved(r.course)) for r in laid.ground.rivers] for laid in boards]
    return Map(
        "",
        grid,
        terrain,
        levels,
        [road.course for road in _run_together(grid, boards, roads)],
        _run_together(grid, boards, rivers),
        _places(boards),
        hexsides,
        features,
        [_moved(picture, laid, grid) for laid in boards for picture in laid.ground.pictures],
    )


def clashes(boards: list[Laid]) -> Iterator[tuple[int, str]]:
    """The shared hexes whose halves have two terrains, each with what they are."""
    seen: dict[int, tuple[str, Board]] = {}
    for laid in boards:
        for hex_, kind in zip(laid.to, laid.ground.terrain, strict=True):
            if kind != "clear" and (first := seen.setdefault(hex_, (kind, laid.board)))[0] != kind:
                yield hex_, f"{first[0]} on board {first[1].prefix} and {kind} on board {laid.board.prefix}"


def _places(boards: list[Laid]) -> list[Place]:
    """A name that several boards have is followed by the board's prefix."""
    times = Counter(place.name.lower() for laid in boards for place in laid.ground.places)
    return [
        Place(
            place.name + f" ({laid.board.prefix})" * (times[place.name.lower()] > 1), laid.moved(place.hexes)
        )
        for laid in boards
        for place in laid.ground.places
    ]


def _moved(picture: Picture, laid: Laid, grid: Grid) -> Picture:
    turn = -1 if laid.board.turned else 1
    shift = complex(*grid.centre(laid.to[0])) - turn * complex(*laid.ground.grid.centre(0))
    placing = (shift + turn * picture.origin, turn * picture.across, turn * picture.down)
    first, last = [shift + turn * corner for corner in picture.frame][::turn]
    return Picture(
        picture.data, picture.size, picture.play, placing, laid.moved(picture.hexes), (first, last)
    )


def _run_together(grid: Grid, boards: list[Laid], ways: list[list[River]]) -> list[River]:
    """Each board's roads, or its rivers, with those that meet at a seam made one where they are alike."""
    ends: dict[_End, River] = {}
    for number, own in enumerate(ways):
        for way in own:
            if way.course[0] != way.course[-1]:
                ends |= {(number, hex_): way for hex_ in (way.course[0], way.course[-1])}
    part_of: dict[River, River] = {}
    lengthened = set()
    for meeting in _meetings(grid, boards, sorted(ends)):
        (first, a), (second, b) = sorted(
            ((_whole(ends[end], part_of), end[1]) for end in meeting), key=lambda end: end[0].size == "major"
        )
        first.course = (first.course if first.course[-1] == a else first.course[::-1]) + [b] * (a != b)
        names = {first.name, second.name} - {""}
        if first is not second and first.size == second.size and len(names) < 2:
            first.course += (second.course if second.course[0] == b else second.course[::-1])[1:]
            first.name, part_of[second] = first.name or second.name, first
        else:
            lengthened.add(first)
    # A hex has the size of the last river in it, so one that only reaches into another's hex goes first.
    return sorted((w for own in ways for w in own if w not in part_of), key=lambda way: way not in lengthened)


def _whole(way: River, part_of: dict[River, River]) -> River:
    while way in part_of:
        way = part_of[way]
    return way


def _meetings(grid: Grid, boards: list[Laid], ends: list[_End]) -> Iterator[tuple[_End, _End]]:
    """Ends meet in a shared hex, or across a hexside between two boards. Each meets one, the straightest."""
    times = Counter(hex_ for laid in boards for hex_ in laid.to)
    at: dict[int, list[_End]] = {}
    for end in ends:
        at.setdefault(end[1], []).append(end)
    pairs = [
        (end, other)
        for end in ends
        for hex_ in ([end[1]] if times[end[1]] > 1 else [n for n in grid.neighbours[end[1]] if times[n] == 1])
        for other in at.get(hex_, [])
        if other[0] > end[0]
    ]

    def aslant(pair: tuple[_End, _End]) -> bool:
        (_, a), (_, b) = pair
        return grid.column(a) != grid.column(b) and grid.row(a) != grid.row(b)

    met: set[_End] = set()
    for pair in sorted(pairs, key=aslant):
        if met.isdisjoint(pair):
            met.update(pair)
            yield pair
