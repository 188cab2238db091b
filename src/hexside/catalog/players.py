"""Computer players by name."""

import json
from functools import lru_cache

from hexside.catalog.library import LIBRARY
from hexside.catalog.systems import SYSTEMS
from hexside.engine.errors import BadInput, unknown
from hexside.players import search
from hexside.players.forecast import Coefficients
from hexside.players.player import Player
from hexside.players.yardsticks import IdlePlayer, RandomPlayer

FORECASTS = LIBRARY / "forecasts.json"
TEMPERAMENTS = ("bold", "cautious")
PLAYERS = ("doctrine", *TEMPERAMENTS, "novice", "search", "random", "idle")


@lru_cache(maxsize=1)
def forecasts() -> dict[str, Coefficients]:
    """By strategy, as benchmarks/fit.py wrote them."""
    fitted: dict[str, Coefficients] = json.loads(FORECASTS.read_text(encoding="utf-8"))["forecasts"]
    return fitted


def player(name: str, system: str, seed: int | None = None) -> Player:
    """`search:20` gives that player's effort."""
    name, colon, effort = name.partition(":")
    if name not in PLAYERS:
        raise BadInput(unknown("player", name, PLAYERS))
    strategy = SYSTEMS[system].strategy
    if colon and (name != "search" or effort not in map(str, range(1, search.MOST_EFFORT + 1))):
        raise BadInput(
            f"the player '{name}:{effort[:20]}': only search takes an effort, from 1 to {search.MOST_EFFORT}"
        )
    if name == "search":
        return search.Search(seed, strategy, forecasts()[strategy.id], int(effort or search.EFFORT))
    if name == "novice":
        return SYSTEMS[system].doctrine(seed, strategy.novice)
    if name in ("random", "idle"):
        return (RandomPlayer if name == "random" else IdlePlayer)(seed)
    return SYSTEMS[system].doctrine(seed, SYSTEMS[system].temperaments.get(name, {}))
