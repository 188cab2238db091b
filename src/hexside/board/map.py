"""The ground: terrain, levels, roads, rivers and named places. Shared between games, never changed."""

from hexside.board.grid import NO_HEX, Grid


class River:
    """A river runs through hexes. Its `size` is "minor", "major" or, for a dry bed, "gully"."""

    def __init__(self, name: str, size: str, course: list[int]) -> None:
        self.name = name
        self.size = size
        self.course = course


class Place:
    def __init__(self, name: str, hexes: list[int]) -> None:
        self.name = name
        self.hexes = hexes


class Picture:
    """A picture of a board, as a `data` URL, which is shown in `play` or only traced over.

    Points are complex numbers, in the measures of `Grid.centre`. Its pixel (x, y) lies at
    `origin + x * across + y * down`. It shows only in its `hexes`, and between the corners of its `frame`.
    """

    def __init__(
        self,
        data: str,
        size: tuple[int, int],
        play: bool,
        placing: tuple[complex, complex, complex],
        hexes: list[int],
        frame: tuple[complex, complex],
    ) -> None:
        self.data = data
        self.size = size
        self.play = play
        self.origin, self.across, self.down = placing
        self.hexes = hexes
        self.frame = frame


class Map:
    """`hexsides` has, by kind, the pairs of hexes that such a side parts; `features` has hexes by kind."""

    def __init__(
        self,
        title: str,
        grid: Grid,
        terrain: list[str],
        levels: list[int],
        roads: list[list[int]],
        rivers: list[River],
        places: list[Place],
        hexsides: dict[str, list[tuple[int, int]]] | None = None,
        features: dict[str, list[int]] | None = None,
        pictures: list[Picture] | None = None,
    ) -> None:
        self.title = title
        self.grid = grid
        self.terrain = terrain
        self.levels = levels
        self.roads = roads
        self.rivers = rivers
        self.places = places
        self.hexsides: dict[str, list[tuple[int, int]]] = hexsides or {}
        self.features: dict[str, list[int]] = features or {}
        self.pictures: list[Picture] = pictures or []
        self.road_links = _links(grid, roads)
        self.river_links = _links(grid, [river.course for river in rivers])
        self.river_size: list[str] = [""] * grid.size
        for river in rivers:
            for hex_ in river.course:
                if self.river_size[hex_] != "major":
                    self.river_size[hex_] = river.size

    def is_bridge(self, hex_: int) -> bool:
        return bool(self.river_size[hex_]) and bool(self.road_links[hex_])

    def banks(self, hex_: int) -> list[list[int]]:
        """The dry neighbours of a river hex, grouped into the arcs that water or the map's edge parts."""
        ring = self.grid.ring[hex_]
        dry = [n != NO_HEX and not self.river_size[n] for n in ring]
        first = dry.index(False) if False in dry else 0
        arcs: list[list[int]] = [[]]
        for turn in range(6):
            direction = (first + turn) % 6
            if dry[direction]:
                arcs[-1].append(ring[direction])
            else:
                arcs.append([])
        return [arc for arc in arcs if arc]


def _links(grid: Grid, chains: list[list[int]]) -> list[list[int]]:
    links: list[list[int]] = [[] for _ in range(grid.size)]
    for chain in chains:
        for i in range(1, len(chain)):
            a, b = chain[i - 1], chain[i]
            if b not in links[a]:
                links[a].append(b)
                links[b].append(a)
    return links
