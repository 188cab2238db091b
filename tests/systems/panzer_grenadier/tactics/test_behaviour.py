"""What doctrine does in small positions."""

import pytest
from systems.panzer_grenadier.tactics.drills import TOWN, contest


def test_a_leader_advances_with_his_men(drill):
    drill.play(contest("1208"), ["inf-1 0208", "inf-2 0208", "inf-3 0209", "lt-1 0208"], ["inf-9 1208"])
    assert all(drill.distance(unit, "1208") <= 8 for unit in ("inf-1", "inf-2", "inf-3"))
    assert all(drill.distance(unit, drill.hex("lt-1")) <= 1 for unit in ("inf-1", "inf-2", "inf-3"))
    assert drill.did("with") == ["with lt-1"]


@pytest.mark.parametrize("copse", ["0508", "0509"])
def test_it_advances_into_cover(drill, copse):
    setting = f'{contest("0808")}\nmap.terrain = {{ town = "0808", woods = "{copse}" }}'
    drill.play(setting, ["inf-1 0408", "lt-1 0408"], ["hmg-9 0808 spotted = true", "hmg-8 0808"])
    assert drill.hex("inf-1") == copse


def test_it_combines_fire_that_would_be_harmless_singly(drill):
    drill.play(f"{contest('0808')}\n{TOWN}", ["hmg-1 0806", "hmg-2 0806"], ["inf-9 0808"])
    assert drill.did("fire") == ["fire 0808"]
    assert "add hmg-2" in drill.actions


def test_artillery_takes_the_crowded_hex_in_the_open(drill):
    setting = f"{contest('0808')}\n{TOWN}\nsides.german.artillery = [16]"
    soviets = ["inf-6 0808", "inf-7 0605", "inf-8 0605", "inf-9 0605"]
    drill.play(setting, ["lt-1 0508", "inf-1 0508"], soviets)
    assert drill.did("bombard") == ["bombard 0605"]


def test_artillery_spares_a_hex_that_friends_are_storming(drill):
    setting = f"{contest('0808')}\nsides.german.artillery = [16]"
    drill.play(setting, ["lt-1 0808", "inf-1 0808", "inf-2 0808"], ["inf-9 0808"])
    assert drill.did("assault") and not drill.did("call")


@pytest.mark.parametrize(("state", "storms"), [("good order", False), ("demoralized", True)])
def test_it_assaults_only_what_is_shaken(drill, state, storms):
    defenders = [f'{id_} 0808 state = "{state}"' for id_ in ("hmg-8", "inf-9", "lt-9")]
    drill.play(f"{contest('0808')}\n{TOWN}", ["inf-1 0807", "eng-1 0807", "lt-1 0807"], defenders)
    assert drill.did("assault") == (["assault 0808"] if storms else [])
    assert not storms or drill.hex("inf-1") == drill.hex("eng-1") == drill.hex("lt-1") == "0808"


def test_it_leaves_a_hopeless_fight_for_worthless_ground(drill):
    soviets = ["smg-7 0505", "smg-8 0505", "smg-9 0505", "lt-9 0505"]
    drill.play(contest("0105", "soviet"), ["mortar81-1 0505"], soviets)
    assert drill.did("leave") == ["leave mortar81-1"]


def test_a_leader_helps_to_rally(drill):
    germans = [
        'inf-1 0208 state = "disrupted"',
        'inf-2 0209 state = "demoralized"',
        'lt-1 0208 values = "9-0-2"',
    ]
    drill.play(contest("1208"), germans, ["inf-9 1208"])
    assert sorted(drill.did("recover")) == ["recover inf-1 with lt-1", "recover inf-2 with lt-1"]


def test_a_defender_guards_the_ground_that_decides_the_game(drill):
    setting = """
    objectives.village = { kind = "control", side = "soviet", hexes = "0506" }
    objectives.mill = { kind = "control", side = "soviet", hexes = "0509" }
    verdicts = [
        { winner = "soviet", grade = "major", met = ["village", "mill"] },
        { winner = "soviet", grade = "minor", met = ["village"] },
        { winner = "german" },
    ]"""
    drill.play(setting, ["inf-1 0408"], ["inf-9 1209"])
    assert drill.hex("inf-1") == "0506"


def test_a_defender_digs_in_on_his_objective(drill):
    drill.play(contest("0208", "soviet"), ["inf-1 0208"], ["inf-9 1208"])
    assert drill.did("dig") and drill.hex("inf-1") == "0208"


@pytest.mark.parametrize(
    ("move", "fires"), [("move inf-9 lt-9 to 0507", True), ("move inf-9 lt-9 to 0509", False)]
)
def test_opportunity_fire_waits_for_a_good_shot(drill, move, fires):
    drill.stage(contest("0506", "soviet"), ["inf-1 0506"], ["inf-9 0510", "lt-9 0510"], "soviet")
    drill.game.apply(move)
    assert drill.game.pending.kind == "opportunity"
    drill.segment()
    assert drill.actions[0] == "decline"
    assert bool(drill.did("fire")) == fires


def test_a_gun_shoots_at_the_armour_that_it_can_pierce(drill):
    soviets = ["kv1-9 0808 acted = true", "bt7-9 0806 acted = true"]
    drill.play(contest("0507", "soviet"), ["at37-1 0507"], soviets)
    assert drill.did("shoot") == ["shoot bt7-9"]


def test_a_tank_goes_round_for_crossfire(drill):
    germans = ["at50-1 0805 acted = true", "pz3h-1 0508 tank_leader = true"]
    drill.play(contest("0808"), germans, ["kv2-9 0808 acted = true"])
    gun, tank, target = [drill.piece(id_).hex for id_ in ("at50-1", "pz3h-1", "kv2-9")]
    assert drill.game.core.grid.wide_angle(target, gun, tank)


def test_a_truck_carries_a_platoon_and_sets_it_down_short_of_the_enemy(drill):
    setting = f"{contest('2008')}\nmap.columns = 20"
    drill.play(setting, ["inf-1 0208", "truck-1 0208", "lt-1 0208"], ["inf-9 2008"])
    assert drill.piece("inf-1").aboard and drill.distance("inf-1", "2008") <= 14
    drill.play(setting, ["inf-1 truck-1", "truck-1 1208"], ["inf-9 2008"])
    assert not drill.piece("inf-1").aboard and 3 <= drill.distance("inf-1", "2008") <= 5


def test_a_gun_is_unhitched_within_range_of_its_work(drill):
    drill.play(contest("0808"), ["at50-1 truck-1", "truck-1 0408"], ["inf-9 0808"])
    assert drill.did("unload") == ["unload at50-1"]
