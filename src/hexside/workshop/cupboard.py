"""The user's own things in the data folder. Commands and pages open every scenario through it."""

import os
from pathlib import Path

from hexside import catalog
from hexside.files.folders import data_folder
from hexside.workshop.figures import with_own_figures


class Cupboard:
    def __init__(self, data_dir: Path | None = None) -> None:
        self.folder = data_folder(data_dir)
        self.scenario_folder = self.folder / "scenarios"
        self.figure_folder = self.folder / "figures"

    def scenarios(self) -> dict[str, Path]:
        """By file name. None takes the place of one of ours."""
        ours = catalog.shipped_ids()
        files = sorted(self.scenario_folder.glob("*.toml"))
        return {f"{path.stem}-own" if path.stem in ours else path.stem: path for path in files}

    def open_box(self, name: str | os.PathLike[str]) -> catalog.Box:
        """One of ours or of the user's by id, or any by its path."""
        found = self.scenarios().get(name, name) if isinstance(name, str) else name
        return with_own_figures(catalog.open_box(found), self.figure_folder)
