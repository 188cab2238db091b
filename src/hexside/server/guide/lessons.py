"""A guide's file: the game that it starts, and the lessons that the coach chooses from."""

from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import Field

from hexside import catalog
from hexside.files.documents import Table, Versioned, parse, read_toml
from hexside.server.seats import Computer

GUIDES = catalog.LIBRARY / "guides"
PREFIX = "guided-"  # of the id of a guide's scenario: only such a table loads the coach


class Happening(Table):
    """A line of the log. Its text must contain `says`."""

    kind: str
    side: str = ""
    says: str = ""


class Moment(Table):
    """Holds when all that it gives is so. Of a list, any one entry will do."""

    turn: tuple[int, ...] = ()
    phase: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()  # the kind of the player's decision
    ready: tuple[str, ...] = ()  # pieces that can be given an order
    selected: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()  # for the selection: a kind of hex, or a kind and a hex, as "move 0502"
    drafted: tuple[str, ...] = ()  # the first word of an order that waits to be confirmed
    standing: tuple[str, ...] = ()  # a piece and its hex, as "inf-1 0602"
    state: tuple[str, ...] = ()  # a side or "ready", and the state of such a piece, as "german disrupted"
    happened: tuple[Happening, ...] = ()
    met: tuple[str, ...] = ()  # objectives
    over: bool = False


class Lesson(Table):
    """It is due while `when` holds and no moment of `unless` does. The first that is due is shown."""

    id: str
    # A note is read once, a task is done or skipped, and advice stays for as long as it is due.
    kind: Literal["note", "task", "advice"] = "note"
    title: str
    text: str
    rule: str = ""
    when: Moment = Moment()
    unless: tuple[Moment, ...] = ()
    hexes: tuple[str, ...] = ()  # these, the pieces and the control are pointed at
    pieces: tuple[str, ...] = ()
    states: tuple[str, ...] = ()  # it also points at every piece in one of these
    control: Literal["", "confirm", "end", "pass", "look", "hint", "steps", "goal", "odds", "log"] = ""
    picture: str = ""  # a piece whose counter is shown large


class Guide(Versioned):
    kind: Literal["guide"] = "guide"
    scenario: str = Field(pattern=f"^{PREFIX}")
    side: str
    computer: Computer
    seed: int
    next_scenario: str
    lessons: list[Lesson]

    @property
    def scenario_file(self) -> Path:
        return GUIDES / "scenarios" / f"{self.scenario}.toml"


@cache
def guides() -> dict[str, Guide]:
    """By the id of their scenario."""
    paths = sorted((GUIDES / "lessons").glob("*.toml"))
    return {guide.scenario: guide for guide in (parse(Guide, read_toml(path), str(path)) for path in paths)}
