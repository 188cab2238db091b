"""Smooth lines. A point is a complex number: x is its real part and y, southward, its imaginary part."""

from cmath import phase, rect
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import degrees, sin, tau
from random import Random

from hexside.drawing.svg import number

Bezier = tuple[complex, complex, complex, complex]


def xy(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def bearing(vector: complex) -> float:
    """Degrees clockwise from east."""
    return degrees(phase(vector))


def scatter(chance: Random, radius: float) -> complex:
    return rect(radius * chance.random() ** 0.5, tau * chance.random())


def ripple(point: complex, wavelength: float) -> float:
    """Between -1 and 1, and nearly the same at points much closer than `wavelength`."""
    x, y = point.real * tau / wavelength, point.imag * tau / wavelength
    return (sin(0.9 * x + 0.5 * y) + sin(0.83 * y - 0.41 * x + 1.7) + sin(0.37 * x + 1.31 * y + 4.1)) / 3


def flanked(points: list[complex], closed: bool) -> Iterator[tuple[complex, complex, complex]]:
    """Each point between the one before and the one after. An open line's end stands in for both."""
    before, after = (points[-1], points[0]) if closed else (points[0], points[-1])
    return zip([before, *points[:-1]], points, [*points[1:], after], strict=True)


def evened(loop: list[complex], *pulls: float) -> list[complex]:
    """For each pull in turn, every point moves that share of the way to between its neighbours."""
    for pull in pulls:
        loop = [point + pull * ((before + after) / 2 - point) for before, point, after in flanked(loop, True)]
    return loop


def headings(points: list[complex], *, closed: bool = False) -> list[complex]:
    return [unit(after - before) for before, _, after in flanked(points, closed)]


def _beziers(knots: list[complex], closed: bool) -> Iterator[Bezier]:
    ends = list(zip(knots, headings(knots, closed=closed), strict=True))
    for (a, leaving), (b, arriving) in pairwise(ends + ends[:1] if closed else ends):
        reach = abs(b - a) / 3
        yield a, a + leaving * reach, b - arriving * reach, b


def trace(knots: list[complex], steps: int, *, closed: bool = False) -> list[complex]:
    """Points on the smooth curve through the knots, `steps` from each knot to the next."""
    shares = [(step / steps, 1 - step / steps) for step in range(steps)]
    points = [
        u**3 * a + 3 * u * u * t * b + 3 * u * t * t * c + t**3 * d
        for a, b, c, d in _beziers(knots, closed)
        for t, u in shares
    ]
    return points if closed else [*points, knots[-1]]


def curve(knots: list[complex]) -> str:
    """The path of the smooth curve through the knots."""
    return f"M{xy(knots[0])}" + "".join(f"C{xy(b)} {xy(c)} {xy(d)}" for _, b, c, d in _beziers(knots, False))


def rounded(loops: Iterable[list[complex]]) -> str:
    """The path of closed loops with every corner rounded off."""
    return "".join(
        f"M{xy((loop[-1] + loop[0]) / 2)}"
        + "".join(f"Q{xy(point)} {xy((point + after) / 2)}" for _, point, after in flanked(loop, True))
        + "z"
        for loop in loops
    )


def polygon(corners: Iterable[complex]) -> str:
    return "M" + " ".join(xy(corner) for corner in corners) + "z"
