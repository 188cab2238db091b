"""What doctrine makes of the switches, in small positions."""

from typing import ClassVar

import pytest
from systems.panzer_grenadier.tactics.drills import contest

import hexside
from hexside.systems.panzer_grenadier.options import SWITCHES
from hexside.systems.panzer_grenadier.options.isolation import isolations
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch
from hexside.systems.panzer_grenadier.tactics.doctrine import Doctrine

EDGES = 'sides.german.edge = "west"\nsides.soviet.edge = "east"'


def isolated(drill):
    return {unit.id for found in isolations(drill.game.core) for unit in found.units}


def ruled(switch, on=True):
    return f'rules = ["{switch}"]\n' if on else ""


@pytest.mark.parametrize(("turn", "goal", "hurries"), [(10, "0608", True), (1, "1208", False)])
def test_a_forced_march_is_for_when_it_decides_something(drill, turn, goal, hurries):
    setting = f'rules = ["forced-march"]\n{contest(goal)}\nsides.soviet.holds = "{goal}"'
    drill.play(setting, ["inf-1 0208"], ["inf-9 1217"], turn)
    assert bool(drill.did("pace")) == hurries
    assert (drill.hex("inf-1") == goal) == hurries


class Beacon(GrenadierSwitch):
    id = "beacon"
    systems: ClassVar[tuple[str, ...]] = ("panzer-grenadier",)

    def advice(self, game, piece, hexes):
        return {game.grid.by_name["0311"]: 5.0}


def test_it_takes_the_advice_of_a_switch(drill, monkeypatch):
    monkeypatch.setattr(
        "hexside.systems.panzer_grenadier.system.PanzerGrenadier.switches", (*SWITCHES, Beacon)
    )
    drill.play(f'rules = ["beacon"]\n{contest("1208")}', ["inf-1 0208"], ["inf-9 1208"])
    assert drill.hex("inf-1") == "0311"


@pytest.mark.parametrize(("morale", "hurries"), [("11/11", True), ("5/5", False)])
def test_high_profile_is_for_crews_who_will_pass_the_check(drill, morale, hurries):
    setting = f'{ruled("high-profile")}{contest("2008")}\nmap.columns = 20\nsides.german.morale = "{morale}"'
    drill.play(setting, ["pz3h-1 0108 tank_leader = true"], ["inf-9 2008"])
    assert drill.did("pace") == (["pace high-profile"] if hurries else [])


def test_strategic_movement_is_used_far_from_the_enemy(drill):
    setting = f"{ruled('strategic-movement')}{contest('2408')}\nmap.columns = 24"
    drill.play(setting, ["inf-1 0208"], ["inf-9 2408"])
    assert drill.distance("inf-1", "2408") == 22 - 6


def test_it_closes_a_ring(drill):
    germans = ["inf-1 0807 acted = true", "inf-2 0908 acted = true", "pz3h-1 0511 tank_leader = true"]
    soviets = ["inf-8 0808 acted = true", "inf-9 0808 acted = true"]
    drill.play(f"{ruled('local-isolation')}{contest('0808')}", germans, soviets)
    assert isolated(drill) == {"inf-8", "inf-9"}


RING = ["smg-7 0807 acted = true", "smg-8 0909 acted = true", "smg-9 0709 acted = true"]


def test_it_relieves_a_stack_in_a_ring(drill):
    germans = ["inf-1 0808 acted = true", "inf-2 0808 acted = true", "pz3h-1 0408 tank_leader = true"]
    drill.stage(f"{ruled('local-isolation')}{contest('0808', 'soviet')}", germans, RING)
    assert isolated(drill) == {"inf-1", "inf-2"}
    drill.segment()
    assert not isolated(drill)


@pytest.mark.parametrize("on", [True, False])
def test_a_tank_shows_itself_behind_the_enemy(drill, on):
    soviets = [f"inf-{n} 08{n:02} acted = true" for n in (6, 7, 8, 9)]
    setting = f"{ruled('strategic-isolation', on)}{contest('0807')}\n{EDGES}"
    drill.play(setting, ["pz3h-1 0703 tank_leader = true"], soviets)
    assert len(isolated(drill) - {"pz3h-1"}) == (4 if on else 0)
    assert (drill.hex("pz3h-1") >= "0901") == on


def test_it_gets_between_a_raider_and_its_own_edge(drill):
    germans = [*(f"inf-{n} 09{n + 5:02} acted = true" for n in (2, 3, 4)), "inf-1 0406", "lt-1 0406"]
    setting = f"{ruled('strategic-isolation')}{contest('0908', 'soviet')}\n{EDGES}"
    drill.stage(setting, germans, ["bt7-9 0409 acted = true"])
    assert isolated(drill) >= {"inf-2", "inf-3", "inf-4"}
    drill.segment()
    assert not isolated(drill) & {"inf-1", "inf-2", "inf-3", "inf-4"}


@pytest.mark.parametrize(
    ("spotter", "asks"),
    [("0509", False), ('0509 state = "demoralized"', True), ("0101", True)],
    ids=["sees", "demoralized", "blind"],
)
def test_a_leader_asks_for_guns_whose_spotter_cannot_use_them(drill, spotter, asks):
    setting = f"""{ruled("artillery-spotting")}{contest("0508", "soviet")}
    map.terrain.woods = "0102 0201 0202"
    sides.german.artillery = [16, 16]
    noted.artillery-spotting = {{ oba-1 = "lt-2", oba-2 = "lt-2" }}"""
    drill.play(setting, ["inf-1 0508", "lt-1 0508", f"lt-2 {spotter}"], ["inf-9 1108"])
    assert drill.did("request") == (["request lt-1 oba-1 oba-2"] if asks else [])


def test_a_leader_asks_for_guns_that_have_no_spotter(drill):
    setting = f"{ruled('artillery-spotting')}{contest('0508', 'soviet')}\nsides.german.artillery = [16]"
    drill.play(setting + "\nnoted.artillery-spotting = {}", ["inf-1 0508", "lt-1 0508"], ["inf-9 1108"])
    assert drill.did("request") == ["request lt-1 oba-1"]


def test_guns_are_assigned_to_leaders_who_are_on_the_map():
    game, doctrine, spotters = hexside.new_game("closing-ring", ["artillery-spotting"], 1), Doctrine(1), []
    while game.core.turn == 0:
        if game.pending.kind == "spotter":
            spotters.append(game.core.pieces[game.pending.default.piece])
        game.apply(game.answer(doctrine))
    assert spotters and all(leader.hex >= 0 for leader in spotters)


def test_it_resupplies_dry_artillery(drill):
    setting = f"{ruled('ammo-limits')}{contest('0808')}\nsides.german.artillery = [16]"
    drill.play(
        setting + "\nnoted.ammo-limits = { oba-1 = true }", ["lt-1 0508", "inf-1 0508"], ["inf-9 0808"]
    )
    assert drill.did("resupply") == ["resupply oba-1"]


def test_it_merges_reduced_platoons_out_of_contact(drill):
    germans = ["inf-1 0208 reduced = true", "inf-2 0208 reduced = true", "maj-1 0208"]
    drill.play(f"{ruled('consolidation')}{contest('1208')}", germans, ["inf-9 1208"])
    assert drill.piece("inf-1").full and drill.piece("inf-2").merged


@pytest.mark.parametrize(
    ("rules", "fires"), [("[]", False), ('["laskas-igo-ugo", "laskas-opportunity-fire"]', True)]
)
def test_it_takes_a_middling_opportunity_shot_only_if_that_is_free(drill, rules, fires):
    drill.stage(f"rules = {rules}\n{contest('0511')}", ["inf-1 0506"], ["inf-9 0510", "lt-9 0510"], "soviet")
    drill.game.apply("move inf-9 lt-9 to 0508")
    drill.segment()
    assert bool(drill.did("fire")) == fires
