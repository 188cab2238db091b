"""A unit or leader in play."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_grenadier.rules.situation import Counter
from hexside.systems.panzer_grenadier.rules.units import NO_LEADER, FireValues, LeaderValues, halved

GOOD_ORDER: Final = 0
DISRUPTED: Final = 1
DEMORALIZED: Final = 2
STATES: Final = ("good order", "disrupted", "demoralized")

# A piece's part in the running activation.
NO_ROLE: Final = 0
MOVING: Final = 1
FIRING: Final = 2
SECOND_SHOT: Final = 3  # 11.2
HELPING: Final = 4  # 14.4: has helped a recovery, and may help more
WALKED: Final = 5  # 5.6: has moved, and may still be loaded
LEAVING: Final = 6  # 12.12
STAYING: Final = 7  # 12.12: stays in an assault hex, and may still unload
ROLES: Final = ("", "moving", "firing", "second shot", "helping", "walked", "leaving", "staying")

ELIMINATED: Final = 0
NO_ONE: Final[list[int]] = []


def condition(steps: int, state: int) -> int:
    """Steps and morale state as one small number, as combat and its odds pass them round."""
    return steps * 3 + state if steps > 0 else ELIMINATED


def steps_of(condition_: int) -> int:
    return condition_ // 3


def state_of(condition_: int) -> int:
    return condition_ % 3


def waiting_stack(group: int, number: int) -> int:
    """16.5: the place of a reinforcement stack. Such places lie below NO_HEX, each next to the next."""
    return -1000 * (group + 1) - number


def stack_number(place: int) -> int:
    return -place % 1000


@mypyc_attr(acyclic=True)
class Piece:
    def __init__(self, index: int, counter: Counter) -> None:
        self.index = index
        self.counter = counter
        self.id = counter.id
        self.side = counter.side
        self.kind = counter.kind
        self.hex: int = NO_HEX  # or a waiting stack
        self.steps = counter.steps
        self.state: int = GOOD_ORDER
        self.exited = False
        self.merged = False  # 17.1: has gone into another unit
        self.hidden = False  # 16.6; in the enemy's picture it then has no hex
        self.carrier: int = NOBODY
        self.leader: LeaderValues = NO_LEADER
        self.tank_leader = False
        self.dug_in = False
        self.dug_on = 0  # 16.2: the turn of the first of the two activations
        self.spotted = False
        self.bank: int = NO_HEX  # 5.73: the hex from which it went into the river
        # Cleared each turn.
        self.acted = False
        self.moved = False
        self.ferrying = False  # 5.73: has helped a crossing, so stays put
        self.direct_shots = 0  # of opportunity fire; for a leader, those that he has helped
        self.anti_tank_shots = 0
        # Cleared each segment.
        self.role: int = NO_ROLE
        self.led = False
        self.led_by: list[int] = NO_ONE  # the activated leaders who reach it; replaced, never changed
        self.spent = 0
        self.off_road = False  # 5.5: has walked or ridden off the road

    def copy(self) -> Piece:
        return self.copy_to(Piece(self.index, self.counter))

    def copy_to(self, twin: Piece) -> Piece:
        twin.hex = self.hex
        twin.steps = self.steps
        twin.state = self.state
        twin.exited = self.exited
        twin.merged = self.merged
        twin.hidden = self.hidden
        twin.carrier = self.carrier
        twin.leader = self.leader
        twin.tank_leader = self.tank_leader
        twin.dug_in = self.dug_in
        twin.dug_on = self.dug_on
        twin.spotted = self.spotted
        twin.bank = self.bank
        twin.acted = self.acted
        twin.moved = self.moved
        twin.ferrying = self.ferrying
        twin.direct_shots = self.direct_shots
        twin.anti_tank_shots = self.anti_tank_shots
        twin.role = self.role
        twin.led = self.led
        twin.led_by = self.led_by
        twin.spent = self.spent
        twin.off_road = self.off_road
        return twin

    @property
    def name(self) -> str:
        return self.counter.name

    @property
    def values(self) -> FireValues:
        return self.kind.values[self.steps]

    @property
    def aboard(self) -> bool:
        return self.carrier != NOBODY

    @property
    def full(self) -> bool:
        return self.steps == self.kind.steps

    @property
    def condition(self) -> int:
        return condition(self.steps, self.state)

    @property
    def morale(self) -> int:
        """Current morale, without any leader's bonus (14.3)."""
        return self.printed_morale(self.full) - (1 if self.state == DEMORALIZED else 0)

    @property
    def fights(self) -> bool:
        """A combat unit that is not a passenger."""
        return self.kind.combat and self.carrier == NOBODY and self.steps > 0

    @property
    def holds_its_hex(self) -> bool:
        return (self.kind.combat or (self.kind.headquarters and self.aboard)) and not self.hidden

    @property
    def can_fire(self) -> bool:
        return self.hex >= 0 and self.fights and self.state != DEMORALIZED

    def printed_morale(self, full: bool) -> int:
        if self.kind.leader:
            return self.leader.morale
        return self.counter.morale if full else self.counter.reduced_morale

    def effective(self, strength: int) -> int:
        """7.3 and 12.13: half when disrupted, a quarter when demoralized."""
        if self.state == GOOD_ORDER:
            return strength
        return halved(strength) if self.state == DISRUPTED else (strength + 3) // 4
