"""The `doctrine` player."""

from hexside.players.yardsticks import RandomPlayer


class Doctrine(RandomPlayer):
    pass
