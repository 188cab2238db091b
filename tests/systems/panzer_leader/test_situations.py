"""What the 1940 article's stories name is in the situations."""

from collections import Counter

import pytest

from hexside import catalog


def situation(number):
    return catalog.open_box(f"1940-{number}").blueprint().situation


def counters(told, side):
    return [c for c in told.counters if told.scenario.side_ids[c.side] == side]


def places(told):
    return {place.name: place.hexes for place in told.scenario.map.places}


@pytest.mark.parametrize("number", range(21, 31))
def test_each_says_that_it_is_a_reconstruction_and_has_companies_and_graded_victories(number):
    told = situation(number)
    assert "reconstruction" in told.scenario.briefing
    assert {company.side for company in told.companies} == {0, 1}
    for side in told.scenario.side_ids:
        grades = {v.outcome.grade for v in told.scenario.verdicts if v.outcome.winner == side}
        assert grades == {"marginal", "tactical", "decisive"}


@pytest.mark.parametrize("number", [21, 22, 23, 25, 26, 27])
def test_french_tank_companies_are_a_grade_below_the_german_ones(number):
    told = situation(number)
    tanks = [c for c in told.counters if c.kind.symbol.endswith("-tank") and c.company >= 0]
    french, german = (
        [told.companies[c.company].quality for c in tanks if c.nation.id == nation]
        for nation in ("french", "german")
    )
    assert max(french) < min(german)


def test_at_sedan_the_french_attack_a_bridgehead_that_german_tanks_are_crossing_into():
    told = situation(22)
    assert [c for c in counters(told, "german") if c.kind.sort == "bridge"]
    assert any(told.groups[c.group].turn for c in counters(told, "german") if c.kind.armoured)
    assert "fcm36" in {c.kind.id for c in counters(told, "french")}


def test_stonne_is_fought_for():
    told = situation(23)
    assert any(o.flagged and set(o.hexes) <= set(places(told)["Stonne"]) for o in told.scenario.objectives)


def test_arras_has_74_infantry_tanks_at_five_a_counter_and_the_german_tanks_come_late():
    told = situation(27)
    british = Counter(c.kind.id for c in counters(told, "british"))
    assert british["a11"] + british["a12"] == round(74 / 5)
    tanks = [c for c in counters(told, "german") if c.kind.symbol.endswith("-tank")]
    assert tanks and all(told.groups[c.group].turn > told.scenario.turns // 3 for c in tanks)


def test_the_tanks_of_calais_escape_along_the_beach():
    told = situation(28)
    force = told.forces[told.scenario.side_ids.index("british")]
    assert any(told.ground.beach[hex_] for hex_ in force.exits)
    leaving = [c for c in counters(told, "british") if c.kind.id in force.may_exit]
    assert leaving and all(c.kind.armoured for c in leaving)


def test_at_givenchy_german_infantry_holds_the_far_side_of_a_canal():
    told = situation(29)
    assert any("Canal" in river.name for river in told.scenario.map.rivers)
    assert [c for c in counters(told, "german") if c.kind.sort == "bridge"]
    zones = [told.groups[c.group].hexes for c in counters(told, "german") if c.kind.infantry]
    assert any(set(places(told)["Givenchy"]) <= set(zone) for zone in zones)
