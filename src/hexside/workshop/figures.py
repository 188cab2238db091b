"""The user's own unit lists and charts, which stand in for ours. Each game has its own of both."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from pathlib import Path

from hexside import catalog
from hexside.catalog.figures import Figures, Sheet, changes_between, our_figures, sheet_bytes, what_it_holds
from hexside.engine.errors import BadInput
from hexside.files.documents import MOST_MEGABYTES, decode_toml, read_text, write_whole
from hexside.files.sheets.differences import ChangedTable
from hexside.files.sheets.tables import PARTS, Part
from hexside.systems.system import System
from hexside.workshop.toml_text import document_text

_HEADING = "# Your own figures. `hexside figures` and the Figures page replace this file when they import.\n"
_decoded = lru_cache(maxsize=16)(decode_toml)  # the lobby opens every scenario


@dataclass(frozen=True)
class Delivery:
    """What sheets would make of a game's figures. `changes` are from those in use."""

    system: System
    figures: Figures
    held: list[str]
    changes: list[ChangedTable]
    notes: list[str]

    @property
    def warnings(self) -> list[str]:
        return [*self.notes, *_unplayable(self.system, self.figures)]


class FigureDrawer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _file(self, system: str, part: Part) -> Path:
        return self.folder / f"{system}-{part}.toml"

    def has_own(self, system: str) -> bool:
        return any(self._file(system, part).is_file() for part in PARTS)

    def furnish(self, box: catalog.Box) -> catalog.Box:
        """A scenario that names figures of its own keeps them."""
        documents, sources = box.documents.copy(), box.sources.copy()
        for part in PARTS:
            ours = Path(sources[part])
            own = self._file(ours.stem if part == "units" else box.system.id, part)
            if catalog.LIBRARY in ours.parents and own.is_file():
                documents[part], sources[part] = _decoded(read_text(own, MOST_MEGABYTES), str(own)), str(own)
        return box if sources == box.sources else replace(box, documents=documents, sources=sources)

    def in_use(self, system: System) -> Figures:
        """They are sound, though the user may have edited their files."""
        box = self.furnish(catalog.bare_box(system.id))
        figures: Figures = {part: box.documents[part] for part in PARTS}
        for part in PARTS:
            if catalog.LIBRARY not in Path(box.sources[part]).parents:
                system.summarize(figures[part] | {"kind": part}, box.sources[part])
        return figures

    def unpack(self, sheets: Sequence[Sheet]) -> Delivery:
        """Lay one game's sheets, in their order, over the figures in use. Nothing is kept yet."""
        system = sheets[0].system
        before = figures = self.in_use(system)
        held, notes = [], []
        for sheet in sheets:
            reading = sheet.over(figures)
            figures = reading.documents
            held.append(what_it_holds(sheet, reading))
            notes += [f"{sheet.name}: {note}" for note in reading.notes]
        changes = changes_between(system, before, figures)
        return Delivery(system, figures, held, changes, notes)

    def keep(self, delivery: Delivery) -> None:
        ours = our_figures(delivery.system)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            for part in PARTS:
                file, document = self._file(delivery.system.id, part), delivery.figures[part]
                if document == ours[part]:
                    file.unlink(missing_ok=True)
                else:
                    write_whole(file, _HEADING + document_text(document))
        except OSError as error:
            raise BadInput(f"{self.folder}: cannot be written: {error.strerror}") from None

    def put_aside(self, system: System) -> list[Path]:
        """Go back to ours. Theirs are kept as a workbook to import again, or if unsound as they stand."""
        files = [file for part in PARTS if (file := self._file(system.id, part)).is_file()]
        if not files:
            return []
        try:
            figures = self.in_use(system)
        except BadInput:
            figures = None
        try:
            if figures is None:
                return [file.rename(self._spare(file.stem, ".toml")) for file in files]
            copy = self._spare(system.id, ".xlsx")
            write_whole(copy, sheet_bytes(system, figures, ".xlsx"))
            for file in files:
                file.unlink()
        except OSError as error:
            raise BadInput(f"{self.folder}: cannot be written: {error.strerror}") from None
        return [copy]

    def _spare(self, stem: str, ending: str) -> Path:
        paths = (self.folder / f"{stem}-put-aside-{number}{ending}" for number in count(1))
        return next(path for path in paths if not path.exists())


def _unplayable(system: System, figures: Figures) -> Iterator[str]:
    """Our scenarios that the figures spoil, as when a lower stacking limit leaves a zone too small."""
    if figures == our_figures(system):
        return
    for box in map(catalog.open_box, catalog.shipped_ids()):
        if box.system is system:
            try:
                catalog.with_figures(box, figures).blueprint()
            except BadInput as error:
                problem = str(error).split("\n")[0].removeprefix(f"{box.sources['scenario']}: ")
                yield f"With these figures '{box.documents['scenario']['title']}' cannot be played: {problem}"
