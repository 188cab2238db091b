"""Where hexes lie on the sheet, and the outlines of the masses that they form."""

from collections.abc import Iterable
from typing import Final

from hexside.board.grid import NO_HEX, Grid
from hexside.board.map import Map
from hexside.drawing.curves import evened, headings, ripple, trace

HEX: Final = 40
HALF_HEIGHT: Final = HEX * 3.0**0.5 / 2

# A hex's centre or corner, in half sides east and half heights south: whole numbers, on the map or off it.
Node = tuple[int, int]

# Clockwise. The side from corner i to corner i + 1 faces direction i of `Grid.ring`.
_CORNERS: Final = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
_STEPS: Final = ((0, -2), (3, -1), (3, 1), (0, 2), (-3, 1), (-3, -1))
_BLEED: Final = 2

WATERS: Final = ("sea", "lake")


def map_size(map_: Map) -> tuple[float, float]:
    width, height = map_.grid.extent()
    return HEX * width, round(HEX * height, 2)


def _node(grid: Grid, column: int, row: int) -> Node:
    return 3 * column - 1, 2 * row - 1 + grid.is_low(column)


def _point(node: Node) -> complex:
    return complex(node[0] * HEX / 2, node[1] * HALF_HEIGHT)


CORNERS: Final = [_point(corner) for corner in _CORNERS]


def centre(grid: Grid, hex_: int) -> complex:
    return complex(*grid.centre(hex_)) * HEX


def hex_at(grid: Grid, point: complex) -> int:
    """The hex that holds a point, or NO_HEX."""
    column = int(point.real / HEX // 1.5) + 1
    high = not grid.is_low(column)
    row = round((point.imag / HALF_HEIGHT + high) / 2)
    aside = point - _point(_node(grid, column, row))
    # The strip of each column takes in the eastern tips of the column before.
    if aside.real / HEX < abs(aside.imag) / HALF_HEIGHT / 2 - 1:
        return grid.at(column - 1, row + (aside.imag > 0) - high)
    return grid.at(column, row)


def having(map_: Map, terrain: str) -> list[int]:
    return [hex_ for hex_, kind in enumerate(map_.terrain) if kind == terrain]


def masses(grid: Grid, hexes: list[int]) -> list[list[int]]:
    """The hexes, grouped into those that are joined."""
    left = set(hexes)
    found: list[list[int]] = []
    for first in hexes:
        if first in left:
            left.remove(first)
            mass = [first]
            for hex_ in mass:
                joined = [n for n in grid.ring[hex_] if n != NO_HEX and n in left]
                left.difference_update(joined)
                mass += joined
            found.append(mass)
    return found


def _run_out(place: int, last: int) -> range:
    return range(place - _BLEED * (place == 1), place + 1 + _BLEED * (place == last))


def borders(grid: Grid, hexes: Iterable[int], *, bleed: bool) -> list[list[complex]]:
    """The loops of corners around the hexes, which lie to the right. With `bleed` they run off the sheet."""
    inside: set[Node] = set()
    for hex_ in hexes:
        column, row = grid.column(hex_), grid.row(hex_)
        if bleed:
            inside.update(
                _node(grid, c, r)
                for c in _run_out(column, grid.columns)
                for r in _run_out(row, grid.rows_in(column))
            )
        else:
            inside.add(_node(grid, column, row))
    onward: dict[Node, Node] = {}
    for x, y in sorted(inside):
        for side, (dx, dy) in enumerate(_STEPS):
            if (x + dx, y + dy) not in inside:
                (ax, ay), (bx, by) = _CORNERS[side : side + 2]
                onward[x + ax, y + ay] = (x + bx, y + by)
    loops: list[list[complex]] = []
    while onward:
        start, corner = onward.popitem()
        loop = [_point(start)]
        while corner != start:
            loop.append(_point(corner))
            corner = onward.pop(corner)
        loops.append(loop)
    return loops


def outlines(
    grid: Grid, hexes: Iterable[int], roughness: float, pinned: Iterable[complex] = ()
) -> list[list[complex]]:
    """Natural outlines of the hexes: the zigzag of their sides is evened out, and then made to wander.

    They keep to the corners that are `pinned`.
    """
    pins = {_corner(point) for point in pinned}
    found = []
    for loop in borders(grid, hexes, bleed=True):
        held = [_corner(point) in pins for point in loop]
        # The outward pass restores the size that evening out takes from a small mass.
        even = [loop[n] if held[n] else point for n, point in enumerate(evened(loop, 0.5, 0.4, -0.9))]
        found.append(
            [
                point
                + inward * roughness * (ripple(point, 140) + 0.55 * ripple(point, 62)) * (not held[n // 2])
                for n, (point, inward) in enumerate(rim(trace(even, 2, closed=True)))
            ]
        )
    return found


def _corner(point: complex) -> Node:
    return round(2 * point.real / HEX), round(point.imag / HALF_HEIGHT)


def rim(loop: list[complex]) -> list[tuple[complex, complex]]:
    """Each point of an outline, with the direction into the mass."""
    return [(point, ahead * 1j) for point, ahead in zip(loop, headings(loop, closed=True), strict=True)]


def inset(loops: list[list[complex]], depth: float) -> list[list[complex]]:
    return [[point + inward * depth for point, inward in rim(loop)] for loop in loops]
