"""The map sheet: its layers in the order of printing, and the grid over them."""

from hexside.board.grid import NO_HEX
from hexside.board.map import Map
from hexside.drawing import ground, ways
from hexside.drawing.colours import INK
from hexside.drawing.courses import Courses
from hexside.drawing.curves import polygon, xy
from hexside.drawing.fields import fields
from hexside.drawing.hexes import CORNERS, borders, centre, map_size
from hexside.drawing.lettering import Lettering
from hexside.drawing.relief import Relief
from hexside.drawing.svg import SANS, box, document, element, group, line, shape, text
from hexside.drawing.towns import Towns
from hexside.drawing.woods import woods


def map_svg(map_: Map, *, labels: bool = True) -> str:
    """A whole SVG document. Without `labels` it has no grid, hex numbers or names, as suits a thumbnail."""
    courses = Courses(map_)
    layers = [terrain(map_, courses)]
    if labels:
        layers += [_grid(map_), _hex_numbers(map_), Lettering(map_, courses).names()]
    width, height = map_size(map_)
    # The inner svg crops what bleeds off the sheet, whatever the shape of the box that shows it.
    return document(width, height, map_.title or "Map", element("svg", *layers, width=width, height=height))


def terrain(map_: Map, courses: Courses) -> str:
    relief, towns = Relief(map_), Towns(map_, courses)
    layers = [
        ground.paper(map_),
        ways.meadows(courses),
        relief.ground(),
        ground.beach(map_),
        ground.swamp(map_),
        ground.unpictured(map_),
        fields(map_),
        towns.ground(),
        woods(map_),
        ways.verges(courses),
        relief.slopes(),
        ways.rivers(courses),
        ground.sea(map_),
        ways.roads(map_, courses),
        towns.buildings(),
    ]
    return "".join(layers)


def _grid(map_: Map) -> str:
    """Each hex draws three of its sides, so that none is drawn twice. What is no hex is veiled."""
    grid = map_.grid
    sides = "".join(
        f"M{xy(centre(grid, hex_) + CORNERS[side])}l{xy(CORNERS[side + 1] - CORNERS[side])}"
        for hex_ in range(grid.size)
        for side in range(3)
        if grid.ring[hex_][side] != NO_HEX
    )
    edge = "".join(polygon(loop) for loop in borders(grid, range(grid.size), bleed=False))
    return (
        line(sides, INK, 0.7, stroke_opacity=0.24)
        + shape(box(0, 0, *map_size(map_)) + edge, "#d9d3b8", fill_rule="evenodd", fill_opacity=0.65)
        + line(edge, INK, 0.9, stroke_opacity=0.5)
    )


def _hex_numbers(map_: Map) -> str:
    numbers = []
    for hex_, name in enumerate(map_.grid.names):
        at = centre(map_.grid, hex_)
        x, y = round(at.real), round(at.imag)
        pale = "#fff" if map_.terrain[hex_] == "woods" else None
        numbers.append(text(name, x, y - 26, fill=pale, fill_opacity=0.9 if pale else None))
        if map_.levels[hex_]:
            numbers.append(
                text(f"▲{map_.levels[hex_]}", x, y + 32, fill=pale or "#573414", fill_opacity=0.85)
            )
    return group(*numbers, fill=INK, fill_opacity=0.55, font_family=SANS, font_size=7.5, text_anchor="middle")
