"""The chances that a preview shows, against what the order really does."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest
from marks import mostly_long
from support import position

import hexside
from hexside.engine.dice import SeededDice

FOUR_DICE = 'rules = ["laskas-four-dice"]\n'


def pieces(**entries):
    """German unless the hex is 0505 or the piece rides."""
    lines = []
    for id_, facts in entries.items():
        side = "soviet" if "0505" in facts or "aboard" in facts else "german"
        side_key = "" if "side" in facts else f'side = "{side}", '
        lines.append(f"{id_.replace('_', '-')} = {{ {side_key}{facts} }}")
    return "[pieces]\n" + "\n".join(lines) + "\n"


def displayed(game, order):
    preview = game.display("german").preview([], order)
    assert preview["refusal"] is None
    return {
        piece["id"]: {outcome["label"]: Fraction(outcome["exact"]) for outcome in piece["outcomes"]}
        for forecast in preview["forecasts"]
        for piece in forecast["pieces"]
    }


def carry_out(game, order):
    """What became of each piece in the attack itself: a lone leader's roll to escape comes after it."""
    before = [(piece.steps, piece.state) for piece in game.core.pieces]
    events = game.apply(order)
    while game.pending.aside:
        events += game.apply(game.pending.default)
    caught = {id_ for e in events if e.kind == "leader" and e.rule == "6.71" for id_ in e.data["states"]}
    fates = {}
    for piece, (steps, state) in zip(game.core.pieces, before, strict=True):
        changes = ["reduced"] * (piece.steps < steps) + [
            ("good order", "disrupted", "demoralized")[piece.state]
        ] * (piece.state != state)
        fates[piece.id] = (
            None
            if piece.id in caught
            else "eliminated"
            if not piece.steps
            else " and ".join(changes) or "unharmed"
        )
    return fates


def over_all_rolls(game, order, by_face, weight=Fraction(1)):
    try:
        yield carry_out(game.clone(), order), weight
    except hexside.NeedsRoll as needed:
        every = list(product(range(1, 7), repeat=needed.count))
        ways = Counter(every if by_face and needed.purpose == "assault" else map(sum, every))
        for roll, count in ways.items():
            branch = game.clone()
            branch.core.dice.give(needed.purpose, [roll if isinstance(roll, int) else list(roll)])
            yield from over_all_rolls(branch, order, by_face, weight * Fraction(count, len(every)))


SINGLES = {
    "direct": (pieces(hmg_1='hex = "0504"', inf_1='hex = "0505"'), "fire hmg-1 at 0505"),
    "demoralized": (
        pieces(hmg_1='hex = "0504"', inf_1='hex = "0505", state = "demoralized"'),
        "fire hmg-1 at 0505",
    ),
    "closed top": (pieces(hmg_1='hex = "0504"', t34_1='hex = "0505"'), "fire hmg-1 at 0505"),
    "lone leader": (pieces(hmg_1='hex = "0504"', lt_1='hex = "0505"'), "fire hmg-1 at 0505"),
    "bombardment": (
        pieces(how105_1='hex = "0501"', hmg_1='hex = "0505", dug_in = true'),
        "bombard how105-1 at 0505",
    ),
    "anti-tank": (pieces(at50_1='hex = "0501"', t26_1='hex = "0505"'), "shoot at50-1 at t26-1"),
    "assault": (
        pieces(pz4e_1='hex = "0504", tank_leader = true', inf_1='hex = "0505"'),
        "assault pz4e-1 into 0505",
    ),
    "first fire": (
        pieces(pz4e_1='hex = "0504", tank_leader = true', hmg_1='hex = "0505", dug_in = true'),
        "assault pz4e-1 into 0505",
    ),
    "forced march": (
        'rules = ["forced-march"]\n' + pieces(inf_1='hex = "0101"'),
        "move inf-1 to 0105 by forced-march",
    ),
    "four dice": (FOUR_DICE + pieces(hmg_1='hex = "0504"', inf_1='hex = "0505"'), "fire hmg-1 at 0505"),
    "four dice, assault": (
        FOUR_DICE
        + pieces(
            pz4e_1='hex = "0504", tank_leader = true', truck_1='hex = "0505"', inf_1='aboard = "truck-1"'
        ),
        "assault pz4e-1 into 0505",
    ),
}


@pytest.mark.parametrize("name", SINGLES)
def test_for_single_pieces_the_odds_are_those_of_all_rolls(tmp_path, name):
    text, order = SINGLES[name]
    game = position(tmp_path, text)
    real = defaultdict(Counter)
    for fates, chance in over_all_rolls(game, order, FOUR_DICE in text):
        for id_, fate in fates.items():
            real[id_][fate] += chance
    shown = displayed(game, order)
    assert any(len(outcomes) > 1 for outcomes in shown.values())
    assert {id_: shown.get(id_, {"unharmed": 1}) for id_ in real} == {id_: dict(f) for id_, f in real.items()}


FIRERS = {"hmg_1": 'hex = "0504"', "hmg_2": 'hex = "0504"', "lt_1": 'hex = "0504", values = "9-1-1"'}
MIXED = {
    "inf_2": 'hex = "0505", dug_in = true',
    "mortar82_1": 'hex = "0505"',
    "cav_1": 'hex = "0505", state = "disrupted"',
}
STACKS = {
    "mixed columns": (
        pieces(**FIRERS, **MIXED, capt_1='hex = "0505", values = "8-0-1"'),
        "fire hmg-1 hmg-2 lt-1 at 0505",
    ),
    "a hero": (
        pieces(
            **FIRERS,
            inf_2='hex = "0505"',
            inf_3='hex = "0505", reduced = true',
            maj_1='hex = "0505", values = "7-2-2", state = "demoralized"',
        ),
        "fire hmg-1 hmg-2 lt-1 at 0505",
    ),
    "riders": (
        pieces(
            **FIRERS,
            truck_1='hex = "0505"',
            inf_2='aboard = "truck-1"',
            capt_1='aboard = "truck-1", values = "8-0-1"',
        ),
        "fire hmg-1 hmg-2 lt-1 at 0505",
    ),
    "four dice": (FOUR_DICE + pieces(**FIRERS, **MIXED), "fire hmg-1 hmg-2 lt-1 at 0505"),
    "assault": (
        pieces(**FIRERS, **MIXED, capt_1='hex = "0505", values = "8-1-1"'),
        "assault hmg-1 hmg-2 lt-1 into 0505",
    ),
    "first fire": (
        pieces(
            **FIRERS,
            inf_1='hex = "0504"',
            inf_2='hex = "0505", dug_in = true',
            hmg_3='hex = "0505", dug_in = true',
        ),
        "assault hmg-1 hmg-2 inf-1 lt-1 into 0505",
    ),
}


@pytest.mark.parametrize("name", mostly_long(STACKS, 3))
def test_for_stacks_the_odds_are_those_of_a_sample(tmp_path, name):
    text, order = STACKS[name]
    game, samples = position(tmp_path, text), 2500
    seen = defaultdict(Counter)
    for seed in range(samples):
        trial = game.clone()
        trial.core.dice = SeededDice(seed)
        for id_, fate in carry_out(trial, order).items():
            seen[id_][fate] += 1
    shown = displayed(game, order)
    for id_, counts in seen.items():
        odds = shown.get(id_, {"unharmed": 1})
        unknown = counts.pop(None, 0) / samples
        assert sum(odds.values()) == 1 and set(counts) <= set(odds)
        for fate, chance in odds.items():
            margin = 4 * (float(chance * (1 - chance)) / samples) ** 0.5
            assert -margin - unknown <= counts[fate] / samples - chance <= margin, (id_, fate)
