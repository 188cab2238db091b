"""The unit list: nations, with their counters, aircraft and formations."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from hexside.engine.errors import BadInput, unknown
from hexside.files.documents import Table, Versioned, parse, written_as
from hexside.files.scenarios import MOST_COUNTERS, Colour, Id
from hexside.systems.panzer_leader.rules.situation import Nation
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, BLOCK, FORT, MINEFIELD, MOBILITIES, UnitType
from hexside.systems.panzer_leader.schema.charts import SystemId

FLAGS = "OR ORs CA CAs ENG IF AA C Ci Lt Hv x2 TUR QM FOF FOFc SSC SWIM SUB SLOPE CP".split()  # noqa: SIM905
SYMBOLS = """
    infantry smg machine-gun engineer cavalry mortar anti-tank-gun anti-aircraft-gun artillery truck bus wagon
    half-track tankette armoured-car light-tank medium-tank heavy-tank assault-gun self-propelled-gun
    headquarters dive-bomber fighter-bomber observation-plane
""".split()  # noqa: SIM905
WORKS = {MINEFIELD: ("mines", "Minefield"), BLOCK: ("block", "Block"), FORT: ("fort", "Fortification")}
_DEEPEST = 12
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
    return str(value) if isinstance(value, int) else value


class UnitRow(Table):
    name: str = Field(min_length=1, max_length=20)
    symbol: str
    attack: Strength
    weapon: Literal["I", "A", "H", "(H)", "M", "C", "C(I)", "-"]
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


class UnitFile(Versioned):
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
    file = parse(UnitFile, document, source)
    armies = {}
    for id_, table in file.nations.items():
        where = f"{source}: nations.{id_}"
        types = {
            name: _type(name, row, file.system == "panzerblitz", f"{where}.units.{name}")
            for name, row in table.units.items()
        }
        aircraft = {
            name: _aircraft(name, row, f"{where}.aircraft.{name}") for name, row in table.aircraft.items()
        }
        nation = Nation(id_, table.name, table.colour, table.stack, table.rout_modifier)
        armies[id_] = Army(nation, table, types, aircraft)
        sizes: dict[str, int] = {}
        for name in table.formations:
            if name in types or name in WORKS:
                raise BadInput(f"{where}.formations.{name}: has the id of a unit or a work")
            _size(armies[id_], name, sizes, 0, f"{where}.formations")
    return armies


def _check_symbol(symbol: str, where: str) -> None:
    if symbol not in SYMBOLS:
        raise BadInput(f"{where}.symbol: {unknown('symbol', symbol, SYMBOLS)}")


def _type(id_: str, row: UnitRow, blitz: bool, where: str) -> UnitType:
    _check_symbol(row.symbol, where)
    flags = row.flags.replace(",", " ").split()
    for flag in flags:
        if flag not in FLAGS:
            raise BadInput(f"{where}.flags: {unknown('flag', flag, FLAGS)}")
    range_, starred = int(row.range.rstrip("*")), row.range.endswith("*")
    vehicle = row.moves in ("truck", "vehicle")
    problems = {
        "a unit has a weapon class and a range exactly if it has an attack": not (
            bool(row.attack) == bool(range_) == (row.weapon not in ("C", "-"))
        ),
        "a gun has movement 0, and no other unit has (PL 2.5)": (row.moves == "gun") != (row.movement == 0),
        "only a vehicle is armoured or a carrier (PL 2.4)": not vehicle
        and (row.target == "A" or row.weapon.startswith("C") or "Ci" in flags),
        "only an armed, armoured vehicle overruns (PL 13.1)": bool({"OR", "ORs"} & set(flags))
        and not (row.attack and row.target == "A"),
        "only classes M and (H) fire indirectly (PL 11.1)": "IF" in flags and row.weapon not in ("M", "(H)"),
        "PanzerBlitz has no starred ranges (PL 22.13)": blitz and starred,
    }
    for problem in [problem for problem, found in problems.items() if found]:
        raise BadInput(f"{where}: {problem}")
    return UnitType(
        id_,
        row.name,
        row.symbol,
        attack=row.attack,
        printed=row.weapon,
        range_=range_,
        starred=starred,
        defence=row.defence,
        movement=row.movement,
        armoured=row.target == "A",
        mobility=MOBILITIES.index(row.moves),
        flags=frozenset(flags),
    )


def _aircraft(id_: str, row: AircraftRow, where: str) -> UnitType:
    _check_symbol(row.symbol, where)
    loads = {
        name: value for name, value in row.model_dump(include={"guns", "bombs", "rockets"}).items() if value
    }
    return UnitType(id_, row.name, row.symbol, AIRCRAFT, loads=loads)


def _size(army: Army, name: str, sizes: dict[str, int], depth: int, where: str) -> int:
    """How many counters a formation has. All that it names must exist."""
    if depth > _DEEPEST:
        raise BadInput(f"{where}.{name}: is a part of itself, or nested more than {_DEEPEST} deep")
    if name not in sizes:
        formations, size = army.table.formations, 0
        for number, part in enumerate(formations[name].parts, 1):
            place = f"{where}.{name}.parts[{number}]"
            if (
                part.nation
                or part.id
                or part.aboard
                or part.defence
                or (part.carrier and part.type in formations)
            ):
                raise BadInput(
                    f"{place}: a part is a formation, or a unit of this nation with or without a carrier"
                )
            if part.type not in formations and part.type not in army.types:
                raise BadInput(
                    f"{place}: {unknown('unit or formation', part.type, [*army.types, *formations])}"
                )
            if part.carrier and part.carrier not in army.types:
                raise BadInput(f"{place}: {unknown('carrier', part.carrier, army.types)}")
            each = _size(army, part.type, sizes, depth + 1, where) if part.type in formations else 1
            size += part.count * (each + bool(part.carrier))
        if size > MOST_COUNTERS:
            raise BadInput(f"{where}.{name}: has more than {MOST_COUNTERS:,} counters")
        sizes[name] = size
    return sizes[name]
