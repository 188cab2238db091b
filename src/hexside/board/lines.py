"""Which hexes the straight line between two hex centres passes, in exact integer geometry."""

from typing import Final

from mypy_extensions import i64

from hexside.board.grid import NO_HEX, Grid

# A hex's corners, where the centre of axial (q, s) lies at (3q, 2s + q).
_CORNERS: Final = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))

_LONGEST_KEPT: Final = 32
_templates: Final[dict[tuple[int, int], list[tuple[int, int, int, int]]]] = {}


def between(grid: Grid, a: int, b: int) -> list[tuple[int, int]]:
    """What lies between two hexes, nearest to `a` first.

    A hex that the line cuts comes as `(hex, hex)`. Where the line runs along a hexside, the pair is the
    hexes on its two sides, and one of them may be NO_HEX. A touched corner does not count.
    """
    key = (grid.q[b] - grid.q[a], grid.s[b] - grid.s[a])
    template = _templates.get(key)
    if template is None:
        template = _template(key[0], key[1])
        if grid.distance(a, b) <= _LONGEST_KEPT:
            _templates[key] = template
    return [(grid.shifted(a, q1, s1), grid.shifted(a, q2, s2)) for q1, s1, q2, s2 in template]


def straight_run(grid: Grid, a: int, b: int) -> list[int]:
    """A shortest chain of hexes from `a` to `b`, both included, that stays close to the line."""
    run = [a]
    for first, second in between(grid, a, b):
        hex_ = second if first == NO_HEX else first
        if hex_ != NO_HEX and grid.distance(a, hex_) == len(run) and grid.distance(run[-1], hex_) == 1:
            run.append(hex_)
    while run[-1] != b:
        run.append(min([(grid.distance(n, b), n) for n in grid.neighbours[run[-1]]])[1])
    return run


def _template(dq: i64, ds: i64) -> list[tuple[int, int, int, int]]:
    """In `i64`, since compiled code multiplies a negative `int` very slowly."""
    x, y = 3 * dq, 2 * ds + dq
    # How far each corner lies to one side of the line, beyond its hex's centre.
    corners = [int(x * cy - y * cx) for cx, cy in _CORNERS]
    widest: i64 = max(corners)
    flush = corners.count(widest) == 2  # the line may run along a hexside
    found: list[tuple[int, int, int, int, int]] = []
    beside: dict[int, tuple[int, int]] = {}
    for q in range(min(0, dq), max(0, dq) + 1):
        # Only between where the line passes the columns on either side.
        first, last = ((q - 1) * ds // dq, (q + 1) * ds // dq) if dq else (dq, ds)
        for s in range(max(min(0, ds), min(first, last) - 1), min(max(0, ds), max(first, last) + 1) + 1):
            if (q == 0 and s == 0) or (q == dq and s == ds):
                continue
            aside = 6 * (dq * s - ds * q)
            progress = x * 3 * q + 3 * y * (2 * s + q)
            if -widest < aside < widest:
                found.append((progress, q, s, q, s))
            elif flush and (aside == widest or aside == -widest):
                if progress in beside:
                    found.append((progress, beside[progress][0], beside[progress][1], q, s))
                beside[progress] = (q, s)
    found.sort()
    return [(q1, s1, q2, s2) for _, q1, s1, q2, s2 in found]
