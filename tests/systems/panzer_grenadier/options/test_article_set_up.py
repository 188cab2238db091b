"""What the articles' switches ask and change before the first turn."""

from pathlib import Path

import pytest
from support import SIEGE

import hexside
from hexside.engine.errors import BadInput, IllegalAction


def until(game, kind):
    """Takes the first action of each decision, up to one of this kind."""
    while game.pending.kind != kind:
        assert game.core.turn == 0, f"the set-up asked nothing of the kind '{kind}'"
        game.apply(game.pending.actions[0])
    return game


def set_up(game):
    """Finishes the set-up, and returns its decisions."""
    asked = []
    while game.core.turn == 0:
        asked.append(game.pending)
        game.apply(game.pending.actions[0])
    return asked


def choices(decision):
    return {action.last_word for action in decision.actions}


def siege_with(folder, old, new):
    text = Path(SIEGE).read_text(encoding="utf-8")
    assert old in text
    path = folder / "siege.toml"
    path.write_text(text.replace(old, new), encoding="utf-8")
    return path


def test_each_side_keeps_the_scenarios_edge_unless_it_chooses_another():
    game = until(hexside.new_game(SIEGE, ["strategic-isolation"], 1), "edge")
    for side, edge in (("soviet", "east"), ("german", "west")):
        assert (game.pending.side, game.pending.default.text) == (side, f"edge {edge}")
        game.apply(game.pending.default)
    assert game.view(None)["edges"] == {"german": "west", "soviet": "east"}


def test_the_two_edges_differ():
    game = until(hexside.new_game(SIEGE, ["strategic-isolation"], 1), "edge")
    game.apply("edge north")
    assert choices(game.pending) == {"east", "south", "west"}
    with pytest.raises(IllegalAction) as refusal:
        game.apply("edge north")
    assert refusal.value.rule == "strategic-isolation"
    game.apply("edge east")
    assert game.view("german")["edges"] == {"german": "east", "soviet": "north"}


def test_local_isolation_needs_no_edge():
    game = hexside.new_game(SIEGE, ["local-isolation"], 1)
    assert "edge" not in {decision.kind for decision in set_up(game)}
    assert game.view(None)["edges"] == {}


def test_every_gun_gets_one_leader_within_the_scenarios_limits():
    game = hexside.new_game(SIEGE, ["artillery-spotting"], 1)
    asked = [decision for decision in set_up(game) if decision.kind == "spotter"]
    # The cavalry lieutenants are lt-1 and lt-3. The kommissar spots for nobody (9.1).
    german, soviet = {"lt-1", "maj-1", "lt-2"}, {"lt-3", "maj-2", "lt-4"}
    assert len(asked) == 5
    assert {d.actions[0].text.split()[1]: (d.side, choices(d)) for d in asked} == {
        "oba-1": ("german", german),
        "oba-2": ("german", {"maj-1", "lt-1"}),
        "mortar81-1": ("german", german),
        "oba-3": ("soviet", soviet),
        "mortar82-1": ("soviet", soviet),
    }
    assert all(decision.passive is None for decision in asked)


def test_the_table_keeps_the_assignments():
    game = until(hexside.new_game(SIEGE, ["artillery-spotting"], 1), "spotter")
    for refused in ("assign oba-3 to kom-1", "assign oba-3 to maj-1"):
        with pytest.raises(IllegalAction):
            game.apply(refused)
    game.apply("assign oba-3 to maj-2")
    game.apply("assign mortar82-1 to lt-4")
    set_up(game)
    view = game.view("soviet")
    assert "MAJ 2" in view["notes"]["oba-3"][0] and "LT 4" in view["notes"]["mortar82-1"][0]
    (sheet,) = [ledger["lines"] for ledger in view["ledgers"] if "Soviet" in ledger["title"]]
    assert [line.partition(":")[0] for line in sheet] == ["MAJ 2", "LT 4"]


@pytest.mark.parametrize(("rules", "asked"), [([], True), (["laskas-tank-leaders"], False)])
def test_nobody_allots_tank_leaders_when_every_vehicle_has_one(rules, asked):
    kinds = {decision.kind for decision in set_up(hexside.new_game(SIEGE, rules, 1))}
    assert ("tank-leaders" in kinds) == asked


def turn_by_turn(game):
    """The German view as each turn opens, in a game where both sides only pass."""
    set_up(game)
    views = {}
    while game.pending:
        if game.core.turn not in views:
            views[game.core.turn] = game.view("german")
        game.apply(game.pending.passive or game.pending.actions[0])
    return list(views.values())


def test_the_time_scale_halves_every_turn_that_a_scenario_names():
    """Siege has 8 turns from noon, with night from turn 7, a column on turn 2 and a dive bomber on turn 3."""
    game = hexside.new_game(SIEGE, ["laskas-time-scale"], 1)
    views = turn_by_turn(game)
    assert [view["clock"] for view in views] == ["12:00", "12:30", "13:00", "13:30"]
    assert [view["night"] for view in views] == [False, False, False, True]
    assert [event["turn"] for event in game.log("german") if event["kind"] == "arrival"] == [1]
    bomber = [s["ready"] for view in views for s in view["sides"][0]["support"] if s["id"] == "air-3"]
    assert bomber[:2] == [False, True]


def test_the_time_scale_rounds_up(tmp_path):
    path = siege_with(tmp_path, "turns = 8\nnight = [[7, 8]]", "turns = 9\nnight = [[3, 5]]")
    views = turn_by_turn(hexside.new_game(path, ["laskas-time-scale"], 1))
    assert [view["night"] for view in views] == [False, True, True, False, False]


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        (["laskas-opportunity-fire"], "laskas-igo-ugo"),
        (["laskas-extended-movement"], "laskas-time-scale"),
        (["laskas-leader-casualties"], "laskas-four-dice"),
        (["laskas-igo-ugo", "excess-initiative"], "excess-initiative"),
        (["excess-initiative", "laskas"], "laskas-igo-ugo"),
    ],
)
def test_a_missing_or_conflicting_switch_is_refused_by_name(rules, named):
    with pytest.raises(BadInput, match=named):
        hexside.new_game(SIEGE, rules, 1)


LASKAS = (
    "time-scale igo-ugo opportunity-fire extended-movement four-dice step-losses leader-casualties "
    "tank-leaders assault burst"
)


@pytest.mark.parametrize(
    ("preset", "switches"),
    [
        ("isolation", {"local-isolation", "strategic-isolation"}),
        ("mccord", {"high-profile", "forced-march", "ammo-limits", "artillery-spotting"}),
        ("laskas", {f"laskas-{name}" for name in LASKAS.split()}),
    ],
)
def test_a_preset_is_its_articles_switches(preset, switches):
    assert set(hexside.new_game(SIEGE, [preset], 1).view(None)["rules"]) == switches
