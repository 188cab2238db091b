"""2.3: a Panzer Grenadier scenario as the rules read it. Shared between games, never changed."""

from __future__ import annotations

from typing import Final

from hexside.engine.decisions import Action
from hexside.engine.scenario import Scenario
from hexside.systems.panzer_grenadier.rules.ground import Ground
from hexside.systems.panzer_grenadier.rules.units import AircraftType, LeaderValues, PieceType

EVERY_AFV: Final = -1


class Increment:
    """9.2: one increment of off-board artillery."""

    def __init__(self, id_: str, strength: int) -> None:
        self.id = id_
        self.strength = strength
        self.name = f"Battery {id_.rpartition('-')[2]} ({strength})"


class Sortie:
    """15.2: one air strike, by an aircraft drawn from `pool`, from `turn` on."""

    def __init__(self, id_: str, pool: list[AircraftType], turn: int) -> None:
        self.id = id_
        self.pool = pool
        self.turn = turn


class Support:
    """What a side has beside its counters. `spotters` names, for some guns, the only leaders who may spot."""

    def __init__(self, sorties: list[Sortie], smoke: int, spotters: dict[str, list[str]]) -> None:
        self.sorties = sorties
        self.smoke = smoke
        self.spotters = spotters


class Works:
    """16.4 and 16.7: what a side builds at set-up, and where. A minefield of strength 0 is a dummy."""

    def __init__(self, trench_zone: list[int], trenches: int, mine_zone: list[int], mines: list[int]) -> None:
        self.trench_zone = trench_zone
        self.trenches = trenches
        self.mine_zone = mine_zone
        self.mines = mines


class Force:
    """What a scenario says of one side."""

    def __init__(
        self,
        morale: int,
        initiative: int,
        steps_per_initiative: int,
        edge: str,
        artillery: list[Increment],
        tank_leaders: int,
        combined_arms: bool,
        friendly_fire: int,
        holds: list[int],
        exits: list[int],
        support: Support,
        works: Works,
    ) -> None:
        self.morale = morale  # of its units at full strength, unless their group has its own
        self.initiative = initiative
        self.steps_per_initiative = steps_per_initiative
        self.edge = edge
        self.artillery = artillery
        self.tank_leaders = tank_leaders
        self.combined_arms = combined_arms
        self.friendly_fire = friendly_fire
        self.holds = holds
        self.exits = exits
        self.support = support
        self.works = works


class Group:
    """Pieces that set up in one zone or, if `turn` is above 0, arrive together through `hexes`.

    With a `roll`, they arrive from that turn on when a die reaches it; it drops by one every
    `easier_every` turns.
    """

    def __init__(
        self,
        name: str,
        side: int,
        hexes: list[int],
        dug_in: bool,
        hidden: bool,
        turn: int,
        roll: int,
        easier_every: int,
    ) -> None:
        self.name = name
        self.side = side
        self.hexes = hexes
        self.dug_in = dug_in
        self.hidden = hidden
        self.turn = turn
        self.roll = roll
        self.easier_every = easier_every

    def roll_needed(self, turn: int) -> int:
        return self.roll - ((turn - self.turn) // self.easier_every if self.easier_every else 0)


class Counter:
    """One piece of the order of battle. A leader's values are drawn from `pool`."""

    def __init__(
        self,
        id_: str,
        name: str,
        side: int,
        group: int,
        kind: PieceType,
        steps: int,
        morale: int,
        reduced_morale: int,
        efficient: bool,
        pool: list[LeaderValues],
    ) -> None:
        self.id = id_
        self.name = name
        self.side = side
        self.group = group
        self.kind = kind
        self.steps = steps
        self.morale = morale
        self.reduced_morale = reduced_morale
        self.efficient = efficient
        self.pool = pool
        self.actions: dict[str, Action] = {}  # by verb, those that name it alone, made when first needed


def id_stem(kind: PieceType) -> str:
    return kind.name.lower() if kind.leader else kind.id


def counter_name(kind: PieceType, id_: str) -> str:
    tag = id_.removeprefix(f"{id_stem(kind)}-")
    plain = tag != id_ and kind.name[-1].isalpha() and " " not in kind.name
    return f"{kind.name} {tag}" if plain else f"{kind.name} #{tag}"


class Depot:
    """What an umpire can add to a side. Another nation's type is listed as NATION:TYPE."""

    def __init__(
        self,
        types: dict[str, PieceType],
        morale: int,
        reduced_morale: int,
        efficient: bool,
        leaders: list[LeaderValues],
        kommissars: list[LeaderValues],
    ) -> None:
        self.types = types
        self.morale = morale
        self.reduced_morale = reduced_morale
        self.efficient = efficient
        self.leaders = leaders
        self.kommissars = kommissars

    def counter(self, id_: str, side: int, group: int, type_: str) -> Counter:
        kind = self.types[type_]
        pool: list[LeaderValues] = self.kommissars if kind.kommissar else self.leaders if kind.leader else []
        name, morale, reduced = counter_name(kind, id_), self.morale, self.reduced_morale
        return Counter(id_, name, side, group, kind, kind.steps, morale, reduced, self.efficient, pool)


class Conditions:
    """The hour, the light and the rivers."""

    def __init__(
        self, start: int, minutes: int, dark: list[int], visibility: int, night_visibility: int, crossing: int
    ) -> None:
        self.start = start
        self.minutes = minutes
        self.dark = dark
        self._by_turn = [turn in dark for turn in range(max(dark, default=0) + 1)]
        self.visibility = visibility
        self.night_visibility = night_visibility
        self.crossing = crossing

    def is_dark(self, turn: int) -> bool:
        return turn < len(self._by_turn) and self._by_turn[turn]

    def clock(self, turn: int) -> str:
        minute = self.start + self.minutes * max(0, turn - 1)
        return f"{minute // 60 % 24:02}:{minute % 60:02}"


class Situation:
    def __init__(
        self,
        scenario: Scenario,
        ground: Ground,
        forces: list[Force],
        groups: list[Group],
        counters: list[Counter],
        conditions: Conditions,
        sets_up_first: int,
        depots: list[Depot],
    ) -> None:
        self.scenario = scenario
        self.ground = ground
        self.forces = forces
        self.groups = groups
        self.counters = counters
        self.conditions = conditions
        self.sets_up_first = sets_up_first
        self.depots = depots
        self.added: list[tuple[str, int, str]] = []  # by an umpire: each one's id, side and type
        self.of_side = [[i for i, c in enumerate(counters) if c.side == side] for side in (0, 1)]
        self.officers = [[i for i in own if counters[i].kind.officer] for own in self.of_side]
        self.transports = [[i for i in own if counters[i].kind.transport] for own in self.of_side]
        # No direct or anti-tank fire of the side's goes farther.
        self.gun_range = [max([counters[i].kind.gun_range for i in own], default=0) for own in self.of_side]
        self.to_move = [Action("activate", f"activate {c.id} to move", i) for i, c in enumerate(counters)]
        self.to_fire = [Action("activate", f"activate {c.id} to fire", i) for i, c in enumerate(counters)]

    def with_pieces(self, added: list[tuple[str, int, str]]) -> Situation:
        """A copy for one game. Each newcomer is a group of its own, with no zone."""
        scenario = self.scenario.with_pieces([id_ for id_, _, _ in added])
        groups, counters = self.groups.copy(), self.counters.copy()
        for id_, side, type_ in added:
            counters.append(self.depots[side].counter(id_, side, len(groups), type_))
            groups.append(Group("Added", side, [], False, False, 0, 1, 0))
        situation = Situation(
            scenario,
            self.ground,
            self.forces,
            groups,
            counters,
            self.conditions,
            self.sets_up_first,
            self.depots,
        )
        situation.added = self.added + added
        return situation
