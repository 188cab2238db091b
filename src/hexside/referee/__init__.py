"""Rules cases: a position, orders and dice, played out and explained."""

from hexside.referee.hearing import Hearing, Ruling, hear
from hexside.referee.prospects import Prospects, prospects

__all__ = ["Hearing", "Prospects", "Ruling", "hear", "prospects"]
