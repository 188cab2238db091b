"""The exact chances of the rolls that an order leads to, in the shapes that the table shows."""

from fractions import Fraction
from typing import Any

from hexside.board.grid import NO_HEX
from hexside.engine.events import net, signed
from hexside.engine.procedures import Procedure
from hexside.engine.views import ChartView, Forecast, PieceChances
from hexside.systems.panzer_leader.orders.gunnery import volleys
from hexside.systems.panzer_leader.rules import barrage, combat, losses, mishaps, wording
from hexside.systems.panzer_leader.rules.attacks import ANTI_AIRCRAFT, Attack, Rating
from hexside.systems.panzer_leader.rules.barrage import Barrage
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import COLUMNS, NO_EFFECT, on_table
from hexside.systems.panzer_leader.rules.checks import Check
from hexside.systems.panzer_leader.rules.combat import Strike
from hexside.systems.panzer_leader.rules.opportunity import Volley
from hexside.systems.panzer_leader.rules.pieces import ELIMINATED, EXITED, Piece
from hexside.systems.panzer_leader.rules.strength import defenders, rate
from hexside.systems.panzer_leader.rules.units import EIGHTHS
from hexside.systems.showing import bare_forecast, chance_of

_FATES = ("unharmed", "dispersed", "driven off", "destroyed")
_RESULTS = ("-", "A", "D", "DD", "X")


def forecasts(game: Battle, procedure: Procedure[Any]) -> list[Forecast]:
    if isinstance(procedure, Strike):
        return [of_attack(game, procedure.attack)]
    if isinstance(procedure, Volley):
        shown = of_attack(game, procedure.attack, volleys(game, procedure.way, procedure.attack))
        shown["detail"].append("That is if all fire. The chances allow for each unit's own check.")
        return [shown]
    if isinstance(procedure, Barrage):
        return _barrage(game, procedure)
    if isinstance(procedure, Check):
        passing = Fraction(max(0, min(6, procedure.needed)), 6)
        shown = bare_forecast(f"{game.pieces[procedure.piece].name} {procedure.doing}", procedure.rule, [])
        shown["detail"] = [f"It needs {procedure.needed} or less on one die."]
        chances = zip(procedure.outcomes, (passing, 1 - passing), strict=True)
        shown["results"] = [chance_of(label, chance) for label, chance in chances if chance]
        return [shown]
    return [_mishap(game, procedure)] if isinstance(procedure, mishaps.Mishap) else []


def _mishap(game: Battle, mishap: mishaps.Mishap) -> Forecast:
    start, switch = game.clone(), game.hooks.by_id[mishap.rule]
    start.stack = [mishap]
    fates: dict[int, dict[str, Fraction]] = {mishap.piece: {}}
    _tally(fates, game, mishaps.fates(start), Fraction(1))
    shown = bare_forecast(
        switch.title, switch.id, [_chances(game.pieces[i], fate) for i, fate in fates.items()]
    )
    shown["detail"] = [switch.summary]
    return shown


def _tally(
    fates: dict[int, dict[str, Fraction]],
    game: Battle,
    ends: list[tuple[Piece, Fraction]],
    likelihood: Fraction,
) -> None:
    for now, chance in ends:
        if (fate := _fate(game.pieces[now.index], now)) != _FATES[0]:
            known = fates.setdefault(now.index, {})
            known[fate] = known.get(fate, Fraction(0)) + likelihood * chance


def _barrage(game: Battle, fire: Barrage) -> list[Forecast]:
    aimed = fire.plots[0].hex
    if not fire.scatters(game):
        return [of_attack(game, attack) for attack in fire.attacks(game, aimed)]
    true, adrift = Fraction(barrage.ON_TARGET, 6), Fraction(barrage.ADRIFT - barrage.ON_TARGET, 6)
    scatter = bare_forecast(f"The fire at {game.place_name(aimed)} has lost its observers", "PL 11.5", [])
    scatter["results"] = [
        chance_of("on target", true),
        chance_of("falls on an adjacent hex", adrift),
        chance_of("no effect", 1 - true - adrift),
    ]
    scatter["detail"] = ["The chances below allow for this roll."]
    falls = [(aimed, true), *((hex_, adrift / 6) for hex_ in game.grid.ring[aimed] if hex_ != NO_HEX)]
    attacks = [(attack, chance) for hex_, chance in falls for attack in fire.attacks(game, hex_)]
    return [scatter, *(of_attack(game, attack, [(attack, chance)]) for attack, chance in attacks)]


def of_attack(game: Battle, attack: Attack, cases: list[tuple[Attack, Fraction]] | None = None) -> Forecast:
    """`cases` are the attacks that may in fact be made, if it is not sure that this one is."""
    rating = rate(game, attack)
    struck = [piece for target in defenders(game, attack) for piece in losses.with_load(game, target)]
    results: dict[str, Fraction] = {}
    fates: dict[int, dict[str, Fraction]] = {piece.index: {} for piece in struck}
    for made, likelihood in cases or [(attack, Fraction(1))]:
        rated = rate(game, made)
        if rated.strength or not made.guns:
            for result, count in combat.result_counts(game, rated).items():
                results[result] = results.get(result, Fraction(0)) + likelihood * Fraction(count, 36)
            _tally(fates, game, combat.fates(game, rated), likelihood)
    results[NO_EFFECT] = (
        1 - sum(chance for result, chance in results.items() if result != NO_EFFECT) + Fraction(0)
    )
    detail = wording.calculation(game, rating)
    if not struck:
        die = signed(game.charts.figures["swimming"])
        detail.append(
            f"The unit is face down. A swimming tank would have its own defence, and {die} on the die."
        )
    return {
        "title": wording.headline(game, attack),
        "rule": attack.rule,
        "chart": _chart(game, rating),
        "detail": detail + [line for switch in game.hooks.all for line in switch.prospects(game, rating)],
        "modifiers": [modifier.view() for modifier in rating.shifts + rating.modifiers],
        "results": [chance_of(wording.RESULTS[r], results[r]) for r in _RESULTS if results.get(r)],
        "pieces": [_chances(game.pieces[index], fate) for index, fate in fates.items()],
    }


def harms(game: Battle, attack: Attack) -> bool:
    """Whether any roll would change anything. A switch's prospects, such as a rout, count."""
    rating = rate(game, attack)
    return any(switch.prospects(game, rating) for switch in game.hooks.all) or any(
        _fate(was, now) != _FATES[0]
        for _, _, after in combat.endings(game, rating)
        for was, now in zip(game.pieces, after.pieces, strict=True)
    )


def _fate(was: Piece, now: Piece) -> str:
    if now.status != was.status and now.status in (ELIMINATED, EXITED):
        return "destroyed" if now.status == ELIMINATED else "driven off"
    return "dispersed" if now.dispersed and not was.dispersed else "unharmed"


def _chances(piece: Piece, fates: dict[str, Fraction]) -> PieceChances:
    chances = fates | {_FATES[0]: Fraction(1) - sum(fates.values())}
    same = "still dispersed" if piece.dispersed else _FATES[0]
    outcomes = [chance_of(same if f == _FATES[0] else f, chances[f]) for f in _FATES if chances.get(f)]
    return {"id": piece.id, "name": piece.name, "outcomes": outcomes}


def _chart(game: Battle, rating: Rating) -> ChartView:
    """Its rows are the die as it falls, so that the modifiers are in the cells."""
    charts, dice = game.charts, range(1, 7)
    if rating.attack.kind == ANTI_AIRCRAFT:
        column = charts.flak_column(rating.strength // EIGHTHS)
        return {
            "title": "Anti-aircraft fire",
            "columns": [charts.flak_heading(n) for n in range(len(charts.flak_columns))],
            "rolls": [str(die) for die in dice],
            "cells": [list(row) for row in charts.flak],
            "base": column,
            "marked": [column],
        }
    change = net(rating.modifiers)
    return {
        "title": "Combat results",
        "columns": list(COLUMNS),
        "rolls": [f"{die} → {die + change}".replace("-", "−") if change else str(die) for die in dice],
        "cells": [[charts.read(column, die + change) for column in range(len(COLUMNS))] for die in dice],
        "base": on_table(rating.base),
        "marked": [rating.column],
    }
