"""The user's own unit lists and charts, which stand in for ours."""

from pathlib import Path
from typing import Literal

from hexside import catalog
from hexside.files.documents import read_toml

PARTS: tuple[Literal["units", "charts"], ...] = ("units", "charts")


def with_own_figures(box: catalog.Box, folder: Path) -> catalog.Box:
    """A scenario that names figures of its own keeps them."""
    documents, sources = box.documents.copy(), box.sources.copy()
    for part in PARTS:
        ours = Path(sources[part])
        own = folder / f"{ours.stem}-{part}.toml"
        if catalog.LIBRARY in ours.parents and own.is_file():
            documents[part], sources[part] = read_toml(own), str(own)
    return catalog.Box(documents, sources)
