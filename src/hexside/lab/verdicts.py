"""What a comparison shows, in plain words, and no more than it shows."""

import math

from hexside.engine.events import counted, listed
from hexside.lab import wording
from hexside.lab.effects import Effect, Reason, disagree
from hexside.lab.simulation import Simulation, caveats

SMALL = 0.05  # a shift that players would not notice
_NOTABLE = 0.05  # of a measure's mean
_MOST_REASONS = 4
_PLAYING_TIME = ("decisions", "rolls")
_LEAST_PAIRS = 10  # with fewer, Student's intervals of such counts are not to be trusted


def of_comparison(
    effect: Effect, subject: str, temperaments: dict[str, Effect], arms: list[Simulation]
) -> list[str]:
    if not effect.pairs:
        return ["No pair of games was finished.", *caveats(arms)]
    lines = [] if effect.exercised else [_unexercised(effect, subject)]
    if effect.exercised or effect.altered:
        lines += [_shift(effect, subject), *_reasons(effect)]
    if effect.exercised and (unused := [switch for switch, count in effect.uses.items() if not count]):
        lines.append(
            f"Not exercised: {listed(unused)} never came up, so nothing here speaks for or against that."
        )
    if any(each.exercised or each.altered for each in temperaments.values()):
        lines.append(_temperaments(temperaments))
    return lines + caveats(arms)


def _unexercised(effect: Effect, subject: str) -> str:
    games = counted(len(effect.pairs), "game")
    if not effect.tested:
        return f"Not exercised: all {games} went alike in both scenarios, so what differs never came up."
    if effect.altered:
        return (
            f"Not exercised: {subject} never came up in {games}. "
            f"Even so {effect.altered} went otherwise, as players allowed for it or its code cites no rule."
        )
    return f"Not exercised: {subject} never came up in {games}, so they say nothing of its effect."


def _shift(effect: Effect, subject: str) -> str:
    shift, (first, second), (before, after) = effect.shift, effect.before.names.values(), effect.scores
    figures = (
        f"The {first} score goes from {before.value:.0%} to {after.value:.0%}, a shift of "
        f"{wording.points(shift)} over {counted(len(effect.pairs), 'pair')} of games."
    )
    opening = f"{'With' if effect.tested else 'In'} {subject},"
    if shift.sign:
        return f"{opening} the {first if shift.sign > 0 else second} side does better. {figures}"
    if shift.low >= -SMALL and shift.high <= SMALL:
        return f"{opening} the balance moves by less than five points. {figures}"
    needed = len(effect.pairs) * ((shift.high - shift.low) / 2 / SMALL) ** 2
    more = f" Narrowing that to five points either way would take about {_rounded_up(needed):,} pairs."
    wide = needed > len(effect.pairs) >= _LEAST_PAIRS
    return f"{opening} no shift is shown, but one is not ruled out. {figures}{more * wide}"


def _rounded_up(number: float) -> int:
    step = max(10, 10 ** (len(str(int(number))) - 2))
    return int(math.ceil(number / step) * step)


def _size(reason: Reason) -> float:
    return abs(reason.change.value) / max(reason.before, reason.after, 1.0)


def _reasons(effect: Effect) -> list[str]:
    """The measures that clearly changed most, and the cost in playing time."""
    if len(effect.pairs) < _LEAST_PAIRS:
        return []
    reasons = effect.reasons
    clear = [r for key, r in reasons.items() if key not in _PLAYING_TIME and r.change.sign]
    notable = [r for r in clear if _size(r) >= _NOTABLE and abs(r.change.value) >= 0.25]
    told = [
        f"{_mid_sentence(r.label, effect)} from {r.before:.1f} to {r.after:.1f}"
        for r in sorted(notable, key=_size, reverse=True)[:_MOST_REASONS]
    ]
    costs = [_cost(key, reasons[key]) for key in _PLAYING_TIME]
    return [
        *([f"What changes most in a game: {'; '.join(told)}."] if told else []),
        f"It takes {listed(costs)}.",
    ]


def _mid_sentence(label: str, effect: Effect) -> str:
    named = label.startswith(tuple(effect.before.names.values()))
    return label.replace("losses: ", "losses to ") if named else label[0].lower() + label[1:]


def _cost(what: str, reason: Reason) -> str:
    if not reason.change.sign or not reason.before or _size(reason) < 0.005:
        return f"about as many {what}"
    ratio = reason.change.value / reason.before
    return f"{abs(ratio):.0%} {'more' if ratio > 0 else 'fewer'} {what}"


def _temperaments(temperaments: dict[str, Effect]) -> str:
    told = [
        f"{name} players {wording.points(each.shift) if each.exercised or each.altered else 'never used it'}"
        for name, each in temperaments.items()
    ]
    if disagree(*temperaments.values()):
        return f"The temperaments disagree: {', '.join(told)}. So the effect depends on how it is played."
    return f"The temperaments differ by no more than chance would: {', '.join(told)}."
