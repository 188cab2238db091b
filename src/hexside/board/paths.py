"""Cheapest paths over a grid."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Final

from hexside.board.grid import Grid

BARRED: Final = -1
UNLIMITED: Final = 1 << 30


class Paths:
    """The cheapest cost of each hex that a search reached, and the way there."""

    def __init__(self) -> None:
        self.cost: dict[int, int] = {}
        self.came_from: dict[int, int] = {}

    def to(self, hex_: int) -> list[int]:
        """The hexes entered on the way to `hex_`, without the one that the way starts in."""
        path: list[int] = []
        while hex_ in self.came_from:
            path.append(hex_)
            hex_ = self.came_from[hex_]
        path.reverse()
        return path


def cheapest(
    grid: Grid, starts: dict[int, int], step_cost: Callable[[int, int], int], budget: int = UNLIMITED
) -> Paths:
    """Search outward from `starts` (hex to cost already paid). `step_cost(a, b)` may answer BARRED."""
    paths = Paths()
    cost = paths.cost
    cost.update(starts)
    size = grid.size
    queue = sorted([paid * size + hex_ for hex_, paid in starts.items()])  # numbers compare faster than pairs
    while queue:
        entry: int = heappop(queue)
        paid, here = entry // size, entry % size
        if paid > cost[here]:
            continue
        for there in grid.neighbours[here]:
            known = cost.get(there, UNLIMITED)
            if known <= paid:
                continue
            step = step_cost(here, there)
            if step != BARRED and paid + step <= budget and paid + step < known:
                cost[there] = paid + step
                paths.came_from[there] = here
                heappush(queue, (paid + step) * size + there)
    return paths
