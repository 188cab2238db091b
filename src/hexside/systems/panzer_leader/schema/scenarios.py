"""From a scenario's files to its situation."""

from hexside.board.grid import NO_HEX
from hexside.engine.errors import unknown
from hexside.engine.scenario import Side
from hexside.files.documents import salvage
from hexside.files.drafts import Draft
from hexside.files.maps import one_hex
from hexside.files.problems import Problems
from hexside.files.scenarios import Documents
from hexside.files.victory import build_victory, check_exits
from hexside.systems.panzer_leader.rules.ground import Ground
from hexside.systems.panzer_leader.rules.sight import HILLTOP
from hexside.systems.panzer_leader.rules.situation import Force, Situation
from hexside.systems.panzer_leader.schema.charts import build_charts
from hexside.systems.panzer_leader.schema.muster import Muster
from hexside.systems.panzer_leader.schema.room import check_room
from hexside.systems.panzer_leader.schema.tables import BridgeTable, LeaderScenario, SideTable  # noqa
from hexside.systems.panzer_leader.schema.units import build_armies


def build_situation(documents: Documents, sources: dict[str, str]) -> Situation:
    problems = Problems()
    _, situation = draft_situation(documents, sources, problems)
    problems.refuse_any()
    assert situation is not None
    return situation


def draft_situation(
    documents: Documents, sources: dict[str, str], problems: Problems
) -> tuple[Muster, Situation | None]:
    """With problems the situation lacks what they spoil, and without a map or charts there is none."""
    file = salvage(LeaderScenario, documents["scenario"], sources["scenario"], problems)
    draft, blitz = Draft(file, documents, sources, problems), file.system == "panzerblitz"
    if blitz:
        _check_edition(draft, file)
    sites = _sites(draft, file)
    ground = _ground(draft, documents, blitz, sites)
    known = draft.part(build_armies, documents["units"], "units")
    muster, forces, armies = Muster(draft, known or {}), [], []
    for number, table in enumerate(draft.two_sides(SideTable, file.sides)):
        where = draft.at(f"sides[{number + 1}]")
        armies.append(army := draft.nation(table.id, table.nation, known, where))
        name, colour = (army.nation.name, army.nation.colour) if army else (table.id, "")
        draft.join(Side(table.id, table.name or name, table.colour or colour, table.briefing), where)
        muster.add_side(number, army, table, where)
        forces.append(_force(table, muster, number, where))
    for n, (bridge, site) in enumerate(zip(file.bridges, sites, strict=True), 1):
        where = draft.at(f"bridges[{n}]")
        side = draft.side(bridge.side, f"{where}.side")
        if ground and (army := armies[side]):
            muster.add_bridge(side, army, site, ground.charts.figures[f"{bridge.kind}_bridge"], bridge, where)
    ids, companies = [c.id for c in muster.counters], [company.id for company in muster.companies]
    places = [muster.places[counter.group] for counter in muster.counters]
    draft.check_ids(companies + ids, [draft.at("sides")] * len(companies) + places)
    victory, reminders = build_victory(draft, "unit"), draft.reminders()
    first = draft.side(file.sets_up_first, draft.at("sets_up_first")) if file.sets_up_first else 1
    mover = draft.side(file.moves_first, draft.at("moves_first")) if file.moves_first else 0
    draft.check_holds([force.holds for force in forces])
    check_exits(draft, victory[0], [force.exits for force in forces])
    if any(group.lands and group.side == first for group in muster.groups):
        draft.add(draft.at("sets_up_first: must be the side that does not land (PL 18.1)"))
    if ground is None:
        return muster, None
    hour, minute = map(int, file.start.split(":"))
    situation = Situation(
        draft.scenario(ground.map, ids, victory, reminders),
        ground,
        blitz,
        forces,
        muster.groups,
        muster.companies,
        muster.counters,
        hour * 60 + minute,
        first,
        mover,
        file.open_set_up,
        [muster.depot(side, army, blitz) if army else {} for side, army in enumerate(armies)],
    )
    check_room(draft, situation, muster.places)
    return muster, situation


def _check_edition(draft: Draft, file: LeaderScenario) -> None:
    absent = {"bridges": "temporary bridges"} if file.bridges else {}
    for n, side in enumerate(file.sides, 1):
        absent |= {f"sides[{n}].aircraft": "aircraft"} if side.aircraft else {}
        absent |= {f"sides[{n}].naval": "naval fire"} if side.naval else {}
        absent |= {f"sides[{n}].groups[{g}].sea": "landings" for g, t in enumerate(side.groups, 1) if t.sea}
    for place, what in absent.items():
        draft.add(draft.at(f"{place}: PanzerBlitz has no {what} (PL 22.2)"))
        draft.problems.write_off(draft.at(place))


def _sites(draft: Draft, file: LeaderScenario) -> list[int]:
    """The hex of each temporary bridge."""
    map_, sites = draft.map, [NO_HEX] * len(file.bridges)
    for number, bridge in enumerate(file.bridges):
        where = draft.at(f"bridges[{number + 1}].hex")
        with draft.problems.noted():
            site = one_hex(map_.grid, bridge.hex, where) if map_ else NO_HEX
            if map_ and ((draft.whole_map and not map_.river_size[site]) or site in sites):
                draft.add(f"{where}: must be a stream hex, with one temporary bridge", [site])
            sites[number] = site
    return sites


def _ground(draft: Draft, documents: Documents, blitz: bool, sites: list[int]) -> Ground | None:
    map_, charts = draft.map, draft.part(build_charts, documents["charts"], "charts")
    if map_ and (high := [hex_ for hex_, level in enumerate(map_.levels) if level > HILLTOP]):
        cause = "are 1 for a slope and 2 for a hilltop, and no more (PL 1.8)"
        draft.add(f"{draft.sources['map']}: levels: {cause}", high)
        map_.levels = [min(level, HILLTOP) for level in map_.levels]
    if map_ is None or charts is None:
        return None
    draft.check_terrain(charts.terrain)
    return Ground(map_, charts, blitz, sites)


def _force(table: SideTable, muster: Muster, side: int, where: str) -> Force:
    draft = muster.draft
    fielded = dict.fromkeys(counter.kind.id for counter in muster.counters if counter.side == side)
    for name in table.may_exit if draft.mustered[side] else ():
        if name.lower() not in fielded:
            draft.add(f"{where}.may_exit: {unknown('type of unit on this side', name, fielded)}")
    return Force(
        table.quality,
        draft.hexes(table.holds, f"{where}.holds"),
        draft.hexes(table.exits, f"{where}.exits", on_edge=True),
        [name.lower() for name in table.may_exit],
        table.exits_from,
        table.naval,
        table.sinks_on,
        table.most_aircraft,
    )
