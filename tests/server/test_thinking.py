"""The levels of opponent, and a table that stays alive while the strongest thinks."""

import pytest
from server.chairs import Chair, start
from server.thinkers import slow_search


@pytest.fixture
def study():
    with slow_search() as study:
        yield study


def catch_up(chair):
    """Wait for the computer, as the page does."""
    snapshot = chair.snapshot
    while snapshot["thinking"]:
        if chair.get("thought"):
            snapshot = chair.post("play-on").raise_for_status().json()
    return snapshot


def deployed(client, computer="search"):
    (german,) = start(client, "computer", side="german", computer=computer)
    catch_up(german)
    german.submit(*german.get("deployment"))
    assert catch_up(german)["view"]["pending"]["side"] == "german"
    return german


def in_mid_thought(client, study):
    german = deployed(client)
    study.open.clear()
    study.thoughts = 0
    while not (answer := german.submit("pass"))["thinking"]:  # he has the initiative
        pass
    return german, answer


def first_turn(chair):
    while (view := catch_up(chair)["view"])["turn"] < 2:
        actions = view["pending"]["actions"]
        chair.submit("pass" if "pass" in actions else actions[-1])
    return chair.snapshot["events"]


def test_a_game_starts_before_the_computer_has_thought_about_its_set_up(client, study):
    study.open.clear()
    (german,) = start(client, "computer", side="german", computer="search")
    assert german.snapshot["thinking"]
    assert german.hex_of("hmg-2") == "None"
    study.open.set()
    assert catch_up(german)["view"]["pending"]["side"] == "german"
    assert german.hex_of("hmg-2") == "0703"


def test_the_persons_move_is_answered_and_the_table_served_during_a_thought(client, study):
    german, answer = in_mid_thought(client, study)
    assert answer["events"][-1]["text"] == "The German side passes."
    assert answer["view"]["pending"]["kind"] == "waiting"
    assert german.get("thought") is False
    assert german.post("play-on").json() == answer
    assert "0304" in german.get("field-of-view/0303")["seen"]
    assert german.post("submissions", number=answer["number"], orders=["pass"]).status_code == 409
    assert german.submit(standing={"fire": {"mode": "never"}})["thinking"]
    assert start(client, "solo")[1].pending["kind"] == "deploy"
    assert study.thoughts == 1


def test_a_seeded_game_goes_as_if_each_answer_had_come_at_once(client, study):
    slow = first_turn(deployed(client))
    assert study.thoughts > 2
    assert slow == first_turn(deployed(client, "doctrine"))


def test_two_computers_that_think_are_watched_through_the_same_game(client, study):
    logs = []
    for computer in ("search", "doctrine"):
        (watcher,) = start(client, "watch", computer=computer)
        while watcher.post("play-on").json()["view"]["turn"] < 2:
            watcher.get("thought")
        logs.append(watcher.snapshot["events"])
    assert study.thoughts > 2
    assert logs[0] == logs[1]


def test_a_thought_is_applied_once_whoever_else_has_had_it(client, second_server, study):
    unhurried = deployed(client, "doctrine")
    german, answer = in_mid_thought(client, study)
    while unhurried.snapshot["number"] < answer["number"]:
        expected = unhurried.submit("pass")["events"]
    restarted = Chair(second_server, german.token)
    assert restarted.snapshot["thinking"]
    study.open.set()
    assert catch_up(restarted)["events"] == expected
    assert german.post("play-on").json()["events"] == expected
    assert german.post("play-on").json()["events"] == expected


def test_the_game_never_stops_at_the_computers_opportunity_fire(client, study):
    study.kinds = ("opportunity",)
    (german,) = start(client, "computer", side="german", computer="search")
    german.submit(*german.get("deployment"), "place inf-1 at 0303; place lt-1 at 0303")
    assert not german.submit("move inf-1 lt-1 to 0603")["thinking"]
    assert study.thoughts > 0


def test_a_thought_that_fails_is_reported_and_tried_again(client, study):
    german, answer = in_mid_thought(client, study)
    study.fault = RuntimeError("out of ideas")
    study.open.set()
    with pytest.raises(RuntimeError, match="out of ideas"):
        catch_up(german)
    study.fault = None
    assert catch_up(german)["events"][: len(answer["events"])] == answer["events"]
    assert german.pending["side"] == "german"


@pytest.mark.parametrize(
    ("mode", "computer", "listed"),
    [
        ("computer", "novice", "Against the computer (Novice), as German"),
        ("computer", "doctrine", "Against the computer (Regular), as German"),
        ("watch", "search", "Watch two computers (Veteran)"),
    ],
)
def test_the_lobby_gives_each_games_level(client, study, mode, computer, listed):
    start(client, mode, side="german", computer=computer)
    assert listed in client.get("/").text
