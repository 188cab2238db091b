"""The keys of a map file."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from hexside.files.documents import Table, Versioned, written_as
from hexside.files.maps.hexes import Hexes

HEXSIDES = ("green", "brown", "cliff", "open")
FEATURES = ("plateau", "ford")
MOST_ACROSS = 99
MOST_BOARDS = 26
_MOST_ENTRIES = 2000

Prefix = Annotated[
    str,
    written_as("[A-Za-z0-9]{0,3}", '"A" or "2", in at most three letters or figures'),
    AfterValidator(str.upper),
]
Pixel = Annotated[list[Annotated[float, Field(ge=-100_000, le=100_000)]], Field(min_length=2, max_length=2)]


def as_board(entry: object) -> object:
    return {"map": entry} if isinstance(entry, str) else entry


def as_picture(entry: object) -> object:
    return {"file": entry} if isinstance(entry, str) else entry


class RoadTable(Table):
    path: Hexes


class RiverTable(Table):
    name: str = ""
    size: Literal["minor", "major", "gully"] = "minor"
    path: Hexes


class PictureTable(Table):
    file: str = ""
    data: str = ""
    use: Literal["play", "trace"] = "play"
    anchors: dict[str, Pixel] = {}


class BoardTable(Table):
    map: str | dict[str, Any]
    source: str = ""  # what `map` was called, once the map itself stands there
    prefix: Prefix = ""
    turned: bool = False
    row: int = Field(default=1, ge=1, le=MOST_BOARDS)


class JoinedFile(Versioned):
    """A map that is made of boards, and what it lays on top of them."""

    kind: Literal["map"] = "map"
    title: str = ""
    boards: list[Annotated[BoardTable, BeforeValidator(as_board)]] = Field(default=[], max_length=MOST_BOARDS)
    terrain: dict[str, Hexes] = Field(default={}, max_length=_MOST_ENTRIES)
    levels: dict[Annotated[int, Field(ge=0, le=20)], Hexes] = {}
    roads: list[RoadTable] = Field(default=[], max_length=_MOST_ENTRIES)
    rivers: list[RiverTable] = Field(default=[], max_length=_MOST_ENTRIES)
    places: dict[str, Hexes] = Field(default={}, max_length=_MOST_ENTRIES)
    hexsides: dict[str, Hexes] = {}
    features: dict[str, Hexes] = {}
    picture: Annotated[PictureTable | None, BeforeValidator(as_picture)] = None


class MapFile(JoinedFile):
    """A map that is one board."""

    columns: int = Field(ge=1, le=MOST_ACROSS)
    rows: int = Field(ge=1, le=MOST_ACROSS)
    names: Literal["numbers", "letters"] = "numbers"
    prefix: Prefix = ""
    low_columns: Literal["even", "odd"] = "even"
    rows_from: Literal["north", "south"] = "north"
    geomorphic: bool = False


SHAPE = tuple(key for key in MapFile.model_fields if key not in JoinedFile.model_fields)
