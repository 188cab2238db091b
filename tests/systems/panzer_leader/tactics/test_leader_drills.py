"""What doctrine does in small positions, one behaviour at a time."""

import pytest
from systems.panzer_leader.tactics.drills import BLITZ, contest

WOODS = 'map.terrain.woods = "0808"'
TOWN = 'map.terrain.town = "0808"'
ROAD = 'map.roads = [{ path = "0108 0208 0308 0408 0508 0608 0708 0808 0908 1008 1108 1208" }]'


def test_fire_is_concentrated_for_a_sure_kill_and_no_more_is_spent(drill):
    guns = ["at37-1 0504", "at37-2 0504", "at37-3 0504", "at37-4 0504"]
    drill.play("", guns, ["h39-1 0505", "h39-2 0604"])
    assert [(len(a["firers"]), a["odds"]) for a in drill.attacks("direct")] == [(2, "4-1"), (2, "4-1")]


def test_infantry_assaults_what_fire_has_dispersed(drill):
    drill.play("", ["rifle-1 0503", "rifle-2 0503"], ["rifle-3 0505 dispersed = true", "rifle-4 0501"])
    assert [(a["hex"], len(a["firers"])) for a in drill.attacks("assault")] == [("0505", 2)]


def test_a_hopeless_shot_is_given_up_for_a_move(drill):
    drill.play(contest("1208"), ["pz4-1 0508"], ["rifle-1 0501"])
    assert not drill.attacks("direct")
    assert drill.hex("pz4-1") == "1208"


def test_a_spotter_goes_next_to_a_wood_so_that_the_guns_can_fire(drill):
    drill.play(WOODS, ["sdkfz221-1 0408", "ig150-1 0802"], ["mortar81-1 0808"], turns=2)
    assert "ig150-1" in drill.attacks("direct")[0]["firers"]


def test_tanks_overrun_together(drill):
    drill.play("", ["pz38t-1 0502", "pz38t-2 0502", "pz38t-3 0402"], ["rifle-1 0506"])
    (attack,) = drill.attacks("overrun")
    assert len(attack["firers"]) > 1


def test_a_tank_keeps_out_of_a_minefield_and_of_point_blank_range(drill):
    drill.play(contest("1208") + 'markers.minefields = "0808"', ["pz3-1 0108"], ["at47-1 0909"])
    assert drill.hex("pz3-1") != "0808"
    assert drill.distance("pz3-1", "0909") > 1
    assert drill.distance("pz3-1", "1208") < 11


def test_infantry_rides_a_long_way_and_gets_off_at_the_end(drill):
    drill.play(contest("1208") + ROAD, ["truck-1 0108", "rifle-1 0108"], ["truck-2 0101"], turns=3)
    assert len(drill.events("load")) == len(drill.events("unload")) == 1
    assert drill.hex("rifle-1") == "1208"


def test_infantry_walks_a_short_way(drill):
    drill.play(contest("0408"), ["truck-1 0108", "rifle-1 0108"], ["truck-2 1201"])
    assert not drill.events("load")
    assert drill.distance("rifle-1", "0408") == 2


def test_a_loaded_truck_stops_short_of_the_enemys_fire(drill):
    drill.play(contest("0808") + TOWN, ["truck-1 0208", "rifle-1 truck-1"], ["rifle-2 0808"], turns=2)
    assert drill.distance("truck-1", "0808") > 2
    assert not drill.piece("rifle-1").aboard


def test_a_garrison_goes_into_its_fortification_and_stays(drill):
    setting = contest("0808", "french", "german")
    drill.play(setting, ["fort-1 0808 defence = 20", "rifle-1 0807"], ["r35-1 0101"], turns=2)
    assert drill.piece("rifle-1").inside


def test_units_leave_the_map_when_that_wins(drill):
    setting = """
    sides.german.exits = "east edge"
    objectives.away = { kind = "exits", side = "german", at_least = 2 }
    verdicts = [{ winner = "german", met = ["away"] }, { winner = "french" }]
    """
    drill.play(setting, ["pz2-1 0508", "pz2-2 0508"], ["truck-1 0101"], turns=3)
    assert len(drill.events("exit")) == 2


def test_an_area_is_entered_when_presence_wins(drill):
    drill.play(contest("1001..1212", kind="presence"), ["pz2-1 0108"], ["truck-1 0101"], turns=2)
    assert drill.hex("pz2-1") >= "1001"


def test_a_road_is_cleared_when_that_wins(drill):
    setting = f"""{ROAD}
    objectives.road = {{ kind = "open-road", side = "german", hexes = "0108 1208" }}
    verdicts = [{{ winner = "german", met = ["road"] }}, {{ winner = "french" }}]
    """
    drill.play(setting, ["rifle-1 0805", "rifle-2 0805"], ["at25-1 0808", "at25-2 0802"])
    assert drill.distance("rifle-1", "0808") == drill.distance("rifle-2", "0808") == 2


def test_arrivals_all_come_on(drill):
    setting = 'sides.german = { arrives = 1, entry = "0107 0108" }'
    waiting = [f"{kind}-{n} - waiting = true" for kind in ("pz2", "rifle") for n in (1, 2, 3, 4, 5)]
    drill.play(setting, waiting, ["truck-1 1201"])
    assert drill.game.core.lost == [0, 0]


def test_artillery_is_plotted_on_what_cannot_move(drill):
    drill.play("", ["how105-1 0101"], ["panhard-1 1211", "at47-1 1208"])
    assert [plot["target"] for plot in drill.events("plot")] == ["1208"]


@pytest.mark.parametrize(("there", "shelled"), [("rifle-1 1208", 0), ("rifle-1 1108", 1)])
def test_shells_are_withheld_from_friends(drill, there, shelled):
    drill.play("", ['how105-1 0101 plotted = "1208"', there], ["at47-1 1208" if shelled else "at47-1 0112"])
    assert len(drill.attacks("indirect")) == shelled


def test_aircraft_bomb_what_is_clear_of_the_flak(drill):
    flak = ["aa20-1 0202", "aa20-2 0202", "aa20-3 0202", "gun75-1 0203"]
    drill.play(
        'map.terrain.woods = "0202"', ["stuka-1 - waiting = true, aircraft = true"], [*flak, "gun75-2 1111"]
    )
    assert [attack["targets"] for attack in drill.attacks("air")] == [["gun75-2"]]


def test_an_observation_plane_finds_targets_for_the_guns(drill):
    setting = 'map.terrain.town = "0202 0102 0201"'
    drill.play(
        setting, ["henschel-1 - waiting = true, aircraft = true", "how105-1 0101"], ["at47-1 1208"], turns=2
    )
    assert [(plot["target"], plot["due"]) for plot in drill.events("plot")] == [("1208", 3)]


def test_flak_is_fired_at_a_bomber(drill):
    planes = ['typhoon-1 - waiting = true, aircraft = true, load = "bombs"']
    drill.stage('sides.french.nation = "british"', ["aa20-1 0505"], planes, first="french").until(
        "french", "flight"
    )
    drill.game.apply("fly typhoon-1 to 0506")
    assert len(drill.finish().attacks("anti-aircraft")) == 1


def test_an_engineer_clears_the_mines_in_front_of_the_tanks(drill):
    setting = contest("1208") + ROAD + '\nmarkers.minefields = "0801..0812"'
    drill.play(setting, ["engineer-1 0708", "pz3-1 0108"], ["truck-1 1201"], turns=4)
    assert len(drill.game.core.minefields) == 11
    assert drill.distance("pz3-1", "1208") < 4


def test_a_defender_blows_the_bridge_in_front_of_the_enemy(drill):
    course = " ".join(f"08{row:02}" for row in range(1, 13))
    setting = (
        contest("1208", "french", "german")
        + ROAD
        + f'\nmap.rivers = [{{ size = "major", path = "{course}" }}]'
    )
    german = ['engineer-1 0908 equipment = "truck-1"', "truck-1 1008", "rifle-1 1208"]
    drill.play(setting, german, ["r35-1 0108"], turns=5)
    assert len(drill.events("demolition")) == 1


def test_a_wave_comes_ashore_without_a_crush(drill):
    setting = 'map.terrain.sea = "0112..1212"\nmap.terrain.beach = "0111..1211"\nturn = 2' + contest("0505")
    drill.play(setting, [f'rifle-{n} - sea = "0{n}12"' for n in (3, 4, 5, 6)], ["truck-1 1201"])
    assert len({drill.hex(f"rifle-{n}") for n in (3, 4, 5, 6)}) == 4


def test_a_beach_gun_fires_at_the_boats(drill):
    setting = 'map.terrain.sea = "0112..1212"\nmap.terrain.beach = "0111..1211"\nturn = 2'
    drill.play(setting, ["gun88-1 0508"], ['rifle-1 - sea = "0512"'])
    assert [attack["hex"] for attack in drill.attacks("direct")] == ["0512"]


def test_a_command_post_brings_mortars_to_bear(drill):
    setting = BLITZ + '\nmap.hexsides.green = "0101/0102 0101/0201"'
    drill.play(setting, ["mortar120-1 0101", "cp-1 0505"], ["at76-1 1211"])
    assert [attack["firers"] for attack in drill.attacks("direct")] == [["mortar120-1"]]


@pytest.mark.parametrize(("mover", "shots"), [("h35-1", 1), ("rifle-1", 0)])
def test_opportunity_fire_is_kept_for_a_shot_that_is_worth_a_segment(drill, mover, shots):
    drill.stage('rules = ["opportunity-fire"]', ["gun88-1 0501"], [f"{mover} 0508"], first="french")
    drill.until("french", "vehicles" if shots else "others").game.apply(f"move {mover} to 0507")
    assert len(drill.finish().attacks("opportunity")) == shots


def test_a_turreted_tank_fires_and_then_moves(drill):
    drill.play('rules = ["turreted-afv"]' + contest("1208"), ["pz3-1 0108"], ["panhard-1 0107"])
    assert len(drill.attacks("direct")) == 1
    assert drill.distance("pz3-1", "1208") == 7


def test_infantry_quick_marches_when_the_enemy_is_far(drill):
    drill.play('rules = ["quick-march"]' + contest("1208"), ["rifle-1 0408"], ["truck-1 0101"])
    assert drill.distance("rifle-1", "1208") == 6


def test_riders_jump_off_in_an_overrun_and_assault(drill):
    drill.play('rules = ["panzerblitz-assault"]', ["pz3-1 0502", "rifle-1 pz3-1"], ["rifle-2 0506"])
    assert len(drill.attacks("overrun")) == 1
    assert not drill.piece("rifle-1").aboard
    assert drill.distance("rifle-1", "0506") == 1


def test_smoke_blinds_a_gun_that_cannot_be_hurt(drill):
    german = ["how105-1 0101", "pz3-1 1108", "pz3-2 1108"]
    enemy = ["fort-1 0808 defence = 50", "how155-1 0808 inside = true"]
    drill.play('rules = ["smoke"]\nmap.terrain.woods = "0101"', german, enemy)
    assert len(drill.events("smoke")) == 1


def test_a_gun_turns_to_face_the_enemy(drill):
    setting = 'rules = ["field-of-fire"]\nnoted.field-of-fire.ig75-1 = "north"'
    drill.play(setting, ["ig75-1 0505"], ["rifle-1 0510"])
    assert drill.events("face")[0]["facing"].startswith("south")


@pytest.mark.parametrize(("rules", "together"), [('["company-dice"]', True), ("[]", False)])
def test_a_company_keeps_within_its_radius(drill, rules, together):
    setting = f"rules = {rules}\ncompanies.first.quality = 2" + contest("1208")
    german = ['pz35t-1 0108 company = "first"', 'mortar81-1 0108 company = "first"']
    drill.play(setting, german, ["truck-1 0101"])
    assert (drill.distance("pz35t-1", drill.hex("mortar81-1")) <= 2) == together
