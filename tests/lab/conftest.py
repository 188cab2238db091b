from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture
def own(monkeypatch):
    """The module of a user's players, on the path of this process and of its workers."""
    monkeypatch.syspath_prepend(HERE)
    import lab_players

    return lab_players
