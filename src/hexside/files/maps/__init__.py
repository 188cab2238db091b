"""The map file, and the way that every file writes sets of hexes."""

from hexside.files.maps.building import build_grid, build_map, draft_map
from hexside.files.maps.hexes import WHOLE_MAP, Hexes, edge_hex_set, hex_set, one_hex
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
    "edge_hex_set",
    "flattened",
    "hex_set",
    "hex_words",
    "one_hex",
    "picture_data",
]
