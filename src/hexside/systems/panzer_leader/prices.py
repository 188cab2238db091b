"""What each unit is worth."""

from hexside.files.documents import Document
from hexside.systems.panzer_leader.rules.units import GUN, UnitType
from hexside.systems.panzer_leader.schema.units import build_armies
from hexside.systems.prices import Price, Prices, points_for

_USEFUL_RANGE = 8  # little is seen from farther off
_CLOSE_ASSAULT = 1.5


def prices(units: Document, source: str, blitz: bool) -> Prices:
    return {
        id_: {name: Price(sum(kind.loads.values())) for name, kind in army.aircraft.items()}
        | {name: _unit(kind, blitz) for name, kind in army.types.items()}
        for id_, army in build_armies(units, source).items()
    }


def _unit(kind: UnitType, blitz: bool) -> Price:
    fire = kind.attack * (min(kind.range, _USEFUL_RANGE) + 4) / 6
    fire *= _CLOSE_ASSAULT if kind.assaults else 1
    staying = kind.defence * (0.5 if kind.mobility == GUN else 1)
    piercing = kind.attack * {"A": 2, "H": 1}.get(kind.weapon, 0)  # PL 10.4, at odds of 1-1
    count = int(blitz or not kind.soft_transport)  # PL 21.0c and 22.24
    return Price(points_for(fire, staying), count, kind.defence if kind.armoured else 0, piercing)
