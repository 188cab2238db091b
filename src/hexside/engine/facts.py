"""The values of a saved position, which is read from a file. One that no game could have is a ValueError."""

from collections.abc import Collection
from typing import Any, Final

_MOST: Final = 100_000


def flag(facts: dict[str, Any], key: str) -> bool:
    value = facts.get(key, False)
    if not isinstance(value, bool):
        raise ValueError(f"{key} must be true or false")
    return value


def whole(value: object, what: str, most: int = _MOST) -> int:
    if not isinstance(value, int) or not 0 <= value <= most:
        raise ValueError(f"{what} must be a whole number from 0 to {most}")
    return value


def count(facts: dict[str, Any], key: str, most: int = _MOST) -> int:
    return whole(facts.get(key, 0), key, most)


def by_side(facts: dict[str, Any], key: str) -> list[int]:
    first, second = facts.get(key, [0, 0])
    return [whole(first, key), whole(second, key)]


def word(value: object, what: str, known: Collection[str]) -> str:
    if not isinstance(value, str) or value not in known:
        raise ValueError(f"{what} is none that the game knows")
    return value
