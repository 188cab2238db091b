"""An attack as it is declared, and as it is rated. Never changed."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from hexside.engine.events import Modifier, net
from hexside.systems.panzer_leader.rules.charts import on_table
from hexside.systems.panzer_leader.rules.units import Gun

DIRECT: Final = "direct"
OPPORTUNITY: Final = "opportunity"
INDIRECT: Final = "indirect"
OVERRUN: Final = "overrun"
ASSAULT: Final = "assault"
AIR: Final = "air"
ANTI_AIRCRAFT: Final = "anti-aircraft"
MINES: Final = "mines"

RULES: Final = {
    DIRECT: "PL 10.1",
    OPPORTUNITY: "PL 10.1",
    INDIRECT: "PL 11.6",
    OVERRUN: "PL 13.6",
    ASSAULT: "PL 14.3",
    AIR: "PL 17.6",
    ANTI_AIRCRAFT: "PL 17.7",
    MINES: "PL 15.1",
}


@mypyc_attr(acyclic=True)
class Attack:
    """`targets` are pieces: a fortification stands for its garrison, and a carrier for its passenger too.

    Against a sea hex there are none, since the unit there may be face down. Indirect fire is shared
    between `shares` counters.
    """

    def __init__(
        self,
        kind: str,
        side: int,
        hex_: int,
        targets: list[int],
        guns: list[Gun],
        shares: int = 1,
        rule: str = "",
    ) -> None:
        self.kind = kind
        self.side = side
        self.hex = hex_
        self.targets = targets
        self.guns = guns
        self.shares = shares
        self.rule: str = rule or RULES[kind]

    def by(self, guns: list[Gun]) -> Attack:
        return Attack(self.kind, self.side, self.hex, self.targets, guns, self.shares, self.rule)

    def on(self, targets: list[int]) -> Attack:
        return Attack(self.kind, self.side, self.hex, targets, self.guns, self.shares, self.rule)


class Factor:
    """A strength is multiplied by `halves` and divided by two."""

    def __init__(self, label: str, halves: int, rule: str) -> None:
        self.label = label
        self.halves = halves
        self.rule = rule


def multiplied(strength: int, factors: list[Factor]) -> int:
    for factor in factors:
        strength = strength * factor.halves // 2
    return strength


class Term:
    """One firer's or defender's part: its printed strength, what changed it, and the eighths that result."""

    def __init__(self, name: str, printed: int, factors: list[Factor], value: int) -> None:
        self.name = name
        self.printed = printed
        self.factors = factors
        self.value = value


class Rating:
    """`strength` and `defence` are in eighths. `base` is the column of the odds before any shift."""

    def __init__(
        self,
        attack: Attack,
        armoured: bool,
        firers: list[Term],
        defenders: list[Term],
        strength: int,
        defence: int,
        base: int,
        shifts: list[Modifier],
        modifiers: list[Modifier],
    ) -> None:
        self.attack = attack
        self.armoured = armoured
        self.firers = firers
        self.defenders = defenders
        self.strength = strength
        self.defence = defence
        self.base = base
        self.shifts = shifts
        self.modifiers = modifiers
        self.column = on_table(base + net(shifts))


class SecondChance:
    """If one die shows `needed` or less, the attack's roll counts as `becomes`."""

    def __init__(self, purpose: str, who: str, name: str, needed: int, becomes: int, rule: str) -> None:
        self.purpose = purpose
        self.who = who
        self.name = name
        self.needed = needed
        self.becomes = becomes
        self.rule = rule
