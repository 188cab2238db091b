"""A position as a still picture to lay over the map: markers, flags, trails and stacks of counters."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from hexside.board.grid import Grid
from hexside.drawing.colours import INK, RED, WHITE
from hexside.drawing.counters import COUNTER, counter_svg
from hexside.drawing.curves import xy
from hexside.drawing.flags import flag_svg
from hexside.drawing.hexes import HEX, centre
from hexside.drawing.markers import markers_svg
from hexside.drawing.svg import disc, element, group, line, placed, shape
from hexside.engine.views import Marker, PieceView

_PERCHED: Final = 0.6


class Stamps:
    """Art that many pictures share. Each piece is drawn once, in `defs`, and used by its id."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._ids: dict[str, str] = {}
        self._defined = 0

    def use(self, art: str, at: complex, scale: float = 1) -> str:
        id_ = self._ids.setdefault(art, f"{self._prefix}{len(self._ids)}")
        return placed(at.real, at.imag, element("use", href=f"#{id_}"), scale=scale)

    def defs(self) -> str:
        """Those that have been used since the last call."""
        new, self._defined = list(self._ids.items())[self._defined :], len(self._ids)
        return "".join(group(art, id=id_) for art, id_ in new)


def flags_svg(grid: Grid, holders: Mapping[str, str | None], stamps: Stamps, scale: float = 1) -> str:
    """`holders` has the colour of whoever holds each objective hex."""
    aside = complex(-0.8, 0.12) * HEX
    return "".join(
        stamps.use(flag_svg(colour), _at(grid, name) + aside, scale) for name, colour in holders.items()
    )


def ground_svg(grid: Grid, markers: Iterable[Marker], pieces: Iterable[PieceView], stamps: Stamps) -> str:
    occupied = {piece["hex"] for piece in pieces if piece["where"] != "marker"}
    lying: dict[str, list[Marker]] = {}
    for marker in markers:
        lying.setdefault(marker["hex"], []).append(marker)
    return "".join(
        stamps.use(markers_svg(here, occupied=name in occupied), _at(grid, name))
        for name, here in lying.items()
    )


def trail_svg(grid: Grid, steps: Iterable[tuple[str, str]], colour: str) -> str:
    """Steps from one hex to the next."""
    course = "".join(f"M{xy(_at(grid, a))}L{xy(_at(grid, b))}" for a, b in dict.fromkeys(steps))
    strokes = line(course, INK, 7, stroke_opacity=0.7), line(course, colour, 4.5)
    return group(*strokes, stroke_linecap="round")


def targets_svg(grid: Grid, hexes: Iterable[str]) -> str:
    places = [_at(grid, name) for name in dict.fromkeys(hexes)]
    rings = "".join(disc(at.real, at.imag, 0.92 * HEX) for at in places)
    return line(rings, WHITE, 7, stroke_opacity=0.7) + shape(
        rings, RED, fill_opacity=0.18, stroke=RED, stroke_width=3.5
    )


def shots_svg(grid: Grid, shots: Iterable[tuple[str, str]]) -> str:
    """An arrow from each firer's hex to the rim of his target's."""
    shafts = heads = ""
    for source, target in dict.fromkeys(shots):
        start, end = _at(grid, source), _at(grid, target)
        if start != end:
            way = (end - start) / abs(end - start)
            tip = end - 0.72 * HEX * way
            shafts += f"M{xy(start)}L{xy(tip - 12 * way)}"
            heads += f"M{xy(tip)}L{xy(tip - (17 + 7j) * way)}L{xy(tip - (17 - 7j) * way)}z"
    return group(
        line(shafts, WHITE, 5, stroke_opacity=0.6),
        line(shafts, RED, 2.4, stroke_dasharray="9 5"),
        shape(heads, RED, stroke=WHITE, stroke_width=1),
    )


def crosses_svg(grid: Grid, hexes: Iterable[str], stamps: Stamps) -> str:
    """In the hex's lower left, so that one shows beside a stack."""
    cross = shape(disc(0, 0, 12), INK, stroke=WHITE, stroke_width=2) + line("M-6-6 6 6M-6 6 6-6", WHITE, 3.2)
    aside = complex(-0.52, 0.58) * HEX
    return "".join(stamps.use(cross, _at(grid, name) + aside) for name in dict.fromkeys(hexes))


def stacks_svg(grid: Grid, pieces: Sequence[PieceView], stamps: Stamps) -> str:
    """Stacked as on the table. Where the sides share a hex, each has half of it."""
    stacks: dict[str, dict[str, list[PieceView]]] = {}
    for piece in sorted(pieces, key=lambda piece: piece["carrier"] is not None)[::-1]:  # from the bottom up
        if piece["hex"] and piece["where"] != "marker":
            stacks.setdefault(piece["hex"], {}).setdefault(piece["side"], []).append(piece)
    drawn = []
    for name, sides in sorted(stacks.items()):
        size = 1 if len(sides) == 1 else 0.74
        for place, side in enumerate(sorted(sides)):
            middle = _at(grid, name) + (place - (len(sides) - 1) / 2) * complex(0.66, 0.3) * COUNTER
            for piece, shift, scale in _piled(sides[side]):
                corner = middle + (shift - complex(scale, scale) / 2) * size * COUNTER
                drawn.append(stamps.use(counter_svg(piece["face"]), corner, scale * size))
    return "".join(drawn)


def _piled(stack: list[PieceView]) -> list[tuple[PieceView, complex, float]]:
    """Each with its shift and size, in counter widths. Leaders and aircraft perch on the corner."""
    pile = [p for p in stack if not p["leader"] and "flying" not in p["face"]["marks"]] or stack
    perched = [piece for piece in stack if piece not in pile]
    gap = min(0.11, 0.3 / max(1, len(pile) - 1))
    along = min(0.16, 0.4 / max(1, len(perched)))
    return [
        *((piece, (n - (len(pile) - 1) / 2) * complex(gap, gap), 1) for n, piece in enumerate(pile)),
        *((p, complex(0.43 + n * along / 2, n * along - 0.4), _PERCHED) for n, p in enumerate(perched)),
    ]


def _at(grid: Grid, name: str) -> complex:
    return centre(grid, grid.by_name[name])
