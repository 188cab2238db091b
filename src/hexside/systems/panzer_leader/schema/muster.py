"""The order of battle: a scenario's groups, companies and formations, as counters."""

from collections import Counter as Tally
from contextlib import suppress

from hexside.engine.decisions import NOBODY
from hexside.engine.errors import BadInput, unknown
from hexside.files.drafts import Draft, group_name
from hexside.files.scenarios import MOST_COUNTERS
from hexside.systems.panzer_leader.rules.situation import (
    COLOURS,
    Company,
    Counter,
    Group,
    Nation,
    counter_name,
)
from hexside.systems.panzer_leader.rules.units import ANY_LOAD, FORT, GUN, NOTHING, PONTOON, UNIT, UnitType
from hexside.systems.panzer_leader.schema.tables import (
    BridgeTable,
    CompanyTable,
    FlightTable,
    GroupTable,
    SideTable,
)
from hexside.systems.panzer_leader.schema.units import WORKS, Army, PiecesEntry, work_type

_Seats = list[tuple[Counter, str, str]]  # each passenger, with its carrier's id and its place in the file


class _Full(Exception):
    """There are too many counters."""


class Muster:
    """Numbers the pieces of each type across both sides. A side of no known nation gets no counters."""

    def __init__(self, draft: Draft, armies: dict[str, Army]) -> None:
        self.draft = draft
        self.armies = armies
        self.groups: list[Group] = []
        self.places: list[str] = []  # of each group in the file
        self.companies: list[Company] = []
        self.counters: list[Counter] = []
        self.numbers: Tally[str] = Tally()
        self._full = False

    def add_side(self, side: int, army: Army | None, table: SideTable, where: str) -> None:
        problems = self.draft.problems
        for number, group in enumerate(table.groups, 1):
            self._add_group(side, army, group, f"{where}.groups[{number}]")
        for number, flight in enumerate(table.aircraft, 1):
            place = f"{where}.aircraft[{number}]"
            with problems.noted(), suppress(_Full):
                if army and not problems.lost(f"{place}.type"):
                    self._add_flight(side, army, flight, place)
        self.draft.mustered[side] = not (army is None or self._full or problems.spoilt(f"{where}.groups"))

    def _add_group(self, side: int, army: Army | None, table: GroupTable, where: str) -> None:
        problems, turn = self.draft.problems, table.arrives or 0
        until = table.until or turn if table.sea else 0
        name, first = table.name or group_name(side, [g.side for g in self.groups]), len(self.counters)
        self._open(Group(name, side, self._hexes(table, until, where), turn, until), where)
        if not (table.pieces or table.companies or problems.lost(f"{where}.pieces", f"{where}.companies")):
            problems.add(f"{where}: needs `pieces` or `companies`")
        if army is None or self._full:
            return
        seats: _Seats = []
        with suppress(_Full):
            for number, company in enumerate(table.companies, 1):
                place = f"{where}.companies[{number}]"
                self._add(army, company.pieces, self._company(side, company, place), seats, place)
            self._add(army, table.pieces, NOBODY, seats, where)
        own = {counter.id: counter for counter in self.counters[first:]}
        whole = not self._full and not problems.spoilt(f"{where}.pieces", f"{where}.companies")
        for passenger, carrier, place in seats:
            with problems.noted():
                if carrier in own:
                    self._seat(passenger, own[carrier], place)
                elif whole:
                    problems.add(f"{place}: {unknown('carrier in its group', carrier, own)}")
        if turn and not table.zone and not problems.spoilt(f"{where}.pieces", f"{where}.companies"):
            for counter in {
                counter.kind.id: counter
                for counter in reversed(self.counters[first:])
                if _unfit(counter, table)
            }.values():
                problems.add(f"{where}: {counter.name} {_unfit(counter, table)}")

    def _hexes(self, table: GroupTable, until: int, where: str) -> list[int]:
        """Where the group sets up, enters or lands, or none if that is in doubt."""
        draft, problems, turns = self.draft, self.draft.problems, self.draft.file.turns
        unread = problems.lost(*(f"{where}.{key}" for key in ("zone", "entry", "sea", "arrives", "until")))
        hexes = draft.hexes(table.zone, f"{where}.zone") + draft.hexes(table.sea, f"{where}.sea")
        hexes += draft.hexes(table.entry, f"{where}.entry", on_edge=True)
        given = [key for key in ("zone", "entry", "sea") if getattr(table, key)]
        if len(given) != 1:
            problem = "needs one of `zone`, `entry` and `sea`"
        elif bool(table.zone) == bool(table.arrives) or (table.until and not table.sea):
            problem = "`arrives` goes with `entry` or `sea`, and `until` with `sea`"
        elif max(table.arrives or 0, until) > turns or 0 < until < (table.arrives or 0):
            problem = f"its turns must run forward, and end by the last turn, {turns}"
        else:
            if not hexes:
                problems.add(f"{where}.{given[0]}: names no hex")
            return [] if unread else hexes
        if not unread:
            problems.add(f"{where}: {problem}")
        return []

    def _add_flight(self, side: int, army: Army, table: FlightTable, where: str) -> None:
        if table.arrives > self.draft.file.turns:
            self.draft.add(f"{where}.arrives: is after the last turn, {self.draft.file.turns}")
        kind = army.aircraft.get(table.type.lower())
        if kind is None:
            raise BadInput(f"{where}: {unknown(f'{army.nation.name} aircraft', table.type, army.aircraft)}")
        loads = [name for name in ("bombs", "rockets") if name in kind.loads]
        if table.load and table.load not in loads:
            raise BadInput(f"{where}.load: {kind.name} has no {table.load}")
        self._open(Group("Aircraft", side, [], table.arrives), where)
        for _ in range(table.count):
            self._counter(army, kind, table.id, where).load = table.load or (
                "".join(loads) if len(loads) == 1 else ""
            )

    def add_bridge(
        self, side: int, army: Army, hex_: int, defence: int, table: BridgeTable, where: str
    ) -> None:
        light = table.kind == "truck"
        name, flags = ("Truck bridge", frozenset(["light"])) if light else ("Tank bridge", frozenset[str]())
        kind = UnitType("bridge", name, PONTOON, PONTOON, defence=defence, armoured=True, flags=flags)
        self._open(Group("Temporary bridge", side, [], 0), where)
        with suppress(_Full):
            self._counter(army, kind, table.id, where).site = hex_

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
                if (company.side, company.quality) != (side, table.quality) and not self.draft.problems.lost(
                    self.draft.at("sides")
                ):
                    self.draft.add(f"{where}: the company '{id_}' has another side or quality elsewhere")
                return number
        names = list(COLOURS)
        own = names[side * len(names) // 2 :][: len(names) // 2]
        taken = {company.colour for company in self.companies if company.side != side}
        free = [name for name in own if name not in taken] or own
        earlier = len([company for company in self.companies if company.side == side])
        colour = table.colour.lower().replace("gray", "grey") or free[earlier % len(free)]
        if colour not in COLOURS:
            self.draft.add(f"{where}.colour: {unknown('colour', colour, COLOURS)}")
        elif colour in taken:
            self.draft.add(f"{where}.colour: {colour} belongs to the other side")
        self.companies.append(
            Company(id_, table.name or f"Company {earlier + 1}", side, table.quality, colour)
        )
        return len(self.companies) - 1

    def _add(self, army: Army, entries: list[PiecesEntry], company: int, seats: _Seats, where: str) -> None:
        problems = self.draft.problems
        for number, entry in enumerate(entries, 1):
            place = f"{where}.pieces[{number}]"
            with problems.noted():
                if not problems.lost(place):
                    self._add_entry(army, entry, company, seats, place)

    def _add_entry(self, own: Army, entry: PiecesEntry, company: int, seats: _Seats, where: str) -> None:
        army = self.armies.get(entry.nation.lower()) if entry.nation else own
        if army is None:
            raise BadInput(f"{where}: {unknown('nation', entry.nation, self.armies)}")
        formation = army.table.formations.get(entry.type.lower())
        if formation is not None and (entry.id or entry.carrier or entry.aboard or entry.defence):
            raise BadInput(f"{where}: a formation takes only a count")
        for _ in range(entry.count):
            if formation is not None:
                for part in formation.parts:
                    self._add_entry(army, part, company, seats, where)
                continue
            counter = self._counter(army, _kind(army, entry.type, entry.defence, where), entry.id, where)
            if company != NOBODY and counter.kind.sort != UNIT:
                raise BadInput(f"{where}: a work belongs to no company")
            counter.company = company
            if entry.aboard:
                seats.append((counter, entry.aboard, where))
            elif entry.carrier:
                carrier = self._counter(army, _kind(army, entry.carrier, None, where), None, where)
                carrier.company = company
                self._seat(counter, carrier, where)

    def _seat(self, passenger: Counter, carrier: Counter, where: str) -> None:
        carries, kind = carrier.kind.carries, passenger.kind
        infantry_only = carries != ANY_LOAD or "Ci" in carrier.kind.flags
        taken = any(other.carrier == carrier.index for other in self.counters)
        if carries == NOTHING or taken or not kind.portable or (infantry_only and not kind.infantry):
            raise BadInput(f"{where}: {carrier.name} cannot carry {passenger.name} (PL 7.1, 7.8, 21.1)")
        passenger.carrier = carrier.index

    def _counter(self, army: Army, kind: UnitType, given: str | None, where: str) -> Counter:
        if len(self.counters) >= MOST_COUNTERS:
            if not self._full:
                self.draft.add(f"{where}: a scenario has {MOST_COUNTERS:,} counters at most")
            self._full = True
            raise _Full
        self.numbers[kind.id] += given is None
        id_ = given or f"{kind.id}-{self.numbers[kind.id]}"
        name = counter_name(kind, id_)
        group = len(self.groups) - 1
        self.counters.append(
            Counter(len(self.counters), id_, name, self.groups[group].side, group, kind, army.nation)
        )
        return self.counters[-1]


def _unfit(counter: Counter, group: GroupTable) -> str:
    """Why it cannot arrive with the group."""
    if counter.kind.sort != UNIT:
        return "is a work, so belongs in a group with a `zone`"
    if counter.kind.mobility == GUN:
        cure = 'give it a carrier, as in "at37 in truck", or in the editor by a click on its counter'
        return f"cannot move; {cure}" if counter.carrier == NOBODY else ""
    carried = bool(group.sea) and counter.carrier != NOBODY
    return "lands by itself; only a gun has a carrier (PL 18.3)" if carried else ""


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
