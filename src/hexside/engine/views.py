"""The plain data that a game shows: views, offers and previews. All of it is JSON as it stands.

Hexes and pieces appear by name. A `rule` is a rule's number or a switch's id, or empty.
"""

from typing import Any, Literal, NotRequired, TypedDict


class Value(TypedDict):
    """A figure printed on a counter."""

    text: str
    corner: Literal[
        "top-left", "top-middle", "top-right", "middle-left", "middle-right", "bottom-left", "bottom-right"
    ]
    style: Literal["dark", "light", "boxed", "shield", "ring"]


class Die(TypedDict):
    """The die that lies beside a company."""

    pips: int
    colour: str


class Face(TypedDict):
    """All that is drawn on a counter."""

    colour: str
    symbol: str
    name: str
    tag: str  # tells like counters apart
    values: list[Value]
    reduced: bool
    marks: list[str]
    die: NotRequired[Die]
    facing: NotRequired[int]  # the hexside that it faces, clockwise from 0 for north


# A piece that is a "marker", such as a fortification, is on the map as one of the view's markers.
Where = Literal["map", "undeployed", "waiting", "hidden", "eliminated", "exited", "merged", "marker"]


class PieceView(TypedDict):
    id: str
    side: str
    name: str
    where: Where
    hex: str | None  # None unless on the map
    carrier: str | None
    steps: int
    state: str
    leader: bool
    opportunity_fire: bool  # it has a kind of fire that can meet the enemy's moves
    face: Face
    details: list[str]


class Fact(TypedDict):
    label: str
    value: str


class SupportView(TypedDict):
    """Something that a side uses without a counter, such as off-board guns. Selected by id, as a piece is."""

    id: str
    name: str
    ready: bool


class SideView(TypedDict):
    id: str
    name: str
    colour: str
    facts: list[Fact]
    support: list[SupportView]
    arrivals: list[str]


class ObjectiveView(TypedDict):
    id: str
    side: str
    text: str
    standing: str
    met: bool
    hexes: list[str]


class OutcomeView(TypedDict):
    winner: str | None
    grade: str
    text: str


class ReminderView(TypedDict):
    when: str
    text: str
    due: bool  # in this turn


class PendingView(TypedDict):
    """Another side's decision shows only whose it is: its kind is "waiting" and it has no actions."""

    side: str
    kind: str
    prompt: str
    actions: list[str]
    pieces: list[str]  # those that the question is about


class Marker(TypedDict):
    """Something that lies in a hex and is no piece. `text` is written on it: a strength, or "?"."""

    hex: str
    kind: str  # one that `drawing/markers.py` draws
    text: str
    title: str
    rule: str


class Tie(TypedDict):
    """A line on the map, from a side's pieces in `source` to those whom they act on."""

    source: str
    target: str
    side: str
    text: str


class Ledger(TypedDict):
    """What a rule would have the players keep on paper."""

    title: str
    rule: str
    lines: list[str]


class CompanyView(TypedDict):
    name: str
    side: str
    die: Die
    grade: str  # what its pips mean
    radius: int  # how far apart its members may be
    members: list[str]
    states: list[str]  # "routed", say
    acting: bool
    rule: str


class Chit(TypedDict):
    name: str
    side: str
    colour: str


class Bag(TypedDict):
    """Where chits decide who acts. The last that was drawn is acting."""

    drawn: list[Chit]
    left: list[Chit]
    rule: str


class Phase(TypedDict):
    name: str
    current: bool


class Cue(TypedDict):
    """A phase's events: those of its `kinds`, its type of `attack`, and the steps of its `movers`."""

    name: str
    usual: bool  # it is in every segment
    kinds: list[str]
    attack: str
    movers: list[str]


class View(TypedDict):
    scenario: str
    side: str | None
    rules: list[str]
    turn: int  # 0 during set-up
    turns: int
    clock: str
    night: bool
    pending: PendingView | None
    pieces: list[PieceView]
    sides: list[SideView]
    control: dict[str, str | None]  # of the objective hexes
    notes: dict[str, list[str]]  # what switches mark, by the id of a piece or of support, or by hex name
    markers: list[Marker]
    territory: dict[str, str]  # who controls each hex of the map, if a switch makes that matter
    edges: dict[str, str]  # by side, its friendly edge, if a switch makes that matter
    ties: list[Tie]
    ledgers: list[Ledger]
    phases: list[Phase]  # of the acting side's segment, in a system that has phases
    cues: NotRequired[list[Cue]]  # by which the table follows those phases in a playback
    companies: list[CompanyView]
    bag: Bag | None
    objectives: list[ObjectiveView]
    verdicts: list[str]  # the victory conditions in words
    leading: OutcomeView  # the verdict if the game ended now
    outcome: OutcomeView | None
    reminders: NotRequired[list[ReminderView]]  # those for the side, or for both


class ModifierView(TypedDict):
    label: str
    value: int
    rule: str


class RollView(TypedDict):
    purpose: str
    faces: list[int]
    shade: str  # "light" or "dark"


class EventView(TypedDict):
    """A log line. `detail` is its calculation, a line a step; `data` is for programs."""

    kind: str
    turn: int
    side: str | None
    text: str
    rule: str
    rolls: list[RollView]
    modifiers: list[ModifierView]
    detail: list[str]
    data: dict[str, Any]


class Chance(TypedDict):
    label: str
    exact: str  # a fraction such as "5/36"
    percent: float


class ChartView(TypedDict):
    title: str
    columns: list[str]
    rolls: list[str]
    cells: list[list[str]]  # a row for each roll
    base: int | None  # the column before shifts
    marked: list[int]  # the columns that are read


class PieceChances(TypedDict):
    id: str
    name: str
    outcomes: list[Chance]


class Forecast(TypedDict):
    """One roll that an order will lead to, before it is made."""

    title: str
    rule: str
    chart: ChartView | None
    detail: list[str]
    modifiers: list[ModifierView]
    results: list[Chance]
    pieces: list[PieceChances]


class RefusalView(TypedDict):
    reason: str
    rule: str


class PathView(TypedDict):
    pieces: list[str]
    start: str | None  # None from off the map
    hexes: list[str]
    cost: str
    exposed: list[str]  # where the enemy could fire


class Preview(TypedDict):
    """What an order would do, or why it is refused."""

    order: str
    label: str
    refusal: RefusalView | None
    warnings: list[str]
    notes: list[str]
    paths: list[PathView]
    shots: list[tuple[str, str]]  # from hex, to hex
    forecasts: list[Forecast]
    places: dict[str, str]  # where the pieces would stand afterwards, for those that change hex
    markers: list[Marker]  # those that it would put down


HexKind = Literal["move", "attack", "place"]


class HexOffer(TypedDict):
    hex: str
    kind: HexKind


class Button(TypedDict):
    label: str
    order: str
    hint: str
    at_once: bool  # sent alone, now; otherwise it joins the draft
    final: NotRequired[bool]  # it ends a step for good, so it stands apart and has no number key


class Picker(TypedDict):
    """Orders that are too many for buttons: the player ticks the things that his order is to name."""

    label: str
    hint: str
    items: dict[str, str]  # the names of pieces and support, by id
    orders: dict[str, list[str]]  # each with the items that it names


class Manner(TypedDict):
    """A way of moving or firing that the player may tick before he picks the hex."""

    id: str
    label: str
    hint: str


class Tray(TypedDict):
    """Pieces or support off the map. A "stack" is picked up whole, and "later" is only for show."""

    title: str
    kind: Literal["loose", "stack", "later"]
    pieces: list[str]


class Offers(TypedDict):
    """What a player can do next, given his draft of orders and the pieces that he has selected."""

    prompt: str
    notice: str  # what has broken off his orders
    drafting: bool  # orders gather in a draft until confirmed; otherwise each is sent when given
    setting_up: bool
    suggestion: str  # the label of a button that answers as the computer would, if there is one
    ready: list[str]  # pieces and support that can be given an order
    idle: dict[str, RefusalView]  # why each other piece of his cannot
    later: NotRequired[list[str]]  # those of them that cannot join the draft, but could act after it
    selection: list[str]  # as given, or the piece that the decision is about
    hexes: list[HexOffer]
    buttons: list[Button]
    pickers: list[Picker]
    manners: list[Manner]
    trays: list[Tray]
    complete: bool  # the draft can be confirmed
    draft: Preview | None  # of the whole draft; its order is what confirming sends


class SightLine(TypedDict):
    clear: bool
    spotted: bool  # a piece at the far end would be
    range: int
    blockers: list[str]
    text: str
    rule: str


class FieldOfView(TypedDict):
    ground: str  # the hex described, with its effects
    seen: list[str]  # a piece there would be spotted
    concealed: list[str]  # in the line of sight, but a piece there would not be spotted until it fired
