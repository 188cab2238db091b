"""Where the user's games and files are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder(given: Path | None = None) -> Path:
    return given or Path(os.environ.get("HEXSIDE_DATA_DIR") or user_data_path("hexside", appauthor=False))
