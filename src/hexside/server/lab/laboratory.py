"""The server's one job in the lab, and its shelf of results."""

import secrets
import threading
import time
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from hexside.server.club import Club
from hexside.server.errors import Stale
from hexside.server.lab.job import Going, Job
from hexside.server.lab.questions import Question
from hexside.server.lab.shelf import Entry, Shelf


class State(BaseModel):
    """`going` is about the first entry."""

    going: Going | None
    entries: list[Entry]


class Laboratory:
    """Close it, so that its games end with the server."""

    def __init__(self, club: Club, workers: int | None = None) -> None:
        self.club = club
        self.workers = workers
        self._lock = threading.Lock()  # also over the shelf: Windows cannot replace a file that is being read
        self._job: Job | None = None

    @cached_property
    def _folder(self) -> Path:
        from hexside.lab.bench import lab_folder

        return lab_folder(self.club.store.path.parent)

    @cached_property
    def _shelf(self) -> Shelf:
        return Shelf(self._folder / "results")

    @property
    def _running(self) -> Job | None:
        return self._job if self._job and not self._job.ended.is_set() else None

    def state(self) -> State:
        with self._lock:
            job, entries = self._job, self._shelf.entries()
            if job is None:
                return State(going=None, entries=entries)
            going = job.going if self._running else None
            return State(going=going, entries=[job.entry, *(e for e in entries if e.id != job.entry.id)])

    def ask(self, question: Question) -> None:
        from hexside.server.lab.plans import plan

        with self._lock:
            if job := self._running:
                raise Stale(
                    f"the lab takes one question at a time, and is busy with {job.entry.title}; "
                    "wait for that, or stop it"
                )
            planned = plan(self.club, question)
            entry = Entry(
                id=secrets.token_hex(8),
                asked=time.time(),
                question=question,
                title=planned.title,
                particulars=planned.particulars,
            )
            self._shelf.add(entry)
            papers = self._shelf.folder / entry.id
            self._job = Job(entry, (planned.games, self._folder, papers, self.workers), self._keep)

    def _keep(self, entry: Entry) -> None:
        with self._lock:
            self._shelf.write(entry)

    def stop(self) -> None:
        with self._lock:
            if job := self._running:
                job.stop()

    def paper(self, id_: str, name: str) -> tuple[Entry, Path]:
        with self._lock:
            entry = self._shelf.entry(id_)
            return entry, self._shelf.paper(entry, name)

    def forget(self, id_: str) -> None:
        with self._lock:
            if (job := self._running) and job.entry.id == id_:
                raise Stale("its games are still being played; stop them first")
            self._shelf.remove(self._shelf.entry(id_))
            if self._job and self._job.entry.id == id_:
                self._job = None

    def close(self) -> None:
        if job := self._running:
            job.dismiss()
