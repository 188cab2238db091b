"""The chart file."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from hexside.board.paths import BARRED
from hexside.engine.errors import BadInput, unknown
from hexside.files.documents import Table as FileTable
from hexside.files.documents import Versioned, parse
from hexside.systems.panzer_grenadier.rules.charts import (
    MODIFIERS,
    NO_CHECK,
    NO_EFFECT,
    Charts,
    Result,
    Table,
    Terrain,
)
from hexside.systems.panzer_grenadier.rules.ground import POINT

Shift = Annotated[int, Field(ge=-20, le=20)]
_CHECKS = {"-": NO_EFFECT, "M": Result("M", 0, 0), "M1": Result("M1", 0, 1), "M2": Result("M2", 0, 2)}
_FIRE_RESULTS = _CHECKS | {"X": Result("X", 1, 2), "2X": Result("2X", 2, 2), "3X": Result("3X", 3, 2)}
_ASSAULT_RESULTS = _CHECKS | {str(steps): Result(str(steps), steps, 2) for steps in (1, 2, 3)}


class TerrainRow(FileTable):
    costs: list[int | float | str] = Field(min_length=3, max_length=3)
    screen: float = Field(default=0, ge=0, le=1, multiple_of=0.5, allow_inf_nan=False)
    raises: bool = False
    seen_within: int = Field(default=0, ge=0, le=99)
    digging: bool = True
    direct: Shift = 0
    bombardment: Shift = 0
    anti_tank: Shift = 0
    assault: Shift = 0


class Features(FileTable):
    hill: TerrainRow
    road: TerrainRow
    river: TerrainRow


class CombatTable(FileTable):
    columns: list[Annotated[int, Field(ge=0, le=999)]] = Field(min_length=1, max_length=40)
    rows: list[str]


class AntiTank(FileTable):
    step: int = Field(ge=2, le=30)
    eliminated: int = Field(ge=2, le=30)


class Mines(FileTable):
    check: int = Field(ge=2, le=6)
    step: int = Field(ge=2, le=6)


class ChartFile(Versioned):
    kind: Literal["charts"] = "charts"
    system: Literal["panzer-grenadier"]
    sight: int = Field(ge=1, le=99)
    sight_per_level: int = Field(ge=0, le=99)
    most_direct_shift: int = Field(ge=0, le=40)
    least_direct_shift: int = Field(ge=-40, le=0)
    friendly_fire_strength: int = Field(ge=1, le=999)
    aircraft_find_on: int = Field(ge=1, le=6)
    anti_aircraft_range: int = Field(ge=0, le=99)
    terrain: dict[str, TerrainRow]
    features: Features
    modifiers: dict[str, dict[str, Shift]]
    direct: CombatTable
    bombardment: CombatTable
    assault: CombatTable
    anti_tank: AntiTank
    mines: Mines


def build_charts(document: object, source: str) -> Charts:
    file = parse(ChartFile, document, source)
    shifts = {f"{fire}.{name}": value for fire, row in file.modifiers.items() for name, value in row.items()}
    problems = [unknown("modifier", key, MODIFIERS) for key in shifts if key not in MODIFIERS]
    problems += [f"{key} is missing" for key in MODIFIERS if key not in shifts]
    if problems:
        raise BadInput("\n".join(f"{source}: modifiers: {problem}" for problem in problems))
    terrain = {
        name: _terrain(name, row, 1, f"{source}: terrain.{name}") for name, row in file.terrain.items()
    }
    features = {
        name: _terrain(name, row, int(name != "hill"), f"{source}: features.{name}")
        for name, row in file.features
    }
    if "clear" not in terrain:
        raise BadInput(f"{source}: terrain.clear: is missing")
    for place, row in (
        ("terrain.clear", terrain["clear"]),
        *((f"features.{n}", features[n]) for n in ("hill", "road")),
    ):
        if BARRED in row.costs:
            raise BadInput(f"{source}: {place}.costs: cannot be prohibited")
    tables = {
        "direct": _table("Direct fire", file.direct, 2, _FIRE_RESULTS, f"{source}: direct"),
        "bombardment": _table("Bombardment", file.bombardment, 2, _FIRE_RESULTS, f"{source}: bombardment"),
        "assault": _table("Assault", file.assault, 1, _ASSAULT_RESULTS, f"{source}: assault"),
        "anti_tank": _anti_tank(file.anti_tank, f"{source}: anti_tank"),
        "mines": _mines(file.mines, f"{source}: mines"),
    }
    return Charts(
        terrain, features, tables, shifts, {name: value for name, value in file if isinstance(value, int)}
    )


def _terrain(name: str, row: TerrainRow, least: int, where: str) -> Terrain:
    shifts = {
        "direct": row.direct,
        "bombardment": row.bombardment,
        "anti_tank": row.anti_tank,
        "assault": row.assault,
    }
    costs = [_cost(cost, least, f"{where}.costs") for cost in row.costs]
    return Terrain(name, costs, int(row.screen * 2), row.raises, row.seen_within, row.digging, shifts)


def _cost(cost: float | str, least: int, where: str) -> int:
    text = str(cost).upper()
    if text == "P":
        return BARRED
    try:
        sixths = Fraction(text if len(text) < 9 and "E" not in text else "") * POINT
    except (ValueError, ZeroDivisionError):
        sixths = Fraction(-1)
    if sixths.denominator != 1 or sixths < least:
        raise BadInput(f'{where}: {cost!r} is not a cost; write a number, a fraction such as "2/3", or "P"')
    return int(sixths)


def _table(title: str, table: CombatTable, dice: int, results: dict[str, Result], where: str) -> Table:
    if table.columns != sorted(set(table.columns)):
        raise BadInput(f"{where}.columns: must rise from left to right")
    if len(table.rows) != 5 * dice + 1:
        raise BadInput(f"{where}.rows: needs a row for each roll from {dice} to {6 * dice}")
    rows = []
    for roll, row in enumerate(table.rows, dice):
        cells = row.upper().split()
        if len(cells) != len(table.columns):
            raise BadInput(
                f"{where}: the row for {roll} has {len(cells)} cells, for {len(table.columns)} columns"
            )
        for cell in cells:
            if cell not in results:
                raise BadInput(f"{where}: the row for {roll}: {unknown('result', cell, results)}")
        rows.append([results[cell] for cell in cells])
    return Table(title, dice, table.columns, dice, rows)


def _anti_tank(totals: AntiTank, where: str) -> Table:
    if totals.eliminated < totals.step:
        raise BadInput(f"{where}: `eliminated` cannot be less than `step`")
    hits = [[Result("step loss", 1, 2)]] * (totals.eliminated - totals.step)
    return Table(
        "Anti-tank fire", 2, [0], totals.step - 1, [[NO_EFFECT], *hits, [Result("eliminated", 2, 2)]]
    )


def _mines(rolls: Mines, where: str) -> Table:
    if rolls.step < rolls.check:
        raise BadInput(f"{where}: `step` cannot be less than `check`")
    checks = [[_CHECKS["M2"]]] * (rolls.step - rolls.check)
    return Table("Mines", 1, [0], rolls.check - 1, [[NO_EFFECT], *checks, [Result("step loss", 1, NO_CHECK)]])
