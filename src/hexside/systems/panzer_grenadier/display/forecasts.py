"""The chart, the modifiers and the exact chances of the rolls that an order leads to."""

from fractions import Fraction
from typing import Any

from hexside.engine.dice import Throw
from hexside.engine.events import listed, net
from hexside.engine.odds import falls
from hexside.engine.procedures import Procedure
from hexside.engine.views import Chance, ChartView, Forecast, PieceChances
from hexside.systems.panzer_grenadier.rules import assault, bombardment, odds, shooting, wording
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, BOMBARDMENT, Attack, Rating
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.moving import CROSSING, Crossing
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, Piece, state_of, steps_of
from hexside.systems.panzer_grenadier.rules.recovery import Recovery
from hexside.systems.panzer_grenadier.rules.strike import Strike


def forecasts(game: Battle, procedure: Procedure[Any]) -> list[Forecast]:
    if isinstance(procedure, shooting.Shot):
        return _shot(game, procedure.attack)
    if isinstance(procedure, assault.Round):
        return _round(game, procedure.attack)
    if isinstance(procedure, assault.OneSidedRound):
        return _assaults(game, [procedure.attack], odds.attack_fates(game, procedure.attack))
    if isinstance(procedure, Strike):
        fates = dict(zip(procedure.blow.aim.pieces, odds.blow_fates(procedure.blow), strict=True))
        present = game.each(list(fates))  # with the leaders who only lend their bonus
        at_risk = [piece for piece in present if list(fates[piece.index]) != [piece.condition]]
        return [_plain("Morale check", procedure.rule, _pieces(game, at_risk or present, fates))]
    if isinstance(procedure, Recovery):
        piece = game.pieces[procedure.piece]
        chances = _pieces(game, [piece], {piece.index: odds.recovery_fate(game, procedure)}, "no change")
        forecast = _plain(f"{piece.name} tries to recover", "14.4", chances)
        forecast["modifiers"] = [modifier.view() for modifier in procedure.modifiers(game)]
        forecast["detail"] = [f"The roll must be less than {procedure.morale(game)}."]
        if piece.state == DEMORALIZED:
            forecast["detail"].append("If it fails and its hex is not safe, it must flee (14.31).")
        return [forecast]
    if isinstance(procedure, Crossing):
        needed = game.situation.conditions.crossing
        over = Fraction(sum(count for faces, count in falls(CROSSING, False) if sum(faces) <= needed), 36)
        forecast = _plain("The try for the far bank", "5.73", [])
        forecast["results"] = [_chance("gets across", over), _chance("stays in the river", 1 - over)]
        return [forecast]
    return []


def _plain(title: str, rule: str, pieces: list[PieceChances]) -> Forecast:
    return {
        "title": title,
        "rule": rule,
        "chart": None,
        "detail": [],
        "modifiers": [],
        "results": [],
        "pieces": pieces,
    }


def _shot(game: Battle, attack: Attack) -> list[Forecast]:
    shelling = attack.kind == BOMBARDMENT
    attacks = bombardment.on_each_side(game, attack) if shelling else [attack]
    found = [_rated(game, shooting.rate(game, each), odds.attack_fates(game, each)) for each in attacks]
    near = bombardment.endangered(game, attack) if shelling else []
    if near:
        hexes = ("each of " if len(near) > 1 else "") + listed([game.place_name(hex_) for hex_ in near])
        found[0]["detail"].append(
            f"Friendly fire (9.5): {game.force(attack.side).friendly_fire} in 6 for {hexes}."
        )
    return found


def _round(game: Battle, attack: Attack) -> list[Forecast]:
    defence = assault.reply(game, attack)
    found = _assaults(game, [attack, defence], odds.attack_fates(game, attack))
    if assault.first_fire(game, defence):
        found[0]["detail"].append(
            "The defenders fire first, which may lower this column; the pieces' chances allow for that."
        )
    if any(piece.kind.leader for piece in game.each(attack.firers + defence.firers)):
        found[-1]["detail"].append(
            "A leader who is left alone with the enemy must then roll to escape (6.71)."
        )
    return found


def _assaults(game: Battle, attacks: list[Attack], fates: dict[int, odds.Fate]) -> list[Forecast]:
    return [
        _rated(game, assault.rate(game, attack), fates)
        for attack in attacks
        if assault.fighters(game, attack)
    ]


def _rated(game: Battle, rating: Rating, fates: dict[int, odds.Fate]) -> Forecast:
    table, attack = rating.table, rating.attack
    offset = rating.strength + net(rating.modifiers) if attack.kind == ANTI_TANK else 0
    groups = wording.by_column(game, rating)
    results: dict[str, Fraction] = {}
    for column, pieces in sorted(groups.items(), reverse=True):
        whose = f" ({', '.join(piece.name for piece in pieces)})" if len(groups) > 1 else ""
        cells = [
            (table.read(column, sum(faces) + offset), n) for faces, n in falls(Throw("", table.dice), False)
        ]
        for result, count in sorted(cells, key=lambda cell: (cell[0].losses, cell[0].check)):
            label = wording.result_name(result) + whose
            results[label] = results.get(label, Fraction(0)) + Fraction(count, 6**table.dice)
    in_hex = [piece for piece in game.at(attack.hex, attack.victim) if piece.index in fates]
    struck = attack.struck(game)
    return {
        "title": wording.headline(game, rating),
        "rule": rating.rule,
        "chart": _chart(rating, offset, sorted(groups)),
        "detail": wording.calculation(game, rating),
        "modifiers": [modifier.view() for modifier in wording.all_modifiers(game, rating)],
        "results": [_chance(label, chance) for label, chance in results.items()],
        "pieces": _pieces(
            game, [p for p in in_hex if p in struck or list(fates[p.index]) != [p.condition]], fates
        ),
    }


def _chart(rating: Rating, offset: int, marked: list[int]) -> ChartView:
    table = rating.table
    rolls = range(table.dice, 6 * table.dice + 1)
    columns = range(len(table.strengths))
    anti_tank = rating.attack.kind == ANTI_TANK
    return {
        "title": table.title,
        "columns": [f"roll {offset:+}"] if anti_tank else [table.heading(column) for column in columns],
        "rolls": [str(roll) for roll in rolls],
        "cells": [[table.read(column, roll + offset).label for column in columns] for roll in rolls],
        "base": None if anti_tank else table.column(rating.strength),
        "marked": marked,
    }


def _pieces(
    game: Battle, pieces: list[Piece], fates: dict[int, odds.Fate], same: str = "unharmed"
) -> list[PieceChances]:
    return [
        {
            "id": piece.id,
            "name": piece.name,
            "outcomes": [
                _chance(
                    same if after == piece.condition else wording.fate(piece, after),
                    fates[piece.index][after],
                )
                for after in sorted(fates[piece.index], key=lambda held: (-steps_of(held), state_of(held)))
            ],
        }
        for piece in pieces
    ]


def _chance(label: str, chance: Fraction) -> Chance:
    return {"label": label, "exact": str(chance), "percent": round(float(chance) * 100, 1)}
