"""The tables of the scenario file."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from hexside.files.documents import Table
from hexside.files.maps import Hexes
from hexside.files.scenarios import MOST_COUNTERS, Clock, Colour, Id, ScenarioFile, Turn
from hexside.systems.panzer_leader.schema.units import Pieces

Quality = Annotated[int, Field(ge=1, le=6)]


class CompanyTable(Table):
    """Tables with the same `id` are parts of one company."""

    id: Id | None = None
    name: str = Field(default="", max_length=60)
    quality: Quality
    colour: str = ""
    pieces: Pieces = Field(min_length=1, max_length=MOST_COUNTERS)


class GroupTable(Table):
    name: str = ""
    pieces: Pieces = Field(default=[], max_length=MOST_COUNTERS)
    companies: list[CompanyTable] = Field(default=[], max_length=MOST_COUNTERS)
    zone: Hexes = []
    arrives: Turn | None = None
    entry: Hexes = []
    sea: Hexes = []
    until: Turn | None = None


def _as_flight(value: object) -> object:
    return {"type": value} if isinstance(value, str) else value


class FlightTable(Table):
    type: str
    count: int = Field(default=1, ge=1, le=100)
    id: Id | None = None
    arrives: Turn = 1
    load: Literal["bombs", "rockets"] | None = None


Flights = list[Annotated[FlightTable, BeforeValidator(_as_flight)]]


class SideSettings(Table):
    nation: str = ""
    name: str = ""
    colour: Colour | None = None
    briefing: str = ""
    quality: Quality = 4
    holds: Hexes = []
    exits: Hexes = []
    may_exit: list[str] = []
    exits_from: Turn = 1
    naval: int = Field(default=0, ge=0, le=400)
    sinks_on: int = Field(default=6, ge=1, le=7)
    most_aircraft: int = Field(default=MOST_COUNTERS, ge=1, le=MOST_COUNTERS)


class SideTable(SideSettings):
    id: Id
    aircraft: Flights = Field(default=[], max_length=100)
    groups: list[GroupTable] = Field(default=[], max_length=MOST_COUNTERS)


class BridgeTable(Table):
    hex: str
    side: str
    kind: Literal["tank", "truck"] = "tank"
    id: Id | None = None


class LeaderScenario(ScenarioFile):
    start: Clock = "12:00"
    sets_up_first: str = ""
    moves_first: str = ""
    open_set_up: bool = False
    bridges: list[BridgeTable] = Field(default=[], max_length=100)
    sides: list[SideTable] = Field(min_length=2, max_length=2)
