"""12.0: entering an enemy-held hex, and a round of assault."""

from __future__ import annotations

from typing import ClassVar, Final

from hexside.board.paths import BARRED
from hexside.engine.decisions import Refusal
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.rules import mines, movement, wording
from hexside.systems.panzer_grenadier.rules.attacks import ASSAULT, Attack, AttackStage, Rating, aim
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.casualties import MopUp
from hexside.systems.panzer_grenadier.rules.entrenchments import entrenched, note_defender, replaces_terrain
from hexside.systems.panzer_grenadier.rules.fire import NO_ENEMY, add_leader, unarmed
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.stacking import overfills
from hexside.systems.panzer_grenadier.rules.strike import Strike

NOT_ADJACENT: Final = Refusal("must start next to the hex to assault it", "12.1")
WEAPON: Final = Refusal("is a weapon, and cannot enter an enemy-held hex", "12.1")
SHAKEN: Final = Refusal("must be in good order to enter an enemy-held hex", "12.13")
UNLED: Final = Refusal("must be activated by a leader to enter an enemy-held hex", "12.1")
UNLED_AFV: Final = Refusal("needs a tank leader to enter an enemy-held hex", "12.1")
UNDEFENDED: Final = Refusal("finds no combat unit to assault there; a combat unit can simply move in", "5.3")
ENGAGED: Final = Refusal("cannot go from one assault hex into another", "12.12")
ALONE: Final = Refusal("can enter an enemy-held hex only with a unit", "5.3")
UNFIT: Final = Refusal("is in no state to take part", "6.42")


def refusal(game: Battle, piece: Piece, hex_: int, party: list[Piece]) -> Refusal | None:
    """Why the piece cannot assault the hex along with `party`."""
    if not game.holds(1 - piece.side, hex_):
        return UNDEFENDED if game.occupies(1 - piece.side, hex_) else NO_ENEMY
    if piece.kind.leader:
        if piece.state == DEMORALIZED or piece.kind.kommissar or piece.hex < 0:
            return UNFIT
    elif unarmed(piece) is not None:
        return unarmed(piece)
    if piece.hex == hex_:
        return None
    if game.grid.distance(piece.hex, hex_) > 1:
        return NOT_ADJACENT
    if game.is_assault_hex(piece.hex):
        return ENGAGED
    if piece.state != GOOD_ORDER:
        return SHAKEN
    entering = [p for p in party if p.hex != hex_ and not p.kind.leader]
    if piece.kind.leader:
        if piece.aboard:
            return None if piece.carrier in [p.index for p in entering] else UNFIT
        if not entering:
            return ALONE
    elif not piece.kind.assaults:
        return WEAPON
    elif not piece.led:
        return UNLED if piece.kind.follows_officers else UNLED_AFV
    if piece.ferrying:
        return movement.FERRYING
    if movement.terrain_cost(game, piece, piece.hex, hex_) == BARRED:
        return movement.impassable(game, piece, piece.hex, hex_)
    return overfills(
        game, piece, hex_, len([p for p in entering if p.kind.transport == piece.kind.transport])
    )


def close_in(game: Battle, attack: Attack, fighting: bool) -> None:
    """Bring the attackers into the hex and, unless they only reinforce it (12.3), fight."""
    entering = [p for p in game.each(attack.firers) if p.hex != attack.hex]
    if not game.holds(attack.side, attack.hex):
        attack.came_from = [p.hex for p in entering if not p.kind.leader]
        note_defender(game, attack.hex, attack.victim)
    left = sorted({piece.hex for piece in entering})
    for piece in entering:
        if not piece.aboard:
            movement.shift(game, [piece], attack.hex)
    if not fighting:
        text = f"{wording.they(game, entering, 'reinforce')} {game.place_name(attack.hex)}."
        game.tell("move", attack.side, text, "12.3")
    for hex_ in left:
        game.update_control(hex_)
    mined = mines.entering(game, entering)
    if fighting:
        game.run([*mined, Round(attack)])
    elif mined:
        game.run([*mined, MopUp(attack.hex)])


def reply(game: Battle, attack: Attack) -> Attack:
    """The defenders' side of a round: all of them, against those who attack."""
    defence = Attack(
        ASSAULT, attack.victim, [p.index for p in game.at(attack.hex, attack.victim)], attack.hex
    )
    defence.targets = attack.firers
    defence.defending = True
    defence.came_from = attack.came_from
    defence.round = attack.round
    return defence


def fighters(game: Battle, attack: Attack) -> list[Piece]:
    """The combat units that count. Demoralized ones only defend (12.13)."""
    return [u for u in attack.units(game) if u.fights and (attack.defending or u.state != DEMORALIZED)]


def first_fire(game: Battle, defence: Attack) -> bool:
    units = fighters(game, defence)
    return bool(units) and all(unit.dug_in or entrenched(game, unit) for unit in units)


def rate(game: Battle, attack: Attack) -> Rating:
    rating = Rating(attack, game.charts.assault, "12.12" if attack.free_shot else "12.4")
    units = fighters(game, attack)
    for unit in units:
        if unit.values.direct is not None:
            rating.add_unit(unit, unit.values.direct.strength)
    leaders = [p for p in attack.leaders(game) if p.kind.officer and p.state != DEMORALIZED]
    add_leader(rating, leaders, units)
    rating.firers = [piece.index for piece in units + leaders]
    enemies = [p for p in attack.struck(game) if not p.kind.leader and not p.aboard]
    steady = [unit for unit in units if unit.state != DEMORALIZED]
    with_tanks = any(u.kind.tank and not u.kind.open_top for u in units) and any(
        u.kind.infantry for u in steady
    )
    attacking = not attack.defending and not attack.free_shot
    terrain = game.ground.terrain[attack.hex]
    trench = attacking and any(entrenched(game, enemy) for enemy in enemies)
    if attacking and not (trench and replaces_terrain(game, attack.hex)):
        rating.modifiers += terrain.modifiers["assault"]
    works = trench or (attacking and game.ground.is_town(attack.hex))
    levels = game.scenario.map.levels
    uphill = bool(attack.came_from) and all(levels[h] < levels[attack.hex] for h in attack.came_from)
    for name, applies in (
        ("assault.entrenched", trench),
        ("assault.major_river", attacking and bool(attack.came_from) and _unaided_river(game, attack.hex)),
        ("assault.uphill", attack.defending and uphill),
        ("assault.leader", bool(leaders)),
        ("assault.morale", _best_morale(units) > _best_morale(enemies)),
        ("assault.demoralized", all(enemy.state == DEMORALIZED for enemy in enemies)),
        ("assault.combined_arms", with_tanks and game.force(attack.side).combined_arms),
        ("assault.engineers", works and any(u.kind.engineer for u in steady)),
        ("assault.charge", attack.charge),
    ):
        if applies:
            rating.modifiers.append(game.charts.modifier[name])
    rating.add_switches(game)
    return rating


def _best_morale(units: list[Piece]) -> int:
    return max([unit.morale for unit in [u for u in units if u.kind.combat] or units] or [0])


def _unaided_river(game: Battle, hex_: int) -> bool:
    present = game.at(hex_, 0) + game.at(hex_, 1)
    return game.scenario.map.river_size[hex_] == "major" and not any(p.kind.engineer for p in present)


def strikes(game: Battle, attacks: list[Attack]) -> list[Procedure[Battle]]:
    """12.4: all are rated before any is rolled. A side with no combat unit does not roll."""
    ratings = [rate(game, attack) for attack in attacks if fighters(game, attack) and attack.struck(game)]
    for rating in ratings[1:]:
        rating.simultaneous = True
    return [Strike(aim(game, rating), rating) for rating in ratings]


class Round(AttackStage):
    uncertain: ClassVar[bool] = True

    def perform(self, game: Battle) -> None:
        attack = self.attack
        defence = reply(game, attack)
        for piece in game.each(attack.firers + defence.firers):
            piece.dug_on = 0  # 16.2
        if first_fire(game, defence) and defence.struck(game):
            how = "entrenched" if attack.hex in game.entrenchments else "dug-in"
            text = f"The {how} defenders of {game.place_name(attack.hex)} fire first."
            game.tell("first-fire", defence.side, text, "12.4")
            game.run([*strikes(game, [defence]), OneSidedRound(attack), RoundEnd(attack)])
        else:
            game.run([*strikes(game, [attack, defence]), RoundEnd(attack)])


class OneSidedRound(AttackStage):
    """An attack that is rated only when its moment comes: after first fire, or as a free shot."""

    uncertain: ClassVar[bool] = True

    def perform(self, game: Battle) -> None:
        game.run(strikes(game, [self.attack]))


def next_round(game: Battle, attack: Attack) -> Attack | None:
    """The round that follows this one, if a switch asks for it and both sides can fight on."""
    if (
        not game.hooks.prolongs(attack)
        or not fighters(game, attack)
        or not game.holds(attack.victim, attack.hex)
    ):
        return None
    again = attack.again()
    again.firers = [p.index for p in game.each(attack.firers) if p.steps and p.state != DEMORALIZED]
    return again


class RoundEnd(AttackStage):
    def perform(self, game: Battle) -> None:
        again = next_round(game, self.attack)
        if again is None:
            game.run([MopUp(self.attack.hex)])
            return
        where = game.place_name(again.hex)
        text = f"The assault on {where} goes into round {again.round}."
        game.tell(
            "round", again.side, text, game.hooks.prolongs(self.attack), {"hex": where, "round": again.round}
        )
        game.run([Round(again)])
