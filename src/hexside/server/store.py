"""Games on disk, in SQLite. A game's record is kept as its fixed head and a row for each addition.

An addition says `after` how many entries of each list it comes, which after an undo is fewer than there were.
"""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from hexside.files.records import PluginEntry
from hexside.server.affairs import Affairs, Line, Mark
from hexside.server.errors import NotFound, Stale, StoreFailed
from hexside.server.seats import Mode, Seat

Record = dict[str, Any]

SCHEMA_VERSION = 1
GROWING = ("actions", "rolls", "events", "checkpoints", "marks", "talk")

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, played REAL NOT NULL,
    summary TEXT NOT NULL, latest TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS parts (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, revision INTEGER NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (game, revision)
);
CREATE TABLE IF NOT EXISTS seats (
    token TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, body TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS seats_by_game ON seats (game);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class Summary(BaseModel):
    """What the lobby says of a game, so that listing it needs no replay."""

    title: str
    mode: Mode
    link: str
    invitations: dict[str, str] = {}
    players: str
    progress: str
    finished: bool
    plugins: list[PluginEntry] = []


@dataclass(frozen=True)
class Listed:
    id: str
    played: float
    summary: Summary | None  # None if damaged


@dataclass(frozen=True)
class Stored:
    revision: int
    summary: Summary
    seats: list[Seat]
    lengths: dict[str, int]  # of the growing lists
    affairs: Affairs
    marks: list[Mark]
    talk: list[Line]
    record: Record


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "games.sqlite"
        self._lock = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, check_same_thread=False, isolation_level=None)
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if version > SCHEMA_VERSION:
                self._db.close()
                raise StoreFailed(
                    f"{self.path}: was written by a newer Hexside (schema {version}; this one reads "
                    f"{SCHEMA_VERSION}); upgrade, or choose another --data-dir"
                )
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            )
            if version < SCHEMA_VERSION:
                self._db.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise StoreFailed(f"{self.path}: cannot be opened ({error}); choose another --data-dir") from None

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _transaction(self, doing: str) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                self._db.execute("BEGIN")
                yield self._db
        except sqlite3.Error as error:
            raise StoreFailed(f"could not {doing} {self.path} ({error}); nothing has changed") from None

    def save(self, game: str, revision: int, summary: Summary, seats: list[Seat], part: Record) -> None:
        """Write revision number `revision`. `part` is the whole record at first, and later its gains."""
        body = {key: value for key, value in part.items() if key != "latest"}
        row = (revision, time.time(), summary.model_dump_json(), json.dumps(part["latest"]), game)
        with self._transaction("save the game in") as db:
            if revision == 1:
                db.execute(
                    "INSERT INTO games (revision, played, summary, latest, id) VALUES (?,?,?,?,?)", row
                )
            elif not db.execute(
                "UPDATE games SET revision = ?, played = ?, summary = ?, latest = ? "
                "WHERE id = ? AND revision = ?",
                (*row, revision - 1),
            ).rowcount:
                raise Stale("the game has moved on in another window")
            db.execute("INSERT INTO parts VALUES (?, ?, ?)", (game, revision, json.dumps(body)))
            db.executemany(
                "INSERT INTO seats VALUES (?, ?, ?) ON CONFLICT (token) DO UPDATE SET body = excluded.body",
                [(seat.token, game, seat.model_dump_json()) for seat in seats],
            )

    def load(self, game: str) -> Stored:
        """Raises ValueError, TypeError or LookupError if the rows are damaged."""
        with self._transaction("read") as db:
            revision, summary, latest = db.execute(
                "SELECT revision, summary, latest FROM games WHERE id = ?", (game,)
            ).fetchone()
            parts = db.execute("SELECT body FROM parts WHERE game = ? ORDER BY revision", (game,)).fetchall()
            seats = db.execute("SELECT body FROM seats WHERE game = ? ORDER BY rowid", (game,)).fetchall()
        record, *additions = (json.loads(body) for (body,) in parts)
        record = {"marks": [], "talk": [], "affairs": {}, "after": {}} | record
        for addition in additions:
            for key in GROWING:
                record[key][addition.get("after", {}).get(key, len(record[key])) :] = addition.get(key, [])
            record["affairs"] = addition.get("affairs", {})
        record["latest"] = json.loads(latest)
        del record["after"]
        return Stored(
            revision,
            Summary.model_validate_json(summary),
            [Seat.model_validate_json(body) for (body,) in seats],
            {key: len(record[key]) for key in GROWING},
            Affairs.model_validate(record.pop("affairs")),
            [Mark.model_validate(mark) for mark in record.pop("marks")],
            [Line.model_validate(line) for line in record.pop("talk")],
            record,
        )

    def game_of(self, token: str) -> tuple[str, int]:
        """The id and the revision of the game that a seat belongs to."""
        with self._transaction("read") as db:
            row = db.execute(
                "SELECT id, revision FROM games JOIN seats ON seats.game = games.id WHERE token = ?", (token,)
            ).fetchone()
        if row is None:
            raise NotFound("this link leads to no game; it may have been deleted")
        return row[0], row[1]

    def games(self) -> list[Listed]:
        with self._transaction("read") as db:
            rows = db.execute("SELECT id, played, summary FROM games ORDER BY played DESC").fetchall()
        return [_listed(*row) for row in rows]

    def count(self, prefix: str) -> int:
        """Of the games whose ids start so."""
        with self._transaction("read") as db:
            return int(
                db.execute("SELECT count(*) FROM games WHERE instr(id, ?) = 1", (prefix,)).fetchone()[0]
            )

    def delete(self, game: str) -> None:
        with self._transaction("delete the game from") as db:
            db.execute("DELETE FROM games WHERE id = ?", (game,))


def _listed(game: str, played: float, summary: str) -> Listed:
    try:
        return Listed(game, float(played), Summary.model_validate_json(summary))
    except ValueError:
        return Listed(game, 0.0, None)
