"""The chart file."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from hexside.board.paths import BARRED
from hexside.engine.errors import unknown
from hexside.files.documents import Table as FileTable
from hexside.files.documents import salvage
from hexside.files.problems import Problems
from hexside.files.sheets.files import FigureFile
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
FIRE_RESULTS = _CHECKS | {"X": Result("X", 1, 2), "2X": Result("2X", 2, 2), "3X": Result("3X", 3, 2)}
ASSAULT_RESULTS = _CHECKS | {str(steps): Result(str(steps), steps, 2) for steps in (1, 2, 3)}
# The title, the dice and the results of each combat table.
_ROLLED = {
    "direct": ("Direct fire", 2, FIRE_RESULTS),
    "bombardment": ("Bombardment", 2, FIRE_RESULTS),
    "assault": ("Assault", 1, ASSAULT_RESULTS),
}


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


class ChartFile(FigureFile):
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
    problems = Problems()
    file = salvage(ChartFile, document, source, problems)
    shifts = {f"{fire}.{name}": value for fire, row in file.modifiers.items() for name, value in row.items()}
    for key in [key for key in shifts if key not in MODIFIERS]:
        problems.add(f"{source}: modifiers: {unknown('modifier', key, MODIFIERS)}")
    for key in [key for key in MODIFIERS if key not in shifts]:
        problems.add(f"{source}: modifiers: {key} is missing")
    terrain = {
        name: _terrain(name, row, f"{source}: terrain.{name}", problems) for name, row in file.terrain.items()
    }
    features = {
        name: _terrain(name, row, f"{source}: features.{name}", problems) for name, row in file.features
    }
    if "clear" not in terrain:
        problems.add(f"{source}: terrain.clear: is missing")
    for key, (_, dice, results) in _ROLLED.items():
        _check_table(getattr(file, key), dice, results, f"{source}: {key}", problems)
    if file.anti_tank.eliminated < file.anti_tank.step and not problems.spoilt(f"{source}: anti_tank"):
        problems.add(f"{source}: anti_tank.eliminated: cannot be less than the total that costs a step")
    if file.mines.step < file.mines.check and not problems.spoilt(f"{source}: mines"):
        problems.add(f"{source}: mines.step: cannot be less than the roll that forces a check")
    problems.refuse_any()
    tables = {key: _table(getattr(file, key), *rolled) for key, rolled in _ROLLED.items()}
    tables |= {"anti_tank": _anti_tank(file.anti_tank), "mines": _mines(file.mines)}
    return Charts(
        terrain, features, tables, shifts, {name: value for name, value in file if isinstance(value, int)}
    )


def _terrain(name: str, row: TerrainRow, where: str, problems: Problems) -> Terrain:
    shifts = {
        "direct": row.direct,
        "bombardment": row.bombardment,
        "anti_tank": row.anti_tank,
        "assault": row.assault,
    }
    costs = [_sixths(cost) for cost in row.costs]
    for number, cost in enumerate(costs):
        place = f"{where}.costs[{number + 1}]"
        if cost is None or (cost == 0 and not where.endswith("features.hill")):
            cure = 'write a number above 0, a fraction such as "2/3", or "P" for prohibited'
            problems.add(f"{place}: {str(row.costs[number])[:40]!r} is not a cost; {cure}")
        elif cost == BARRED and where.endswith(("terrain.clear", "features.hill", "features.road")):
            problems.add(f"{place}: cannot be prohibited")
    sound = [cost or 0 for cost in costs]
    return Terrain(name, sound, int(row.screen * 2), row.raises, row.seen_within, row.digging, shifts)


def _sixths(cost: float | str) -> int | None:
    text = str(cost).upper()
    if text == "P":
        return BARRED
    try:
        sixths = Fraction(text if len(text) < 9 and "E" not in text else "") * POINT
    except (ValueError, ZeroDivisionError):
        return None
    return int(sixths) if sixths.denominator == 1 and sixths >= 0 else None


def _check_table(
    table: CombatTable, dice: int, results: dict[str, Result], where: str, problems: Problems
) -> None:
    counted = not problems.spoilt(f"{where}.columns")
    if counted and table.columns != sorted(set(table.columns)):
        problems.add(f"{where}.columns: must rise from left to right")
    if len(table.rows) != 5 * dice + 1:
        problems.add(f"{where}.rows: needs a row for each roll from {dice} to {6 * dice}")
    for number, row in enumerate(table.rows[: 5 * dice + 1]):
        cells, place = row.upper().split(), f"{where}.rows[{number + 1}]: the row for {number + dice}"
        if counted and len(cells) != len(table.columns):
            problems.add(f"{place} has {len(cells)} cells, for {len(table.columns)} columns")
        for cell in [cell for cell in dict.fromkeys(cells) if cell not in results]:
            problems.add(f"{place}: {unknown('result', cell, results)}")


def _table(table: CombatTable, title: str, dice: int, results: dict[str, Result]) -> Table:
    rows = [[results[cell] for cell in row.upper().split()] for row in table.rows]
    return Table(title, dice, table.columns, dice, rows)


def _anti_tank(totals: AntiTank) -> Table:
    hits = [[Result("step loss", 1, 2)]] * (totals.eliminated - totals.step)
    return Table(
        "Anti-tank fire", 2, [0], totals.step - 1, [[NO_EFFECT], *hits, [Result("eliminated", 2, 2)]]
    )


def _mines(rolls: Mines) -> Table:
    checks = [[_CHECKS["M2"]]] * (rolls.step - rolls.check)
    return Table("Mines", 1, [0], rolls.check - 1, [[NO_EFFECT], *checks, [Result("step loss", 1, NO_CHECK)]])
