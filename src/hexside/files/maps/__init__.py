"""The map file, and the way that every file writes sets of hexes."""

from hexside.files.maps.building import build_grid, build_map, draft_map
from hexside.files.maps.hexes import WHOLE_MAP, Hexes, hex_set, one_hex
from hexside.files.maps.images import picture_data
from hexside.files.maps.schema import MapFile
from hexside.files.maps.writing import flattened, hex_words

__all__ = [
    "WHOLE_MAP",
    "Hexes",
    "MapFile",
    "build_grid",
    "build_map",
    "draft_map",
    "flattened",
    "hex_set",
    "hex_words",
    "one_hex",
    "picture_data",
]
