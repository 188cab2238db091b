"""Standing crops: hatched strips, which all run one way in each block of fields."""

from cmath import rect
from collections.abc import Iterator
from itertools import groupby
from random import Random
from typing import Final

from hexside.board.grid import Grid
from hexside.board.map import Map
from hexside.drawing.curves import bearing
from hexside.drawing.hexes import HEX, centre, having, hex_at, masses
from hexside.drawing.svg import box, line, placed, shape

_CROPS: Final = ("#e6d48f", "#dec880", "#ecdfa4", "#d6cf8a")
_FURROW: Final = 3
_STEP: Final = 5


def fields(map_: Map) -> str:
    return "".join(_block(map_.grid, mass) for mass in masses(map_.grid, having(map_, "field")))


def _block(grid: Grid, mass: list[int]) -> str:
    chance = Random(f"field {mass[0]}")
    along = rect(1, chance.choice((-1.2, -0.75, -0.3, 0.3, 0.8, 1.25)))
    crops = dict.fromkeys(_CROPS, "")
    furrows = ""
    for x, y, length, width in _strips(grid, mass, along, chance):
        crops[chance.choice(_CROPS)] += box(x, y, length, width)
        furrows += "".join(f"M{x + 2} {y + down}h{length - 4}" for down in range(_FURROW, width, _FURROW))
    strips = [shape(outline, crop, stroke="#94803f", stroke_width=0.7) for crop, outline in crops.items()]
    return placed(0, 0, *strips, line(furrows, "#98823c", 0.6, stroke_dasharray="3 1"), turn=bearing(along))


def _strips(grid: Grid, mass: list[int], along: complex, chance: Random) -> Iterator[tuple[int, ...]]:
    """The x, y, length and width of each strip, where x runs `along`."""
    inside = set(mass)
    centres = [centre(grid, hex_) / along for hex_ in mass]
    xs = range(int(min(c.real for c in centres)) - HEX, int(max(c.real for c in centres)) + HEX, _STEP)
    y, bottom = int(min(c.imag for c in centres)) - HEX + 5, max(c.imag for c in centres) + HEX
    while y < bottom:
        width = _FURROW * chance.randint(4, 6)
        sown = [(hex_at(grid, complex(x + _STEP / 2, y + width / 2) * along) in inside, x) for x in xs]
        for is_sown, run in groupby(sown, key=lambda sample: sample[0]):
            steps = [x for _, x in run]
            x, end = steps[0], steps[-1] + _STEP
            while is_sown and end - x >= 5 * _STEP:
                length = end - x if end - x < 100 else chance.randint(40, 70)
                yield x, y, length, width
                x += length
        y += width
