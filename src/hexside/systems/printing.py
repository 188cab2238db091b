"""What a system puts on paper: its charts, and what a set-up card says of a scenario."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hexside.engine.events import signed
from hexside.engine.game import Game
from hexside.files.documents import Document


@dataclass(frozen=True)
class Chart:
    """The first cell of a row heads it. A `wide` chart takes the page's whole width."""

    title: str
    rule: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    wide: bool = False
    rules: Sequence[str] = ()  # of each row, if they differ


@dataclass(frozen=True)
class Detachment:
    """Pieces or works that share a place. `terms` lead up to its hexes, as in "Sets up dug in"."""

    name: str
    terms: str
    hexes: Sequence[int]
    pieces: Sequence[int] = ()
    drawn: bool = True  # on the map


@dataclass(frozen=True)
class Muster:
    """One side of a card. `remarks` are what a piece's counter does not show, by its index."""

    facts: Sequence[str]
    detachments: Sequence[Detachment]
    remarks: dict[int, str] = field(default_factory=dict)
    by_lot: Sequence[int] = ()  # pieces whose values are drawn by lot


class Printer(Protocol):
    def charts(self, charts: Document, system: str) -> list[Chart]: ...

    def conditions(self, game: Game) -> list[str]:
        """Who sets up and moves first, the light, and the like."""

    def muster(self, game: Game, side: int) -> Muster: ...


def shift(value: int) -> str:
    return signed(value) if value else ""
