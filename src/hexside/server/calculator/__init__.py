"""Beside the cardboard: the calculator, the charts and the set-up cards."""
