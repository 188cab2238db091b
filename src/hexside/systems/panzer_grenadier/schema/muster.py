"""The order of battle: a scenario's groups, as counters."""

from collections import Counter as Tally

from hexside.engine.errors import BadInput, unknown
from hexside.files.drafts import Draft, group_name
from hexside.files.scenarios import MOST_COUNTERS
from hexside.systems.panzer_grenadier.rules.position import leader_values
from hexside.systems.panzer_grenadier.rules.situation import (
    EVERY_AFV,
    Counter,
    Force,
    Group,
    Increment,
    counter_name,
    id_stem,
)
from hexside.systems.panzer_grenadier.schema.support import build_support, build_works
from hexside.systems.panzer_grenadier.schema.tables import GroupTable, PiecesEntry, SideTable
from hexside.systems.panzer_grenadier.schema.units import Nation


class Muster:
    """Numbers the pieces of each type across both sides. A side of no known nation gets no counters."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.groups: list[Group] = []
        self.places: list[str] = []  # of each group in the file
        self.counters: list[Counter] = []
        self.numbers: Tally[str] = Tally()
        self._wanted = 0

    def force(self, side: int, table: SideTable, nation: Nation | None, where: str) -> Force:
        draft = self.draft
        for number, group in enumerate(table.groups, 1):
            self._group(side, table, group, nation, f"{where}.groups[{number}]")
        full = self._wanted > MOST_COUNTERS
        draft.mustered[side] = not (nation is None or full or draft.problems.spoilt(f"{where}.groups"))
        combined_arms = bool(nation and nation.table.combined_arms)
        return Force(
            int(table.morale.partition("/")[0]),
            table.initiative,
            table.steps_per_initiative,
            table.edge or ("west", "east")[side],
            [Increment(f"oba-{self._next('oba')}", strength) for strength in table.artillery],
            EVERY_AFV if table.tank_leaders == "all" else table.tank_leaders,
            combined_arms if table.combined_arms is None else table.combined_arms,
            nation.table.friendly_fire if nation else 0,
            draft.hexes(table.holds, f"{where}.holds"),
            draft.hexes(table.exits, f"{where}.exits", on_edge=True),
            build_support(draft, table, nation, lambda: f"air-{self._next('air')}", where),
            build_works(draft, table, where),
        )

    def _next(self, type_: str) -> int:
        self.numbers[type_] += 1
        return self.numbers[type_]

    def _group(
        self, side: int, owner: SideTable, table: GroupTable, nation: Nation | None, where: str
    ) -> None:
        problems = self.draft.problems
        self.groups.append(
            Group(
                table.name or group_name(side, [group.side for group in self.groups]),
                side,
                self._hexes(table, where),
                table.dug_in,
                table.hidden,
                table.arrives or 0,
                table.roll,
                table.easier_every,
            )
        )
        self.places.append(where)
        for number, entry in enumerate(table.pieces, 1):
            place, before = f"{where}.pieces[{number}]", self._wanted
            self._wanted += entry.count
            if before <= MOST_COUNTERS < self._wanted:
                problems.add(f"{place}: a scenario has {MOST_COUNTERS:,} counters at most")
            if nation is None or self._wanted > MOST_COUNTERS or problems.lost(f"{place}.type"):
                continue
            morale = entry.morale or table.morale or owner.morale
            efficient = owner.efficient if entry.efficient is None else entry.efficient
            with problems.noted():
                self.counters += [
                    self._counter(side, entry, nation, morale, efficient, place) for _ in range(entry.count)
                ]

    def _hexes(self, table: GroupTable, where: str) -> list[int]:
        """Where the group sets up or enters, or none if that is in doubt."""
        draft, problems = self.draft, self.draft.problems
        unread = problems.lost(f"{where}.zone", f"{where}.entry", f"{where}.arrives")
        hexes = draft.hexes(table.zone, f"{where}.zone")
        hexes += draft.hexes(table.entry, f"{where}.entry", on_edge=True)
        if table.arrives and table.arrives > draft.file.turns:
            problems.add(f"{where}.arrives: is after the last turn, {draft.file.turns}")
        if bool(table.zone) == bool(table.entry) or bool(table.entry) != bool(table.arrives):
            if not unread:
                problems.add(f"{where}: needs either a `zone`, or both `arrives` and `entry`")
            return []
        if not hexes:
            problems.add(f"{where}.{'zone' if table.zone else 'entry'}: names no hex")
        if table.zone and (table.roll > 1 or table.easier_every):
            problems.add(f"{where}: `roll` and `easier_every` are for a group that `arrives`")
        if table.entry and (table.dug_in or table.hidden):
            problems.add(f"{where}.{'dug_in' if table.dug_in else 'hidden'}: is for a group with a `zone`")
        return hexes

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
