"""What the victory conditions ask of a side: how much each objective matters, and which ground."""

from itertools import product
from typing import Final

from hexside.board.paths import BARRED, cheapest
from hexside.engine.victory import Control, Objective, OpenRoad, Presence
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules import targets
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.tactics.marching_times import Goal
from hexside.systems.panzer_leader.tactics.weights import Weights

_GRADES: Final = {"tactical": 1, "major": 1, "decisive": 2}
_MOST_WEIGHED: Final = 7  # other objectives whose every state is tried
_SMALL_AREA: Final = 12


class Place:
    """Hexes that lie together and matter. `lacking` are yet to be taken, and `breach` the first of them."""

    def __init__(self, hexes: Goal, lacking: Goal, breach: Goal, worth: float, defence: int) -> None:
        self.hexes = hexes
        self.lacking = lacking
        self.breach = breach
        self.defence = defence  # of the weakest that is lacking
        self.worth = worth


class Briefing:
    def __init__(self, game: Battle, side: int, weights: Weights) -> None:
        self.game = game
        self.side = side
        self.weights = weights
        objectives = game.scenario.objectives
        self.met = {objective.id for objective in objectives if objective.met(game)}
        self.winning = self.score(self.met) > 0
        self.attacking = self.score(set()) <= 0 or not self.winning
        self.matters = {objective.id: self._matters(objective) for objective in objectives}
        self.worth: dict[int, float] = {}  # by hex
        self.lacking: set[int] = set()
        for objective in objectives:
            self._read(objective)
        self.places = self._places()

    def score(self, met: set[str]) -> float:
        """What the verdict would be worth to the side."""
        for verdict in self.game.scenario.verdicts:
            if all(o.id in met for o in verdict.met) and not any(o.id in met for o in verdict.unmet):
                outcome = verdict.outcome
                if outcome.winner is None:
                    return 0.0
                size = 1 + self.weights.grade * _GRADES.get(outcome.grade, 0)
                return size if outcome.winner == self.game.scenario.side_ids[self.side] else -size
        return 0.0

    def tips(self, objective: Objective, met: set[str]) -> float:
        return self.score(met | {objective.id}) - self.score(met - {objective.id})

    def _matters(self, objective: Objective) -> float:
        """What it adds to the verdict, over the ways that the others may end."""
        others = [o.id for o in self.game.scenario.objectives if o is not objective][:_MOST_WEIGHED]
        swing, same = 0.0, self.weights.unchanged
        for flips in product((False, True), repeat=len(others)):
            flipped = {id_ for id_, flip in zip(others, flips, strict=True) if flip}
            chance = (1 - same) ** len(flipped) * same ** (len(others) - len(flipped))
            swing += chance * self.tips(objective, self.met ^ flipped)
        return abs(swing)

    def _read(self, objective: Objective) -> None:
        game, side = self.game, self.side
        worth = self.weights.ground * self.matters[objective.id] / max(2, objective.goal)
        if not worth:
            return
        if isinstance(objective, Control):
            for hex_ in objective.hexes:
                self._want(hex_, worth, game.owner.get(hex_) != side)
                if game.ground.stream[hex_] and not game.in_stream(hex_) and objective.side == side:
                    for bank in game.scenario.map.banks(hex_):  # PL 21.0b
                        if not any(game.owner.get(shore) == side for shore in bank):
                            self._want(max(bank, key=lambda h: h in game.ground.roads[hex_]), worth, True)
        elif isinstance(objective, Presence) and len(objective.hexes) <= _SMALL_AREA:
            for hex_ in objective.hexes:
                self._want(hex_, worth * self.weights.area, game.occupies(1 - side, hex_))
        elif isinstance(objective, OpenRoad):
            road = self._road(objective.hexes[0], objective.hexes[1])
            for hex_ in road:
                cut = game.blocks_road(1 - side, hex_)
                if objective.side != side:
                    self._want(hex_, worth / len(road) ** 0.5, False)
                elif cut:
                    self._want(hex_, worth, True)

    def _road(self, start: int, end: int) -> list[int]:
        links = self.game.ground.roads
        return [
            start,
            *cheapest(self.game.grid, {start: 0}, lambda a, b: 1 if b in links[a] else BARRED).to(end),
        ]

    def _want(self, hex_: int, worth: float, lacking: bool) -> None:
        self.worth[hex_] = self.worth.get(hex_, 0.0) + worth
        if lacking:
            self.lacking.add(hex_)

    def _places(self) -> list[Place]:
        left, found = sorted(self.worth), []
        while left:
            hexes = [left.pop(0)]
            for hex_ in hexes:
                near = [other for other in self.game.grid.neighbours[hex_] if other in left]
                left = [other for other in left if other not in near]
                hexes.extend(near)
            lacking = tuple(sorted(self.lacking.intersection(hexes)))
            worth = total([self.worth[hex_] for hex_ in hexes])
            weakest = min([self.defence(hex_) for hex_ in lacking], default=0)
            found.append(Place(tuple(sorted(hexes)), lacking, self._breach(lacking), worth, weakest))
        return found

    def defence(self, hex_: int) -> int:
        return sum(piece.kind.defence for piece in targets.counters(self.game, hex_, 1 - self.side))

    def _breach(self, hexes: Goal) -> Goal:
        """The weakly held, and those that the guns are laid on."""
        game, weights = self.game, self.weights
        defences = {hex_: self.defence(hex_) for hex_ in hexes}
        weakest = min(defences.values(), default=0)
        most = max(weights.soft_spot, max(1.0, weights.stronghold) * weakest)
        shelled = {plot.hex for plot in game.plots}
        return tuple([hex_ for hex_ in hexes if defences[hex_] <= most or hex_ in shelled])
