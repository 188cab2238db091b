"""A viewing with its pictures, all of them from our own renderer."""

import json

from hexside import drawing
from hexside.engine.views import Face, View
from hexside.files import viewings
from hexside.files.maps import build_map
from hexside.server.messages import Frame, Reel
from hexside.server.showing import map_sheet, marker_art


class _Album:
    """Each picture once, since most come at many stops."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self._counters: dict[str, int] = {}
        self._markers: dict[str, dict[str, int]] = {}

    def number(self, picture: str) -> int:
        return self.numbers.setdefault(picture, len(self.numbers))

    def counter(self, face: Face) -> int:
        key = repr(face)
        if key not in self._counters:
            self._counters[key] = self.number(drawing.counter_svg(face))
        return self._counters[key]

    def markers(self, view: View) -> dict[str, int]:
        marked = {marker["hex"] for marker in view["markers"]}
        covered = marked & {piece["hex"] for piece in view["pieces"] if piece["where"] != "marker"}
        key = json.dumps([view["markers"], sorted(covered)])
        if key not in self._markers:
            self._markers[key] = {hex_: self.number(art) for hex_, art in marker_art(view).items()}
        return self._markers[key]


def reel_of(viewing: viewings.Viewing) -> Reel:
    album, frames, lying = _Album(), [], None
    flags = {"": drawing.flag_svg(None)}
    for stop, view in zip(viewing["stops"], viewings.views(viewing["stops"]), strict=True):
        counters = {id_: album.counter(piece["face"]) for id_, piece in stop["pieces"].items() if piece}
        markers = album.markers(view)
        frames.append(Frame(**stop, counters=counters, markers=None if markers == lying else markers))
        lying = markers
        flags |= {side["id"]: drawing.flag_svg(side["colour"]) for side in stop["view"].get("sides", [])}
    return {
        "title": viewing["title"],
        "system": viewing["system"],
        "side": viewing["side"],
        "sheet": map_sheet(build_map(viewing["map"], "the map")),
        "flags": flags,
        "art": list(album.numbers),
        "events": viewing["events"],
        "frames": frames,
        "rights": None,
    }
