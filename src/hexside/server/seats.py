"""Who sits at a game."""

import secrets
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from hexside.players.standing import StandingOrders

Mode = Literal["computer", "friend", "solo", "shared", "watch"]
Computer = Literal["novice", "doctrine", "search", "random", "idle"]

MODES: dict[Mode, tuple[str, str]] = {
    "computer": ("Against the computer", "You command one side."),
    "friend": ("A friend, by link", "Live or over days, each at his own screen."),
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
    """A side's place at a game. Its token is the only key to it.

    Two have no side: the spectators', and that of the game's owner while he only watches.
    """

    token: str = Field(default_factory=lambda: secrets.token_urlsafe(16))
    side: str | None
    computer: Computer | None = None
    seed: int = 0  # of the computer's choices, never of the dice
    standing: StandingOrders = Field(default_factory=StandingOrders)
    submitted: int = 0
    last_submission: str = ""
    spectator: bool = False
    guest: bool = False  # a friend's, and not the owner's
    name: str = ""
    seen: int | None = None  # the actions that he has been shown; None until he first comes
    branches: dict[str, str] = {}  # by its link to each that was agreed on, where that starts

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
    for seat in seats:
        seat.guest = mode == "friend" and seat.side != own
    return [*seats, Seat(side=None), Seat(side=None, spectator=True)]


def mode_for(mode: Mode, seats: list[Seat]) -> Mode:
    """After a side has changed hands. Two people keep their secrets, whoever plays for them."""
    by_people: tuple[Mode, ...] = ("watch", "computer", "solo")
    return mode if mode in ("friend", "shared") else by_people[sum(seat.is_person for seat in seats)]


def table_link(mode: Mode, seats: list[Seat]) -> str:
    """The owner's page: it holds every seat that is played at his screen, or else his watching one."""
    played = [s for s in seats if not s.guest and (s.side if mode in ("friend", "shared") else s.is_person)]
    held = played or [min(seats, key=lambda seat: (seat.side is not None, seat.spectator))]
    return "/table#" + ",".join(seat.token for seat in held)


def invitations(seats: list[Seat]) -> dict[str, str]:
    """The links to hand out, by whom they are for."""
    return {
        "friend" if seat.guest else "spectators": f"/table#{seat.token}"
        for seat in seats
        if seat.guest or seat.spectator
    }
