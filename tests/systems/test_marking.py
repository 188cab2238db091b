"""An umpire lays and clears markers."""

import pytest
from support import position

import hexside

GRENADIER = """
[map]
terrain = { town = "0707" }
rivers = [{ path = "0901 0902 0903" }]
[pieces]
inf-1 = { side = "german", hex = "0303", dug_in = true }
inf-2 = { side = "soviet", hex = "0306" }
"""
LEADER = """
system = "panzer-leader"
[map]
terrain = { town = "0707", sea = "0112..1212" }
[pieces]
rifle-1 = { side = "german", hex = "0303" }
rifle-2 = { side = "french", hex = "0305" }
"""


def amend(game, *texts):
    for text in texts:
        game.box.system.amend(game.core, 0, text)


def markers(game):
    return [(marker["kind"], marker["hex"], marker["text"]) for marker in game.view(None)["markers"]]


@pytest.mark.parametrize(
    ("field", "marker", "hex_"),
    [(GRENADIER, marker, "0707") for marker in ("smoke", "entrenchment", "minefield 2", "wreck")]
    + [(LEADER, marker, "0505") for marker in ("smoke", "minefield", "block", "wreck")],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_marker_is_laid_for_all_to_see_and_cleared_without_trace(tmp_path, field, marker, hex_):
    game = position(tmp_path, field)
    before, (kind, _, strength) = game.digest(), marker.partition(" ")
    amend(game, f"lay {marker} at {hex_}")
    assert markers(game) == [(kind, hex_, strength)]
    amend(game, f"clear {kind} at {hex_}")
    assert (game.digest(), markers(game)) == (before, [])


@pytest.mark.parametrize(
    ("field", "changes", "cause"),
    [
        (GRENADIER, ["lay minefield at 0505"], "a strength of 1 to 3"),
        (GRENADIER, ["lay smoke 2 at 0505"], "no strength"),
        (GRENADIER, ["lay entrenchment at 0902"], "in a river"),
        (GRENADIER, ["lay wreck at 0505"], "in a town or on a bridge"),
        (GRENADIER, ["lay smoke at 0505"] * 2, "there already"),
        (GRENADIER, ["lay block at 0505"], "marker"),
        (LEADER, ["clear block at 0505"], "not there"),
        (LEADER, ["lay minefield at 0707"], "that terrain"),
        (LEADER, ["lay wreck at 0505"] * 4, "the 3 that are there"),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_marker_that_the_rules_have_no_place_for_is_refused(tmp_path, field, changes, cause):
    game = position(tmp_path, field)
    amend(game, *changes[:-1])
    with pytest.raises(hexside.IllegalAction, match=cause):
        amend(game, changes[-1])


def test_an_entrenchment_takes_the_place_of_digging_in(tmp_path):
    game = position(tmp_path, GRENADIER)
    amend(game, "lay entrenchment at 0303")
    assert not game.core.pieces[0].dug_in  # 16.2
