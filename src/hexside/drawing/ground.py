"""Flat ground: the paper itself, swamp and beach."""

from random import Random
from typing import Final

from hexside.board.map import Map
from hexside.drawing.colours import PAPER, WATER_INK
from hexside.drawing.curves import rounded, scatter, xy
from hexside.drawing.hexes import centre, having, inset, map_size, outlines
from hexside.drawing.svg import box, element, group, line, shape

_MOTTLES: Final = {"lush": "#cdd7a6", "dry": "#f3edd2"}
_TUFTS: Final = (3j, -21 - 7j, 20 - 9j, -1 - 16j, -19 + 15j, 21 + 13j, 2 + 25j)


def speckle(name: str, mark: str, count: int, tile: int, colour: str, width: float) -> str:
    """A pattern with the id hexside-`name`, of marks strewn over a tile."""
    chance = Random(name)
    spots = [complex(chance.uniform(1, tile - 4), chance.uniform(3, tile - 1)) for _ in range(count)]
    marks = line("".join(f"M{xy(spot)}{mark}" for spot in spots), colour, width, stroke_linecap="round")
    return element(
        "pattern", marks, id=f"hexside-{name}", width=tile, height=tile, patternUnits="userSpaceOnUse"
    )


def paper(map_: Map) -> str:
    """Open ground, mottled so faintly that no patch can be taken for terrain."""
    width, height = map_size(map_)
    chance = Random("paper")
    patches = []
    for hex_ in range(0, map_.grid.size, 5):
        at = centre(map_.grid, hex_) + scatter(chance, 70)
        fill = f"url(#hexside-{chance.choice(list(_MOTTLES))})"
        radius = chance.randint(70, 150)
        patches.append(element("circle", cx=round(at.real), cy=round(at.imag), r=radius, fill=fill))
    sheet = box(0, 0, width, height)
    return (
        element("defs", *(_mottle(name, colour) for name, colour in _MOTTLES.items()))
        + speckle("grass", "l-.5-1.8m2 1.8l.5-2", 46, 190, "#b4b788", 0.6)
        + shape(sheet, PAPER)
        + group(*patches)
        + shape(sheet, "url(#hexside-grass)")
    )


def _mottle(name: str, colour: str) -> str:
    stops = [element("stop", offset=out, stop_color=colour, stop_opacity=0.36 * (1 - out)) for out in (0, 1)]
    return element("radialGradient", *stops, id=f"hexside-{name}")


def swamp(map_: Map) -> str:
    hexes = having(map_, "swamp")
    edges = outlines(map_.grid, hexes, roughness=9)
    chance = Random("swamp")
    spots = [centre(map_.grid, hex_) + tuft + scatter(chance, 3) for hex_ in hexes for tuft in _TUFTS]
    starts = [f"M{spot.real:.0f} {spot.imag:.0f}" for spot in spots]
    pools = "".join(f"{start}m-8 1h16m-12 3h{chance.randint(6, 13)}" for start in starts)
    reeds = "".join(f"{start}v-7m-2 7l-2-5m6 5l2-5" for start in starts)
    return (
        group(shape(rounded(edges), "#a9c9b8"), shape(rounded(inset(edges, 7)), "#a9cbc6"), fill_opacity=0.55)
        + line(pools, WATER_INK, 0.8)
        + line(reeds, "#48663f", 0.9)
    )


def beach(map_: Map) -> str:
    """The sand runs on under the sea, so that no grass shows between the two."""
    sea_hexes, hexes = having(map_, "sea"), having(map_, "beach")
    if not hexes:
        return ""
    shallows = [h for h in sea_hexes if any(map_.terrain[n] == "beach" for n in map_.grid.neighbours[h])]
    sand = rounded(outlines(map_.grid, hexes + shallows, roughness=4))
    grains = speckle("sand", "h.1", 90, 60, "#a88c55", 1)
    return shape(sand, "#f5e7b9") + grains + shape(sand, "url(#hexside-sand)")
