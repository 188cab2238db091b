"""The shipped example does just what the on-board half of `ammo-limits` does."""

import re
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from support import BRAWL, restless

import hexside
from hexside import catalog
from hexside.referee import prospects

EXAMPLE = catalog.LIBRARY / "house-rules" / "low-ammunition.toml"
GERMAN, SOVIET = 'side = "german", hex = "0503"', 'side = "soviet", hex = "0505"'
SHOTS = {
    "a stack": (
        f'hmg-1 = {{ {GERMAN} }}\ninf-1 = {{ {GERMAN}, state = "disrupted" }}\nlt-1 = {{ {GERMAN} }}\n'
        f"inf-2 = {{ {SOVIET} }}",
        "fire hmg-1 inf-1 lt-1 at 0505",
    ),
    "a gun": (f"at37-1 = {{ {GERMAN} }}\nt28-1 = {{ {SOVIET}, reduced = true }}", "shoot at37-1 at t28-1"),
    "a mortar": (f"mortar81-1 = {{ {GERMAN} }}\ninf-2 = {{ {SOVIET} }}", "bombard mortar81-1 at 0505"),
    "a loaded carrier": (
        f'spw251-1 = {{ {GERMAN} }}\ninf-1 = {{ side = "german", aboard = "spw251-1" }}\n'
        f"inf-2 = {{ {SOVIET} }}",
        "fire spw251-1 at 0505",
    ),
}


def chances(folder, shot, rules):
    pieces, order = SHOTS[shot]
    path = folder / "case.toml"
    path.write_text(f"rules = {rules}\norders = ['{order}']\n[pieces]\n{pieces}", encoding="utf-8")
    (forecast,) = prospects(path).forecasts
    return {p["id"]: {o["label"]: Fraction(o["exact"]) for o in p["outcomes"]} for p in forecast["pieces"]}


@pytest.mark.parametrize(
    "others", [[], ["laskas-burst"], ["laskas-four-dice", "laskas-step-losses"]], ids=len
)
@pytest.mark.parametrize("shot", SHOTS)
def test_the_odds_are_the_same(tmp_path, shot, others):
    ours = chances(tmp_path, shot, [EXAMPLE.as_posix(), *others])
    assert ours == chances(tmp_path, shot, ["ammo-limits", *others])
    if (shot, others) == ("a stack", []):
        assert ours["hmg-1"]["disrupted"] == ours["inf-1"]["demoralized"] == Fraction(1, 36)


@pytest.mark.parametrize(("seed", "roll", "others"), [(1, 12, []), (2, 8, []), (3, 8, ["laskas"])])
def test_whole_games_are_the_same_at_every_decision(tmp_path, seed, roll, others):
    """A lower roll brings the rule on more often. The sides have no guns off the map."""
    scenario, rule = tmp_path / "brawl.toml", tmp_path / "rule.toml"
    scenario.write_text(
        re.sub("artillery = .*", "", Path(BRAWL).read_text(encoding="utf-8")), encoding="utf-8"
    )
    rule.write_text(EXAMPLE.read_text(encoding="utf-8").replace("12", f'"{roll}.."'), encoding="utf-8")
    ours = hexside.new_game(scenario, [EXAMPLE if roll == 12 else rule, *others], seed)
    built_in = hexside.new_game(scenario, ["ammo-limits", *others], seed, {"ammo-limits.roll": roll})

    def position(game):
        actions = game.pending and [*map(str, game.pending.actions)]
        return actions, [(piece.hex, piece.condition, piece.carrier) for piece in game.core.pieces]

    random = Random(seed)
    while ours.pending:
        action = str(restless(random, ours.pending))
        ours.apply(action)
        built_in.apply(action)
        assert position(ours) == position(built_in)
    ran_low = sum(event.kind == "ammunition" for event in built_in.journal.events)
    assert sum(event.rule == "low-ammunition" for event in ours.journal.events) == ran_low > 0
    assert ours.outcome.winner == built_in.outcome.winner
