"""Which file a draft came from, and where it is saved. The page names it only by an id, its origin."""

import threading
from contextlib import suppress
from pathlib import Path

from hexside import catalog
from hexside.engine.errors import BadInput, unknown
from hexside.files.documents import Document
from hexside.server.club import Club
from hexside.server.errors import NotFound, Stale
from hexside.workshop.editing.manuscript import Manuscript, free_path
from hexside.workshop.editing.parcels import imported
from hexside.workshop.quick_battle import Recipe


class Origins:
    def __init__(self, club: Club) -> None:
        self.club = club
        self._writing = threading.Lock()

    @property
    def files(self) -> dict[str, Path]:
        """The user's."""
        return {id_: Path(name) for id_, name in self.club.sources.items() if name not in self.club.shipped}

    def path(self, origin: str) -> Path:
        """The files that its scenario names lie beside this."""
        return self.files.get(origin) or self.club.cupboard.scenario_folder / "new.toml"

    def open(self, origin: str) -> Manuscript:
        sources = self.club.sources
        if origin in self.files:
            return Manuscript.at(self.files[origin])
        if origin in sources:
            return Manuscript.at(catalog.LIBRARY / "scenarios" / f"{sources[origin]}.toml")
        if recipe := Recipe.named(origin):
            return Manuscript(Path(origin), recipe.text(self.club.cupboard.furnish))
        raise NotFound(unknown("scenario", origin, sources))

    def standing(self, origin: str, script: Manuscript) -> Document:
        own, map_file = origin in self.files, script.map_file
        return {
            "origin": origin,
            "stamp": script.stamp,
            "file": str(script.path) if own else "",
            "map_file": map_file.path.name if map_file and not map_file.is_ours else "",
        }

    def save(
        self, origin: str, draft: Document, stamp: str | None, copy: bool, to_map_file: bool
    ) -> Document:
        """Without a `stamp`, even over another's changes. Ours are saved as copies."""
        with self._writing:
            path, script = self.path(origin), None
            with suppress(BadInput, NotFound):
                found = self.open(origin)
                script = found if found.draft() else None
            own = origin in self.files and not copy
            if own and path.exists() and stamp is not None and stamp != (script and script.stamp):
                raise Stale(f"{path} was changed in another window or program meanwhile.")
            if not own:
                path = free_path(path.parent, draft.get("title"), self.club.sources)
            (script or Manuscript(path)).save(draft, path, to_map_file and own)
            if not own:
                origin = path.stem
                if origin not in self.files:  # beside a file that was named at the start
                    self.club.own = self.club.own | {origin: str(path)}
            return self.standing(origin, Manuscript.at(path))

    def take_in(self, raw: bytes, name: str) -> str:
        with self._writing:
            return imported(raw, name, self.club.cupboard, self.club.sources).stem

    def delete(self, origin: str) -> None:
        """Only from the data folder."""
        path = self.club.cupboard.scenarios().get(origin)
        if path is None or path != self.files.get(origin):
            raise NotFound(f"there is no scenario '{origin[:80]}' in {self.club.cupboard.scenario_folder}")
        try:
            path.unlink()
        except OSError as error:
            raise BadInput(f"{path}: cannot be deleted: {error.strerror}") from None
        self.club.own = {id_: name for id_, name in self.club.own.items() if id_ != origin}
