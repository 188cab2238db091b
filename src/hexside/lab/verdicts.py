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
LEAST_PAIRS = 10  # with fewer, Student's intervals of such counts are not to be trusted


def of_comparison(
    effect: Effect, subject: str, temperaments: dict[str, Effect], arms: list[Simulation]
) -> list[str]:
    if not effect.pairs:
        return ["No pair of games was finished.", *caveats(arms)]
    lines = [] if effect.exercised else [_unexercised(effect, subject)]
    if effect.exercised or effect.altered:
        lines += [_shift(effect, subject), *_more_games(effect), *_reasons(effect)]
    if effect.exercised and (unused := [switch for switch, count in effect.uses.items() if not count]):
        named, them = wording.rules(unused, effect.after.batch.switches), "them" if unused[1:] else "it"
        lines.append(f"Not exercised: {named} never came up, so these games say nothing about {them}.")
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
            f"Even so, {effect.altered} went differently: the players allowed for it, "
            "or its code does not say when it applies."
        )
    return f"Not exercised: {subject} never came up in {games}, so they say nothing of its effect."


def _shift(effect: Effect, subject: str) -> str:
    shift, (first, second), (before, after) = effect.shift, effect.before.names.values(), effect.scores
    old, new = f"{before.value:.0%}", f"{after.value:.0%}"
    figures = (
        f"The {first} score {f'stays at {old}' if old == new else f'goes from {old} to {new}'} over "
        f"{counted(len(effect.pairs), 'pair')} of games, a difference of {wording.points(shift)}"
    )
    opening = f"{'With' if effect.tested else 'In'} {subject},"
    if shift.sign:
        return f"{opening} the {first if shift.sign > 0 else second} side does better. {figures}."
    if shift.low >= -SMALL and shift.high <= SMALL:
        return f"{opening} the balance moves by less than five points. {figures}."
    chance = " that may be chance" * bool(shift.value)
    return f"{opening} neither side clearly gains, though a gain is not ruled out. {figures}{chance}."


def _more_games(effect: Effect) -> list[str]:
    shift, pairs = effect.shift, len(effect.pairs)
    needed = pairs * ((shift.high - shift.low) / 2 / SMALL) ** 2
    if shift.sign or not needed > pairs >= LEAST_PAIRS:
        return []
    return [f"To measure it to within five points would take about {_rounded_up(needed):,} games each way."]


def _rounded_up(number: float) -> int:
    step = max(10, 10 ** (len(str(int(number))) - 2))
    return int(math.ceil(number / step) * step)


def _size(reason: Reason) -> float:
    return abs(reason.change.value) / max(reason.before, reason.after, 1.0)


def _reasons(effect: Effect) -> list[str]:
    """The measures that clearly changed most, and the cost in playing time."""
    if len(effect.pairs) < LEAST_PAIRS:
        return []
    reasons = effect.reasons
    clear = [r for key, r in reasons.items() if key not in _PLAYING_TIME and r.change.sign]
    notable = [r for r in clear if _size(r) >= _NOTABLE and abs(r.change.value) >= 0.25]
    told = [
        f"{_mid_sentence(r.label, effect)}, from {r.before:.1f} to {r.after:.1f}"
        for r in sorted(notable, key=_size, reverse=True)[:_MOST_REASONS]
    ]
    costs = [_cost(key, reasons[key]) for key in _PLAYING_TIME]
    unclear = " or ".join(key for key, cost in zip(_PLAYING_TIME, costs, strict=True) if not cost)
    costs = [cost for cost in costs if cost] + [f"no clear change in the number of {unclear}"] * bool(unclear)
    return [
        *([f"What changes most in an average game: {'; '.join(told)}."] if told else []),
        f"Playing time: {listed(costs)}.",
    ]


def _mid_sentence(label: str, effect: Effect) -> str:
    named = label.startswith(tuple(effect.before.names.values()))
    return label.replace("losses: ", "losses to ") if named else label[0].lower() + label[1:]


def _cost(what: str, reason: Reason) -> str:
    if not reason.change.sign or not reason.before or _size(reason) < 0.005:
        return ""
    ratio = reason.change.value / reason.before
    return f"{abs(ratio):.0%} {'more' if ratio > 0 else 'fewer'} {what}"


def _temperaments(temperaments: dict[str, Effect]) -> str:
    told = "; ".join(f"with {name} players, {_found(each)}" for name, each in temperaments.items())
    if disagree(*temperaments.values()):
        return f"The temperaments disagree, so the effect depends on the style of play: {told}."
    return f"The style of play makes no clear difference: {told}."


def _found(effect: Effect) -> str:
    if not effect.pairs:
        return "no pair was finished"
    return wording.points(effect.shift) if effect.exercised or effect.altered else "it never came up"
