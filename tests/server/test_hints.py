"""Hints: whole steps in plain words, which know no secret and change nothing."""

import pytest
from server.chairs import siege, skirmish, start
from server.thinkers import ACTIVATION, PLAN, Scripted, slow_search
from support import BEACHHEAD, SIEGE

import hexside
from hexside import catalog
from hexside.engine.dice import SeededDice
from hexside.server import hints


@pytest.fixture
def study():
    with slow_search() as study:
        yield study


def hint_for(chair):
    number = chair.snapshot["number"]
    while (hint := chair.get(f"hint?number={number}")) is None:
        pass
    return hint


def orders_of(hint):
    return [order for line in hint["lines"] for order in line["orders"]]


def test_a_hint_changes_nothing_and_is_worked_out_once_beside_the_table(client, study):
    german, _ = skirmish(client)
    before = german.snapshot
    study.open.clear()
    assert german.get(f"hint?number={before['number']}") is None
    assert german.post("offers", selection=["inf-1"]).json()["hexes"]
    study.open.set()
    hint = hint_for(german)
    assert hint == hint_for(german)
    assert (hint["plan"], study.thoughts) == (PLAN, 1)
    assert german.snapshot == before


def test_a_hint_is_only_for_the_seat_that_is_deciding_now(client, study):
    german, soviet = skirmish(client)
    number = german.snapshot["number"]
    first = hint_for(german)
    assert client.get(f"{soviet.path}/hint?number={soviet.snapshot['number']}").status_code == 409
    german.submit("pass")
    assert client.get(f"{german.path}/hint?number={number}").status_code == 409
    assert hint_for(soviet) != first
    (watcher,) = start(client, "watch", computer="idle")
    assert client.get(f"{watcher.path}/hint?number=1").status_code == 409


def test_an_activation_is_told_with_its_names_and_hexes_and_by_its_own_path(client, monkeypatch):
    german, _ = skirmish(client)
    monkeypatch.setattr(catalog, "player", lambda *_: Scripted(ACTIVATION))
    hint = hint_for(german)
    assert hint["drafted"]
    assert [line["label"] for line in hint["lines"]] == [
        "Move INF 1, LT 1 and INF 2 (0303) to 0202 through 0302",
        "Dig in HMG 1 (0304)",
    ]
    assert [path["hexes"] for path in hint["preview"]["paths"]] == [["0302", "0202"]] * 2


def test_activated_pieces_that_have_nothing_to_do_are_told_to_stay_put(client, monkeypatch):
    german, _ = skirmish(client)
    german.submit("ready hmg-1 to move")
    monkeypatch.setattr(catalog, "player", lambda *_: Scripted("pick hmg-1; halt"))
    assert orders_of(hint_for(german)) == ["hold hmg-1"]


def test_a_passenger_is_said_to_be_in_its_carriers_hex(monkeypatch):
    game = hexside.new_game(BEACHHEAD, seed=3)
    player = catalog.player("random", game.scenario.system, 1)
    while not (riders := unloadable(game)):
        game.apply(game.answer(player))
    rider, carrier = riders[0]
    monkeypatch.setattr(catalog, "player", lambda *_: Scripted(f"move {carrier['id']}; unload"))
    hint = hints.hint_work(game, game.pending.side)()
    assert [line["label"] for line in hint["lines"]] == [f"Unload {rider['name']} ({carrier['hex']})"]


def unloadable(game):
    if game.pending.kind != "vehicles":
        return []
    pieces = {piece["id"]: piece for piece in game.view(game.pending.side)["pieces"]}
    loads = [(piece, pieces[piece["carrier"]]) for piece in pieces.values() if piece["carrier"]]
    display = game.display(game.pending.side)
    return [(rider, by) for rider, by in loads if not display.preview([], f"unload {by['id']}")["refusal"]]


def test_an_opportunity_shot_is_hinted_as_one_answer(client, monkeypatch):
    german, soviet = skirmish(client)
    soviet.set_fire("ask")
    german.submit("move inf-1 to 0503")
    monkeypatch.setattr(catalog, "player", lambda *_: Scripted("fire hmg-2"))
    hint, mover = hint_for(soviet), german.hex_of("inf-1")
    assert not hint["drafted"]
    assert hint["lines"] == [
        {"orders": [f"fire hmg-2 at {mover}"], "label": f"Fire at {mover} with HMG 2 (0703)"}
    ]
    assert hint["preview"]["forecasts"]
    assert hint["plan"] == ""


@pytest.mark.parametrize("mode", ["shared", "solo"])
def test_hidden_units_and_mines_do_not_change_a_hint(client, monkeypatch, mode):
    monkeypatch.setattr(hints, "ADVISER", "search:1" if mode == "solo" else "doctrine")
    one, other = siege(client, mode), siege(client, mode, mines="0506 0503 0505 0501", tank="1003")
    assert one[1].hex_of("t34-1") != other[1].hex_of("t34-1")
    assert hint_for(one[0]) == hint_for(other[0])


@pytest.mark.parametrize("scenario", ["first-contact", "1940-29"])
def test_the_dice_to_come_do_not_change_a_hint(monkeypatch, scenario):
    monkeypatch.setattr(hints, "ADVISER", "search:1")
    game = hexside.new_game(scenario, seed=1)
    player = catalog.player("doctrine", game.scenario.system, 1)
    while game.core.turn < 3 or game.pending.kind not in ("segment", "fire"):
        game.apply(game.answer(player))
    luckier = game.clone()
    luckier.seed, luckier.core.dice = 2, SeededDice(2)
    one, other = (hints.hint_work(each, game.pending.side)() for each in (game, luckier))
    assert one == other


@pytest.mark.parametrize(
    ("scenario", "rules", "verbs"),
    [
        (SIEGE, ["mccord"], {"entrench", "mine", "place", "assign", "move", "fire", "shoot", "bombard"}),
        (BEACHHEAD, [], {"place", "sail", "plot", "fly", "fire", "move", "end"}),
    ],
    ids=["panzer-grenadier", "panzer-leader"],
)
def test_a_game_can_be_played_by_hints_alone(monkeypatch, scenario, rules, verbs):
    monkeypatch.setattr(hints, "ADVISER", "doctrine")
    game, used = hexside.new_game(scenario, rules, seed=3), set()
    while game.pending and game.core.turn < 3:
        hint = hints.hint_work(game, game.pending.side)()
        orders = orders_of(hint)
        assert hint["preview"]["refusal"] is None
        assert not {*game.scenario.piece_ids} & {w for line in hint["lines"] for w in line["label"].split()}
        if hint["drafted"]:
            assert game.display(game.pending.side).offers(orders, [])["complete"]
        game.apply("; ".join(orders))
        used |= {order.split()[0] for order in orders}
    assert verbs <= used
