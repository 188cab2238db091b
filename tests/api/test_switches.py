"""Switches together: what is refused, what a preset is, and that any allowed pair plays."""

import pytest
from support import (
    BRAWL,
    MOST_SWITCHES,
    PAIRS,
    PRESETS,
    SIEGE,
    SWITCHES,
    play_out,
    restless,
    watched_game,
    with_needs,
)

import hexside

LASKAS = [
    f"laskas-{name}"
    for name in (
        *("time-scale", "igo-ugo", "opportunity-fire", "extended-movement", "four-dice"),
        *("step-losses", "leader-casualties", "tank-leaders", "assault", "burst"),
    )
]


def rules_of(rules):
    return set(hexside.new_game(BRAWL, rules).view(None)["rules"])


def test_a_preset_is_the_switches_of_its_article():
    assert rules_of(["isolation"]) == {"local-isolation", "strategic-isolation"}
    assert rules_of(["mccord"]) == {"high-profile", "forced-march", "ammo-limits", "artillery-spotting"}
    assert rules_of(["laskas", "laskas-burst"]) == set(LASKAS)
    others = {"strategic-movement", "fog-of-war", "consolidation", "excess-initiative"}
    assert set(SWITCHES) - rules_of(PRESETS) == others


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (["laskas-opportunity-fire"], "'laskas-opportunity-fire' needs 'laskas-igo-ugo'"),
        (["laskas-extended-movement"], "'laskas-extended-movement' needs 'laskas-time-scale'"),
        (["laskas-leader-casualties"], "'laskas-leader-casualties' needs 'laskas-four-dice'"),
        (["laskas-igo-ugo", "excess-initiative"], "'excess-initiative' and 'laskas-igo-ugo' cannot"),
        (["excess-initiative", "laskas"], "'excess-initiative' and 'laskas-igo-ugo' cannot"),
        (["macord"], "no panzer-grenadier switch 'macord'; did you mean 'mccord'"),
    ],
)
def test_a_missing_or_conflicting_switch_is_refused_by_name(rules, message):
    with pytest.raises(hexside.BadInput, match=message):
        hexside.new_game(BRAWL, rules)


def test_only_excess_initiative_with_i_go_you_go_is_barred():
    assert len(PAIRS) == 20 * 19 // 2 - 2  # the other is with the rule that needs I go, you go


@pytest.mark.parametrize("first", SWITCHES[:-1])
def test_random_games_under_every_allowed_pair_end_cleanly(first):
    for seed, pair in enumerate(PAIRS):
        if pair[0] == first:
            game = watched_game(SIEGE if seed % 3 else BRAWL, seed, restless, with_needs(pair))
            assert game.journal.events[-1].kind == "verdict"


def test_under_all_presets_no_piece_is_ever_demoralized_though_checks_fail_badly():
    """The invariants check every piece after every action."""
    games = [
        watched_game(scenario, seed, restless, PRESETS) for scenario in (BRAWL, SIEGE) for seed in range(8)
    ]
    events = [event for game in games for event in game.journal.events]
    assert sum(event.cites("laskas-step-losses") for event in events) > 50
    assert not any("demoralized" in event.text for event in events)


@pytest.mark.parametrize("seed", range(3))
def test_the_order_in_which_switches_are_listed_never_matters(seed):
    rules = list(MOST_SWITCHES)
    listings = [rules, rules[::-1], [*PRESETS[::-1], *rules[::2], *rules[1::2]]]
    records = [play_out(hexside.new_game(SIEGE, listed, seed), seed).record() for listed in listings]
    assert records[0] == records[1] == records[2]
