"""A quick battle's forces, as the sides of a scenario file."""

from collections import Counter

from hexside.files.documents import Document
from hexside.workshop.hex_text import hexes_value
from hexside.workshop.quick_battle.battle import Battle
from hexside.workshop.quick_battle.forces import Detachment, Force, Pieces
from hexside.workshop.quick_battle.sourcebook import Keys

RESERVE_TURN = 3
_RESERVE_FROM = 5  # companies


def reserve_of(battle: Battle, side: int) -> Detachment | None:
    """Unless it attacks, a large force has a mounted company come up later, if it can do without one."""
    force = battle.forces[side]
    fielded = [detachment for detachment in force.detachments if detachment.pieces]
    mounted = [
        d for d in fielded[1:] if d.company.mounted and force.points / 10 < d.points < force.points / 4
    ]
    late = len(fielded) >= _RESERVE_FROM and (side == 1 or not battle.mission.defended)
    return mounted[-1] if late and mounted else None


def side_table(battle: Battle, side: int, briefing: str) -> Document:
    plan, nation, grid = battle.plan, battle.nations[side], battle.plan.sketch.grid
    zone, defends = hexes_value(grid, plan.zones[side]), side == 1 and battle.mission.defended
    table: Document = {"id": nation, "briefing": briefing}
    attached = [detachment.company.side for detachment in battle.forces[side].detachments]
    for keys in (battle.campaign.armies[nation].side, battle.size.side, *attached):
        _add(table, keys, zone)
    if defends:
        table["holds"] = [place.name for place in plan.objectives]
    if side == 0 and battle.mission.exits:
        table["exits"] = hexes_value(grid, plan.gates[1])
        table |= {"exits_from": battle.exits_from} if battle.exits_from > 1 else {}
    reserve, all_ = reserve_of(battle, side), named(battle.forces[side])
    deployed = {"zone": zone} | (battle.campaign.defenders if defends else {})
    arriving = {"arrives": RESERVE_TURN, "entry": hexes_value(grid, plan.gates[side])}
    table["groups"] = [
        *_groups(
            battle, battle.forces[side].formation.name, [n for n in all_ if n[1] is not reserve], deployed
        ),
        *_groups(battle, "Reserve", [n for n in all_ if n[1] is reserve], arriving),
    ]
    return table


def _add(table: Document, keys: Keys, zone: object) -> None:
    """Numbers and lists add up, and works lie in the side's zone."""
    for key, value in keys.items():
        given = {"zone": zone} | value if isinstance(value, dict) else value
        table[key] = table[key] + given if key in table else given


def named(force: Force) -> list[tuple[str, Detachment]]:
    """Companies of one name are numbered."""
    total, seen = Counter(detachment.company.name for detachment in force.detachments), Counter[str]()
    found = []
    for detachment in force.detachments:
        name = detachment.company.name
        seen[name] += 1
        suffix = {1: "st", 2: "nd", 3: "rd"}.get(seen[name], "th")
        found.append((f"{seen[name]}{suffix} {name}" if total[name] > 1 else name, detachment))
    return found


def _groups(battle: Battle, title: str, force: list[tuple[str, Detachment]], where: Keys) -> list[Document]:
    fielded = [(name, detachment) for name, detachment in force if detachment.pieces]
    if not battle.campaign.companies:
        return [{"name": name, **where, "pieces": _apart(detachment.pieces)} for name, detachment in fielded]
    companies = [
        {"name": name, "quality": detachment.company.quality, "pieces": _loaded(detachment.pieces)}
        for name, detachment in fielded
    ]
    works = [work for _, detachment in force for work in detachment.company.works]
    group = {
        "name": title.capitalize(),
        **where,
        **({"pieces": works} if works else {}),
        "companies": companies,
    }
    return [group] if companies else []


def _counted(count: int, type_: str) -> str:
    return type_ if count == 1 else f"{count} {type_}"


def _loaded(pieces: list[Pieces]) -> list[str]:
    return [_counted(p.count, p.type) + (f" in {p.carrier}" if p.carrier else "") for p in pieces]


def _apart(pieces: list[Pieces]) -> list[str]:
    counts = Counter(name for p in pieces for name in [p.type] * p.count)
    counts += Counter(name for p in pieces for name in [p.carrier] * p.count if name)
    return [_counted(count, type_) for type_, count in counts.items()]
