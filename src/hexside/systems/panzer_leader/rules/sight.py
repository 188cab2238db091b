"""PL 8: lines of sight over the bare ground.

A set of hexes is the bits of one number, so a line of a given bearing and length is tested from every hex
of the map at once, and the answers are remembered. A large map has too many long lines for that, so the same
test is made for the one hex that asks, with sets of one bit.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from hexside.board import traces
from hexside.board.grid import DIRECTIONS, NO_HEX, Grid
from hexside.board.traces import Trace

GROUND: Final = 0
SLOPE: Final = 1
HILLTOP: Final = 2

Sides = set[tuple[int, int]]  # each as a hex and a direction

_EVERYWHERE: Final = -1
_LIFT: Final = 50  # brings every axial `s` within a byte
# Lines are remembered up to this length at least, and while their length times the map's size is under this.
_SHORT: Final = 32
_AFFORDABLE: Final = 200_000


@mypyc_attr(acyclic=True)
class Obstacle:
    """What blocks a line from each of the hexes in `origins`, and the hex (q, s) that it lies in or by."""

    def __init__(self, origins: int, name: str, rule: str, q: int, s: int, direction: int) -> None:
        self.origins = origins
        self.name = name
        self.rule = rule
        self.q = q
        self.s = s
        self.direction = direction  # NO_HEX for a whole hex


class Hexes:
    """A set of hexes, as the bits of a number and again as a byte for each bit."""

    def __init__(self, bits: int, width: int) -> None:
        self.bits: Final = bits
        self.bytes: Final = bytes([digit == "1" for digit in f"{bits:0{width}b}"[::-1]])

    def at(self, origin: i64, shift: i64) -> int:
        """The hexes from which one of these lies `shift` bits on: all of them, or the bit `origin`."""
        return _shifted(self.bits, shift) if origin == _EVERYWHERE else self.bytes[origin + shift]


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
        self.grid: Final = grid
        self.levels: Final = bytes(levels)  # on a large map, lists do not fit the processor's cache
        self.stride: Final = grid.rows + 3  # a line may stray one hex off the map
        self.width: Final = (grid.columns + 4) * self.stride
        hexes = range(grid.size)
        self._column: Final = bytes(grid.q)
        self._slant: Final = bytes([s + _LIFT for s in grid.s])
        self.at_level: Final = [self._hexes([h for h in hexes if levels[h] == level]) for level in range(3)]
        self.plateau: Final = self._hexes(plateau)
        self.towns: Final = self._hexes(towns)
        self.high_towns: Final = self._hexes([hex_ for hex_ in towns if levels[hex_] == HILLTOP])
        self.low: Final = self._sides(low)
        self.high: Final = self._sides({(h, d) for h, d in low if self._on_hilltop(h, d)})
        self.brown: Final = self._sides(brown)
        self.orange: Final = self._sides(orange)
        self.lone_brown: Final = [
            Hexes(self.brown[d].bits & ~self._joined_to_orange(d), self.width) for d in range(6)
        ]
        cluttered = self.towns.bits
        for side in self.low + self.brown + self.orange:
            cluttered |= side.bits
        self.cluttered: Final = Hexes(cluttered, self.width)  # no other hex has anything in the way
        self.longest_remembered = max(_SHORT, _AFFORDABLE // grid.size)
        # By a line's bearing and length. Below 0, the index counts from the end.
        self.blocked: Final[list[bytes | None]] = [None] * (4 * self.width)

    def clear(self, a: int, b: int) -> bool:
        """For hexes that are not adjacent."""
        if self.levels[a] > self.levels[b]:
            a, b = b, a
        bit, end = self._bit(a), self._bit(b)
        key = end - bit + i64(self._column[b] - self._column[a]) * i64(self.stride)
        blocked = self.blocked[key]
        if blocked is None:
            if self.grid.distance(a, b) > self.longest_remembered:
                return not self._obstacles(a, b, bit, False)
            origins = 0
            for obstacle in self._obstacles(a, b, _EVERYWHERE, True):
                origins |= obstacle.origins
            origins &= (1 << self.width) - 1
            blocked = self.blocked[key] = origins.to_bytes(self.width // 8 + 1, "little")
        byte: i64 = blocked[bit >> 3]
        return not byte >> (bit & 7) & 1

    def _bit(self, hex_: int) -> i64:
        column: i64 = self._column[hex_]
        return (column + 1) * self.stride + self._slant[hex_] - _LIFT

    def blockers(self, a: int, b: int) -> list[tuple[str, str, list[int]]]:
        """Each thing in the way: its name, its rule, and its hex or the hexes on its two sides."""
        if self.levels[a] > self.levels[b]:
            a, b = b, a
        grid = self.grid
        found: list[tuple[str, str, list[int]]] = []
        for obstacle in self._obstacles(a, b, self._bit(a), True):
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
        q, s = self.grid.q, self.grid.s
        return traces.touches(q[b] - q[a], s[b] - s[a], q[hex_] - q[a], s[hex_] - s[a])

    def _obstacles(self, a: int, b: int, origin: i64, every: bool) -> list[Obstacle]:
        """PL 8.4 to 8.8, for lines like that from `a`, the lower end. Without `every`, one is enough."""
        dq, ds, end = (
            self.grid.q[b] - self.grid.q[a],
            self.grid.s[b] - self.grid.s[a],
            self._bit(b) - self._bit(a),
        )
        ground, slope = self.at_level[GROUND].at(origin, 0), self.at_level[SLOPE].at(origin, 0)
        to_slope, to_hilltop = self.at_level[SLOPE].at(origin, end), self.at_level[HILLTOP].at(origin, end)
        level = ground & self.at_level[GROUND].at(origin, end)
        flat = level | self.plateau.at(origin, 0) & self.plateau.at(origin, end)
        rising = ground & (to_slope | to_hilltop)
        below_hilltop = level | (ground | slope) & to_slope
        stride: i64 = self.stride
        found: list[Obstacle] = []
        for hair in range(-1, 2, 2):
            trace, behind_orange = Trace(dq, ds, hair), 0
            count: i64 = 0
            while (every or not found) and trace.advance():
                q, s, d, halves = trace.q, trace.s, trace.direction, trace.halves
                here, along = q * stride + s, halves & 1 == 1
                if origin != _EVERYWHERE and not self.cluttered.at(origin, here):
                    continue
                towns = self.towns.at(origin, here) if not along and halves > 2 else 0
                if towns:
                    _note(
                        found,
                        towns & (flat | rising if halves == 4 else flat),
                        "town",
                        "PL 8.4",
                        q,
                        s,
                        NO_HEX,
                    )
                    _note(
                        found, self.high_towns.at(origin, here), "town on a hilltop", "PL 8.5", q, s, NO_HEX
                    )
                low = self.low[d].at(origin, here)
                if low:
                    _note(found, low & (flat | rising if halves == 2 else flat), "low", "PL 8.4", q, s, d)
                    _note(found, self.high[d].at(origin, here), "low", "PL 8.5", q, s, d)
                brown = (self.lone_brown[d] if along else self.brown[d]).at(origin, here)
                if brown:
                    count = count or trace.length()
                    near = ground & to_hilltop if halves <= count + 1 else 0
                    _note(found, brown & (below_hilltop | flat | near), "brown", "PL 8.4", q, s, d)
                orange = self.orange[d].at(origin, here)
                if orange:
                    second = behind_orange & (ground | slope) & to_hilltop
                    _note(found, orange & (below_hilltop | second), "orange", "PL 8.4", q, s, d)
                    behind_orange |= orange
            if not trace.grazed:
                break
        return found

    def _bits(self, hexes: list[int]) -> int:
        bits = 0
        for hex_ in hexes:
            bits |= 1 << int(self._bit(hex_))
        return bits

    def _hexes(self, hexes: list[int]) -> Hexes:
        return Hexes(self._bits(hexes), self.width)

    def _beyond(self, hexes: int, direction: int) -> int:
        """The hexes whose neighbour that way is one of these."""
        dq, ds = DIRECTIONS[direction]
        return _shifted(hexes, dq * self.stride + ds)

    def _sides(self, sides: Sides) -> list[Hexes]:
        """By direction, the hexes that have such a side, as seen from both of its hexes."""
        given = [self._bits([hex_ for hex_, direction in sides if direction == d]) for d in range(6)]
        return [Hexes(given[d] | self._beyond(given[(d + 3) % 6], d), self.width) for d in range(6)]

    def _on_hilltop(self, hex_: int, direction: int) -> bool:
        other = self.grid.ring[hex_][direction]
        return other != NO_HEX and self.levels[hex_] == HILLTOP and self.levels[other] == HILLTOP

    def _joined_to_orange(self, d: int) -> int:
        orange = [side.bits for side in self.orange]
        beyond = self._beyond(orange[(d + 2) % 6] | orange[(d + 4) % 6], d)
        return orange[(d + 1) % 6] | orange[(d + 5) % 6] | beyond


def _shifted(bits: int, shift: int) -> int:
    return bits >> shift if shift >= 0 else bits << -shift


def _note(found: list[Obstacle], origins: int, name: str, rule: str, q: i64, s: i64, direction: i64) -> None:
    if origins:
        found.append(Obstacle(origins, name, rule, q, s, direction))
