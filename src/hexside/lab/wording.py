"""Figures in words, alike in the terminal, in reports and in the findings."""

from hexside.lab.estimates import Estimate


def signed(number: float, places: int = 1) -> str:
    text = f"{abs(number):.{places}f}"
    return text if not float(text) else f"{'−' if number < 0 else '+'}{text}"


def percent(score: Estimate) -> str:
    return f"{score.value:.0%} ({score.low:.0%} to {score.high:.0%})"


def points(shift: Estimate) -> str:
    return f"{signed(100 * shift.value)} points ({signed(100 * shift.low)} to {signed(100 * shift.high)})"


def change(difference: Estimate) -> str:
    bounded = difference.low > float("-inf")
    return signed(difference.value) + (f" ({signed(difference.low)} to {signed(difference.high)})" * bounded)
