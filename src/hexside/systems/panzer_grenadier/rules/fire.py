"""7.2, 7.5 and 6.4: what direct fire, bombardment and anti-tank fire have in common."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Refusal
from hexside.engine.events import Modifier
from hexside.systems.panzer_grenadier.rules.attacks import Attack, Rating
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.entrenchments import entrenched, replaces_terrain
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.stacking import crowded

OFF_THE_MAP: Final = Refusal("is not on the map", "16.5")
NO_FIRE_VALUE: Final = Refusal("has no fire value", "2.1")
PASSENGER: Final = Refusal("cannot fire while it is carried", "5.6")
BROKEN: Final = Refusal("is demoralized, and cannot fire", "14.3")
IN_ASSAULT: Final = Refusal("is in an assault hex, where it can attack only by assault", "12.5")
NO_ENEMY: Final = Refusal("has no enemy to attack in that hex", "7.2")
OUT_OF_RANGE: Final = Refusal("is out of range", "7.2")
ONE_LEADER: Final = Refusal("cannot join: an attack has one leader at most", "6.42")
NO_BONUS: Final = Refusal("has no fire bonus to give", "6.4")
UNFIT_LEADER: Final = Refusal("is in no state to direct fire", "6.42")
SHAKEN_LEADER: Final = Refusal("cannot join: only a leader in good order combines hexes", "6.4")
APART: Final = Refusal("is in another hex, and only a leader with a fire bonus can combine hexes", "6.4")
TOO_MANY_HEXES: Final = Refusal(
    "cannot join: a leader brings in as many adjacent hexes as his fire bonus", "6.4"
)


def unarmed(piece: Piece) -> Refusal | None:
    """Why the piece can make no attack of any kind."""
    if piece.hex < 0:
        return OFF_THE_MAP
    if not piece.kind.combat:
        return NO_FIRE_VALUE
    if piece.aboard:
        return PASSENGER
    return BROKEN if piece.state == DEMORALIZED else None


def cannot_fire(game: Battle, unit: Piece, hex_: int, range_: int) -> Refusal | None:
    refusal = unarmed(unit)
    if refusal is not None:
        return refusal
    if game.is_assault_hex(unit.hex):
        return IN_ASSAULT
    if hex_ == unit.hex or not game.occupies(1 - unit.side, hex_):
        return NO_ENEMY
    return OUT_OF_RANGE if game.grid.distance(unit.hex, hex_) > range_ else None


def enemy_hexes(game: Battle, side: int) -> list[int]:
    return sorted({enemy.hex for enemy in game.exposed(1 - side)})


def cannot_combine(game: Battle, attack: Attack) -> Refusal | None:
    """6.4: whether the attack's pieces may fire as one."""
    hexes = {unit.hex for unit in attack.units(game)}
    leaders = attack.leaders(game)
    if not leaders:
        return APART if len(hexes) > 1 else None
    leader = leaders[0]
    if len(leaders) > 1:
        return ONE_LEADER
    if not leader.kind.officer or leader.leader.fire_bonus == 0:
        return NO_BONUS
    if leader.state == DEMORALIZED or leader.aboard or leader.hex < 0 or game.is_assault_hex(leader.hex):
        return UNFIT_LEADER
    others = [hex_ for hex_ in hexes if hex_ != leader.hex]
    if others and leader.state != GOOD_ORDER:
        return SHAKEN_LEADER
    if len(others) > leader.leader.fire_bonus or any(game.grid.distance(h, leader.hex) > 1 for h in others):
        return TOO_MANY_HEXES
    return None


def add_leader(rating: Rating, leaders: list[Piece], units: list[Piece]) -> None:
    """6.4: the best fire bonus goes to a unit in its leader's hex that is no AFV."""
    best: Piece | None = None
    for leader in leaders:
        helped = any(u.hex == leader.hex and not u.kind.afv and u.values.direct is not None for u in units)
        if helped and leader.leader.fire_bonus > (0 if best is None else best.leader.fire_bonus):
            best = leader
    if best is not None:
        rating.add(best.name, best.leader.fire_bonus)


def is_crossing(piece: Piece) -> bool:
    return piece.bank != NO_HEX and not piece.kind.engineer  # 5.73


def add_target_modifiers(game: Battle, rating: Rating, chart: str) -> None:
    """What direct fire and bombardment both take from the target hex and the pieces in it."""
    attack = rating.attack
    modifier = game.charts.modifier
    terrain = game.ground.terrain[attack.hex].modifiers[chart]
    either_or = attack.hex in game.entrenchments and replaces_terrain(game, attack.hex)
    if not either_or:
        rating.modifiers += terrain
    if attack.hex in game.smoke:
        rating.modifiers.append(modifier[f"{chart}.smoke"])
    if crowded(game, attack.victim, attack.hex):
        rating.modifiers.append(modifier[f"{chart}.stacked"])
    if game.night:
        rating.modifiers.append(modifier[f"{chart}.night"])
    struck = attack.struck(game)
    sheltered = any(piece.dug_in for piece in struck)  # 16.2; a leader on the move is not in the trench
    for piece in struck:
        protected = entrenched(game, piece)
        own: list[Modifier] = terrain.copy() if either_or and not protected else []
        if protected:
            own.append(modifier[f"{chart}.entrenched"])
        elif piece.dug_in or (piece.kind.leader and sheltered):
            own.append(modifier[f"{chart}.dug_in"])
        elif piece.kind.weapon:
            own.append(modifier[f"{chart}.weapon"])
        if piece.kind.cavalry:
            own.append(modifier[f"{chart}.cavalry"])
        if chart == "direct" and is_crossing(piece):
            own.append(modifier["direct.crossing"])
        if own:
            rating.own[piece.index] = own
