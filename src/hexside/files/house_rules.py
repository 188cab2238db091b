"""The table of a house rule without code. The catalog checks its words against the game system's."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from hexside.files.documents import Table, Versioned

KIND = "house-rule"
MOST_CLAUSES = 12
_SPANS = (
    r"(?P<least>\d{1,3})",
    r"(?P<least>\d{1,3})(?:\.{2,3}|[-–—…]|to)(?P<most>\d{1,3})",
    r"(?P<least>\d{1,3})(?:\.\.|\+|ormore)",
    r"\.\.(?P<most>\d{1,3})",
    r"(?P<most>\d{1,3})orless",
)


def span_ends(given: object) -> tuple[int | None, int | None]:
    """The least and the most. One that is open is None."""
    text = "".join(str(given)[:40].lower().split()) if type(given) in (int, str) else ""
    found = next(filter(None, (re.fullmatch(pattern, text, re.ASCII) for pattern in _SPANS)), None)
    if found is None:
        raise ValueError('must be a whole number such as 3, or in quotes a span: "3..5", "3.." or "..5"')
    least, most = (int(end) if (end := found.groupdict().get(name)) else None for name in ("least", "most"))
    if least is not None and most is not None and least > most:
        raise ValueError(f'runs backwards; write "{most}..{least}"')
    return least, least if text.isdigit() else most


def _tidy_span(given: object) -> str:
    least, most = span_ends(given)
    return (
        str(least) if least == most else "..".join("" if end is None else str(end) for end in (least, most))
    )


def _as_list(given: object) -> object:
    return [part for part in given.split(",") if part.strip()] if isinstance(given, str) else given


Name = Annotated[str, Field(min_length=1, max_length=40)]
Names = Annotated[list[Name], Field(max_length=30), BeforeValidator(_as_list)]
SpanText = Annotated[str, BeforeValidator(_tidy_span)]


class WhoTable(Table):
    class_: Names = Field(default=[], alias="class")
    state: Names = []
    terrain: Names = []
    side: Names = []


class ClauseTable(Table):
    when: Name
    fire: Names = []
    opportunity: bool | None = None
    firer: WhoTable = WhoTable()
    target: WhoTable = WhoTable()
    unit: WhoTable = WhoTable()
    range: SpanText = ""
    turns: SpanText = ""
    roll: SpanText = ""
    outcome: Literal["passed", "failed"] | None = None
    then: Name
    amount: int = Field(default=0, ge=-9, le=9)
    on: Literal["firer", "target"] | None = None


class HouseRuleFile(Versioned):
    kind: str = KIND
    system: str = Field(default="", max_length=40)
    id: str = Field(default="", max_length=40)
    title: str = Field(default="", max_length=60)
    author: str = Field(default="", max_length=80)
    note: str = Field(default="", max_length=2000)
    clauses: list[ClauseTable] = Field(min_length=1, max_length=MOST_CLAUSES)
