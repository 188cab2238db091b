"""The chart, the modifiers and the exact chances of the rolls that an order leads to."""

from fractions import Fraction
from typing import Any

from hexside.engine.events import listed
from hexside.engine.odds import falls
from hexside.engine.procedures import Procedure
from hexside.engine.views import Forecast
from hexside.systems.panzer_grenadier.display.chances import at_risk, in_words, piece_chances, rated
from hexside.systems.panzer_grenadier.rules import aircraft, assault, bombardment, mines, odds, shooting
from hexside.systems.panzer_grenadier.rules.assault_odds import AssaultOdds
from hexside.systems.panzer_grenadier.rules.attacks import BOMBARDMENT, Attack
from hexside.systems.panzer_grenadier.rules.battle import UNKNOWN, Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.charts import NO_CHECK
from hexside.systems.panzer_grenadier.rules.moving import CROSSING, Crossing
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, Piece
from hexside.systems.panzer_grenadier.rules.recovery import Recovery
from hexside.systems.panzer_grenadier.rules.series import ShotOdds, minefield_fates
from hexside.systems.panzer_grenadier.rules.strike import Ordeal, Strike
from hexside.systems.showing import bare_forecast, chance_of

AT_THE_TABLE = 80  # the positions that a preview follows through an assault's later rounds


def forecasts(game: Battle, procedure: Procedure[Any], most: int | None = AT_THE_TABLE) -> list[Forecast]:
    """With no `most`, every round of an assault is worked out, however long that takes."""
    if isinstance(procedure, shooting.Shot):
        return _shot(game, procedure.attack)
    if isinstance(procedure, assault.Round):
        return _assault(game, procedure.attack, most)
    if isinstance(procedure, assault.OneSidedRound):
        return _blows(game, [procedure.attack], odds.attack_fates(game, procedure.attack))
    if isinstance(procedure, aircraft.Search):
        return _air_strike(game, procedure.attack)
    if isinstance(procedure, mines.Minefield):
        return _minefield(game, game.pieces[procedure.unit])
    if isinstance(procedure, Strike):
        return [_check(game, procedure.blow, "Morale check", procedure.rule)]
    if isinstance(procedure, Ordeal):
        rule = procedure.penalties[0][1].rule
        found = [_check(game, blow, game.hooks.title(rule), rule) for blow in procedure.blows(game)]
        for forecast in found:
            forecast["detail"].append(game.hooks.summary(rule))
        return found
    if isinstance(procedure, Recovery):
        return [_recovery(game, procedure)]
    return [_crossing(game)] if isinstance(procedure, Crossing) else []


def _check(game: Battle, blow: Blow, title: str, rule: str) -> Forecast:
    fates = dict(zip(blow.aim.pieces, odds.blow_fates(blow), strict=True))
    present = game.each(list(fates))  # with the leaders who only lend their bonus
    forecast = bare_forecast(title, rule, piece_chances(game, at_risk(present, fates) or present, fates))
    checking = [i for i in range(len(present)) if blow.results[i].check != NO_CHECK]
    modifiers = dict.fromkeys(modifier for i in checking for modifier in blow.check_modifiers(i))
    forecast["modifiers"] = [modifier.view() for modifier in modifiers]
    return forecast


def _recovery(game: Battle, attempt: Recovery) -> Forecast:
    piece = game.pieces[attempt.piece]
    chances = piece_chances(game, [piece], {piece.index: odds.recovery_fate(game, attempt)}, "no change")
    forecast = bare_forecast(f"{piece.name} tries to recover", "14.4", chances)
    forecast["modifiers"] = [modifier.view() for modifier in attempt.modifiers(game)]
    forecast["detail"] = [f"The roll must be less than {attempt.morale(game)}."]
    if piece.state == DEMORALIZED:
        forecast["detail"].append("If it fails and its hex is not safe, it must flee (14.31).")
    return forecast


def _crossing(game: Battle) -> Forecast:
    needed = game.situation.conditions.crossing
    over = Fraction(sum(count for faces, count in falls(CROSSING, False) if sum(faces) <= needed), 36)
    forecast = bare_forecast("The try for the far bank", "5.73", [])
    forecast["results"] = [chance_of("gets across", over), chance_of("stays in the river", 1 - over)]
    return forecast


def _shot(game: Battle, attack: Attack) -> list[Forecast]:
    shelling = attack.kind == BOMBARDMENT
    attacks = bombardment.on_each_side(game, attack) if shelling else [attack]
    found = [_whole_shot(game, each) for each in attacks]
    near = bombardment.endangered(game, attack) if shelling else []
    if near:
        hexes = ("each of " if len(near) > 1 else "") + listed([game.place_name(hex_) for hex_ in near])
        found[0]["detail"].append(
            f"Friendly fire (9.5): {game.force(attack.side).friendly_fire} in 6 for {hexes}."
        )
    return found


def _whole_shot(game: Battle, attack: Attack) -> Forecast:
    shot = ShotOdds(game, attack)
    forecast = rated(game, shooting.rate(game, attack), shot.fates)
    detail, title = forecast["detail"], game.hooks.title
    if shot.encore:
        detail.append(
            f"{title(shot.encore)}: each shot allows another with a chance of {in_words(shot.repeats)}. "
            "The results are those of one shot; the pieces' chances assume that every repeat is fired."
        )
    if shot.stops:
        mover = game.pieces[attack.targets[0]]
        detail.append(f"{mover.name} survives but must stop, whatever its morale: {in_words(shot.stops)}.")
    if shot.recoils and attack.victim != attack.side:
        whom = "an off-board increment" if attack.increments else "the firers"
        rules = listed([title(rule) for rule in shot.recoil])
        detail.append(f"{rules}: the risk to {whom} is {in_words(shot.recoils)}.")
        firers = [piece for piece in game.each(list(shot.fates)) if piece.side == attack.side]
        forecast["pieces"] += piece_chances(game, at_risk(firers, shot.fates), shot.fates)
    return forecast


def _air_strike(game: Battle, attack: Attack) -> list[Forecast]:
    assert attack.aircraft is not None
    rolls = [faces[0] for faces, _ in falls(aircraft.SEARCH, False)]
    found = Fraction(sum(aircraft.finds(game, attack, roll) for roll in rolls), len(rolls))
    search = bare_forecast(f"The {attack.aircraft.name.lower()} looks for its target", "15.2", [])
    search["modifiers"] = [modifier.view() for modifier in aircraft.search_modifiers(game, attack)]
    search["detail"] = [f"One die, with modifiers, must reach {game.charts.aircraft_find_on}."]
    search["results"] = [chance_of("finds it", found), chance_of("turns for home", 1 - found)]
    fates: dict[int, odds.Fate] = {}
    for index, fate in ShotOdds(game, attack).fates.items():
        spared = game.pieces[index].condition
        folded = {held: chance * found for held, chance in fate.items()}
        folded[spared] = folded.get(spared, Fraction(0)) + 1 - found
        fates[index] = {held: chance for held, chance in folded.items() if chance}
    strike = rated(game, shooting.rate(game, attack), fates)
    strike["detail"].append(
        "The results are those once the target is found; the pieces' chances allow for the search."
    )
    return [search, strike]


def _minefield(game: Battle, unit: Piece) -> list[Forecast]:
    strength, rating = game.minefields[unit.hex], mines.rate(game, mines.blast(unit))
    fewer = ["An ENG faces one die fewer."] if unit.kind.engineer else []
    if strength == UNKNOWN:
        forecast, where = rated(game, rating, {}), game.place_name(unit.hex)
        forecast["title"] = f"Each {unit.kind.name} that enters the face-down minefield in {where}"
        forecast["detail"] = [
            "It may be a dummy. If not, it stops the unit and rolls a die for each point of its strength.",
            *fewer,
            "The results are those of one die.",
        ]
        return [forecast]
    dice = mines.dice_against(unit, strength)
    if dice <= 0:
        return []
    forecast = rated(game, rating, minefield_fates(game, unit, dice))
    forecast["detail"] = [f"Strength {strength}: {'1 die' if dice == 1 else f'{dice} dice'}.", *fewer]
    if dice > 1:
        forecast["detail"].append("The results are those of one die; the pieces' chances are for them all.")
    return [forecast]


def _assault(game: Battle, attack: Attack, most: int | None) -> list[Forecast]:
    defence = assault.reply(game, attack)
    fight = AssaultOdds(game, attack)
    whole = fight.fight_on(most)
    fates = odds.by_piece(fight.finish()) if whole else odds.attack_fates(game, attack)
    found = _blows(game, [attack, defence], fates)
    if not found:
        return []
    detail, rule = found[0]["detail"], game.hooks.title(game.hooks.prolongs(attack))
    if attack.charge:
        detail.append(
            "Opportunity fire comes first (15.4); these chances are for a charge that arrives whole."
        )
    if attack.hex in game.minefields and attack.came_from:
        detail.append("The mines come first; these chances are for attackers who get through unharmed.")
    if assault.first_fire(game, defence):
        detail.append(
            "The defenders fire first, which may lower this column; the pieces' chances allow for that."
        )
    if not whole:
        for forecast in found:
            forecast["title"] += " (first round only)"
        detail.append(
            f"{rule}: these chances are for the FIRST ROUND ONLY, and more rounds may follow. "
            "So large a fight takes too long to work out here."
        )
    elif len(fight.reached) > 1:
        later = [
            f"round {n} with a chance of {in_words(chance)}" for n, chance in enumerate(fight.reached, 1)
        ]
        detail.append(
            f"{rule}: the columns and results are those of the first round; the pieces' chances are for "
            f"the whole assault. It goes into {listed(later[1:])}."
        )
    found[-1]["detail"] += _left_alone(game.at(attack.hex, 0) + game.at(attack.hex, 1))
    return found


def _left_alone(present: list[Piece]) -> list[str]:
    """What follows an assault, and is not in its odds."""
    lines = []
    if any(piece.kind.leader for piece in present):
        lines.append("A leader who is left alone with the enemy must then roll to escape (6.71).")
    if any(not piece.kind.leader and not piece.kind.combat for piece in present):
        lines.append("A unit that cannot fight is then eliminated if it is left alone with the enemy (5.3).")
    return lines


def _blows(game: Battle, attacks: list[Attack], fates: dict[int, odds.Fate]) -> list[Forecast]:
    return [
        rated(game, assault.rate(game, attack), fates) for attack in attacks if assault.fighters(game, attack)
    ]
