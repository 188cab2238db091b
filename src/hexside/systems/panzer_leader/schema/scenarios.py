"""The scenario file."""

from collections import Counter as Tally
from typing import Literal

from pydantic import Field

from hexside.engine.decisions import NOBODY
from hexside.engine.errors import BadInput, unknown
from hexside.engine.scenario import Scenario, Side
from hexside.files.documents import Table, parse
from hexside.files.maps import Hexes, build_map, edge_hex_set, one_hex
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
from hexside.systems.panzer_leader.rules.charts import FORBIDDEN
from hexside.systems.panzer_leader.rules.deployment import standable
from hexside.systems.panzer_leader.rules.ground import Ground
from hexside.systems.panzer_leader.rules.sight import HILLTOP
from hexside.systems.panzer_leader.rules.situation import Counter, Force, Situation
from hexside.systems.panzer_leader.rules.units import BLOCK, FORT, MINEFIELD, UNIT
from hexside.systems.panzer_leader.schema.charts import build_charts
from hexside.systems.panzer_leader.schema.muster import Flights, GroupTable, Muster, Quality
from hexside.systems.panzer_leader.schema.units import build_armies


class SideSettings(Table):
    nation: str = ""
    name: str = ""
    colour: Colour | None = None
    briefing: str = ""
    quality: Quality = 4
    holds: Hexes = []
    exits: Hexes = []
    may_exit: list[str] = []
    exits_from: Turn = 1
    naval: int = Field(default=0, ge=0, le=400)
    sinks_on: int = Field(default=6, ge=1, le=7)
    most_aircraft: int = Field(default=MOST_COUNTERS, ge=1, le=MOST_COUNTERS)


class SideTable(SideSettings):
    id: Id
    aircraft: Flights = Field(default=[], max_length=100)
    groups: list[GroupTable] = Field(default=[], max_length=MOST_COUNTERS)


class BridgeTable(Table):
    hex: str
    side: str
    kind: Literal["tank", "truck"] = "tank"
    id: Id | None = None


class LeaderScenario(ScenarioFile):
    start: Clock = "12:00"
    sets_up_first: str = ""
    moves_first: str = ""
    open_set_up: bool = False
    bridges: list[BridgeTable] = Field(default=[], max_length=100)
    sides: list[SideTable] = Field(min_length=2, max_length=2)


def build_situation(documents: Documents, sources: dict[str, str]) -> Situation:
    source = sources["scenario"]
    file = parse(LeaderScenario, documents["scenario"], source)
    blitz = file.system == "panzerblitz"
    if blitz:
        _check_edition(file, source)
    ground, sites = _ground(file, documents, sources, blitz)
    muster = Muster(ground.map, build_armies(documents["units"], sources["units"]), file.turns)
    sides, forces, armies = [], [], []
    for number, table in enumerate(file.sides):
        where = f"{source}: sides[{number + 1}]"
        armies.append(army := muster.army(table.nation or table.id, f"{where}.nation"))
        sides.append(
            Side(table.id, table.name or army.nation.name, table.colour or army.nation.colour, table.briefing)
        )
        for n, group in enumerate(table.groups, 1):
            muster.add_group(number, army, group, f"{where}.groups[{n}]")
        for n, flight in enumerate(table.aircraft, 1):
            muster.add_flight(number, army, flight, f"{where}.aircraft[{n}]")
        forces.append(_force(table, muster, number, where))
    check_side_ids(sides, source)
    for n, (bridge, site) in enumerate(zip(file.bridges, sites, strict=True), 1):
        where = f"{source}: bridges[{n}]"
        side, defence = (
            side_index(sides, bridge.side, f"{where}.side"),
            ground.charts.figures[f"{bridge.kind}_bridge"],
        )
        muster.add_bridge(side, armies[side], site, defence, bridge.kind == "truck", bridge.id, where)
    ids = [counter.id for counter in muster.counters]
    check_ids(ids + [company.id for company in muster.companies], ground.map, source)
    texts = (file.id, file.system, file.title, file.summary, file.briefing, file.date)
    victory = build_victory(file, ground.map, sides, source, "unit")
    hour, minute = map(int, file.start.split(":"))
    situation = Situation(
        Scenario(*texts, file.turns, ground.map, sides, ids, *victory),
        ground,
        blitz,
        forces,
        muster.groups,
        muster.companies,
        muster.counters,
        hour * 60 + minute,
        side_index(sides, file.sets_up_first or sides[1].id, f"{source}: sets_up_first"),
        side_index(sides, file.moves_first or sides[0].id, f"{source}: moves_first"),
        file.open_set_up,
        [muster.depot(side, army, blitz) for side, army in enumerate(armies)],
    )
    check_claims(situation.scenario, [f.holds for f in forces], [f.exits for f in forces], source)
    if situation.lands[situation.sets_up_first]:
        raise BadInput(f"{source}: sets_up_first: must be the side that does not land (PL 18.1)")
    for number, place in enumerate(muster.places):
        _check_room(situation, number, place)
    return situation


def _check_edition(file: LeaderScenario, source: str) -> None:
    absent = {
        "temporary bridges": bool(file.bridges),
        "aircraft": any(side.aircraft for side in file.sides),
        "naval fire": any(side.naval for side in file.sides),
        "landings": any(group.sea for side in file.sides for group in side.groups),
    }
    for what in [what for what, found in absent.items() if found]:
        raise BadInput(f"{source}: PanzerBlitz has no {what} (PL 22.2)")


def _ground(
    file: LeaderScenario, documents: Documents, sources: dict[str, str], blitz: bool
) -> tuple[Ground, list[int]]:
    """With the hexes of the temporary bridges."""
    map_ = build_map(documents["map"], sources["map"])
    charts = build_charts(documents["charts"], sources["charts"])
    for name in dict.fromkeys(map_.terrain):
        if name not in charts.terrain:
            raise BadInput(f"{sources['map']}: terrain: {unknown('terrain', name, charts.terrain)}")
    if max(map_.levels) > HILLTOP:
        raise BadInput(
            f"{sources['map']}: levels: are 1 for a slope and 2 for a hilltop, and no more (PL 1.8)"
        )
    sites: list[int] = []
    for number, bridge in enumerate(file.bridges, 1):
        where = f"{sources['scenario']}: bridges[{number}].hex"
        site = one_hex(map_.grid, bridge.hex, where)
        if not map_.river_size[site] or site in sites:
            raise BadInput(f"{where}: must be a stream hex, with one temporary bridge")
        sites.append(site)
    return Ground(map_, charts, blitz, sites), sites


def _force(table: SideTable, muster: Muster, side: int, where: str) -> Force:
    fielded = dict.fromkeys(counter.kind.id for counter in muster.counters if counter.side == side)
    for name in table.may_exit:
        if name.lower() not in fielded:
            raise BadInput(f"{where}.may_exit: {unknown('type of unit on this side', name, fielded)}")
    return Force(
        table.quality,
        muster.hexes(table.holds, f"{where}.holds"),
        edge_hex_set(muster.map, table.exits, f"{where}.exits"),
        [name.lower() for name in table.may_exit],
        table.exits_from,
        table.naval,
        table.sinks_on,
        table.most_aircraft,
    )


def _size(counter: Counter) -> int:
    """The most that a switch could make it."""
    return 2 if "x2" in counter.kind.flags else 1


def _check_room(situation: Situation, number: int, where: str) -> None:
    ground, group = situation.ground, situation.groups[number]
    own = [counter for counter in situation.counters if counter.group == number]
    if not group.hexes:
        return
    if group.lands:
        _check_berths(situation, number, where)
    elif group.turn:
        for counter in [c for c in own if c.carrier == NOBODY]:
            costs = ground.costs[counter.kind.mobility]
            if not any(costs[hex_] != FORBIDDEN or hex_ in ground.road_ends for hex_ in group.hexes):
                raise BadInput(f"{where}.entry: has no hex that {counter.name} can enter")
    else:
        for counter in own:
            kind = counter.kind
            room = len([hex_ for hex_ in group.hexes if standable(ground, kind, hex_, situation.blitz)])
            if kind.sort == UNIT:
                needed = sum(
                    _size(c) for c in own if c.kind.sort == UNIT and c.kind.mobility == kind.mobility
                )
                room *= counter.nation.stack
            else:
                apart = (BLOCK, MINEFIELD, FORT) if kind.sort == FORT else (kind.sort, FORT)
                needed = len(
                    [c for c in own if c.kind.sort in apart and (kind.sort != FORT or c.kind.sort == FORT)]
                )
            if needed > room:
                raise BadInput(f"{where}.zone: is too small, or of the wrong ground, for {counter.name}")


def _check_berths(situation: Situation, number: int, where: str) -> None:
    """However the earlier units are planned, each must find a sea hex and a turn."""
    ground, group = situation.ground, situation.groups[number]
    for hex_ in group.hexes:
        if not ground.sea[hex_] or not any(ground.beach[near] for near in ground.grid.neighbours[hex_]):
            raise BadInput(
                f"{where}.sea: {ground.grid.names[hex_]} is not a sea hex next to a beach (PL 18.2)"
            )
    berths = [{(h, turn) for h in g.hexes for turn in range(g.turn, g.until + 1)} for g in situation.groups]
    carriers = {counter.carrier for counter in situation.counters}
    shown = Tally(counter.group for counter in situation.counters if counter.index not in carriers)
    earlier = sum(min(shown[other], len(berths[other] & berths[number])) for other in range(number))
    if earlier + shown[number] > len(berths[number]):
        raise BadInput(f"{where}.sea: has too few hexes for its turns; each takes one unit a turn (PL 18.2)")
