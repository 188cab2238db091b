"""What a scenario gives a side beside its counters: aircraft, smoke, spotters, entrenchments and mines."""

from collections.abc import Callable
from typing import Annotated

from pydantic import BeforeValidator, Field

from hexside.engine.errors import unknown
from hexside.engine.events import counted
from hexside.files.documents import Table
from hexside.files.drafts import Draft
from hexside.files.maps import Hexes
from hexside.systems.panzer_grenadier.rules.situation import Counter, Force, Group, Sortie, Support, Works
from hexside.systems.panzer_grenadier.schema.units import ANY_AIRCRAFT, Nation


class SortieEntry(Table):
    type: str
    arrives: int = Field(default=1, ge=1, le=200)


class SpotterEntry(Table):
    guns: list[str] = Field(min_length=1, max_length=1000)
    leaders: list[str] = Field(max_length=1000)


class TrenchTable(Table):
    zone: Hexes
    count: int | None = Field(default=None, ge=1, le=1000)


class MineTable(Table):
    zone: Hexes
    strengths: list[Annotated[int, Field(ge=0, le=3)]] = Field(min_length=1, max_length=1000)


def _as_sortie(value: object) -> object:
    return {"type": value} if isinstance(value, str) else value


class SupportSettings(Table):
    aircraft: list[Annotated[SortieEntry, BeforeValidator(_as_sortie)]] = Field(default=[], max_length=100)
    smoke: int = Field(default=0, ge=0, le=1000)
    spotters: list[SpotterEntry] = Field(default=[], max_length=100)
    entrenchments: TrenchTable | None = None
    minefields: MineTable | None = None


def build_support(
    draft: Draft, table: SupportSettings, nation: Nation | None, next_id: Callable[[], str], where: str
) -> Support:
    types, sorties = nation.aircraft if nation else {}, []
    for number, entry in enumerate(table.aircraft, 1):
        place = f"{where}.aircraft[{number}]"
        pool = [kind for id_, kind in types.items() if entry.type.lower() in (id_, ANY_AIRCRAFT)]
        if nation and not pool and not draft.problems.lost(f"{place}.type"):
            known = [*types, ANY_AIRCRAFT] if types else []
            draft.add(f"{place}: {unknown(f'{nation.table.name} aircraft', entry.type, known)}")
        if entry.arrives > draft.file.turns:
            draft.add(f"{place}.arrives: is after the last turn, {draft.file.turns}")
        sorties.append(Sortie(next_id(), pool, entry.arrives))
    spotters: dict[str, list[str]] = {}
    for limit in table.spotters:
        for gun in dict.fromkeys(limit.guns):
            spotters[gun] = spotters.get(gun, []) + limit.leaders
    return Support(sorties, table.smoke, spotters)


def build_works(draft: Draft, table: SupportSettings, where: str) -> Works:
    def dry_land(zone: list[str], needed: int, place: str) -> list[int]:
        hexes = draft.hexes(zone, f"{place}.zone")
        dry = [hex_ for hex_ in hexes if draft.map and not draft.map.river_size[hex_]]
        if len(dry) < needed:
            draft.add(
                f"{place}.zone: has {counted(len(dry), 'hex')} without a river, and needs {needed}", hexes
            )
        return sorted(dry)

    trenches, mines = table.entrenchments, table.minefields
    trench_zone = dry_land(trenches.zone, trenches.count or 1, f"{where}.entrenchments") if trenches else []
    mine_zone = dry_land(mines.zone, len(mines.strengths), f"{where}.minefields") if mines else []
    count = trenches.count or len(trench_zone) if trenches else 0
    return Works(trench_zone, count, mine_zone, sorted(mines.strengths, reverse=True) if mines else [])


def check_support(
    draft: Draft, forces: list[Force], groups: list[Group], counters: list[Counter], side: int
) -> None:
    """What can be told only once both sides are known."""
    force, enemy, where = forces[side], forces[1 - side], draft.at(f"sides[{side + 1}]")
    own = [counter for counter in counters if counter.side == side]
    guns = [c.id for c in own if c.kind.values[-1].bombard] + [increment.id for increment in force.artillery]
    officers = [counter.id for counter in own if counter.kind.officer]
    # A piece that is lost from either side shifts the numbers of the rest.
    known = all(draft.mustered) and not draft.problems.lost(
        *(draft.at(f"sides[{n}].artillery") for n in (1, 2))
    )
    if known and not draft.problems.lost(f"{where}.spotters"):
        for gun, leaders in force.support.spotters.items():
            if gun not in guns:
                draft.add(f"{where}.spotters: {unknown('gun of this side', gun, guns)}")
            for leader in sorted(set(leaders) - set(officers)):
                draft.add(f"{where}.spotters: {unknown('leader of this side', leader, officers)}")
    if known and force.support.smoke and not guns:
        draft.add(f"{where}.smoke: the side has no bombarding unit or off-board artillery to fire it")
    set_up = {hex_ for group in groups if group.side != side and not group.turn for hex_ in group.hexes}
    for key, zone, theirs in (
        ("minefields", force.works.mine_zone, enemy.works.mine_zone),
        ("entrenchments", force.works.trench_zone, enemy.works.trench_zone),
    ):
        if shared := sorted(set(zone) & {*set_up, *(theirs if side else [])}):
            draft.add(f"{where}.{key}.zone: {draft.names(shared)[0]} is in an enemy zone too", shared)
