"""Terrain that a user has added to the charts: a tint, a sprinkling of signs, and its name in each hex."""

from random import Random
from typing import Final, NamedTuple
from zlib import crc32

from hexside.board.map import Map
from hexside.drawing.colours import INK
from hexside.drawing.curves import rounded, scatter
from hexside.drawing.hexes import centre, having, inset, outlines
from hexside.drawing.svg import SERIF, group, line, shape, text

_PICTURED: Final = frozenset({"clear", "woods", "town", "field", "swamp", "beach", "sea", "lake"})
_SPOTS: Final = (-11 - 17j, 11 - 17j, -25 - 6j, 25 - 6j, -22 + 13j, 22 + 13j, 14j, -10 + 26j, 10 + 26j)


class _Look(NamedTuple):
    """It suits a name that holds one of its `words`. The `sign` is a path from the middle of its foot."""

    words: str
    tint: str
    ink: str
    sign: str


_LOOKS: Final = (
    _Look("orchard grove wood forest jungle palm", "#bfd398", "#4f6e35", "v-3a3 3 0 1 1 .1 0"),
    _Look("scrub brush bush heath moor hedge bocage", "#d2cf9a", "#6b6a32", "v-5m0 5l-4-4m4 4l4-4"),
    _Look("rough rock broken boulder crag", "#d3c3a8", "#75603f", "m-4 0l2-5 3 1 3 4z"),
    _Look("sand desert dune steppe", "#f0dda4", "#a58445", "m-5 0q5-5 10 0"),
    _Look("village hamlet ruin rubble farm factory", "#d8c0b0", "#6e4a3c", "m-3 0v-4l3-2 3 2v4z"),
    _Look("marsh mud bog paddy flood snow ice", "#c6d8da", "#4b7585", "m-5-3h10m-8 3h6"),
    _Look("vine crop corn wheat grass", "#e0d98f", "#7f7a2e", "m-3 0v-6m3 6v-6m3 6v-6"),
)
_PLAIN: Final = (
    _Look("", "#cfcbc0", "#6c685f", "m-2-2h4m-2-2v4"),
    _Look("", "#d3c6d2", "#6f5a6e", "m-2 0l4-4m0 4l-4-4"),
    _Look("", "#e0c9a6", "#87663a", "m-3 0l6-5"),
    _Look("", "#bfcfc2", "#54705c", "l-3-3 3-3 3 3z"),
)


def own_terrains(map_: Map) -> list[str]:
    return sorted(set(map_.terrain) - _PICTURED)


def _look(terrain: str) -> _Look:
    suited = (look for look in _LOOKS if any(word in terrain.lower() for word in look.words.split()))
    return next(suited, _PLAIN[crc32(terrain.encode("utf-8", "replace")) % len(_PLAIN)])


def own_terrain(map_: Map) -> str:
    return "".join(_patches(map_, terrain) for terrain in own_terrains(map_))


def _patches(map_: Map, terrain: str) -> str:
    hexes, look, chance = having(map_, terrain), _look(terrain), Random(ascii(terrain))
    patch = rounded(inset(outlines(map_.grid, hexes, roughness=3), 2))
    centres = [centre(map_.grid, hex_) for hex_ in hexes]
    spots = [middle + spot + scatter(chance, 2) for middle in centres for spot in _SPOTS]
    names = [text(terrain.replace("-", " ")[:12], at.real, at.imag + 2) for at in centres]
    return (
        shape(patch, look.tint, fill_opacity=0.85, stroke=look.ink, stroke_width=0.6, stroke_dasharray="4 3")
        + line("".join(f"M{spot.real:.0f} {spot.imag:.0f}{look.sign}" for spot in spots), look.ink, 0.9)
        + group(*names, fill=INK, font_family=SERIF, font_size=10, font_style="italic", text_anchor="middle")
    )
