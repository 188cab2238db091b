"""What the library knows of each system's armies, and of countries and missions."""

from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from hexside.catalog import LIBRARY
from hexside.files.documents import read_toml

Keys = dict[str, Any]  # of a scenario file, handed on as they are
Span = tuple[int, int]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Company(Entry):
    """A piece may have a range for its count, as in "3-4 inf"."""

    role: str
    name: str
    years: tuple[int, ...] = ()  # by default all
    pieces: tuple[str, ...] = ()
    works: tuple[str, ...] = ()
    side: Keys = {}
    points: int = 0  # for what has no printed values
    mounted: bool = False
    quality: int = 4

    @property
    def aircraft(self) -> list[str]:
        return [
            flight["type"] for flight in self.side.get("aircraft", []) for _ in range(flight.get("count", 1))
        ]


class Formation(Entry):
    """It has a company of each `core` role, then more of them, and some of its `support`."""

    name: str
    core: tuple[str, ...]
    support: tuple[str, ...]
    commander: str = ""
    mobile: bool = False
    years: tuple[int, ...] = ()
    weight: int = 2


class Army(Entry):
    people: str
    side: Keys = {}
    attacking: tuple[str, ...] = ()  # further support, by role
    defending: tuple[str, ...] = ()
    formations: tuple[Formation, ...]
    companies: tuple[Company, ...]


class Front(Entry):
    year: int
    months: tuple[str, ...]
    countries: tuple[str, ...]
    attacks: dict[str, int]  # how often each nation does; the first is in the west
    worth: dict[str, float] = {}  # of a nation's points


class Size(Entry):
    columns: int
    rows: int
    turns: int
    points: int
    village: Span
    objectives: int
    side: Keys = {}


class Campaign(Entry):
    """One system's file."""

    kind: Literal["campaign"]
    version: Literal[1]
    terraced: bool = False  # hills are slopes and hilltops
    gullies: bool = False
    companies: bool = False  # with dice, and passengers written with their carriers
    noun: str
    grades: tuple[str, str]
    approach: int  # hexes from a set-up zone to the village
    mobile: tuple[str, ...]  # the missions that a formation on foot is too slow for
    exit_turns: int = 0  # if units may leave the map only in the last so many
    scenario: Keys = {}
    defenders: Keys = {}
    edges: dict[str, float]  # by mission, the first side's points for each of the second's
    sizes: dict[str, Size]
    fronts: tuple[Front, ...]
    armies: dict[str, Army]


class Names(Entry):
    stems: tuple[str, ...]
    villages: tuple[str, ...]
    streams: tuple[str, ...]
    woods: tuple[str, ...]
    marshes: tuple[str, ...]
    hills: tuple[str, ...]
    height: str


class Country(Entry):
    """Its terrain is in hundredths of the map."""

    where: str
    names: str
    hills: Span
    woods: Span
    fields: Span
    marsh: Span
    heights: Span  # in metres
    hexes_a_village: int
    ravines: bool = False


class Atlas(Entry):
    kind: Literal["atlas"]
    version: Literal[1]
    names: dict[str, Names]
    countries: dict[str, Country]


class Mission(Entry):
    weight: int
    depth: float  # where the village lies, from the first side's edge to the second's
    defended: bool = True
    river: bool = False
    exits: bool = False
    titles: tuple[str, ...]
    summary: str
    briefings: tuple[str, ...]
    orders: tuple[str, str]


class Missions(Entry):
    kind: Literal["missions"]
    version: Literal[1]
    missions: dict[str, Mission]


E = TypeVar("E", bound=Entry)


def _read(schema: type[E], name: str) -> E:
    return schema.model_validate(read_toml(LIBRARY / "quick-battles" / f"{name}.toml"))


@cache
def campaign(system: str) -> Campaign:
    return _read(Campaign, system)


@cache
def atlas() -> Atlas:
    return _read(Atlas, "atlas")


@cache
def missions() -> dict[str, Mission]:
    return _read(Missions, "missions").missions
