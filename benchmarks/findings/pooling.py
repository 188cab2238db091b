"""Effects over several scenarios, with 95% intervals."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean, variance

from scipy.special import chdtr, chndtrinc

from hexside.engine.scenario import Scenario
from hexside.lab import estimates
from hexside.lab.effects import Effect
from hexside.lab.estimates import Estimate

Whose = Callable[[Scenario], str | None]
_LEAST_PAIRS = 10  # with fewer, Student's intervals of counts are not to be trusted


def german(scenario: Scenario) -> str | None:
    return "german" if "german" in scenario.side_ids else None


def attacker(scenario: Scenario) -> str | None:
    """The side that loses if no objective is met. In a meeting there is none."""
    winner = next((verdict.outcome.winner for verdict in scenario.verdicts if not verdict.met), None)
    return next(side for side in scenario.side_ids if side != winner) if winner else None


def gains(effect: Effect, side: str | None) -> dict[int, float]:
    """In that side's score, by the pair's index."""
    return {a.index: b.score(side) - a.score(side) for a, b in effect.pairs} if side else {}


def shift(effects: Sequence[Effect], whose: Whose) -> Estimate | None:
    pooled = [gain for each in effects for gain in gains(each, whose(each.before.scenario)).values()]
    return estimates.shift(pooled) if pooled else None


def typical(scenarios: Sequence[Sequence[float]]) -> Estimate | None:
    """The root mean square of the scenarios' true shifts, from each one's paired differences.

    Chance alone adds its variance to a shift's square, so that is taken off. The interval treats the sum
    of squares as a scaled noncentral chi-square, and pads each variance as `estimates.shift` does.
    """
    samples = [each for each in scenarios if len(each) > 1]
    if not samples:
        return None
    excess = max(0.0, math.fsum(fmean(each) ** 2 - variance(each) / len(each) for each in samples))
    noises = [(variance(each) + 1 / len(each)) / len(each) for each in samples]
    scale = math.fsum(noise**2 for noise in noises) / math.fsum(noises)
    freedom = math.fsum(noises) / scale

    def limit(chance: float) -> float:
        seen = freedom + excess / scale
        centre = chndtrinc(seen, freedom, chance) if chdtr(freedom, seen) > chance else 0.0
        return min(1.0, math.sqrt(centre * scale / len(samples)))

    return Estimate(math.sqrt(excess / len(samples)), limit(0.975), limit(0.025))


def growth(scenarios: Sequence[Sequence[tuple[float, float]]]) -> Estimate | None:
    """The mean of the scenarios' relative changes in a count, from its pairs. By the delta method."""
    values: list[float] = []
    for pairs in scenarios:
        if base := math.fsum(before for before, _ in pairs):
            ratio = math.fsum(after for _, after in pairs) / base
            values += [ratio - 1 + (after - ratio * before) * len(pairs) / base for before, after in pairs]
    if len(values) < _LEAST_PAIRS:
        return Estimate(fmean(values), -math.inf, math.inf) if values else None
    return estimates.mean(values)


def typical_shift(effects: Sequence[Effect]) -> Estimate | None:
    return typical([list(effect.differences.values()) for effect in effects])


def growth_of(effects: Sequence[Effect], measure: str) -> Estimate | None:
    """One that is counted by side, such as "ground", is summed over both."""

    def count(measures: dict[str, int]) -> int:
        return sum(number for key, number in measures.items() if key.partition(".")[0] == measure)

    return growth([[(count(a.measures), count(b.measures)) for a, b in each.pairs] for each in effects])


def disagree(bold: Sequence[Effect], cautious: Sequence[Effect]) -> bool:
    """As `compare` judges it, but over the scenarios and for the German side."""
    gaps = []
    for pair in zip(bold, cautious, strict=True):
        one, other = (gains(effect, german(effect.before.scenario)) for effect in pair)
        gaps += [gain - other[index] for index, gain in one.items() if index in other]
    signs = [found.sign if (found := shift(effects, german)) else 0 for effects in (bold, cautious)]
    return signs[0] * signs[1] < 0 or estimates.shift(gaps, 2.0).sign != 0
