"""The viewing file: what was to be seen of a game, stop by stop, and nothing to play on from."""

from collections.abc import Iterator
from typing import Any, Literal, TypedDict, cast

from hexside.engine.errors import BadInput
from hexside.engine.views import EventView, PieceView, View
from hexside.files.documents import VERSION, Document, Table, Versioned, parse
from hexside.files.maps import build_map
from hexside.files.shapes import schema_of

KIND = "hexside-viewing"
MOST_TURNS = 200
MOST_PIECES = 1000


class Stop(TypedDict):
    """A point of the timeline, as it differs from the one before."""

    told: int  # how many of the events have happened
    view: dict[str, Any]  # the parts of the view that have changed, but for its pieces
    pieces: dict[str, PieceView | None]  # by id; None for one that is no longer known


class Viewing(TypedDict):
    kind: Literal["hexside-viewing"]
    version: int
    title: str
    system: str
    side: str | None  # whose knowledge it holds; None for a spectator's
    map: dict[str, Any]
    events: list[EventView]
    stops: list[Stop]


class _Version(Versioned, extra="ignore"):
    kind: Literal["hexside-viewing"]


class _Traced(Table, extra="ignore"):
    """What the map and the log read of an event's data."""

    pieces: list[str] = []
    sources: list[str] = []
    states: dict[str, str] = {}


def is_viewing(data: object) -> bool:
    return isinstance(data, dict) and data.get("kind") == KIND


def viewing(
    title: str, system: str, side: str | None, map_: Document, events: list[EventView], stops: list[Stop]
) -> Viewing:
    return Viewing(
        kind="hexside-viewing",
        version=VERSION,
        title=title,
        system=system,
        side=side,
        map=map_,
        events=events,
        stops=stops,
    )


def stop_at(told: int, view: View, before: View | None) -> Stop:
    old: Document = {"pieces": [], **(before or {})}
    were, are = ({piece["id"]: piece for piece in pieces} for pieces in (old["pieces"], view["pieces"]))
    return {
        "told": told,
        "view": {k: part for k, part in view.items() if k != "pieces" and (k not in old or old[k] != part)},
        "pieces": {id_: are.get(id_) for id_ in were | are if were.get(id_) != are.get(id_)},
    }


def views(stops: list[Stop]) -> Iterator[View]:
    """The whole view at each stop."""
    parts: Document = {}
    pieces: dict[str, PieceView] = {}
    for stop in stops:
        parts |= stop["view"]
        pieces = {id_: piece for id_, piece in (pieces | stop["pieces"]).items() if piece}
        yield cast(View, parts | {"pieces": list(pieces.values())})


def parse_viewing(data: object, source: str) -> Viewing:
    parse(_Version, data, source)
    parse(schema_of(Viewing), data, source)
    file = cast(Viewing, data)
    hexes = build_map(file["map"], f"{source}: map").grid.by_name
    if not file["stops"]:
        raise BadInput(f"{source}: stops: needs at least 1 in its list")
    for n, event in enumerate(file["events"], 1):
        traced = parse(_Traced, event["data"], f"{source}: events[{n}].data")
        if event["kind"] == "step" and not traced.pieces:
            raise BadInput(f"{source}: events[{n}].data: pieces: is missing")
    told = 0
    for n, (stop, view) in enumerate(zip(file["stops"], views(file["stops"]), strict=True), 1):
        place = f"{source}: stops[{n}]"
        parse(schema_of(View), {**view, "pieces": []}, f"{place}.view")
        if not told <= stop["told"] <= len(file["events"]):
            raise BadInput(f"{place}.told: must be from {told} to {len(file['events'])}")
        told = stop["told"]
        if any(piece and piece["id"] != id_ for id_, piece in stop["pieces"].items()):
            raise BadInput(f"{place}.pieces: a piece stands under another's id")
        if not 0 <= view["turn"] <= view["turns"] <= MOST_TURNS or len(view["pieces"]) > MOST_PIECES:
            raise BadInput(
                f"{place}: is beyond the limits of {MOST_TURNS} turns and {MOST_PIECES:,} counters"
            )
        if stray := sorted(_hexes(view) - hexes.keys()):
            raise BadInput(f"{place}: '{stray[0][:40]}' is not a hex of its map")
    return file


def _hexes(view: View) -> set[str]:
    return {
        *(piece["hex"] for piece in view["pieces"] if piece["hex"]),
        *(marker["hex"] for marker in view["markers"]),
        *(end for tie in view["ties"] for end in (tie["source"], tie["target"])),
        *view["control"],
        *view["territory"],
    }
