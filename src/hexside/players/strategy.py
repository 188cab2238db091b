"""What a game system tells `search`: the plans to weigh, how to guess at secrets, and who can fight."""

from random import Random
from typing import Protocol

from hexside.engine.game import Game
from hexside.players.leanings import Leaning
from hexside.players.player import Seat


class Troop:
    """A unit that is in the game or yet to come.

    `strength` is in platoons, less for being shaken, and `whole` is that in good order. `steps` are what
    the victory conditions count. It moves `speed` hexes a turn, after a `wait` of so many turns.
    """

    def __init__(
        self, side: int, hex_: int, strength: float, whole: float, steps: int, speed: float, wait: int
    ) -> None:
        self.side = side
        self.hex = hex_
        self.strength = strength
        self.whole = whole
        self.steps = steps
        self.speed = speed
        self.wait = wait
        self.covered = False


class Follower(Protocol):
    """A doctrine that can be taken from one game to another of the same scenario."""

    def answer(self, seat: Seat) -> str: ...

    def adopt(self, leaning: Leaning, seed: int) -> None:
        """Drop all that it meant to do, lean this way, and take its whims from this seed."""


class Strategy(Protocol):
    id: str  # of its fitted forecast
    plans: dict[str, Leaning]  # by a few words; the first is doctrine as it is
    novice: Leaning  # a beginner's faults
    openings: tuple[str, ...]  # the kinds of decision at which a side may change its plan
    stint: int  # the imagined decisions in one unit of effort
    last_stint: int  # the same in the last two turns, which are imagined to the end
    horizon: int  # the turns that it imagines until then

    def follower(self) -> Follower: ...

    def rebuild(self, picture: Game, side: int, random: Random) -> Game:
        """A whole game that agrees with the side's picture, with a guess for each secret and no dice."""

    def troops(self, game: Game) -> list[Troop]: ...

    def strength(self, game: Game, side: int) -> float:
        """About the sum of its troops', and quick."""

    def turns_left(self, game: Game, side: int) -> int:
        """In which the side has yet to act, this one included."""

    def exits(self, game: Game, side: int) -> list[int]:
        """The hexes by which it may leave the map."""
