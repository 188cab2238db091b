"""What every rules case has, whatever its system: orders, dice, and the results that are expected."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from hexside.files.documents import Table, Versioned


def _as_rolls(value: object) -> object:
    return [value] if isinstance(value, int) else value


def _as_step(value: object) -> object:
    return {"order": value} if isinstance(value, str) else value


# By purpose: a total or the faces, for each roll in turn.
GivenRolls = dict[str, Annotated[list[int | list[int]], BeforeValidator(_as_rolls)]]


class Step(Table):
    order: str = Field(min_length=1)
    afresh: bool = False  # go back to the case's position first
    suppose: dict[str, Any] = {}  # go back to it with these of the file's keys changed
    dice: GivenRolls = {}
    # What is expected.
    refused: str | None = None
    events: list[dict[str, Any]] = []
    no_events: list[dict[str, Any]] = []
    pieces: dict[str, dict[str, Any]] = {}
    chances: dict[str, dict[str, str]] = {}
    to_act: str | None = None
    control: dict[str, str] = {}
    markers: dict[str, list[str]] = {}

    @property
    def expects(self) -> bool:
        return bool(self.model_fields_set - {"order", "afresh", "suppose", "dice"})

    @property
    def starts_over(self) -> bool:
        return self.afresh or bool(self.suppose)


class CaseFile(Versioned):
    kind: Literal["case"] = "case"
    system: str = "panzer-grenadier"
    title: str = ""
    rules: list[str] = []
    house_rules: list[dict[str, Any]] = []
    settings: dict[str, bool | int | str] = {}
    noted: dict[str, dict[str, bool | int | str]] = {}  # by switch, what it has on record already
    map: str | dict[str, Any] = {}
    units: str = ""
    charts: str = ""
    turn: int = Field(default=1, ge=1, le=200)
    turns: int = Field(default=200, ge=1, le=200)
    sequence: bool = False  # follow the turn's order; otherwise either side may act at any time
    objectives: dict[str, Any] = {}
    verdicts: list[Any] = []
    dice: GivenRolls = {}
    orders: list[Annotated[Step, BeforeValidator(_as_step)]] = Field(min_length=1, max_length=1000)
