"""Rules cases: a position, orders and dice, played out and explained."""

from hexside.referee.hearing import Hearing, Ruling, hear

__all__ = ["Hearing", "Ruling", "hear"]
