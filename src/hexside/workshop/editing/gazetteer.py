"""Between hexes as a file writes them and hexes one by one. What names no hex stays as it is written."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hexside.board.grid import NO_HEX, Grid
from hexside.board.map import Place
from hexside.engine.errors import BadInput
from hexside.files.maps import Hexes, draft_map, hex_set
from hexside.files.maps.hexes import HexReader, Patience
from hexside.files.problems import Problems
from hexside.workshop.editing.form import KEPT, Field
from hexside.workshop.hex_text import hexes_value, in_lines

_HEXES = Field("", "hexes", KEPT, Hexes)


def items_of(value: object) -> list[str]:
    """ValueError if it is no way to write hexes."""
    items: list[str] = _HEXES.meant(value)
    return items


class Gazetteer:
    def __init__(self, grid: Grid, places: list[Place]) -> None:
        self.grid = grid
        self.places = places

    @classmethod
    def of(cls, map_: object, source: str) -> "Gazetteer":
        """BadInput if not even the shape of the map is known."""
        problems = Problems()
        drafted = draft_map(map_, source, problems)
        if drafted is None:
            raise BadInput("\n".join(problems.lines))
        return cls(drafted.grid, drafted.places)

    def within(self, key: str) -> "Gazetteer":
        """For that key of the map. A place is not written by its own name."""
        return Gazetteer(self.grid, []) if key == "places" else self

    def named(self, item: str) -> list[int]:
        return hex_set(self.grid, self.places, [item], "")

    def _sorted(self, items: list[str]) -> tuple[set[int], list[str]]:
        hexes, strays = set[int](), list[str]()
        for item in items:
            if item in self.grid.by_name:
                hexes.add(self.grid.by_name[item])
                continue
            try:
                hexes.update(self.named(item))
            except BadInput:
                words = item.replace(",", " ").split()
                several = len(words) > 1 and self.grid.naming.resembles(words[0].partition("..")[0])
                found, unread = self._sorted(words) if several else (set(), [item])
                hexes, strays = hexes | found, strays + unread
        return hexes, strays

    def _read(self, read: Callable[[HexReader], Any]) -> Any:
        """None if it has a problem."""
        problems = Problems()
        with suppress(BadInput):
            found = read(HexReader(self.grid, Patience(problems)))
            return None if problems.lines else found
        return None

    def area(self, value: object) -> list[str]:
        hexes, strays = self._sorted(items_of(value))
        return [self.grid.names[hex_] for hex_ in sorted(hexes)] + strays

    def area_text(self, names: object, old: object = ()) -> str | list[str]:
        """The places, edges and boxes of the `old` text stay, as far as they are still whole."""
        (left, strays), kept = self._sorted(items_of(names)), []
        whole = left.copy()
        with suppress(ValueError):
            for item in items_of(old):
                hexes, unread = self._sorted([item])
                if hexes and not unread and hexes <= whole:
                    kept.append(item)
                    left -= hexes
        by_name, by_number = (items_of(hexes_value(self.grid, left, places)) for places in (self.places, ()))
        only_names = {place.name for place in self.places}.issuperset(by_name)
        rest = by_name if only_names else min(by_name, by_number, key=lambda items: len(" ".join(items)))
        items = kept + rest + strays
        return items[0] if len(items) == 1 else items

    def hex(self, name: str) -> str:
        found = self._read(lambda reader: reader.one(name, ""))
        return name if found in (None, NO_HEX) else self.grid.names[found]

    def path(self, value: object) -> list[str]:
        words = _words(value)
        chain = self._read(lambda reader: reader.chain(words, ""))
        return [self.grid.names[hex_] for hex_ in chain] if chain else words

    def sides(self, value: object) -> list[str]:
        def spelt(word: str) -> str:
            sides = self._read(lambda reader: reader.sides([word], ""))
            return "/".join(self.grid.names[hex_] for hex_ in sides[0]) if sides else word

        return sorted(set(map(spelt, _words(value))))


def _words(value: object) -> list[str]:
    return " ".join(items_of(value)).replace(",", " ").split()


def words_text(value: object) -> str | list[str]:
    """Of a path, or of hexsides."""
    return in_lines(" ".join(_words(value)))
