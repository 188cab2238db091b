"""What every scenario file has, whatever its system: its texts, its sides' ids and its victory conditions."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypedDict

from pydantic import Field

from hexside.board.map import Map
from hexside.board.paths import BARRED, cheapest
from hexside.engine.errors import BadInput, unknown
from hexside.engine.events import counted
from hexside.engine.scenario import Scenario, Side
from hexside.engine.victory import (
    Control,
    Exits,
    Losses,
    LossLead,
    Objective,
    OpenRoad,
    Outcome,
    Presence,
    Verdict,
)
from hexside.files.documents import Document, Table, Versioned, written_as
from hexside.files.maps import Hexes, hex_set

MOST_COUNTERS = 1000
Id = Annotated[str, Field(max_length=40), written_as(r"[a-z0-9][a-z0-9-]*", '"hill-112", in small letters')]
Turn = Annotated[int, Field(ge=1, le=200)]
Clock = Annotated[str, written_as(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", '"06:00"')]
Colour = Annotated[str, written_as(r"#[0-9a-fA-F]{6}", '"#8f9a94"')]


class Documents(TypedDict):
    """A scenario with all that it refers to, as a record holds it."""

    scenario: Document
    map: Document
    units: Document
    charts: Document


class ObjectiveTable(Table):
    kind: Literal["control", "losses", "loss-lead", "exits", "open-road", "presence"]
    side: str
    text: str = ""
    hexes: Hexes = []
    at_least: int | None = Field(default=None, ge=-2000, le=10_000)


class VerdictTable(Table):
    winner: str  # a side, or "draw"
    grade: str = ""
    met: list[str] = []
    unmet: list[str] = []


class ScenarioFile(Versioned):
    kind: Literal["scenario"] = "scenario"
    system: str
    id: Id
    title: str = Field(min_length=1)
    summary: str = ""
    briefing: str = ""
    date: str = ""
    turns: int = Field(ge=1, le=200)
    map: str | dict[str, Any]
    units: str = ""
    charts: str = ""
    rules: list[str] = Field(default=[], max_length=100)  # switches that are always on
    house_rules: list[dict[str, Any]] = Field(default=[], max_length=100)  # checked by the catalog
    objectives: dict[str, ObjectiveTable] = {}
    verdicts: list[VerdictTable] = Field(default=[], max_length=100)


def side_index(sides: Sequence[Side], name: str, where: str) -> int:
    ids = [side.id for side in sides]
    if name not in ids:
        raise BadInput(f"{where}: {unknown('side', name, ids)}")
    return ids.index(name)


def check_side_ids(sides: Sequence[Side], source: str) -> None:
    if sides[0].id == sides[1].id or "draw" in (sides[0].id, sides[1].id):
        raise BadInput(f"{source}: sides: need two different ids, and neither can be 'draw'")


def check_ids(ids: list[str], map_: Map, source: str) -> None:
    for id_, count in Counter(ids).items():
        if count > 1 or id_ in map_.grid.by_name:
            raise BadInput(f"{source}: the id '{id_}' names more than one thing")


def check_claims(scenario: Scenario, holds: list[list[int]], exits: list[list[int]], source: str) -> None:
    """`holds` and `exits` are by side."""
    if shared := set(holds[0]) & set(holds[1]):
        name = scenario.map.grid.names[min(shared)]
        raise BadInput(f"{source}: sides[2].holds: the other side holds {name} too")
    for objective in scenario.objectives:
        if isinstance(objective, Exits) and not exits[objective.side]:
            raise BadInput(f"{source}: objectives.{objective.id}: cannot be met; its side has no `exits`")


def build_victory(
    file: ScenarioFile, map_: Map, sides: list[Side], source: str, noun: str = "step"
) -> tuple[list[Objective], list[Verdict]]:
    """`noun` is what the system counts losses in."""
    objectives = {
        name: _objective(name, table, map_, sides, f"{source}: objectives.{name}", noun)
        for name, table in file.objectives.items()
    }
    verdicts = []
    for number, table in enumerate(file.verdicts, 1):
        where = f"{source}: verdicts[{number}]"
        for name in table.met + table.unmet:
            if name not in objectives:
                raise BadInput(f"{where}: {unknown('objective', name, objectives)}")
            if name in table.met and name in table.unmet:
                raise BadInput(f"{where}: '{name}' cannot be both met and unmet")
        for earlier, other in enumerate(file.verdicts[: number - 1], 1):
            if set(other.met) <= set(table.met) and set(other.unmet) <= set(table.unmet):
                raise BadInput(
                    f"{where}: is never reached: verdicts[{earlier}] comes first, and holds whenever it does"
                )
        if table.winner == "draw":
            outcome = Outcome(None, table.grade, "Draw")
        else:
            side = sides[side_index(sides, table.winner, f"{where}.winner")]
            outcome = Outcome(
                side.id, table.grade, " ".join(filter(None, [side.name, table.grade, "victory"]))
            )
        verdicts.append(
            Verdict(outcome, [objectives[n] for n in table.met], [objectives[n] for n in table.unmet])
        )
    return list(objectives.values()), verdicts


def _objective(
    name: str, table: ObjectiveTable, map_: Map, sides: list[Side], where: str, noun: str
) -> Objective:
    side = side_index(sides, table.side, f"{where}.side")
    own, enemy = sides[side].name, sides[1 - side].name
    hexes = hex_set(map_.grid, map_.places, table.hexes, f"{where}.hexes")
    if table.kind == "control":
        goal = len(hexes) if table.at_least is None else table.at_least
        if not 1 <= goal <= len(hexes):
            raise BadInput(f"{where}: needs `hexes`, and an `at_least` from 1 to their number")
        share = "all" if goal == len(hexes) else counted(goal, "hex")
        text = f"The {own} side controls {share} of {', '.join(table.hexes)}"
        return Control(name, side, table.text or text, goal, hexes)
    if table.kind == "open-road":
        if table.at_least is not None:
            raise BadInput(f"{where}.at_least: means nothing to an objective of kind 'open-road'")
        along = cheapest(
            map_.grid, dict.fromkeys(hexes[:1], 0), lambda a, b: 1 if b in map_.road_links[a] else BARRED
        )
        if len(hexes) != 2 or hexes[1] not in along.cost:
            raise BadInput(f"{where}.hexes: must be two hexes that a road joins")
        ends = " to ".join(map_.grid.names[hex_] for hex_ in hexes)
        return OpenRoad(name, side, table.text or f"A road from {ends} is free of {enemy} units", 1, hexes)
    if table.at_least is None:
        raise BadInput(f"{where}.at_least: is missing")
    if table.at_least < 1 and table.kind != "loss-lead":
        raise BadInput(f"{where}.at_least: must be 1 or more")
    steps = counted(table.at_least, noun)
    if table.kind == "presence":
        if not hexes:
            raise BadInput(f"{where}.hexes: is missing")
        text = f"The {own} side has {steps} in {', '.join(table.hexes)}"
        return Presence(name, side, table.text or text, table.at_least, hexes)
    if table.hexes:
        cure = "; a side's `exits` say where it may leave" if table.kind == "exits" else ""
        raise BadInput(f"{where}.hexes: mean nothing to an objective of kind '{table.kind}'{cure}")
    kind, text = {
        "losses": (Losses, f"{enemy} losses reach {steps}"),
        "loss-lead": (LossLead, f"{enemy} losses exceed {own} losses by {steps}"),
        "exits": (Exits, f"{own} exits reach {steps}"),
    }[table.kind]
    return kind(name, side, table.text or text, table.at_least, hexes)
