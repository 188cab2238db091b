"""A switch from outside the package, at each hook that ours do not use."""

from fractions import Fraction

import pytest
from support import BRAWL, play_out, position

import hexside
from hexside.engine.decisions import Action, Refusal
from hexside.engine.procedures import Deed
from hexside.systems.panzer_grenadier.options.igo_ugo import Halves
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, condition, state_of, steps_of
from hexside.systems.panzer_grenadier.rules.shooting import FireAgain
from hexside.systems.panzer_grenadier.system import PanzerGrenadier

DUEL = """
[sides.german]
artillery = [16]
[pieces]
hmg-1 = { side = "german", hex = "0504" }
lt-1 = { side = "german", hex = "0504" }
inf-1 = { side = "soviet", hex = "0505" }
lt-2 = { side = "soviet", hex = "0505" }
"""


def switch(id_="house", **members):
    return type("House", (GrenadierSwitch,), {"id": id_, **members})


@pytest.fixture
def duel(tmp_path, monkeypatch):
    def with_hooks(dice=None, **hooks):
        monkeypatch.setattr(PanzerGrenadier, "switches", (switch(**hooks),))
        game = position(tmp_path, 'rules = ["house"]\n' + DUEL)
        for purpose, rolls in (dice or {}).items():
            game.core.dice.give(purpose, rolls)
        return game

    return with_hooks


def piece(game, id_):
    return next(p for p in game.view("german")["pieces"] if p["id"] == id_)


class Say(Deed):
    def __init__(self, text):
        super().__init__()
        self.text = text

    def perform(self, game):
        game.tell("house", 0, self.text, "house")


def test_a_switch_transforms_the_scenario_for_its_own_games_only():
    halving = switch(transform=lambda self, scenario: scenario | {"turns": scenario["turns"] // 2})
    assert hexside.new_game(BRAWL, [halving]).scenario.turns == 4
    assert hexside.new_game(BRAWL).scenario.turns == 8


def test_hooks_round_the_turn_run_by_stage_and_then_by_id():
    def speaker(id_, stage):
        hooks = {
            h: lambda self, game, h=h: [Say(f"{h} {self.id}")]
            for h in ("set_up", "turn_started", "turn_ended")
        }
        return switch(id_, stage=stage, **hooks)

    game = play_out(hexside.new_game(BRAWL, [speaker("a", 1), speaker("c", 0), speaker("b", 0)], 1), 1)
    told = [
        e.text if e.kind == "house" else e.kind for e in game.journal.events if e.kind in ("house", "turn")
    ]
    each = ["b", "c", "a"]
    turn = ["turn", *(f"turn_started {id_}" for id_ in each), *(f"turn_ended {id_}" for id_ in each)]
    assert told == [f"set_up {id_}" for id_ in each] + turn * 8


@pytest.mark.parametrize("order", [[], ["laskas-igo-ugo"]])
def test_cutting_a_segment_short_ends_the_phase_or_only_the_half(order):
    fog = switch(segment_ended=lambda self, game: game.cut_short() or [])
    game = hexside.new_game(BRAWL, [fog, *order], 1)
    segments = 0
    while game.core.turn < 2:
        segments += game.pending.kind == "segment"
        game.apply(game.pending.actions[0])
    assert segments == (2 if order else 1)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"needs": ("laskas-four-dice",)}, "'house' needs 'laskas-four-dice'"),
        ({"excludes": ("laskas-igo-ugo",)}, "'house' and 'laskas-igo-ugo' cannot be combined"),
        ({"turn_order": lambda self: Halves()}, "both replace the order of the turn"),
    ],
)
def test_switches_that_do_not_fit_are_refused_by_name(members, message):
    with pytest.raises(hexside.BadInput, match=message):
        hexside.new_game(BRAWL, ["laskas-igo-ugo", switch(**members)])


def test_a_slot_is_cloned_hashed_and_concealed(duel):
    game = duel(
        conceal=lambda self, game, side: game.slot(self.id).clear() if side else None,
        notes=lambda self, game: {"0505": f"mined {game.slot(self.id).get('mines')}"},
    )
    clone = game.clone()
    clone.core.slot("house")["mines"] = 2
    assert clone.digest() != game.digest() and not game.core.slot("house")
    assert clone.view("german")["notes"] == {"0505": ["mined 2"]}
    assert clone.view("soviet")["notes"] == {"0505": ["mined None"]}


def test_a_switch_offers_an_action_and_the_table_shows_it(duel):
    game = duel(
        offers=lambda self, game, side, mover: [Action("house", f"house {mover.id if mover else 'prayer'}")],
        perform=lambda self, game, action: [Say(action.last_word)],
    )
    assert "house prayer" in [button["order"] for button in game.display("german").offers([], [])["buttons"]]
    assert game.clone().apply("house prayer")[-1].text == "prayer"
    assert game.apply("activate lt-1 to move; begin; pick lt-1; house lt-1")[-1].text == "lt-1"


def test_a_switch_lengthens_and_bars_moves(duel):
    game = duel(
        movement_factor=lambda self, game, piece, factor: 2 * factor,
        bars_step=lambda self, game, march, here, there: (
            Refusal("hesitates", "house") if game.grid.column(there) > 5 else None
        ),
    )
    reach = [offer["hex"] for offer in game.display("german").offers([], ["hmg-1"])["hexes"]]
    assert "0104" in reach and "0604" not in reach
    with pytest.raises(hexside.IllegalAction, match=r"HMG 1 hesitates \(house\)"):
        game.apply("move hmg-1 to 0604")


@pytest.mark.parametrize(
    ("hook", "refuse", "order"),
    [
        ("ready", lambda self, game, piece, ready: ready and piece.kind.leader, "fire hmg-1 at 0505"),
        (
            "bars_spotter",
            lambda self, game, leader, gun: Refusal("is deaf", "house"),
            "bombard oba-1 at 0505",
        ),
        (
            "bars_increment",
            lambda self, game, increment: Refusal("is deaf", "house"),
            "bombard oba-1 at 0505",
        ),
    ],
)
def test_a_switch_withholds_fire(duel, hook, refuse, order):
    assert duel().display("german").preview([], order)["refusal"] is None
    with pytest.raises(hexside.IllegalAction):
        duel(**{hook: refuse}).apply(order)


def test_a_switch_rations_opportunity_fire(duel):
    for shots, kind in ((1, "opportunity"), (0, "floor")):
        game = duel(opportunity_shots=lambda self, game, unit, anti_tank, left, shots=shots: shots)
        game.apply("move hmg-1 to 0503")
        assert game.pending.kind == kind


def test_a_changed_morale_result_shows_in_play_and_in_the_odds(duel):
    def step_instead(self, blow, target, after):
        before = blow.conditions[target]
        broken = state_of(after) == DEMORALIZED and not blow.aim.targets[target].leader
        return condition(steps_of(before) - 1, state_of(before)) if broken else after

    game = duel({"direct-fire": [7], "morale": [2, 12], "leader-casualty": [7]}, failed_check=step_instead)
    chances = game.display("german").preview([], "fire hmg-1 at 0505")["forecasts"][0]["pieces"][0]
    assert chances["id"] == "inf-1" and not any("demoralized" in o["label"] for o in chances["outcomes"])
    game.apply("fire hmg-1 at 0505")  # column 16, 7: M
    assert (piece(game, "inf-1")["steps"], piece(game, "inf-1")["state"]) == (1, "good order")


def test_replaced_leader_casualties_show_in_play_and_in_the_odds(duel):
    def always(self, blow):
        return [i for i, target in enumerate(blow.aim.targets) if target.leader and blow.steps_lost]

    game = duel({"direct-fire": [3], "morale": [2, 2]}, leader_casualties=always)
    outcomes = game.display("german").preview([], "fire hmg-1 at 0505")["forecasts"][0]["pieces"][1][
        "outcomes"
    ]
    assert Fraction(outcomes[-1]["exact"]) == Fraction(6, 36)  # column 16 costs steps on 2, 3, 11 and 12
    game.apply("fire hmg-1 at 0505")
    assert piece(game, "lt-2")["where"] == "eliminated"


def test_a_note_on_the_dice_reaches_the_aftermath(duel):
    game = duel(
        {"direct-fire": [[6, 1]], "morale": [2, 2]},
        rolled=lambda self, blow, throw, faces: blow.notes.update(first=faces[0]),
        aftermath=lambda self, game, attack, blow: [Say(f"{attack.kind} {blow.notes['first']}")],
    )
    assert game.apply("fire hmg-1 at 0505")[-1].text == "direct-fire 6"


def test_an_assault_goes_on(duel):
    dice = {"assault": [1] * 4, "morale": [2] * 20}
    game = duel(dice, another_round=lambda self, attack: attack.round < 2)
    assert sum(event.kind == "attack" for event in game.apply("assault hmg-1 into 0505")) == 4


def test_a_shot_is_offered_again(duel):
    dice = {"direct-fire": [7] * 2, "morale": [2] * 4}
    game = duel(dice, aftermath=lambda self, game, attack, blow: [FireAgain(attack)])
    events = game.apply("fire hmg-1 at 0505") + game.apply("again") + game.apply("cease")
    assert sum(event.kind == "attack" for event in events) == 2
