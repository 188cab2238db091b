"""Playing a plan out for a while in an imagined game, and telling its merit from its luck."""

from hexside.engine.decisions import Action
from hexside.engine.dice import SeededDice
from hexside.engine.game import Game
from hexside.players.player import Seat
from hexside.players.strategy import Follower, Strategy

_REROLLS = 3


class Imagining:
    """`luck` is the strength that the dice gave the side beyond what other dice would have. It averages 0."""

    def __init__(self, game: Game, side: int, strategy: Strategy, seed: int) -> None:
        self.game = game
        self.side = side
        self.strategy = strategy
        self.seed = seed
        self.decisions = 0
        self.luck = 0.0
        game.dice = SeededDice(seed)

    def play(self, ours: Follower, theirs: Follower, until: int, openings: int = 0) -> None:
        """Until the side has had so many `openings` in the turn `until` and gets another, or to the end."""
        game, name = self.game, self.game.scenario.side_ids[self.side]
        while (decision := game.pending) is not None:
            own = decision.side == name
            openings -= game.turn == until and own and decision.kind in self.strategy.openings
            if game.turn > until or openings < 0:
                return
            action = decision.find((ours if own else theirs).answer(Seat(game)))
            assert action is not None
            self.decisions += 1
            before = game.clone()
            if _settle(game, action):
                self._reckon_luck(before, action)

    def lead(self, game: Game) -> float:
        return self.strategy.strength(game, self.side) - self.strategy.strength(game, 1 - self.side)

    def _reckon_luck(self, before: Game, action: Action) -> None:
        self.luck += self.lead(self.game)
        for number in range(_REROLLS):
            other = before.clone()
            other.dice = SeededDice((self.seed * 100_000 + self.decisions) * _REROLLS + number)
            _settle(other, action)
            self.luck -= self.lead(other) / _REROLLS


def _settle(game: Game, action: Action) -> bool:
    """Take the action, and the usual answers to what it raises. True if dice were rolled."""
    rolled = False
    for event in game.take(action):
        rolled = rolled or bool(event.rolls)
    while rolled and game.pending is not None and game.pending.aside and game.pending.default is not None:
        game.take(game.pending.default)
    return rolled
