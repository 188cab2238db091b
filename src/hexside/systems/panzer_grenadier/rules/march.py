"""The one move that is under way."""

from __future__ import annotations


class Pace:
    """A way of moving that a switch offers, declared before the first hex. A move has one at most."""

    def __init__(
        self,
        id_: str,
        label: str,
        hint: str,
        extra: int,
        risks_check: bool,
        percent: int = 0,
        transfers: bool = True,
    ) -> None:
        self.id = id_
        self.label = label
        self.hint = hint
        self.extra = extra  # movement points
        self.percent = percent  # of the allowance, gained too
        self.transfers = transfers  # loading and unloading may be part of the move
        self.risks_check = risks_check  # tells computer players that a morale check ends the move

    def gain(self, factor: int) -> int:
        return self.extra + (factor * self.percent + 99) // 100


class March:
    """`party` is a piece and the leaders who walk with it. Passengers go along without being in it."""

    def __init__(self, party: list[int], start: int) -> None:
        self.party = party
        self.start = start
        self.pace: Pace | None = None
        self.hexes: list[int] = []
        self.told = 0  # how many of them the log has had
        self.off_road = False
        self.stopped = False
        self.transferred = False  # it has loaded or unloaded
        self.shots: list[tuple[int, int]] = []  # 13.21: who has fired at it, and in which hex

    def at_pace(self, pace: str) -> bool:
        return self.pace is not None and self.pace.id == pace

    def copy(self) -> March:
        twin = March(self.party.copy(), self.start)
        twin.pace = self.pace
        twin.hexes = self.hexes.copy()
        twin.told = self.told
        twin.off_road = self.off_road
        twin.transferred = self.transferred
        twin.stopped = self.stopped
        twin.shots = self.shots.copy()
        return twin
