"""Pages, files, and who may ask for them."""

import mimetypes
import re
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from server.chairs import SKIRMISH, skirmish

from hexside import catalog
from hexside.server.app import WEB, create_app
from hexside.server.club import Club
from hexside.server.store import Store

NEW_GAME = {"scenario": "skirmish", "mode": "solo"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example:8144"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
    ],
)
def test_another_sites_page_is_refused(client: TestClient, headers: dict[str, str]) -> None:
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/api/games", json=NEW_GAME, headers=headers).status_code == 403
    assert "Games in progress" not in client.get("/").text
    assert client.post("/api/games", json=NEW_GAME, headers={"Origin": "http://127.0.0.1:8144"}).is_success


def test_an_oversized_request_is_refused(client: TestClient) -> None:
    assert client.post("/api/games", json=NEW_GAME | {"side": "x" * 2**20}).status_code == 413


def test_scripts_are_served_as_scripts_whatever_the_system_thinks(
    client: TestClient, monkeypatch: pytest.MonkeyPatch
) -> None:
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert client.get("/web/table/main.js").headers["content-type"].startswith("text/javascript")
    assert client.get("/web/..%2Fapp.py").status_code == 404


def test_the_client_names_no_other_site_and_writes_no_raw_html() -> None:
    names = ["innerHTML", "https://"]
    scripts = "".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
    assert "customElements" in scripts
    assert [name for name in names if name in scripts] == []


@pytest.mark.parametrize("scenario", catalog.scenario_ids())
def test_each_scenario_has_a_card_a_picture_and_a_briefing(client: TestClient, scenario: str) -> None:
    assert f'href="/scenarios/{scenario}"' in client.get("/").text
    assert client.get(f"/scenarios/{scenario}/map.svg").text.startswith("<svg")
    briefing = client.get(f"/scenarios/{scenario}").text
    offered = [card for card in catalog.switch_cards() if catalog.card(scenario)["system"] in card["systems"]]
    assert sorted(re.findall('name="rules" value="(.*?)"', briefing)) == sorted({c["id"] for c in offered})
    assert all(card["author"] in briefing for card in offered)


def test_the_lobby_shelves_each_scenario_under_its_system(client: TestClient) -> None:
    _, *shelves = client.get("/").text.split('<h2 id="')
    shelved = {
        id_: shelf.partition('"')[0]
        for shelf in shelves
        for id_ in re.findall('href="/scenarios/(.*?)"', shelf)
    }
    assert shelved.pop("skirmish") == "panzer-grenadier"
    assert all(shelved[id_] == catalog.open_box(id_).system.id for id_ in catalog.scenario_ids())


def test_a_scenarios_own_rules_are_fixed_and_bar_what_they_exclude(
    client: TestClient, monkeypatch: pytest.MonkeyPatch
) -> None:
    card = catalog.card(SKIRMISH) | {"rules": ["laskas-igo-ugo"]}
    monkeypatch.setattr(catalog, "card", lambda _source: card)
    boxes = re.findall(
        r'name="rules" value="(.*?)"([^>]*?)data-title', client.get("/scenarios/skirmish").text
    )
    states = {id_: state.split() for id_, state in boxes}
    assert states["laskas-igo-ugo"] == ["checked", "disabled"]
    assert states["excess-initiative"] == ["disabled"]
    assert states["forced-march"] == []


def test_a_scenario_file_that_breaks_is_named_and_the_lobby_still_opens(tmp_path: Path) -> None:
    with closing(Store(tmp_path)) as store:
        app = create_app(Club(store, {"mine": str(tmp_path / "mine.toml")}))
        lobby = TestClient(app, base_url="http://localhost").get("/").text
    assert "mine.toml: cannot be read" in lobby
    assert "/scenarios/first-contact" in lobby


def test_the_lobby_keeps_the_friends_link_after_the_table_has_stopped_showing_it(client: TestClient) -> None:
    german, soviet = skirmish(client, "friend")
    assert "friend" not in german.get("links")["invitations"]
    assert f'data-link="/table#{soviet.token}"' in client.get("/").text
