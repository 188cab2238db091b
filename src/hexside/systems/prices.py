"""What a unit is worth in a fight, from its printed values. Quick battles are matched by it."""

from dataclasses import dataclass
from math import sqrt


@dataclass(frozen=True)
class Price:
    points: int
    count: int = 0  # what it counts for in a victory condition
    armour: int = 0
    piercing: int = 0  # the most `armour` that it has a fair chance against


Prices = dict[str, dict[str, Price]]  # by nation, then by unit, rank or aircraft


def points_for(fire: float, staying: float) -> int:
    """Lanchester's square law: numbers count in full, and fire and staying power by their roots."""
    return round(10 * sqrt(fire * staying))
