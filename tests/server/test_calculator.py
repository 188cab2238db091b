"""The figures expected here are worked out by hand from the manual, the charts and the unit lists."""

from copy import deepcopy
from typing import Any

import pytest
from fastapi.testclient import TestClient

from hexside.server.calculator.forms import form_of, umpire_of

GRENADIER, LEADER, BLITZ = "panzer-grenadier", "panzer-leader", "panzerblitz"


def unit(type_: str, **values: object) -> dict[str, Any]:
    return {"type": type_, "values": values}


def question(system, attack, firers, targets, rules=(), rolls=(), choices=(), **values) -> dict[str, Any]:
    return {
        "attack": attack,
        "attacker": "german",
        "defender": "french" if system == LEADER else "soviet",
        "firers": [unit(each) if isinstance(each, str) else each for each in firers],
        "targets": [unit(each) if isinstance(each, str) else each for each in targets],
        "values": values,
        "rules": list(rules),
        "rolls": [{"purpose": purpose, "faces": faces} for purpose, *faces in rolls],
        "choices": list(choices),
    }


@pytest.fixture
def ask(client: TestClient):
    def asked(system: str, *arguments: Any, **keys: Any) -> dict[str, Any]:
        response = client.post(f"/api/calculator/{system}", json=question(system, *arguments, **keys))
        assert response.status_code == 200, response.text
        return response.json()

    return asked


def reading(answer: dict[str, Any]) -> tuple[str, list[int]]:
    """The first chart's marked column, and the modifiers in rising order."""
    assert answer["refusal"] is None
    forecast = next(forecast for forecast in answer["forecasts"] if forecast["chart"])
    chart = forecast["chart"]
    columns = " ".join(chart["columns"][column] for column in chart["marked"])
    return columns, sorted(modifier["value"] for modifier in forecast["modifiers"])


def fates(answer: dict[str, Any]) -> dict[str, str]:
    assert (answer["refusal"], answer["roll"], answer["choice"]) == (None, None, None)
    return {piece["name"]: piece["fate"] for piece in answer["changed"]}


TWO_HEXES = ["hmg", "lt", unit("inf", stand="second")]
DUG_IN = [unit("inf", dug_in=True)]
RIDING = ["truck", unit("rifle", aboard=True)]

READINGS = [
    # HMG 9, INF 5 and the leader's 1 reach the 11 column.
    (GRENADIER, "direct", TWO_HEXES, ["inf"], {}, "11", []),
    (GRENADIER, "direct", ["hmg"], ["inf"], {"range": 1, "light": "1"}, "11", [-1, 2]),
    (GRENADIER, "direct", [unit("hmg", reduced=True, state="disrupted")], ["inf"], {}, "2", []),
    # 10.3: a net shift of -4 is held to -2.
    (GRENADIER, "direct", ["hmg"], DUG_IN, {"range": 3, "terrain": "woods"}, "2", [-2, -1, -1]),
    (GRENADIER, "direct", ["hmg"], ["inf"], {"hill": "target"}, "4", [-1]),
    (GRENADIER, "direct", ["hmg"], ["inf"], {"hill": "both"}, "7", []),
    (GRENADIER, "direct", ["hmg"], ["inf"], {"terrain": "town", "entrenched": True}, "2", [-2]),
    (GRENADIER, "opportunity", ["hmg"], ["inf"], {}, "11", [1]),
    (GRENADIER, "opportunity", ["hmg"], ["inf"], {"rules": ["forced-march"]}, "16", [1, 1]),
    (GRENADIER, "bombardment", ["mortar81"], ["inf"], {"terrain": "town"}, "3", [-2]),
    (GRENADIER, "bombardment", ["mortar81"], ["inf"], {"spotter": "firers"}, "12", [1]),
    (GRENADIER, "bombardment", ["oba", unit("oba", strength=12)], ["inf"], {"smoke": True}, "16", [-1]),
    # Strength 6 against armour 5; beyond its range of 8 it is halved.
    (GRENADIER, "anti-tank", ["pz4f2"], ["t34"], {"crossfire": True, "moving": True}, "roll +2", [-5, -1, 2]),
    (GRENADIER, "anti-tank", ["pz4f2"], ["t34"], {"range": 9}, "roll -2", [-5]),
    (GRENADIER, "assault", ["inf", "eng", "lt"], ["inf"], {"terrain": "town"}, "9", [-2, 1, 1]),
    (GRENADIER, "assault", ["inf", "inf"], ["inf"], {"river": True, "morale": "7/6"}, "5", [-2, 1]),
    # 15.4: 4 and the leader's 1, with a column each for him and for the charge.
    (GRENADIER, "charge", ["cav", "cav-lt"], ["inf"], {}, "13", [1, 1]),
    (GRENADIER, "air", ["dive-bomber"], ["inf"], {"terrain": "woods"}, "11", [-2]),
    (GRENADIER, "air", [unit("ground-attack", anti_tank=True)], ["t26"], {}, "roll +2", [-1]),
    # Pz III: 6, class A, range 2. Char B1: defence 6. French rifles: 5.
    (LEADER, "direct", ["pz3", unit("pz3", range=1)], ["b1"], {"terrain": "woods"}, "3-1", [1]),
    (LEADER, "direct", ["pz3"], ["b1"], {"height": "slope"}, "1-2", []),
    (LEADER, "direct", [unit("pz3", hilltop=True), "pz3"], ["b1"], {"height": "hilltop"}, "1-1", []),
    (LEADER, "direct", ["pz3"], ["b1", unit("rifle", aimed_at=False)], {}, "1-1", []),
    (LEADER, "direct", ["rifle"], RIDING, {}, "2-1", []),
    # 40 is shared between two counters: 20 to 5.
    (LEADER, "indirect", [unit("how105", range=20)], ["rifle", "b1"], {}, "4-1", []),
    (LEADER, "assault", ["rifle", "engineer"], ["rifle"], {}, "2-1", [-2, 1]),
    (LEADER, "assault", ["rifle", unit("engineer", stand=2)], ["rifle"], {}, "1-1", [-2]),
    (LEADER, "overrun", ["pz3", "pz3"], [unit("rifle", dispersed=True)], {}, "3-1", [-2, -1, 1]),
    # PL 26, examples 28 and 31. On a quick march the rifles defend with 2½.
    (LEADER, "air", ["stuka", "stuka"], ["b1"], {}, "3-1", []),
    (LEADER, "air", [unit("stuka", weapon="guns")], ["truck"], {"terrain": "woods"}, "1-1", [1]),
    (LEADER, "opportunity", [unit("gun88", range=7)], ["s35"], {}, "4-1", []),
    (LEADER, "opportunity", ["hmg"], ["rifle"], {"rules": ["quick-march"]}, "2-1", []),
    # Pz IVh: 14, class A, range 8. T-34c: defence 9.
    (BLITZ, "direct", [unit("pz4h", range=4)], ["t34c"], {}, "3-1", []),
    (BLITZ, "direct", [unit("pz4h", range=5)], ["t34c"], {}, "1-1", []),
    # PL 22.17: fire through a command post is not halved for height. 3 to 8.
    (BLITZ, "indirect", [unit("mortar81", range=8)], ["engineer"], {"height": "slope"}, "1-3", []),
]

REFUSALS = [
    (GRENADIER, "direct", ["inf"], ["inf"], {"range": 4}, "7.2"),
    (GRENADIER, "direct", ["hmg"], ["inf"], {"range": 4, "terrain": "woods"}, "8.2"),
    (GRENADIER, "direct", ["hmg"], ["inf"], {"light": "1"}, "5.5"),
    (GRENADIER, "direct", ["inf"] * 4, ["inf"], {}, "4.1"),
    (GRENADIER, "opportunity", ["inf"], ["inf", "lt"], {"range": 4, "rules": ["forced-march"]}, "7.2"),
    (GRENADIER, "anti-tank", ["pz4f2"], ["inf"], {}, "11.1"),
    (GRENADIER, "assault", [unit("inf", state="disrupted")], ["inf"], {}, "12.13"),
    (GRENADIER, "charge", ["cav"], ["inf"], {"terrain": "woods"}, "15.4"),
    (LEADER, "direct", ["rifle"], ["b1"], {}, "PL 10.4"),
    (LEADER, "air", [unit("stuka", weapon="guns")], ["b1"], {}, "PL 10.4"),
    (LEADER, "opportunity", ["hmg"], ["at47"], {}, "PL 2.5"),
    (LEADER, "indirect", [unit("mortar81", range=13)], ["rifle"], {}, "PL 11.1"),
    (LEADER, "overrun", ["pz3"], ["rifle"], {"terrain": "woods"}, "PL 13.2"),
]


def test_attacks_are_read_on_the_column_that_the_rules_give(ask) -> None:
    for system, attack, firers, targets, values, column, modifiers in READINGS:
        assert reading(ask(system, attack, firers, targets, **values)) == (column, modifiers), (
            attack,
            values,
        )


def test_a_refusal_names_its_rule(ask) -> None:
    for system, attack, firers, targets, values, rule in REFUSALS:
        refusal = ask(system, attack, firers, targets, **values)["refusal"]
        assert refusal["rule"] == rule, refusal
        assert "calculator" not in refusal["reason"]


def test_the_chances_are_exact(ask) -> None:
    (forecast,) = ask(GRENADIER, "direct", ["inf"], ["inf"])["forecasts"]
    # Column 4: X on a 2, M2 on 3 and 12, M1 on 11, M on 4 and 10.
    expected = {"no effect": "2/3", "M": "1/6", "M1": "1/18", "M2": "1/12", "X": "1/36"}
    assert {chance["label"]: chance["exact"] for chance in forecast["results"]} == expected
    assert forecast["title"].endswith("at the target hex")


def test_each_roll_and_choice_is_asked_for_in_turn(ask) -> None:
    attack = (GRENADIER, "direct", ["hmg"], ["inf", "smg", unit("capt", morale_bonus=1, nearby=True)])
    first = ask(*attack)["roll"]
    assert (first["purpose"], [sum(faces) for faces in first["totals"]]) == ("direct-fire", [*range(2, 13)])
    rolls = [("direct-fire", 1, 1)]  # an X on column 7
    assert set(ask(*attack, rolls=rolls)["choice"]["options"]) == {"lose inf-1", "lose smg-1"}
    assert ask(*attack, rolls=rolls, choices=["lose smg-1"])["roll"]["who"] == "Soviet INF 1"
    # 7 and 2 for M2, with the captain's help: the reduced SMG fails against 8, and the INF passes against 9.
    rolls += [("morale", 3, 4)] * 2
    assert fates(ask(*attack, rolls=rolls, choices=["lose smg-1"])) == {
        "Soviet SMG 1": "reduced and disrupted"
    }


def test_dug_in_defenders_fire_first(ask) -> None:
    assert ask(GRENADIER, "assault", ["inf"], ["inf"])["roll"]["who"] == "German"
    assert ask(GRENADIER, "assault", ["inf"], DUG_IN)["roll"]["who"] == "Soviet"


def test_a_burst_reads_each_die(ask) -> None:
    attack = (GRENADIER, "anti-tank", ["pz4f2"], ["t34"], ["laskas-burst"])
    assert ask(*attack)["roll"]["totals"] == []
    assert fates(ask(*attack, rolls=[("anti-tank", 2, 4)])) == {}
    assert "again" in ask(*attack, rolls=[("anti-tank", 3, 3)])["choice"]["options"]


def test_a_second_dispersal_destroys(ask) -> None:
    for dispersed, die, fate in ((False, 1, "dispersed"), (True, 2, "eliminated")):  # DD at 1-1
        answer = ask(LEADER, "direct", ["pz3"], [unit("b1", dispersed=dispersed)], rolls=[("attack", die)])
        assert fates(answer) == {"French Char B1 bis #1": fate}


def test_unobserved_fire_scatters(ask) -> None:
    attack = (LEADER, "indirect", [unit("how105", range=20)], ["rifle"])
    assert ask(*attack, unobserved=True, rolls=[("scatter", 2)])["roll"]["purpose"] == "attack"
    assert fates(ask(*attack, unobserved=True, rolls=[("scatter", 3), ("scatter", 1)])) == {}


def test_an_accurate_six_counts_as_a_one(ask) -> None:
    rolls = [("attack", 6), ("rout", 1), ("accuracy", 5)]
    for quality, expected in ((4, {}), (5, {"French Char B1 bis #1": "dispersed"})):
        answer = ask(LEADER, "direct", ["pz3"], ["b1"], ["company-dice"], rolls, own_quality=quality)
        assert fates(answer) == expected


def test_mines_roll_a_die_a_point_and_one_fewer_against_engineers(ask) -> None:
    rolls = [("mines", 6), ("mines", 4)]
    assert fates(ask(GRENADIER, "mines", [], ["inf"], rolls=rolls, mines=2)) == {"Soviet INF 1": "reduced"}
    assert fates(ask(GRENADIER, "mines", [], ["eng"], rolls=rolls[1:], mines=2)) == {}


def test_a_gun_and_a_hill_each_hinder_an_aircrafts_search(client: TestClient) -> None:
    asked = question(GRENADIER, "air", ["fighter"], ["inf"], flak=True, uphill=True)
    armies = {"attacker": "soviet", "defender": "german"}
    search = client.post(f"/api/calculator/{GRENADIER}", json=asked | armies).json()["forecasts"][0]
    assert search["results"][0]["exact"] == "1/3"  # 3 or more, with 2 off the die


def test_anti_aircraft_fire_drives_a_plane_off(client: TestClient) -> None:
    """PL 26, example 27."""
    asked = question(LEADER, "flak", [unit("aa40", range=6), unit("aa40", range=7)], ["stuka"])
    asked |= {"attacker": "british", "defender": "german"}
    first = client.post(f"/api/calculator/{LEADER}", json=asked).json()
    assert (reading(first), first["roll"]["who"]) == (("21-26", []), "against German Stuka 1")
    asked["rolls"] = [{"purpose": "anti-aircraft", "faces": [3]}]
    assert fates(client.post(f"/api/calculator/{LEADER}", json=asked).json()) == {
        "German Stuka 1": "driven off"
    }


def test_the_form_follows_an_owners_charts_and_units() -> None:
    form = form_of(GRENADIER)
    charts, units = deepcopy(form.charts), deepcopy(form.units)
    charts["terrain"]["orchard"], charts["anti_aircraft_range"] = {"costs": [1, 3, 2]}, 5
    units["nations"]["german"]["units"]["how105"]["bombard"] = "16-55"
    units["nations"]["german"]["leaders"].append("13-3-0")
    kinds = umpire_of(GRENADIER).calculator.attacks(charts, units)
    entries = {entry.id: entry for kind in kinds for entry in kind.entries}
    assert "orchard" in entries["terrain"].choices
    assert (entries["range"].most, entries["flak"].label) == (55, "Anti-aircraft gun within 5 hexes")
    leader = {entry.id: entry.most for entry in kinds[0].firers.entries}
    assert (leader["morale"], leader["fire_bonus"]) == (13, 3)


def test_bad_input_is_refused_in_words(client: TestClient) -> None:
    sound = question(GRENADIER, "direct", ["inf"], ["inf"])
    for change, words in (
        ({"attack": "bayonet"}, "no attack 'bayonet'"),
        ({"defender": "german"}, "different armies"),
        ({"firers": [unit("../units.toml")]}, "no German unit"),
        ({"firers": []}, "one at least"),
        ({"firers": [unit("fighter")]}, "no German unit"),
        ({"attack": "opportunity", "targets": [unit("lt", nearby=True)]}, "enters the hex"),
        ({"attack": "air", "firers": [unit("fighter")], "values": {"flak": True}}, "no anti-aircraft gun"),
        ({"targets": [unit("oba")]}, "no Soviet unit"),
        ({"targets": [unit("inf")] * 7}, "6 at most"),
        ({"targets": [unit("lt")] * 3}, "2 leaders"),
        ({"targets": [unit("inf", aboard=True)]}, "after its carrier"),
        ({"values": {"range": 41}}, "from 1 to 40"),
        ({"values": {"range": True}}, "from 1 to 40"),
        ({"values": {"units": "mine.toml"}}, "no entry 'units'"),
        ({"map": "mine.toml"}, "map"),
        ({"rules": ["fog-of-war"]}, "no switch"),
        ({"rolls": [{"purpose": "direct-fire", "faces": [7, 1]}]}, "roll 1 is not"),
        ({"rolls": [{"purpose": "direct-fire", "faces": [3, 4]}] * 2}, "roll 2 is not"),
        ({"rolls": [{"purpose": "direct-fire", "faces": [3, 4]}], "choices": ["again"]}, "more choices"),
    ):
        response = client.post(f"/api/calculator/{GRENADIER}", json=sound | change)
        assert (response.status_code, words in response.json()["reason"]) == (400, True), response.text
    assert client.get("/api/calculator/chess").status_code == 404


@pytest.mark.parametrize("system", [GRENADIER, LEADER, BLITZ])
def test_the_form_draws_every_counter_and_names_every_switch(client: TestClient, system: str) -> None:
    form = client.get(f"/api/calculator/{system}").json()
    assert all(unit["name"] in unit["art"] for army in form["armies"] for unit in army["units"])
    assert ("air" in [attack["id"] for attack in form["attacks"]]) == (system != BLITZ)  # PL 22.2
    offered = {id_ for attack in form["attacks"] for id_ in attack["switches"]}
    assert offered == {switch["id"] for switch in form["switches"]}
