"""Which hexsides the straight line between two hex centres crosses, in exact integer geometry."""

from typing import Final

from hexside.board.grid import DIRECTIONS

# A hex's corners, where the centre of axial (q, s) lies at (3q, 2s + q). Side d runs from corner d to d + 1.
_CORNERS: Final = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))


class Crossing:
    """The side `direction` of the hex (q, s), relative to where the line starts.

    `halves` is twice its number along the line. It is odd for a side that lies along the line itself.
    """

    def __init__(self, q: int, s: int, direction: int, halves: int) -> None:
        self.q = q
        self.s = s
        self.direction = direction
        self.halves = halves


_known: Final[dict[tuple[int, int], list[list[Crossing]]]] = {}


def traces(dq: int, ds: int) -> list[list[Crossing]]:
    """The line twice, shifted a hair to either side so that it hits no corner."""
    found = _known.get((dq, ds))
    if found is None:
        found = _known[dq, ds] = [_trace(dq, ds, -1), _trace(dq, ds, 1)]
    return found


def _trace(dq: int, ds: int, hair: int) -> list[Crossing]:
    x, y = 3 * dq, 2 * ds + dq
    offsets = [x * cy - y * cx for cx, cy in _CORNERS]
    crossings: list[Crossing] = []
    q = s = halves = 0
    while q != dq or s != ds:
        centre = x * (2 * s + q) - y * 3 * q
        out = 0
        for side in range(6):
            first, second = centre + offsets[side], centre + offsets[side + 1]
            if first == 0 and second == 0:
                crossings.append(Crossing(q, s, side, halves + 1))
            elif (first or hair) < 0 < (second or hair):
                out = side
        halves += 2
        crossings.append(Crossing(q, s, out, halves))
        q += DIRECTIONS[out][0]
        s += DIRECTIONS[out][1]
    return crossings
