"""Games whose players type their rolls in."""

from random import Random

import pytest
from server.chairs import Chair, skirmish, start
from support import BEACHHEAD, SIEGE, position, restless

from hexside import api
from hexside.engine.dice import SeededDice, TypedDice
from hexside.systems.panzer_grenadier.rules.attacks import morale_check
from hexside.systems.panzer_grenadier.rules.strike import Strike


def at_the_initiative(client):
    (german,) = start(client, "computer", side="german", real_dice=True)
    german.submit(*german.get("deployment"))
    return german


def test_the_game_waits_for_each_roll_and_uses_it(client, second_server):
    german = at_the_initiative(client)
    wanted = german.snapshot["dice"]
    assert (wanted["purpose"], wanted["count"]) == ("initiative", 1)
    assert wanted["about"] == "The German side rolls for the initiative"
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
    assert "Soviet" in german.snapshot["dice"]["about"]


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


def test_opportunity_fire_names_firer_and_target_and_the_log_names_the_typists(client, second_server):
    german, soviet = skirmish(client, "friend", real_dice=True)
    german.do("roll", faces=[6])
    told = Chair(second_server, soviet.token).do("roll", faces=[1])["events"][-1]["text"]
    assert told == "The German player typed 6 (initiative). The Soviet player typed 1 (initiative)."
    soviet.set_fire("ask")
    german.submit("move inf-1 to 0403")
    soviet.submit(next(action for action in soviet.pending["actions"] if "hmg-2" in action))
    while not (wanted := german.snapshot["dice"]):
        soviet.submit(soviet.pending["actions"][0])
    assert wanted["about"] == "Opportunity fire: Soviet HMG 2 fires at INF 1 in 0403"
    while german.snapshot["dice"]:
        told = german.do("roll", faces=[])["events"]
    assert [e for e in told if e["kind"] == "dice"][1]["text"].startswith(
        "The German player had Hexside throw"
    )


class Overheard(SeededDice):
    def __init__(self):
        super().__init__(1)
        self.foretold = []

    def foretell(self, about, secret):
        self.foretold.append((about, secret))


@pytest.mark.parametrize(("scenario", "rules"), [(SIEGE, ["isolation"]), (BEACHHEAD, ["companies"])])
def test_each_roll_says_what_it_is_for_and_none_that_is_asked_for_is_secret(scenario, rules):
    game, random = api.new_game(scenario, rules, 1), Random(1)
    game.core.dice = dice = Overheard()
    before = len(game.journal.rolls)
    while game.pending:
        game.apply(restless(random, game.pending))
    audiences = {id(roll): event.audience for event in game.journal.events for roll in event.rolls}
    for roll, (about, secret) in zip(game.journal.rolls[before:], dice.foretold, strict=True):
        if not secret and not roll.purpose.endswith(("-draw", "-lot", "chit")):
            assert (about != "", audiences[id(roll)]) == (True, ""), roll.purpose
    assert scenario == SIEGE or ("", True) in dice.foretold  # PL 18.7: tanks swim ashore face down


def test_nobody_is_asked_to_roll_for_a_hidden_piece(tmp_path):
    core = position(tmp_path, '[pieces]\ninf-1 = { side = "soviet", hex = "0505", hidden = true }').core
    core.dice = dice = TypedDice([], SeededDice(1))
    Strike(morale_check(core, core.pieces), None).advance(core)
    assert (dice.wanted, len(dice.typed)) == (None, 1)


def test_an_order_that_waits_for_dice_can_be_taken_back(client):
    german = at_the_initiative(client)
    german.do("roll", faces=[])
    told = german.do("undo")
    assert (told["dice"], told["view"]["pending"]["kind"]) == (None, "deploy")
    assert told["events"][-1]["kind"] == "take-back"
