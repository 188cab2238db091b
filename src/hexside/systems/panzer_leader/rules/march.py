"""The move that is under way."""

from __future__ import annotations

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.events import Modifier


class Pace:
    """A way of moving that a switch adds, declared before the first step. Its id is the switch's.

    `allowance` replaces the unit's own unless it is 0. One that is `for_overrun` matters only to an overrun.
    """

    def __init__(
        self, id_: str, title: str, hint: str, allowance: int = 0, for_overrun: bool = False
    ) -> None:
        self.id = id_
        self.title = title
        self.hint = hint
        self.allowance = allowance
        self.for_overrun = for_overrun


class March:
    """Costs are in half points. Its lists are replaced, never changed."""

    def __init__(self, piece: int, start: int, allowance: int) -> None:
        self.piece = piece
        self.start = start  # a sea hex for a landing, and NO_HEX for an arrival
        self.hex = start
        self.allowance = allowance
        self.arriving = False  # from off the map or from the sea
        self.spent = 0
        self.plain = 0  # PL 13.4: what it would have spent without the road rate
        self.trail: list[tuple[int, int]] = []  # each hex entered, with its cost
        self.told = 0  # how much of the trail the log has
        self.resting_place = start  # the last hex where it could have stayed
        self.pace: Pace | None = None
        self.cites: list[str] = []  # the switches that have had a part
        self.modifiers: list[Modifier] = []  # for the log: what switches have added to the allowance
        self.transported = False  # PL 7.4
        self.dropped: int = NOBODY  # the passenger that got off in this hex
        self.route: list[int] | None = None  # the steps to come of a move that is forced
        self.bolts = ""  # the rule under which it then runs off the map
        self.over = False

    def copy(self) -> March:
        twin = March(self.piece, self.start, self.allowance)
        twin.hex = self.hex
        twin.arriving = self.arriving
        twin.spent = self.spent
        twin.plain = self.plain
        twin.trail = self.trail
        twin.told = self.told
        twin.resting_place = self.resting_place
        twin.pace = self.pace
        twin.cites = self.cites
        twin.modifiers = self.modifiers
        twin.transported = self.transported
        twin.dropped = self.dropped
        twin.route = self.route
        twin.bolts = self.bolts
        twin.over = self.over
        return twin

    @property
    def left(self) -> int:
        return self.allowance - self.spent

    @property
    def fresh(self) -> bool:
        return not self.trail and not self.spent

    @property
    def off_map(self) -> bool:
        return self.hex == NO_HEX or (self.arriving and not self.trail)

    def cite(self, rule: str) -> None:
        if rule not in self.cites:
            self.cites = [*self.cites, rule]
