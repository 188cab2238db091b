"""Which hexsides the straight line between two hex centres crosses, in exact integer geometry.

Its numbers are `i64`, since compiled code multiplies a negative `int` very slowly.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from hexside.board.grid import DIRECTIONS

# A hex's corners, where the centre of axial (q, s) lies at (3q, 2s + q). Side d runs from corner d to d + 1.
# These are bytes, which are read much faster than lists, and so each has `_LIFT` added.
_LIFT: Final = 2
_CORNER_X: Final = bytes([x + _LIFT for x in (-1, 1, 2, 1, -1, -2)] * 2)
_CORNER_Y: Final = bytes([y + _LIFT for y in (-1, -1, 0, 1, 1, 0)] * 2)
_STEP_Q: Final = bytes([dq + _LIFT for dq, _ in DIRECTIONS])
_STEP_S: Final = bytes([ds + _LIFT for _, ds in DIRECTIONS])


def _aside(dq: i64, ds: i64, q: i64, s: i64) -> i64:
    """How far the centre of the hex (q, s) lies to one side of the line."""
    return 6 * (dq * s - ds * q)


def _corner_aside(dq: i64, ds: i64, corner: i64) -> i64:
    """How much farther than its hex's centre."""
    return 3 * dq * (_CORNER_Y[corner] - _LIFT) - (2 * ds + dq) * (_CORNER_X[corner] - _LIFT)


def _outermost(dq: i64, ds: i64) -> i64:
    """The corner that lies least far aside, or the first of two. Lines leave by the next three sides."""
    before, aside = _corner_aside(dq, ds, 5), _corner_aside(dq, ds, 0)
    for corner in range(5):
        after = _corner_aside(dq, ds, corner + 1)
        if before > aside <= after:
            return corner
        before, aside = aside, after
    return 5


def touches(dq: i64, ds: i64, q: i64, s: i64) -> bool:
    """Whether the line to (dq, ds) touches any part of the hex (q, s) between its ends."""
    onward = 2 * q * dq + 2 * s * ds + q * ds + s * dq
    if not 0 < onward < 2 * (dq * dq + dq * ds + ds * ds):
        return False
    least = _corner_aside(dq, ds, _outermost(dq, ds))
    return least <= _aside(dq, ds, q, s) <= -least


@mypyc_attr(acyclic=True)
class Trace:
    """A walk along the line to (dq, ds), shifted a `hair` to one side so that it hits no corner.

    It stands at the side `direction` of the hex (q, s), relative to where the line starts. `halves` is twice
    that side's number along the line, and is odd for a side that lies along the line itself.
    """

    def __init__(self, dq: i64, ds: i64, hair: i64) -> None:
        self.dq = dq
        self.ds = ds
        self.hair = hair
        self.q: i64 = 0
        self.s: i64 = 0
        self.direction: i64 = 0
        self.halves: i64 = 0
        self.grazed = False  # it has met a corner, so the walk a hair to the other side is another
        self._first = first = _outermost(dq, ds)
        self._second_aside = second = _corner_aside(dq, ds, first + 1)
        self._third_aside = _corner_aside(dq, ds, first + 2)
        self._runs_along = second == _corner_aside(dq, ds, first)

    def advance(self) -> bool:
        """Go on to the next side, if there is one."""
        crossed = self.halves & 1 == 0
        if crossed and self.halves:
            self.q += _STEP_Q[self.direction] - _LIFT
            self.s += _STEP_S[self.direction] - _LIFT
        if self.q == self.dq and self.s == self.ds:
            return False
        centre = _aside(self.dq, self.ds, self.q, self.s)
        if crossed and centre and self._runs_along:
            self.direction = self._first if centre > 0 else (self._first + 3) % 6
            self.halves += 1
            return True
        second, third = centre + self._second_aside, centre + self._third_aside
        if not second or not third:
            self.grazed = True
        passed: i64 = 2 if (third or self.hair) < 0 else 1 if (second or self.hair) < 0 else 0
        self.direction = (self._first + passed) % 6
        self.halves += 2 if crossed else 1
        return True

    def length(self) -> i64:
        """How many sides the whole walk crosses."""
        whole = Trace(self.dq, self.ds, self.hair)
        while whole.advance():
            pass
        return whole.halves // 2
