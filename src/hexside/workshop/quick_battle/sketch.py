"""A map in the making, and the shapes that its features take.

Only the four operations and roots are used on floats, since those round alike on every machine.
"""

from collections.abc import Callable, Iterable
from math import sqrt

from hexside.board.grid import Grid
from hexside.board.map import Map, Place, River
from hexside.board.paths import BARRED, cheapest
from hexside.workshop.quick_battle.luck import Luck
from hexside.workshop.quick_battle.sourcebook import Names, Span

_COLUMN = sqrt(3) / 2  # its width, in hexes
FAR = 99


class Sketch:
    def __init__(self, grid: Grid, names: Names, luck: Luck) -> None:
        self.grid = grid
        self.hexes = range(grid.size)
        self.names = names
        self.luck = luck
        self.terrain = ["clear"] * grid.size
        self.levels = [0] * grid.size
        self.roads: list[list[int]] = []
        self.rivers: list[River] = []
        self.villages: list[Place] = []
        self.summits: list[Place] = []
        self.other_places: list[Place] = []
        self.brown: list[tuple[int, int]] = []
        self.fords: list[int] = []
        self._taken: set[str] = set()

    @property
    def water(self) -> set[int]:
        return {hex_ for river in self.rivers for hex_ in river.course}

    @property
    def paved(self) -> set[int]:
        return {hex_ for road in self.roads for hex_ in road}

    def map(self, title: str) -> Map:
        places = self.villages + self.summits + self.other_places
        sides, features = {"brown": sorted(self.brown)}, {"ford": self.fords}
        return Map(
            title, self.grid, self.terrain, self.levels, self.roads, self.rivers, places, sides, features
        )

    def name(self, choices: Iterable[str]) -> str:
        """One that the map has not used, or nothing."""
        free = [name for name in choices if name not in self._taken]
        self._taken.add(name := self.luck.pick(free or [""]))
        return name

    def share(self, hundredths: Span) -> int:
        return self.grid.size * self.luck.between(*hundredths) // 100

    def at(self, column: int, row: int) -> int:
        """The nearest hex of the map."""
        return self.grid.at(min(max(column, 1), self.grid.columns), min(max(row, 1), self.grid.rows))

    def inset(self, hex_: int) -> int:
        """How far it is from the nearest edge."""
        column, row = self.grid.column(hex_), self.grid.row(hex_)
        return min(column - 1, row - 1, self.grid.columns - column, self.grid.rows - row)

    def distances(self, hexes: Iterable[int]) -> list[int]:
        """From each hex to the nearest of these."""
        reached = cheapest(self.grid, dict.fromkeys(hexes, 0), lambda _a, _b: 1).cost
        return [reached.get(hex_, FAR) for hex_ in self.hexes]

    def around(self, hexes: Iterable[int]) -> list[int]:
        within = set(hexes)
        return sorted({near for hex_ in within for near in self.grid.neighbours[hex_]} - within)

    def best(self, hexes: Iterable[int], merit: Callable[[int], float], chance: float) -> int | None:
        """Each hex's merit is raised by up to `chance`."""
        return max(hexes, key=lambda hex_: merit(hex_) + chance * self.luck.fraction(), default=None)

    def _offset(self, a: int, b: int) -> tuple[float, float]:
        across = self.grid.q[b] - self.grid.q[a]
        return across * _COLUMN, self.grid.s[b] - self.grid.s[a] + across / 2

    def swell(self, width: float) -> list[float]:
        """For each hex a number from 0 to 1, which rises and falls smoothly over `width` hexes."""
        side = int(max(self.grid.columns, self.grid.rows) / width) + 3
        posts = [[self.luck.fraction() for _ in range(side)] for _ in range(side)]

        def blend(a: float, b: float, share: float) -> float:
            return a + (b - a) * share * share * (3 - 2 * share)

        def height(hex_: int) -> float:
            (x, across), (y, down) = (divmod(part / width, 1) for part in self._offset(0, hex_))
            near, far = (blend(row[int(x)], row[int(x) + 1], across) for row in posts[int(y) : int(y) + 2])
            return blend(near, far, down)

        return [height(hex_) for hex_ in self.hexes]

    def clump(self, heart: int, size: int, fits: Callable[[int], bool], length: float = 1.6) -> list[int]:
        """A rough oval of joined hexes, `length` times as long as it is wide. The innermost come first."""
        ax, ay = self.luck.spread(-1, 1), self.luck.spread(0.01, 1)
        norm = sqrt(ax * ax + ay * ay)
        remoteness: dict[int, float] = {}
        grown = [heart]
        while len(grown) < size:
            for hex_ in self.grid.neighbours[grown[-1]]:
                if hex_ not in remoteness and hex_ not in grown and fits(hex_):
                    x, y = self._offset(heart, hex_)
                    along, aside = (x * ax + y * ay) / norm / length, (x * ay - y * ax) / norm
                    remoteness[hex_] = sqrt(along * along + aside * aside) + self.luck.spread(0, 0.5)
            if not remoteness:
                break
            grown.append(min(remoteness, key=remoteness.__getitem__))
            del remoteness[grown[-1]]
        return grown

    def route(self, start: int, end: int, toll: Callable[[int, int], int], stiffness: int) -> list[int]:
        """The cheapest way that keeps off the edges, or nothing. `stiffness` keeps it straight."""
        dx, dy = self._offset(start, end)
        length = sqrt(dx * dx + dy * dy) or 1

        def cost(a: int, b: int) -> int:
            paid = toll(a, b)
            if paid == BARRED or (self.grid.on_edge(b) and b != end):
                return BARRED
            x, y = self._offset(start, b)
            return paid + int(stiffness * abs(x * dy - y * dx) / length)

        paths = cheapest(self.grid, {start: 0}, cost)
        return [start, *paths.to(end)] if end in paths.cost else []
