"""1.2 and 2.1: what is printed on a counter."""

from typing import Final

FOOT: Final = 0
MOTORIZED: Final = 1
MECHANIZED: Final = 2
WAGON: Final = 3
TOWED: Final = 4
MOBILITIES: Final = ("foot", "motorized", "mechanized", "wagon", "towed")

RANKS: Final = ("CPL", "SGT", "LT", "CAPT", "MAJ", "LTC", "COL")
MAJOR: Final = 4
NO_RANK: Final = -1


def halved(value: int) -> int:
    return (value + 1) // 2  # 1.2: fractions round up


class Fire:
    def __init__(self, strength: int, range_: int) -> None:
        self.strength = strength
        self.range = range_
        self.long_range = range_ + halved(range_) if strength >= 2 else range_  # 11.3, for anti-tank fire


class FireValues:
    """One side of a counter."""

    def __init__(self, direct: Fire | None, bombard: Fire | None, anti_tank: Fire | None) -> None:
        self.direct = direct
        self.bombard = bombard
        self.anti_tank = anti_tank
        self.armed = direct is not None or bombard is not None or anti_tank is not None
        self.gun_range = max(
            0 if direct is None else direct.range, 0 if anti_tank is None else anti_tank.long_range
        )


UNARMED: Final = FireValues(None, None, None)


class PieceType:
    """A kind of unit or leader. `values[n]` is its counter with n steps left."""

    def __init__(
        self,
        id_: str,
        name: str,
        class_: str,
        symbol: str,
        values: list[FireValues],
        movement: int,
        mobility: int,
        armour: int = 0,
        open_top: bool = False,
        rank: int = NO_RANK,
    ) -> None:
        self.id = id_
        self.name = name
        self.class_ = class_
        self.symbol = symbol
        self.values = values
        self.steps = len(values) - 1
        self.movement = movement
        self.mobility = mobility
        self.armour = armour
        self.open_top = open_top
        self.rank = rank
        self.kommissar = class_ == "kommissar"
        self.leader = class_ in ("leader", "cavalry-leader", "kommissar")
        self.cavalry_leader = class_ == "cavalry-leader"
        self.headquarters = class_ == "headquarters"
        self.officer = self.leader and not self.kommissar
        self.combat = values[-1].armed
        self.bombards = any(side.bombard is not None for side in values)
        self.gun_range = max([side.gun_range for side in values])
        self.engineer = class_ == "engineer"
        self.infantry = class_ in ("infantry", "machine-gun", "engineer")
        self.cavalry = class_ == "cavalry"
        self.weapon = class_ in ("mortar", "gun", "anti-aircraft-gun")
        self.tank = class_ in ("tank", "assault-gun")
        self.armoured_car = class_ == "armoured-car"
        self.apc = class_ == "carrier"
        self.afv = self.tank or self.armoured_car or self.apc
        self.transport = class_ in ("truck", "wagon", "carrier")
        self.stacks_as_transport = self.transport or self.headquarters  # 4.1, 15.1
        self.anti_aircraft = class_ == "anti-aircraft-gun"
        self.vehicle = self.afv or self.transport
        self.fires_overhead = class_ in ("machine-gun", "anti-aircraft-gun")  # 10.1
        self.rides = mobility in (FOOT, TOWED) and class_ not in ("cavalry", "cavalry-leader")  # 5.6
        self.assaults = self.combat and not self.weapon  # 12.1
        self.follows_officers = not self.afv or self.apc  # 3.3, 6.5
        self.loss_weight = 2 if self.tank else 1 if self.combat or self.headquarters else 0  # 3.0


class AircraftType:
    """15.2: a strength of 0 is a kind of fire that it lacks."""

    def __init__(self, name: str, direct: int, anti_tank: int) -> None:
        self.name = name
        self.direct = direct
        self.anti_tank = anti_tank


class LeaderValues:
    def __init__(self, morale: int, fire_bonus: int, morale_bonus: int) -> None:
        self.morale = morale
        self.fire_bonus = fire_bonus
        self.morale_bonus = morale_bonus
        self.heroic = fire_bonus >= 2 and morale_bonus >= 2  # 6.73
        self.text = f"{morale}-{fire_bonus}-{morale_bonus}"


NO_LEADER: Final = LeaderValues(0, 0, 0)
