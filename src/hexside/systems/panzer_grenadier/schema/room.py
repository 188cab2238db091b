"""Whether the set-up zones can be used."""

from collections import Counter as Tally

from hexside.engine.events import counted
from hexside.files.drafts import Draft
from hexside.systems.panzer_grenadier.rules.deployment import placing_order
from hexside.systems.panzer_grenadier.rules.situation import Situation
from hexside.systems.panzer_grenadier.rules.stacking import LIMIT


def check_zones(draft: Draft, situation: Situation, places: list[str]) -> None:
    """`places` has each group's place in the file."""
    groups = situation.groups
    zones = [set() if group.turn else set(group.hexes) for group in groups]
    first = {hex_ for group, zone in zip(groups, zones, strict=True) if not group.side for hex_ in zone}
    entries = [{h for g in groups if g.side == side and g.turn for h in g.hexes} for side in (0, 1)]
    for group, zone, where in zip(groups, zones, places, strict=True):
        if group.side and (shared := sorted(zone & first)):
            draft.add(f"{where}.zone: {draft.names(shared)[0]} is in an enemy zone too", shared)
        # 16.6: a hidden piece must be found before an enemy enters its hex, and none spots from off the map.
        if group.hidden and (shared := sorted(zone & entries[1 - group.side])):
            name = draft.names(shared)[0]
            draft.add(f"{where}.zone: is hidden, so cannot take in {name}, where the enemy enters", shared)
    for side in (0, 1):
        _check_room(draft, situation, side, zones, places)


def _check_room(
    draft: Draft, situation: Situation, side: int, zones: list[set[int]], places: list[str]
) -> None:
    """However the earlier pieces are placed, each piece must find a hex, so that set-up has no dead end."""
    placed: Tally[tuple[int, bool]] = Tally()
    rooms: dict[tuple[int, int], set[int]] = {}
    told = set()
    for counter in (situation.counters[index] for index in placing_order(situation, side)):
        kind, own = counter.kind, counter.group
        if not zones[own] or own in told:
            continue
        if (own, kind.mobility) not in rooms:
            rooms[own, kind.mobility] = {
                h for h in zones[own] if situation.ground.standable(kind.mobility, h)
            }
        room, where = rooms[own, kind.mobility], f"{places[own]}.zone"
        placed[own, kind.stacks_as_transport] += not kind.leader
        if not room:
            if draft.whole_map:
                draft.add(f"{where}: is of the wrong ground for {counter.name}", sorted(zones[own]))
            told.add(own)
        elif not kind.leader and LIMIT * len(room) < placed.total():
            rivals = sum(
                min(count, LIMIT * len(zones[group] & room)) if group != own else count
                for (group, transport), count in placed.items()
                if transport == kind.stacks_as_transport
            )
            if rivals > LIMIT * len(room):
                shared = (
                    ", and other groups may fill some"
                    if rivals > placed[own, kind.stacks_as_transport]
                    else ""
                )
                cause = f"it can stand in {counted(len(room), 'hex')} there, at {LIMIT} to a hex{shared}"
                draft.add(f"{where}: is too small for {counter.name}: {cause}", sorted(zones[own]))
                told.add(own)
