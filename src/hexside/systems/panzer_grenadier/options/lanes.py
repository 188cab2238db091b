"""The map as a side has it in strategic isolation: how deep each hex lies, and in which lane."""

from functools import lru_cache

from hexside.board.grid import Grid
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.spotting import unseen


class Lanes:
    """With `anywhere`, the whole board is one lane."""

    def __init__(self, grid: Grid, edge: str, anywhere: bool) -> None:
        hexes = range(grid.size)
        self.depth = [grid.distance_to_edge(hex_, edge) for hex_ in hexes]
        # Along the edge, in half hexes.
        if anywhere:
            self._along = [0] * grid.size
        elif edge in ("north", "south"):
            self._along = [2 * grid.column(hex_) for hex_ in hexes]
        else:
            self._along = [grid.depth(hex_) for hex_ in hexes]

    def between(self, hex_: int, raider: int) -> bool:
        """Y.1.1.1: nearer the edge than the raider, and at most a hex from his straight line to it."""
        return self.depth[hex_] < self.depth[raider] and abs(self._along[hex_] - self._along[raider]) <= 2

    def cancelled(self, raider: int, own: list[int]) -> bool:
        return any(self.between(hex_, raider) for hex_ in own)

    def cuts_off(self, game: Battle, raider: int, hex_: int, shown: bool) -> bool:
        """Y.1: whether the side's units in the hex spot an enemy in `raider`, nearer their edge than they."""
        return self.depth[raider] < self.depth[hex_] and unseen(game, hex_, raider, shown) is None


@lru_cache(maxsize=8)
def lanes_to(grid: Grid, edge: str, anywhere: bool) -> Lanes:
    return Lanes(grid, edge, anywhere)
