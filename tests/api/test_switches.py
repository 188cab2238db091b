"""Switches together: what is refused, what a preset is, and that any allowed pair plays."""

import pytest
from marks import mostly_long
from support import (
    BEACHHEAD,
    BLITZ,
    BRAWL,
    GRENADIER,
    LEADER,
    MELEE,
    SIEGE,
    SYSTEMS,
    play_out,
    restless,
    short_name,
    watched_game,
    with_needs,
)

import hexside
from hexside import catalog

LASKAS = [
    f"laskas-{name}"
    for name in (
        *("time-scale", "igo-ugo", "opportunity-fire", "extended-movement", "four-dice"),
        *("step-losses", "leader-casualties", "tank-leaders", "assault", "burst"),
    )
]


def rules_of(rules, scenario=BRAWL):
    return set(hexside.new_game(scenario, rules).view(None)["rules"])


def test_a_preset_is_the_switches_of_its_article():
    assert rules_of(["isolation"]) == {"local-isolation", "strategic-isolation"}
    assert rules_of(["mccord"]) == {"high-profile", "forced-march", "ammo-limits", "artillery-spotting"}
    assert rules_of(["laskas", "laskas-burst"]) == set(LASKAS)
    others = {"strategic-movement", "fog-of-war", "consolidation", "excess-initiative"}
    assert set(GRENADIER.switches) - rules_of(GRENADIER.presets) == others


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
    assert len(GRENADIER.pairs) == 20 * 19 // 2 - 2  # the other is with the rule that needs I go, you go


@pytest.mark.parametrize("first", mostly_long(GRENADIER.switches[:-1], 6))
def test_random_games_under_every_allowed_pair_end_cleanly(first):
    for seed, pair in enumerate(GRENADIER.pairs):
        if pair[0] == first:
            game = watched_game(SIEGE if seed % 3 else BRAWL, seed, restless, with_needs(pair))
            assert game.journal.events[-1].kind == "verdict"


def test_under_all_presets_no_piece_is_ever_demoralized_though_checks_fail_badly():
    """The invariants check every piece after every action."""
    games = [
        watched_game(scenario, seed, restless, GRENADIER.presets)
        for scenario in (BRAWL, SIEGE)
        for seed in range(8)
    ]
    events = [event for game in games for event in game.journal.events]
    assert sum(event.cites("laskas-step-losses") for event in events) > 50
    assert not any("demoralized" in event.text for event in events)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=short_name)
@pytest.mark.parametrize("seed", range(2))
def test_the_order_in_which_switches_are_listed_never_matters(system, seed):
    rules = list(system.most_switches)
    listings = [rules, rules[::-1], [*system.presets[::-1], *rules[::2], *rules[1::2]]]
    games = [play_out(hexside.new_game(system.crowded, listed, seed), seed) for listed in listings]
    assert games[0].record() == games[1].record() == games[2].record()


def test_each_edition_of_panzer_leader_has_its_own_switches():
    companies = {"company-dice", "chit-pull", "hesitation"}
    assert rules_of(["companies"], BEACHHEAD) == rules_of(["companies"], MELEE) == companies
    assert set(BLITZ.switches) == {*companies, "panzerblitz-assault"}  # PL 22.2
    optional = {"quick-march", "opportunity-fire", "naval-support", "turreted-afv", "field-of-fire", "smoke"}
    assert set(LEADER.switches) == {*BLITZ.switches, *optional, "1940"}


def test_a_scenarios_own_switch_is_on_whether_or_not_it_is_named():
    assert rules_of([], "1940-29") == rules_of(["1940"], "1940-29") == {"1940"}
    assert rules_of(["smoke"], "1940-29") == {"1940", "smoke"}


@pytest.mark.parametrize(
    ("scenario", "rule", "message"),
    [
        (BEACHHEAD, "chit-pull", "'chit-pull' needs 'company-dice'"),
        (MELEE, "hesitation", "'hesitation' needs 'company-dice'"),
        (BEACHHEAD, "forced-march", "no panzer-leader switch 'forced-march'"),
        (MELEE, "smoke", "no panzerblitz switch 'smoke'"),
        (BRAWL, "companies", "no panzer-grenadier switch 'companies'"),
    ],
    ids=short_name,
)
def test_a_switch_is_refused_without_what_it_needs_or_in_another_system(scenario, rule, message):
    with pytest.raises(hexside.BadInput, match=message):
        hexside.new_game(scenario, [rule])


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=short_name)
def test_a_house_rule_can_build_on_any_switch_of_ours(system):
    """The compiled build runs this too. There, a class must be marked before anyone can."""
    for ours in catalog.SYSTEMS[system.id].switches:
        house = type("House", (ours,), {"id": "house", "stage": 9, "excludes": ()})
        switches = hexside.new_game(system.crowded, [*ours.needs, house]).core.rules.switches
        assert type(switches[-1]) is house and switches[-1].title == ours.title
