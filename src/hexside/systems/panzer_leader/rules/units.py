"""PL 2: what is printed on a counter. Shared between games, never changed."""

from __future__ import annotations

from sys import intern
from typing import Final

# PL 2.5: ways of moving.
FOOT: Final = 0
GUN: Final = 1
TRUCK: Final = 2
VEHICLE: Final = 3
CAVALRY: Final = 4
MOBILITIES: Final = ("foot", "gun", "truck", "vehicle", "cavalry")

# What a counter is.
UNIT: Final = "unit"
AIRCRAFT: Final = "aircraft"
MINEFIELD: Final = "minefield"
BLOCK: Final = "block"
FORT: Final = "fortification"
PONTOON: Final = "bridge"

# What it carries.
NOTHING: Final = 0
ANY_LOAD: Final = 1
INFANTRY_ONLY: Final = 2
RIDERS: Final = 3

# How it comes ashore.
IN_CRAFT: Final = 0
SWIMMING: Final = 1
SUBMERGED: Final = 2

EIGHTHS: Final = 8  # strengths are kept in these, since three halvings can meet (PL 10.6)
_VULGAR: Final = ("", "⅛", "¼", "⅜", "½", "⅝", "¾", "⅞")


def figure(eighths: int) -> str:
    whole, part = eighths // EIGHTHS, eighths % EIGHTHS
    return f"{whole if whole or not part else ''}{_VULGAR[part]}"


def points(halves: int) -> str:
    """Movement points are kept in halves."""
    return figure(halves * 4)


class UnitType:
    """`printed` is the weapon class as the counter has it, and `flags` are those of PL 23."""

    def __init__(
        self,
        id_: str,
        name: str,
        symbol: str,
        sort: str = UNIT,
        attack: int = 0,
        printed: str = "-",
        range_: int = 0,
        starred: bool = False,
        defence: int = 0,
        movement: int = 0,
        armoured: bool = False,
        mobility: int = GUN,
        flags: frozenset[str] = frozenset(),
        loads: dict[str, int] | None = None,
    ) -> None:
        self.id = id_
        self.name = name
        self.symbol = symbol
        self.sort = intern(sort)  # it is compared very often
        self.attack = attack
        self.printed = printed
        self.range = range_
        self.starred = starred
        self.defence = defence
        self.movement = movement
        self.armoured = armoured
        self.mobility = mobility
        self.flags = flags
        self.loads: dict[str, int] = loads or {}  # PL 17.5: an aircraft's strength with each weapon
        self.weapon = printed.strip("C()-") if attack else ""
        self.reach = range_ * 2 if starred else range_  # PL 2.3
        self.vehicle = mobility in (TRUCK, VEHICLE)
        self.carrier = printed.startswith("C")
        self.infantry = mobility == FOOT and printed == "I"
        self.soft_transport = self.carrier and not armoured
        self.portable = sort == UNIT and mobility in (FOOT, GUN)
        self.carries: int = ANY_LOAD if self.carrier else RIDERS if "Ci" in flags else NOTHING
        self.heavy = "Hv" in flags
        self.indirect = "IF" in flags
        self.engineer = "ENG" in flags
        self.assaults = "CA" in flags or "CAs" in flags
        self.overruns = "OR" in flags or "ORs" in flags
        # A switch may change these in a copy, and then names itself in `refitted`.
        self.size = 1
        self.slope_cost = 0
        self.afloat: int = SWIMMING if "SWIM" in flags else IN_CRAFT
        self.sinks_on = 0
        self.refitted = ""

    def copy(self) -> UnitType:
        twin = UnitType(
            self.id,
            self.name,
            self.symbol,
            self.sort,
            self.attack,
            self.printed,
            self.range,
            self.starred,
            self.defence,
            self.movement,
            self.armoured,
            self.mobility,
            self.flags,
            self.loads,
        )
        twin.carries = self.carries
        twin.size = self.size
        twin.slope_cost = self.slope_cost
        twin.afloat = self.afloat
        twin.sinks_on = self.sinks_on
        twin.refitted = self.refitted
        return twin


class Gun:
    """What one firer brings to an attack. `word` names it in actions.

    One that is no piece comes from off the map, by the switch that `rule` names.
    """

    def __init__(self, piece: int, word: str, name: str, attack: int, weapon: str, rule: str = "") -> None:
        self.piece = piece
        self.word = word
        self.name = name
        self.attack = attack
        self.weapon = weapon
        self.rule = rule
        self.lobbed = False  # PL 22.17: indirect fire that joins direct fire
