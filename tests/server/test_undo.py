"""Taking orders back, resigning, and changing who plays."""

from random import Random

import pytest
from server.chairs import Chair, siege, skirmish, start

DRIVE = "move truck-1 to 0107"
ADVANCE = "move inf-1 lt-1 to 0603"


def shown(chair):
    snapshot = chair.snapshot
    return snapshot["view"], [event for event in snapshot["events"] if event["kind"] != "take-back"]


def take_backs(chair):
    return [event["side"] for event in chair.snapshot["events"] if event["kind"] == "take-back"]


def agree(chair, agreed=True):
    return chair.do("consent", proposal=chair.snapshot["proposal"]["id"], agreed=agreed)


def test_a_step_that_rolled_and_showed_nothing_is_taken_back_freely(client):
    german, soviet = skirmish(client, "friend")
    before = [shown(german), shown(soviet)]
    german.submit("activate truck-1 to move")
    assert german.do("undo")["proposal"] is None
    assert [shown(german), shown(soviet)] == before
    assert take_backs(soviet) == []


def test_after_a_change_of_player_it_needs_consent_and_is_logged(client, second_server):
    german, soviet = start(client, "friend")
    before = shown(soviet)
    soviet.submit(*soviet.get("deployment"))
    soviet.submit(soviet.pending["actions"][0])
    assert german.pending["side"] == "german"
    asked = soviet.do("undo")["proposal"]
    assert soviet.attempt("consent", proposal=asked["id"], agreed=True).status_code == 400
    agree(german, False)
    assert (soviet.snapshot["proposal"], soviet.pending["side"]) == (None, "german")

    soviet.do("undo")
    assert german.attempt("consent", proposal=asked["id"], agreed=True).status_code == 409
    agree(Chair(second_server, german.token))
    assert soviet.pending["side"] == "soviet"
    soviet.do("undo")
    agree(german)
    assert shown(soviet) == before
    assert take_backs(german) == ["soviet", "soviet"]
    assert german.snapshot["events"][-1]["text"] == "The Soviet side takes back an order, by consent."


def test_a_roll_ends_the_free_undo_though_the_player_is_the_same(client):
    german, _ = siege(client, "shared")
    for action in (
        "activate maj-1 to move",
        "activate mortar81-1 to fire",
        "activate inf-1 to move",
        "begin",
    ):
        german.submit(action)
    assert german.do("undo")["proposal"] is None
    german.submit("begin")
    told = german.submit("bombard mortar81-1 at 0701")
    assert (told["events"][-1]["rolls"] != [], told["view"]["pending"]["side"]) == (True, "german")
    assert german.do("undo")["proposal"]["side"] == "german"


def test_a_proposal_lapses_when_play_goes_on(client):
    german, soviet = skirmish(client, "friend")
    soviet.do("undo")
    german.submit(DRIVE)
    assert soviet.snapshot["proposal"] is None


def test_the_computer_consents_and_plays_on(client):
    (german,) = start(client, "computer", side="german")
    before = shown(german)
    german.submit(*german.get("deployment"))
    german.do("undo")
    assert (shown(german), take_backs(german)) == (before, ["german"])
    assert german.snapshot["events"][-1]["text"].endswith("an order, as the computer always allows.")
    assert german.attempt("undo").json()["reason"] == "you have no order to take back"
    assert german.submit(*german.get("deployment"))["view"]["turn"] == 1


def test_an_undo_in_mid_move_keeps_the_rest_of_the_movers_orders(client):
    german, soviet = skirmish(client, "solo")
    soviet.set_fire("ask")
    german.submit(ADVANCE)
    soviet.submit("decline")
    soviet.do("undo")
    soviet.set_fire("never")
    assert german.hex_of("inf-1") == "0603"


def test_a_page_that_has_the_old_log_is_sent_the_whole_new_one(client):
    german, soviet = skirmish(client, "solo")
    before = german.snapshot
    stale = german.submit(DRIVE)
    soviet.do("undo")
    assert german.get(f"snapshot?since={len(stale['events'])}&rewinds=0")["events"] == before["events"]
    assert german.post("submissions", number=stale["number"], orders=["pass"]).status_code == 409


@pytest.mark.parametrize(("scenario", "rules"), [("siege", ["mccord"]), ("beachhead", ["companies"])])
def test_a_random_game_is_undone_step_by_step_also_from_the_disk(client, second_server, scenario, rules):
    chairs, random, passed = start(client, "solo", scenario=scenario, rules=rules), Random(2), []
    first = chairs[0]
    for _ in range(20):
        passed.append(shown(first))
        chair = next(chair for chair in chairs if chair.pending["actions"])
        view = chair.snapshot["view"]
        suggested = [] if view["turn"] else chair.get("deployment")
        chair.submit(*(suggested or [random.choice(view["pending"]["actions"][-3:])]))
    assert any(event["rolls"] for event in first.snapshot["events"])
    while passed:
        first.do("undo")
        assert shown(first if len(passed) % 5 else Chair(second_server, first.token)) == passed.pop()
    assert take_backs(first) == []


def test_either_side_may_resign_at_any_time(client, second_server):
    german, soviet = skirmish(client, "friend")
    soviet.do("resign")
    assert Chair(second_server, german.token).snapshot["view"]["outcome"]["winner"] == "german"
    assert german.attempt("resign").json()["reason"] == "the game is over"
    assert "German victory by resignation" in client.get("/").text


def test_a_side_is_handed_to_the_computer_and_taken_over(client):
    (german,) = start(client, "computer", side="german")
    assert german.do("hand-over", side="soviet", computer=None)["mode"] == "solo"
    assert german.get("links")["own"].count(",") == 1
    german.do("hand-over", side="soviet", computer="novice")
    assert german.do("hand-over", side="german", computer="doctrine")["mode"] == "watch"
    owner = Chair(client, german.get("links")["own"].partition("#")[2])
    assert owner.snapshot["view"]["side"] is None
    assert owner.post("play-on").json()["view"]["turn"] == 1
    assert owner.do("hand-over", side="soviet", computer=None)["mode"] == "computer"
    told = [event["text"] for event in owner.snapshot["events"] if event["kind"] == "table"]
    assert told[2] == "The computer (Regular) takes over the German side."


def test_nobody_hands_over_a_friends_side_and_a_spectator_does_nothing(client):
    german, soviet = skirmish(client, "friend")
    watcher = soviet.invite("spectators")
    assert german.attempt("hand-over", side="soviet", computer="idle").status_code == 400
    soviet.do("hand-over", side="soviet", computer="doctrine")
    assert german.attempt("hand-over", side="soviet", computer=None).status_code == 400
    assert soviet.token not in german.get("links")["own"]
    for kind, more in (("resign", {}), ("undo", {}), ("hand-over", {"side": "soviet", "computer": None})):
        assert watcher.attempt(kind, **more).json()["reason"] == "this seat only watches"
    assert soviet.do("hand-over", side="soviet", computer=None)["players"] == {"german": None, "soviet": None}


def test_the_computer_does_not_consent_for_a_friend_and_a_reopened_game_says_so(client):
    german, soviet = skirmish(client, "friend")
    german.do("hand-over", side="german", computer="idle")
    soviet.do("resign")
    assert "may have shown him your secrets" in soviet.do("undo")["proposal"]["words"]
    assert soviet.pending is None
    assert "had ended: German victory by resignation" in str(agree(german)["events"])


def test_an_old_tab_of_a_side_that_was_handed_over_is_told_to_catch_up(client):
    german, _ = skirmish(client, "friend")
    number = german.snapshot["number"]
    german.do("hand-over", side="german", computer="idle")
    assert german.post("submissions", number=number, orders=["pass"]).status_code == 409
