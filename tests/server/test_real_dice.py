"""Games whose players type their rolls in."""

from server.chairs import Chair, start


def at_the_initiative(client):
    (german,) = start(client, "computer", side="german", real_dice=True)
    german.submit(*german.get("deployment"))
    return german


def test_the_game_waits_for_each_roll_and_uses_it(client, second_server):
    german = at_the_initiative(client)
    wanted = german.snapshot["dice"]
    assert (wanted["purpose"], wanted["who"], wanted["count"]) == ("initiative", "German", 1)
    assert german.post("offers").status_code == 409
    assert german.do("roll", faces=[6])["dice"]["untold"][0]["faces"] == [6]

    told = Chair(second_server, german.token).do("roll", faces=[1])
    initiative = next(event for event in told["events"] if event["kind"] == "initiative")
    assert [roll["faces"] for roll in initiative["rolls"]] == [[6], [1]]
    assert (told["dice"], told["view"]["pending"]["side"]) == (None, "german")
    assert any("real dice" in e["text"] for e in told["events"])


def test_what_no_die_shows_is_refused_and_a_repeat_counts_once(client):
    german = at_the_initiative(client)
    before = german.snapshot
    for faces in ([7], [0], [3, 3]):
        assert "needs a roll of 1d6" in german.attempt("roll", faces=faces).json()["reason"]
    assert german.snapshot == before
    sent = {"number": before["number"], "deed": {"kind": "roll", "faces": [4]}}
    assert german.post("submissions", **sent).json() == german.post("submissions", **sent).json()
    assert german.snapshot["dice"]["who"] == "Soviet"


def test_two_computers_play_a_turn_on_typed_dice_and_every_roll_is_one_of_them(client, second_server):
    (owner,) = start(client, "watch", scenario="1940-29", rules=["companies"], real_dice=True)
    snapshot = owner.snapshot
    while snapshot["view"]["turn"] < 2:
        if snapshot["dice"]:
            deed = {"kind": "roll", "faces": [2] * snapshot["dice"]["count"]}
            snapshot = owner.post("submissions", number=snapshot["number"], deed=deed).json()
        else:
            snapshot = owner.post("play-on").json()
    rolls = [roll for event in snapshot["events"] for roll in event["rolls"] if roll["purpose"] != "chit"]
    assert {face for roll in rolls for face in roll["faces"]} == {2}
    assert Chair(second_server, owner.token).snapshot == snapshot


def test_an_order_that_waits_for_dice_can_be_taken_back(client):
    german = at_the_initiative(client)
    german.do("roll", faces=[])
    told = german.do("undo")
    assert (told["dice"], told["view"]["pending"]["kind"]) == (None, "deploy")
    assert told["events"][-1]["kind"] == "take-back"
