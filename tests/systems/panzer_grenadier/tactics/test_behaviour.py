"""What doctrine does in small positions. The Germans are to act, and the Soviets do nothing they need not."""

from typing import ClassVar

import pytest
from support import position

from hexside.engine.dice import SeededDice
from hexside.players.yardsticks import IdlePlayer
from hexside.systems.panzer_grenadier.options import SWITCHES
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch
from hexside.systems.panzer_grenadier.tactics.doctrine import Doctrine


def contest(hexes, attacker="german"):
    defender = "soviet" if attacker == "german" else "german"
    return f"""
    objectives.ground = {{ kind = "control", side = "{attacker}", hexes = "{hexes}" }}
    verdicts = [{{ winner = "{attacker}", met = ["ground"] }}, {{ winner = "{defender}" }}]
    """


def forces(german, soviet):
    """Each piece is written "inf-1 0505", with any further keys after it."""
    lines = ["[pieces]"]
    for side, pieces in (("german", german), ("soviet", soviet)):
        for piece in pieces:
            id_, place, *keys = piece.split(" ", 2)
            where = f'hex = "{place}"' if place.isdigit() else f'aboard = "{place}"'
            lines.append(f"{id_} = {{ {', '.join([f'side = {side!r}', where, *keys])} }}")
    return "\n".join(lines)


class Drill:
    def __init__(self, folder):
        self.folder = folder
        self.actions = []

    def stage(self, setting, german, soviet, side="german", turn=1):
        self.game = position(
            self.folder, f"turns = 10\nturn = {turn}\n{setting}\n{forces(german, soviet)}", side
        )
        self.game.core.dice = SeededDice(1)
        self.players = {"german": Doctrine(1), "soviet": IdlePlayer(1)}
        return self

    def segment(self):
        """Play out the segment, and note what the Germans chose."""
        game = self.game
        while game.pending.kind != "floor":
            side = game.pending.side
            answer = game.answer(self.players[side])
            if side == "german":
                self.actions.append(answer)
            game.apply(answer)

    def play(self, setting, german, soviet, turn=1):
        """All that the Germans care to do in a turn."""
        self.stage(setting, german, soviet, turn=turn)
        for _ in range(len(german) + 3):
            self.segment()
            self.game.apply("segment german")
        return self

    def piece(self, id_):
        return self.game.core.pieces[self.game.scenario.piece_index[id_]]

    def hex(self, id_):
        return self.game.core.place_name(self.piece(id_).hex)

    def distance(self, id_, hex_):
        grid = self.game.core.grid
        return grid.distance(self.piece(id_).hex, grid.by_name[hex_])

    def did(self, verb):
        return [action for action in self.actions if action.split()[0] == verb]


@pytest.fixture
def drill(tmp_path):
    return Drill(tmp_path)


TOWN = 'map.terrain.town = "0808"'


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
