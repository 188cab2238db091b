"""A counter in play, and an order for indirect fire."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_leader.rules.situation import Counter
from hexside.systems.panzer_leader.rules.units import Gun

WAITING: Final = 0
ON_MAP: Final = 1
AT_SEA: Final = 2
ELIMINATED: Final = 3
EXITED: Final = 4
LAID: Final = 5  # a minefield or block that has become a marker
STATUSES: Final = ("waiting", "on the map", "at sea", "eliminated", "exited", "laid")

# PL 16: an engineer's task.
CLEARING: Final = "clearing"
DEMOLISHING: Final = "demolishing"
OBSTRUCTING: Final = "obstructing"

NO_ONE: Final[list[int]] = []


def among(number: int, numbers: list[int]) -> bool:
    """Compiled, this is many times faster than `in`."""
    return any(each == number for each in numbers)


@mypyc_attr(acyclic=True)
class Piece:
    """A unit, an aircraft or a work. Lists in it are replaced, never changed."""

    def __init__(self, counter: Counter) -> None:
        self.counter: Final = counter
        self.index: Final = counter.index
        self.id: Final = counter.id
        self.side = counter.side  # a fortification changes hands (PL 15.3)
        self.kind: Final = counter.kind
        self.status: int = WAITING
        self.hex: int = NO_HEX
        self.carrier: int = NOBODY
        self.cargo: int = NOBODY
        self.inside = False  # a fortification
        self.witnesses: list[int] = NO_ONE  # PL 9.4; only `Battle.mark` adds to them
        self.witnessed: list[int] = NO_ONE  # at least all those that have it as a witness
        self.braved = False  # PL 22.21: the mines in its hex have failed against it
        self.sea_turn = 0  # PL 18.1; secret
        self.sea_hex: int = NO_HEX
        self.face_up = False  # at sea
        self.equipment: int = NOBODY  # PL 16.2: an engineer's carrier, or a carrier's engineer
        self.task = ""
        self.site: int = NO_HEX
        self.progress = 0
        self.failures = 0
        self.has_built = False  # PL 16.4
        self.load = counter.load  # PL 17.5: its bombs or rockets, until they are used
        self.bursts = 0  # of an aircraft's machine guns
        # Cleared at the end of its segment.
        self.dispersed = False
        self.fired = False
        self.fired_flak = False  # PL 17.7
        self.withheld = False  # PL 11.4; secret
        self.moved = False
        self.hexes_moved = 0
        self.carried = False  # PL 7.5: has got on or off
        self.storms: int = NO_HEX  # the one hex that it may assault all the same

    def copy(self) -> Piece:
        twin = Piece(self.counter)
        twin.side = self.side
        twin.status = self.status
        twin.hex = self.hex
        twin.carrier = self.carrier
        twin.cargo = self.cargo
        twin.inside = self.inside
        twin.witnesses = self.witnesses
        twin.witnessed = self.witnessed
        twin.braved = self.braved
        twin.sea_turn = self.sea_turn
        twin.sea_hex = self.sea_hex
        twin.face_up = self.face_up
        twin.equipment = self.equipment
        twin.task = self.task
        twin.site = self.site
        twin.progress = self.progress
        twin.failures = self.failures
        twin.has_built = self.has_built
        twin.load = self.load
        twin.bursts = self.bursts
        twin.dispersed = self.dispersed
        twin.fired = self.fired
        twin.fired_flak = self.fired_flak
        twin.withheld = self.withheld
        twin.moved = self.moved
        twin.hexes_moved = self.hexes_moved
        twin.carried = self.carried
        twin.storms = self.storms
        return twin

    @property
    def name(self) -> str:
        return self.counter.name

    @property
    def aboard(self) -> bool:
        return self.carrier != NOBODY

    def turn_face_up(self) -> None:
        """PL 3.2, step 9."""
        self.dispersed = self.fired = self.fired_flak = self.withheld = self.moved = self.carried = False
        self.hexes_moved = 0

    def drop_task(self) -> None:
        self.task = ""
        self.site = NO_HEX
        self.progress = self.failures = 0


class Plot:
    """PL 11.2. `observers` has the hex that each stood in, or is None for fire that needs none.

    `bridge` is the temporary bridge that it is aimed at, if any. Never changed.
    """

    def __init__(
        self, side: int, gun: Gun, hex_: int, bridge: int, due: int, observers: dict[int, int] | None
    ) -> None:
        self.side = side
        self.gun = gun
        self.hex = hex_
        self.bridge = bridge
        self.due = due
        self.observers = observers

    def without(self, observer: int) -> Plot:
        if self.observers is None or observer not in self.observers:
            return self
        left = {index: hex_ for index, hex_ in self.observers.items() if index != observer}
        return Plot(self.side, self.gun, self.hex, self.bridge, self.due, left)
