from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from server.chairs import SKIRMISH
from support import BEACHHEAD, SIEGE

from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.store import Store

SCENARIOS = {"skirmish": SKIRMISH, "siege": SIEGE, "beachhead": BEACHHEAD}


def open_client(folder: Path) -> Iterator[TestClient]:
    with closing(Store(folder)) as store:
        yield TestClient(create_app(Club(store, SCENARIOS)), base_url="http://127.0.0.1:8144")


@pytest.fixture
def client(tmp_path: Path) -> Iterator[TestClient]:
    yield from open_client(tmp_path)


@pytest.fixture
def second_server(tmp_path: Path) -> Iterator[TestClient]:
    """Shares the first one's folder, and has nothing in memory."""
    yield from open_client(tmp_path)
