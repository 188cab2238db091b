"""Which games a report shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hexside.engine.events import counted
from hexside.lab.batch import Played
from hexside.lab.effects import Effect
from hexside.lab.simulation import Simulation

COMMON = 0.1  # the least share of the games for an outcome to be shown
MOST = 4  # games, which keeps the report on our largest scenario under 2 MB


@dataclass(frozen=True)
class Choice:
    simulation: Simulation
    played: Played
    when: str  # "before" or "after", in a comparison
    title: str
    why: str


def most_typical(candidates: Sequence[Sequence[Played]]) -> int:
    """The place of the game, or the pair, whose measures lie nearest the median, each by its own spread."""
    keys = sorted({key for games in candidates for played in games for key in played.measures})
    table = np.array([[p.measures.get(key, 0) for p in games for key in keys] for games in candidates])
    distances = np.abs(table - np.median(table, axis=0))
    spreads = distances.mean(axis=0)
    return int((distances / np.where(spreads, spreads, 1)).sum(axis=1).round(9).argmin())


def typical_games(subject: Simulation | Effect) -> list[Choice]:
    if isinstance(subject, Simulation):
        return _by_outcome(subject, "")
    turned = _turned(subject)
    shown = [choice.played for choice in turned[1:]]
    others = [choice for choice in _by_outcome(subject.after, "after") if choice.played not in shown]
    return [*turned, *others][:MOST]


def _by_outcome(simulation: Simulation, when: str) -> list[Choice]:
    """The commonest first."""
    choices = []
    for winner, count in Counter(played.winner for played in simulation.finished).most_common():
        if count / len(simulation.finished) >= COMMON:
            games = [played for played in simulation.finished if played.winner == winner]
            outcome = f"{simulation.names[winner]} win" if winner else "draw"
            played = games[most_typical([[played] for played in games])]
            why = (
                f"{len(games)} of {counted(len(simulation.finished), 'game')} ended so. "
                "This one's losses, movement and length lie nearest the middle of those."
            )
            choices.append(
                Choice(simulation, played, when, f"A typical {outcome}{f', {when}' * bool(when)}", why)
            )
    return choices


def _turned(effect: Effect) -> list[Choice]:
    """A pair whose result turned the way of the whole shift."""
    turned = [pair for pair in effect.pairs if effect.differences[pair[0].index]]
    along = [pair for pair in turned if effect.differences[pair[0].index] * effect.shift.value >= 0]
    if not along:
        return []
    before, after = along[most_typical(along)]
    first, second = effect.before.names.values()
    gains = sum(difference > 0 for difference in effect.differences.values())
    why = (
        f"Both games have the same seeds. Of {counted(len(effect.pairs), 'pair')}, {gains} turned toward the "
        f"{first} side and {len(turned) - gains} toward the {second}, so one pair proves nothing."
    )
    return [
        Choice(effect.before, before, "before", "A result that turned, before", why),
        Choice(effect.after, after, "after", "The same game, after", why),
    ]
