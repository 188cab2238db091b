"""The unit list: nations, their counters and their pools of leaders."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from hexside.engine.errors import unknown
from hexside.files.documents import Table, salvage, written_as
from hexside.files.problems import Problems
from hexside.files.scenarios import Colour, Id
from hexside.files.sheets.files import FigureFile
from hexside.systems.panzer_grenadier.rules.units import (
    FOOT,
    MECHANIZED,
    MOTORIZED,
    RANKS,
    TOWED,
    UNARMED,
    WAGON,
    AircraftType,
    Fire,
    FireValues,
    PieceType,
)

# The symbol and the way of moving that each class has, unless its movement is 0.
CLASSES = {
    "infantry": ("infantry", FOOT),
    "machine-gun": ("machine-gun", FOOT),
    "engineer": ("engineer", FOOT),
    "cavalry": ("cavalry", FOOT),
    "motorcycle": ("motorcycle", MOTORIZED),
    "anti-tank-rifle": ("anti-tank-rifle", FOOT),
    "mortar": ("mortar", FOOT),
    "gun": ("artillery", FOOT),
    "anti-aircraft-gun": ("anti-aircraft-gun", FOOT),
    "headquarters": ("headquarters", FOOT),
    "truck": ("truck", MOTORIZED),
    "wagon": ("wagon", WAGON),
    "carrier": ("half-track", MECHANIZED),
    "armoured-car": ("armoured-car", MOTORIZED),
    "tank": ("medium-tank", MECHANIZED),
    "assault-gun": ("assault-gun", MECHANIZED),
}
SYMBOLS = (*(symbol for symbol, _ in CLASSES.values()), "smg", "anti-tank-gun", "light-tank", "heavy-tank")


ANY_AIRCRAFT = "any"

FireText = Annotated[str, written_as(r"\d{1,2}-\d{1,2}( ?/ ?\d{1,2}-\d{1,2})?", '"5-3" or "5-3/3-2"')]
LeaderText = Annotated[str, written_as(r"\d{1,2}-\d-\d", '"9-1-1"')]
MoraleText = Annotated[str, written_as(r"\d{1,2}( ?/ ?\d{1,2})?", '"8/7"')]


class UnitRow(Table):
    name: str = Field(min_length=1, max_length=20)
    class_: str = Field(alias="class")
    symbol: str = ""
    direct: FireText = ""
    bombard: FireText = ""
    anti_tank: FireText = ""
    armour: int = Field(default=0, ge=-1, le=20)
    open_top: bool = False
    movement: int = Field(ge=0, le=40)


class AircraftRow(Table):
    name: str = Field(min_length=1, max_length=40)
    direct: int = Field(default=0, ge=0, le=99)
    anti_tank: int = Field(default=0, ge=0, le=99)


class NationTable(Table):
    name: str = Field(min_length=1)
    colour: Colour
    friendly_fire: int = Field(default=2, ge=0, le=6)
    combined_arms: bool = False
    leaders: list[LeaderText] = Field(min_length=1, max_length=200)
    kommissars: list[LeaderText] = Field(default=[], max_length=200)
    units: dict[Id, UnitRow]
    aircraft: dict[Id, AircraftRow] = Field(default={}, max_length=100)


class UnitFile(FigureFile):
    kind: Literal["units"] = "units"
    system: Literal["panzer-grenadier"]
    nations: dict[Id, NationTable]


@dataclass(frozen=True)
class Nation:
    table: NationTable
    types: dict[str, PieceType]  # leaders included

    @property
    def aircraft(self) -> dict[str, AircraftType]:
        return {id_: AircraftType(r.name, r.direct, r.anti_tank) for id_, r in self.table.aircraft.items()}


def _leader_types() -> dict[str, PieceType]:
    blank = [UNARMED, UNARMED]
    types = [PieceType("kom", "KOM", "kommissar", "kommissar", blank, 4, FOOT)]
    for rank, name in enumerate(RANKS):  # 6.3
        types.append(PieceType(name.lower(), name, "leader", "leader", blank, 4, FOOT, rank=rank))
        types.append(
            PieceType(f"cav-{name.lower()}", name, "cavalry-leader", "leader", blank, 6, FOOT, rank=rank)
        )
    return {kind.id: kind for kind in types}


def build_nations(document: object, source: str) -> dict[str, Nation]:
    leaders, problems = _leader_types(), Problems()
    nations = salvage(UnitFile, document, source, problems).nations
    for nation, table in nations.items():
        where = f"{source}: nations.{nation}"
        for id_, row in table.units.items():
            _check_unit(row, f"{where}.units.{id_}", problems)
        for id_, aircraft in table.aircraft.items():
            place = f"{where}.aircraft.{id_}"
            if not aircraft.direct and not aircraft.anti_tank and not problems.spoilt(place):
                problems.add(f"{place}: needs a direct or an anti-tank strength")
            if id_ == ANY_AIRCRAFT:
                problems.add(f"{place}: needs another id; in a scenario '{id_}' means one drawn by lot")
    problems.refuse_any()
    return {
        nation: Nation(table, leaders | {id_: _type(id_, row) for id_, row in table.units.items()})
        for nation, table in nations.items()
    }


def _fires(row: UnitRow) -> list[list[Fire]]:
    """By kind of fire, the full side first."""
    return [
        [Fire(*map(int, side.split("-"))) for side in text.split("/")] if text else []
        for text in (row.direct, row.bombard, row.anti_tank)
    ]


def _check_unit(row: UnitRow, where: str, problems: Problems) -> None:
    if row.class_ not in CLASSES:
        problems.add(f"{where}.class: must be one of {', '.join(CLASSES)}, not '{row.class_[:40]}'")
    if row.symbol and row.symbol not in SYMBOLS:
        problems.add(f"{where}.symbol: {unknown('symbol', row.symbol, SYMBOLS)}")
    sides = {len(fire) for fire in _fires(row)} - {0}
    if len(sides) > 1:
        problems.add(f"{where}: give a reduced value for every kind of fire, or for none")
    if bool(sides) == (row.class_ in ("truck", "wagon", "headquarters")) and not problems.spoilt(
        *(f"{where}.{key}" for key in ("class", "direct", "bombard", "anti_tank"))
    ):
        problems.add(
            f"{where}: a truck, a wagon or a headquarters has no fire value, and every other unit has one"
        )


def _type(id_: str, row: UnitRow) -> PieceType:
    (symbol, mobility), fires = CLASSES[row.class_], _fires(row)
    steps = max(1, *map(len, fires))
    values = [FireValues(*(sides[n] if sides else None for sides in fires)) for n in reversed(range(steps))]
    mobility = mobility if row.movement or mobility != FOOT else TOWED
    return PieceType(
        id_,
        row.name,
        row.class_,
        row.symbol or symbol,
        [UNARMED, *values],
        row.movement,
        mobility,
        row.armour,
        row.open_top,
    )
