"""The exact chances of a case's last order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hexside.catalog import Furnish
from hexside.engine.views import Forecast
from hexside.referee.hearing import Referee


@dataclass
class Prospects:
    """`rules` are the switches that are on. `notes` say what the forecasts take for granted."""

    title: str
    order: str
    rules: list[str]
    notes: list[str]
    forecasts: list[Forecast]
    figures: str


def prospects(
    path: Path,
    rules: Sequence[str] = (),
    settings: Mapping[str, str] | None = None,
    furnish: Furnish | None = None,
) -> Prospects:
    """The orders that lead up to the last are played with their dice. `rules` are added to the case's."""
    referee = Referee(path, rules, settings, furnish)
    steps, notes = referee.steps, []
    last = len(steps) - 1
    first = max([number for number, step in enumerate(steps) if step.starts_over], default=0)
    for number in range(first, last):
        refusal = referee.hear(number).refusal
        if refusal and steps[number].refused is None:
            notes.append(f"The earlier order '{steps[number].order}' was refused: {refusal['reason']}.")
    forecasts = referee.foresee(last)
    ids = [piece["id"] for forecast in forecasts for piece in forecast["pieces"]]
    if len(ids) > len(set(ids)):
        notes.append("Each of these rolls is worked out as if those before it had changed nothing.")
    switches = sorted(switch.id for switch in referee.game.core.rules.switches)
    return Prospects(referee.case.title, steps[last].order, switches, notes, forecasts, referee.figures)
