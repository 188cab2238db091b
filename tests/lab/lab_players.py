"""Players and switches as a user would write them. Workers import this file."""

import os
import time
from random import Random

from hexside.engine.events import Modifier
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch


class Dicer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.luck = self.random.random()

    def choose(self, seat):
        return self.random.choice(seat.decision.actions)


class Clumsy(Dicer):
    """Crashes in about a third of its games, once they are under way."""

    def choose(self, seat):
        if self.luck < 1 / 3 and seat.view()["turn"]:
            raise RuntimeError("dropped the dice")
        return super().choose(seat)


class Fatal(Clumsy):
    def choose(self, seat):
        if self.luck < 1 / 3:
            os._exit(1)
        return super().choose(seat)


class Slow(Dicer):
    """Its games take unequal times, so that they finish out of order."""

    def __init__(self, seed):
        super().__init__(seed)
        time.sleep(0.02 + 0.1 * self.luck)


class Mute:
    def __init__(self, seed):
        pass


class Marksmen(GrenadierSwitch):
    """One side's every attack is shifted far up, and the other's far down."""

    id = "marksmen"
    favoured = 0

    def modifiers(self, game, attack):
        return [Modifier("marksmen", 4 if attack.side == self.favoured else -4, self.id)]


class SovietMarksmen(Marksmen):
    favoured = 1
