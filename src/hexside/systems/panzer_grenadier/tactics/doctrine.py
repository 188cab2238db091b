"""The computer opponent."""

from hexside.players.yardsticks import RandomPlayer


class Doctrine(RandomPlayer):
    pass
