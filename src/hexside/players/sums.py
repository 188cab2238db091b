"""Adding up a player's estimates."""


def total(parts: list[float]) -> float:
    """In place of `sum`, which rounds otherwise from Python 3.12 on, and which mypyc may take for an int."""
    found = 0.0
    for part in parts:
        found += part
    return found
