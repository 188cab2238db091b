"""Minefields and wrecks, as far as a side knows them, and the hexes where hidden enemies may be."""

from hexside.systems.panzer_grenadier.rules.battle import UNKNOWN, Battle
from hexside.systems.panzer_grenadier.rules.ground import POINT
from hexside.systems.panzer_grenadier.rules.movement import allowance
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.units import FOOT, MECHANIZED, MOTORIZED
from hexside.systems.panzer_grenadier.tactics.weights import Weights

Tolls = tuple[tuple[int, float], ...]  # hexes, each with the detour that is worth making to avoid it


def speed(game: Battle, piece: Piece) -> float:
    """In clear hexes a turn, by day."""
    mobility = piece.kind.mobility if piece.kind.mobility in (MOTORIZED, MECHANIZED) else FOOT
    return allowance(game, piece, None, True) / max(POINT, game.charts.terrain["clear"].costs[mobility])


def within_a_move(game: Battle, piece: Piece, hex_: int) -> bool:
    """Whether a unit might get there this turn, if the ground were at its best."""
    if piece.hex < 0 or not piece.can_fire:
        return False
    return game.grid.distance(piece.hex, hex_) <= 2 * piece.kind.movement


def minefields(game: Battle, side: int) -> dict[int, float]:
    """Their strengths. One that is face down counts as the average of those that the scenario gives."""
    laid = game.force(1 - side).works.mines
    average = sum(laid) / len(laid) if laid else 1.0
    return {hex_: average if strength == UNKNOWN else strength for hex_, strength in game.minefields.items()}


def closed_bridges(game: Battle) -> list[int]:
    return [hex_ for hex_ in sorted(set(game.wrecks)) if game.scenario.map.is_bridge(hex_)]


def tolls(game: Battle, side: int, mobility: int, weights: Weights) -> Tolls:
    scale = 1.0 if mobility == FOOT else weights.mined_vehicle
    found = {
        h: scale * (weights.mined + weights.mine_point * s) for h, s in minefields(game, side).items() if s
    }
    for hex_ in closed_bridges(game) if mobility != FOOT else []:
        found[hex_] = found.get(hex_, 0.0) + weights.wreck
    return tuple(sorted(found.items()))


def swept_water(game: Battle, side: int, weights: Weights) -> Tolls:
    """The hexes of major rivers that the enemy's fire bears on."""
    water = [hex_ for hex_, size in enumerate(game.scenario.map.river_size) if size == "major"]
    fire = dict.fromkeys(water, 0)
    for enemy in game.army(1 - side) if water else []:
        direct = enemy.values.direct
        for hex_ in water if enemy.can_fire else []:
            if (
                direct is not None
                and game.grid.distance(enemy.hex, hex_) <= direct.range
                and game.ground.sees(enemy.hex, hex_)
            ):
                fire[hex_] += direct.strength
    crowded = {hex_: weights.bottleneck for hex_ in water if game.scenario.map.is_bridge(hex_)}
    return tuple([(h, round(weights.swept * crowded.get(h, 1.0) * fire[h])) for h in water if fire[h]])


def lairs(game: Battle, side: int) -> list[int]:
    """The zones of enemy groups that still have hidden units, less the ground that has been searched."""
    lurking = {p.counter.group for p in game.each(game.hiders) if p.side != side and p.kind.combat}
    if not lurking:
        return []
    searched = {near for p in game.army(side) for near in [p.hex, *game.grid.neighbours[p.hex]]}
    zones = {hex_ for number in lurking for hex_ in game.situation.groups[number].hexes}
    return [hex_ for hex_ in sorted(zones - searched) if game.controller(hex_) != side]
