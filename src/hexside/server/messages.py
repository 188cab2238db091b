"""What the browser sends, and what it is sent beyond the game's own views."""

from typing import Annotated, Any, Literal, TypedDict

from pydantic import BaseModel, Field, StringConstraints

from hexside.engine.views import EventView, Offers, PieceView, Preview, RollView, View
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
    real_dice: bool = False


class Players(BaseModel):
    """Who is to play a game that is taken up. `side` is the asker's own."""

    mode: Mode
    side: str = Field(default="", max_length=100)
    computer: Computer = "doctrine"


class Branching(BaseModel):
    """A stop of a replay, named by the events before it. `present` is the last of an unfinished game."""

    edition: str = Field(max_length=40)
    told: int = Field(ge=0)
    present: bool = False
    players: Players | None = None  # where consent is needed, they stay the same


class Wish(BaseModel):
    kind: Literal["undo", "resign"]


class Consent(BaseModel):
    """The asker withdraws his proposal by not agreeing to it."""

    kind: Literal["consent"]
    proposal: int
    agreed: bool


class TypedRoll(BaseModel):
    """With no faces, Hexside throws them."""

    kind: Literal["roll"]
    faces: list[int] = Field(max_length=10)


class HandOver(BaseModel):
    kind: Literal["hand-over"]
    side: str = Field(max_length=100)
    computer: Computer | None


class Amend(BaseModel):
    kind: Literal["umpire"]
    change: str = Field(min_length=1, max_length=200)


Deed = Wish | Consent | TypedRoll | HandOver | Amend


class Submission(BaseModel):
    """Orders or another deed, new standing orders, or both. A seat numbers its submissions from 1."""

    number: int
    orders: Orders = []
    deed: Annotated[Deed, Field(discriminator="kind")] | None = None
    standing: StandingOrders | None = None


class Remark(BaseModel):
    """The page makes the id up, so that a line which is sent twice is said once."""

    id: str = Field(min_length=1, max_length=40)
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class Naming(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=40)]


class Glance(BaseModel):
    """Whether the page is in view, and the stamp of what it has shown."""

    looking: bool
    seen: str = ""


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
    """All that a seat is shown that changes only with its players."""

    title: str
    system: str
    mode: Mode
    side: str | None
    spectator: bool
    guest: bool  # the lobby is not his
    computers: dict[str, str]  # the names of those that can take a side over, by id
    briefings: list[Briefing]
    sheet: MapSheet
    legend: str
    flags: dict[str, str]  # by side, and "" for nobody's


class DrawnOffers(Offers):
    markers: dict[str, str]  # those that the draft would put down, as in a snapshot


class DiceWanted(TypedDict):
    purpose: str
    about: str  # who rolls, and at what
    count: int
    shade: str
    events: list[EventView]  # what the answer has led to so far
    untold: list[RollView]  # typed in, and in no event yet


class ProposalView(TypedDict):
    id: int
    side: str
    words: str


class Snapshot(TypedDict):
    number: int  # of the seat's next submission
    stamp: str  # differs whenever the seat has something new to see
    rewinds: int  # if the page's count is another, the events are the whole log
    mode: Mode
    players: dict[str, str | None]  # by side, its computer
    may_hand_over: list[str]
    may_undo: bool
    proposal: ProposalView | None
    branches: dict[str, str]  # by the seat's link to each that was agreed on, where that starts
    dice: DiceWanted | None
    view: View
    counters: dict[str, str]  # SVG, by piece
    markers: dict[str, str]  # SVG about the hex's centre, by hex
    events: list[EventView]  # those after the first `since` of the seat's log
    standing: dict[str, Any]
    notice: str
    thinking: bool  # the game waits for the computer's thought, and then for a page to play on


class TalkLine(TypedDict):
    side: str
    text: str
    time: float
    spoken: bool  # otherwise Hexside tells what the side did


class PlayerView(TypedDict):
    side: str
    name: str
    present: bool
    joined: bool


class News(TypedDict):
    stamp: str
    talk: list[TalkLine]  # since the last news on this connection
    players: list[PlayerView]


class Links(TypedDict):
    own: str
    invitations: dict[str, str]
    address: str  # empty unless other computers are served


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


class Frame(TypedDict):
    """A viewing's stop, with the numbers of its new pictures in the reel's `art`."""

    told: int
    view: dict[str, Any]
    pieces: dict[str, PieceView | None]
    counters: dict[str, int]
    markers: dict[str, int] | None  # None if they lie as before


class Rights(TypedDict):
    """What a seat may see and do in a replay."""

    edition: str
    sees_all: bool
    finished: bool
    branching: Literal["free", "logged", "consent", "barred"]
    table: str  # the link back
    guest: bool  # the lobby is not his


class Reel(TypedDict):
    """A whole replay, so that no step needs the server."""

    title: str
    system: str
    side: str | None
    sheet: MapSheet
    flags: dict[str, str]
    art: list[str]
    events: list[EventView]
    frames: list[Frame]
    rights: Rights | None  # None for a viewing file


class Upload(TypedDict):
    """A file that has been read. A viewing has its `link`; a record waits to be given players."""

    id: str
    title: str
    sides: dict[str, str]  # their names, by id
    finished: bool
    link: str
    doubts: list[str]  # where this version's rules and the record disagree
