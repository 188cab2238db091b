"""A player of your own: doctrine, except that it takes every opportunity shot that it is offered.

hexside simulate first-contact --players doctrine,examples/own_player.py:TriggerHappy
"""

import hexside
from hexside import lab


class TriggerHappy:
    def __init__(self, seed: int) -> None:
        """Draw any chance from the seed, so that games repeat."""

    def choose(self, seat: lab.Seat) -> hexside.Action | str:
        advice = seat.advice()
        shots = [action for action in seat.decision.actions if str(action).startswith(("fire ", "shoot "))]
        return shots[0] if advice == "decline" and shots else advice


if __name__ == "__main__":
    result = lab.simulate("first-contact", games=10, players=("doctrine", TriggerHappy))
    print(*result.verdict, sep="\n")
