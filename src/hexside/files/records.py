"""The record of a game: self-contained, versioned JSON."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NoReturn

from pydantic import Field

from hexside.engine.dice import Roll
from hexside.engine.errors import BadInput
from hexside.engine.events import Event, Modifier
from hexside.engine.journal import Checkpoint, Column, Journal
from hexside.engine.script import Script, Task
from hexside.files.documents import Document, Table, Versioned, parse, read_text, refuse_deep, write_whole
from hexside.files.viewings import is_viewing

KIND = "hexside-record"
MOST_MEGABYTES = 50
LISTS = ("actions", "rolls", "events", "checkpoints")


class RollEntry(Table):
    purpose: str
    who: str = ""
    faces: list[int] = Field(min_length=1)
    shade: str = "light"


class ModifierEntry(Table):
    label: str
    value: int
    rule: str


class EventEntry(Table):
    kind: str
    turn: int
    text: str
    side: str = ""
    rule: str = ""
    rolls: list[RollEntry] = []
    modifiers: list[ModifierEntry] = []
    detail: list[str] = []
    data: dict[str, Any] = {}
    audience: str = ""


class CheckpointEntry(Table):
    actions: int = Field(ge=0)
    rolls: int = Field(ge=0)
    events: int = Field(ge=0)
    resumed: bool = False
    position: dict[str, Any]
    checksum: str


class TaskEntry(Table):
    kind: str
    actions: list[str] = Field(min_length=1)


class OrdersEntry(Table):
    current: list[str]
    tasks: list[TaskEntry]


class Latest(Table):
    checkpoint: CheckpointEntry
    orders: dict[str, OrdersEntry]
    digest: str


class DocumentsEntry(Table):
    scenario: Document
    map: Document
    units: Document
    charts: Document


class PluginEntry(Table):
    """It only tells a person what to load. `fingerprint` is a hash of the plugin's code."""

    id: str
    kind: Literal["file", "package", "class"]
    name: str
    fingerprint: str


class Record(Versioned):
    kind: Literal["hexside-record"]
    documents: DocumentsEntry
    rules: list[str]
    house_rules: list[Document] = []  # those that the scenario does not carry
    plugins: list[PluginEntry] = []
    settings: dict[str, bool | int | str]
    seed: int | None
    # Each list stops at its first bad entry, since it could have millions.
    actions: list[str] = Field(fail_fast=True)
    rolls: list[RollEntry] = Field(fail_fast=True)
    events: list[EventEntry] = Field(fail_fast=True)
    checkpoints: list[CheckpointEntry] = Field(fail_fast=True)
    latest: Latest


def journal_data(journal: Journal, scripts: list[Script], digest: str, after: dict[str, int]) -> Document:
    """The part of a record that grows, less the first `after[name]` entries of each list."""
    assert journal.latest is not None
    orders = orders_data(scripts)
    return {
        "actions": journal.actions[after.get("actions", 0) :],
        "rolls": [_roll_data(roll) for roll in journal.rolls[after.get("rolls", 0) :]],
        "events": [_event_data(event) for event in journal.events[after.get("events", 0) :]],
        "checkpoints": [_checkpoint_data(c) for c in journal.checkpoints[after.get("checkpoints", 0) :]],
        "latest": {"checkpoint": _checkpoint_data(journal.latest), "orders": orders, "digest": digest},
    }


def orders_data(scripts: list[Script]) -> Document:
    return {
        s.side: {
            "current": list(s.current),
            "tasks": [{"kind": t.kind, "actions": list(t.actions)} for t in s.tasks],
        }
        for s in scripts
    }


def _roll_data(roll: Roll) -> Document:
    data: Document = {"purpose": roll.purpose, "who": roll.who, "faces": list(roll.faces)}
    return data if roll.shade == "light" else data | {"shade": roll.shade}


def _event_data(event: Event) -> Document:
    data = dict(event.view()) | {
        "rolls": [_roll_data(roll) for roll in event.rolls],
        "audience": event.audience,
    }
    return {key: value for key, value in data.items() if value or key in ("turn", "text")}


def _checksum(position: Document) -> str:
    return sha256(json.dumps(position, sort_keys=True).encode()).hexdigest()[:16]


def _checkpoint_data(checkpoint: Checkpoint) -> Document:
    position = checkpoint.position()
    counts = {"actions": checkpoint.actions, "rolls": checkpoint.rolls, "events": checkpoint.events}
    return counts | {"resumed": checkpoint.resumed, "position": position, "checksum": _checksum(position)}


def read_record(path: Path) -> object:
    return decode_record(read_text(path, MOST_MEGABYTES), str(path))


def _no_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a number")


def _is_foreign(text: str | bytes) -> bool:
    """A report, a scenario or a picture, say, and not a record that has been cut short or spoilt."""
    start = (text.decode("latin-1") if isinstance(text, bytes) else text)[:200].lstrip()
    return bool(start) and "{" not in start[:8]


def decode_record(text: str | bytes, source: str) -> object:
    try:
        data = json.loads(text, parse_constant=_no_number)
    except RecursionError:
        raise BadInput(f"{source}: is nested too deeply") from None
    except ValueError as error:
        if _is_foreign(text):
            raise BadInput(
                f"{source}: is not a Hexside record, which is a .json file as Export saves it"
            ) from None
        raise BadInput(
            f"{source}: is not a whole record; its JSON is damaged or cut short: {error}"
        ) from None
    refuse_deep(data, source)
    return data


def write_record(path: Path, record: Document) -> None:
    write_whole(path, json.dumps(record, separators=(",", ":")) + "\n")


def parse_record(data: object, source: str) -> Record:
    if is_viewing(data):
        raise BadInput(
            f"{source}: is a viewing file, which holds one side's view of an unfinished game and cannot be "
            "played or verified; to watch it, run `hexside` and import it in the lobby"
        )
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise BadInput(f"{source}: is not a Hexside record")
    record = parse(Record, data, source)
    places = {f"checkpoints[{n}]": entry for n, entry in enumerate(record.checkpoints, 1)}
    for place, entry in (places | {"latest.checkpoint": record.latest.checkpoint}).items():
        if entry.checksum != _checksum(entry.position):
            raise BadInput(f"{source}: {place}: is damaged; the position does not match its checksum")
        for name in LISTS[:3]:
            if getattr(entry, name) > len(getattr(record, name)):
                raise BadInput(f"{source}: {name}: is cut short; {place} counts more than there are")
    return record


def build_journal(record: Record) -> Journal:
    journal = Journal(
        Column(list(record.actions)),
        Column([_roll(entry) for entry in record.rolls]),
        Column([_event(entry) for entry in record.events]),
    )
    journal.checkpoints = [_checkpoint(entry) for entry in record.checkpoints]
    journal.latest = _checkpoint(record.latest.checkpoint)
    return journal


def build_scripts(by_side: dict[str, OrdersEntry], rests: int, surprises: int) -> list[Script]:
    return [
        Script(side, rests, surprises, [Task(t.kind, t.actions) for t in orders.tasks], list(orders.current))
        for side, orders in by_side.items()
    ]


def _roll(entry: RollEntry) -> Roll:
    return Roll(entry.purpose, entry.who, entry.faces, entry.shade)


def _event(e: EventEntry) -> Event:
    modifiers = [Modifier(m.label, m.value, m.rule) for m in e.modifiers]
    rolls = [_roll(entry) for entry in e.rolls]
    return Event(e.kind, e.turn, e.side, e.text, e.rule, rolls, modifiers, e.detail, e.data, e.audience)


def _checkpoint(entry: CheckpointEntry) -> Checkpoint:
    checkpoint = Checkpoint(entry.actions, entry.rolls, entry.events, entry.position)
    checkpoint.resumed = entry.resumed
    return checkpoint
