"""10.0: direct fire."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.board.lines import between
from hexside.engine.decisions import Refusal
from hexside.systems.panzer_grenadier.rules.attacks import Attack, Rating
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.fire import add_leader, add_target_modifiers, cannot_fire, unarmed
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.spotting import fails_to_spot

NO_DIRECT_FIRE: Final = Refusal("has no direct fire value", "2.1")
INTO_ASSAULT: Final = Refusal("cannot fire into an assault hex", "10.4")
FRIENDS_IN_THE_WAY: Final = Refusal("would fire through friendly units", "10.1")


def refusal(game: Battle, unit: Piece, hex_: int) -> Refusal | None:
    fire = unit.values.direct
    if fire is None:
        return unarmed(unit) or NO_DIRECT_FIRE
    refused = cannot_fire(game, unit, hex_, fire.range)
    if refused is not None:
        return refused
    if game.is_assault_hex(hex_):
        return INTO_ASSAULT
    return fails_to_spot(game, unit, hex_) or (
        FRIENDS_IN_THE_WAY if masked(game, unit, unit.hex, hex_) else None
    )


def masked(game: Battle, unit: Piece, source: int, target: int) -> bool:
    """10.1: whether friends stand in the way, were the unit to fire from `source`."""
    if unit.kind.fires_overhead or game.grid.distance(source, target) < 2:
        return False
    above = max(game.ground.height[source], game.ground.height[target])
    for first, second in between(game.grid, source, target):
        if _in_the_way(game, unit, first, above) and _in_the_way(game, unit, second, above):
            return True
    return False


def _in_the_way(game: Battle, unit: Piece, hex_: int, above: int) -> bool:
    if hex_ == NO_HEX or hex_ not in game.stacks or game.ground.height[hex_] < above:
        return False
    return any(not (p.kind.leader or p.kind.afv or p.aboard or p is unit) for p in game.at(hex_, unit.side))


def rate(game: Battle, attack: Attack) -> Rating:
    charts, levels = game.charts, game.scenario.map.levels
    rating = Rating(attack, charts.direct, "13.1" if attack.opportunity else "10.2")
    rating.least_shift = charts.least_direct_shift
    rating.most_shift = charts.most_direct_shift
    units = attack.units(game)
    for unit in units:
        fire = unit.values.direct
        rating.add_unit(unit, 0 if fire is None else fire.strength)
    add_leader(rating, attack.leaders(game), units)
    if attack.aircraft is not None:  # 15.2: it is at no range, and never lower
        rating.rule = "15.2"
        rating.add(attack.aircraft.name, attack.aircraft.direct)
    farthest = max([game.grid.distance(unit.hex, attack.hex) for unit in units] or [0])
    if farthest == 1:
        rating.modifiers.append(charts.modifier["direct.adjacent"])
    elif farthest >= 3:
        rating.modifiers.append(charts.modifier["direct.distant"])
    if attack.opportunity:
        rating.modifiers.append(charts.modifier["direct.opportunity"])
    if (
        units
        and game.ground.hill[attack.hex]
        and all(levels[unit.hex] < levels[attack.hex] for unit in units)
    ):
        rating.modifiers.append(charts.modifier["direct.hill"])
    add_target_modifiers(game, rating, "direct")
    rating.add_switches(game)
    return rating
