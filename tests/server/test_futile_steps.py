"""A step in which no attack could do harm passes by itself."""

from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from server.chairs import start

from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.store import Store

# PL 12.2: the German rifles attack at 1-3, and do harm on a 1 unless the woods add to the die.
STAND_OFF = """
kind = "scenario"
version = 1
system = "panzer-leader"
id = "stand-off"
title = "Stand-off"
turns = 2
open_set_up = true
map = {{ title = "Stand-off", columns = 6, rows = 6, terrain = {{ woods = "{woods}" }} }}
sides = [
  {{ id = "german", groups = [{{ name = "Foot", zone = "0302", pieces = ["rifle"] }}] }},
  {{ id = "french", groups = [{{ name = "Foot", zone = "0303", pieces = ["rifle"] }}] }},
]
objectives.hex = {{ kind = "control", side = "german", hexes = "0303" }}
verdicts = [{{ winner = "german", met = ["hex"] }}, {{ winner = "french" }}]
"""


@pytest.mark.parametrize(("woods", "asked"), [("0303", "others"), ("0606", "fire")])
def test_the_player_is_asked_to_fire_only_if_it_could_do_harm(tmp_path: Path, woods: str, asked: str) -> None:
    path = tmp_path / "stand-off.toml"
    path.write_text(STAND_OFF.format(woods=woods), encoding="utf-8")
    with closing(Store(tmp_path)) as store:
        client = TestClient(create_app(Club(store, {"stand-off": str(path)})), "http://127.0.0.1:8144")
        (german,) = start(client, "computer", scenario="stand-off", side="german", computer="idle")
        while not german.snapshot["view"]["turn"]:
            german.submit(*german.get("deployment"))
        assert german.pending["kind"] == asked
        german.submit(f"end {asked}")
        german.do("undo")
        assert german.pending["kind"] == asked
