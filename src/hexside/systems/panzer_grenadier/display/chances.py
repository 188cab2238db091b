"""Ratings and exact odds in the shapes that the table shows."""

from fractions import Fraction

from hexside.engine.dice import Throw
from hexside.engine.events import net
from hexside.engine.odds import falls
from hexside.engine.views import ChartView, Forecast, PieceChances
from hexside.systems.panzer_grenadier.rules import odds, wording
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, MINES, Rating
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece, state_of, steps_of
from hexside.systems.showing import chance_of


def rated(game: Battle, rating: Rating, fates: dict[int, odds.Fate]) -> Forecast:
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
        "detail": wording.calculation(game, rating)
        + [line for switch in game.hooks.prospects for line in switch.prospects(game, attack)],
        "modifiers": [modifier.view() for modifier in wording.all_modifiers(game, rating)],
        "results": [chance_of(label, chance) for label, chance in results.items()],
        "pieces": piece_chances(
            game, [p for p in in_hex if p in struck or list(fates[p.index]) != [p.condition]], fates
        ),
    }


def _chart(rating: Rating, offset: int, marked: list[int]) -> ChartView:
    table = rating.table
    rolls = range(table.dice, 6 * table.dice + 1)
    columns = range(len(table.strengths))
    anti_tank, mined = rating.attack.kind == ANTI_TANK, rating.attack.kind == MINES
    headings = ["each die"] if mined else [table.heading(column) for column in columns]
    return {
        "title": table.title,
        "columns": [f"roll {offset:+}"] if anti_tank else headings,
        "rolls": [str(roll) for roll in rolls],
        "cells": [[table.read(column, roll + offset).label for column in columns] for roll in rolls],
        "base": None if anti_tank or mined else table.column(rating.strength),
        "marked": marked,
    }


def piece_chances(
    game: Battle, pieces: list[Piece], fates: dict[int, odds.Fate], same: str = "unharmed"
) -> list[PieceChances]:
    return [
        {
            "id": piece.id,
            "name": piece.name,
            "outcomes": [
                chance_of(
                    same if after == piece.condition else wording.fate(piece, after),
                    fates[piece.index][after],
                )
                for after in sorted(fates[piece.index], key=lambda held: (-steps_of(held), state_of(held)))
            ],
        }
        for piece in pieces
    ]


def at_risk(pieces: list[Piece], fates: dict[int, odds.Fate]) -> list[Piece]:
    return [
        piece for piece in pieces if piece.index in fates and list(fates[piece.index]) != [piece.condition]
    ]


def in_words(chance: Fraction) -> str:
    """ "4/9 (44.4%)", or only the percentage where the fraction is too long to read."""
    percent = f"{float(chance):.1%}"
    return f"{chance} ({percent})" if chance.denominator < 100_000 else percent
