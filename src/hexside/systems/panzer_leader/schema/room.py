"""Whether the pieces can stand in their zones, enter by their hexes, and find room at sea."""

from collections import Counter as Tally

from hexside.engine.decisions import NOBODY
from hexside.engine.events import counted
from hexside.files.drafts import Draft
from hexside.systems.panzer_leader.rules.charts import FORBIDDEN
from hexside.systems.panzer_leader.rules.deployment import standable
from hexside.systems.panzer_leader.rules.situation import Counter, Situation
from hexside.systems.panzer_leader.rules.units import FORT, UNIT


def check_room(draft: Draft, situation: Situation, places: list[str]) -> None:
    """`places` has each group's place in the file."""
    for number, group in enumerate(situation.groups):
        own = [counter for counter in situation.counters if counter.group == number]
        if group.hexes and group.lands:
            _check_berths(draft, situation, number, f"{places[number]}.sea")
        elif group.hexes and group.turn:
            _check_entry(draft, situation, own, group.hexes, f"{places[number]}.entry")
        elif group.hexes:
            _check_zone(draft, situation, own, group.hexes, f"{places[number]}.zone")


def _check_entry(
    draft: Draft, situation: Situation, own: list[Counter], hexes: list[int], where: str
) -> None:
    ground = situation.ground
    for counter in [counter for counter in own if counter.carrier == NOBODY and counter.kind.movement]:
        costs = ground.costs[counter.kind.mobility]
        if draft.whole_map and not any(costs[h] != FORBIDDEN or h in ground.road_ends for h in hexes):
            return draft.add(f"{where}: has no hex that {counter.name} can enter", hexes)
    return None


def _size(counter: Counter) -> int:
    """The most that a switch could make it."""
    return 2 if "x2" in counter.kind.flags else 1


def _check_zone(draft: Draft, situation: Situation, own: list[Counter], zone: list[int], where: str) -> None:
    for counter in {(c.kind.sort, c.kind.mobility, c.nation): c for c in own}.values():
        kind = counter.kind
        hexes = len([hex_ for hex_ in zone if standable(situation.ground, kind, hex_, situation.blitz)])
        if kind.sort == UNIT:
            needed = sum(_size(c) for c in own if c.kind.sort == UNIT and c.kind.mobility == kind.mobility)
        else:
            needed = len([c for c in own if c.kind.sort in (kind.sort, FORT)])
        each = counter.nation.stack if kind.sort == UNIT else 1
        if not hexes:
            line = f"{where}: is of the wrong ground for {counter.name}"
            return draft.add(line, zone) if draft.whole_map else None
        if needed > hexes * each:
            cause = f"it can stand in {counted(hexes, 'hex')} there, at {each} to a hex"
            return draft.add(f"{where}: is too small for {counter.name}: {cause}", zone)
    return None


def _check_berths(draft: Draft, situation: Situation, number: int, where: str) -> None:
    """However the earlier units are planned, each must find a sea hex and a turn."""
    ground, group = situation.ground, situation.groups[number]
    shore = [
        h for h in group.hexes if ground.sea[h] and any(ground.beach[n] for n in ground.grid.neighbours[h])
    ]
    if draft.whole_map and (dry := sorted(group.zone.difference(shore))):
        draft.add(f"{where}: {draft.names(dry)[0]} is not a sea hex next to a beach (PL 18.2)", dry)
    carriers = {counter.carrier for counter in situation.counters}
    shown = Tally(counter.group for counter in situation.counters if counter.index not in carriers)
    berths = [
        len(group.zone & other.zone) * max(0, min(group.until, other.until) - max(group.turn, other.turn) + 1)
        for other in situation.groups[: number + 1]
    ]
    if sum(min(shown[other], berths[other]) for other in range(number)) + shown[number] > berths[number]:
        line = f"{where}: has too few hexes for its turns; each takes one unit a turn (PL 18.2)"
        draft.add(line, group.hexes)
