"""A card's areas: written as hex numbers, and outlined on its map."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexside import drawing
from hexside.board.grid import Grid
from hexside.board.map import Map
from hexside.drawing.curves import polygon
from hexside.drawing.hexes import borders, centre, masses
from hexside.drawing.svg import SANS, disc, element, group, line, shape, text
from hexside.files.maps import hex_words

INKS = ("#1d4f86", "#b3261a")  # by side; the second's line is dashed too, for printers without colour


@dataclass(frozen=True)
class Zone:
    letter: str
    side: int
    hexes: Sequence[int]


def in_figures(grid: Grid, hexes: Sequence[int]) -> list[str]:
    """A box is given by its first and last hex."""
    return [word.replace("..", " to " if "-" in word else "–") for word in hex_words(grid, hexes)]


def zoned_map(map_: Map, zones: Sequence[Zone], objectives: Sequence[int]) -> str:
    grid, lettered = map_.grid, set(objectives)
    outlines, badges = [], []
    for zone in zones:
        ink = INKS[zone.side]
        outline = "".join(polygon(loop) for loop in borders(grid, zone.hexes, bleed=False))
        outlines.append(shape(outline, ink, fill_opacity=0.07, fill_rule="evenodd"))
        outlines.append(line(outline, ink, 4, stroke_dasharray="11 6" if zone.side else "none"))
        for mass in masses(grid, sorted(zone.hexes)):
            hex_ = next((hex_ for hex_ in mass if hex_ not in lettered), mass[0])
            lettered.add(hex_)
            at = centre(grid, hex_) + 6j
            badges.append(shape(disc(at.real, at.imag, 17), ink, stroke="#fff", stroke_width=2))
            badges.append(text(zone.letter, at.real, at.imag + 8, fill="#fff"))
    for at in [centre(grid, hex_) for hex_ in objectives]:
        badges.append(text("★", at.real, at.imag + 16, fill="#ffc933", stroke="#27231c", font_size=30))
    width, height = drawing.map_size(map_)
    return element(
        "svg",
        drawing.map_svg(map_),
        *outlines,
        group(*badges, font_family=SANS, font_size=22, font_weight=700, text_anchor="middle"),
        viewBox=f"0 0 {width} {height}",
        role="img",
        aria_label="The map, with the set-up areas lettered",
    )
