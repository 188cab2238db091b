"""The chances that a preview shows, against a count over every roll of the real dice."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest
from support import position

import hexside
from hexside.systems.panzer_leader.rules.pieces import ELIMINATED, EXITED


def case(german, enemy, rest="", system="panzer-leader"):
    """Each piece is `ID FACTS`, where a hex's name stands for `hex = NAME`. All can join a company."""
    lines = [f'system = "{system}"', rest, "companies = { a.quality = 4, b.quality = 1, c.quality = 3 }"]
    for side, pieces in (("german", german), ("soviet" if system == "panzerblitz" else "french", enemy)):
        for id_, *facts in map(str.split, pieces):
            told = [f'hex = "{f}"' if f.isdigit() else f if "=" in f else f"{f} = true" for f in facts]
            lines.append(f'pieces.{id_} = {{ side = "{side}", {", ".join(told)} }}')
    return "\n".join(lines) + "\n"


TOWN = 'map.terrain.town = "0505"'
SEA = 'turn = 2\nmap.terrain = { sea = "0505", beach = "0504" }'
A, B, C = (f'company="{id_}"' for id_ in "abc")
PZ3, S35 = f"pz3-1 0504 {A}", f"s35-1 0505 {C}"
ATTACKS = {
    "direct": (case([PZ3], [S35]), "fire pz3-1 at s35-1"),
    "dispersed already": (case([PZ3], [f"{S35} dispersed"]), "fire pz3-1 at s35-1"),
    "a mixed group in a town": (
        case([PZ3, "gun88-1 0502"], [f"{S35} dispersed", f"rifle-1 0505 {B}"], TOWN),
        "fire pz3-1 gun88-1 at 0505",
    ),
    "a loaded truck": (
        case([f"rifle-1 0504 {A}"], [f"truck-1 0505 {C}", f'at47-1 aboard="truck-1" {C}']),
        "fire rifle-1 at 0505",
    ),
    "a fortification": (
        case(
            ["gun88-1 0502"],
            ["fort-1 0505 defence=15", f"rifle-1 0505 inside {C}", "hmg-1 0505 inside dispersed"],
        ),
        "fire gun88-1 at 0505",
    ),
    "a company that breaks up": (
        case([PZ3], [f"s35-1 0505 {B}", f"s35-2 0909 {B}"]),
        "fire pz3-1 at s35-1",
    ),
    "overrun": (
        case([f"pz2-1 0503 {A}"], [f"rifle-1 0505 {C}", "at47-1 0505 dispersed"]),
        "overrun pz2-1 at 0505",
    ),
    "assault": (
        case([f"rifle-1 0504 {A}", "engineer-1 0504"], [S35, "rifle-2 0505"], TOWN),
        "assault rifle-1 engineer-1 into 0505",
    ),
    "barrage": (case(['how75-1 0515 plotted="0505"'], [S35, "rifle-1 0505"]), "barrage 0505"),
    "scatter": (
        case(['how75-1 0515 plotted="0505" observers=[]', "rifle-2 0504"], [S35, "rifle-1 0506"]),
        "barrage 0505",
    ),
    "bombs": (case(["stuka-1 0504 aircraft"], [S35]), "strike stuka-1 at s35-1 with bombs"),
    "a temporary bridge": (
        case(
            ["how150-1 0502"],
            ['bridge-1 0505 bears="truck"', "truck-1 0505"],
            'map.rivers = [{ path = "0405 0505 0605" }]',
        ),
        "fire how150-1 at bridge-1",
    ),
    "riders with no room": (
        case(
            [f"pz4h-1 0502 {A}"],
            [f"t34c-1 0505 {C}", f'smg-1 aboard="t34c-1" {C}', "t34c-2 0505"],
            system="panzerblitz",
        ),
        "fire pz4h-1 at t34c-1",
    ),
}


def reach(game, order):
    """Pass over the steps before the order's own, and return its preview."""
    while (preview := game.display("german").preview([], order))["refusal"]:
        assert game.pending.kind != "assaults", preview["refusal"]
        game.apply(game.pending.passive)
    return preview


def carry_out(game, order):
    """What became of each piece that came to harm."""
    fates = {}
    events = game.apply(order)
    for piece in game.core.pieces:
        if piece.status in (ELIMINATED, EXITED):
            fates[piece.id] = "destroyed" if piece.status == ELIMINATED else "driven off"
    for event in events:
        if event.kind == "loss":
            fates = dict.fromkeys(event.data["states"], "dispersed") | fates
    return fates


def over_all_rolls(game, order, weight=Fraction(1)):
    try:
        yield carry_out(game.clone(), order), weight
    except hexside.NeedsRoll as needed:
        assert needed.count == 1
        for die in range(1, 7):
            branch = game.clone()
            branch.core.dice.give(needed.purpose, [die])
            yield from over_all_rolls(branch, order, weight / 6)


def counted(game, order):
    chances = defaultdict(Counter)
    for fates, weight in over_all_rolls(game, order):
        for id_, fate in fates.items():
            chances[id_][fate] += weight
    return chances


def displayed(preview):
    """A fortification's own dispersal shows only in its garrison."""
    chances = defaultdict(Counter)
    for forecast in preview["forecasts"]:
        assert sum(Fraction(result["exact"]) for result in forecast["results"]) == 1
        for piece in forecast["pieces"]:
            assert sum(Fraction(outcome["exact"]) for outcome in piece["outcomes"]) == 1
            for outcome in piece["outcomes"]:
                harmless = ("unharmed", "still dispersed", *["dispersed"] * piece["id"].startswith("fort"))
                if outcome["label"] not in harmless:
                    chances[piece["id"]][outcome["label"]] += Fraction(outcome["exact"])
    return chances


@pytest.mark.parametrize("rules", ["", 'rules = ["company-dice"]\n'], ids=["plain", "company-dice"])
@pytest.mark.parametrize("name", ATTACKS)
def test_the_chances_shown_are_those_of_the_dice(tmp_path, name, rules):
    text, order = ATTACKS[name]
    game = position(tmp_path, rules + text)
    shown = displayed(reach(game, order))
    assert shown and shown == counted(game, order)


def test_an_accurate_company_turns_some_sixes_into_ones(tmp_path):
    """At 2-1 a 1 destroys and a 6 misses (PL 12.2). A die of 4 turns four sixes in six: 1/6 + 1/9."""
    text, order = ATTACKS["direct"]
    shown = displayed(reach(position(tmp_path, 'rules = ["company-dice"]\n' + text), order))
    assert shown == {"s35-1": {"destroyed": Fraction(5, 18), "dispersed": Fraction(2, 3)}}


@pytest.mark.parametrize("rule", ["opportunity-fire", "company-dice"])
def test_so_are_those_of_fire_at_a_moving_unit(tmp_path, rule):
    text = case([PZ3, "pz3-2 0604"], [f"s35-1 0507 {C}"], f'rules = ["{rule}"]')
    game, order = position(tmp_path, text, "french"), "fire pz3-1 pz3-2 at s35-1"
    while game.pending.kind != "vehicles":
        game.apply(game.pending.passive)
    game.apply("move s35-1 to 0505")
    while game.view(None)["pieces"][-1]["hex"] != "0505":
        game.apply("decline")
    assert game.pending.kind == "opportunity"
    shown = displayed(reach(game, order))
    assert shown and shown == counted(game, order)


def test_so_are_those_of_anti_aircraft_fire(tmp_path):
    """PL 17.7 and 17.8: 5 doubled is on the second column."""
    game = position(tmp_path, case(["stuka-1 0504 aircraft"], ["aa25-1 0505"]))
    while game.pending.kind != "flak":
        game.apply(game.pending.passive)
    order = "fire aa25-1 at stuka-1"
    shown = displayed(game.display("french").preview([], order))
    assert (
        shown
        == counted(game, order)
        == {"stuka-1": dict.fromkeys(["destroyed", "driven off"], Fraction(1, 6))}
    )


def test_a_face_down_unit_is_forecast_as_a_landing_craft(tmp_path):
    """PL 18.6: 15 doubled against 8 is 3-1, whoever is aboard."""
    game = position(tmp_path, case(["gun88-1 0503"], ['rifle-1 sea="0505"'], SEA))
    (forecast,) = reach(game, "fire gun88-1 at 0505")["forecasts"]
    assert forecast["pieces"] == []
    assert [result["exact"] for result in forecast["results"]] == ["1/6", "1/3", "1/2"]
    harm = {"dispersed": Fraction(1, 3), "destroyed": Fraction(1, 2)}
    assert counted(game, "fire gun88-1 at 0505") == {"rifle-1": harm}
