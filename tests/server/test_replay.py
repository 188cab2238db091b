"""Replays, branches, exports and imports."""

import json
from dataclasses import replace

import pytest
from server.chairs import Chair, siege, skirmish, start
from support import SIEGE
from systems.panzer_leader.test_secrets import landing_apart, plotted_apart

import hexside
from hexside.files import viewings
from hexside.server import limiting
from hexside.server.errors import TooFrequent
from hexside.server.replay import branching, rationing
from hexside.server.replay.timeline import Onlooker, Recording

MOVED = {"mines": "0506 0503 0505 0501", "tank": "1003"}
SOLO = {"mode": "solo"}


def export(chair):
    return chair.client.get(f"{chair.path}/export").raise_for_status().content


def viewing_of(onlooker):
    return Recording(onlooker).viewing(onlooker)


def last_view(reel):
    return [*viewings.views(reel["frames"])][-1]


def branch(chair, stop=-1, players=None):
    reel = chair.get("replay")
    told, edition = reel["frames"][stop]["told"], reel["rights"]["edition"]
    return chair.post("branches", edition=edition, told=told, present=stop == -1, players=players)


def chairs_at(client, link):
    return [Chair(client, token) for token in link.partition("#")[2].split(",")]


def answer(chair, agreed):
    return chair.do("consent", proposal=chair.snapshot["proposal"]["id"], agreed=agreed)


def upload(client, content):
    return client.post("/api/imports?name=sent.json", content=content)


def test_games_that_differ_in_the_other_sides_secrets_replay_and_export_alike(client):
    one, other = (siege(client, "shared", **secret) for secret in ({}, MOVED))
    sent = export(one[0])
    assert sent == export(other[0])
    assert export(one[1]) != export(other[1])
    assert one[0].get("replay") | {"rights": None} == other[0].get("replay") | {"rights": None}
    assert export(one[0].invite("spectators")) == export(other[0].invite("spectators"))
    assert not any(word in sent for word in (b'"seed"', b'"digest"', b'"checksum"'))
    one[0].do("resign")
    reel = one[0].get("replay")
    assert {piece["id"]: piece["hex"] for piece in last_view(reel)["pieces"]}["t34-1"] == "1001"


@pytest.mark.parametrize(
    "apart", [lambda: landing_apart(0), lambda: plotted_apart("german", "mortar81-1", 0, 1)]
)
def test_landing_plans_and_plotted_fire_are_only_in_their_owners_viewing(apart):
    games, _ = apart()
    for side in ("french", None, "german"):
        one, other = (viewing_of(Onlooker("", game, side, sees_all=False)) for game in games)
        assert (one == other) == (side != "german")


def test_a_decision_that_the_side_cannot_see_adds_no_stop():
    game, unseen = hexside.new_game(SIEGE, seed=1), 0
    german = Onlooker("", game, "german", sees_all=False)
    while not game.core.turn:
        before, seen = game.clone(), (german.view(game), game.log("german"))
        game.apply(game.pending.actions[0])
        if before.pending.side == "soviet" and seen == (german.view(game), game.log("german")):
            assert viewing_of(german) == viewing_of(replace(german, game=before))
            unseen += 1
    assert unseen


def test_the_last_stop_is_the_table_and_a_move_is_one_stop(client):
    german, _ = skirmish(client, "friend")
    german.submit("move truck-1 to 0106")
    reel, snapshot = german.get("replay"), german.snapshot
    assert (last_view(reel), reel["events"]) == (snapshot["view"] | {"pending": None}, snapshot["events"])
    places = [frame["pieces"]["truck-1"]["hex"] for frame in reel["frames"] if "truck-1" in frame["pieces"]]
    assert list(dict.fromkeys(places)) == [None, "0108", "0106"]


def test_a_replay_goes_through_only_what_is_new_and_starts_again_after_an_undo(
    client, second_server, monkeypatch
):
    german, soviet = skirmish(client, "friend")
    views, view = [], Onlooker.view
    monkeypatch.setattr(Onlooker, "view", lambda *args: views.append(1) or view(*args))
    assert german.get("replay")["rights"]["guest"] is False
    first = len(views)
    german.get("replay")
    assert len(views) - first == 2 < first  # the last stop, and the present
    german.submit("move truck-1 to 0106")
    grown = german.get("replay")
    assert grown == Chair(second_server, german.token).get("replay")
    assert soviet.get("replay")["rights"]["guest"] is True
    german.do("undo")
    assert last_view(german.get("replay")) == german.snapshot["view"] | {"pending": None}
    assert "0106" not in str(german.get("replay")["events"])


def test_a_recording_does_not_lead_to_the_same_actions_with_other_dice():
    one, other = (hexside.new_game("first-contact", seed=seed) for seed in (1, 2))
    recording = Recording(Onlooker("", one, None, sees_all=True))
    assert one.journal.rolls
    assert (recording.leads_to(one), recording.leads_to(other)) == (True, False)


def test_a_friends_game_branches_by_consent_and_each_gets_only_his_own_link(client, second_server):
    german, soviet = skirmish(client, "friend")
    watcher = german.invite("spectators")
    assert branch(watcher, players=SOLO).status_code == 403
    assert branch(soviet, players=SOLO).json() == {"link": ""}
    assert answer(german, False)["branches"] == {}
    branch(soviet)
    assert soviet.attempt("consent", proposal=2, agreed=True).status_code == 400
    assert "A new game is played on" in answer(Chair(second_server, german.token), True)["events"][-1]["text"]
    (new_german,), (new_soviet,) = (chairs_at(client, *old.snapshot["branches"]) for old in (german, soviet))
    for old, new, other in ((german, new_german, new_soviet), (soviet, new_soviet, new_german)):
        assert new.snapshot["view"] == old.snapshot["view"]
        sent = [chair.get(what) for chair in (old, new, watcher) for what in ("links", "snapshot", "replay")]
        assert other.token not in repr(sent)


def test_a_friend_is_asked_though_the_computer_plays_for_him(client):
    german, soviet = skirmish(client, "friend")
    soviet.do("hand-over", side="soviet", computer="doctrine")
    assert branch(german, players=SOLO).json() == {"link": ""}
    assert answer(soviet, True)["branches"]


def test_the_computer_consents_and_the_branch_has_fresh_dice(client):
    (german,) = start(client, "computer", side="german")
    german.submit(*german.get("deployment"))
    new, _ = chairs_at(client, branch(german, 0, SOLO).json()["link"])
    assert "A new game is played on from the set-up" in german.snapshot["events"][-1]["text"]
    assert (json.loads(export(new))["seed"], new.snapshot["view"]["turn"]) == (None, 0)
    assert german.post("branches", edition="old", told=0, players=SOLO).status_code == 409


def test_a_guests_branches_are_bounded_with_their_branches(client, monkeypatch):
    monkeypatch.setattr(branching, "MOST_BY_GUESTS", 2)
    german, soviet = skirmish(client, "friend")
    soviet.do("resign")
    assert "step back" in branch(soviet, -1, SOLO).json()["reason"]
    new, _ = chairs_at(client, branch(soviet, -2, SOLO).json()["link"])
    assert [branch(chair, -2, SOLO).status_code for chair in (new, new, soviet, german)] == [
        200,
        403,
        403,
        200,
    ]


def test_replays_are_rationed(client, monkeypatch):
    monkeypatch.setitem(limiting.MOST, "replay", 2)
    monkeypatch.setattr(rationing, "MOST_AT_ONCE", 1)
    german, _ = start(client, "solo")
    assert [client.get(f"{german.path}/export").status_code for _ in range(3)] == [200, 200, 429]
    ration = rationing.Ration()
    with ration.drawn_by("a"), pytest.raises(TooFrequent, match="still being made"), ration.drawn_by("a"):
        pass


def test_a_record_goes_out_and_comes_back_as_a_game(client):
    german, _ = skirmish(client, "solo")
    read = upload(client, export(german)).json()
    made = client.post(f"/api/imports/{read['id']}/game", json={"mode": "friend", "side": "german"})
    (again,) = chairs_at(client, made.json()["link"])
    assert again.pending == german.pending
    assert client.get(f"{again.path}/report").status_code == 403
    again.post("name", name="<i>Ada")
    again.do("resign")
    assert json.loads(export(again))["seed"] is None
    report = client.get(f"{again.path}/report")
    assert "&lt;i&gt;Ada" in report.text
    assert report.headers["content-disposition"].startswith("attachment")


def test_a_record_that_does_not_replay_opens_whole_and_says_so(client):
    german, _ = skirmish(client, "solo")
    record = json.loads(export(german))
    assert upload(client, json.dumps(record)).json()["doubts"] == []
    record["actions"][0] = "place hmg-2 at 9999"
    read = upload(client, json.dumps(record)).json()
    assert "do not replay the set-up" in read["doubts"][0]
    again, _ = chairs_at(client, client.post(f"/api/imports/{read['id']}/game", json=SOLO).json()["link"])
    assert [again.snapshot[part] for part in ("view", "events")] == [
        german.snapshot[part] for part in ("view", "events")
    ]
    assert "do not replay the set-up" in str(again.get("replay")["events"])
    again.do("resign")
    assert "do not replay the set-up" in client.get(f"{again.path}/report").text


def test_a_viewing_file_is_watched_and_cannot_be_played(client, tmp_path):
    german, _ = skirmish(client)
    sent = export(german)
    read = upload(client, sent.decode().encode("utf-16")).json()
    assert client.get(f"/api/imports/{read['id']}").json() == german.get("replay") | {"rights": None}
    assert client.post(f"/api/imports/{read['id']}/game", json=SOLO).status_code == 404
    (tmp_path / "sent.json").write_bytes(sent)
    with pytest.raises(hexside.BadInput, match="is a viewing file"):
        hexside.load(tmp_path / "sent.json")


def test_a_damaged_file_is_refused_with_its_place(client):
    sound = export(skirmish(client)[0]).decode()
    for old, new, words in (
        ('"version":1', '"version":2', "needs a newer Hexside"),
        ("hexside-viewing", "other", "is not a Hexside record"),
        ('"stops":', '"stops"', "JSON is damaged"),
        ('"told":', '"told":9', "stops[1].told"),
        ('"hex":"0303"', '"hex":"7777"', "'7777' is not a hex"),
        ('"colour":"#', '"colour":"url(', "stops[1]"),
        ('"turns":', '"turns":999', "beyond the limits"),
        ('"night":false', '"night":"no"', "stops[1].view: night"),
        ('"title":"', '"title":"\\ud800', "is damaged"),
    ):
        refused = upload(client, sound.replace(old, new))
        assert refused.status_code == 400, old
        assert refused.json()["reason"].startswith("sent.json: ")
        assert words in refused.json()["reason"]
    marked = upload(client, sound.replace('"name":"', '"name":"<a>')).json()
    assert "<a>" not in "".join(client.get(f"/api/imports/{marked['id']}").json()["art"])
    assert "is not a Hexside record" in upload(client, b"<!doctype html>").json()["reason"]
    assert upload(client, b" " * 2**21).status_code == 400
    refused = client.post("/api/imports", headers={"Content-Length": str(50 * 2**20 + 1)})
    assert (refused.status_code, "50 MB" in refused.text) == (413, True)
