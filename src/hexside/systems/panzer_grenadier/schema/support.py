"""What a scenario gives a side beside its counters: aircraft, smoke, spotters, entrenchments and mines."""

from collections.abc import Callable
from typing import Annotated

from pydantic import BeforeValidator, Field

from hexside.board.map import Map
from hexside.engine.errors import BadInput, unknown
from hexside.engine.events import counted
from hexside.files.documents import Table
from hexside.files.maps import Hexes, hex_set
from hexside.systems.panzer_grenadier.rules.situation import Situation, Sortie, Support, Works
from hexside.systems.panzer_grenadier.schema.units import ANY_AIRCRAFT, Nation


class SortieEntry(Table):
    type: str
    arrives: int = Field(default=1, ge=1, le=200)


class SpotterEntry(Table):
    guns: list[str] = Field(min_length=1)
    leaders: list[str]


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
    table: SupportSettings, nation: Nation, next_id: Callable[[], str], turns: int, where: str
) -> Support:
    types, sorties = nation.aircraft, []
    for number, entry in enumerate(table.aircraft, 1):
        pool = [kind for id_, kind in types.items() if entry.type.lower() in (id_, ANY_AIRCRAFT)]
        if not pool:
            problem = unknown(
                f"{nation.table.name} aircraft", entry.type, [*types, ANY_AIRCRAFT] if types else []
            )
            raise BadInput(f"{where}.aircraft[{number}]: {problem}")
        if entry.arrives > turns:
            raise BadInput(f"{where}.aircraft[{number}].arrives: is after the last turn, {turns}")
        sorties.append(Sortie(next_id(), pool, entry.arrives))
    spotters: dict[str, list[str]] = {}
    for limit in table.spotters:
        for gun in limit.guns:
            spotters[gun] = spotters.get(gun, []) + limit.leaders
    return Support(sorties, table.smoke, spotters)


def build_works(table: SupportSettings, map_: Map, where: str) -> Works:
    def dry_land(zone: list[str], needed: int | None, place: str) -> list[int]:
        hexes = [h for h in hex_set(map_.grid, map_.places, zone, f"{place}.zone") if not map_.river_size[h]]
        if len(hexes) < (needed or 1):
            raise BadInput(
                f"{place}.zone: has {counted(len(hexes), 'hex')} without a river, and needs {needed or 1}"
            )
        return sorted(hexes)

    trenches, mines = table.entrenchments, table.minefields
    trench_zone = dry_land(trenches.zone, trenches.count, f"{where}.entrenchments") if trenches else []
    mine_zone = dry_land(mines.zone, len(mines.strengths), f"{where}.minefields") if mines else []
    count = trenches.count or len(trench_zone) if trenches else 0
    return Works(trench_zone, count, mine_zone, sorted(mines.strengths, reverse=True) if mines else [])


def check_support(situation: Situation, side: int, where: str) -> None:
    """What can be told only once both sides are known."""
    force, enemy = situation.forces[side], situation.forces[1 - side]
    own = [situation.counters[index] for index in situation.of_side[side]]
    guns = [c.id for c in own if c.kind.values[-1].bombard] + [increment.id for increment in force.artillery]
    officers = [counter.id for counter in own if counter.kind.officer]
    for gun, leaders in force.support.spotters.items():
        if gun not in guns:
            raise BadInput(f"{where}.spotters: {unknown('gun of this side', gun, guns)}")
        for leader in leaders:
            if leader not in officers:
                raise BadInput(f"{where}.spotters: {unknown('leader of this side', leader, officers)}")
    if force.support.smoke and not guns:
        raise BadInput(f"{where}.smoke: the side has no bombarding unit or off-board artillery to fire it")
    set_up = {h for group in situation.groups if group.side != side and not group.turn for h in group.hexes}
    for key, zone, theirs in (
        ("minefields", force.works.mine_zone, enemy.works.mine_zone),
        ("entrenchments", force.works.trench_zone, enemy.works.trench_zone),
    ):
        if shared := set(zone) & {*set_up, *theirs}:
            name = situation.ground.grid.names[min(shared)]
            raise BadInput(f"{where}.{key}.zone: {name} is in an enemy zone too")
