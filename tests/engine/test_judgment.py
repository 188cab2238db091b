"""Reminders, and a victory that is left to the players, in both systems."""

import pytest
from support import DATA, play_out, uniform

import hexside
from hexside import catalog, lab
from hexside.api import verify
from hexside.reports.after_action import after_action_html

TEXT = (DATA / "judged.toml").read_text(encoding="utf-8")
AS_BLITZ = TEXT.replace("panzer-grenadier", "panzerblitz").replace(' inf", "lt"', ' rifle"')
AIM = 'objectives.mill = { kind = "control", side = "german", hexes = "0703" }\n'


@pytest.fixture(params=[TEXT, AS_BLITZ], ids=["grenadier", "blitz"])
def card(request, tmp_path):
    (tmp_path / "card.toml").write_text(request.param, encoding="utf-8")
    return tmp_path / "card.toml"


def idle_until(game, arrived):
    while not arrived():
        game.apply(game.pending.passive or game.pending.actions[0])
    return game


def at_the_end(card):
    game = hexside.new_game(card, seed=1)
    return idle_until(game, lambda: game.pending.kind == "judgment")


def played_by(card, name):
    game = hexside.new_game(card, seed=1)
    players = {side: catalog.player(name, game.scenario.system, 1) for side in game.sides}
    while game.pending:
        game.apply(game.answer(players[game.pending.side]))
    return game


def test_a_reminder_is_shown_at_its_turns_to_its_side(card):
    game, due = hexside.new_game(card, seed=1), {}
    for turn in range(4):
        idle_until(game, lambda turn=turn: game.core.turn == turn)
        for side in game.sides:
            due[turn, side] = [each["text"][:3] for each in game.view(side)["reminders"] if each["due"]]
    assert list(due.values()) == [["No "], ["No "], ["Fog"], ["Fog"], ["Fog"], ["Fog", "The"], [], []]
    logged = {side: [e["turn"] for e in game.log(side) if e["kind"] == "reminder"] for side in game.sides}
    assert logged == {"german": [0, 1, 2], "soviet": [0, 1, 2, 2]}
    assert [line.partition(":")[0] for line in catalog.card(card)["reminders"]] == [
        "Set-up",
        "Turns 1 and 2",
        "Turn 2, Soviet side",
    ]


def test_turns_twice_as_long_move_the_reminders_too():
    scenario = hexside.new_game(DATA / "judged.toml", ["laskas-time-scale"]).scenario
    assert [reminder.turns for reminder in scenario.reminders] == [[0], [1], [1]]


def test_the_result_that_both_agree_on_is_recorded_and_replays(card, tmp_path):
    game = at_the_end(card)
    assert game.outcome is None and game.view("german")["objectives"] == []
    assert "The Soviet side controls The Mill." in game.log(None)[-1]["detail"]
    game.apply("award german major")
    game.apply("award soviet minor")
    game.save(tmp_path / "game.json")
    game = hexside.load(tmp_path / "game.json")
    assert [button["label"] for button in game.display("german").offers([], [])["buttons"]][:2] == [
        "Agree",
        "German major victory",
    ]
    game.apply("agree")
    game.save(tmp_path / "game.json")
    for each in (game, hexside.load(tmp_path / "game.json"), verify(tmp_path / "game.json")):
        assert (each.pending, each.outcome.winner, each.outcome.grade) == (None, "soviet", "minor")
    assert "Soviet minor victory, by the players" in after_action_html(game)


@pytest.mark.parametrize("name", ["doctrine", "search", "idle"])
@pytest.mark.parametrize("computer", ["german", "soviet"])
def test_the_computer_accepts_the_persons_word(card, name, computer):
    game = at_the_end(card)
    player = catalog.player(name, game.scenario.system, 1)
    while game.pending:
        game.apply(game.answer(player) if game.pending.side == computer else "award draw")
    assert game.outcome.text == "Draw, by the players' judgment"


def test_a_dispute_ends_undecided_and_not_drawn(card):
    game = at_the_end(card)
    for _ in range(6):
        game.apply(f"award {game.pending.side} major")
    assert [str(action) for action in game.pending.actions] == ["disagree", "agree"]
    game.apply("disagree")
    assert (game.outcome.winner, game.outcome.grade) == (None, "undecided")
    assert play_out(hexside.new_game(card, seed=2), 2, uniform).outcome is not None


def test_computers_alone_fight_and_leave_it_undecided(card):
    card.write_text(card.read_text(encoding="utf-8").replace("turns = 3", "turns = 9"), encoding="utf-8")
    game = played_by(card, "doctrine")
    assert game.outcome.grade == "undecided"
    assert any(event["kind"] == "attack" for event in game.log(None))


def test_the_computer_plays_for_the_objectives_that_are_given(card):
    text = card.read_text(encoding="utf-8").replace("turns = 3", "turns = 9")
    card.write_text(
        AIM.replace("0703", "0501")
        + text.replace('zone = "0703"', 'zone = "0805"').replace(
            'id = "soviet"', 'id = "soviet"\nholds = "0501"'
        ),
        encoding="utf-8",
    )
    assert [objective["met"] for objective in played_by(card, "doctrine").view(None)["objectives"]] == [True]


def test_the_lab_refuses_what_it_cannot_measure(card):
    with pytest.raises(hexside.BadInput, match="cannot tell who wins 'The Mill'"):
        lab.simulate(card, games=2)
