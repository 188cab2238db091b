"""Two friends: news, chat, absence, and coming back."""

from contextlib import closing, contextmanager

from server.chairs import Chair, skirmish
from support import BEACHHEAD

import hexside
from hexside import catalog
from hexside.server import attendance, limiting
from hexside.server.match import Match
from hexside.server.seats import seats_for
from hexside.server.store import Store

ADVANCE = "move inf-1 lt-1 to 0603"


@contextmanager
def at_the_table(chair):
    with chair.client.websocket_connect(f"ws://127.0.0.1:8144{chair.path}/live") as socket:
        socket.send_json({"looking": True, "seen": chair.snapshot["stamp"]})
        side = chair.snapshot["view"]["side"]
        while not any(p["present"] for p in socket.receive_json()["players"] if p["side"] == side):
            pass
        yield socket


def test_a_page_hears_of_a_move_and_of_chat_but_not_of_the_others_standing_orders(client):
    german, soviet = skirmish(client, "friend")
    with at_the_table(soviet) as socket:
        german.set_fire("never")
        for _ in range(2):
            german.post("talk", id="1", text=" <b>Ready?</b> ").raise_for_status()
        assert [(line["side"], line["text"]) for line in socket.receive_json()["talk"]] == [
            ("german", "<b>Ready?</b>")
        ]
        german.submit("move truck-1 to 0107")
        news = socket.receive_json()
        assert (news["stamp"], news["talk"]) == (soviet.snapshot["stamp"], [])


def test_chat_and_names_are_kept_and_spectators_have_no_part_in_the_chat(client, second_server):
    german, soviet = skirmish(client, "friend")
    soviet.post("name", name="Zoë").raise_for_status()
    soviet.post("talk", id="1", text="Good luck").raise_for_status()
    watcher = german.invite("spectators")
    assert watcher.post("talk", id="1", text="Psst").status_code == 400
    for chair, lines in ((german, ["Good luck"]), (watcher, [])):
        with second_server.websocket_connect(f"ws://127.0.0.1:8144{chair.path}/live") as socket:
            news = socket.receive_json()
        assert ([line["text"] for line in news["talk"]], news["players"][1]["name"]) == (lines, "Zoë")


def test_long_or_hasty_chat_is_refused_in_words(client):
    german, _ = skirmish(client, "friend")
    assert "at most 1000 characters" in german.post("talk", id="0", text="a" * 1001).json()["reason"]
    answers = [german.post("talk", id=str(n), text="Hurry") for n in range(2 * limiting.MOST["chat"] + 1)]
    assert any("wait a moment" in answer.text for answer in answers if answer.status_code == 429)


def test_a_guessed_link_and_a_strange_message_are_turned_away(client):
    german, _ = skirmish(client, "friend")
    with client.websocket_connect("ws://127.0.0.1:8144/api/seats/guessed/live") as socket:
        assert "leads to no game" in socket.receive()["reason"]
    with at_the_table(german) as socket:
        socket.send_text("[")
        assert "no message of a Hexside page" in socket.receive()["reason"]


def test_a_player_is_asked_while_he_is_there_and_answered_for_once_he_has_gone(client, monkeypatch):
    monkeypatch.setattr(attendance, "GRACE_SECONDS", -1)
    german, soviet = skirmish(client, "friend")
    with at_the_table(soviet):
        soviet.submit(standing={"fire": {"mode": "ask", "above": 100}})
        german.submit(ADVANCE)
        assert soviet.pending["kind"] == "opportunity"
        number = soviet.snapshot["number"]
    with at_the_table(german) as socket:
        while german.hex_of("inf-1") != "0603":
            socket.receive_json()
    assert soviet.snapshot["number"] > number


def test_an_absent_player_may_have_the_game_wait_for_him(client, monkeypatch):
    monkeypatch.setattr(attendance, "GRACE_SECONDS", -1)
    german, soviet = skirmish(client, "friend")
    soviet.submit(standing={"fire": {"mode": "ask"}, "absent": "wait"})
    german.submit(ADVANCE)
    assert soviet.pending["kind"] == "opportunity"


def test_a_returning_player_is_given_the_table_as_he_left_it(client, second_server):
    german, soviet = skirmish(client, "friend")
    with at_the_table(soviet):
        left = soviet.snapshot
    assert soviet.get("last-seen") is None
    german.submit("move truck-1 to 0107")
    seen = Chair(second_server, soviet.token).get("last-seen")
    assert (seen["view"], seen["events"]) == (left["view"], left["events"])


def test_an_absent_player_does_not_hold_up_the_enemys_aircraft(tmp_path, monkeypatch):
    game, book = hexside.new_game(BEACHHEAD, seed=1), catalog.player("doctrine", "panzer-leader", 1)
    while game.pending.kind != "flak":
        game.apply(game.answer(book))
    seats = seats_for("friend", game.sides, "german", "doctrine", None)
    with closing(Store(tmp_path)) as store:
        match = Match(store, attendance.Attendance(), "raid", game, "friend", seats)
        match.play_on()
        assert game.pending.kind == "flak"
        monkeypatch.setattr(attendance, "GRACE_SECONDS", -1)
        match.answer_for_the_absent()
    assert game.pending.side == "german"
