"""Company Dice: regrouping at set-up, and what the table shows of the companies and the bag."""

import pytest
from support import BLITZ, LEADER, position

import hexside
from hexside import catalog
from hexside.systems.panzer_leader.rules.situation import COLOURS

SCENARIO = """
system = "panzerblitz"
title = "Companies"
turns = 2
map = { columns = 6, rows = 20 }
sets_up_first = "german"
open_set_up = true
verdicts = [{ winner = "draw" }]

[[sides]]
id = "german"

[[sides.groups]]
zone = "0101..0601"
pieces = ["mortar81"]
companies = [
    { id = "tanks", name = "Tanks", quality = 5, colour = "red", pieces = ["2 pz4h"] },
    { id = "scouts", name = "Scouts", quality = 6, colour = "white", pieces = ["puma"] },
]

[[sides]]
id = "soviet"
quality = 3

[[sides.groups]]
zone = "0120..0620"
pieces = ["mortar82"]
companies = [{ id = "foot", name = "Foot", quality = 2, colour = "blue", pieces = ["2 rifle"] }]

[[sides.groups]]
arrives = 2
entry = "south edge"
companies = [{ id = "late", name = "Late", quality = 4, colour = "green", pieces = ["t34c"] }]
"""
HEXES = {"pz4h-1": "0101", "pz4h-2": "0101", "puma-1": "0201", "mortar81-1": "0301"}
HEXES |= {"rifle-1": "0120", "rifle-2": "0420", "mortar82-1": "0220"}
FIGHT = """
system = "panzer-leader"
rules = ["company-dice"]
companies.a = { name = "Rifles", quality = 5 }

[pieces]
pz4-1 = { side = "german", hex = "0501" }
pz4-2 = { side = "german", hex = "0501" }
pz4-3 = { side = "german", hex = "0501" }
rifle-1 = { side = "french", hex = "0505", company = "a" }
rifle-2 = { side = "french", hex = "0506", company = "a" }
rifle-3 = { side = "french", hex = "0507", company = "a" }
"""


@pytest.fixture
def placed(tmp_path):
    def with_rules(*rules):
        path = tmp_path / "companies.toml"
        path.write_text(SCENARIO, encoding="utf-8")
        game = hexside.new_game(path, rules, seed=1)
        while game.pending.kind == "deploy":
            id_ = str(game.pending.actions[0]).split()[1]
            game.apply(f"place {id_} at {HEXES[id_]}")
        return game

    return with_rules


def companies(game, side=None):
    return {company["name"]: company for company in game.view(side)["companies"]}


def piece(game, id_):
    return next(shown for shown in game.view(None)["pieces"] if shown["id"] == id_)


def names(chits):
    return [chit["name"] for chit in chits]


@pytest.mark.parametrize("side", ["german", "soviet", None])
def test_everyone_sees_each_die_with_its_colour_members_and_radius(placed, side):
    shown = companies(placed("company-dice"), side)
    assert {name: (c["die"], c["grade"], c["radius"], c["members"]) for name, c in shown.items()} == {
        "Tanks": ({"pips": 5, "colour": COLOURS["red"]}, "Veteran", 5, ["pz4h-1", "pz4h-2"]),
        "Scouts": ({"pips": 6, "colour": COLOURS["white"]}, "Elite", 6, ["puma-1"]),
        "Foot": ({"pips": 2, "colour": COLOURS["blue"]}, "Raw", 2, ["rifle-1", "rifle-2"]),
        "Late": ({"pips": 4, "colour": COLOURS["green"]}, "Regular", 4, ["t34c-1"]),
    }
    assert [name for name, c in shown.items() if "beyond its radius" in c["states"]] == ["Foot"]


def test_a_counter_shows_its_die_and_one_without_has_its_sides_quality(placed):
    game = placed("company-dice")
    assert piece(game, "rifle-2")["face"]["die"] == {"pips": 2, "colour": COLOURS["blue"]}
    assert "die" not in piece(game, "mortar82-1")["face"]
    assert "No company die: checks as Green" in piece(game, "mortar82-1")["details"]


def test_without_the_switch_there_are_no_dice(placed):
    game = placed()
    assert not game.view(None).get("companies")
    assert "die" not in piece(game, "rifle-2")["face"]
    assert game.pending.kind != "regroup"


def test_each_side_may_regroup_its_own_units_at_set_up(placed):
    game = placed("company-dice")
    assert (game.pending.side, game.pending.kind) == ("german", "regroup")
    for wrong in ("assign puma-1 to foot", "assign rifle-1 to tanks"):
        with pytest.raises(hexside.IllegalAction):
            game.apply(wrong)
    game.apply("assign puma-1 to tanks; assign pz4h-2 to none; assign mortar81-1 to tanks")
    game.apply("keep companies")
    assert (game.pending.side, game.pending.kind) == ("soviet", "regroup")
    game.apply("assign t34c-1 to foot")
    assert {name: set(company["members"]) for name, company in companies(game).items()} == {
        "Tanks": {"pz4h-1", "puma-1", "mortar81-1"},
        "Foot": {"rifle-1", "rifle-2", "t34c-1"},
    }
    assert piece(game, "puma-1")["face"]["die"]["pips"] == 5
    assert "die" not in piece(game, "pz4h-2")["face"]


def test_the_table_follows_hits_step_loss_and_rout(tmp_path):
    game = position(tmp_path, FIGHT)
    for purpose, rolls in {"attack": [2, 2, 6], "rout": [6], "accuracy": [6]}.items():
        game.core.dice.give(purpose, rolls)
    game.apply("end plotting")
    game.apply("end barrage")
    seen = []
    for number in (1, 2, 3):
        game.apply(f"fire pz4-{number} at rifle-{number}")
        rifles = companies(game)["Rifles"]
        seen.append((rifles["die"]["pips"], rifles["radius"], rifles["states"]))
    assert seen == [
        (5, 5, ["one D this turn"]),
        (4, 4, ["lost a step this turn"]),
        (4, 4, ["routed", "lost a step this turn"]),
    ]
    assert "routed" in piece(game, "rifle-1")["face"]["marks"]


def test_the_bag_is_drawn_empty_each_turn_and_a_colour_yet_to_come_stays_out(placed):
    game = placed("company-dice", "chit-pull")
    assert not game.view(None).get("bag")
    first = {"German red", "German white", "German side chit", "Soviet blue", "Soviet side chit"}
    acting = {"German red": ["Tanks"], "German white": ["Scouts"], "Soviet blue": ["Foot"]}
    acting["Soviet green"] = ["Late"]
    while game.pending:
        view = game.view(None)
        if view["turn"]:
            drawn, left = names(view["bag"]["drawn"]), names(view["bag"]["left"])
            assert sorted(drawn + left) == sorted(first if view["turn"] == 1 else {*first, "Soviet green"})
            assert view["bag"]["drawn"][-1]["side"] == game.pending.side
            assert [c["name"] for c in view["companies"] if c["acting"]] == acting.get(drawn[-1], [])
        game.apply(game.pending.passive or game.pending.actions[0])
    draws = [event.turn for event in game.journal.events if event.kind == "segment"]
    assert draws == [1] * 5 + [2] * 6


@pytest.mark.parametrize("switch", ["chit-pull", "hesitation"])
def test_the_other_two_switches_need_company_dice(placed, switch):
    with pytest.raises(hexside.BadInput, match="company-dice"):
        placed(switch)


def test_a_colour_belongs_to_one_side(tmp_path):
    path = tmp_path / "shared.toml"
    path.write_text(SCENARIO.replace('"blue"', '"red"'), encoding="utf-8")
    with pytest.raises(hexside.BadInput, match="red belongs to the other side"):
        hexside.new_game(path)


@pytest.mark.parametrize("scenario", LEADER.scenarios + BLITZ.scenarios)
def test_every_scenario_gives_both_sides_companies_and_french_tanks_the_lower_grade(scenario):
    situation = catalog.open_box(scenario).blueprint([]).situation
    assert {company.side for company in situation.companies} == {0, 1}
    grades = {"French": [], "German": []}
    for counter in situation.counters:
        tank = "x2" in counter.kind.flags or counter.kind.id.startswith("pz")
        if tank and counter.company >= 0 and counter.nation.name in grades:
            grades[counter.nation.name].append(situation.companies[counter.company].quality)
    assert max(grades["French"], default=0) < max(grades["German"], default=7)
