"""Both systems on four lettered boards with their odd columns low, three of them turned."""

import json
import re

import numpy as np
import pytest
from invariants import watch
from joined import DATA, JOINED
from support import restless, system_of, watched_game

import hexside
from hexside import catalog, rl
from hexside.api import interjections, verify
from hexside.referee.hearing import hear
from hexside.reports.after_action import after_action_html

scenarios = pytest.mark.parametrize("scenario", JOINED.values(), ids=JOINED)
_MISCASED = re.compile(r"\b(?:[a-d]-[a-iA-I]|[A-D]-[a-i])\d\b")


@scenarios
def test_the_computer_plays_a_whole_game_by_orders_in_small_letters(scenario, tmp_path):
    game = hexside.new_game(scenario, seed=1)
    players = {side: catalog.player("doctrine", game.scenario.system, 1) for side in game.sides}
    watcher = watch(game)
    while game.pending:
        watcher.check(game.apply(game.answer(players[game.pending.side]).lower()))
    assert {"step", "attack"} <= {event.kind for event in game.journal.events}
    assert not _MISCASED.search(json.dumps([game.log(None), game.view(None)]))
    game.save(tmp_path / "game.json")
    assert verify(tmp_path / "game.json").digest() == game.digest()
    assert re.search(r"[A-D]-[A-I]\d", after_action_html(game))


@scenarios
def test_a_random_game_with_most_switches_keeps_the_invariants(scenario):
    game = watched_game(scenario, 2, restless, system_of(scenario).most_switches)
    assert not _MISCASED.search(json.dumps(game.log(None)))


def case(folder, text):
    boards = [{"map": str(DATA / f"board-{letter}.toml")} for letter in "ab"]
    entries = ", ".join(f"{{ map = {json.dumps(board['map'])} }}" for board in boards)
    (folder / "case.toml").write_text(f"map = {{ boards = [{entries}] }}\n{text}", encoding="utf-8")
    return hear(folder / "case.toml")


@pytest.mark.parametrize(("system", "unit"), [("panzer-grenadier", "inf-2"), ("panzer-leader", "rifle-2")])
def test_an_order_takes_any_name_of_a_hex(tmp_path, system, unit):
    hearing = case(
        tmp_path,
        f"""system = "{system}"
        pieces.{unit} = {{ side = "german", hex = "a-h-4" }}
        orders = [
            "move {unit} to I3",
            "move {unit} to b-z9",
            {{ order = "Move {unit.upper()} to b-a-3", pieces.{unit}.hex = "B-A3" }},
        ]""",
    )
    unnamed, absent, moved = hearing.rulings
    assert "did you mean 'A-I3' or 'B-I3'?" in unnamed.refusal["reason"]
    assert "B-Z9 is not a hex of this map" in absent.refusal["reason"]
    assert (moved.refusal, moved.misses, hearing.pieces[0]["hex"]) == (None, [], "A-I3")


def test_a_piece_whose_id_could_be_a_hex_is_the_piece(tmp_path):
    (tmp_path / "case.toml").write_text(
        """map = { columns = 30, rows = 5, names = "letters" }
        pieces.aa-1 = { side = "german", type = "inf", hex = "AA-1" }
        orders = ["move aa-1 to aa-2"]""",
        encoding="utf-8",
    )
    assert hear(tmp_path / "case.toml").pieces[0]["hex"] == "AA2"


@scenarios
def test_the_umpire_takes_any_name_of_a_hex(scenario):
    game = hexside.new_game(scenario, seed=1)
    player = catalog.player("idle", game.scenario.system, 1)
    while not game.core.turn:
        game.apply(game.answer(player))
    unit = "inf-1" if "inf-1" in game.scenario.piece_ids else "rifle-1"
    interjections.play(game, f"!umpire german move {unit} to c-h-6")
    assert next(p["hex"] for p in game.view("german")["pieces"] if p["id"] == unit) == "A-B6"


def test_an_observation_has_nothing_below_the_short_columns():
    env = rl.env(JOINED["leader"], render_mode="ansi")
    env.reset(seed=1)
    planes = env.unpack(env.observe(env.agent_selection)["observation"])["hexes"]
    on_map, town = (planes[env.features["hexes"].index(name)] for name in ("on map", "terrain town"))
    assert on_map[:, :-1].all() and on_map[:, -1].tolist() == [column % 2 for column in range(17)]
    assert [4, 2] in np.argwhere(town).tolist()  # A-E3
    assert "A-A1 is at the top left, and D-A1 at the bottom right" in env.render()
