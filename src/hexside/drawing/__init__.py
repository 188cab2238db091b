"""The one renderer of maps and counters, to SVG, for the table and for reports."""

from hexside.drawing.counters import COUNTER, counter_svg
from hexside.drawing.flags import flag_svg
from hexside.drawing.hexes import HEX, map_size
from hexside.drawing.legend import legend_svg
from hexside.drawing.markers import markers_svg
from hexside.drawing.pictures import pictures_svg
from hexside.drawing.sheet import map_svg

__all__ = [
    "COUNTER",
    "HEX",
    "counter_svg",
    "flag_svg",
    "legend_svg",
    "map_size",
    "map_svg",
    "markers_svg",
    "pictures_svg",
]
