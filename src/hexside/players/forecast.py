"""The first side's chance of winning a position, from a few logistic models.

Each objective gets a chance of being met at the end. The verdicts combine those, and a last model
corrects the result. benchmarks/fit.py fits the coefficients to games between doctrine players.
"""

import math
from itertools import product

from hexside.engine.decisions import NOBODY
from hexside.engine.game import Game
from hexside.engine.victory import UNDECIDED, Control, Exits, Losses, LossLead, Objective, Presence, judge
from hexside.players.strategy import Strategy
from hexside.players.sums import total

Coefficients = dict[str, list[float]]
Signs = tuple[str, list[float]]  # a model's name, and its features
_MOST_WEIGHED = 8  # objectives whose every state is tried; the surest of any more are taken as settled


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-30.0, min(30.0, log_odds))))


def _ratio(ours: float, theirs: float, least: float) -> float:
    return math.log((ours + least) / (theirs + least))


class Forecast:
    def __init__(self, game: Game, strategy: Strategy, coefficients: Coefficients) -> None:
        self.game = game
        self.strategy = strategy
        self.coefficients = coefficients
        troops = strategy.troops(game)
        self.armies = [[troop for troop in troops if troop.side == side] for side in (0, 1)]
        self.turns = [strategy.turns_left(game, side) for side in (0, 1)]
        self.left = (self.turns[0] + self.turns[1]) / 2 + 0.25
        self.strength = [total([troop.strength for troop in army]) for army in self.armies]
        self.whole = [total([troop.whole for troop in army]) for army in self.armies]

    def log_odds(self, signs: Signs) -> float:
        return total([c * sign for c, sign in zip(self.coefficients[signs[0]], signs[1], strict=True)])

    def _bearing(self, side: int, hex_: int) -> tuple[float, float, float, float]:
        """A side's strength in a hex, round it, and able to come; and the turns that it has to spare."""
        distances, turns = self.game.grid.distances(hex_), self.turns[side]
        inside = near = coming = 0.0
        spare = -2.0
        for troop in self.armies[side]:
            distance = distances[troop.hex]
            slack = turns - troop.wait - distance / max(troop.speed, 0.01)
            if not troop.wait:
                inside += troop.strength * (1 + troop.covered) if not distance else 0.0
                near += troop.strength / (1 + (distance / 2) ** 2)
            if slack > -2:
                timely = logistic(2 * slack + 1) * (0.3 + 0.7 * min(1.0, max(0.0, slack) / 6))
                coming += (troop.strength + troop.whole) / 2 * timely
                spare = max(spare, slack)
        return inside, near, coming, min(spare, 3.0)

    def hex_signs(self, side: int, hex_: int) -> Signs:
        """For the side's holding it at the end."""
        ours, theirs = self._bearing(side, hex_), self._bearing(1 - side, hex_)
        holder = self.game.controller(hex_)
        held = 0.0 if holder == NOBODY else 1.0 if holder == side else -1.0
        late = 1 / math.sqrt(self.left)
        inside, near, coming = (_ratio(ours[n], theirs[n], 0.7) for n in range(3))
        threat = 0.0 if not held else held * (theirs[3] if held > 0 else ours[3])
        signs = [held, held * late, inside, inside * late, near, near * late, coming, coming * (1 - late)]
        return "hex", [*signs, threat, float(holder == NOBODY), 1.0]

    def objective_signs(self, objective: Objective) -> Signs | None:
        """None if it is met for good."""
        side, goal, left = objective.side, objective.goal, self.left
        if isinstance(objective, Control):
            odds = sorted([self.log_odds(self.hex_signs(side, h)) for h in objective.hexes], reverse=True)
            lead = (total([logistic(each) for each in odds]) - goal + 0.5) / len(odds)
            return "control", [odds[goal - 1], lead, 1.0]
        short = goal - objective.progress(self.game)
        odds_on = _ratio(self.strength[side], self.strength[1 - side], 1.0)
        if isinstance(objective, LossLead):
            spread = math.sqrt(left * (1 + self.whole[0] + self.whole[1]))
            order = _ratio(self.strength[side], self.whole[side], 1.0)
            order -= _ratio(self.strength[1 - side], self.whole[1 - side], 1.0)
            cover = self._covered(side) - self._covered(1 - side)
            return "lead", [(0.5 - short) / spread, odds_on, odds_on * math.log(left + 1), order, cover, 1.0]
        if isinstance(objective, (Losses, Exits)) and short <= 0:
            return None
        if isinstance(objective, Losses):
            sizes = [math.log(1 + self.strength[side]), math.log(1 + self.whole[1 - side])]
            shaken = _ratio(self.strength[1 - side], self.whole[1 - side], 1.0)
            return "losses", [math.log(short), math.log(left), *sizes, shaken, self._contact(side), 1.0]
        if isinstance(objective, (Exits, Presence)):
            return self._arrival_signs(objective, short, odds_on)
        met = 1.0 if short <= 0 else -1.0
        return "other", [met, met / left, odds_on, 1.0]

    def _covered(self, side: int) -> float:
        return total([t.strength for t in self.armies[side] if t.covered]) / (1 + self.strength[side])

    def _contact(self, side: int) -> float:
        """How much of the side's strength is at grips with the enemy."""
        grid, engaged = self.game.grid, 0.0
        enemies = {troop.hex for troop in self.armies[1 - side] if not troop.wait}
        for troop in self.armies[side] if enemies else []:
            distances = grid.distances(troop.hex)
            engaged += troop.strength / (1 + troop.wait + min([distances[hex_] for hex_ in enemies]) / 2)
        return math.log(0.3 + engaged)

    def _arrival_signs(self, objective: Objective, short: int, odds_on: float) -> Signs:
        side, leaving = objective.side, isinstance(objective, Exits)
        hexes = self.strategy.exits(self.game, side) if leaving else objective.hexes
        able = soon = 0.0
        for troop in self.armies[side]:
            distances = self.game.grid.distances(troop.hex)
            march = troop.wait + (min([distances[hex_] for hex_ in hexes]) + leaving) / max(troop.speed, 0.01)
            able += troop.steps * logistic(1.5 * (self.turns[side] - march))
            soon += troop.steps / (1 + march)
        needed = short if leaving else objective.goal
        signs = [_ratio(able, needed, 0.5), _ratio(soon, needed, 0.5), odds_on, math.log(self.left)]
        return "exits" if leaving else "presence", [*signs, (0.0 if leaving else short <= 0) / self.left, 1.0]

    def game_signs(self) -> Signs:
        """For the first side's score."""
        scenario, chances = self.game.scenario, dict[str, float]()
        for objective in scenario.objectives:
            signs = self.objective_signs(objective)
            chances[objective.id] = 1.0 if signs is None else logistic(self.log_odds(signs))
        ranked = sorted(chances, key=lambda id_: abs(chances[id_] - 0.5))
        settled = {id_ for id_ in ranked[_MOST_WEIGHED:] if chances[id_] > 0.5}
        score = 0.0
        for states in product((False, True), repeat=len(ranked[:_MOST_WEIGHED])):
            chance, met = 1.0, set(settled)
            for id_, state in zip(ranked, states, strict=False):
                chance *= chances[id_] if state else 1 - chances[id_]
                met.update([id_] if state else [])
            score += chance * self._score(met) if chance else 0.0
        odds, odds_on = _ratio(score, 1 - score, 0.002), _ratio(self.strength[0], self.strength[1], 1.0)
        return "game", [odds, odds / math.sqrt(self.left), odds_on * math.log(1 + self.left)]

    def _score(self, met: set[str]) -> float:
        scenario = self.game.scenario
        for verdict in scenario.verdicts:
            if all(o.id in met for o in verdict.met) and not any(o.id in met for o in verdict.unmet):
                winner = verdict.outcome.winner
                return 0.5 if winner is None else float(winner == scenario.side_ids[0])
        return 0.5


def chance(game: Game, side: int, strategy: Strategy, coefficients: Coefficients) -> float:
    """The score that the side may expect, a draw counting half."""
    if game.outcome is not None:
        winner = (judge(game) if game.outcome.grade == UNDECIDED else game.outcome).winner
        return 0.5 if winner is None else float(winner == game.scenario.side_ids[side])
    forecast = Forecast(game, strategy, coefficients)
    first = logistic(forecast.log_odds(forecast.game_signs()))
    return 1 - first if side else first
