"""The latest questions and their answers on disk, a folder for each."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from hexside.engine.errors import BadInput
from hexside.files.documents import write_whole
from hexside.server.errors import NotFound, StoreFailed
from hexside.server.lab.questions import Question

KEPT = 20
Paper = Literal["report.html", "games.csv", "balanced.toml", "failed-games.zip"]


class Reading(BaseModel):
    """An estimate, with its places along the scale from 0 to 1."""

    label: str
    text: str
    value: float
    low: float
    high: float


class Scale(BaseModel):
    """`ticks` are evenly spaced. `band` is the stretch that counts as even, or as no change."""

    caption: str
    ticks: list[str]
    band: tuple[float, float]
    ends: tuple[str, str]
    readings: list[Reading]


class Answer(BaseModel):
    complete: bool
    figure: str  # the key one, or words in its place
    meaning: str
    verdict: list[str]
    scale: Scale | None = None
    failures: list[str] = []


class Entry(BaseModel):
    """It has no answer while its games are played, or if they were broken off."""

    version: Literal[1] = 1
    id: str
    asked: float
    question: Question
    title: str
    particulars: list[str]
    answer: Answer | None = None
    papers: list[Paper] = []
    trouble: str = ""


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def entries(self) -> list[Entry]:
        """The latest first. One that is damaged, or from a newer Hexside, is passed over."""
        found = []
        for path in self.folder.glob("*/entry.json"):
            with suppress(NotFound):
                found.append(self.entry(path.parent.name))
        return sorted(found, key=lambda entry: entry.asked, reverse=True)

    def entry(self, id_: str) -> Entry:
        if re.fullmatch("[0-9a-f]{16}", id_):
            with suppress(OSError, ValueError):
                entry = Entry.model_validate_json((self.folder / id_ / "entry.json").read_bytes())
                if entry.id == id_:
                    return entry
        raise NotFound(f"there is no such result; the lab keeps the latest {KEPT}")

    def add(self, entry: Entry) -> None:
        """It takes the place of an unfinished answer to its question."""
        earlier = self.entries()
        self.write(entry)
        others = [e for e in earlier if e.question != entry.question or (e.answer and e.answer.complete)]
        for old in earlier:
            if old not in others[: KEPT - 1]:
                shutil.rmtree(self.folder / old.id, ignore_errors=True)

    def write(self, entry: Entry) -> None:
        try:
            (self.folder / entry.id).mkdir(parents=True, exist_ok=True)
            write_whole(self.folder / entry.id / "entry.json", entry.model_dump_json())
        except OSError as error:
            raise StoreFailed(f"{self.folder}: cannot be written: {error.strerror}") from None
        except BadInput as error:
            raise StoreFailed(str(error)) from None

    def paper(self, entry: Entry, name: str) -> Path:
        path = self.folder / entry.id / name
        if name not in entry.papers or not path.is_file():
            raise NotFound("that result has no such file")
        return path

    def remove(self, entry: Entry) -> None:
        try:
            shutil.rmtree(self.folder / entry.id)
        except OSError as error:
            raise StoreFailed(f"{self.folder / entry.id}: cannot be deleted: {error.strerror}") from None
