"""The chart file."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from hexside.files.documents import Table, salvage
from hexside.files.problems import Problems
from hexside.files.scenarios import Id
from hexside.files.sheets.files import FigureFile
from hexside.systems.panzer_leader.rules.charts import (
    COLUMNS,
    FORBIDDEN,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    Charts,
    Terrain,
)

SystemId = Literal["panzer-leader", "panzerblitz"]
ROLLS, FLAK_ROLLS = range(LOWEST_ROLL, HIGHEST_ROLL + 1), range(1, 7)
RESULTS, FLAK_RESULTS = ("-", "D", "DD", "X"), ("-", "A", "X")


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


class ChartFile(FigureFile):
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
    rows: dict[int, str], rolls: range, width: int, known: tuple[str, ...], where: str, problems: Problems
) -> list[list[str]]:
    """A `width` of 0 is not known."""
    if sorted(rows) != list(rolls):
        problems.add(f"{where}: needs one row for each roll from {rolls[0]} to {rolls[-1]}")
    cells = {r: rows[r].upper().replace("–", "-").replace("—", "-").split() for r in rolls if r in rows}
    for roll, row in cells.items():
        if width not in (0, len(row)) or not set(row) <= set(known):
            problems.add(f"{where}.{roll}: needs {width or 'its'} results, each one of {' '.join(known)}")
    return list(cells.values())


def _check_costs(file: ChartFile, source: str, problems: Problems) -> None:
    entered = {f"terrain.{name}.costs": row.costs for name, row in file.terrain.items()}
    for place, costs in (entered | {"features.road": file.features.road}).items():
        for number, cost in enumerate(costs, 1):
            if cost == 0 or (cost == FORBIDDEN and place in ("features.road", "terrain.clear.costs")):
                problem = "a step costs at least 1/2, and roads and clear ground bar nobody"
                problems.add(f"{source}: {place}[{number}]: {problem}")
    for number, cost in enumerate(file.features.gully_bank, 1):
        if cost == FORBIDDEN:
            problems.add(f"{source}: features.gully_bank[{number}]: is an extra cost, so cannot be P")


def build_charts(document: object, source: str) -> Charts:
    problems = Problems()
    file = salvage(ChartFile, document, source, problems)
    if "clear" not in file.terrain:
        problems.add(f"{source}: terrain.clear: is missing")
    _check_costs(file, source, problems)
    flak, where = file.anti_aircraft, f"{source}: anti_aircraft"
    width = 0 if problems.spoilt(f"{where}.strengths") else len(flak.strengths)
    if width and flak.strengths != sorted(set(flak.strengths)):
        problems.add(f"{where}.strengths: must rise from left to right")
    results = _rows(file.results, ROLLS, len(COLUMNS), RESULTS, f"{source}: results", problems)
    hits = _rows(flak.results, FLAK_ROLLS, width, FLAK_RESULTS, f"{where}.results", problems)
    problems.refuse_any()
    return Charts(
        {
            name: Terrain(name, _by_mobility(row.costs), row.die, row.cover, row.open, list(row.bars))
            for name, row in file.terrain.items()
        },
        {name: _by_mobility(costs, name == "stream") for name, costs in file.features.model_dump().items()},
        results,
        flak.strengths,
        hits,
        file.modifiers.model_dump() | file.figures.model_dump(),
    )
