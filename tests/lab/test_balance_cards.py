"""The measured balance in the lobby and in `hexside scenarios`."""

import copy
import shutil
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from hexside import catalog
from hexside.cli.scenarios import scenarios
from hexside.files.balances import Balance, fingerprint, write_balances
from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.store import Store

DOCUMENTS = catalog.open_box("first-contact").documents


@pytest.fixture
def ledger(tmp_path, monkeypatch):
    path = tmp_path / "balance.json"
    monkeypatch.setattr("hexside.catalog.cards.BALANCES", path)
    entry = Balance(
        fingerprint=fingerprint(DOCUMENTS), games=200, wins={"german": 108, "soviet": 84}, draws=8
    )
    write_balances(path, {"first-contact": entry, "steel-meeting": entry})
    return path


def test_the_lobby_the_briefing_and_the_list_show_it(ledger, tmp_path, capsys):
    with closing(Store(tmp_path)) as store:
        club = Club(store, {"first-contact": catalog.LIBRARY / "scenarios" / "first-contact.toml"})
        client = TestClient(create_app(club), base_url="http://127.0.0.1:8144")
        for page in (client.get("/").text, client.get("/scenarios/first-contact").text):
            assert "German 54%, Soviet 42%, drawn 4%" in page and "computer players, 200 games" in page
    scenarios()
    assert capsys.readouterr().out.count("54%/42%") == 1


def test_a_changed_scenario_and_a_users_copy_show_none(ledger, tmp_path):
    assert catalog.card("steel-meeting")["balance"] is None
    copied = shutil.copy(catalog.LIBRARY / "scenarios" / "first-contact.toml", tmp_path)
    assert catalog.card(copied)["balance"] is None


def test_a_later_damaged_or_missing_file_shows_none(ledger):
    for text in (ledger.read_text(encoding="utf-8").replace('"version": 1', '"version": 2'), "{"):
        ledger.write_text(text, encoding="utf-8")
        assert catalog.card("first-contact")["balance"] is None
    ledger.unlink()
    assert catalog.card("first-contact")["balance"] is None


@pytest.mark.parametrize(
    ("place", "value", "matters"),
    [
        ("scenario briefing", "Other words.", False),
        ("scenario objectives hamlet text", "Other words", False),
        ("scenario objectives hamlet hexes", "0101", True),
        ("scenario turns", 99, True),
        ("map terrain woods", "0101", True),
        ("units nations german units inf movement", 9, True),
        ("charts terrain woods direct", 9, True),
    ],
)
def test_the_fingerprint_is_of_what_matters_to_play(place, value, matters):
    *path, key = place.split()
    table = documents = copy.deepcopy(DOCUMENTS)
    for part in path:
        table = table[part]
    table[key] = value
    assert (fingerprint(documents) != fingerprint(DOCUMENTS)) == matters


@pytest.mark.parametrize("scenario", catalog.scenario_ids())
def test_every_shipped_scenario_is_measured_as_it_stands_and_is_fair(scenario):
    card = catalog.card(scenario)
    balance = card["balance"]
    assert balance, "run python scripts/findings"
    games, draws = balance["games"], balance["draws"]
    assert games >= 100 and draws < games / 3
    assert 0.3 <= (balance["wins"][card["sides"][0]] + draws / 2) / games <= 0.7
