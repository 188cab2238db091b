"""Woods: one mass of canopy, with single crowns along its edge."""

from random import Random
from typing import Final

from hexside.board.map import Map
from hexside.drawing.colours import mix
from hexside.drawing.curves import rounded, scatter, trace
from hexside.drawing.hexes import having, inset, outlines
from hexside.drawing.svg import box, disc, element, group, shape

_GREENS: Final = ("#8aa46f", "#94ab76", "#809c69", "#9fb37d")
_UNDERGROWTH: Final = "#718c5d"
_TREES_ACROSS: Final = 12
_SPACING: Final = 10
_TILE: Final = _TREES_ACROSS * _SPACING


def woods(map_: Map) -> str:
    edges = inset(outlines(map_.grid, having(map_, "woods"), roughness=8), 6)
    if not edges:
        return ""
    chance = Random("woods")
    fringe = [point + scatter(chance, 4.5) for edge in edges for point in trace(edge, 2, closed=True)]
    return (
        element("defs", *(_crown(kind) for kind in range(len(_GREENS))), _canopy())
        + shape(rounded(edges), "url(#hexside-canopy)")
        + "".join(_tree(point, chance.randrange(len(_GREENS))) for point in fringe)
    )


def _crown(kind: int) -> str:
    radius = (6.4, 5.4, 7.0, 4.8)[kind]
    lobes = [(0.6 * radius * 1j ** (0.8 * lobe + kind)) for lobe in range(5)]
    leaves = "".join(disc(lobe.real, lobe.imag, 0.52 * radius) for lobe in lobes) + disc(0, 0, radius / 2)
    return group(
        shape(disc(1.3, 1.5, radius * 1.08), "#33492c", fill_opacity=0.36),
        shape(leaves, _GREENS[kind]),
        shape(disc(-0.25 * radius, -0.28 * radius, 0.48 * radius), mix(_GREENS[kind], "#e4eab0", 0.24)),
        id=f"hexside-tree{kind}",
    )


def _tree(point: complex, kind: int) -> str:
    return element("use", href=f"#hexside-tree{kind}", x=round(point.real), y=round(point.imag))


def _canopy() -> str:
    """A tile of crowns. One that overhangs a side is repeated on the other, so that no seam shows."""
    chance = Random("canopy")
    trees = [
        (complex(x + y % 2 / 2, y) * _SPACING + scatter(chance, 4), chance.randrange(len(_GREENS)))
        for x in range(_TREES_ACROSS)
        for y in range(_TREES_ACROSS)
    ]
    chance.shuffle(trees)
    shifts = [complex(x, y) * _TILE for x in (-1, 0, 1) for y in (-1, 0, 1)]
    copies = [(point + shift, kind) for point, kind in trees for shift in shifts]
    return element(
        "pattern",
        shape(box(0, 0, _TILE, _TILE), _UNDERGROWTH),
        *(_tree(p, kind) for p, kind in copies if -9 < p.real < _TILE + 9 and -9 < p.imag < _TILE + 9),
        id="hexside-canopy",
        width=_TILE,
        height=_TILE,
        patternUnits="userSpaceOnUse",
    )
