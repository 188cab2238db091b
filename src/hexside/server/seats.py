"""Who sits at a game."""

import secrets
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from hexside.players.standing import StandingOrders

Mode = Literal["computer", "solo", "shared", "watch"]
Computer = Literal["novice", "doctrine", "search", "random", "idle"]

MODES: dict[Mode, tuple[str, str]] = {
    "computer": ("Against the computer", "You command one side."),
    "solo": ("Both sides myself", "Nothing is hidden from you."),
    "shared": ("Two people at one screen", "A curtain falls at each hand-over."),
    "watch": ("Watch two computers", "Pause them, or set the speed."),
}


class Opponent(NamedTuple):
    name: str
    summary: str
    practice: bool = False  # it does not try to win


COMPUTERS: dict[Computer, Opponent] = {
    "novice": Opponent("Novice", "Makes a beginner's mistakes."),
    "doctrine": Opponent("Regular", "Plays by the book, and answers at once."),
    "search": Opponent("Veteran", "Looks ahead, and thinks for some seconds a turn."),
    "random": Opponent("Random", "Makes any legal move.", practice=True),
    "idle": Opponent("Idle", "Stands still and holds its fire.", practice=True),
}


class Seat(BaseModel):
    """A side's place at a game, or the spectators' (with no side). Its token is the only key to it."""

    token: str = Field(default_factory=lambda: secrets.token_urlsafe(16))
    side: str | None
    computer: Computer | None = None
    seed: int = 0  # of the computer's choices, never of the dice
    standing: StandingOrders = Field(default_factory=StandingOrders)
    submitted: int = 0
    last_submission: str = ""

    @property
    def is_person(self) -> bool:
        return self.side is not None and self.computer is None


def seats_for(mode: Mode, sides: list[str], own: str, computer: Computer, seed: int | None) -> list[Seat]:
    people = {"computer": [own], "watch": []}.get(mode, sides)
    first_seed = secrets.randbits(32) if seed is None else seed
    seats = [
        Seat(side=side, computer=None if side in people else computer, seed=first_seed + n)
        for n, side in enumerate(sides)
    ]
    return [*seats, Seat(side=None)]


def table_link(seats: list[Seat]) -> str:
    """The page for whoever started the game: it holds every person's seat, or else the spectators'."""
    held = [seat for seat in seats if seat.is_person] or [seat for seat in seats if seat.side is None]
    return "/table#" + ",".join(seat.token for seat in held)
