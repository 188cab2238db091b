"""Doctrine with aircraft, smoke, cavalry, mines, wrecks, entrenchments and hidden units."""

import pytest
from systems.panzer_grenadier.tactics.drills import TOWN, contest

import hexside
from hexside.systems.panzer_grenadier.tactics.doctrine import Doctrine

BOMBER = 'sides.german.aircraft = ["dive-bomber"]'
WATCHERS = ["lt-1 0508", "inf-1 0508"]


def mines(hexes, strength=2):
    return f"markers.minefields = {{ {', '.join(f'{h} = {{ strength = {strength} }}' for h in hexes)} }}"


def wall(column):
    return [f"{column:02}{row:02}" for row in range(1, 18)]


def test_an_aircraft_takes_the_crowded_hex_in_the_open(drill):
    soviets = ["inf-6 0808", "inf-7 0605", "inf-8 0605", "inf-9 0605"]
    drill.play(f"{contest('0808')}\n{TOWN}\n{BOMBER}", WATCHERS, soviets)
    assert drill.did("strike") == ["strike 0605"]


@pytest.mark.parametrize(("turn", "flies"), [(1, False), (9, True)])
def test_an_aircraft_takes_a_poor_target_only_when_its_time_runs_out(drill, turn, flies):
    setting = f"{contest('0808')}\n{TOWN}\n{BOMBER}"
    drill.play(setting, WATCHERS, ["inf-9 0808"], turn)
    assert bool(drill.did("fly")) == flies


@pytest.mark.parametrize(("attacker", "screens"), [("german", True), ("soviet", False)])
def test_smoke_blinds_a_strongpoint_for_an_attacker(drill, attacker, screens):
    goal = "0808" if attacker == "german" else "0811"
    setting = f"{contest(goal, attacker)}\n{TOWN}\nsides.german.artillery = [8]\nsides.german.smoke = 4"
    germans = [*(f"eng-{n} 0811 acted = true" for n in (1, 2, 3)), "lt-1 0811 acted = true"]
    drill.play(setting, germans, ["hmg-8 0808", "hmg-9 0808"])
    assert {drill.game.core.place_name(h) for h in drill.game.core.smoke} <= {"0809", "0810"}
    assert bool(drill.game.core.smoke) == screens


RIDERS = ["cav-1 0806", "cav-2 0806", "cav-lt-1 0806"]


def test_cavalry_charges_a_gun(drill):
    drill.play(contest("0808"), RIDERS, ["how122-9 0808"])
    assert drill.did("charge") == ["charge 0808 via 0807"]
    assert {"add cav-2", "add cav-lt-1"} <= set(drill.actions)


def test_cavalry_does_not_charge_dug_in_machine_guns(drill):
    drill.play(contest("0808"), RIDERS, [f"hmg-{n} 0808 dug_in = true" for n in (7, 8, 9)])
    assert not drill.did("charge")


def test_it_goes_round_a_minefield(drill):
    drill.play(f"{contest('1208')}\n{mines(['0408', '0308', '0309'])}", ["inf-1 0208"], ["inf-9 1208"])
    assert drill.distance("inf-1", "1208") < 10
    assert not {"step 0408", "step 0308", "step 0309"} & set(drill.actions)


def test_it_goes_through_the_weakest_mines_if_there_is_no_way_round(drill):
    belt = mines(wall(3), 3).replace("0309 = { strength = 3 }", "0309 = { strength = 1 }")
    drill.play(f"{contest('1208')}\n{belt}", ["inf-1 0208"], ["inf-9 1208"])
    assert drill.did("step") == ["step 0309"]


@pytest.mark.parametrize(("others", "lifts"), [("0208", True), ("0608", False)])
def test_engineers_lift_the_mines_that_are_in_the_way(drill, others, lifts):
    germans = ["eng-1 0308", f"inf-1 {others}", f"inf-2 {others}", f"pz3h-1 {others}"]
    drill.play(f"{contest('1208')}\n{mines(wall(3))}", germans, ["inf-9 1208"])
    assert bool(drill.did("lift")) == lifts
    assert not lifts or drill.hex("pz3h-1") < "0301"


def river(bridge=True):
    road = 'map.roads = [{ path = "0108 0208 0308 0408 0508 0608" }]' if bridge else ""
    return f'map.rivers = [{{ size = "major", path = "{" ".join(wall(4))}" }}]\n{road}'


def test_a_tank_clears_the_wreck_that_closes_its_bridge(drill):
    drill.play(f'{contest("1208")}\n{river()}\nmarkers.wrecks = "0408"', ["pz3h-1 0308"], ["inf-9 1208"])
    assert drill.did("clear") == ["clear 0408"]


@pytest.mark.parametrize(("guards", "fords"), [("0508", True), ("1208", False)])
def test_engineers_ford_rather_than_storm_a_bridge(drill, guards, fords):
    soviets = [f"smg-{n} {guards}" for n in (7, 8, 9)]
    drill.play(f"{contest('1208')}\n{river()}", ["eng-1 0311", "lt-1 0311"], soviets)
    assert (drill.piece("eng-1").bank >= 0) == fords


def test_a_defender_takes_to_an_entrenchment(drill):
    for trench in ("0507", "0509"):
        setting = f'{contest("0508", "soviet")}\nmarkers.entrenchments = "{trench}"'
        drill.play(
            setting, ["inf-1 0508 acted = true", "inf-2 0508 acted = true", "inf-3 0408"], ["inf-9 1208"]
        )
        assert drill.hex("inf-3") == trench


@pytest.mark.parametrize("hidden", [True, False])
def test_a_hidden_unit_does_not_show_itself_for_a_poor_shot(drill, hidden):
    germans = [f"hmg-1 0508 hidden = {str(hidden).lower()}"]
    drill.play(contest("0508", "soviet"), germans, ["inf-9 1008 acted = true"])
    assert bool(drill.did("fire")) != hidden
    assert drill.piece("hmg-1").hidden == hidden


def test_a_hidden_gun_fires_at_a_tank_that_it_can_kill(drill):
    drill.play(contest("0508", "soviet"), ["at75-1 0508 hidden = true"], ["bt7-9 0908 acted = true"])
    assert drill.did("shoot") == ["shoot bt7-9"]


def test_a_truck_turns_back_from_an_ambush(drill):
    setting = f"{contest('2008')}\nmap.columns = 20"
    germans = ["inf-1 truck-1", "truck-1 0208"]
    drill.play(setting, germans, ["inf-9 2008"])
    unopposed = drill.hex("truck-1")
    drill.play(setting, germans, ["inf-9 2008", f"hmg-9 09{unopposed[2:]} hidden = true"])
    assert unopposed >= "0801" and not drill.piece("hmg-9").hidden
    assert drill.distance("truck-1", drill.hex("hmg-9")) >= 3


def test_a_headquarters_gets_out_of_harms_way(drill):
    drill.play(contest("0208", "soviet"), ["hq-1 0608", "inf-1 0208"], ["inf-9 0808 acted = true"])
    assert drill.distance("hq-1", "0808") == 4


def test_a_runner_leaves_the_map_from_under_fire(drill):
    setting = f"""{'map.terrain.town = "0208"'}
    sides.german.exits = "0108"
    objectives.out = {{ kind = "exits", side = "german", at_least = 2 }}
    verdicts = [{{ winner = "german", met = ["out"] }}, {{ winner = "soviet" }}]"""
    drill.play(setting, ["inf-1 0208", "lt-1 0208"], ["hmg-9 0105 acted = true"])
    assert drill.piece("inf-1").exited


def fortified(seed):
    game, doctrine = hexside.new_game("mine-belt", seed=seed), Doctrine(seed)
    while game.pending.side == "soviet":
        game.apply(game.answer(doctrine))
    return game.core


def test_it_mans_its_entrenchments_and_mines_the_road_in_front():
    games = [fortified(seed) for seed in range(6)]
    for core in games:
        assert all(core.at(hex_, 1) for hex_ in core.entrenchments)
        assert any(core.scenario.map.road_links[hex_] for hex_ in core.minefields)
    real = [{hex_ for hex_, strength in core.minefields.items() if strength} for core in games]
    dummies = [core.minefields.keys() - mined for core, mined in zip(games, real, strict=True)]
    assert set().union(*real) & set().union(*dummies), "a marker's place tells its strength"
