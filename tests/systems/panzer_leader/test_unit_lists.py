"""The unit lists as written, against what the 1940 article prints."""

import re
import tomllib
from collections import Counter

import pytest

from hexside import catalog


def nations_of(system):
    path = catalog.LIBRARY / "units" / f"{system}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))["nations"]


NATIONS = nations_of("panzer-leader")

# The article's columns, and the flags that say the same (PL 21.7).
MODES = {"OR", "ORs", "IF", "CA", "CAs", "AA"}
LOADS = {"Lt", "Hv"}
EXPERIMENTAL = {"QM", "TUR", "FOF", "FOFc", "SSC"}

DIVISIONS = {
    ("french", "infantry-division"): {
        "Infantry Regiment": 3,
        "Anti-Tank Company": 1,
        "Light Artillery Regiment": 1,
        "Heavy Artillery Regiment": 1,
        "Infantry Reconnaissance Battalion": 1,
        "Engineer": 6,
    },
    ("french", "motorized-infantry-division"): {
        "Motorized Infantry Regiment": 3,
        "Motorized Anti-Tank Company": 1,
        "Motorized Light Artillery Regiment": 1,
        "Motorized Heavy Artillery Regiment": 1,
        "Motorized Reconnaissance Regiment": 1,
        "Motorized Engineer Company": 2,
    },
    ("french", "dlm"): {
        "DLM Armored Brigade": 1,
        "DLM Reconnaissance Regiment": 1,
        "Dragons Portés Regiment": 1,
        "Motorized Anti-Tank Regiment": 1,
        "DLM Artillery Regiment": 1,
        "Motorized Engineer Battalion": 1,
    },
    ("french", "dcr"): {
        "DCR Armored Brigade": 1,
        "DCR Motorized Infantry Battalion": 1,
        "DCR Artillery Regiment": 1,
        "Motorized Engineer Company": 1,
    },
    ("british", "infantry-division"): {
        "Infantry Brigade": 3,
        "Artillery Battalion": 3,
        "Anti-Tank Regiment": 1,
        "Anti-Aircraft Battalion": 1,
        "Engineer Battalion": 1,
    },
    ("british", "armored-division"): {
        "Cruiser Tank Brigade": 2,
        "Engineer Battalion": 1,
        "Reconnaissance Battalion": 1,
        "Mechanized Artillery Regiment": 1,
        "Mechanized Anti-Tank Regiment": 1,
        "Anti-Aircraft Regiment": 1,
        "Infantry Battalion": 1,
    },
    ("german", "infantry-division"): {
        "Infantry Regiment": 3,
        "Artillery Regiment": 1,
        "Anti-Tank Battalion": 1,
        "Engineer Battalion": 1,
    },
    ("german", "panzer-division"): {
        "Tank Brigade": 1,
        "Motorized Infantry Regiment": 1,
        "Motorized Artillery Regiment": 1,
        "Reconnaissance Battalion": 1,
        "Motorized Engineer Battalion": 1,
        "Anti-Tank Battalion": 1,
    },
    ("german", "motorized-infantry-division"): {
        "Tank Regiment": 1,
        "Motorized Infantry Regiment": 1,
        "Motorized Engineer Battalion": 1,
        "Motorized Artillery Regiment": 1,
        "Reconnaissance Battalion": 1,
        "Anti-Tank Battalion": 1,
    },
}


def flags(nation, type_):
    return set(NATIONS[nation]["units"][type_].get("flags", "").split())


def flagged(flag):
    return {(n, type_) for n in NATIONS for type_ in NATIONS[n]["units"] if flag in flags(n, type_)}


def entry(part):
    """The count, the id and the carrier, if any, of "3 rifle in truck"."""
    count, id_, carrier = re.fullmatch(r"(?:(\d+) )?(\S+)(?: in (\S+))?", part).groups()
    return int(count or 1), id_, carrier


def counters(nation, id_):
    if id_ in NATIONS[nation]["units"]:
        return [id_]
    found = []
    for count, part, carrier in map(entry, NATIONS[nation]["formations"][id_]["parts"]):
        found += count * (counters(nation, part) + ([carrier] if carrier else []))
    return found


@pytest.mark.parametrize(
    ("nation", "type_", "in_set", "facts"),
    [
        ("french", "panhard", 2, ["5 Panhard 178", "25 mm", "About 20 men"]),
        ("british", "a11", 6, ["5 A11", "5 machine guns"]),
        ("british", "a12", 3, ["5 A12", "2-pounder", "5 machine guns", "20 men"]),
        ("german", "at37", 4, ["4 anti-tank guns", "37 mm", "About 37 men"]),
        ("german", "gun88", 4, ["4 anti-tank guns", "88 mm", "111 men"]),
        ("german", "aa20", 4, ["6 anti-aircraft guns", "20 mm", "40 men"]),
    ],
)
def test_counts_and_compositions_are_the_articles(nation, type_, in_set, facts):
    unit = NATIONS[nation]["units"][type_]
    assert unit["in_set"] == in_set
    assert [fact for fact in facts if fact not in unit["composition"]] == []


@pytest.mark.parametrize(
    ("nation", "type_", "weapon", "target", "modes"),
    [
        ("french", "panhard", "H", "A", {"OR"}),
        ("british", "a11", "I", "A", {"ORs"}),
        ("british", "a12", "A", "A", {"OR"}),
        ("german", "at37", "A", "S", set()),
        ("german", "gun88", "A", "S", set()),
    ],
)
def test_classes_and_attack_modes_are_the_articles(nation, type_, weapon, target, modes):
    unit = NATIONS[nation]["units"][type_]
    assert (unit["weapon"], unit["target"], flags(nation, type_) & MODES) == (weapon, target, modes)


@pytest.mark.parametrize(
    ("nation", "type_", "marks"),
    [
        ("french", "panhard", {"TUR"}),
        ("british", "a11", {"TUR"}),
        ("german", "at37", {"Lt"}),
        ("german", "gun88", {"Hv", "FOFc"}),
    ],
)
def test_passenger_and_experimental_marks_are_the_articles(nation, type_, marks):
    assert flags(nation, type_) & (LOADS | EXPERIMENTAL) == marks


def test_a_wagon_has_no_attack():
    for nation in NATIONS:
        assert NATIONS[nation]["units"]["wagon"]["attack"] == 0
        assert not flags(nation, "wagon") & MODES


def test_a_chenillette_carries_infantry_only():
    assert flags("french", "chenillette") == {"Ci"}


def test_french_tanks_alone_are_companies_and_have_no_turret_mark():
    armour = {type_ for type_, unit in NATIONS["french"]["units"].items() if unit["target"] == "A"}
    assert flagged("x2") == {("french", type_) for type_ in armour - {"panhard", "chenillette"}}
    assert not flagged("x2") & flagged("TUR")


def test_the_a11_and_ft17_alone_climb_cheaply_and_move_two():
    assert flagged("SLOPE") == {("british", "a11"), ("french", "ft17")}
    assert {NATIONS[nation]["units"][type_]["movement"] for nation, type_ in flagged("SLOPE")} == {2}


def test_the_pz_ii_swims_and_the_pz_iii_and_iv_submerge():
    assert flagged("SWIM") == {("german", "pz2-swim")}
    assert flagged("SUB") == {("german", "pz3-sub"), ("german", "pz4-sub")}


def test_the_stuka_attacks_and_the_henschel_only_observes():
    weapons = {
        id_: {"guns", "bombs", "rockets"} & set(plane) for id_, plane in NATIONS["german"]["aircraft"].items()
    }
    assert weapons == {"stuka": {"guns", "bombs"}, "henschel": set()}


@pytest.mark.parametrize(("nation", "division"), DIVISIONS)
def test_a_division_has_the_articles_sub_units(nation, division):
    known = NATIONS[nation]["units"] | NATIONS[nation]["formations"]
    found = Counter()
    for count, id_, _ in map(entry, known[division]["parts"]):
        found[known[id_]["name"]] += count
    assert found == DIVISIONS[nation, division]


@pytest.mark.parametrize("nation", NATIONS)
def test_every_formation_comes_down_to_counters_and_two_divisions_fit_a_scenario(nation):
    units, formations = NATIONS[nation]["units"], NATIONS[nation]["formations"]
    assert not set(units) & set(formations)
    for id_ in formations:
        found = counters(nation, id_)
        assert set(found) <= set(units)
        assert 0 < len(found) <= 500


@pytest.mark.parametrize("nation", NATIONS)
def test_every_gun_of_a_formation_has_a_carrier_that_can_tow_it(nation):
    for formation in NATIONS[nation]["formations"].values():
        for _, id_, carrier in map(entry, formation["parts"]):
            if NATIONS[nation]["units"].get(id_, {}).get("moves") == "gun":
                assert carrier, formation["name"]
                assert "C" in flags(nation, carrier)


def test_panzerblitz_stacks_three_germans_or_two_soviets_and_soviets_rout_less():
    nations = nations_of("panzerblitz")
    found = {id_: (nation["stack"], nation.get("rout_modifier", 0)) for id_, nation in nations.items()}
    assert found == {"german": (3, 0), "soviet": (2, -1)}
