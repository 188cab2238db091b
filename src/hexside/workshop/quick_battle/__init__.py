"""Quick battles: a map and two matched forces, from a system, a year, a size and a seed."""

from hexside.workshop.quick_battle.recipe import MOST_SEED, SIZES, Recipe, years

__all__ = ["MOST_SEED", "SIZES", "Recipe", "years"]
