"""An attack in words, for the log and for previews."""

from typing import Final

from hexside.engine.decisions import NOBODY
from hexside.engine.events import listed, net, signed
from hexside.systems.panzer_leader.rules.attacks import (
    AIR,
    ANTI_AIRCRAFT,
    ASSAULT,
    DIRECT,
    INDIRECT,
    MINES,
    OPPORTUNITY,
    OVERRUN,
    Attack,
    Rating,
    Term,
)
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import COLUMNS, odds_name
from hexside.systems.panzer_leader.rules.strength import defenders
from hexside.systems.panzer_leader.rules.units import EIGHTHS, figure

RESULTS: Final = {
    "-": "no effect",
    "D": "D, dispersed",
    "DD": "DD, dispersed, or destroyed if it already was",
    "X": "X, destroyed",
    "A": "A, driven off",
}
_VERBS: Final = {
    DIRECT: ("fires at", "fire at"),
    OPPORTUNITY: ("takes opportunity fire at", "take opportunity fire at"),
    INDIRECT: ("shells", "shell"),
    OVERRUN: ("overruns", "overrun"),
    ASSAULT: ("close assaults", "close assault"),
    AIR: ("attacks", "attack"),
    ANTI_AIRCRAFT: ("fires at", "fire at"),
}
_TIMES: Final = {0: "nothing", 1: "halved", 4: "doubled"}


def headline(game: Battle, attack: Attack) -> str:
    targets = listed([piece.name for piece in defenders(game, attack)]) or "a unit at sea"
    where = f"{targets} in {game.place_name(attack.hex)}"
    if attack.kind == MINES:
        return f"Mines attack {where}"
    first = attack.guns[0].piece
    nation = game.side_name(attack.side) if first == NOBODY else game.pieces[first].counter.nation.name
    one, several = _VERBS[attack.kind]
    firers = listed([gun.name for gun in attack.guns])
    return f"{nation} {firers} {several if len(attack.guns) > 1 else one} {where}"


def column_name(game: Battle, rating: Rating) -> str:
    if rating.attack.kind == ANTI_AIRCRAFT:
        return game.charts.flak_heading(game.charts.flak_column(rating.strength // EIGHTHS))
    return COLUMNS[rating.column]


def _term(term: Term) -> str:
    changes = [f"{_TIMES[f.halves]} for {f.label} ({f.rule})" for f in term.factors]
    if not changes:
        return f"{term.name}: {term.printed}."
    return f"{term.name}: {term.printed}, {', '.join(changes)}: {figure(term.value)}."


def calculation(game: Battle, rating: Rating) -> list[str]:
    """Up to the roll."""
    attack = rating.attack
    if attack.kind == MINES:
        return [f"Mines attack at {COLUMNS[rating.column]}, with no modifier (PL 15.1)."]
    lines = [_term(term) for term in rating.firers]
    if attack.kind == ANTI_AIRCRAFT:
        return [
            *lines,
            f"Strength {figure(rating.strength)}: the {column_name(game, rating)} column (PL 17.8).",
        ]
    if attack.kind == INDIRECT:
        fired = sum([term.printed for term in rating.firers])
        if attack.shares > 1:
            lines.append(
                f"{fired} shared between {attack.shares} counters: {fired // attack.shares} (PL 11.6)."
            )
        if rating.armoured:
            lines.append(f"Halved against an armoured target: {figure(rating.strength)} (PL 11.6).")
    elif attack.kind not in (OVERRUN, ASSAULT):
        lines.insert(0, f"The target counts as {'armoured' if rating.armoured else 'soft'} (PL 10.3).")
    lines += [f"Defence of {_term(term)}" for term in rating.defenders]
    odds = f"{figure(rating.strength)} to {figure(rating.defence)} is {odds_name(rating.base)}"
    if rating.shifts:
        odds += f", shifted to {odds_name(rating.base + net(rating.shifts))}"
    if rating.column != rating.base + net(rating.shifts):
        odds += f", read as {COLUMNS[rating.column]}"
    return [*lines, f"{odds} (PL 12.1)."]


def reading(rating: Rating, die: int) -> str:
    change = net(rating.modifiers)
    return (
        f"die {die}" if not change else f"die {die} {signed(change)} = {str(die + change).replace('-', '−')}"
    )


def cited(rating: Rating) -> list[str]:
    """The rules that changed a strength or brought a firer."""
    rules = [factor.rule for term in rating.firers + rating.defenders for factor in term.factors]
    return sorted({*rules, *[gun.rule for gun in rating.attack.guns if gun.rule]})
