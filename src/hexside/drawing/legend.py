"""The key to the map and the counters, drawn by the code that draws them."""

from collections.abc import Iterable
from typing import Final

from hexside.board.map import Map
from hexside.drawing.colours import INK, WHITE
from hexside.drawing.flags import flag_svg
from hexside.drawing.samples import GREY, samples
from hexside.drawing.svg import SERIF, box, document, group, line, placed, shape, text
from hexside.drawing.swatches import Entry, swatches
from hexside.engine.views import Face

_ACROSS: Final = 6
_CELL: Final = 100


def legend_svg(map_: Map, faces: Iterable[Face]) -> str:
    """A whole SVG document, for a game on this map with counters like these."""
    y, parts = 0, []
    markers, counters, marks = samples(faces)
    sections = {
        "Terrain": [*swatches(map_), *_flags()],
        "Markers": markers,
        "Counters": counters,
        "Marks": marks,
    }
    for heading, entries in sections.items():
        parts.append(text(heading, 8, y + 26, font_size=17, font_weight="bold", text_anchor="start"))
        parts.append(line(f"M8 {y + 33}H{_ACROSS * _CELL - 8}", INK, 0.6))
        y += 38
        for first in range(0, len(entries), _ACROSS):
            row = entries[first : first + _ACROSS]
            for column, (picture, caption) in enumerate(row):
                lines = [text(words, 0, 48 + 13 * n) for n, words in enumerate(caption.split("\n"))]
                parts.append(placed((column + 0.5) * _CELL, y + 36, picture, *lines))
            y += 94 + 13 * max(caption.count("\n") for _, caption in row)
    width, height = _ACROSS * _CELL, y + 6
    key = group(*parts, font_family=SERIF, font_size=11, text_anchor="middle", fill=INK)
    return document(width, height, "Key", shape(box(0, 0, width, height), WHITE), key)


def _flags() -> list[Entry]:
    return [
        (placed(-10, 18, flag_svg(GREY), scale=1.6), "Objective, held"),
        (placed(-10, 18, flag_svg(None), scale=1.6), "Objective,\nheld by nobody"),
    ]
