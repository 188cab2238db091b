"""What the shipped scenarios hold between them."""

from support import BLITZ, GRENADIER, LEADER, SCENARIOS

import hexside
from hexside import catalog

GAMES = [hexside.new_game(id_).core for id_ in GRENADIER.scenarios]
FORCES = [force for game in GAMES for force in game.situation.forces]


def test_there_are_ten_from_1939_to_1943_each_with_its_own_map_and_briefings():
    scenarios = [game.scenario for game in GAMES]
    assert len({scenario.map.title for scenario in scenarios}) == 10
    years = sorted(int(scenario.date[-4:]) for scenario in scenarios)
    assert (years[0], years[-1]) == (1939, 1943)
    assert all("invented" in s.briefing and all(side.briefing for side in s.sides) for s in scenarios)
    assert 95 <= catalog.scenario("breakthrough").counters <= 105


def test_between_them_they_use_every_kind_of_piece_support_and_objective():
    classes = {piece.kind.class_ for game in GAMES for piece in game.pieces}
    assert classes == {
        *("infantry", "machine-gun", "engineer", "cavalry", "motorcycle", "anti-tank-rifle", "mortar", "gun"),
        *("anti-aircraft-gun", "headquarters", "truck", "wagon", "carrier", "armoured-car", "tank"),
        *("assault-gun", "leader", "cavalry-leader", "kommissar"),
    }
    kinds = {type(objective).__name__ for game in GAMES for objective in game.scenario.objectives}
    assert kinds == {"Control", "Losses", "LossLead", "Exits", "OpenRoad"}
    for support in ("sorties", "smoke", "spotters"):
        assert any(getattr(force.support, support) for force in FORCES), support
    assert any(force.works.trenches and 0 in force.works.mines for force in FORCES)
    assert any(group.hidden for game in GAMES for group in game.situation.groups)
    assert any(len(game.situation.conditions.dark) > game.scenario.turns / 2 for game in GAMES)


def test_an_objective_reads_on_in_a_verdict_but_a_name_keeps_its_capital():
    verdicts = " ".join(line for id_ in SCENARIOS for line in catalog.card(id_)["verdicts"])
    assert "eight German steps" in verdicts and "Eight" not in verdicts
    assert "german" not in verdicts and "unless German losses" in verdicts


def test_each_map_belongs_to_one_scenario():
    used = sorted(catalog.open_box(id_).documents["scenario"]["map"] for id_ in SCENARIOS)
    assert used == sorted(path.stem for path in (catalog.LIBRARY / "maps").iterdir())


def test_the_ten_situations_of_1940_are_in_order_and_say_that_they_are_reconstructions():
    assert LEADER.scenarios == tuple(f"1940-{number}" for number in range(21, 31))
    for card in map(catalog.card, LEADER.scenarios):
        assert card["rules"] == ["1940"] and card["date"].endswith("1940")
        assert "reconstruction" in card["briefing"] and all(side["briefing"] for side in card["forces"])


def test_there_are_three_of_panzerblitz_and_every_side_of_either_edition_has_companies():
    assert len(BLITZ.scenarios) == 3
    for id_ in LEADER.scenarios + BLITZ.scenarios:
        assert {company.side for company in hexside.new_game(id_).core.situation.companies} == {0, 1}, id_
