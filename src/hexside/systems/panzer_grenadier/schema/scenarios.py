"""The scenario file."""

import re
from collections import Counter as Tally
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from hexside.board.map import Map
from hexside.engine.errors import BadInput, unknown
from hexside.engine.scenario import Scenario, Side
from hexside.files.documents import Table, parse
from hexside.files.maps import Hexes, build_map, edge_hex_set, hex_set
from hexside.files.scenarios import (
    MOST_COUNTERS,
    Clock,
    Colour,
    Documents,
    Id,
    ScenarioFile,
    Turn,
    build_victory,
    check_claims,
    check_ids,
    check_side_ids,
    side_index,
)
from hexside.systems.panzer_grenadier.rules.deployment import placing_order
from hexside.systems.panzer_grenadier.rules.ground import Ground
from hexside.systems.panzer_grenadier.rules.position import leader_values
from hexside.systems.panzer_grenadier.rules.situation import (
    EVERY_AFV,
    Conditions,
    Counter,
    Depot,
    Force,
    Group,
    Increment,
    Situation,
    counter_name,
    id_stem,
)
from hexside.systems.panzer_grenadier.rules.stacking import LIMIT
from hexside.systems.panzer_grenadier.schema.charts import build_charts
from hexside.systems.panzer_grenadier.schema.support import (
    SupportSettings,
    build_support,
    build_works,
    check_support,
)
from hexside.systems.panzer_grenadier.schema.units import LeaderText, MoraleText, Nation, build_nations

_NIGHTS = "each pair is a first and a last turn, such as [[1, 4]]"
_SHORTHAND = re.compile(r"(?:(\d{1,4}) *[x×]? +)?([\w-]+)(?: +(\d+-\d-\d))?( +reduced)?", re.ASCII)


def _from_shorthand(value: object) -> object:
    if not isinstance(value, str):
        return value
    match = _SHORTHAND.fullmatch(value.strip().lower())
    if not match:
        raise ValueError(f'\'{value[:40]}\' should be written like "4 inf", "hmg reduced" or "lt 9-1-1"')
    return {"count": match[1] or 1, "type": match[2], "reduced": bool(match[4])} | (
        {"values": match[3]} if match[3] else {}
    )


def _as_pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(_NIGHTS)
    return value


class PiecesEntry(Table):
    type: str
    count: int = Field(default=1, ge=1, le=MOST_COUNTERS)
    id: Id | None = None
    values: LeaderText | None = None
    reduced: bool = False
    morale: MoraleText | None = None
    efficient: bool | None = None


class GroupTable(Table):
    name: str = ""
    pieces: list[Annotated[PiecesEntry, BeforeValidator(_from_shorthand)]] = Field(min_length=1)
    zone: Hexes = []
    dug_in: bool = False
    hidden: bool = False
    arrives: Turn | None = None
    entry: Hexes = []
    roll: int = Field(default=1, ge=1, le=6)
    easier_every: int = Field(default=0, ge=0, le=200)
    morale: MoraleText | None = None


class SideSettings(SupportSettings):
    nation: str = ""
    name: str = ""
    colour: Colour | None = None
    briefing: str = ""
    morale: MoraleText = "8/7"
    initiative: int = Field(default=0, ge=0, le=20)
    steps_per_initiative: int = Field(default=0, ge=0, le=1000)
    edge: Literal["north", "east", "south", "west"] | None = None
    artillery: list[Annotated[int, Field(ge=1, le=999)]] = Field(default=[], max_length=30)
    tank_leaders: Annotated[int, Field(ge=0, le=MOST_COUNTERS)] | Literal["all"] = 0
    efficient: bool = False
    combined_arms: bool | None = None
    holds: Hexes = []
    exits: Hexes = []


class SideTable(SideSettings):
    id: Id
    groups: list[GroupTable] = Field(default=[], max_length=MOST_COUNTERS)


class GrenadierScenario(ScenarioFile):
    start: Clock = "12:00"
    minutes_a_turn: int = Field(default=15, ge=1, le=240)
    night: list[Annotated[tuple[Turn, Turn], BeforeValidator(_as_pair)]] = []
    visibility: int = Field(default=99, ge=1, le=200)
    night_visibility: int = Field(default=1, ge=1, le=200)
    crossing: int = Field(default=7, ge=2, le=12)
    sets_up_first: str = ""
    sides: list[SideTable] = Field(min_length=2, max_length=2)


class _Muster:
    """Builds the order of battle, numbering the pieces of each type across both sides."""

    def __init__(self, map_: Map, turns: int) -> None:
        self.map = map_
        self.turns = turns
        self.groups: list[Group] = []
        self.places: list[str] = []  # of each group in the file
        self.counters: list[Counter] = []
        self.numbers: Tally[str] = Tally()

    def hexes(self, items: list[str], where: str) -> list[int]:
        return hex_set(self.map.grid, self.map.places, items, where)

    def force(self, side: int, table: SideTable, nation: Nation, where: str) -> Force:
        for number, group in enumerate(table.groups, 1):
            self._group(side, table, group, nation, f"{where}.groups[{number}]")
        return Force(
            int(table.morale.partition("/")[0]),
            table.initiative,
            table.steps_per_initiative,
            table.edge or ("west", "east")[side],
            [Increment(f"oba-{self._next('oba')}", strength) for strength in table.artillery],
            EVERY_AFV if table.tank_leaders == "all" else table.tank_leaders,
            nation.table.combined_arms if table.combined_arms is None else table.combined_arms,
            nation.table.friendly_fire,
            self.hexes(table.holds, f"{where}.holds"),
            edge_hex_set(self.map, table.exits, f"{where}.exits"),
            build_support(table, nation, lambda: f"air-{self._next('air')}", self.turns, where),
            build_works(table, self.map, where),
        )

    def _next(self, type_: str) -> int:
        self.numbers[type_] += 1
        return self.numbers[type_]

    def _group(self, side: int, owner: SideTable, table: GroupTable, nation: Nation, where: str) -> None:
        if bool(table.zone) == bool(table.entry) or bool(table.entry) != bool(table.arrives):
            raise BadInput(f"{where}: needs either a `zone`, or both `arrives` and `entry`")
        if table.arrives and table.arrives > self.turns:
            raise BadInput(f"{where}.arrives: is after the last turn, {self.turns}")
        hexes = self.hexes(table.zone, f"{where}.zone") + edge_hex_set(
            self.map, table.entry, f"{where}.entry"
        )
        if not hexes:
            raise BadInput(f"{where}.{'zone' if table.zone else 'entry'}: names no hex")
        if table.zone and (table.roll > 1 or table.easier_every):
            raise BadInput(f"{where}: `roll` and `easier_every` are for a group that `arrives`")
        if table.entry and (table.dug_in or table.hidden):
            raise BadInput(f"{where}.{'dug_in' if table.dug_in else 'hidden'}: is for a group with a `zone`")
        name = table.name or f"group {len(self.groups) + 1}"
        self.groups.append(
            Group(
                name,
                side,
                hexes,
                table.dug_in,
                table.hidden,
                table.arrives or 0,
                table.roll,
                table.easier_every,
            )
        )
        self.places.append(where)
        for number, entry in enumerate(table.pieces, 1):
            if len(self.counters) + entry.count > MOST_COUNTERS:
                raise BadInput(f"{where}: a scenario has {MOST_COUNTERS:,} counters at most")
            morale = entry.morale or table.morale or owner.morale
            efficient = owner.efficient if entry.efficient is None else entry.efficient
            place = f"{where}.pieces[{number}]"
            self.counters += [
                self._counter(side, entry, nation, morale, efficient, place) for _ in range(entry.count)
            ]

    def _counter(
        self, side: int, entry: PiecesEntry, nation: Nation, morale: str, efficient: bool, where: str
    ) -> Counter:
        kind = nation.types.get(entry.type.lower())
        if kind is None:
            raise BadInput(
                f"{where}: {unknown(f'{nation.table.name} unit or rank', entry.type, nation.types)}"
            )
        if entry.reduced and kind.steps == 1:
            raise BadInput(f"{where}: {kind.name} has one step, and cannot be reduced")
        if entry.values and not kind.leader:
            raise BadInput(f"{where}: only a leader has values such as {entry.values}")
        drawn_from = (
            nation.table.kommissars if kind.kommissar else nation.table.leaders if kind.leader else []
        )
        pool = [leader_values(text) for text in ([entry.values] if entry.values else drawn_from)]
        if kind.leader and not pool:
            raise BadInput(f"{where}: the {nation.table.name} side has no kommissars")
        stem = id_stem(kind)
        id_ = entry.id or f"{stem}-{self._next(stem)}"
        full, _, reduced = morale.partition("/")
        name = counter_name(kind, id_)
        steps, group = kind.steps - entry.reduced, len(self.groups) - 1
        return Counter(id_, name, side, group, kind, steps, int(full), int(reduced or full), efficient, pool)


def build_situation(documents: Documents, sources: dict[str, str]) -> Situation:
    source = sources["scenario"]
    file = parse(GrenadierScenario, documents["scenario"], source)
    ground = _ground(documents, sources)
    nations = build_nations(documents["units"], sources["units"])
    muster = _Muster(ground.map, file.turns)
    sides, forces, depots = [], [], []
    for number, table in enumerate(file.sides):
        where = f"{source}: sides[{number + 1}]"
        nation = nations.get(table.nation or table.id)
        if nation is None:
            raise BadInput(f"{where}.nation: {unknown('nation', table.nation or table.id, nations)}")
        sides.append(
            Side(
                table.id, table.name or nation.table.name, table.colour or nation.table.colour, table.briefing
            )
        )
        forces.append(muster.force(number, table, nation, where))
        depots.append(_depot(table, nation, nations))
    check_side_ids(sides, source)
    ids = [counter.id for counter in muster.counters]
    off_board = [i.id for f in forces for i in f.artillery] + [
        s.id for f in forces for s in f.support.sorties
    ]
    check_ids(ids + off_board, ground.map, source)
    texts = (file.id, file.system, file.title, file.summary, file.briefing, file.date)
    scenario = Scenario(
        *texts, file.turns, ground.map, sides, ids, *build_victory(file, ground.map, sides, source)
    )
    first = side_index(sides, file.sets_up_first or sides[1].id, f"{source}: sets_up_first")
    situation = Situation(
        scenario, ground, forces, muster.groups, muster.counters, _conditions(file, source), first, depots
    )
    _check_room(situation, muster.places)
    check_claims(situation.scenario, [f.holds for f in forces], [f.exits for f in forces], source)
    _check_hiding_places(situation, muster.places)
    for side in (0, 1):
        check_support(situation, side, f"{source}: sides[{side + 1}]")
    return situation


def _depot(table: SideTable, own: Nation, nations: dict[str, Nation]) -> Depot:
    types = {id_: kind for id_, kind in own.types.items() if own.table.kommissars or not kind.kommissar}
    for name, nation in nations.items():
        if nation is not own:
            types |= {f"{name}:{id_}": nation.types[id_] for id_ in nation.table.units}
    full, _, reduced = table.morale.partition("/")
    leaders = [leader_values(text) for text in own.table.leaders]
    kommissars = [leader_values(text) for text in own.table.kommissars]
    return Depot(types, int(full), int(reduced or full), table.efficient, leaders, kommissars)


def _ground(documents: Documents, sources: dict[str, str]) -> Ground:
    map_ = build_map(documents["map"], sources["map"])
    charts = build_charts(documents["charts"], sources["charts"])
    for name in dict.fromkeys(map_.terrain):
        if name not in charts.terrain:
            raise BadInput(f"{sources['map']}: terrain: {unknown('terrain', name, charts.terrain)}")
    foreign = [*map_.hexsides, *map_.features, *(r.size for r in map_.rivers if r.size == "gully")]
    if foreign:
        raise BadInput(f"{sources['map']}: has '{foreign[0]}', for which Panzer Grenadier has no rule")
    return Ground(map_, charts)


def _conditions(file: GrenadierScenario, source: str) -> Conditions:
    if any(last < first for first, last in file.night):
        raise BadInput(f"{source}: night: {_NIGHTS}")
    hour, minute = map(int, file.start.split(":"))
    dark = sorted({turn for first, last in file.night for turn in range(first, last + 1)})
    return Conditions(
        hour * 60 + minute, file.minutes_a_turn, dark, file.visibility, file.night_visibility, file.crossing
    )


def _check_hiding_places(situation: Situation, places: list[str]) -> None:
    """16.6: a hidden piece must be found before an enemy enters its hex, and none spots from off the map."""
    for number, group in enumerate(situation.groups):
        for rival in situation.groups if group.hidden else []:
            if rival.side != group.side and rival.turn and (shared := set(group.hexes) & set(rival.hexes)):
                name = situation.ground.grid.names[min(shared)]
                raise BadInput(
                    f"{places[number]}.zone: is hidden, so cannot take in {name}, where the enemy enters"
                )


def _check_room(situation: Situation, places: list[str]) -> None:
    """However the earlier pieces are placed, each piece must find a hex, so that set-up has no dead end."""
    names = situation.ground.grid.names
    zones = [set() if group.turn else set(group.hexes) for group in situation.groups]
    for number, group in enumerate(situation.groups):
        for other, rival in enumerate(situation.groups[:number]):
            if rival.side != group.side and (shared := zones[number] & zones[other]):
                raise BadInput(f"{places[number]}.zone: {names[min(shared)]} is in an enemy zone too")
    for side in (0, 1):
        placed: Tally[tuple[int, bool]] = Tally()
        for counter in (situation.counters[index] for index in placing_order(situation, side)):
            kind = counter.kind
            if situation.groups[counter.group].turn:
                continue
            room = {h for h in zones[counter.group] if situation.ground.standable(kind.mobility, h)}
            placed[counter.group, kind.stacks_as_transport] += not kind.leader
            rivals = sum(
                min(count, LIMIT * len(zones[group] & room)) if group != counter.group else count
                for (group, transport), count in placed.items()
                if transport == kind.stacks_as_transport
            )
            if not room or (not kind.leader and rivals > LIMIT * len(room)):
                raise BadInput(
                    f"{places[counter.group]}.zone: is too small, or of the wrong ground, for {counter.name}"
                )
