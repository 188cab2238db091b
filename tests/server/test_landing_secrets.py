"""Between friends, no route tells the other seat or a spectator of plotted fire or of a landing's plan."""

import re
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from server.chairs import Chair
from support import BEACHHEAD

from hexside import api
from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.match import Match
from hexside.server.seats import seats_for
from hexside.server.store import Store

PLAN = {"selection": ["how105-1"], "hex": "0307", "order": "plot how105-1 at 0307"}
BODIES = {
    "branches": {"edition": "", "told": 0},
    "submissions": {"number": 1, "orders": ["fire hmg-1 at pz2-swim-1"]},
    "talk": {"id": "1", "text": "Where will you land?"},
    "name": {"name": "Anne"},
}


@pytest.fixture
def club(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Club(store)


def seated(club, client, choice):
    """The German, French and spectators' seats, after German plots. `choice` picks the secrets."""
    game = api.new_game(BEACHHEAD)
    while (pending := game.pending).kind != "plotting":
        late = [action for action in pending.actions if re.fullmatch(r"sail .* on 2", action.text)]
        game.apply(late[choice] if late else pending.actions[0])
    seats = seats_for("friend", game.sides, "german", "doctrine", 1)
    club.admit(Match(club.store, club.attendance, f"game{choice + 1}", game, "friend", seats))
    german, french, watcher = (Chair(client, seat.token) for seat in seats[:2] + seats[-1:])
    german.submit(*german.snapshot["view"]["pending"]["actions"][:1])
    german.submit(german.pending["actions"][choice])
    while (pending := german.pending)["side"] == "german":
        german.submit(pending["actions"][-1])
    return german, french, watcher


def all_that_is_sent(app, chair, tokens):
    with chair.client.websocket_connect(f"ws://127.0.0.1:8144{chair.path}/live") as socket:
        sent = {"live": socket.receive_text()}
    for path, methods in app.openapi()["paths"].items():
        # A hint is worked out in another process, from the seat's own picture: test_hints.py.
        if path.startswith("/api/seats/") and not path.endswith("/hint"):
            address = path.format(token=chair.token, hex_name="0307", start="0405", end="0307")
            for method in methods:
                body = BODIES.get(path.rpartition("/")[2], PLAN) if method == "post" else None
                sent[path] = chair.client.request(method, address, json=body).text
    return {path: re.sub("|".join(tokens), "LINK", text) for path, text in sent.items()}


def test_two_games_that_differ_in_plots_and_landings_send_the_same_on_every_route(club):
    app = create_app(club)
    client = TestClient(app, base_url="http://127.0.0.1:8144")
    one, other = (seated(club, client, choice) for choice in (0, -1))
    own = [chairs[0].snapshot["events"] for chairs in (one, other)]
    assert {mine["kind"] for mine, his in zip(*own, strict=True) if mine != his} == {"plot", "landing-plan"}
    tokens = [chair.token for chair in one[1:] + other[1:]]
    for chair, twin in zip(one[1:], other[1:], strict=True):
        assert all_that_is_sent(app, chair, tokens) == all_that_is_sent(app, twin, tokens)
