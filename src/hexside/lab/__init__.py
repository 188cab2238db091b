"""The lab: what a rule does to a scenario, from many games. This much is public; see docs/lab.md."""

from hexside.lab.balancing import Attempt, Balancing, balance
from hexside.lab.batch import Played
from hexside.lab.bench import Progress
from hexside.lab.comparison import Comparison, compare
from hexside.lab.entrants import Seat
from hexside.lab.estimates import Estimate
from hexside.lab.simulation import Simulation, simulate

__all__ = [
    "Attempt",
    "Balancing",
    "Comparison",
    "Estimate",
    "Played",
    "Progress",
    "Seat",
    "Simulation",
    "balance",
    "compare",
    "simulate",
]
