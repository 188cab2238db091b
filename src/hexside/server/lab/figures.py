"""A result as the Lab page shows it: one key figure, its interval on a scale, and the verdict."""

from hexside.engine.events import counted
from hexside.lab import wording
from hexside.lab.balancing import Balancing
from hexside.lab.comparison import Comparison
from hexside.lab.estimates import Estimate
from hexside.lab.simulation import EVEN, Simulation
from hexside.lab.verdicts import SMALL
from hexside.reports.results import Result, batches_of
from hexside.server.lab.shelf import Answer, Reading, Scale

_MOST_FAILURES = 5
_REACHES = (0.1, 0.2, 0.4, 0.6, 1.0)  # of a scale of shifts, each way
_MARKS = "The dot is the figure, and the line its 95% interval."

Figure = tuple[str, str, Scale | None]  # with what it means
_NOTHING: Figure = ("No figure", "", None)


def answer_of(result: Result) -> Answer:
    if isinstance(result, Comparison):
        figure, meaning, scale = _of_comparison(result)
    elif isinstance(result, Balancing):
        figure, meaning, scale = _of_balancing(result)
    else:
        figure, meaning, scale = _of_simulation(result)
    return Answer(
        complete=result.complete,
        figure=figure,
        meaning=meaning,
        verdict=result.verdict,
        scale=scale,
        failures=_failures(batches_of(result)),
    )


def _of_simulation(result: Simulation) -> Figure:
    if not result.finished:
        return _NOTHING
    score, first = result.score, _first(result)
    meaning = f"is the {first} side's score, probably between {score.low:.0%} and {score.high:.0%}"
    return f"{score.value:.0%}", meaning, _scores({f"{first} score": result})


def _of_comparison(result: Comparison) -> Figure:
    if not result.pairs:
        return _NOTHING
    if not result.exercised:
        return "Not exercised", "It never came up, which is not to say that it has no effect.", None
    effects = {" against ".join(dict.fromkeys(result.before.players.values())): result} | result.temperaments
    shifts = {name: each.shift for name, each in effects.items() if each.pairs and each.exercised}
    reach = next(r for r in _REACHES if all(-r <= each.low and each.high <= r for each in shifts.values()))
    first, second = result.before.names.values()
    value, low, high = (wording.signed(100 * each) for each in (result.shift.value, *result.shift.interval))
    return (
        f"{value} points",
        f"is the shift in the {first} side's score, probably between {low} and {high}",
        Scale(
            caption=f"{_MARKS} A line across zero leaves open which side gains. "
            "A shift within the band is too small to feel.",
            ticks=[wording.signed(50 * reach * step, 0) for step in range(-2, 3)],
            band=(0.5 - SMALL / reach / 2, 0.5 + SMALL / reach / 2),
            ends=(f"Helps the {second} side", f"Helps the {first} side"),
            readings=[
                _reading(f"Played by {name}", wording.points(shift), shift, -reach, reach)
                for name, shift in shifts.items()
            ],
        ),
    )


def _of_balancing(result: Balancing) -> Figure:
    original, fresh = result.original, result.confirmation
    if not original.finished:
        return _NOTHING
    shown = {"As it stands": original}
    if fresh is not None and fresh.pairs:
        changed = "Changed" if result.text else "With the best attempt"
        shown |= {"As it stands, in fresh games": fresh.before, f"{changed}, in fresh games": fresh.after}
    if fresh is None or not result.text:
        meaning = f"is chosen. As it stands, the {_first(original)} side scores {original.score.value:.0%}."
        return "No change", meaning, _scores(shown)
    figure = f"{fresh.before.score.value:.0%} → {fresh.after.score.value:.0%}"
    return figure, f"is the {_first(original)} side's score, before and after the change", _scores(shown)


def _first(simulation: Simulation) -> str:
    return simulation.names[simulation.sides[0]]


def _scores(simulations: dict[str, Simulation]) -> Scale:
    first, second = next(iter(simulations.values())).names.values()
    return Scale(
        caption=f"{_MARKS} Within the band, each side has a fair chance.",
        ticks=[f"{quarter / 4:.0%}" for quarter in range(5)],
        band=EVEN,
        ends=(f"Favours the {second} side", f"Favours the {first} side"),
        readings=[_reading(label, _tally(each), each.score, 0, 1) for label, each in simulations.items()],
    )


def _tally(simulation: Simulation) -> str:
    wins = [counted(count, f"{simulation.names[side]} win") for side, count in simulation.wins.items()]
    return f"{', '.join([*wins, counted(simulation.draws, 'draw')])}: {wording.percent(simulation.score)}"


def _reading(label: str, text: str, estimate: Estimate, least: float, most: float) -> Reading:
    value, low, high = ((each - least) / (most - least) for each in (estimate.value, *estimate.interval))
    return Reading(label=label, text=text, value=value, low=low, high=high)


def _failures(batches: dict[str, Simulation]) -> list[str]:
    lines = [
        f"Game {played.index + 1}{f' of {name}' * (len(batches) > 1)} failed, "
        f"with the dice seed {played.seed}: {played.failure}"
        for name, batch in batches.items()
        for played in batch.failed
    ]
    more = len(lines) - _MOST_FAILURES
    return lines[:_MOST_FAILURES] + [f"The spreadsheet lists {more:,} more."] * (more > 0)
