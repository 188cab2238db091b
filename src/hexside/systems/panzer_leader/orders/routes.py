"""The way that an order's move takes, or the rule that stops it."""

from hexside.board.grid import NO_HEX
from hexside.board.paths import BARRED, cheapest
from hexside.engine.decisions import Refusal
from hexside.systems.panzer_leader.rules import movement, overrun
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March

_OBSTACLE = 200  # dearer than any move


def route(game: Battle, march: March, goal: int, overrunning: bool = False) -> list[int]:
    """The cheapest way. If there is none, one whose first refused step gives the best reason."""
    paths = movement.reach(game, march, overrunning)
    if goal in paths.cost:
        return paths.to(goal)
    if march.hex != NO_HEX and goal in game.grid.neighbours[march.hex]:
        return [goal]
    piece = game.pieces[march.piece]

    def regardless(here: int, there: int) -> int:
        if march.off_map and here == march.hex and there not in movement.first_steps(game, march):
            return BARRED
        cost = movement.step_cost(game, march, here, there, overrunning)
        stopped = here != march.hex and movement.halt(game, piece, here) is not None
        return cost if isinstance(cost, int) and not stopped else _OBSTACLE

    if march.hex != NO_HEX:
        return cheapest(game.grid, {march.hex: 0}, regardless).to(goal) or [goal]
    entries = movement.first_steps(game, march)
    paths = cheapest(game.grid, {hex_: regardless(NO_HEX, hex_) for hex_ in entries}, regardless)
    way = paths.to(goal)
    return [paths.came_from[way[0]], *way] if way else [goal]


def approaches(game: Battle, march: March, target: int) -> list[int]:
    """The hexes from which the vehicle could overrun the target, the cheapest first."""
    paths, found = movement.reach(game, march, True), []
    piece = game.pieces[march.piece]
    for before in game.grid.neighbours[target]:
        if before in paths.cost and not (paths.to(before) and movement.halt(game, piece, before)):
            costs = overrun.run_costs(game, march, before, target)
            if (
                not isinstance(costs, Refusal)
                and march.plain + paths.cost[before] + sum(costs) <= march.allowance
            ):
                found.append((paths.cost[before] + sum(costs), before))
    return [before for _, before in sorted(found)]


def nearest_exit(game: Battle, march: March) -> int:
    exits = game.force(game.pieces[march.piece].side).exits
    paths = movement.reach(game, march)

    def cost(hex_: int) -> int:
        there = march.copy()
        there.hex, there.spent = hex_, march.spent + paths.cost[hex_]
        return there.spent + movement.exit_cost(game, there)

    within = [hex_ for hex_ in exits if hex_ in paths.cost]
    return min(within, key=cost) if within else march.hex
