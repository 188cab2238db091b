"""Positions in which a wargamer would laugh at anything but the plain move."""

import pytest
from systems.panzer_grenadier.tactics.drills import TOWN, contest

from hexside.players.leanings import leaned
from hexside.systems.panzer_grenadier.tactics.aims import Aims
from hexside.systems.panzer_grenadier.tactics.atlas import Atlas
from hexside.systems.panzer_grenadier.tactics.doctrine import Doctrine
from hexside.systems.panzer_grenadier.tactics.weights import TEMPERAMENTS, Weights

HOLD = f'{contest("0808")}\n{TOWN}\nsides.soviet.holds = "0808"'


def escape(steps, side="german", exits="0101..0117"):
    other = "soviet" if side == "german" else "german"
    return f"""
    sides.{side}.exits = "{exits}"
    objectives.out = {{ kind = "exits", side = "{side}", at_least = {steps} }}
    verdicts = [{{ winner = "{side}", met = ["out"] }}, {{ winner = "{other}" }}]
    """


def test_an_outmatched_platoon_does_not_press_its_assault(drill):
    drill.play(HOLD, ["inf-1 0808", "lt-1 0808"], ["hmg-9 0808", "lt-9 0808"], turn=7)
    assert not drill.did("assault")


def test_a_leader_stands_by_to_go_in_with_men_who_fire(drill):
    germans = ["hmg-1 0807", "hmg-2 0807", 'lt-1 0807 values = "8-0-0"']
    drill.play(HOLD, germans, ["hmg-8 0808", "hmg-9 0808", "lt-9 0808"])
    assert drill.did("fire") and "activate lt-1 to fire" in drill.actions


def test_reinforcements_fight_as_one_party_with_those_inside(drill):
    germans = ["inf-1 0808", "lt-1 0808", "inf-2 0807", "inf-3 0807", "lt-2 0807"]
    drill.play(HOLD, germans, ["inf-9 0808"], turn=7)
    first = drill.actions[: drill.actions.index("resolve")]
    assert {"inf-1", "inf-2", "inf-3"} <= {a.split()[1] for a in first if a.split()[0] in ("pick", "add")}


@pytest.mark.parametrize(("turn", "contests"), [(10, True), (2, False)])
def test_it_contests_the_enemys_objective_in_the_last_turn(drill, turn, contests):
    setting = f'{contest("0808", "soviet")}\n{TOWN}\nsides.soviet.holds = "0808"'
    drill.play(setting, ["inf-1 0807", "lt-1 0807"], ["hmg-8 0808", "smg-9 0808", "lt-9 0808"], turn)
    assert (drill.hex("inf-1") == "0808") == contests


def test_it_takes_an_empty_objective_in_the_last_turn_rather_than_a_good_shot(drill):
    soviets = [f"inf-{n} 0806 acted = true" for n in (7, 8, 9)]
    drill.play(HOLD, ["hmg-1 0807", "lt-1 0807"], soviets, turn=10)
    assert drill.hex("hmg-1") == "0808"


def test_men_spread_out_under_an_observers_eye(drill):
    setting = f"{contest('1208')}\nsides.soviet.artillery = [16, 16]"
    setting += '\nmap.roads = [{ path = "0208 1208" }]'
    germans = ["inf-1 0208", "inf-2 0208", "inf-3 0208", "lt-1 0208"]
    drill.play(setting, germans, ["inf-9 1208", "lt-9 1208"])
    assert len({drill.hex(f"inf-{n}") for n in (1, 2, 3)}) > 1
    assert all(drill.distance(f"inf-{n}", "1208") < 10 for n in (1, 2, 3))


def test_a_leader_does_not_leave_his_company_for_a_fugitive_whom_he_cannot_help(drill):
    germans = [f"inf-{n} 0608 acted = true" for n in (1, 2)]
    germans += ['inf-3 0308 state = "demoralized", acted = true', 'lt-1 0608 values = "8-0-0"']
    drill.play(contest("1208"), [*germans, "capt-1 0608 acted = true"], ["inf-9 1208"])
    assert drill.distance("lt-1", "0608") <= 1


def test_a_mortar_in_range_does_not_wade_a_swamp(drill):
    setting = f'{contest("1008")}\nmap.terrain.swamp = "0501..0917"'
    drill.play(setting, ["mortar81-1 0408"], ["inf-9 1008"], turn=7)
    assert drill.did("bombard") and drill.hex("mortar81-1") == "0408"


@pytest.mark.parametrize(("steps", "turn", "stays"), [(8, 1, True), (4, 1, False), (8, 9, False)])
def test_a_tank_clears_the_way_for_the_infantry_that_must_get_out_too(drill, steps, turn, stays):
    germans = ["pz3h-1 0308 tank_leader = true", "inf-1 1108", "inf-2 1108", "lt-1 1108"]
    drill.play(escape(steps), germans, ["hmg-9 0608"], turn)
    assert drill.piece("pz3h-1").exited != stays


def test_a_truck_hitches_a_gun_that_must_get_out(drill):
    drill.play(escape(1), ["aa20-1 1208", "truck-1 1208"], ["inf-9 1201"])
    assert drill.piece("aa20-1").aboard


def test_a_leader_leaves_the_map_after_the_last_of_his_men(drill):
    drill.play(escape(2), ["lt-1 0108"], ["inf-9 1201"])
    assert drill.piece("lt-1").exited


def test_a_tank_leader_goes_back_for_tanks_that_cannot_advance_without_him(drill):
    germans = ["pz3h-1 0608 tank_leader = true", *[f"pz3h-{n} 0408 acted = true" for n in (2, 3, 4)]]
    drill.play(contest("1108"), germans, ["at45-9 1108"])
    assert drill.distance("pz3h-1", "0408") <= 1


@pytest.mark.parametrize(("past", "followed"), [(1, False), (3, True)])
def test_a_roadblock_follows_the_enemy_once_most_of_him_is_past(drill, past, followed):
    soviets = [f"inf-{5 + n} {'0308' if n < past else '1108'}" for n in range(4)]
    game = drill.stage(escape(8, "soviet"), ["inf-1 0708"], soviets).game.core
    hexes = Aims(game, 0, Weights()).fugitives(Atlas(game.ground, Weights()), [drill.piece("inf-1").hex])
    assert [game.place_name(hex_) for hex_ in hexes] == (["0308"] if followed else [])


def test_bold_comes_closer_than_cautious(drill):
    gaps = {}
    for name, leaning in TEMPERAMENTS.items():
        drill.stage(contest("1008"), ["inf-1 0608", "lt-1 0608"], ["hmg-8 1008", "hmg-9 1008"], turn=4)
        drill.players["german"] = Doctrine(1, leaned(Weights(), leaning))
        drill.segment()
        gaps[name] = drill.distance("inf-1", "1008")
    assert gaps["bold"] < gaps["cautious"]


@pytest.mark.parametrize("hurrying", [1.0, 0.0])
@pytest.mark.parametrize(
    ("pace", "germans"),
    [
        ("forced-march", ["inf-1 0208", 'lt-1 0208 values = "10-0-2"']),
        ("high-profile", ["pz3h-1 0208 tank_leader = true"]),
    ],
)
def test_it_hurries_to_an_objective_unless_it_leans_against_that(drill, pace, germans, hurrying):
    goal = "0608" if pace == "forced-march" else "0808"
    setting = f'rules = ["forced-march", "high-profile"]\n{contest(goal)}\nsides.soviet.holds = "{goal}"'
    drill.stage(setting, germans, ["inf-9 1217"], turn=10)
    drill.players["german"] = Doctrine(1, leaned(Weights(), {"hurrying": hurrying}))
    drill.segment()
    assert set(drill.did("pace")) == ({f"pace {pace}"} if hurrying else set())
