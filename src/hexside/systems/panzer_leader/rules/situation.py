"""PL 21.0: a situation as the rules read it. Shared between games, never changed."""

from __future__ import annotations

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.engine.scenario import Scenario
from hexside.systems.panzer_leader.rules.ground import Ground
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, UNIT, Gun, UnitType

# Of companies. The first six are the first side's, unless a scenario says otherwise.
COLOURS: Final = {
    "red": "#d3302a",
    "orange": "#ef8a1f",
    "yellow": "#f3d43b",
    "pink": "#f19ac0",
    "brown": "#7d4b26",
    "white": "#f7f5ee",
    "blue": "#2563c9",
    "green": "#2f9447",
    "purple": "#7c3aa8",
    "teal": "#1fb0ad",
    "black": "#1d1d20",
    "grey": "#8b8e93",
}


class Nation:
    def __init__(self, id_: str, name: str, colour: str, stack: int, rout_modifier: int) -> None:
        self.id = id_
        self.name = name
        self.colour = colour
        self.stack = stack
        self.rout_modifier = rout_modifier


class Force:
    """What a situation says of one side. `may_exit` has the types that may leave, if not all may."""

    def __init__(
        self,
        quality: int,
        holds: list[int],
        exits: list[int],
        may_exit: list[str],
        exits_from: int,
        naval: int,
        sinks_on: int,
        most_aircraft: int,
    ) -> None:
        self.quality = quality
        self.holds = holds
        self.exits = exits
        self.may_exit = may_exit
        self.exits_from = exits_from
        self.naval = naval
        self.sinks_on = sinks_on
        self.most_aircraft = most_aircraft


class Group:
    """Pieces that set up in `hexes` or, on `turn`, enter by them.

    Those that land appear in those sea hexes, on any turn from `turn` to `until`.
    """

    def __init__(self, name: str, side: int, hexes: list[int], turn: int, until: int = 0) -> None:
        self.name = name
        self.side = side
        self.hexes = hexes
        self.zone = set(hexes)
        self.turn = turn
        self.until = until
        self.lands = until > 0


class Company:
    def __init__(self, id_: str, name: str, side: int, quality: int, colour: str) -> None:
        self.id = id_
        self.name = name
        self.side = side
        self.quality = quality
        self.colour = colour


class Counter:
    """One piece of the order of battle."""

    def __init__(
        self, index: int, id_: str, name: str, side: int, group: int, kind: UnitType, nation: Nation
    ) -> None:
        self.index = index
        self.id = id_
        self.name = name
        self.side = side
        self.group = group
        self.kind = kind
        self.nation = nation
        self.gun = Gun(index, id_, name, kind.attack, kind.weapon)
        self.move = Action("move", f"move {id_}", index)
        self.company: int = NOBODY
        self.carrier: int = NOBODY  # that comes with it
        self.load = ""  # PL 17.5: bombs or rockets, where the situation fixes that
        self.site: int = NO_HEX  # of a temporary bridge

    def of_kind(self, kind: UnitType) -> Counter:
        if kind is self.kind:
            return self
        twin = Counter(self.index, self.id, self.name, self.side, self.group, kind, self.nation)
        twin.company = self.company
        twin.carrier = self.carrier
        twin.load = self.load
        twin.site = self.site
        return twin


def counter_name(kind: UnitType, id_: str) -> str:
    tag = id_.removeprefix(f"{kind.id}-")
    return f"{kind.name} {tag}" if tag != id_ and kind.name.isalpha() else f"{kind.name} #{tag}"


class Situation:
    """`blitz` is for the PanzerBlitz edition (PL 22), and `start` is in minutes after midnight.

    `depots` has, for each side, the types that an umpire can add, and the nation that would man each.
    """

    def __init__(
        self,
        scenario: Scenario,
        ground: Ground,
        blitz: bool,
        forces: list[Force],
        groups: list[Group],
        companies: list[Company],
        counters: list[Counter],
        start: int,
        sets_up_first: int,
        moves_first: int,
        open_set_up: bool,
        depots: list[dict[str, tuple[UnitType, Nation]]],
    ) -> None:
        self.scenario = scenario
        self.ground = ground
        self.blitz = blitz
        self.forces = forces
        self.groups = groups
        self.companies = companies
        self.counters = counters
        self.start = start
        self.sets_up_first = sets_up_first
        self.moves_first = moves_first
        self.open_set_up = open_set_up
        self.depots = depots
        self.added: list[tuple[str, int, str]] = []  # by an umpire: each one's id, side and type
        self.of_side = [[c.index for c in counters if c.side == side] for side in (0, 1)]
        self.units = [[i for i in own if counters[i].kind.sort == UNIT] for own in self.of_side]
        self.aircraft = [[i for i in own if counters[i].kind.sort == AIRCRAFT] for own in self.of_side]
        self.lands = [any(group.lands and group.side == side for group in groups) for side in (0, 1)]

    def with_pieces(self, added: list[tuple[str, int, str]]) -> Situation:
        """A copy for one game. Each newcomer is a group of its own, with no zone."""
        scenario = self.scenario.with_pieces([id_ for id_, _, _ in added])
        groups, counters = self.groups.copy(), self.counters.copy()
        for id_, side, type_ in added:
            kind, nation = self.depots[side][type_]
            counters.append(
                Counter(len(counters), id_, counter_name(kind, id_), side, len(groups), kind, nation)
            )
            groups.append(Group("Added", side, [], 0))
        situation = Situation(
            scenario,
            self.ground,
            self.blitz,
            self.forces,
            groups,
            self.companies,
            counters,
            self.start,
            self.sets_up_first,
            self.moves_first,
            self.open_set_up,
            self.depots,
        )
        situation.added = self.added + added
        return situation

    def clock(self, turn: int) -> str:
        minute = self.start + 6 * max(0, turn - 1)  # PL 1.1
        return f"{minute // 60 % 24:02}:{minute % 60:02}"
