"""What a system tells the calculator: the form that it asks, and the position that the answers stand for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hexside.engine.errors import BadInput, unknown
from hexside.engine.game import Game
from hexside.engine.views import Face
from hexside.engine.views import Value as Figure
from hexside.files.documents import Document

Value = bool | int | str

FARTHEST = 90  # a made-up map must hold the range, and has 99 rows at most


@dataclass(frozen=True)
class Entry:
    """A control of the form. Its default gives its type.

    The page asks it only while its `switch` is on; if `among_several`, only of pieces that are not alone;
    and with `after`, only of those listed below a type that has that among its entries.
    """

    id: str
    label: str
    default: Value
    least: int = 0
    most: int = 0
    choices: Mapping[str, str] = field(default_factory=dict)
    switch: str = ""
    among_several: bool = False
    after: str = ""

    def read(self, given: Value) -> Value:
        if isinstance(self.default, bool):
            sound, wanted = isinstance(given, bool), "true or false"
        elif isinstance(self.default, int):
            sound = type(given) is int and self.least <= given <= self.most
            wanted = f"a whole number from {self.least} to {self.most}"
        else:
            sound, wanted = given in self.choices, f"one of {', '.join(self.choices)}"
        if not sound:
            raise BadInput(f"{self.label}: must be {wanted}")
        return given


def filled(entries: Sequence[Entry], given: Mapping[str, Value]) -> dict[str, Value]:
    """A value for each entry, and for nothing else."""
    known = {entry.id: entry for entry in entries}
    for id_ in given:
        if id_ not in known:
            raise BadInput(unknown("entry", id_, known))
    return {id_: entry.read(given.get(id_, entry.default)) for id_, entry in known.items()}


@dataclass(frozen=True)
class Role:
    """The firers or the targets of a kind of attack. A piece is asked those `entries` that its type has.

    Where nobody fires, as in a minefield, `most` is 0.
    """

    title: str
    most: int
    entries: Sequence[Entry]


@dataclass(frozen=True)
class AttackKind:
    """`note` says what is taken for granted."""

    id: str
    title: str
    rule: str
    note: str
    firers: Role
    targets: Role
    entries: Sequence[Entry]
    switches: Sequence[str] = ()


@dataclass(frozen=True)
class UnitKind:
    """It is offered as a firer in `attacks`, and as a target in `suffers`.

    One with a `face` of its own is no unit on the ground, and is refused wherever it is not offered.
    """

    id: str
    group: str
    entries: Sequence[str]
    attacks: Sequence[str]
    suffers: Sequence[str] = ()
    face: Face | None = None
    stem: str = ""  # of its pieces' ids, if that is not its own id


@dataclass(frozen=True)
class Army:
    id: str
    name: str
    colour: str
    units: Sequence[UnitKind]


@dataclass(frozen=True)
class Pick:
    """A piece that the player has named."""

    id: str
    type: str
    values: Mapping[str, Value]


@dataclass(frozen=True)
class Engagement:
    """The form, filled in and checked."""

    attack: str
    attacker: str
    defender: str
    firers: Sequence[Pick]
    targets: Sequence[Pick]
    values: Mapping[str, Value]
    rules: Sequence[str]


@dataclass
class Layout:
    """A rules case without its orders, and the attack to be made in it on the hex `target`."""

    case: Document
    target: str
    order: str
    lead_up: list[str] = field(default_factory=list)  # orders that come first, with the case's own dice
    interrupts: str = ""  # the kind of decision at which the order answers the last of those
    adjust: Callable[[Game], None] | None = None  # after them, sets what a case cannot say
    against: Sequence[str] = ()  # the purposes of rolls that are recorded by their target, not by who rolls


class Calculator(Protocol):
    """`units` and `charts` are the system's own files."""

    def armies(self, units: Document) -> list[Army]: ...

    def attacks(self, charts: Document, units: Document) -> list[AttackKind]: ...

    def lay_out(self, engagement: Engagement, units: Document) -> Layout: ...


def terrain_entry(names: Iterable[str]) -> Entry:
    return Entry("terrain", "Terrain", "clear", choices={name: name.capitalize() for name in names})


def range_entry(label: str, usual: int, ranges: Iterable[int]) -> Entry:
    """As far as any of the units can fire."""
    return Entry("range", label, usual, 1, min(FARTHEST, max([usual, *ranges])))


def own_face(colour: str, symbol: str, name: str, values: Sequence[Figure] = ()) -> Face:
    return Face(colour=colour, symbol=symbol, name=name, tag="", values=list(values), reduced=False, marks=[])


def named(picks: Sequence[Pick]) -> str:
    return " ".join(pick.id for pick in picks)


def carrier_of(pick: Pick, picks: Sequence[Pick]) -> str:
    """A passenger rides the nearest piece before it in the list that is none itself."""
    before = [other for other in picks[: picks.index(pick)] if not other.values.get("aboard")]
    if not before:
        raise BadInput("a passenger must come after its carrier in the list")
    return before[-1].id
