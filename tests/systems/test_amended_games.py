"""Whole games in which an umpire meddles: the invariants hold, checkpoints resume, and computers play on."""

import pytest
from amending import UmpiredGame, form
from support import BEACHHEAD, BRAWL, MELEE, SIEGE, short_name

from hexside import catalog

END = 999


@pytest.mark.parametrize("seed", [0, 1, 2])  # no switches, every preset, and a mixture
@pytest.mark.parametrize("scenario", [SIEGE, BEACHHEAD, MELEE, "first-contact"], ids=short_name)
def test_random_changes_keep_the_invariants_and_doctrine_plays_on(scenario, seed):
    umpired = UmpiredGame(scenario, seed).play(4, 0.6).play(END, 0.02, "doctrine")
    assert len(umpired.changes) > 5 and umpired.game.outcome is not None
    assert form(umpired.game, 0)["closed"] == "the game is over"


@pytest.mark.parametrize("scenario", [SIEGE, BEACHHEAD], ids=short_name)
def test_search_plays_on_with_added_pieces(scenario):
    umpired = UmpiredGame(scenario, 8).play(3, 0.8)
    assert umpired.game.core.situation.added
    game, player = umpired.game, catalog.player("search:1", umpired.game.scenario.system, 1)
    side = game.pending.side
    for _ in range(6):
        mine = game.pending.side == side
        umpired.watcher.check(game.apply(game.answer(player) if mine else game.pending.actions[-1]))


@pytest.mark.parametrize("scenario", [BRAWL, MELEE], ids=short_name)
def test_a_game_ends_when_every_piece_of_a_side_has_been_removed(scenario):
    umpired = UmpiredGame(scenario, 0).play(1, 0)
    game = umpired.game
    while left := [p["id"] for p in form(game, 0)["pieces"] if p["side"] == game.sides[0] and p["in_play"]]:
        while form(game, 0)["closed"]:
            game.apply(game.pending.actions[0])
        assert umpired.propose(0, f"remove {left[0]}")
    assert umpired.play(END, 0, "doctrine").game.outcome is not None
