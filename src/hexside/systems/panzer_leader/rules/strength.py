"""PL 10.3 to 10.6 and 12.1 to 12.3: from the firers and the targets to the column and the die modifiers."""

from typing import Final

from hexside.engine.decisions import NOBODY
from hexside.engine.events import Modifier, counted
from hexside.systems.panzer_leader.rules.attacks import (
    AIR,
    ANTI_AIRCRAFT,
    ASSAULT,
    INDIRECT,
    MINES,
    OVERRUN,
    Attack,
    Factor,
    Rating,
    Term,
    multiplied,
)
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import EVEN, odds_column
from hexside.systems.panzer_leader.rules.ground import BROWN
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.sight import GROUND, HILLTOP, SLOPE
from hexside.systems.panzer_leader.rules.units import EIGHTHS, FORT, PONTOON, SWIMMING, Gun

SMALL_ARMS: Final = Factor("class I against armour", 0, "PL 10.4")
POINT_BLANK: Final = Factor("class A against armour at half range or less", 4, "PL 10.4")
SOLID_SHOT: Final = Factor("class A against a soft target", 1, "PL 10.4")
MORTARS: Final = Factor("class M against armour", 1, "PL 10.4")
PLUNGING: Final = Factor("indirect fire against armour", 1, "PL 11.6")
LONG_SHELLS: Final = Factor("against armour beyond half range", 1, "PL 22.15")
BOMBS: Final = Factor("bombs against armour", 1, "PL 17.5")
STRETCHED: Final = Factor("beyond its printed range", 1, "PL 2.3")
UPHILL: Final = Factor("target on a slope", 1, "PL 10.5")
HIGH_UP: Final = Factor("target on a hilltop", 1, "PL 10.5")
CLOSE_FLAK: Final = Factor("aircraft at half range or less", 4, "PL 17.7")

_FROM_AFAR: Final = 999


def defenders(game: Battle, attack: Attack) -> list[Piece]:
    """Empty against a unit that is face down at sea, in its enemy's picture."""
    if attack.targets:
        return game.each(attack.targets)
    shown = game.afloat.get(attack.hex, NOBODY)
    return [game.pieces[shown]] if shown >= 0 else []


def hard(game: Battle, piece: Piece, hex_: int) -> bool:
    """PL 10.3."""
    return piece.kind.armoured or game.ground.town[hex_] or game.ground.sea[hex_]


def factors(game: Battle, kind: str, gun: Gun, hex_: int, armoured: bool) -> list[Factor]:
    if kind in (OVERRUN, INDIRECT):
        return []
    firer = None if gun.piece == NOBODY else game.pieces[gun.piece]
    distance = _FROM_AFAR if firer is None else max(1, game.grid.distance(firer.hex, hex_))
    close = firer is not None and distance <= firer.kind.range // 2
    found: list[Factor] = []
    if kind != ASSAULT:
        effect = _weapon_effect(game, kind, gun.weapon, armoured, distance, close)
        if effect is not None:
            found.append(effect)
    if kind == AIR:
        return found
    if kind != ASSAULT and firer is not None and distance > firer.kind.range:
        found.append(STRETCHED)
    if kind == ANTI_AIRCRAFT:
        return [*found, CLOSE_FLAK] if close else found
    height = None if gun.lobbed else _height(game, firer, hex_, distance)
    return found if height is None else [*found, height]


def _weapon_effect(
    game: Battle, kind: str, weapon: str, armoured: bool, distance: int, close: bool
) -> Factor | None:
    if not armoured:
        return SOLID_SHOT if weapon == "A" else None
    if weapon == "I":
        return SMALL_ARMS
    if kind == AIR:
        return BOMBS if weapon == "H" else None
    if weapon == "A":
        return POINT_BLANK if close else None
    if game.blitz:
        return None if close else LONG_SHELLS
    if weapon == "M":
        return MORTARS
    reach = game.charts.figures["shell_range"]
    if distance <= reach:
        return None
    return Factor(f"class H against armour beyond {counted(reach, 'hex')}", 1, "PL 10.4")


def _height(game: Battle, firer: Piece | None, hex_: int, distance: int) -> Factor | None:
    ground = game.ground
    level = ground.levels[hex_]
    if level == GROUND:
        return None
    if level == SLOPE:
        adjacent = firer is not None and distance == 1 and not ground.side(firer.hex, hex_) & BROWN
        return None if adjacent else UPHILL
    return None if firer is not None and ground.levels[firer.hex] == HILLTOP else HIGH_UP


def _value(game: Battle, printed: int, applied: list[Factor]) -> int:
    value = multiplied(printed * EIGHTHS, applied)
    return value - value % EIGHTHS if game.blitz else value  # PL 22.16


def gun_strength(game: Battle, kind: str, gun: Gun, hex_: int, armoured: bool) -> int:
    return _value(game, gun.attack, factors(game, kind, gun, hex_, armoured))


def total(game: Battle, attack: Attack, armoured: bool) -> int:
    return sum(gun_strength(game, attack.kind, gun, attack.hex, armoured) for gun in attack.guns)


def armour_lead(game: Battle, attack: Attack) -> int:
    """How many more of the targets are armoured than soft."""
    if attack.kind == ANTI_AIRCRAFT or not attack.targets:
        return -1 if attack.targets else 1
    return sum(1 if hard(game, game.pieces[index], attack.hex) else -1 for index in attack.targets)


def counts_as_armoured(game: Battle, attack: Attack) -> bool:
    lead = armour_lead(game, attack)
    return lead > 0 if lead else total(game, attack, True) < total(game, attack, False)


def printed_defence(game: Battle, piece: Piece, hex_: int) -> int:
    if game.ground.sea[hex_]:
        return piece.kind.defence if piece.kind.afloat == SWIMMING else game.charts.figures["craft"]
    loaded_truck = piece.kind.soft_transport and piece.cargo != NOBODY
    return 1 if piece.aboard or loaded_truck else piece.kind.defence  # PL 7.7, 7.9


def defence_term(game: Battle, attack: Attack, piece: Piece) -> Term:
    printed = printed_defence(game, piece, attack.hex)
    applied: list[Factor] = []
    for switch in game.hooks.weakness:
        factor = switch.weakness(game, attack, piece)
        if factor is not None:
            applied.append(factor)
    in_craft = game.ground.sea[attack.hex] and piece.kind.afloat != SWIMMING
    name = (
        f"{piece.name} in its craft" if in_craft else f"{piece.name}, riding" if piece.aboard else piece.name
    )
    return Term(name, printed, applied, max(1, multiplied(printed * EIGHTHS, applied)))


def rate(game: Battle, attack: Attack) -> Rating:
    """An attack whose strength is 0 cannot be made (PL 12.1), and is rated at the lowest column."""
    figures, targets = game.charts.figures, defenders(game, attack)
    if attack.kind == MINES:
        return Rating(attack, False, [], [], 0, 0, EVEN + figures["mine_odds"] - 1, [], [])
    armoured = counts_as_armoured(game, attack)
    firers: list[Term] = []
    for gun in attack.guns:
        applied = factors(game, attack.kind, gun, attack.hex, armoured)
        firers.append(Term(gun.name, gun.attack, applied, _value(game, gun.attack, applied)))
    strength = sum([term.value for term in firers])
    if attack.kind == ANTI_AIRCRAFT:
        return Rating(attack, False, firers, [], strength, 0, 0, [], [])
    if attack.kind == INDIRECT:
        share = strength // EIGHTHS // attack.shares * EIGHTHS
        strength = multiplied(share, [PLUNGING]) if armoured else share
    held = [defence_term(game, attack, piece) for piece in targets]
    if not held:
        held = [Term("a unit in its craft", figures["craft"], [], figures["craft"] * EIGHTHS)]
    defence = sum([term.value for term in held])
    base = odds_column(strength, defence) if strength else 0
    shifts, modifiers = _shifts(game, attack), die_modifiers(game, attack, targets)
    for switch in game.hooks.shifts:
        shifts += switch.shifts(game, attack)
    for switch in game.hooks.modifiers:
        modifiers += switch.modifiers(game, attack)
    return Rating(attack, armoured, firers, held, strength, defence, base, shifts, modifiers)


def _shifts(game: Battle, attack: Attack) -> list[Modifier]:
    if attack.kind == OVERRUN:
        return [Modifier("column for an overrun", 1, "PL 13.6")]
    if attack.kind == ASSAULT:
        units = [game.pieces[gun.piece] for gun in attack.guns]
        infantry = [unit.hex for unit in units if unit.kind.infantry and not unit.kind.engineer]
        if any(unit.kind.engineer and unit.hex in infantry for unit in units):
            return [Modifier("column for engineers with infantry", 1, "PL 14.4")]
    return []


def die_modifiers(game: Battle, attack: Attack, targets: list[Piece]) -> list[Modifier]:
    figures, terrain = game.charts.figures, game.ground.terrain[attack.hex]
    found: list[Modifier] = []
    if terrain.die and not any(piece.kind.sort == PONTOON for piece in targets):
        found.append(Modifier(terrain.name, terrain.die, "PL 12.3"))
    sheltered = game.garrison(attack.hex) if any(piece.kind.sort == FORT for piece in targets) else []
    if any(piece.dispersed for piece in targets + sheltered):
        found.append(Modifier("already dispersed", figures["dispersed"], "PL 12.3"))
    if attack.kind == OVERRUN:
        found.append(Modifier("overrun", figures["overrun"], "PL 13.6"))
    if attack.kind == ASSAULT:
        found.append(Modifier("close assault", figures["assault"], "PL 14.3"))
    if game.ground.sea[attack.hex] and any(piece.kind.afloat == SWIMMING for piece in targets):
        found.append(Modifier("swimming tank", figures["swimming"], "PL 18.6"))
    return found
