"""11.0: anti-tank fire."""

from typing import Final

from hexside.engine.decisions import Refusal
from hexside.engine.events import Modifier
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, Attack, Rating
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.fire import NO_ENEMY, cannot_fire, is_crossing, unarmed
from hexside.systems.panzer_grenadier.rules.pieces import STATES, Piece
from hexside.systems.panzer_grenadier.rules.spotting import fails_to_spot
from hexside.systems.panzer_grenadier.rules.units import halved

NO_ANTI_TANK: Final = Refusal("has no anti-tank value", "2.1")
NOT_A_VEHICLE: Final = Refusal("can use anti-tank fire only against a vehicle", "11.1")
INTO_ASSAULT: Final = Refusal("cannot fire into an assault hex", "11.1")


def efficient(unit: Piece) -> bool:
    return unit.counter.efficient and unit.kind.afv and unit.full  # 11.2


def refusal(game: Battle, unit: Piece, target: Piece) -> Refusal | None:
    fire = unit.values.anti_tank
    if fire is None:
        return unarmed(unit) or NO_ANTI_TANK
    if target.side == unit.side or target.hex < 0 or target.hidden:
        return NO_ENEMY
    if not target.kind.vehicle:
        return NOT_A_VEHICLE
    refused = cannot_fire(game, unit, target.hex, fire.long_range)
    if refused is not None:
        return refused
    return INTO_ASSAULT if game.is_assault_hex(target.hex) else fails_to_spot(game, unit, target.hex)


def shot(unit: Piece, target: Piece) -> Attack:
    attack = Attack(ANTI_TANK, unit.side, [unit.index], target.hex)
    attack.targets = [target.index]
    return attack


def crossfire(game: Battle, unit: Piece, target: Piece) -> bool:
    for earlier_target, hex_, firer, source in game.shots_at_armour:
        same_target = earlier_target == target.index and hex_ == target.hex
        if same_target and firer != unit.index and game.grid.wide_angle(hex_, source, unit.hex):
            return True
    return False


def _add_gun(game: Battle, rating: Rating, unit: Piece, target: Piece) -> None:
    fire = unit.values.anti_tank
    assert fire is not None
    far = game.grid.distance(unit.hex, target.hex) > fire.range
    halvings = (["long range, 11.3"] if far else []) + ([STATES[unit.state]] if unit.state else [])
    label = f"Anti-tank strength ({'; '.join(halvings)})" if halvings else "Anti-tank strength"
    rating.add(label, unit.effective(halved(fire.strength) if far else fire.strength))


def rate(game: Battle, attack: Attack) -> Rating:
    modifier, levels = game.charts.modifier, game.scenario.map.levels
    rating = Rating(attack, game.charts.anti_tank, "11.1")
    target = game.pieces[attack.targets[0]]
    lower = crossed = adjacent = False
    if attack.aircraft is not None:
        rating.rule = "15.2"
        rating.add("Anti-tank strength", attack.aircraft.anti_tank)
    else:
        unit = game.pieces[attack.firers[0]]
        _add_gun(game, rating, unit, target)
        lower, crossed = levels[unit.hex] < levels[target.hex], crossfire(game, unit, target)
        adjacent = game.grid.distance(unit.hex, target.hex) == 1
    rating.modifiers.append(Modifier("armour", -target.kind.armour, "11.1"))
    rating.modifiers += game.ground.terrain[target.hex].modifiers["anti_tank"]
    for name, applies in (
        ("anti_tank.hill", game.ground.hill[target.hex] and lower),
        ("anti_tank.crossing", is_crossing(target)),
        ("anti_tank.crossfire", crossed),
        ("anti_tank.opportunity", attack.opportunity),
        ("anti_tank.adjacent", adjacent),
        ("anti_tank.dug_in", target.dug_in),
        ("anti_tank.smoke", target.hex in game.smoke),
        ("anti_tank.night", game.night),
    ):
        if applies:
            rating.modifiers.append(modifier[name])
    rating.add_switches(game)
    return rating
