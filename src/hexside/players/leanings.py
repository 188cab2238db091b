"""A leaning scales some of a doctrine's weights. Temperaments, plans and tuning are all leanings."""

from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Leaning = dict[str, float]  # by a weight's name, its factor
W = TypeVar("W", bound="DataclassInstance")


def leaned(weights: W, leaning: Leaning) -> W:
    return replace(weights, **{name: getattr(weights, name) * factor for name, factor in leaning.items()})
