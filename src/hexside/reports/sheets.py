"""The maps of a report. Each is drawn once, however many pictures lie on it."""

from base64 import b64encode

from markupsafe import Markup

from hexside.board.map import Map
from hexside.drawing import map_size, map_svg
from hexside.drawing.colours import WHITE
from hexside.drawing.positions import Stamps
from hexside.drawing.svg import box, document, element, shape

Window = tuple[complex, float, float]  # its top left corner, width and height


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


class Sheets:
    def __init__(self) -> None:
        self.stamps = Stamps("art-")
        self._ids: dict[Map, str] = {}
        self._images: dict[str, tuple[str, Map]] = {}

    def picture(
        self, map_: Map, title: str, *layers: str, veiled: bool = False, window: Window | None = None
    ) -> Markup:
        """The layers over the map, which a veil makes paler. A `window` shows only a part."""
        if map_ not in self._ids:
            self._ids[map_] = self._images.setdefault(map_svg(map_), (f"map-{len(self._images)}", map_))[0]
        size = map_size(map_)
        veil = shape(box(0, 0, *size), WHITE, fill_opacity=0.42) if veiled else ""
        corner, width, height = window or (0j, *size)
        ground = element("use", href=f"#{self._ids[map_]}")
        return Markup(document(width, height, title, ground, veil, *layers, corner=corner))

    def defs(self) -> Markup:
        """A map is an image, since a browser would copy a drawing's thousands of parts for each use."""
        images = []
        for drawing, (id_, map_) in self._images.items():
            (width, height), address = map_size(map_), data_address("image/svg+xml", drawing.encode())
            images.append(element("image", id=id_, width=width, height=height, href=address))
        return Markup("".join(images) + self.stamps.defs())
