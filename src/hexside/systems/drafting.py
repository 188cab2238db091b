"""What a system tells the editor: words for its scenario file, its counters, and what its maps may have."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from hexside.board.map import Map
from hexside.engine.views import Face
from hexside.files.documents import Document, Table

Choices = Mapping[str, str]  # names by id
STORY, FORCES, VICTORY, RULES = "Story", "Forces", "Victory", "Rules"  # the parts of a scenario's top table
SUPPORT, MORE = "Support", "More"


@dataclass(frozen=True)
class Word:
    """How a key is put to a person. Its type and limits come from the schema."""

    label: str
    hint: str = ""
    kind: str = ""  # of control, if the type does not say
    part: str = ""  # the heading that it stands under
    source: str = ""  # of its choices, if they depend on the scenario
    choices: Choices = field(default_factory=dict)
    blank: str = ""  # what leaving it out means
    start: object = None  # its value in a new table
    # A table is of one `kind`, or has one of the keys in `ways`. A key is shown `when` it is one of these.
    ways: Choices = field(default_factory=dict)
    when: Sequence[str] = ()
    one: str = ""  # what an entry of its list is called
    caption: Sequence[str] = ()  # the keys that name such an entry
    read: Callable[[Any], Any] | None = None  # from the file's value to the control's
    write: Callable[[Any], Any] | None = None  # and back; for a list of tables, an entry's shorthand


Words = Mapping[type[Table], Mapping[str, Word | None]]  # None for a key that is not offered


@dataclass(frozen=True)
class Stock:
    """Something that a group can be given."""

    id: str
    shelf: str
    takes: Sequence[str]  # the keys of its entry
    name: str
    face: Face
    note: str = ""
    start: Document = field(default_factory=dict)


@dataclass(frozen=True)
class Arsenal:
    """What a nation can field. `choices` are by a word's `source`."""

    id: str
    name: str
    colour: str
    stock: Sequence[Stock]
    choices: Mapping[str, Choices]


@dataclass(frozen=True)
class Inks:
    """What a map may have beside terrain, roads and places."""

    levels: Choices
    rivers: Choices
    hexsides: Choices = field(default_factory=dict)
    features: Choices = field(default_factory=dict)


class Drafter(Protocol):
    @property
    def file(self) -> type[Table]: ...

    @property
    def words(self) -> Words: ...

    @property
    def nations(self) -> tuple[str, str]:
        """Those that a new scenario starts with."""

    @property
    def inks(self) -> Inks: ...

    def arsenals(self, units: Document) -> list[Arsenal]: ...

    def roll_call(self, sides: list[Document], units: Document) -> list[dict[str, Choices]]:
        """For each side, the choices that depend on its pieces. An entry here is a table, never shorthand."""

    def as_played(self, map_: Map, charts: Document) -> Map:
        """With all that the rules read into it."""


ZONE = Word("Set-up zone", when=["zone"], start=[])
ARRIVES = Word("Arrives on turn", when=["entry", "sea"], start=1)
ENTRY = Word("Entry hexes", "On the edge of the map", when=["entry"])
WAYS_IN = {"zone": "Sets up", "entry": "Arrives later"}
START = Word("Starts at", kind="clock", part=RULES)
SETS_UP_FIRST = Word("Sets up first", source="sides", blank="The second side", part=RULES)
PIECE = {"type": Word("Type", kind="kept"), "count": Word("How many")}
PIECE_ID = Word("Id", "Its name in orders; by default a number is given", part=MORE)
SIDE = {
    "nation": Word("Nation", kind="nation", source="nations"),
    "briefing": Word("Its briefing", "Advice or orders for this side", "prose", MORE),
    "name": Word("Name", blank="The nation's", part=MORE),
    "colour": Word("Colour of its counters", kind="colour", blank="The nation's", part=MORE),
    "holds": Word("Holds at the start", "Hexes that it controls without standing there", part=MORE),
    "exits": Word("May leave the map by", "Hexes on the edge", part=MORE),
}
SIDE_ID = Word("Id", "Its name in commands", "side-id", MORE)
SIDES = Word("Sides", part=FORCES, one="side", caption=["name", "nation", "id"])


def counted_entry(entry: Document, *words: object) -> str:
    """Shorthand such as "3 inf reduced"."""
    return " ".join(str(word) for word in (entry.get("count", 1) > 1 and entry["count"], *words) if word)


def type_alone(entry: Document) -> object:
    return entry.get("type")
