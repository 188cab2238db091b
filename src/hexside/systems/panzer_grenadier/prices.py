"""What each unit is worth."""

from hexside.files.documents import Document
from hexside.systems.panzer_grenadier.rules.units import TOWED, AircraftType, Fire, PieceType
from hexside.systems.panzer_grenadier.schema.units import build_nations
from hexside.systems.prices import Price, Prices, points_for

_LEADER = 8
_USEFUL_RANGE = 9  # little is seen from farther off


def prices(units: Document, source: str) -> Prices:
    return {
        id_: {name: _sortie(kind) for name, kind in nation.aircraft.items()}
        | {name: _piece(kind) for name, kind in nation.types.items()}
        for id_, nation in build_nations(units, source).items()
    }


def _weight(fire: Fire | None) -> float:
    return fire.strength * (min(fire.range, _USEFUL_RANGE) + 3) / 6 if fire else 0


def _piece(kind: PieceType) -> Price:
    if kind.leader:
        return Price(_LEADER)
    full = kind.values[-1]
    fire = _weight(full.direct) + _weight(full.bombard) / 3 + _weight(full.anti_tank)
    armour = kind.armour + 1 if kind.afv else 0
    staying = kind.steps * (0.6 if kind.mobility == TOWED else 1 + armour / 3)
    piercing = full.anti_tank.strength + 1 if full.anti_tank else 0  # an even roll of 10 costs a step
    return Price(points_for(fire, staying), kind.steps * kind.loss_weight, armour, piercing)


def _sortie(kind: AircraftType) -> Price:
    return Price((kind.direct + 3 * kind.anti_tank) // 2)
