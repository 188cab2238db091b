"""The unit list: nations, with their counters, aircraft and formations."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from hexside.engine.errors import unknown
from hexside.files.documents import Table, salvage, written_as
from hexside.files.problems import Problems
from hexside.files.scenarios import MOST_COUNTERS, Colour, Id
from hexside.files.sheets.files import FigureFile
from hexside.systems.panzer_leader.rules.situation import Nation
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, BLOCK, FORT, MINEFIELD, MOBILITIES, UnitType
from hexside.systems.panzer_leader.schema.charts import SystemId

FLAGS = "OR ORs CA CAs ENG IF AA C Ci Lt Hv x2 TUR QM FOF FOFc SSC SWIM SUB SLOPE CP".split()  # noqa: SIM905
SYMBOLS = """
    infantry smg machine-gun engineer cavalry mortar anti-tank-gun anti-aircraft-gun artillery truck bus wagon
    half-track tankette armoured-car light-tank medium-tank heavy-tank assault-gun self-propelled-gun
    headquarters dive-bomber fighter-bomber observation-plane
""".split()  # noqa: SIM905
Weapon = Literal["I", "A", "H", "(H)", "M", "C", "C(I)", "-"]
WEAPONS = get_args(Weapon)
WORKS = {MINEFIELD: ("mines", "Minefield"), BLOCK: ("block", "Block"), FORT: ("fort", "Fortification")}
_FLAGS = {flag.lower(): flag for flag in FLAGS}
_DEEPEST = 12
_COUNTING = -1  # in place of the size of a formation whose parts are being counted
_SHORTHAND = re.compile(
    r"(?:(\d{1,4}) *[x×]? +)?(?:([\w-]+):)?([\w-]+)(?: +(\d{1,3}))?(?: +in +([\w-]+))?", re.ASCII
)


def _from_shorthand(value: object) -> object:
    if not isinstance(value, str):
        return value
    match = _SHORTHAND.fullmatch(value.strip().lower())
    if not match:
        raise ValueError(
            f'\'{value[:40]}\' should be written like "3 s35", "at37 in truck" or "fortification 20"'
        )
    keys = ("count", "nation", "type", "defence", "carrier")
    return {key: text for key, text in zip(keys, match.groups(), strict=True) if text}


class PiecesEntry(Table):
    """`carrier` is a type, of which each piece gets one; `aboard` is the id of one in the same group."""

    type: str
    count: int = Field(default=1, ge=1, le=MOST_COUNTERS)
    nation: str = ""
    id: Id | None = None
    carrier: str = ""
    aboard: str = ""
    defence: int | None = Field(default=None, ge=1, le=199)


Pieces = list[Annotated[PiecesEntry, BeforeValidator(_from_shorthand)]]
Strength = Annotated[int, Field(ge=0, le=199)]


def _as_text(value: object) -> object:
    return "0" if value in ("-", "–", "—") else str(value) if isinstance(value, int) else value


class UnitRow(Table):
    name: str = Field(min_length=1, max_length=20)
    symbol: str
    attack: Strength
    weapon: Weapon
    range: Annotated[str, BeforeValidator(_as_text), written_as(r"\d{1,2}\*?", '2 or "2*"')]
    defence: int = Field(ge=1, le=199)
    movement: int = Field(ge=0, le=40)
    target: Literal["A", "S"]
    moves: Literal["foot", "gun", "truck", "vehicle", "cavalry"]
    flags: str = ""
    in_set: int | None = Field(default=None, ge=0, le=999)
    composition: str = ""


class AircraftRow(Table):
    name: str = Field(min_length=1, max_length=20)
    symbol: str
    guns: Strength = 0
    bombs: Strength = 0
    rockets: Strength = 0


class FormationTable(Table):
    name: str = Field(min_length=1)
    parts: Pieces = Field(min_length=1, max_length=100)


class NationTable(Table):
    name: str = Field(min_length=1)
    colour: Colour
    stack: int = Field(default=4, ge=2, le=9)
    rout_modifier: int = Field(default=0, ge=-5, le=5)
    units: dict[Id, UnitRow]
    aircraft: dict[Id, AircraftRow] = {}
    formations: dict[Id, FormationTable] = Field(default={}, max_length=1000)


class UnitFile(FigureFile):
    kind: Literal["units"] = "units"
    system: SystemId
    nations: dict[Id, NationTable]


@dataclass(frozen=True)
class Army:
    """What one nation can field."""

    nation: Nation
    table: NationTable
    types: dict[str, UnitType]
    aircraft: dict[str, UnitType]


def work_type(sort: str, defence: int = 0) -> UnitType:
    stem, name = WORKS[sort]
    return UnitType(stem, name, sort, sort, defence=defence, armoured=sort == FORT)


def build_armies(document: object, source: str) -> dict[str, Army]:
    problems = Problems()
    file = salvage(UnitFile, document, source, problems)
    for id_, table in file.nations.items():
        where = f"{source}: nations.{id_}"
        for name, row in table.units.items():
            _check_unit(row, file.system == "panzerblitz", f"{where}.units.{name}", problems)
        for name, plane in table.aircraft.items():
            _check_symbol(plane.symbol, f"{where}.aircraft.{name}", problems)
        sizes: dict[str, int] = {}
        for name in table.formations:
            if name in table.units or name in WORKS:
                problems.add(f"{where}.formations.{name}: has the id of a unit or a work")
            _size(table, name, sizes, 0, f"{where}.formations", problems)
    problems.refuse_any()
    return {
        id_: Army(
            Nation(id_, table.name, table.colour, table.stack, table.rout_modifier),
            table,
            {name: _type(name, row) for name, row in table.units.items()},
            {name: _aircraft(name, row) for name, row in table.aircraft.items()},
        )
        for id_, table in file.nations.items()
    }


def _check_symbol(symbol: str, where: str, problems: Problems) -> None:
    if symbol not in SYMBOLS:
        problems.add(f"{where}.symbol: {unknown('symbol', symbol, SYMBOLS)}")


def _flags(row: UnitRow) -> list[str]:
    return [_FLAGS.get(flag.lower(), flag) for flag in row.flags.replace(",", " ").split()]


def _check_unit(row: UnitRow, blitz: bool, where: str, problems: Problems) -> None:
    _check_symbol(row.symbol, where, problems)
    flags = _flags(row)
    for flag in [flag for flag in dict.fromkeys(flags) if flag not in FLAGS]:
        problems.add(f"{where}.flags: {unknown('flag', flag, FLAGS)}")
    # Each with the keys that it reads, and whether it is so.
    faults = {
        "a unit has a weapon class and a range exactly if it has an attack": (
            "attack range weapon",
            not (bool(row.attack) == bool(row.range.strip("0*")) == (row.weapon not in ("C", "-"))),
        ),
        "a gun has movement 0, and no other unit has (PL 2.5)": (
            "moves movement",
            (row.moves == "gun") != (row.movement == 0),
        ),
        "only a vehicle is armoured or a carrier (PL 2.4)": (
            "moves target weapon",
            row.moves not in ("truck", "vehicle")
            and (row.target == "A" or row.weapon.startswith("C") or "Ci" in flags),
        ),
        "only an armed, armoured vehicle overruns (PL 13.1)": (
            "attack target",
            bool({"OR", "ORs"} & set(flags)) and not (row.attack and row.target == "A"),
        ),
        "only classes M and (H) fire indirectly (PL 11.1)": (
            "weapon",
            "IF" in flags and row.weapon not in ("M", "(H)"),
        ),
        "PanzerBlitz has no starred ranges (PL 22.13)": ("range", blitz and row.range.endswith("*")),
    }
    for fault, (keys, found) in faults.items():
        if found and not problems.spoilt(*(f"{where}.{key}" for key in keys.split())):
            problems.add(f"{where}: {fault}")


def _type(id_: str, row: UnitRow) -> UnitType:
    return UnitType(
        id_,
        row.name,
        row.symbol,
        attack=row.attack,
        printed=row.weapon,
        range_=int(row.range.rstrip("*")),
        starred=row.range.endswith("*"),
        defence=row.defence,
        movement=row.movement,
        armoured=row.target == "A",
        mobility=MOBILITIES.index(row.moves),
        flags=frozenset(_flags(row)),
    )


def _aircraft(id_: str, row: AircraftRow) -> UnitType:
    loads = {
        name: value for name, value in row.model_dump(include={"guns", "bombs", "rockets"}).items() if value
    }
    return UnitType(id_, row.name, row.symbol, AIRCRAFT, loads=loads)


def _size(
    table: NationTable, name: str, sizes: dict[str, int], depth: int, where: str, problems: Problems
) -> int:
    """How many counters a formation has, or 0 if it is unsound. All that it names must exist."""
    if sizes.get(name, _COUNTING) != _COUNTING:
        return sizes[name]
    if depth > _DEEPEST or name in sizes:
        problems.add(f"{where}.{name}: is a part of itself, or nested more than {_DEEPEST} deep")
        return 0
    formations, size = table.formations, 0
    sizes[name] = _COUNTING
    for number, part in enumerate(formations[name].parts, 1):
        place, nested = f"{where}.{name}.parts[{number}]", part.type in formations
        if part.nation or part.id or part.aboard or part.defence or (part.carrier and nested):
            problems.add(
                f"{place}: a part is a formation, or a unit of this nation with or without a carrier"
            )
        elif not nested and part.type not in table.units:
            problems.add(f"{place}: {unknown('unit or formation', part.type, [*table.units, *formations])}")
        elif part.carrier and part.carrier not in table.units:
            problems.add(f"{place}: {unknown('carrier', part.carrier, table.units)}")
        each = _size(table, part.type, sizes, depth + 1, where, problems) if nested else 1
        size += part.count * (each + bool(part.carrier))
    if size > MOST_COUNTERS:
        problems.add(f"{where}.{name}: has more than {MOST_COUNTERS:,} counters")
    sizes[name] = 0 if size > MOST_COUNTERS else size
    return sizes[name]
