"""The two players that others are measured against."""

from random import Random

from hexside.players.player import Seat


class RandomPlayer:
    """Any legal action, with equal chances."""

    def __init__(self, seed: int | None) -> None:
        self.random = Random(seed)

    def answer(self, seat: Seat) -> str:
        return self.random.choice(seat.decision.actions).text


class IdlePlayer(RandomPlayer):
    """Deploys at random, then passes or declines whenever it may."""

    def answer(self, seat: Seat) -> str:
        passive = seat.decision.passive
        return super().answer(seat) if passive is None else passive.text
