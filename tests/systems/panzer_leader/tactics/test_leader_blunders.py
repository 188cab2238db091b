"""Positions in which a computer is apt to do what no wargamer would."""

import pytest
from systems.panzer_leader.tactics.drills import BLITZ, contest

import hexside
from hexside.players.leanings import leaned
from hexside.systems.panzer_leader.options.companies.roster import company_team
from hexside.systems.panzer_leader.tactics.doctrine import Doctrine
from hexside.systems.panzer_leader.tactics.weights import TEMPERAMENTS, Weights

TOWN = 'map.terrain.town = "0808"\n'
ROAD = 'map.roads = [{ path = "0108 0208 0308 0408 0508 0608 0708 0808 0908 1008 1108 1208" }]\n'
BUNKERS = [
    piece
    for n, hex_ in enumerate(["0508", "0608", "0708"], 1)
    for piece in (f"fort-{n} {hex_} defence = 50", f"engineer-{n} {hex_} inside = true")
]


def test_a_spotter_is_not_sent_where_it_will_be_shot_before_the_guns_can_fire(drill):
    german = ["halftrack-1 0408", "pz4h-1 0108", "pz4h-2 0108", "pz4h-3 0108"]
    drill.play(BLITZ + contest("0808", defender="soviet") + TOWN, german, ["t34c-1 0808", "t34c-2 0808"])
    assert drill.distance("halftrack-1", "0808") > 1


def test_riflemen_do_not_leave_a_gun_alone_before_tanks_to_join_an_assault(drill):
    setting = contest("0808", "french", "german") + 'map.terrain.town = "0808 0908"'
    french = ["b1-1 0708", "b1-2 0708", "panhard-1 1008"]
    drill.play(setting, ["rifle-1 0808", "at37-1 0808", "rifle-2 0908"], french)
    assert drill.hex("rifle-1") == "0808"


def test_on_the_last_turn_a_hex_that_the_enemy_can_reach_is_held_and_not_only_touched(drill):
    setting = "turn = 10" + contest("0508") + 'map.terrain.woods = "0608"'
    drill.play(setting, ["pz3-1 0308"], ["s35-1 0502"])
    assert drill.hex("pz3-1") == "0508"


def test_infantry_makes_for_the_weak_hex_and_not_for_the_bunker(drill):
    setting = contest("0508 0608 0708 0808")
    drill.play(setting + "map.terrain.town = '0508 0608 0708 0808'", ["rifle-1 0506"], BUNKERS, turns=4)
    assert drill.hex("rifle-1") == "0808"


@pytest.mark.parametrize(("infantry", "waits"), [(["rifle-1 0408"], True), ([], False)])
def test_tanks_wait_for_their_infantry_before_a_held_town(drill, infantry, waits):
    drill.play(contest("0808") + TOWN, ["pz1-1 0208", *infantry], ["hmg-1 0808"])
    assert (drill.distance("pz1-1", "0808") > 1) == waits


def test_a_gun_is_not_unlimbered_under_the_enemys_fire(drill):
    drill.play(contest("0808"), ["truck-1 0308", "at37-1 truck-1"], ["b1-1 0808", "hmg-1 0808"], turns=3)
    assert drill.piece("at37-1").aboard or drill.distance("at37-1", "0808") > 4


def test_an_empty_truck_in_a_wood_stays_there_while_the_enemy_is_not_close(drill):
    drill.play('map.terrain.woods = "0808 1208"', ["truck-1 0808"], ["h39-1 0408"])
    assert drill.hex("truck-1") == "0808"


def test_guns_are_not_plotted_again_on_what_is_about_to_be_destroyed(drill):
    drill.play("", ['how105-1 0101 plotted = "1208"'], ["at47-1 1208", "at25-1 1211"])
    assert [plot["target"] for plot in drill.events("plot")] == ["1211"]


def test_guns_are_plotted_where_infantry_can_follow_them(drill):
    french = ["rifle-3 1102", "rifle-4 1102", "rifle-5 1111", "rifle-6 1111"]
    drill.play(
        'map.terrain.town = "0202 0102 0201"', ["how75-1 0101", "rifle-1 0802", "rifle-2 0802"], french
    )
    assert [plot["target"] for plot in drill.events("plot")] == ["1102"]


def test_a_panzerblitz_stack_is_attacked_unit_by_unit(drill):
    """The whole is 20 against 11, or 1-1. Singly it is 8 against 2, and then 12 against 9."""
    drill.play(BLITZ, ["at75-1 0505", "at50-1 0507"], ["t34c-1 0510", "halftrack-1 0510"])
    assert [attack["targets"] for attack in drill.attacks("direct")] == [["halftrack-1"], ["t34c-1"]]


@pytest.mark.parametrize(("rules", "passes"), [("[]", True), ('["opportunity-fire"]', False)])
def test_a_tank_does_not_drive_past_a_gun_that_may_fire_at_it(drill, rules, passes):
    drill.play(f"rules = {rules}" + contest("1208") + ROAD, ["pz3-1 0108"], ["at47-1 0709", "at47-2 0709"])
    assert (drill.hex("pz3-1") == "1208") == passes


def test_a_mounted_company_drives_off_together(drill):
    setting = 'rules = ["company-dice"]\ncompanies.first.quality = 2' + contest("1208")
    german = [
        f'{piece} company = "first"' for n in (1, 2) for piece in (f"truck-{n} 0108", f"rifle-{n} truck-{n}")
    ]
    drill.play(setting, german, ["truck-3 0101"])
    assert drill.distance("truck-1", "0108") > 3
    assert drill.distance("truck-1", drill.hex("truck-2")) <= 2


@pytest.mark.parametrize("seed", [1, 2])
def test_a_raw_regiment_sets_up_mounted_and_within_its_radius(seed):
    game, player = (
        hexside.new_game("company-action", ["company-dice"], seed),
        {0: Doctrine(seed), 1: Doctrine(seed)},
    )
    while not game.core.turn:
        game.apply(game.answer(player[game.sides.index(game.pending.side)]))
    (company,) = [each for each in game.core.situation.companies if each.name == "Rifle Regiment"]
    regiment = company_team(game.core, company)
    assert regiment.spread() <= 2
    assert all(piece.aboard for piece in regiment.on_map() if piece.kind.infantry)


def test_bold_closes_where_cautious_stands_off(drill):
    distances = {}
    for name, leaning in TEMPERAMENTS.items():
        drill.stage(contest("0808") + TOWN, ["pz3-1 0208"], ["at25-1 0808", "rifle-1 0808"])
        drill.players["german"] = Doctrine(1, leaned(Weights(), leaning))
        distances[name] = drill.finish().distance("pz3-1", "0808")
    assert distances["bold"] < distances["cautious"]
