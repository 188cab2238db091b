"""House rules without code in the odds, in whole games, and in the computer's hands."""

from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import inventing
import pytest
from support import position

from hexside import catalog
from hexside.engine.dice import Dice, SeededDice, TypedDice
from hexside.engine.errors import NeedsRoll
from hexside.engine.odds import falls
from hexside.referee import prospects
from hexside.workshop.toml_text import inline_text

GERMAN = 'side = "german", hex = "0504"'
ATTACKS = {
    "fire": (
        "panzer-grenadier",
        f'hmg-1 = {{ {GERMAN} }}\ninf-2 = {{ side = "soviet", hex = "0505" }}',
        "fire hmg-1 at 0505",
    ),
    "platoons": (
        "panzer-leader",
        f'pz3-1 = {{ {GERMAN} }}\npz3-2 = {{ {GERMAN} }}\nb1-1 = {{ side = "french", hex = "0505" }}',
        "fire pz3-1 pz3-2 at b1-1",
    ),
}
WORSE = [
    {"when": "morale-check", "unit": {"state": "good-order"}, "then": "modifier", "amount": 1},
    {"when": "morale-check", "outcome": "failed", "roll": "6..7", "then": "step-loss"},
]
SHAKEN = {"when": "shot", "roll": "3..4", "then": "check", "amount": 1, "on": "target"}
WEAKER = {"when": "shot", "then": "shift", "amount": -2}
CLAUSES = {
    "fire": [*WORSE, SHAKEN, SHAKEN | {"roll": "..2", "on": "firer"}],
    "platoons": [*WORSE, SHAKEN, SHAKEN | {"roll": "4..", "on": "firer"}, WEAKER],
}


def case_text(system, pieces, clauses, rest=""):
    rule = inline_text({"id": "ours", "clauses": clauses})
    return f'system = "{system}"\nhouse_rules = [{rule}]\n{rest}\n[pieces]\n{pieces}\n'


def every_ending(game, order):
    """The order played in earnest with every roll, and each casualty taken the usual way."""
    untried = [([], Fraction(1))]
    while untried:
        typed, chance = untried.pop()
        after = game.clone()
        dice = after.core.dice = TypedDice(typed, Dice())
        try:
            after.apply(order)
            while after.pending.aside:
                after.apply(after.pending.default)
        except NeedsRoll:
            throw = after.core.dice.wanted or dice.wanted
            untried += [([*typed, f], chance * Fraction(n, 6**throw.count)) for f, n in falls(throw, False)]
        else:
            yield after, chance


def fate(was, now):
    if now["where"] == "eliminated":
        return "gone"
    changes = ["reduced"] * (now["steps"] < was["steps"]) + [now["state"]] * (now["state"] != was["state"])
    return " and ".join(changes) or "unharmed"


@pytest.mark.parametrize("name", ATTACKS)
def test_the_odds_are_those_of_play_with_every_roll(tmp_path, name):
    system, pieces, order = ATTACKS[name]
    text = case_text(system, pieces, CLAUSES[name])
    game, played = position(tmp_path, text), defaultdict(Counter)
    before = game.view(None)["pieces"]
    if system == "panzer-leader":
        game.apply("end plotting")
        game.apply("end barrage")
    for after, chance in every_ending(game, order):
        for was, now in zip(before, after.view(None)["pieces"], strict=True):
            played[was["id"]][fate(was, now)] += chance
    (tmp_path / "case.toml").write_text(f"orders = ['{order}']\n{text}", encoding="utf-8")
    gone = {"eliminated": "gone", "destroyed": "gone"}
    foreseen = {
        piece["id"]: {gone.get(o["label"], o["label"]): Fraction(o["exact"]) for o in piece["outcomes"]}
        for forecast in prospects(tmp_path / "case.toml").forecasts
        for piece in forecast["pieces"]
    }
    assert foreseen == played and all(len(fates) > 2 for fates in played.values())


@pytest.mark.parametrize("seed", [1, 2, 6])
def test_a_game_with_invented_rules_keeps_the_invariants_and_replays(tmp_path, seed):
    assert inventing.play(seed, tmp_path) > 0


def test_a_rule_defines_only_the_hooks_that_it_needs(tmp_path):
    system, pieces, _ = ATTACKS["fire"]
    clauses = [{"when": "move", "then": "allowance", "amount": 1}]
    hooks = vars(position(tmp_path, case_text(system, pieces, clauses)).core.hooks)
    assert {name for name, on in hooks.items() if on} == {"switches", "movement_factor", "explain_move"}


def first(game, system, kind):
    """The first event of that kind in the computer's segment."""
    player, game.core.dice = catalog.player("doctrine", system, 1), SeededDice(1)
    while True:
        for event in game.apply(game.answer(player)):
            if event.kind == kind:
                return event


@pytest.mark.parametrize("favoured", ["0303", "0703"])
@pytest.mark.parametrize(
    ("system", "firer", "target", "side", "then"),
    [
        ("panzer-grenadier", "hmg", "inf", "soviet", "modifier"),
        ("panzer-leader", "pz3", "h35", "french", "shift"),
    ],
)
def test_the_computer_fires_where_the_rule_helps_it(tmp_path, system, firer, target, side, then, favoured):
    pieces = f'{firer}-1 = {{ side = "german", hex = "0503" }}\n' + "".join(
        f'{target}-{n} = {{ side = "{side}", hex = "{hex_}" }}\n' for n, hex_ in ((1, "0303"), (2, "0703"))
    )
    clauses = [{"when": "shot", "target": {"terrain": "field"}, "then": then, "amount": 3}]
    game = position(tmp_path, case_text(system, pieces, clauses, f'map.terrain.field = "{favoured}"'))
    assert first(game, system, "attack").data["hex"] == favoured


@pytest.mark.parametrize(("name", "chance"), [("fire", 1 / 6), ("platoons", 1 / 2)])
def test_the_computer_is_warned_of_ground_that_costs_a_step(tmp_path, name, chance):
    system, pieces, _ = ATTACKS[name]
    roll = "10.." if name == "fire" else "4.."
    clauses = [{"when": "move", "unit": {"terrain": "woods"}, "roll": roll, "then": "step-loss"}]
    core = position(tmp_path, case_text(system, pieces, clauses, 'map.terrain.woods = "0101"')).core
    (rule,) = core.rules.advice
    assert rule.advice(core, 0, [0, 1]) == {0: pytest.approx(-chance)}


def test_invented_rules_read_back_as_themselves():
    for seed, system in enumerate([*catalog.SYSTEMS] * 10):
        rule = inventing.invented(system, Random(seed), "ours")
        assert catalog.written_rule(rule.definition, "again").switch is rule.switch
