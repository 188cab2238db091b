"""The map sheet: its layers in the order of printing, and the grid over them."""

from itertools import product

from hexside.board.grid import NO_HEX
from hexside.board.map import Map
from hexside.drawing import ground, ways
from hexside.drawing.colours import INK, PAPER
from hexside.drawing.courses import Courses
from hexside.drawing.curves import polygon, xy
from hexside.drawing.fields import fields
from hexside.drawing.hexes import CORNERS, borders, centre, map_size
from hexside.drawing.hexsides import hexsides, signed
from hexside.drawing.lettering import Lettering
from hexside.drawing.own_terrain import own_terrain
from hexside.drawing.pictures import picture
from hexside.drawing.relief import Relief
from hexside.drawing.svg import SANS, box, document, element, group, line, shape, text
from hexside.drawing.terraces import SLOPE, Terraces, is_terraced
from hexside.drawing.towns import Towns
from hexside.drawing.waters import waters
from hexside.drawing.woods import woods


def map_svg(map_: Map, *, labels: bool = True, pictures: bool = True) -> str:
    """A whole SVG document. Without `labels` it has no grid, hex numbers or names, as suits a thumbnail.

    Pictures to play on take the place of the drawn terrain, unless `pictures` is false.
    """
    courses, (width, height) = Courses(map_), map_size(map_)
    shown = [each for each in map_.pictures if each.play and pictures]
    pictured = {hex_ for each in shown for hex_ in each.hexes}
    layers = [
        terrain(map_, courses) if len(pictured) < map_.grid.size else shape(box(0, 0, width, height), PAPER)
    ]
    layers += [picture(map_.grid, each) for each in shown]
    if labels:
        layers += [_grid(map_, pictured), _hex_numbers(map_, pictured), Lettering(map_, courses).names()]
    # The inner svg crops what bleeds off the sheet, whatever the shape of the box that shows it.
    return document(width, height, map_.title or "Map", element("svg", *layers, width=width, height=height))


def terrain(map_: Map, courses: Courses) -> str:
    relief = Terraces(map_) if is_terraced(map_) else Relief(map_)
    towns = Towns(map_, courses)
    layers = [
        ground.paper(map_),
        ways.meadows(courses),
        relief.ground(),
        ground.beach(map_),
        ground.swamp(map_),
        own_terrain(map_),
        fields(map_),
        towns.ground(),
        woods(map_),
        ways.verges(courses),
        relief.slopes(),
        ways.gullies(courses),
        waters(map_, ways.rivers(courses)),
        ways.fords(map_, courses),
        hexsides(map_, built=False),
        ways.roads(map_, courses),
        towns.buildings(),
        hexsides(map_, built=True),
    ]
    return "".join(layers)


def _grid(map_: Map, pictured: set[int]) -> str:
    """Each hex draws three of its sides, so that none is drawn twice. What is no hex is veiled."""
    grid, drawn = map_.grid, signed(map_)
    sides: dict[bool, list[str]] = {False: [], True: []}
    for hex_, side in product(range(grid.size), range(3)):
        beyond = grid.ring[hex_][side]
        if beyond != NO_HEX and (hex_ in pictured or frozenset((hex_, beyond)) not in drawn):
            wooded = hex_ not in pictured and map_.terrain[hex_] == map_.terrain[beyond] == "woods"
            start, end = CORNERS[side : side + 2]
            sides[wooded].append(f"M{xy(centre(grid, hex_) + start)}l{xy(end - start)}")
    edge = "".join(polygon(loop) for loop in borders(grid, range(grid.size), bleed=False))
    return (
        line("".join(sides[False]), INK, 0.7, stroke_opacity=0.25)
        + line("".join(sides[True]), PAPER, 0.9, stroke_opacity=0.65)
        + shape(box(0, 0, *map_size(map_)) + edge, "#d9d3b8", fill_rule="evenodd", fill_opacity=0.55)
        + line(edge, INK, 0.8, stroke_opacity=0.4)
    )


def _remark(map_: Map, hex_: int) -> str:
    """What follows a hex's number."""
    level = map_.levels[hex_]
    if not level:
        return " ford" if hex_ in map_.features.get("ford", []) else ""
    if is_terraced(map_):
        return " △" if level == SLOPE else " ▲"
    return f" ▲{level}"


def _hex_numbers(map_: Map, pictured: set[int]) -> str:
    """Over a busy ground the figures have a halo."""
    numbers: dict[bool, list[str]] = {False: [], True: []}
    for hex_, name in enumerate(map_.grid.names):
        at = centre(map_.grid, hex_)
        busy = (
            hex_ in pictured
            or map_.terrain[hex_] in ("woods", "town", "field")
            or (is_terraced(map_) and map_.levels[hex_] == SLOPE)
        )
        numbers[busy].append(text(name + _remark(map_, hex_), round(at.real), round(at.imag - 26.5)))
    return group(
        group(*numbers[False], fill_opacity=0.6),
        group(*numbers[True], stroke=PAPER, stroke_width=2, stroke_opacity=0.65, paint_order="stroke"),
        fill="#38342a",
        font_family=SANS,
        font_size=7.5,
        text_anchor="middle",
    )
