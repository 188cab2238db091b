"""Whose figures a game is played with."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PureWindowsPath

from hexside.catalog.box import Box
from hexside.catalog.library import read_file, shipped_files
from hexside.engine.events import listed
from hexside.files.documents import Document

_OURS = "Hexside's reconstructions, not the published ones"
_UNNAMED = "the game's own file"  # a record, or a scenario that carries them


@dataclass(frozen=True)
class Provenance:
    """Each names the files that the figures come from, and is empty where they are ours."""

    units: str
    charts: str

    @property
    def own(self) -> bool:
        return bool(self.units or self.charts)

    @property
    def text(self) -> str:
        if self.units == self.charts:
            return f"The unit values and the charts are {_whose(self.units)}."
        return f"The unit values are {_whose(self.units)}. The charts are {_whose(self.charts)}."


def _whose(files: str) -> str:
    return f"from {files}" if files else _OURS


def provenance_of(box: Box) -> Provenance:
    units, charts = box.documents["units"], box.documents["charts"]
    return Provenance(
        _origin(units, "units", box.sources["units"]), _origin(charts, "charts", box.sources["charts"])
    )


def provenance_among(figures: Mapping[str, Document]) -> Provenance:
    """Of the user's own, in the data folder."""
    units, charts = (_origin(figures[part], part, "", "your own file") for part in ("units", "charts"))
    return Provenance(units, charts)


def _origin(document: Document, part: str, source: str, unnamed: str = _UNNAMED) -> str:
    """An unchanged copy of one of our files is ours still. No folder is named, since reports get posted."""
    if document in map(read_file, shipped_files(part).values()):
        return ""
    sheets = document.get("sheets")
    if sheets and isinstance(sheets, list):
        return listed([str(name) for name in sheets])
    file = PureWindowsPath(source)  # which knows both separators
    return file.name if file.suffix.lower() == ".toml" else unnamed
