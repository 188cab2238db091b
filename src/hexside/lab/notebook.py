"""Finished games on disk, so that a batch which was broken off can be taken up again."""

import json
import pickle
import time
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from hashlib import blake2b
from pathlib import Path

from hexside import catalog
from hexside.lab.batch import Batch, Played
from hexside.lab.entrants import name_of, source_of

VERSION = 1
_KEPT_DAYS = 60
_PLAY = ("board", "engine", "files", "players", "systems", "api", "catalog", "plugins.py")
_COUNTING = ("lab/batch.py", "lab/entrants.py", "lab/measures.py")


@cache
def edition() -> str:
    """A hash of the code that plays and counts a game. Both builds have the same."""
    package, digest = catalog.LIBRARY.parent, blake2b(digest_size=8)
    for part in (*_PLAY, *_COUNTING):
        paths = [package / part] if part.endswith(".py") else (package / part).rglob("*.py")
        for path in sorted(paths, key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    digest.update(repr(catalog.forecasts()).encode())
    return digest.hexdigest()


def key_of(batch: Batch) -> str:
    """The same for two batches only if they play the same games."""
    facts = [
        edition(),
        batch.box.documents,
        batch.seed,
        [(switch.id, switch.settings) for switch in batch.switches],
        [(name_of(entrant), _state(entrant), source_of(entrant)) for entrant in batch.players],
        [rule.__qualname__ for rule in batch.rules if not isinstance(rule, str)],
        [r.plugin.text if isinstance(r, catalog.PluginRule) else r.definition for r in batch.box.own],
        batch.save_to and batch.save_to.resolve(),
    ]
    return blake2b(json.dumps(facts, default=str).encode(), digest_size=12).hexdigest()


def _state(entrant: object) -> str:
    """What tells two players of one name apart, such as the arguments of a `partial`."""
    try:
        return "" if isinstance(entrant, str) else blake2b(pickle.dumps(entrant)).hexdigest()
    except Exception:
        return repr(entrant)


class Notebook:
    """A file of JSON lines for each batch. If the folder cannot be used, `trouble` says why."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.trouble = ""

    def _page(self, key: str) -> Path:
        return self.folder / f"{key}.jsonl"

    def read(self, key: str) -> dict[int, Played]:
        """A line that was torn or damaged is a game to play again."""
        found: dict[int, Played] = {}
        with suppress(OSError), self._page(key).open("rb") as page:
            for line in page:
                with suppress(ValueError, TypeError, LookupError, RecursionError):
                    entry = json.loads(line)
                    if entry["version"] == VERSION and entry["check"] == _check(entry["game"]):
                        found[entry["game"]["index"]] = Played(**entry["game"])
        return found

    def write(self, key: str, played: Played) -> None:
        game = asdict(played)
        line = json.dumps({"version": VERSION, "check": _check(game), "game": game}, separators=(",", ":"))
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._page(key).open("a", encoding="utf-8") as page:
                page.write(f"\n{line}")  # so that it never runs on from a torn one
        except OSError as error:
            self.trouble = f"{self.folder} cannot be written: {error.strerror}"

    def tear_out(self, keys: list[str]) -> None:
        """Those pages, and any that nobody has come back to for long."""
        with suppress(OSError):
            for page in self.folder.glob(f"{'[0-9a-f]' * 24}.jsonl"):
                if page.stem in keys or time.time() - page.stat().st_mtime > _KEPT_DAYS * 24 * 3600:
                    page.unlink(missing_ok=True)


def _check(game: object) -> str:
    return blake2b(json.dumps(game).encode(), digest_size=4).hexdigest()
