"""The rules' answers about the bare ground, remembered: marching times and fields of fire."""

from collections.abc import Sequence
from typing import Final

from hexside.board.grid import Grid
from hexside.board.paths import cheapest
from hexside.systems.panzer_leader.rules import spotting
from hexside.systems.panzer_leader.rules.attacks import DIRECT
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.ground import BROWN, CLIFF, GREEN
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.strength import gun_strength
from hexside.systems.panzer_leader.rules.units import UnitType
from hexside.systems.panzer_leader.tactics.marching_times import Goal, MarchingTimes, gait
from hexside.systems.panzer_leader.tactics.weights import Weights

_LEVELS: Final = 3
_SIDES: Final = (GREEN | BROWN | CLIFF) + 1


def distance_to(grid: Grid, hex_: int, hexes: Sequence[int]) -> int:
    """To the nearest of them, or farther than any hex if there are none."""
    least = grid.size
    for there in hexes:
        least = min(least, grid.distance(hex_, there))
    return least


def turns_for(piece: Piece, halves: int) -> float:
    return halves / (2 * max(1, piece.kind.movement))


class Shots:
    """Hexes, and for each the strength against a soft target and against armour."""

    def __init__(self) -> None:
        self.hexes: list[int] = []
        self.soft: list[int] = []
        self.hard: list[int] = []


class Atlas:
    def __init__(self, game: Battle, weights: Weights) -> None:
        self.weights = weights
        self.rules = game.rules
        self.grid = game.grid
        self.bare = game.clone()
        self.works: object = None
        self._gaits: dict[object, MarchingTimes] = {}
        self._distances: dict[Goal, dict[int, int]] = {}
        self._views: dict[int, list[int]] = {}
        self._within: dict[tuple[int, int], list[int]] = {}
        self._strengths: dict[UnitType, dict[int, tuple[int, int]]] = {}
        self._shots: dict[tuple[UnitType, int, bool], Shots] = {}
        self.keep_up(game)

    def keep_up(self, game: Battle) -> None:
        """Mines, blocks, bridges and heaps of wrecks change the ways across the map."""
        choked = {hex_: count for hex_, count in game.wrecks.items() if count > 2 - game.blitz}
        works = (game.minefields, game.blocks, game.blown, list(game.pontoons), choked)
        if works != self.works:
            self.works, self._gaits = works, {}
            self.bare = bare = game.clone()
            bare.stacks, bare.smoke, bare.forts, bare.wrecks = {}, {}, {}, choked

    def within(self, hex_: int, radius: int) -> list[int]:
        found = self._within.get((hex_, radius))
        if found is None:
            found = self._within[hex_, radius] = self.grid.within(hex_, radius)
        return found

    # Marching.

    def times(self, piece: Piece) -> MarchingTimes:
        key = gait(piece)
        found = self._gaits.get(key)
        if found is None:
            found = self._gaits[key] = MarchingTimes(self.bare, piece, self.weights)
        return found

    def field(self, piece: Piece, goal: Goal) -> list[int]:
        """From each hex, the half movement points to the nearest hex of the goal."""
        return self.times(piece).field(goal)

    def distances(self, goal: Goal) -> dict[int, int]:
        """From each hex, the hexes to the goal as the crow flies."""
        if goal not in self._distances:
            self._distances[goal] = cheapest(self.grid, dict.fromkeys(goal, 0), lambda a, b: 1).cost
        return self._distances[goal]

    def turns(self, piece: Piece, hex_: int, goal: Goal) -> float:
        return turns_for(piece, self.field(piece, goal)[hex_])

    def way(self, piece: Piece, hex_: int, goal: Goal) -> list[int]:
        return self.times(piece).way(hex_, goal)

    # Firing.

    def view(self, hex_: int) -> list[int]:
        if hex_ not in self._views:
            self._views[hex_] = [h for h in range(self.grid.size) if spotting.sees(self.bare, hex_, h)]
        return self._views[hex_]

    def shot(self, piece: Piece, source: int, target: int) -> tuple[int, int]:
        """What the unit could bring against a soft target and against armour."""
        in_range = self.grid.distance(source, target) <= piece.kind.reach
        if not in_range or not spotting.has_line_of_fire(self.bare, source, target):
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
            found = self._shots[piece.kind, centre, outward] = Shots()
            for other in self.within(centre, piece.kind.reach) if piece.kind.attack else []:
                source, target = (centre, other) if outward else (other, centre)
                if spotting.has_line_of_fire(self.bare, source, target):
                    soft, hard = self._strength(piece, source, target)
                    found.hexes.append(other)
                    found.soft.append(soft)
                    found.hard.append(hard)
        return found

    def _strength(self, piece: Piece, source: int, target: int) -> tuple[int, int]:
        bare, ground = self.bare, self.bare.ground
        distance = self.grid.distance(source, target)
        side = ground.side(source, target) if distance == 1 else 0
        key = ((distance * _LEVELS + ground.levels[source]) * _LEVELS + ground.levels[target]) * _SIDES + side
        known = self._strengths.get(piece.kind)
        if known is None:
            known = self._strengths[piece.kind] = {}
        found = known.get(key)
        if found is None:
            bare.pieces[piece.index].hex = source
            soft, hard = [gun_strength(bare, DIRECT, piece.counter.gun, target, a) for a in (False, True)]
            found = known[key] = (soft, hard)
        return found
