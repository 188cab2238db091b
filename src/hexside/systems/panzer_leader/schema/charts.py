"""The chart file."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from hexside.engine.errors import BadInput
from hexside.files.documents import Table, Versioned, parse
from hexside.files.scenarios import Id
from hexside.systems.panzer_leader.rules.charts import (
    COLUMNS,
    FORBIDDEN,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    Charts,
    Terrain,
)

SystemId = Literal["panzer-leader", "panzerblitz"]


def _as_halves(value: object) -> object:
    text = str(value).strip().upper().replace("½", "1/2")
    if text == "P":
        return FORBIDDEN
    try:
        halves = Fraction(text) * 2 if len(text) < 10 and "E" not in text else Fraction(-1)
    except (ValueError, ZeroDivisionError):
        halves = Fraction(-1)
    if halves.denominator != 1 or not 0 <= halves <= 80:
        raise ValueError(
            f'\'{str(value)[:20]}\' should be a cost in whole or half points, as 2 or "1/2", or "P"'
        )
    return int(halves)


Costs = Annotated[list[Annotated[int, BeforeValidator(_as_halves)]], Field(min_length=3, max_length=3)]
Change = Annotated[int, Field(ge=-9, le=9)]
Figure = Annotated[int, Field(ge=1, le=199)]


class TerrainRow(Table):
    costs: Costs
    die: Change = 0
    cover: bool = False
    open: bool = False
    bars: list[Literal["minefield", "block", "fortification"]] = []


class Features(Table):
    road: Costs
    slope: Costs
    stream: Costs
    gully_bank: Costs


class Modifiers(Table):
    dispersed: Change
    overrun: Change
    assault: Change
    swimming: Change


class Figures(Table):
    shell_range: Figure
    mine_odds: int = Field(ge=1, le=4)
    craft: Figure
    air_open: Figure
    air_cover: Figure
    bursts: Figure
    tank_bridge: Figure
    truck_bridge: Figure


class FlakTable(Table):
    strengths: list[Figure] = Field(min_length=1, max_length=20)
    results: dict[int, str]


class ChartFile(Versioned):
    kind: Literal["charts"] = "charts"
    system: SystemId
    terrain: dict[Id, TerrainRow]
    features: Features
    modifiers: Modifiers
    figures: Figures
    results: dict[int, str]
    anti_aircraft: FlakTable


def _by_mobility(costs: list[int], wades: bool = False) -> list[int]:
    """PL 6.4. A gun never moves by itself, but may stand wherever foot can."""
    foot, vehicle, truck = costs
    return [foot, foot, truck, vehicle, foot if wades else vehicle]


def _rows(
    rows: dict[int, str], rolls: range, width: int, known: tuple[str, ...], where: str
) -> list[list[str]]:
    if sorted(rows) != list(rolls):
        raise BadInput(f"{where}: needs one row for each roll from {rolls[0]} to {rolls[-1]}")
    cells = [rows[roll].upper().replace("–", "-").replace("—", "-").split() for roll in rolls]
    for roll, row in zip(rolls, cells, strict=True):
        if len(row) != width or not set(row) <= set(known):
            raise BadInput(f"{where}.{roll}: needs {width} results, each one of {' '.join(known)}")
    return cells


def build_charts(document: object, source: str) -> Charts:
    file = parse(ChartFile, document, source)
    if "clear" not in file.terrain:
        raise BadInput(f"{source}: terrain.clear: is missing")
    entered = {f"terrain.{name}.costs": row.costs for name, row in file.terrain.items()}
    for place, costs in (entered | {"features.road": file.features.road}).items():
        if 0 in costs or (FORBIDDEN in costs and place in ("features.road", "terrain.clear.costs")):
            raise BadInput(
                f"{source}: {place}: a step costs at least 1/2, and roads and clear ground bar nobody"
            )
    if FORBIDDEN in file.features.gully_bank:
        raise BadInput(f"{source}: features.gully_bank: is an extra cost, so cannot be P")
    flak = file.anti_aircraft
    if flak.strengths != sorted(set(flak.strengths)):
        raise BadInput(f"{source}: anti_aircraft.strengths: must rise from left to right")
    rolls = range(LOWEST_ROLL, HIGHEST_ROLL + 1)
    return Charts(
        {
            name: Terrain(name, _by_mobility(row.costs), row.die, row.cover, row.open, list(row.bars))
            for name, row in file.terrain.items()
        },
        {name: _by_mobility(costs, name == "stream") for name, costs in file.features.model_dump().items()},
        _rows(file.results, rolls, len(COLUMNS), ("-", "D", "DD", "X"), f"{source}: results"),
        flak.strengths,
        _rows(
            flak.results,
            range(1, 7),
            len(flak.strengths),
            ("-", "A", "X"),
            f"{source}: anti_aircraft.results",
        ),
        file.modifiers.model_dump() | file.figures.model_dump(),
    )
