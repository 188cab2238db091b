"""The pieces that act in a segment."""

from typing import Final

from hexside.systems.panzer_leader.rules.situation import Counter, Group
from hexside.systems.panzer_leader.rules.units import UNIT


class Band:
    """Never changed. Its lists keep the order of `members`, and depend only on the order of battle."""

    def __init__(self, members: list[int], counters: list[Counter], groups: list[Group]) -> None:
        self.members = members
        self.units = [index for index in members if counters[index].kind.sort == UNIT]
        self.engineers = [index for index in self.units if counters[index].kind.engineer]
        self.artillery = [index for index in self.units if counters[index].kind.indirect]
        self.reinforcements = [index for index in self.units if groups[counters[index].group].turn]
        among = bytearray(len(counters))
        for index in members:
            among[index] = 1
        self._among = bytes(among)

    def has(self, piece: int) -> bool:
        return piece < len(self._among) and self._among[piece] == 1


NO_BAND: Final = Band([], [], [])
