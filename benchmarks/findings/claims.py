"""The authors' claims, each with a test that is fixed before any game is played."""

from collections.abc import Callable
from dataclasses import dataclass

from findings import pooling
from findings.experiments import Results, better_side, came_up
from hexside.lab import estimates
from hexside.lab.estimates import Estimate

LITTLE = 0.10  # a typical shift in score
TRIFLE = 0.02  # of a count, or in score
SUPPORTED, CONTRADICTED, UNSETTLED, UNEXERCISED = "supported", "contradicted", "not settled", "not exercised"


def more(found: Estimate) -> str:
    return SUPPORTED if found.low > 0 else CONTRADICTED if found.high < TRIFLE else UNSETTLED


def fewer(found: Estimate) -> str:
    return more(Estimate(-found.value, -found.high, -found.low))


def little(found: Estimate) -> str:
    return SUPPORTED if found.high < LITTLE else CONTRADICTED if found.low > LITTLE else UNSETTLED


@dataclass(frozen=True)
class Claim:
    """`unit` is "growth", "shift" or "size". `measure` gives None if the rule never came up."""

    words: str
    test: str
    unit: str
    measure: Callable[[Results], Estimate | None]
    judge: Callable[[Estimate], str]

    def result(self, results: Results) -> str:
        found = self.measure(results)
        return UNEXERCISED if found is None else self.judge(found)


def _count(words: str, article: str, key: str, what: str, judge: Callable[[Estimate], str]) -> Claim:
    def measure(results: Results) -> Estimate | None:
        return pooling.growth_of(results.studies[article].exercised, key)

    return Claim(words, f"{judge.__name__.capitalize()} {what}", "growth", measure, judge)


def _balance(words: str, article: str) -> Claim:
    def measure(results: Results) -> Estimate | None:
        return pooling.typical_shift(results.studies[article].exercised)

    return Claim(words, f"A typical shift under {LITTLE * 100:.0f} points", "size", measure, little)


def _planted(results: Results) -> Estimate | None:
    return pooling.shift([effect for effect in results.planted if came_up(effect)], pooling.german)


def _own(results: Results) -> Estimate | None:
    gains = [
        gain
        for effect in filter(came_up, results.own)
        for gain in pooling.gains(effect, better_side(effect.after.batch.box)).values()
    ]
    return estimates.shift(gains) if gains else None


CLAIMS = (
    _count("Sawyer: isolation brings more manoeuvre", "isolation", "ground", "hexes moved", more),
    _count("… over more of the map", "isolation", "hexes_entered", "different hexes entered", more),
    _balance("… and changes the balance little", "isolation"),
    _balance("McCord: his rules alter the balance slightly, if at all", "mccord"),
    _count("… and may add playing time", "mccord", "decisions", "decisions", more),
    _count("Laskas: his variant is faster, in choices", "laskas", "decisions", "decisions", fewer),
    _count("… in dice", "laskas", "rolls", "rolls", fewer),
    _count("… in activations", "laskas", "segments", "activations", fewer),
    Claim(
        "Company Dice: quality gives an edge",
        "More score with a side's companies a grade up and its enemy's a grade down, than the reverse",
        "shift",
        _planted,
        more,
    ),
    Claim(
        "… also at the scenarios' own qualities",
        "More score for the side with the better companies, than when all are Regular",
        "shift",
        _own,
        more,
    ),
)
