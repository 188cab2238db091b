"""What a report plots: the score, its shift, and the measures behind them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from hexside.lab import estimates, measures, wording
from hexside.lab.balancing import Balancing
from hexside.lab.comparison import Comparison
from hexside.lab.effects import Effect
from hexside.lab.estimates import Estimate
from hexside.lab.simulation import EVEN, Simulation
from hexside.reports.plots import BLUE, FAINT, RED, Axis, Row, interval_plot

_ATTEMPTS = 10  # that are plotted
# The kinds of measure that share an axis.
_GROUPS = {
    "Losses, by cause": ("losses",),
    "Ground covered": ("ground", "hexes_entered"),
    "Morale": ("morale_failures", "dispersals"),
    "Length of the game": ("turns", "decided_in"),
    "Playing time": ("segments", "decisions", "rolls"),
}


@dataclass(frozen=True)
class Plot:
    title: str
    picture: Markup
    note: str = ""


def _plot(title: str, rows: list[Row], axis: Axis, note: str = "") -> Plot:
    return Plot(title, interval_plot(title, rows, axis), note)


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−") if number else "0"


def _score_row(label: str, score: Estimate | None, hollow: bool = False) -> Row:
    figures = wording.percent(score) if score else "no game finished"
    return Row(label, score, figures, FAINT if hollow else RED, hollow)


def _score_plot(simulation: Simulation, rows: list[Row], title: str = "") -> Plot:
    first = simulation.names[simulation.sides[0]]
    axis = Axis(f"{first} score", _percent, mark=0.5, band=EVEN, limits=(0, 1))
    note = (
        f"A draw counts half. In the green band, {EVEN[0]:.0%} to {EVEN[1]:.0%}, each side has a fair chance."
    )
    return _plot(title or f"{first} score", rows, axis, note)


def of_simulation(simulation: Simulation) -> list[Plot]:
    games = simulation.finished
    counts = Counter(played.verdict for played in games)
    shares = {
        verdict: estimates.share([float(played.verdict == verdict) for played in games])
        for verdict in verdicts_in_order([simulation])
    }
    rows = [Row(f"{verdict}: {counts[verdict]}", s, wording.percent(s)) for verdict, s in shares.items()]
    return [
        _score_plot(simulation, [_score_row("All games", simulation.score)]),
        _plot("How the games ended", rows, Axis("Share of the games", _percent, limits=(0, 1))),
    ]


def of_comparison(comparison: Comparison) -> list[Plot]:
    usual = set(comparison.before.players.values()) == {"doctrine"}
    effects: dict[str, Effect] = {"Doctrine players" if usual else "As played": comparison}
    effects |= {f"{name.capitalize()} players": each for name, each in comparison.temperaments.items()}
    scores = [
        _score_row(f"{name}, {when}", score if effect.pairs else None, when == "before")
        for name, effect in effects.items()
        for when, score in zip(("before", "after"), effect.scores, strict=True)
    ]
    first, second = comparison.before.names.values()
    axis = Axis(f"← {second} gains · {first} gains →", lambda x: _signed(100 * x), mark=0, even=True)
    shifts = [_shift_row(name, effect) for name, effect in effects.items()]
    note = "In points of score. A bar that crosses the line at zero leaves open which side gains."
    return [_plot("The shift", shifts, axis, note), _score_plot(comparison.before, scores)]


def of_search(balancing: Balancing) -> Plot:
    """The original and the first of the attempts, which are numbered as in the table."""
    shown = [("As it stands", balancing.original)]
    shown += [
        (f"Try {n}: {'; '.join(a.changes)}", a.simulation)
        for n, a in enumerate(balancing.tried[:_ATTEMPTS], 1)
    ]
    rows = [
        _score_row(label, each.score if each.finished else None, each is balancing.original)
        for label, each in shown
    ]
    return _score_plot(balancing.original, rows, "What was tried")


def _shift_row(label: str, effect: Effect) -> Row:
    if not effect.pairs:
        return Row(label, None, "no pair finished")
    if not effect.exercised and not effect.altered:
        return Row(label, None, "not exercised")
    return _change_row(label, effect.shift, wording.points(effect.shift))


def _change_row(label: str, change: Estimate, figures: str) -> Row:
    return Row(label, change, figures, BLUE if change.sign else FAINT, hollow=not change.sign)


def mean_in_words(mean: Estimate) -> str:
    """A count is never below zero, though Student's interval may be."""
    bounded = mean.low > float("-inf")
    return f"{mean.value:.1f}" + f" ({max(0.0, mean.low):.1f} to {mean.high:.1f})" * bounded


def means(simulation: Simulation) -> list[Plot]:
    rows = {
        key: Row(measures.label(key, simulation.names), mean, mean_in_words(mean))
        for key, mean in simulation.measures.items()
        if mean.value
    }
    return _grouped(rows, Axis("In an average game", lambda x: f"{x:g}"))


def changes(effect: Effect) -> list[Plot]:
    rows = {
        key: _change_row(reason.label, reason.change, wording.change(reason.change))
        for key, reason in effect.reasons.items()
        if reason.before or reason.after
    }
    return _grouped(rows, Axis("Change in an average game", _signed, mark=0, even=True))


def _grouped(rows: dict[str, Row], axis: Axis) -> list[Plot]:
    groups = {
        title: [row for key, row in rows.items() if key.partition(".")[0] in kinds]
        for title, kinds in _GROUPS.items()
    }
    return [_plot(title, own, axis) for title, own in groups.items() if own]


def verdicts_in_order(simulations: Iterable[Simulation]) -> list[str]:
    """From the first side's best to the second's. A scenario lists each side's best first."""
    batches = list(simulations)
    first, listed = batches[0].sides[0], [v.outcome.text for each in batches for v in each.scenario.verdicts]
    scores = {played.verdict: played.score(first) for each in batches for played in each.finished}

    def place(verdict: str) -> tuple[float, int]:
        rank = [*listed, verdict].index(verdict)
        return -scores[verdict], rank if scores[verdict] else -rank

    return sorted(scores, key=place)
