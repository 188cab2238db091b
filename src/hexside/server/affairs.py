"""What is stored with a game and is no part of its record."""

from typing import Literal

from pydantic import BaseModel

from hexside.files.records import OrdersEntry


class Mark(BaseModel):
    """Where the game stood before a person's order, with the orders that were then under way."""

    side: str
    actions: int
    orders: dict[str, OrdersEntry] = {}


class Line(BaseModel):
    """Of the chat. One without an `id` is Hexside's own word on what the side did."""

    side: str
    text: str
    time: float
    id: str = ""


class Proposal(BaseModel):
    """What a side may do once the other agrees."""

    id: int
    side: str
    kind: Literal["undo", "umpire", "branch"]
    words: str
    change: str = ""  # the umpire's
    actions: int = 0  # those that a branch keeps


class Throwing(BaseModel):
    """An answer that has been given, and waits for real dice. `typed` are those so far."""

    answer: str
    typed: list[list[int]] = []
    typists: dict[int, str] = {}  # by place in `typed`, what the log says of who gave it


class Affairs(BaseModel):
    real_dice: bool = False
    rewinds: int = 0
    proposals: int = 0
    proposal: Proposal | None = None
    throwing: Throwing | None = None
