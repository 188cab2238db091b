"""Where a party can get to, and by which hexes."""

from hexside.board.paths import BARRED, UNLIMITED, Paths, cheapest
from hexside.systems.panzer_grenadier.rules import kommissars, movement
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.pieces import DISRUPTED, LEAVING
from hexside.systems.panzer_grenadier.rules.threats import Threats


class Range:
    """The cheapest legal way to each hex that the party can reach with the points that it has left.

    `threats` are the party's, if an earlier range has worked them out.
    """

    def __init__(self, game: Battle, march: March, threats: Threats | None = None) -> None:
        self.game = game
        self.march = march
        self.party = game.each(march.party)
        self.piece = self.party[0]
        self.threats = threats or movement.wariness(game, self.piece)
        self.first: list[int] = []
        self.searches: list[Paths] = []
        if movement.rooted(game, march) is None:
            ways = movement.ways_on(game, self.piece)
            self.first = [h for h in ways if movement.step_refusal(game, march, h, self.threats) is None]
        if self.first and not any(p.state == DISRUPTED or p.role == LEAVING for p in self.party):
            self.searches.append(self._search(False))
            if game.night and not march.off_road:
                self.searches.append(self._search(True))  # 5.5

    def hexes(self) -> list[int]:
        found = set(self.first)
        for search in self.searches:
            found.update(search.cost)
        found.discard(self.piece.hex)
        return sorted(found)

    def to(self, hex_: int) -> list[int]:
        """The hexes to enter, or none if it is out of reach."""
        if hex_ in self.first:
            return [hex_]
        for search in self.searches:
            if hex_ in search.cost:
                return _whole(search, hex_)
        return []

    def _search(self, by_road: bool) -> Paths:
        game, march, piece = self.game, self.march, self.piece
        budget = min([movement.allowance(game, p, march.pace, by_road) - p.spent for p in self.party])
        # The move ends in a river that is entered with engineers (5.73), and may in any minefield (16.7).
        stops = set() if piece.kind.leader else set(game.minefields) - {piece.hex}

        def cost(here: int, there: int) -> int:
            if (
                there == piece.hex
                or here in stops
                or (by_road and not movement.on_road(game, piece, here, there))
            ):
                return BARRED
            if piece.kind.kommissar and kommissars.strays(game, piece, here, there):
                return BARRED
            paid = movement.chart_cost(game, piece, here, there)
            if paid == BARRED or here == piece.hex:
                paid = movement.terrain_cost(game, self.party[-1], here, there)
                if paid == BARRED:
                    return BARRED
                if movement.needs_engineers(game, piece, here, there):
                    if game.scenario.map.is_bridge(there) and there not in game.wrecks:
                        return BARRED
                    stops.add(there)
            if movement.obstacle(game, piece, here, there, self.threats) is not None:
                return BARRED
            barred = game.hooks.bars_step and any(
                s.bars_step(game, march, here, there) for s in game.hooks.bars_step
            )
            return BARRED if barred else paid

        starts = {there: cost(piece.hex, there) for there in self.first}
        return cheapest(
            game.grid, {h: paid for h, paid in starts.items() if 0 <= paid <= budget}, cost, budget
        )

    def wishful(self, hex_: int) -> list[int]:
        """For a hex out of reach: the likeliest way there. Taking it shows which rule is in the way."""
        game, piece = self.game, self.piece

        def cost(here: int, there: int) -> int:
            paid = movement.terrain_cost(game, piece, here, there)
            if there == hex_ and paid != BARRED:
                return paid
            if there == hex_ or paid == BARRED:
                return 60 if there == hex_ else UNLIMITED // 10_000
            return paid if movement.obstacle(game, piece, here, there, None) is None else paid + 12

        ways = movement.ways_on(game, piece)
        if hex_ in ways:
            return [hex_]
        return _whole(cheapest(game.grid, {there: cost(piece.hex, there) for there in ways}, cost), hex_)


def _whole(search: Paths, hex_: int) -> list[int]:
    path = search.to(hex_)
    return [search.came_from[path[0]], *path] if path else [hex_]
