"""Submissions, automatic answers and secrets."""

import pytest
from fastapi.testclient import TestClient
from server.chairs import Chair, skirmish, start

ADVANCE = "move inf-1 lt-1 to 0603"


def test_a_repeated_submission_is_applied_once(client: TestClient) -> None:
    german, _ = skirmish(client)
    sent = {"number": german.snapshot["number"], "orders": ["move truck-1 to 0107"]}
    first, second = german.post("submissions", **sent), german.post("submissions", **sent)
    assert first.status_code == second.status_code == 200
    assert second.json() == first.json()
    assert [event["kind"] for event in german.snapshot["events"]].count("move") == 1


@pytest.mark.parametrize("off_by", [-1, 1])
def test_a_submission_with_another_number_is_refused(client: TestClient, off_by: int) -> None:
    german, _ = skirmish(client)
    before = german.snapshot
    refused = german.post("submissions", number=before["number"] + off_by, orders=["pass"])
    assert refused.status_code == 409
    assert "moved on" in refused.json()["reason"]
    assert german.snapshot == before


def test_a_seat_cannot_answer_or_plan_for_the_other(client: TestClient) -> None:
    german, soviet = skirmish(client)
    before = german.snapshot
    assert soviet.post("submissions", number=soviet.snapshot["number"], orders=["pass"]).status_code == 409
    assert soviet.post("offers").status_code == 409
    assert client.get(f"{soviet.path}/deployment").status_code == 409
    assert Chair(client, "guessed").post("submissions", number=1, orders=["pass"]).status_code == 404
    assert german.snapshot == before


def test_an_illegal_order_names_its_rule_and_changes_nothing(client: TestClient) -> None:
    german, _ = skirmish(client)
    before = german.snapshot
    orders = ["move inf-2 to 0203", "move inf-1 to 0904"]
    refused = german.post("submissions", number=before["number"], orders=orders)
    assert refused.status_code == 400
    assert refused.json()["rule"].startswith("5.")
    assert german.snapshot == before


@pytest.mark.parametrize(("mode", "fires"), [("always", True), ("never", False)])
def test_standing_orders_answer_within_the_request(client: TestClient, mode: str, fires: bool) -> None:
    german, soviet = skirmish(client)
    soviet.set_fire(mode)
    events = german.submit(ADVANCE)["events"]
    assert any(event["kind"] == "attack" and event["side"] == "soviet" for event in events) == fires
    assert german.pending["side"] == "german"


def test_new_standing_orders_answer_the_open_question(client: TestClient) -> None:
    german, soviet = skirmish(client)
    soviet.set_fire("ask")
    german.submit(ADVANCE)
    assert soviet.pending["kind"] == "opportunity"
    soviet.set_fire("never")
    assert german.hex_of("inf-1") == "0603"


def test_the_computer_plays_until_the_person_must_decide(client: TestClient) -> None:
    (german,) = start(client, "computer", side="german", computer="random")
    assert german.pending["kind"] == "deploy"
    assert german.hex_of("hmg-2") == "0703"
    german.submit(*german.get("deployment"))
    while pending := german.pending:
        assert pending["side"] == "german"
        german.submit("pass" if "pass" in pending["actions"] else pending["actions"][-1])
    assert german.snapshot["view"]["outcome"]["winner"] == "soviet"


def test_two_computers_are_watched_an_activation_at_a_time(client: TestClient) -> None:
    (watcher,) = start(client, "watch", computer="random")
    assert watcher.post("submissions", number=1, orders=["pass"]).status_code == 400
    log = watcher.snapshot["events"]
    while watcher.pending:
        told = watcher.post(f"play-on?since={len(log)}").json()["events"]
        assert [event["kind"] for event in told].count("activation") <= 1
        log += told
    assert log == watcher.snapshot["events"]
    assert log[-1]["kind"] == "verdict"


def all_that_is_sent(chair: Chair) -> list[object]:
    asked = [chair.post("offers", selection=["inf-1"]), chair.post("aim", selection=["inf-1"], hex="0603")]
    return [chair.get("setting"), chair.snapshot, chair.get("enemy-reach"), *(a.json() for a in asked)]


def test_nothing_sent_to_a_seat_depends_on_the_other_sides_secrets(client: TestClient) -> None:
    one, other = skirmish(client, led="t34-1"), skirmish(client, led="t34-2")
    other[1].set_fire("never")
    assert all_that_is_sent(one[0]) == all_that_is_sent(other[0])
    assert one[1].snapshot["counters"] != other[1].snapshot["counters"]


def test_one_person_on_both_sides_sees_the_secrets(client: TestClient) -> None:
    one, other = skirmish(client, "solo", led="t34-1"), skirmish(client, "solo", led="t34-2")
    assert one[0].snapshot["counters"]["t34-1"] != other[0].snapshot["counters"]["t34-1"]
    assert one[0].snapshot["events"] == one[1].snapshot["events"] != other[0].snapshot["events"]


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ({"scenario": "skirmsh"}, "did you mean 'skirmish'"),
        ({"scenario": "../pyproject.toml"}, "there is no scenario"),
        ({"side": "french"}, "there is no side 'french'"),
        ({"mode": "duel"}, "mode: "),
        ({"rules": ["forced-marsh"]}, "did you mean 'forced-march'"),
        ({"rules": ["forced-march"], "settings": {"forced-march.extra": "99"}}, "forced-march.extra"),
    ],
)
def test_a_game_that_cannot_start_says_why(client: TestClient, wanted: dict[str, object], words: str) -> None:
    refused = client.post(
        "/api/games", json={"scenario": "skirmish", "mode": "computer", "side": "german"} | wanted
    )
    assert refused.is_client_error
    assert words in refused.json()["reason"]
    assert "Games in progress" not in client.get("/").text
