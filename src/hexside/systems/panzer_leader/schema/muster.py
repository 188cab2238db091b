"""The order of battle: a scenario's groups, companies and formations, as counters."""

from collections import Counter as Tally
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from hexside.board.map import Map
from hexside.engine.decisions import NOBODY
from hexside.engine.errors import BadInput, unknown
from hexside.files.documents import Table
from hexside.files.maps import Hexes, edge_hex_set, hex_set
from hexside.files.scenarios import MOST_COUNTERS, Id, Turn
from hexside.systems.panzer_leader.rules.situation import (
    COLOURS,
    Company,
    Counter,
    Group,
    Nation,
    counter_name,
)
from hexside.systems.panzer_leader.rules.units import ANY_LOAD, FORT, GUN, NOTHING, PONTOON, UNIT, UnitType
from hexside.systems.panzer_leader.schema.units import WORKS, Army, Pieces, PiecesEntry, work_type

Quality = Annotated[int, Field(ge=1, le=6)]


class CompanyTable(Table):
    """Tables with the same `id` are parts of one company."""

    id: Id | None = None
    name: str = Field(default="", max_length=60)
    quality: Quality
    colour: str = ""
    pieces: Pieces = Field(min_length=1)


class GroupTable(Table):
    name: str = ""
    pieces: Pieces = []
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


class Muster:
    """Numbers the pieces of each type across both sides."""

    def __init__(self, map_: Map, armies: dict[str, Army], turns: int) -> None:
        self.map = map_
        self.armies = armies
        self.turns = turns
        self.groups: list[Group] = []
        self.places: list[str] = []  # of each group in the file
        self.companies: list[Company] = []
        self.counters: list[Counter] = []
        self.numbers: Tally[str] = Tally()

    def army(self, nation: str, where: str) -> Army:
        if nation not in self.armies:
            raise BadInput(f"{where}: {unknown('nation', nation, self.armies)}")
        return self.armies[nation]

    def hexes(self, items: list[str], where: str) -> list[int]:
        return hex_set(self.map.grid, self.map.places, items, where)

    def add_group(self, side: int, army: Army, table: GroupTable, where: str) -> None:
        if [bool(table.zone), bool(table.entry), bool(table.sea)].count(True) != 1:
            raise BadInput(f"{where}: needs one of `zone`, `entry` and `sea`")
        if bool(table.zone) == bool(table.arrives) or (table.until and not table.sea):
            raise BadInput(f"{where}: `arrives` goes with `entry` or `sea`, and `until` with `sea`")
        if not table.pieces and not table.companies:
            raise BadInput(f"{where}: needs `pieces` or `companies`")
        turn = table.arrives or 0
        until = table.until or turn if table.sea else 0
        if max(turn, until) > self.turns or 0 < until < turn:
            raise BadInput(f"{where}: its turns must run forward, and end by the last turn, {self.turns}")
        hexes = self.hexes(table.zone, f"{where}.zone") + self.hexes(table.sea, f"{where}.sea")
        hexes += edge_hex_set(self.map, table.entry, f"{where}.entry")
        if not hexes:
            raise BadInput(f"{where}: names no hex")
        self._open(Group(table.name or f"group {len(self.groups) + 1}", side, hexes, turn, until), where)
        seats: list[tuple[Counter, str, str]] = []
        for number, company in enumerate(table.companies, 1):
            place = f"{where}.companies[{number}]"
            self._add(army, company.pieces, self._company(side, company, place), seats, place)
        self._add(army, table.pieces, NOBODY, seats, where)
        own = {counter.id: counter for counter in self.counters if counter.group == len(self.groups) - 1}
        for passenger, carrier, place in seats:
            if carrier not in own:
                raise BadInput(f"{place}: {unknown('carrier in its group', carrier, own)}")
            self._seat(passenger, own[carrier], place)
        for counter in own.values() if turn else ():
            immobile = counter.kind.mobility == GUN
            if counter.kind.sort != UNIT:
                raise BadInput(f"{where}: {counter.name} is a work, so belongs in a group with a `zone`")
            if immobile and counter.carrier == NOBODY:
                raise BadInput(
                    f'{where}: {counter.name} cannot move; give it a carrier, as in "at37 in truck"'
                )
            if table.sea and not immobile and counter.carrier != NOBODY:
                raise BadInput(f"{where}: {counter.name} lands by itself; only a gun has a carrier (PL 18.3)")

    def add_flight(self, side: int, army: Army, table: FlightTable, where: str) -> None:
        kind = army.aircraft.get(table.type.lower())
        if kind is None:
            raise BadInput(f"{where}: {unknown(f'{army.nation.name} aircraft', table.type, army.aircraft)}")
        if table.arrives > self.turns:
            raise BadInput(f"{where}.arrives: is after the last turn, {self.turns}")
        loads = [name for name in ("bombs", "rockets") if name in kind.loads]
        if table.load and table.load not in loads:
            raise BadInput(f"{where}.load: {kind.name} has no {table.load}")
        self._open(Group("Aircraft", side, [], table.arrives), where)
        for _ in range(table.count):
            self._counter(army, kind, table.id, where).load = table.load or (
                "".join(loads) if len(loads) == 1 else ""
            )

    def add_bridge(
        self, side: int, army: Army, hex_: int, defence: int, light: bool, id_: str | None, where: str
    ) -> None:
        name, flags = ("Truck bridge", frozenset(["light"])) if light else ("Tank bridge", frozenset[str]())
        kind = UnitType("bridge", name, PONTOON, PONTOON, defence=defence, armoured=True, flags=flags)
        self._open(Group("Temporary bridge", side, [], 0), where)
        self._counter(army, kind, id_, where).site = hex_

    def depot(self, side: int, own: Army, blitz: bool) -> dict[str, tuple[UnitType, Nation]]:
        """Another nation's type is NATION:TYPE. Unless that nation fights for the side, it is captured."""
        allies = {counter.nation.id for counter in self.counters if counter.side == side}
        found = {}
        for army in sorted(self.armies.values(), key=lambda army: army is not own):
            prefix = "" if army is own else f"{army.nation.id}:"
            nation = army.nation if army.nation.id in allies else own.nation
            for id_, kind in (army.types if blitz else army.types | army.aircraft).items():
                found[prefix + id_] = (kind, nation)
        return found

    def _open(self, group: Group, where: str) -> None:
        self.groups.append(group)
        self.places.append(where)

    def _company(self, side: int, table: CompanyTable, where: str) -> int:
        id_ = table.id or f"co-{len(self.companies) + 1}"
        for number, company in enumerate(self.companies):
            if company.id == id_:
                if (company.side, company.quality) != (side, table.quality):
                    raise BadInput(f"{where}: the company '{id_}' has another side or quality elsewhere")
                return number
        names = list(COLOURS)
        own = names[side * len(names) // 2 :][: len(names) // 2]
        taken = {company.colour for company in self.companies if company.side != side}
        free = [name for name in own if name not in taken] or own
        earlier = len([company for company in self.companies if company.side == side])
        colour = table.colour.lower().replace("gray", "grey") or free[earlier % len(free)]
        if colour not in COLOURS:
            raise BadInput(f"{where}.colour: {unknown('colour', colour, COLOURS)}")
        if colour in taken:
            raise BadInput(f"{where}.colour: {colour} belongs to the other side")
        self.companies.append(
            Company(id_, table.name or f"Company {earlier + 1}", side, table.quality, colour)
        )
        return len(self.companies) - 1

    def _add(
        self,
        own: Army,
        entries: list[PiecesEntry],
        company: int,
        seats: list[tuple[Counter, str, str]],
        where: str,
    ) -> None:
        for number, entry in enumerate(entries, 1):
            place = f"{where}.pieces[{number}]"
            army = self.army(entry.nation.lower(), place) if entry.nation else own
            formation = army.table.formations.get(entry.type.lower())
            if formation is not None and (entry.id or entry.carrier or entry.aboard or entry.defence):
                raise BadInput(f"{place}: a formation takes only a count")
            for _ in range(entry.count):
                if formation is not None:
                    self._add(army, formation.parts, company, seats, f"{place}: {entry.type}")
                    continue
                counter = self._counter(army, _kind(army, entry.type, entry.defence, place), entry.id, place)
                if company != NOBODY and counter.kind.sort != UNIT:
                    raise BadInput(f"{place}: a work belongs to no company")
                counter.company = company
                if entry.aboard:
                    seats.append((counter, entry.aboard, place))
                elif entry.carrier:
                    carrier = self._counter(army, _kind(army, entry.carrier, None, place), None, place)
                    carrier.company = company
                    self._seat(counter, carrier, place)

    def _seat(self, passenger: Counter, carrier: Counter, where: str) -> None:
        carries, kind = carrier.kind.carries, passenger.kind
        infantry_only = carries != ANY_LOAD or "Ci" in carrier.kind.flags
        taken = any(other.carrier == carrier.index for other in self.counters)
        if carries == NOTHING or taken or not kind.portable or (infantry_only and not kind.infantry):
            raise BadInput(f"{where}: {carrier.name} cannot carry {passenger.name} (PL 7.1, 7.8, 21.1)")
        passenger.carrier = carrier.index

    def _counter(self, army: Army, kind: UnitType, given: str | None, where: str) -> Counter:
        if len(self.counters) >= MOST_COUNTERS:
            raise BadInput(f"{where}: a scenario has {MOST_COUNTERS:,} counters at most")
        self.numbers[kind.id] += given is None
        id_ = given or f"{kind.id}-{self.numbers[kind.id]}"
        name = counter_name(kind, id_)
        group = len(self.groups) - 1
        self.counters.append(
            Counter(len(self.counters), id_, name, self.groups[group].side, group, kind, army.nation)
        )
        return self.counters[-1]


def _kind(army: Army, name: str, defence: int | None, where: str) -> UnitType:
    name = name.lower()
    if (name == FORT) != (defence is not None):
        raise BadInput(
            f'{where}: a fortification, and nothing else, has its defence given, as in "fortification 20"'
        )
    if name in WORKS:
        return work_type(name, defence or 0)
    if name not in army.types:
        known = [*army.types, *WORKS, *army.table.formations]
        raise BadInput(f"{where}: {unknown(f'{army.nation.name} unit or formation', name, known)}")
    return army.types[name]
