"""From a scenario's files to its situation."""

from hexside.engine.scenario import Side
from hexside.files.documents import salvage
from hexside.files.drafts import Draft
from hexside.files.problems import Problems
from hexside.files.scenarios import Documents
from hexside.files.victory import build_victory, check_exits
from hexside.systems.panzer_grenadier.rules.ground import Ground
from hexside.systems.panzer_grenadier.rules.position import leader_values
from hexside.systems.panzer_grenadier.rules.situation import Conditions, Depot, Situation
from hexside.systems.panzer_grenadier.schema.charts import build_charts
from hexside.systems.panzer_grenadier.schema.muster import Muster
from hexside.systems.panzer_grenadier.schema.room import check_zones
from hexside.systems.panzer_grenadier.schema.support import check_support
from hexside.systems.panzer_grenadier.schema.tables import (
    GrenadierScenario,
    SideTable,
)
from hexside.systems.panzer_grenadier.schema.units import Nation, build_nations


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
    file = salvage(GrenadierScenario, documents["scenario"], sources["scenario"], problems)
    draft = Draft(file, documents, sources, problems)
    ground = _ground(draft, documents)
    nations = draft.part(build_nations, documents["units"], "units")
    muster, forces, depots = Muster(draft), [], []
    for number, table in enumerate(draft.two_sides(SideTable, file.sides)):
        where = draft.at(f"sides[{number + 1}]")
        nation = draft.nation(table.id, table.nation, nations, where)
        name, colour = (nation.table.name, nation.table.colour) if nation else (table.id, "")
        draft.join(Side(table.id, table.name or name, table.colour or colour, table.briefing), where)
        forces.append(muster.force(number, table, nation, where))
        depots += [_depot(table, nation, nations)] if nation and nations else []
    ids = [counter.id for counter in muster.counters]
    support = [i.id for f in forces for i in f.artillery] + [s.id for f in forces for s in f.support.sorties]
    places = [f"{muster.places[counter.group]}.pieces" for counter in muster.counters]
    draft.check_ids(support + ids, [draft.at("sides")] * len(support) + places)
    victory, reminders = build_victory(draft, "step"), draft.reminders()
    first = draft.side(file.sets_up_first, draft.at("sets_up_first")) if file.sets_up_first else 1
    draft.check_holds([force.holds for force in forces])
    check_exits(draft, victory[0], [force.exits for force in forces])
    for side in (0, 1):
        check_support(draft, forces, muster.groups, muster.counters, side)
    if ground is None:
        return muster, None
    scenario = draft.scenario(ground.map, ids, victory, reminders)
    situation = Situation(
        scenario, ground, forces, muster.groups, muster.counters, _conditions(file), first, depots
    )
    check_zones(draft, situation, muster.places)
    return muster, situation


def _depot(table: SideTable, own: Nation, nations: dict[str, Nation]) -> Depot:
    types = {id_: kind for id_, kind in own.types.items() if own.table.kommissars or not kind.kommissar}
    for name, nation in nations.items():
        if nation is not own:
            types |= {f"{name}:{id_}": nation.types[id_] for id_ in nation.table.units}
    full, _, reduced = table.morale.partition("/")
    leaders = [leader_values(text) for text in own.table.leaders]
    kommissars = [leader_values(text) for text in own.table.kommissars]
    return Depot(types, int(full), int(reduced or full), table.efficient, leaders, kommissars)


def _ground(draft: Draft, documents: Documents) -> Ground | None:
    map_, charts = draft.map, draft.part(build_charts, documents["charts"], "charts")
    if map_ is None:
        return None
    foreign = {f"hexsides.{kind}": kind for kind in map_.hexsides}
    foreign |= {f"features.{kind}": kind for kind in map_.features}
    foreign |= {"rivers": "gully"} if any(river.size == "gully" for river in map_.rivers) else {}
    for place, kind in foreign.items():
        draft.add(f"{draft.sources['map']}: {place}: has '{kind}', for which Panzer Grenadier has no rule")
    if charts is None:
        return None
    draft.check_terrain(charts.terrain)
    return Ground(map_, charts)


def _conditions(file: GrenadierScenario) -> Conditions:
    hour, minute = map(int, file.start.split(":"))
    dark = sorted({turn for first, last in file.night for turn in range(first, last + 1)})
    return Conditions(
        hour * 60 + minute, file.minutes_a_turn, dark, file.visibility, file.night_visibility, file.crossing
    )
