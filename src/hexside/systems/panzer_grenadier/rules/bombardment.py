"""9.0: bombardment, from the map and from off it."""

from collections.abc import Iterator
from typing import Final

from hexside.engine.decisions import Refusal
from hexside.systems.panzer_grenadier.rules.attacks import Attack, Rating
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.fire import NO_ENEMY, add_target_modifiers, cannot_fire, unarmed
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, Piece
from hexside.systems.panzer_grenadier.rules.situation import Increment
from hexside.systems.panzer_grenadier.rules.spotting import fails_to_spot, spotted_hexes

MOST_INCREMENTS: Final = 3
NO_BOMBARDMENT: Final = Refusal("has no bombardment value", "2.1")
UNSPOTTED: Final = Refusal("does not spot that hex, and no leader spots it either", "9.1")
NO_OBSERVER: Final = Refusal("needs an undemoralized leader who spots that hex", "9.1")
SPENT: Final = Refusal("has been used this turn", "9.2")


def may_spot(game: Battle, leader: Piece, gun: str) -> bool:
    """Whether the scenario lets this leader spot for that unit or increment."""
    allowed = game.force(leader.side).support.spotters.get(gun)
    return leader.kind.officer and (allowed is None or leader.id in allowed)


def _wrong_spotter(game: Battle, side: int, gun: str) -> Refusal:
    index = game.scenario.piece_index
    allowed = [game.pieces[index[id_]].name for id_ in game.force(side).support.spotters[gun]]
    who = f"only {' or '.join(allowed)}" if allowed else "no leader"
    return Refusal(f"lacks a spotter for that hex: in this scenario {who} may spot for it", "9.1")


def observes(game: Battle, leader: Piece, hex_: int) -> bool:
    if leader.state == DEMORALIZED or leader.hex == hex_:
        return leader.state != DEMORALIZED
    return fails_to_spot(game, leader, hex_) is None and not game.is_assault_hex(leader.hex)


def barred(game: Battle, leader: Piece, gun: str) -> Refusal | None:
    """Why he cannot spot for that unit or increment, whatever he sees."""
    refused = None if may_spot(game, leader, gun) else _wrong_spotter(game, leader.side, gun)
    for switch in game.hooks.bars_spotter:
        refused = switch.bars_spotter(game, leader, gun) or refused
    return refused


def spotters_for(game: Battle, side: int, gun: str) -> list[Piece]:
    officers = game.officers(side)
    if not game.hooks.bars_spotter and gun not in game.force(side).support.spotters:
        return officers
    return [leader for leader in officers if barred(game, leader, gun) is None]


def off_board_targets(game: Battle, side: int, increments: list[Increment]) -> Iterator[int]:
    """The hexes that they could fire at together, in no order."""
    for hex_ in spotted_hexes(game, spotters_for(game, side, increments[-1].id), game.exposed(1 - side)):
        if off_board_refusal(game, side, increments, hex_) is None:
            yield hex_


def has_a_target(game: Battle, side: int, increments: list[Increment]) -> bool:
    return next(off_board_targets(game, side, increments), None) is not None


def unobserved(game: Battle, side: int, gun: str, hex_: int, nobody: Refusal) -> Refusal | None:
    """9.1: why no leader spots the hex for this unit or increment; `nobody` if none sees it at all."""
    refused = nobody
    for leader in game.officers(side):
        if observes(game, leader, hex_):
            objection = barred(game, leader, gun)
            if objection is None:
                return None
            refused = objection
    return refused


def unspotted(game: Battle, unit: Piece, hex_: int) -> Refusal | None:
    return unobserved(game, unit.side, unit.id, hex_, UNSPOTTED) if fails_to_spot(game, unit, hex_) else None


def refusal(game: Battle, unit: Piece, hex_: int) -> Refusal | None:
    fire = unit.values.bombard
    if fire is None:
        return unarmed(unit) or NO_BOMBARDMENT
    return cannot_fire(game, unit, hex_, fire.range) or unspotted(game, unit, hex_)


def unready(game: Battle, increment: str) -> Refusal | None:
    for switch in game.hooks.bars_increment:
        refused = switch.bars_increment(game, increment)
        if refused is not None:
            return refused
    return SPENT if increment in game.artillery_fired else None


def ready_increments(game: Battle, side: int) -> list[Increment]:
    return [increment for increment in game.force(side).artillery if unready(game, increment.id) is None]


def off_board_refusal(game: Battle, side: int, increments: list[Increment], hex_: int) -> Refusal | None:
    if not game.occupies(1 - side, hex_):
        return NO_ENEMY
    for increment in increments:
        refused = unobserved(game, side, increment.id, hex_, NO_OBSERVER)
        if refused is not None:
            return refused
    return None


def endangered(game: Battle, attack: Attack) -> list[int]:
    """9.5: the hexes next to the target that hold the firer's own units, but for those firing."""
    firing = [unit.hex for unit in attack.units(game)]
    return [
        hex_
        for hex_ in sorted(game.grid.neighbours[attack.hex])
        if hex_ not in firing and any(not piece.kind.leader for piece in game.exposed_at(hex_, attack.side))
    ]


def on_each_side(game: Battle, attack: Attack) -> list[Attack]:
    """9.5: in an assault hex the shells are rolled for against each side."""
    attacks = [attack]
    if game.occupies(1 - attack.victim, attack.hex):
        attacks.append(attack.copy())
        attacks[1].victim = 1 - attack.victim
    return attacks


def rate(game: Battle, attack: Attack) -> Rating:
    charts = game.charts
    friendly = attack.stray or attack.victim == attack.side
    rating = Rating(attack, charts.bombardment, "9.5" if friendly else "9.4")
    if attack.stray:
        rating.add("friendly fire", charts.friendly_fire_strength)
    for increment in attack.increments:
        rating.add("off-board", increment.strength)
    units = attack.units(game)
    for unit in units:
        fire = unit.values.bombard
        rating.add_unit(unit, 0 if fire is None else fire.strength)
    if units and not any(fails_to_spot(game, unit, attack.hex) for unit in units):
        rating.modifiers.append(charts.modifier["bombardment.self_spotted"])
    add_target_modifiers(game, rating, "bombardment")
    rating.add_switches(game)
    return rating
