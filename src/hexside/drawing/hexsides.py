"""Hexsides that matter in play. Each kind has a sign of its own, so that they differ without colour."""

from collections.abc import Callable
from typing import Final, NamedTuple

from hexside.board.map import Map
from hexside.drawing.colours import INK, PAPER, WHITE
from hexside.drawing.curves import polygon, ripple, unit, xy
from hexside.drawing.hexes import HEX, centre
from hexside.drawing.svg import group, line, shape

_ORANGE: Final = "#bd6420"
_BROWN: Final = "#57331a"
_GREEN: Final = "#24461f"
_ROCK: Final = "#38332e"

# Which of two hexes on one level is the higher: a cliff faces the water, and a rampart faces out of its town.
_STANDING: Final = {"sea": -2, "lake": -2, "beach": -1, "town": 1}


class Side(NamedTuple):
    """`down` points across it, to the lower of its hexes."""

    start: complex
    end: complex
    down: complex
    level: bool  # its hexes are equally high

    def at(self, share: float, below: float = 0) -> complex:
        return self.start + (self.end - self.start) * share + self.down * below


def sides_of(map_: Map, kind: str) -> list[Side]:
    def height(hex_: int) -> tuple[int, int]:
        return map_.levels[hex_], _STANDING.get(map_.terrain[hex_], 0)

    sides = []
    for pair in map_.hexsides.get(kind, []):
        low, high = sorted(pair, key=height)
        foot, top = centre(map_.grid, low), centre(map_.grid, high)
        middle, down = (foot + top) / 2, unit(foot - top)
        half = down * 1j * HEX / 2
        sides.append(Side(middle - half, middle + half, down, map_.levels[low] == map_.levels[high]))
    return sides


def _strokes(sides: list[Side], short: float = 0) -> str:
    return "".join(f"M{xy(s.at(short))}l{xy(s.at(1 - short) - s.at(short))}" for s in sides)


def _orange(sides: list[Side]) -> str:
    """A bold contour round the brow, and fine dashes across the top."""
    brow, across = _strokes([s for s in sides if not s.level]), _strokes([s for s in sides if s.level], 0.06)
    return line(across, _ORANGE, 1.4, stroke_dasharray="6.4 3.2", stroke_opacity=0.7) + group(
        line(brow, WHITE, 4.6, stroke_opacity=0.5), line(brow, _ORANGE, 2.8), stroke_linecap="round"
    )


def _brown(sides: list[Side]) -> str:
    """A spine with ribs."""
    spines = _strokes(sides)
    ribs = "".join(
        f"M{xy(side.at(share, -reach))}l{xy(side.down * 2 * reach)}"
        for side in sides
        for share, reach in ((0.18, 3.6), (0.39, 5.2), (0.61, 5.2), (0.82, 3.6))
    )
    return group(
        line(spines, PAPER, 6, stroke_opacity=0.55),
        line(spines, _BROWN, 3.2),
        line(ribs, _BROWN, 1.4),
        stroke_linecap="round",
    )


def _green(sides: list[Side]) -> str:
    """A row of dark trees."""
    rows = _strokes(sides, 0.1)
    return group(
        line(rows, "#c9d8a4", 7.2, stroke_opacity=0.4),
        line(rows, _GREEN, 1.6),
        line(rows, _GREEN, 5.4, stroke_dasharray="0 6.38"),
        stroke_linecap="round",
        opacity=0.85,
    )


def _grey(sides: list[Side]) -> str:
    """A wall of blocks."""
    walls = _strokes(sides, 0.04)
    return (
        line(walls, WHITE, 8, stroke_opacity=0.6)
        + line(walls, INK, 5.6)
        + line(walls, "#a9abae", 3.4, stroke_dasharray="6.56 1")
    )


def _cliff(sides: list[Side]) -> str:
    """Teeth that point down the face."""
    faces = "".join(polygon([s.start, s.end, s.at(1.04, 9), s.at(-0.04, 9)]) for s in sides)
    teeth = "".join(
        polygon([s.at(n / 7), s.at((n + 0.5) / 7, 10 + 3 * ripple(s.at(n / 7), 17)), s.at((n + 0.85) / 7)])
        for s in sides
        for n in range(7)
    )
    edge = line(_strokes(sides), _ROCK, 2.6, stroke_linecap="round")
    return shape(faces, WHITE, fill_opacity=0.8) + shape(teeth, _ROCK) + edge


# In the order of drawing: a side may be of several kinds.
_SIGNS: Final[dict[str, Callable[[list[Side]], str]]] = {
    "green": _green,
    "grey": _grey,
    "orange": _orange,
    "brown": _brown,
    "cliff": _cliff,
}


def signed(map_: Map) -> set[frozenset[int]]:
    """The pairs of hexes that have a sign between them."""
    return {frozenset(pair) for kind in _SIGNS for pair in map_.hexsides.get(kind, [])}


def hexsides(map_: Map, *, built: bool) -> str:
    """The sides of towns go over their houses; the rest go under the roads that cross them."""
    return "".join(sign(sides_of(map_, kind)) for kind, sign in _SIGNS.items() if (kind == "grey") == built)
