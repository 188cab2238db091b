"""The umpire's changes at the table."""

from server.chairs import Chair, siege, skirmish, start

from hexside import api
from hexside.api import history
from hexside.api.interjections import interject


def test_a_change_waits_for_consent_and_is_logged_kept_and_undone(client, second_server):
    german, soviet = skirmish(client, "friend")
    asked = soviet.do("umpire", change="move inf-1 to 0204")["proposal"]
    assert (asked["words"], german.hex_of("inf-1")) == (
        "Soviet asks the umpire to move German INF 1 to 0204.",
        "0303",
    )
    stale = german.snapshot["number"]
    assert german.do("consent", proposal=asked["id"], agreed=True)["events"][-1]["kind"] == "umpire"
    assert Chair(second_server, soviet.token).hex_of("inf-1") == "0204"
    assert german.post("submissions", number=stale, orders=["pass"]).status_code == 409
    german.do("consent", proposal=soviet.do("undo")["proposal"]["id"], agreed=True)
    assert german.hex_of("inf-1") == "0303"


def test_an_impossible_change_is_refused_before_anyone_is_asked(client):
    german, soviet = skirmish(client, "friend")
    assert german.attempt("umpire", change="move inf-1 to 9999").status_code == 400
    assert soviet.snapshot["proposal"] is None


def test_asking_tells_nothing_of_a_hidden_enemy(client):
    one, other = (siege(client, "shared", tank=hex_)[0] for hex_ in ("1001", "1003"))
    assert one.get("amendments") == other.get("amendments")
    asked = [
        chair.do("umpire", change="move pz2-1 to 1001") | {"number": 0, "stamp": ""} for chair in (one, other)
    ]
    assert asked[0] == asked[1]


def test_the_computer_plays_on_against_an_added_piece(client, second_server):
    (german,) = start(client, "computer", side="german")
    german.submit(*german.get("deployment"))
    german.do("umpire", change="add hmg for soviet at 0505")
    again = Chair(second_server, german.token)
    assert [p["side"] for p in again.snapshot["view"]["pieces"] if p["hex"] == "0505"] == ["soviet"]
    while pending := again.pending:
        again.submit("pass" if "pass" in pending["actions"] else pending["actions"][-1])
    assert again.snapshot["view"]["outcome"]["winner"] == "soviet"


def test_a_record_with_changes_verifies(tmp_path):
    game = api.new_game("first-contact", seed=1)
    while game.pending.kind != "segment":
        game.apply(game.pending.actions[0])
    interject(game, "umpire", "german", "add hmg for german at 0505")
    while game.core.turn < 3:
        game.apply(game.pending.actions[-1])
    game.save(tmp_path / "game.json")
    *_, retraced = history.retrace(game)
    assert api.verify(tmp_path / "game.json").digest() == retraced.digest() == game.digest()


def test_the_opponent_is_asked_in_names_and_not_in_notation(client):
    german, _ = skirmish(client, "friend")
    words = german.do("umpire", change="add hmg for soviet at 0505")["proposal"]["words"]
    assert ("for the Soviet side at 0505" in words, "hmg" in words) == (True, False)
    words = german.do("umpire", change="Lay minefield 2 at 0505")["proposal"]["words"]
    assert words == "German asks the umpire to lay a minefield of strength 2 at 0505."
