"""The rules' answers about the bare ground, remembered: marching times and fields of fire."""

from hexside.board.grid import NO_HEX
from hexside.board.paths import Paths, cheapest
from hexside.systems.panzer_leader.rules import movement, spotting, stacking
from hexside.systems.panzer_leader.rules.attacks import DIRECT
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.strength import gun_strength
from hexside.systems.panzer_leader.rules.units import UnitType

Goal = tuple[int, ...]
Shots = dict[int, tuple[int, int]]  # by hex, the strength against a soft target and against armour

# In half movement points.
NO_WAY = 200
_MINED = 16
_BLOCKED = 10
_SLOWEST = 2


class Atlas:
    def __init__(self, game: Battle) -> None:
        self.rules = game.rules
        self.grid = game.grid
        self.bare = game.clone()
        self.works: object = None
        self._steps: dict[object, dict[int, int]] = {}
        self._fields: dict[object, Paths] = {}
        self._distances: dict[Goal, dict[int, int]] = {}
        self._views: dict[int, list[int]] = {}
        self._within: dict[tuple[int, int], list[int]] = {}
        self._strengths: dict[object, tuple[int, int]] = {}
        self._shots: dict[tuple[UnitType, int, bool], Shots] = {}
        self.keep_up(game)

    def keep_up(self, game: Battle) -> None:
        """Mines, blocks, bridges and heaps of wrecks change the ways across the map."""
        choked = {hex_: count for hex_, count in game.wrecks.items() if count > 2 - game.blitz}
        works = (game.minefields, game.blocks, game.blown, list(game.pontoons), choked)
        if works != self.works:
            self.works, self._steps, self._fields = works, {}, {}
            self.bare = bare = game.clone()
            bare.stacks, bare.smoke, bare.forts, bare.wrecks = {}, {}, {}, choked

    def within(self, hex_: int, radius: int) -> list[int]:
        found = self._within.get((hex_, radius))
        if found is None:
            found = self._within[hex_, radius] = self.grid.within(hex_, radius)
        return found

    # Marching.

    def field(self, piece: Piece, goal: Goal) -> dict[int, int]:
        """From each hex, the half movement points to the nearest hex of the goal."""
        return self._ways(piece, goal).cost

    def _ways(self, piece: Piece, goal: Goal) -> Paths:
        kind = piece.kind
        gait = (
            kind.mobility,
            kind.armoured,
            kind.slope_cost,
            kind.size,
            kind.movement > 1,
            piece.counter.nation.stack,
        )
        found = self._fields.get((gait, goal))
        if found is None:
            steps, size = self._steps.setdefault(gait, {}), self.grid.size

            def backwards(there: int, here: int) -> int:
                cost = steps.get(here * size + there)
                if cost is None:
                    cost = steps[here * size + there] = self._step(piece, here, there)
                return cost

            found = self._fields[gait, goal] = cheapest(self.grid, dict.fromkeys(goal, 0), backwards)
        return found

    def _step(self, piece: Piece, here: int, there: int) -> int:
        bare, slow = self.bare, piece.kind.movement <= 1
        if not piece.kind.movement:
            return _SLOWEST
        cost = movement.terrain_cost(bare, piece, here, there, False)
        if not isinstance(cost, int) or not stacking.has_room(bare, piece, there):
            return NO_WAY
        if slow:
            wading = not bare.blitz and bare.in_stream(there)
            return min(cost, _SLOWEST) + 2 * wading + 5 * (there in bare.minefields)
        return cost + _MINED * (there in bare.minefields) + _BLOCKED * (there in bare.blocks)

    def distances(self, goal: Goal) -> dict[int, int]:
        """From each hex, the hexes to the goal as the crow flies."""
        if goal not in self._distances:
            self._distances[goal] = cheapest(self.grid, dict.fromkeys(goal, 0), lambda a, b: 1).cost
        return self._distances[goal]

    def turns(self, piece: Piece, hex_: int, goal: Goal) -> float:
        return self.field(piece, goal)[hex_] / (2 * max(1, piece.kind.movement))

    def way(self, piece: Piece, hex_: int, goal: Goal) -> list[int]:
        """The hexes that it would pass through short of the goal, the nearest to the goal first."""
        return self._ways(piece, goal).to(hex_)

    # Firing.

    def view(self, hex_: int) -> list[int]:
        if hex_ not in self._views:
            self._views[hex_] = [h for h in range(self.grid.size) if spotting.sees(self.bare, hex_, h)]
        return self._views[hex_]

    def shot(self, piece: Piece, source: int, target: int) -> tuple[int, int]:
        """What the unit could bring against a soft target and against armour."""
        if self.grid.distance(source, target) > piece.kind.reach or spotting.no_line_of_fire(
            self.bare, source, target
        ):
            return 0, 0
        return self._strength(piece, source, target)

    def shots_from(self, piece: Piece, hex_: int) -> Shots:
        """What the unit could bring from there against each hex."""
        return self._footprint(piece, hex_, True)

    def shots_at(self, piece: Piece, hex_: int) -> Shots:
        """What it could bring against that hex from each other."""
        return self._footprint(piece, hex_, False)

    def _footprint(self, piece: Piece, centre: int, outward: bool) -> Shots:
        found = self._shots.get((piece.kind, centre, outward))
        if found is None:
            found = self._shots[piece.kind, centre, outward] = {}
            for other in self.within(centre, piece.kind.reach) if piece.kind.attack else []:
                source, target = (centre, other) if outward else (other, centre)
                if spotting.no_line_of_fire(self.bare, source, target) is None:
                    found[other] = self._strength(piece, source, target)
        return found

    def _strength(self, piece: Piece, source: int, target: int) -> tuple[int, int]:
        bare, ground = self.bare, self.bare.ground
        distance = self.grid.distance(source, target)
        side = ground.side(source, target) if distance == 1 else NO_HEX
        key = (piece.kind, distance, ground.levels[source], ground.levels[target], side)
        found = self._strengths.get(key)
        if found is None:
            bare.pieces[piece.index].hex = source
            soft, hard = (gun_strength(bare, DIRECT, piece.counter.gun, target, a) for a in (False, True))
            found = self._strengths[key] = (soft, hard)
        return found
