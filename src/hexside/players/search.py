"""`search`: weighs a few whole plans by playing each out, and follows the best as doctrine would."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Final

from hexside.engine.game import Game
from hexside.engine.victory import Control
from hexside.players import forecast
from hexside.players.imagining import Imagining
from hexside.players.player import Seat
from hexside.players.strategy import Strategy
from hexside.players.sums import total

EFFORT: Final = 4  # times the strategy's `stint` of imagined decisions; half that at a critical moment
MOST_EFFORT: Final = 1000
_ROUNDS: Final = 3
_ALIKE: Final = 2  # trials in which two plans come to the same, after which they count as one
_MOST_MOMENTS: Final = 2  # critical ones in a turn
_SWING: Final = 0.015  # of both sides' strength, which makes a moment critical
_DOUBT: Final = (
    0.7  # the share of the forecast's log odds now that is put down to its not knowing the scenario
)
_MATERIAL: Final = 0.3  # the worth of a lead in strength, so that it plays on when the forecast is sure

Resolve = tuple[str, int]  # a plan, and the seed of the whims with which to follow it


class Candidate:
    """A plan, and what came of each time that it was imagined."""

    def __init__(self, plan: str) -> None:
        self.plan = plan
        self.results: list[tuple[float, float]] = []  # its worth and its luck


class Search:
    """It reads nothing but its side's picture, and the same seed and effort give the same play."""

    def __init__(
        self, seed: int | None, strategy: Strategy, coefficients: forecast.Coefficients, effort: int = EFFORT
    ) -> None:
        self.seed = Random(seed).getrandbits(48)
        self.strategy = strategy
        self.coefficients = coefficients
        self.effort = effort
        self.plan = next(iter(strategy.plans))
        self.merits: dict[str, float] = {}  # by plan, as it last found them
        self._ours, self._theirs = strategy.follower(), strategy.follower()
        self._ours.adopt({}, self.seed)
        self._turn = -1  # of its last pondering
        self._moments = 0  # the critical ones of that turn
        self._openings = 0  # since its first pondering in that turn
        self._level = 0.0  # the forecast's log odds where an imagined game begins
        self._standing: object = None
        self._lead = 0.0

    def answer(self, seat: Seat, weigh: Callable[[int, int], Resolve] | None = None) -> str:
        """`weigh` may have a twin's method of that name do the slow part, in another process."""
        if self.ponders(seat):
            self._take_stock(seat.picture)
            self.plan, whims = (weigh or partial(self.weigh, seat))(self._moments, self._openings)
            self._ours.adopt(self.strategy.plans[self.plan], whims)
        self._openings += seat.decision.kind in self.strategy.openings
        return self._ours.answer(seat)

    def ponders(self, seat: Seat) -> bool:
        """At its first opening of a turn, and again after a loss, a change of hands or a surprise."""
        decision, strategy = seat.decision, self.strategy
        if decision.kind not in strategy.openings or len(decision.actions) == 1:
            return False
        game = seat.picture
        if decision.default is not None or not game.turn:
            return False
        if game.turn != self._turn:
            return True
        if self._moments == _MOST_MOMENTS:
            return False
        ours, theirs = strategy.strength(game, 0), strategy.strength(game, 1)
        return _standing(game) != self._standing or abs(ours - theirs - self._lead) > _SWING * (ours + theirs)

    def _take_stock(self, picture: Game) -> None:
        again = picture.turn == self._turn
        self._moments, self._openings = (self._moments + 1, self._openings) if again else (0, 0)
        self._turn, self._standing = picture.turn, _standing(picture)
        self._lead = self.strategy.strength(picture, 0) - self.strategy.strength(picture, 1)

    def weigh(self, seat: Seat, moments: int, openings: int) -> Resolve:
        """The effort is shared among a few rounds. After each, the poorer half of the plans drop out."""
        picture, side, self._openings = seat.picture, seat.side, openings
        random = Random(f"{self.seed}/{picture.turn}/{moments}")
        field = everyone = [Candidate(plan) for plan in self.strategy.plans]
        stint = self.strategy.last_stint if self._ending(picture, side) else self.strategy.stint
        spent, budget, whims = 0, self.effort * stint // (2 if moments else 1), random.getrandbits(32)
        while spent < budget and len(field) > 1:
            guess, dice = self.strategy.rebuild(picture, side, random), random.getrandbits(32)
            self._level = _log_odds(forecast.chance(guess, side, self.strategy, self.coefficients))
            for candidate in field:
                spent += self._imagine(guess.clone(), side, candidate, whims, dice)
            if len(field[0].results) == _ALIKE:
                field = everyone = _distinct([each for each in everyone if each in field])
            halvings = min(_ROUNDS - 1, spent * _ROUNDS // budget)
            field = self._ranked(field, everyone)[: max(2, -(-len(everyone) // 2**halvings))]
        return field[0].plan, whims

    def _imagine(self, game: Game, side: int, candidate: Candidate, whims: int, dice: int) -> int:
        """The plan for one turn, and the book after it. The last two turns go together."""
        self._ours.adopt(self.strategy.plans[candidate.plan], whims)
        self._theirs.adopt({}, dice)
        trial, turn = Imagining(game, side, self.strategy, dice), game.turn
        marks = [2] if self._ending(game, side) else range(1, self.strategy.horizon + 1)
        worth = luck = 0.0
        for ahead in marks:
            trial.play(self._ours, self._theirs, turn + ahead, self._openings)
            worth, luck = worth + self._worth(trial), luck + trial.luck
            self._ours.adopt({}, whims)
        candidate.results.append((worth / len(marks), luck / len(marks)))
        return trial.decisions + 1

    def _ending(self, game: Game, side: int) -> bool:
        return self.strategy.turns_left(game, side) <= 2

    def _worth(self, trial: Imagining) -> float:
        game = trial.game
        chance = forecast.chance(game, trial.side, self.strategy, self.coefficients)
        if game.outcome is None:
            chance = forecast.logistic(_log_odds(chance) - _DOUBT * self._level)
        size = 1 + self.strategy.strength(game, 0) + self.strategy.strength(game, 1)
        return chance + _MATERIAL * trial.lead(game) / size

    def _ranked(self, field: list[Candidate], everyone: list[Candidate]) -> list[Candidate]:
        """The best first, once each result is rid of what its luck explains."""
        slope = _worth_of_luck([result for candidate in everyone for result in candidate.results])
        for candidate in field:
            fair = [worth - slope * luck for worth, luck in candidate.results]
            self.merits[candidate.plan] = total(fair) / len(fair)
        return sorted(field, key=lambda candidate: -self.merits[candidate.plan])


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-9) / (1 - chance + 1e-9))


def _distinct(field: list[Candidate]) -> list[Candidate]:
    """Of those that have played alike, the first."""
    return [each for n, each in enumerate(field) if all(each.results != other.results for other in field[:n])]


def _worth_of_luck(results: list[tuple[float, float]]) -> float:
    """The slope of the line through them."""
    usual = total([luck for _, luck in results]) / len(results)
    spread = total([(luck - usual) ** 2 for _, luck in results])
    return (
        max(0.0, total([worth * (luck - usual) for worth, luck in results]) / spread)
        if spread > 1e-9
        else 0.0
    )


def _standing(game: Game) -> object:
    """What makes a moment critical if it changes: who holds each objective, and the surprises so far."""
    posts = [hex_ for o in game.scenario.objectives if isinstance(o, Control) for hex_ in o.hexes]
    return [game.controller(hex_) for hex_ in posts], game.surprises
