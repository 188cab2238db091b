"""Pictures of a user's own boards, each in its place on the sheet."""

from zlib import crc32

from hexside.board.grid import Grid
from hexside.board.map import Map, Picture
from hexside.drawing.colours import PAPER
from hexside.drawing.curves import polygon
from hexside.drawing.hexes import HEX, borders, map_size
from hexside.drawing.svg import box, document, element, group, number, shape

_OVERLAP = 0.3 + 0.3j  # so that no hairline shows at a seam


def pictures_svg(map_: Map) -> str:
    """A whole SVG document with all of the map's pictures, and nothing else."""
    return document(*map_size(map_), "Picture", *(picture(map_.grid, each) for each in map_.pictures))


def picture(grid: Grid, shown: Picture) -> str:
    first, last = shown.frame[0] * HEX - _OVERLAP, shown.frame[1] * HEX + _OVERLAP
    frame = box(first.real, first.imag, (last - first).real, (last - first).imag)
    terms = [part * HEX for way in (shown.across, shown.down, shown.origin) for part in (way.real, way.imag)]
    matrix = f"matrix({' '.join(number(term, 8) for term in terms)})"
    image = element("image", href=shown.data, width=shown.size[0], height=shown.size[1], transform=matrix)
    outline = "".join(polygon(loop) for loop in borders(grid, shown.hexes, bleed=False))
    return _clipped(outline, _clipped(frame, shape(frame, PAPER) + image))


def _clipped(outline: str, drawing: str) -> str:
    id_ = f"hexside-clip-{crc32(outline.encode()):x}"
    return element("clipPath", element("path", d=outline), id=id_) + group(drawing, clip_path=f"url(#{id_})")
