"""What every scenario file has, whatever its system: its texts, victory conditions and reminders."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypedDict

from pydantic import BeforeValidator, Field

from hexside.engine.errors import BadInput, unknown
from hexside.engine.scenario import Side
from hexside.files.documents import Document, Table, Versioned, written_as
from hexside.files.maps import Hexes

MOST_COUNTERS = 1000
Id = Annotated[str, Field(max_length=40), written_as(r"[a-z0-9][a-z0-9-]*", '"hill-112", in small letters')]
Grade = Annotated[
    str,
    Field(max_length=30),
    BeforeValidator(lambda text: text.lower() if isinstance(text, str) else text),
    written_as(r"[a-z]+([ -][a-z]+)*", '"major"'),
]
Turn = Annotated[int, Field(ge=1, le=200)]
Clock = Annotated[str, written_as(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", '"06:00"')]
Colour = Annotated[str, written_as(r"#[0-9a-fA-F]{6}", '"#8f9a94"')]


class Documents(TypedDict):
    """A scenario with all that it refers to, as a record holds it."""

    scenario: Document
    map: Document
    units: Document
    charts: Document


class ObjectiveTable(Table):
    kind: Literal["control", "losses", "loss-lead", "exits", "open-road", "presence"]
    side: str
    text: str = ""
    hexes: Hexes = []
    at_least: int | None = Field(default=None, ge=-2000, le=10_000)


class VerdictTable(Table):
    winner: str  # a side, or "draw"
    grade: str = ""
    met: list[str] = Field(default=[], max_length=100)
    unmet: list[str] = Field(default=[], max_length=100)


def _as_turns(value: object) -> object:
    turns: list[object] = []
    for entry in value if isinstance(value, list) else [value]:
        words = (
            re.sub(r" *(\.\.|-|to) *(?=[0-9])", "..", entry.lower()).replace(",", " ")
            if isinstance(entry, str)
            else None
        )
        if words is None:
            turns.append(entry)
        for word in words.replace("set up", "set-up").split()[:201] if words else ():
            if span := re.fullmatch(r"([0-9]{1,3})(?:\.\.([0-9]{1,3}))?", word):
                turns += range(int(span[1]), int(span[2] or span[1]) + 1) or [None]
            else:
                turns.append(0 if word in ("set-up", "setup") else None)
        if None in turns or len(turns) > 201:
            raise ValueError('should be written like 3, [3, 5], "3..6" or "set-up"; without it, every turn')
    return turns


class ReminderTable(Table):
    text: str = Field(min_length=1)
    turns: Annotated[
        list[Annotated[int, Field(ge=0, le=200)]], BeforeValidator(_as_turns)
    ] = []  # 0 is set-up
    side: str = ""


class ScenarioFile(Versioned):
    kind: Literal["scenario"] = "scenario"
    system: str
    id: Id
    title: str = Field(min_length=1)
    summary: str = ""
    briefing: str = ""
    date: str = ""
    turns: int = Field(ge=1, le=200)
    map: str | dict[str, Any]
    units: str | dict[str, Any] = ""
    charts: str | dict[str, Any] = ""
    rules: list[str] = Field(default=[], max_length=100)  # switches that are always on
    house_rules: list[dict[str, Any]] = Field(default=[], max_length=100)  # checked by the catalog
    objectives: dict[str, ObjectiveTable] = Field(default={}, max_length=100)
    verdicts: list[VerdictTable] = Field(default=[], max_length=100)
    judged: str = ""  # the victory conditions, if the players are to judge by them
    grades: list[Grade] = Field(default=[], max_length=6)
    reminders: list[ReminderTable] = Field(default=[], max_length=200)


def side_index(sides: Sequence[Side], name: str, where: str) -> int:
    ids = [side.id for side in sides]
    if name not in ids:
        raise BadInput(f"{where}: {unknown('side', name, ids)}")
    return ids.index(name)
