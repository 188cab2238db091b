"""Changing a draft's grid. Every hex that the scenario names is carried over to the new one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from hexside.board.boards import Board
from hexside.board.grid import NO_HEX, Grid
from hexside.engine.errors import BadInput
from hexside.files.documents import Document, parse
from hexside.files.maps import MapFile, build_grid, flattened
from hexside.files.maps.schema import SHAPE
from hexside.workshop.editing.folding import each_inside, folded, unfolded
from hexside.workshop.editing.form import Field
from hexside.workshop.editing.manuscript import form_for, names_of

_LABELS = ("kind", "version", "title")


@dataclass(frozen=True)
class Regridded:
    document: Document
    lost: int = 0  # hexes that had something, and are no longer on the map


@dataclass(frozen=True)
class Laid:
    """A board of the new map. It `was` that one of the old map's boards, if any."""

    entry: Document
    was: int | None = None


class _Removal:
    """`to` has the new hex for each old one, or NO_HEX."""

    def __init__(self, old: Grid, new: Grid, to: list[int]) -> None:
        self.old, self.new, self.to = old, new, to
        self.lost: set[str] = set()

    def hex(self, name: Any) -> Any:
        """None if it is off the map."""
        found = self.old.find(name) if isinstance(name, str) else NO_HEX
        if found != NO_HEX and self.to[found] == NO_HEX:
            self.lost.add(name)
            return None
        return name if found == NO_HEX else self.new.names[self.to[found]]

    def area(self, names: Any) -> Any:
        return list(dict.fromkeys(filter(None, map(self.hex, names)))) if _is_words(names) else names

    def side(self, word: str) -> str | None:
        ends = [self.hex(name) for name in word.split("/")]
        if len(ends) != 2 or None in ends:
            return None
        if self.new.distance(*map(self.new.find, ends)) != 1:
            self.lost.update(word.split("/"))
            return None
        return "/".join(ends)

    def stretches(self, line: Any) -> list[Any]:
        """What is left of a road or river."""
        if not isinstance(line, dict) or not _is_words(line.get("path")):
            return [line]
        runs = (list(run) for on_map, run in groupby(map(self.hex, line["path"]), bool) if on_map)
        return [line | {"path": run} for run in runs if len(run) > 1]

    def picture(self, picture: Document) -> Document:
        anchors = {self.hex(name): pixel for name, pixel in picture["anchors"].items()}
        anchors.pop(None, None)
        unpinned = {key: value for key, value in picture.items() if key != "anchors"}
        return unpinned | ({"anchors": anchors} if len(anchors) > 1 else {})

    def carried(self, field: Field, value: Any) -> Any:
        if "path" in field.by_key and isinstance(value, list):
            return [stretch for line in value for stretch in self.stretches(line)]
        if field.schema:
            return each_inside(field, value, self.carried)
        if isinstance(value, dict):
            if field.kind == "areas":
                areas = {key: self.area(hexes) for key, hexes in value.items()}
                return {key: hexes for key, hexes in areas.items() if hexes or not value[key]}
            if field.kind == "hexsides":
                return {
                    k: [*filter(None, map(self.side, v))] if _is_words(v) else v for k, v in value.items()
                }
            if field.key == "picture" and isinstance(value.get("anchors"), dict):
                return self.picture(value)
        if field.kind == "hex":
            return self.hex(value) or ""
        return self.area(value) if field.kind == "hexes" else value

    def outcome(self, draft: Document, shape: Document) -> Regridded:
        form = form_for(draft)
        moved = self.carried(form, draft)
        moved["map"] = shape | moved["map"]
        return Regridded(_with_whole_paths(moved), len(self.lost))


def _is_words(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def _with_whole_paths(draft: Document) -> Document:
    return draft | {"map": unfolded(form_for(draft).by_key["map"], draft["map"], names_of(draft))}


def _by_position(old: Grid, new: Grid, shift: Sequence[int] = (0, 0)) -> list[int]:
    return [new.at(old.column(hex_) + shift[0], old.row(hex_) + shift[1]) for hex_ in range(old.size)]


def reshaped(draft: Document, changes: Mapping[str, Any], shift: Sequence[int]) -> Regridded:
    """All keeps its place from the north-west corner, or slides by `shift` columns and rows."""
    old, map_ = names_of(draft).grid, draft["map"]
    shape = {key: value for key, value in {**map_, **changes}.items() if key in SHAPE}
    shape = parse(MapFile, shape, "map").model_dump(exclude_defaults=True)
    new = build_grid(shape, "map")
    ground = {key: value for key, value in map_.items() if key not in SHAPE}
    return _Removal(old, new, _by_position(old, new, shift)).outcome(draft | {"map": ground}, shape)


def own_boards(draft: Document) -> list[Document]:
    """The entries of its map's `boards`. A map that has none is its own."""
    names, map_ = names_of(draft), draft["map"]
    if map_.get("boards"):
        boards: list[Document] = map_["boards"]
        return boards
    board = folded(form_for(draft).by_key["map"], map_, names)
    return [{"map": {key: value for key, value in board.items() if key not in ("kind", "version")}}]


def in_file_order(grid: Grid, entries: Sequence[Document]) -> list[Board]:
    """A grid has its boards row by row."""
    order = sorted(range(len(entries)), key=lambda n: int(entries[n].get("row", 1)))
    return [grid.boards[order.index(n)] for n in range(len(entries))]


def _fitted(shape: Document, entries: Sequence[Document]) -> Grid:
    """A misfit is told of boards by their letters, since the user sees no file."""
    try:
        return build_grid(shape, "map")
    except BadInput as error:
        told = str(error)
        for number, entry in enumerate(entries, 1):
            told = re.sub(rf"map: boards\[{number}\][.\w]*:", f"Board {entry.get('prefix', number)}", told)
        told = re.sub(r"set `turned = \w+`", "turn it", told).replace("`low_columns`", "lower columns")
        raise BadInput(told.replace("map: boards: row", "Row").replace("map: boards:", "They")) from None


def relaid(draft: Document, laid: Sequence[Laid]) -> Regridded:
    """What is on a board goes with that board. If no old one stays, the forces keep their places."""
    old, map_ = names_of(draft).grid, draft["map"]
    entries, stays = [each.entry for each in laid], any(each.was is not None for each in laid)
    on_top = {key: value for key, value in map_.items() if key not in (*_LABELS, "boards")}
    on_top = on_top if stays and map_.get("boards") else {}
    shape: Document = {"boards": entries}
    if len(laid) == 1 and not entries[0].get("turned") and not on_top:
        shape = {key: value for key, value in entries[0]["map"].items() if key not in ("kind", "version")}
    new = _fitted(shape, entries)
    to = [NO_HEX] * old.size if stays else _by_position(old, new)
    before = in_file_order(old, own_boards(draft))
    for each, board in reversed(list(zip(laid, in_file_order(new, entries), strict=True))):
        if each.was is not None:
            for source, target in zip(old.hexes_of(before[each.was]), new.hexes_of(board), strict=True):
                to[source] = target
    labels = {key: map_[key] for key in _LABELS if key in map_ and key not in shape}
    return _Removal(old, new, to).outcome(draft | {"map": labels | on_top}, shape)


def merged(draft: Document) -> Regridded:
    """With the ground of its boards as the map's own, so that all of it can be changed."""
    return Regridded(_with_whole_paths(draft | {"map": flattened(draft.get("map", {}), "map")}))
