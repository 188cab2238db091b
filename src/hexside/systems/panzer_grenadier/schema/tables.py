"""The tables of the scenario file."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from hexside.files.documents import Table
from hexside.files.maps import Hexes
from hexside.files.scenarios import MOST_COUNTERS, Clock, Colour, Id, ScenarioFile, Turn
from hexside.systems.panzer_grenadier.schema.support import SupportSettings
from hexside.systems.panzer_grenadier.schema.units import LeaderText, MoraleText

_NIGHTS = "each pair is a first and a last turn, such as [[1, 4]]"
_SHORTHAND = re.compile(r"(?:(\d{1,4}) *[x×]? +)?([\w-]+)(?: +(\d+-\d-\d))?( +reduced)?", re.ASCII)


def _from_shorthand(value: object) -> object:
    if not isinstance(value, str):
        return value
    match = _SHORTHAND.fullmatch(value.strip().lower())
    if not match:
        raise ValueError(f'\'{value[:40]}\' should be written like "4 inf", "hmg reduced" or "lt 9-1-1"')
    return {"count": match[1] or 1, "type": match[2], "reduced": bool(match[4])} | (
        {"values": match[3]} if match[3] else {}
    )


def _as_pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(_NIGHTS)
    return value


def _forward(pair: tuple[int, int]) -> tuple[int, int]:
    if pair[1] < pair[0]:
        raise ValueError(_NIGHTS)
    return pair


class PiecesEntry(Table):
    type: str
    count: int = Field(default=1, ge=1, le=MOST_COUNTERS)
    id: Id | None = None
    values: LeaderText | None = None
    reduced: bool = False
    morale: MoraleText | None = None
    efficient: bool | None = None


class GroupTable(Table):
    name: str = ""
    pieces: list[Annotated[PiecesEntry, BeforeValidator(_from_shorthand)]] = Field(
        min_length=1, max_length=MOST_COUNTERS
    )
    zone: Hexes = []
    dug_in: bool = False
    hidden: bool = False
    arrives: Turn | None = None
    entry: Hexes = []
    roll: int = Field(default=1, ge=1, le=6)
    easier_every: int = Field(default=0, ge=0, le=200)
    morale: MoraleText | None = None


class SideSettings(SupportSettings):
    nation: str = ""
    name: str = ""
    colour: Colour | None = None
    briefing: str = ""
    morale: MoraleText = "8/7"
    initiative: int = Field(default=0, ge=0, le=20)
    steps_per_initiative: int = Field(default=0, ge=0, le=1000)
    edge: Literal["north", "east", "south", "west"] | None = None
    artillery: list[Annotated[int, Field(ge=1, le=999)]] = Field(default=[], max_length=30)
    tank_leaders: Annotated[int, Field(ge=0, le=MOST_COUNTERS)] | Literal["all"] = 0
    efficient: bool = False
    combined_arms: bool | None = None
    holds: Hexes = []
    exits: Hexes = []


class SideTable(SideSettings):
    id: Id
    groups: list[GroupTable] = Field(default=[], max_length=MOST_COUNTERS)


class GrenadierScenario(ScenarioFile):
    start: Clock = "12:00"
    minutes_a_turn: int = Field(default=15, ge=1, le=240)
    night: list[Annotated[tuple[Turn, Turn], BeforeValidator(_as_pair), AfterValidator(_forward)]] = Field(
        default=[], max_length=200
    )
    visibility: int = Field(default=99, ge=1, le=200)
    night_visibility: int = Field(default=1, ge=1, le=200)
    crossing: int = Field(default=7, ge=2, le=12)
    sets_up_first: str = ""
    sides: list[SideTable] = Field(min_length=2, max_length=2)
