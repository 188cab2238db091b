"""What the browser sends, and what it is sent beyond the game's own views."""

from typing import Annotated, Any, TypedDict

from pydantic import BaseModel, Field

from hexside.engine.views import EventView, Offers, Preview, View
from hexside.players.standing import StandingOrders
from hexside.server.seats import Computer, Mode

Order = Annotated[str, Field(min_length=1, max_length=100_000)]
Orders = Annotated[list[Order], Field(max_length=5_000)]


class NewGame(BaseModel):
    scenario: str
    mode: Mode
    side: str = ""
    computer: Computer = "doctrine"
    rules: list[str] = []
    settings: dict[str, bool | int | float | str] = {}
    seed: int | None = Field(default=None, ge=0, le=2**53)


class Submission(BaseModel):
    """A seat's orders, its new standing orders, or both. A seat numbers its submissions from 1."""

    number: int
    orders: Orders = []
    standing: StandingOrders | None = None


class Plan(BaseModel):
    """The orders that a player has drafted, and the pieces that he has selected for the next."""

    draft: Orders = []
    selection: list[str] = []
    manner: str = ""
    via: list[str] = Field(default=[], max_length=100)


class Aim(Plan):
    hex: str


class Trial(Plan):
    order: Order


class MapSheet(TypedDict):
    """A drawn map, in SVG units."""

    svg: str
    width: float
    height: float
    side: float  # of a hex
    counter: float
    centres: dict[str, tuple[float, float]]


class Briefing(TypedDict):
    title: str
    text: str


class Setting(TypedDict):
    """All that a seat is shown that never changes."""

    title: str
    system: str
    mode: Mode
    side: str | None
    briefings: list[Briefing]
    sheet: MapSheet
    legend: str
    flags: dict[str, str]  # by side, and "" for nobody's


class DrawnOffers(Offers):
    markers: dict[str, str]  # those that the draft would put down, as in a snapshot


class Snapshot(TypedDict):
    number: int  # of the seat's next submission
    view: View
    counters: dict[str, str]  # SVG, by piece
    markers: dict[str, str]  # SVG about the hex's centre, by hex
    events: list[EventView]  # those after the first `since` of the seat's log
    standing: dict[str, Any]
    notice: str
    thinking: bool  # the game waits for the computer's thought, and then for a page to play on


class HintLine(TypedDict):
    orders: list[str]
    label: str


class Hint(TypedDict):
    """What the computer would do in the seat's place."""

    lines: list[HintLine]
    drafted: bool  # the lines make a draft; otherwise they are one answer, which waits to be confirmed
    selection: list[str]  # the side's pieces that the first order names
    preview: Preview  # of all the lines
    plan: str  # in a few words, if it has looked ahead
