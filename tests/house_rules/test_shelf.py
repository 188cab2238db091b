"""The routes of the page of house rules. Nothing that a user has written is lost."""

from base64 import b64encode
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from hexside import catalog
from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.store import Store

API = "/api/house-rules"
EXAMPLE = catalog.LIBRARY / "house-rules" / "soft-ground.toml"
TABLE = catalog.read_rule(EXAMPLE).definition


@pytest.fixture
def client(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield TestClient(create_app(Club(store)), base_url="http://127.0.0.1:8144")


def test_no_save_overwrites_another_rule_or_a_change_made_by_hand(client, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "soft-ground.toml").write_text("half written", encoding="utf-8")
    saved = client.post(API, json={"table": TABLE}).json()
    assert saved["file"] == "soft-ground-2.toml" and saved["shelf"]["spoilt"][0]["file"] == "soft-ground.toml"
    assert "taken by your rule “Soft ground”" in client.post(API, json={"table": TABLE}).json()["reason"]

    path = tmp_path / "rules" / saved["file"]
    path.write_text(path.read_text(encoding="utf-8").replace("-2", "-3"), encoding="utf-8")
    assert client.post(API, json={"table": TABLE, "file": path.name, "was": TABLE}).status_code == 409
    assert "amount = -3" in client.get(f"/house-rules/{path.name}").text
    assert client.get("/house-rules/hexside.db").status_code == 404


def test_a_draft_is_reviewed_clause_by_clause(client):
    clauses = [TABLE["clauses"][0], TABLE["clauses"][1] | {"roll": 7}]
    review = client.post(f"{API}/review", json={"table": TABLE | {"clauses": clauses}}).json()
    assert review["sentences"] == ["When a vehicle starts a move, it gets −2 movement points.", ""]
    assert [problem["place"] for problem in review["problems"]] == ["clauses[2].roll"]


def test_a_friends_file_is_opened_or_refused_by_name(client):
    def opened(content):
        return client.post(f"{API}/read", json={"name": "gift.toml", "content": b64encode(content).decode()})

    assert opened(EXAMPLE.read_text(encoding="utf-8").encode("utf-16")).json() == TABLE
    assert opened(b"kind = 'map'").json()["reason"].startswith("gift.toml: its kind is 'map'")
