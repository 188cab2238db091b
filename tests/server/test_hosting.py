"""Serving others: nobody gets in without a link."""

from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from server.chairs import Chair, skirmish, start
from server.conftest import SCENARIOS
from starlette.websockets import WebSocketDisconnect

from hexside.engine.errors import BadInput
from hexside.server import hosting, limiting
from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.store import Store

PUBLIC = "https://hexside.example"
KEY = "the-hosts-own-key-for-tests"


@pytest.fixture
def app(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield create_app(Club(store, SCENARIOS, hosting=hosting.Hosting(PUBLIC, KEY)))


@pytest.fixture
def host(app):
    client = TestClient(app, base_url=PUBLIC)
    assert client.get(f"/?key={KEY}").url == f"{PUBLIC}/"
    return client


@pytest.fixture
def stranger(app):
    return TestClient(app, base_url=PUBLIC)


def test_all_but_the_table_and_the_reference_pages_need_the_hosts_link(app, host, stranger):
    open_to_all = {"table", "replay", "web", "rules", "calculator", "charts", "api/calculator", "api/seats"}
    closed = [
        (method.upper(), path)
        for path, methods in app.openapi()["paths"].items()
        for method in methods
        if not any(f"{path}/".startswith(f"/{start}/") for start in open_to_all)
    ]
    assert {("GET", "/"), ("GET", "/lab"), ("POST", "/api/games"), ("POST", "/api/imports")} < set(closed)
    for method, path in closed:
        assert stranger.request(method, f"{path}?key=guess").status_code == 403, path
    assert TestClient(app, base_url="http://127.0.0.1:8144").get("/").status_code == 403
    assert [host.get(path).status_code for path in ("/", "/lab")] == [200, 200]


def test_a_friend_needs_only_his_link_and_learns_no_other(host, stranger):
    german, invited = start(host, "friend")
    soviet = Chair(stranger, invited.token)
    assert stranger.get("/table").is_success
    assert soviet.submit(*soviet.get("deployment"))["view"]["side"] == "soviet"
    watcher = soviet.invite("spectators")
    for chair, hidden in ((soviet, [german]), (german, [soviet]), (watcher, [german, soviet])):
        sent = repr([chair.get(what) for what in ("links", "snapshot", "setting")])
        assert not any(other.token in sent for other in hidden)
    assert soviet.get("links")["address"] == PUBLIC


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "https://elsewhere.example"}, {"Origin": "null"}, {"Host": "elsewhere.example"}],
)
def test_another_site_drives_neither_a_seat_nor_its_socket(host, headers):
    german, _ = start(host, "friend")
    assert host.get(f"{german.path}/snapshot", headers={"Origin": PUBLIC}).is_success
    assert host.get(f"{german.path}/snapshot", headers=headers).status_code == 403
    live = f"wss://hexside.example{german.path}/live"
    with host.websocket_connect(live, headers={"Origin": PUBLIC}) as socket:
        assert socket.receive_json()["talk"] == []
    with pytest.raises(WebSocketDisconnect), host.websocket_connect(live, headers=dict(headers)):
        pass


def test_a_proxy_before_a_server_that_expects_none_is_refused(client):
    refused = client.get("/", headers={"X-Forwarded-For": "127.0.0.2"})
    assert (refused.status_code, "--public-url" in refused.text) == (403, True)


def test_too_many_requests_are_refused_in_words_and_spoil_no_other_seat(host, monkeypatch):
    german, soviet = skirmish(host, "friend")
    monkeypatch.setitem(limiting.MOST, "seat", 3)
    answers = [host.get(f"{german.path}/links") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert "wait a moment" in answers[-1].json()["reason"]
    assert soviet.pending["side"] == "german"


def test_a_game_with_a_friend_takes_no_seed(host):
    wanted = {"scenario": "skirmish", "mode": "friend", "side": "german", "seed": 1}
    assert "dice to come" in host.post("/api/games", json=wanted).json()["reason"]


def test_the_hosts_key_is_kept_and_a_damaged_one_is_named(tmp_path):
    assert hosting.host_key(tmp_path) == hosting.host_key(tmp_path)
    (tmp_path / hosting.KEY_FILE).write_text('{"version": 1, "key": ""}', encoding="utf-8")
    with pytest.raises(BadInput, match="delete it"):
        hosting.host_key(tmp_path)


@pytest.mark.parametrize(
    ("given", "origin"),
    [("HTTPS://Hexside.Example:443/", PUBLIC), ("http://[::1]:8144", "http://[::1]:8144")],
)
def test_a_public_address_is_written_as_a_browser_would(given, origin):
    assert hosting.origin_of(given) == origin
