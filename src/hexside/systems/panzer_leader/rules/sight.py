"""PL 8: lines of sight over the bare ground.

A set of hexes is the bits of one number, so a line of a given bearing and length is tested from every hex
of the map at once.
"""

from typing import Final

from hexside.board.crossings import traces
from hexside.board.grid import DIRECTIONS, NO_HEX, Grid

GROUND: Final = 0
SLOPE: Final = 1
HILLTOP: Final = 2

Sides = set[tuple[int, int]]  # each as a hex and a direction


class Obstacle:
    """What blocks a line from each of the hexes in `origins`, and the hex (q, s) that it lies in or by."""

    def __init__(self, origins: int, name: str, rule: str, q: int, s: int, direction: int) -> None:
        self.origins = origins
        self.name = name
        self.rule = rule
        self.q = q
        self.s = s
        self.direction = direction  # NO_HEX for a whole hex


class Sight:
    def __init__(
        self,
        grid: Grid,
        levels: list[int],
        plateau: list[int],
        towns: list[int],
        low: Sides,
        brown: Sides,
        orange: Sides,
    ) -> None:
        self.grid = grid
        self.levels = levels
        self.stride = grid.rows + 3  # a line may stray one hex off the map
        hexes = range(grid.size)
        self.bit = [(grid.q[h] + 1) * self.stride + grid.s[h] for h in hexes]
        self.key = [grid.q[h] * 1024 + grid.s[h] for h in hexes]
        self.at_level = [self._hexes([h for h in hexes if levels[h] == level]) for level in range(3)]
        self.plateau = self._hexes(plateau)
        self.towns = self._hexes(towns)
        self.high_towns = self.towns & self.at_level[HILLTOP]
        self.low = self._sides(low)
        self.high = self._sides({(h, d) for h, d in low if self._on_hilltop(h, d)})
        self.brown = self._sides(brown)
        self.orange = self._sides(orange)
        self.lone_brown = [self.brown[d] & ~self._joined_to_orange(d) for d in range(6)]
        self.blocked: dict[int, int] = {}
        self.touched: dict[int, set[int]] = {}

    def clear(self, a: int, b: int) -> bool:
        """For hexes that are not adjacent."""
        if self.levels[a] > self.levels[b]:
            a, b = b, a
        key = self.key[b] - self.key[a]
        blocked = self.blocked.get(key)
        if blocked is None:
            blocked = 0
            for obstacle in self._obstacles(self.grid.q[b] - self.grid.q[a], self.grid.s[b] - self.grid.s[a]):
                blocked |= obstacle.origins
            self.blocked[key] = blocked
        return not blocked >> self.bit[a] & 1

    def blockers(self, a: int, b: int) -> list[tuple[str, str, list[int]]]:
        """Each thing in the way: its name, its rule, and its hex or the hexes on its two sides."""
        if self.levels[a] > self.levels[b]:
            a, b = b, a
        grid = self.grid
        found: list[tuple[str, str, list[int]]] = []
        for obstacle in self._obstacles(grid.q[b] - grid.q[a], grid.s[b] - grid.s[a]):
            if obstacle.origins >> self.bit[a] & 1:
                hexes = [grid.shifted(a, obstacle.q, obstacle.s)]
                if obstacle.direction != NO_HEX:
                    dq, ds = DIRECTIONS[obstacle.direction]
                    hexes.append(grid.shifted(a, obstacle.q + dq, obstacle.s + ds))
                blocker = (obstacle.name, obstacle.rule, sorted([h for h in hexes if h != NO_HEX]))
                if blocker not in found:
                    found.append(blocker)
        return found

    def touches(self, a: int, b: int, hex_: int) -> bool:
        """Whether the line touches any part of a hex between its ends."""
        key = self.key[b] - self.key[a]
        touched = self.touched.get(key)
        if touched is None:
            both = traces(self.grid.q[b] - self.grid.q[a], self.grid.s[b] - self.grid.s[a])
            touched = self.touched[key] = {c.q * 1024 + c.s for trace in both for c in trace} - {0}
        return self.key[hex_] - self.key[a] in touched

    def _obstacles(self, dq: int, ds: int) -> list[Obstacle]:
        """PL 8.4 to 8.8, for lines that start at their lower end."""
        ground, slope = self.at_level[GROUND], self.at_level[SLOPE]
        to_slope, to_hilltop = self._at(slope, dq, ds), self._at(self.at_level[HILLTOP], dq, ds)
        level = ground & self._at(ground, dq, ds)
        flat = level | self.plateau & self._at(self.plateau, dq, ds)
        rising = ground & (to_slope | to_hilltop)
        below_hilltop = level | (ground | slope) & to_slope
        found: list[Obstacle] = []
        for trace in traces(dq, ds):
            count = trace[-1].halves // 2
            behind_orange = 0
            for crossing in trace:
                q, s, d, halves = crossing.q, crossing.s, crossing.direction, crossing.halves
                along = halves % 2 == 1
                if not along and halves > 2:
                    towns = self._at(self.towns, q, s) & (flat | rising if halves == 4 else flat)
                    _note(found, towns, "town", "PL 8.4", q, s, NO_HEX)
                    _note(found, self._at(self.high_towns, q, s), "town on a hilltop", "PL 8.5", q, s, NO_HEX)
                low = self._at(self.low[d], q, s)
                if low:
                    _note(found, low & (flat | rising if halves == 2 else flat), "low", "PL 8.4", q, s, d)
                    _note(found, self._at(self.high[d], q, s), "low", "PL 8.5", q, s, d)
                brown = self._at(self.lone_brown[d] if along else self.brown[d], q, s)
                if brown:
                    near = ground & to_hilltop if halves <= count + 1 else 0
                    _note(found, brown & (below_hilltop | flat | near), "brown", "PL 8.4", q, s, d)
                orange = self._at(self.orange[d], q, s)
                if orange:
                    second = behind_orange & (ground | slope) & to_hilltop
                    _note(found, orange & (below_hilltop | second), "orange", "PL 8.4", q, s, d)
                    behind_orange |= orange
        return found

    def _at(self, hexes: int, dq: int, ds: int) -> int:
        """The hexes from which one of these lies at that offset."""
        shift = dq * self.stride + ds
        return hexes >> shift if shift >= 0 else hexes << -shift

    def _hexes(self, hexes: list[int]) -> int:
        bits = 0
        for hex_ in hexes:
            bits |= 1 << self.bit[hex_]
        return bits

    def _sides(self, sides: Sides) -> list[int]:
        """By direction, the hexes that have such a side, as seen from both of its hexes."""
        given = [self._hexes([hex_ for hex_, direction in sides if direction == d]) for d in range(6)]
        return [given[d] | self._at(given[(d + 3) % 6], DIRECTIONS[d][0], DIRECTIONS[d][1]) for d in range(6)]

    def _on_hilltop(self, hex_: int, direction: int) -> bool:
        other = self.grid.ring[hex_][direction]
        return other != NO_HEX and self.levels[hex_] == HILLTOP and self.levels[other] == HILLTOP

    def _joined_to_orange(self, d: int) -> int:
        orange = self.orange
        beyond = self._at(orange[(d + 2) % 6] | orange[(d + 4) % 6], DIRECTIONS[d][0], DIRECTIONS[d][1])
        return orange[(d + 1) % 6] | orange[(d + 5) % 6] | beyond


def _note(found: list[Obstacle], origins: int, name: str, rule: str, q: int, s: int, direction: int) -> None:
    if origins:
        found.append(Obstacle(origins, name, rule, q, s, direction))
