"""Air strikes: each is made once, so it waits for a good target while there is daylight to wait in."""

from hexside.engine.decisions import NOBODY, Action
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules import aircraft, shooting
from hexside.systems.panzer_grenadier.rules.attacks import DIRECT
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.units import AircraftType
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook
from hexside.systems.panzer_grenadier.tactics.plans import Plan


def strike_worth(game: Battle, outlook: Outlook, type_: AircraftType, target: Action) -> float:
    vehicle = None if target.piece == NOBODY else game.pieces[target.piece]
    hex_ = target.hex if vehicle is None else vehicle.hex
    attack = aircraft.attack_on(outlook.mission.side, type_, hex_, vehicle)
    chance = sum([aircraft.finds(game, attack, roll) for roll in range(1, 7)]) / 6
    return chance * outlook.harm.of(game, shooting.rate(game, attack)) * outlook.mission.stake(hex_)


def best_strike(game: Battle, outlook: Outlook) -> Plan | None:
    side, best = outlook.mission.side, None
    for sortie in game.force(side).support.sorties:
        if aircraft.unready(game, sortie) is not None:
            continue
        type_ = aircraft.type_of(game, sortie)
        least = _worth_waiting_for(game, outlook, type_)
        for target in aircraft.targets(game, side, type_):
            worth = strike_worth(game, outlook, type_, target)
            if worth > least and (best is None or worth > best.worth):
                best = Plan([f"fly {sortie.id}", target.text], [], worth)
    return best


def _worth_waiting_for(game: Battle, outlook: Outlook, type_: AircraftType) -> float:
    """About what it does to a platoon in the open; nothing in the last two turns of daylight."""
    weights, dark = outlook.weights, game.situation.conditions.dark
    later = len([turn for turn in range(game.turn + 1, game.scenario.turns + 1) if turn not in dark])
    column = game.charts.direct.column(max(1, type_.direct))
    soft = [p for p in game.pieces if p.side != outlook.mission.side and p.fights and not p.kind.afv]
    usual = total([outlook.harm.alone(DIRECT, column, piece) for piece in soft]) / max(1, len(soft))
    return weights.air_target * usual * max(0.0, min(1.0, (later - 1) / weights.air_patience))
