from dataclasses import replace

import numpy as np
import pytest
from support import BEACHHEAD, BRAWL

import hexside
from hexside import catalog, lab
from hexside.lab.batch import plan_batch
from hexside.lab.comparison import Comparison, plan_trial
from hexside.lab.effects import Effect

RANDOM = {"players": ("random", "random"), "workers": 1}
DUEL = """
system = "panzer-grenadier"
id = "duel"
title = "Duel"
turns = 2
map = { columns = 3, rows = 2 }
[[sides]]
id = "german"
morale = "8/7"
edge = "west"
groups = [{ name = "Left", zone = "0101..0102", pieces = ["2 inf", "hmg", "lt"] }]
[[sides]]
id = "soviet"
morale = "8/7"
edge = "east"
groups = [{ name = "Right", zone = "0301..0302", pieces = ["3 inf", "hmg", "lt"] }]
[objectives]
ahead = { kind = "loss-lead", side = "german", at_least = 1 }
behind = { kind = "loss-lead", side = "soviet", at_least = 1 }
[[verdicts]]
winner = "german"
met = ["ahead"]
[[verdicts]]
winner = "soviet"
met = ["behind"]
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL, encoding="utf-8")
    return tmp_path / "duel.toml"


@pytest.mark.parametrize(
    ("switch", "sign", "helped"), [("Marksmen", 1, "German"), ("SovietMarksmen", -1, "Soviet")]
)
def test_a_planted_advantage_is_found_with_its_sign_and_its_cause(own, duel, switch, sign, helped):
    result = lab.compare(duel, [getattr(own, switch)], games=30, temperaments=False, workers=1)
    assert result.shift.sign == sign and result.exercised
    assert f"the {helped} side does better" in result.verdict[0]
    assert result.reasons["losses.soviet" if sign > 0 else "losses.german"].change.sign == 1


def test_a_rule_that_never_comes_up_is_not_exercised_and_never_without_effect(duel):
    result = lab.compare(duel, "high-profile", games=3, workers=1)  # it is for vehicles, and there are none
    assert (result.exercised, result.uses, result.altered) == (False, {"high-profile": 0}, 0)
    (verdict,) = result.verdict
    assert verdict.startswith("Not exercised") and "no effect" not in verdict
    players = {name: set(effect.after.players.values()) for name, effect in result.temperaments.items()}
    assert players == {"bold": {"bold"}, "cautious": {"cautious"}}
    assert len({tuple(played.seed for played in arm.played) for arm in result.arms.values()}) == 1


def test_of_a_preset_it_names_the_switches_that_never_came_up(duel):
    result = lab.compare(duel, "laskas", games=2, **RANDOM)
    assert result.exercised and not result.temperaments
    assert "“Burst on target”" in next(line for line in result.verdict if line.startswith("Not exercised"))
    assert result.uses["laskas-time-scale"] >= 2
    assert (result.reasons["turns"].before, result.reasons["turns"].after) == (2, 1)


def test_another_scenario_is_compared_side_for_side(duel, tmp_path):
    """The same men under a verdict that always goes to the Soviets, with the sides in the other order."""
    head, german, rest = DUEL.split("[[sides]]")
    soviet = rest.partition("[objectives]")[0]
    other = tmp_path / "other.toml"
    other.write_text(
        f'{head}[[sides]]{soviet}[[sides]]{german}[[verdicts]]\nwinner = "soviet"', encoding="utf-8"
    )
    result = lab.compare(duel, versus=other, games=6, players=("random", "idle"), workers=1)
    assert result.after.players == result.before.players == {"german": "random", "soviet": "idle"}
    assert result.shift.value == -result.before.score.value < 0


def test_a_parameter_is_tested_against_its_default(duel):
    settings = {"forced-march.extra": 3}
    result = lab.compare(duel, "forced-march", base="forced-march", settings=settings, games=1, **RANDOM)
    assert [arm.batch.switches[0].settings["extra"] for arm in (result.before, result.after)] == [1, 3]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scenario": BRAWL}, "nothing to compare"),
        ({"scenario": "1940-29", "rules": "1940"}, "1940 would be on in both"),
        ({"scenario": BRAWL, "versus": BEACHHEAD}, "its sides are"),
        ({"scenario": BRAWL, "rules": "mccord", "games": 0}, "games must be"),
        ({"scenario": BRAWL, "rules": "mccord", "workers": 0}, "workers must be"),
        ({"scenario": BRAWL, "rules": "mccord", "players": ("search:0", "idle")}, "effort"),
        ({"scenario": BRAWL, "rules": "mccord", "workers": 2, "scheduler": "x"}, "not both"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(hexside.BadInput, match=message):
        lab.compare(**arguments)


def made_up(before, after):
    """An effect with those winners, one letter a game: German, Soviet, a draw or a failure."""
    batch = plan_batch(BRAWL)
    winners = {"g": "german", "s": "soviet"}

    def arm(letters, rules):
        games = [
            lab.Played(
                n,
                n,
                winners.get(c),
                uses=dict.fromkeys(rules, 1),
                measures={"decisions": 9, "rolls": 9},
                failure="fault" * (c == "x"),
                course=c,
            )
            for n, c in enumerate(letters)
        ]
        return lab.Simulation(replace(batch, rules=rules), games, len(games))

    return Effect(arm(before, ()), arm(after, ("forced-march",)), ("forced-march",))


def with_temperaments(bold, cautious):
    main = made_up("gs" * 20, "sg" * 20)
    return Comparison(
        main.before,
        main.after,
        main.tested,
        "it",
        dict(zip(catalog.TEMPERAMENTS, (bold, cautious), strict=True)),
    )


def test_a_draw_counts_half_and_a_failure_takes_its_pair_out():
    effect = made_up("ssgxs", "gd" + "ggx")
    assert (len(effect.pairs), effect.shift.value) == (3, (1 + 0.5 + 0) / 3)
    assert (effect.after.draws, len(effect.after.failed)) == (1, 1)


def test_it_says_when_the_temperaments_disagree_and_only_then():
    helps, harms = made_up("s" * 40, "gs" * 20), made_up("g" * 40, "gs" * 20)
    torn, united = with_temperaments(helps, harms), with_temperaments(helps, made_up("s" * 40, "sg" * 20))
    assert torn.disagree and torn.verdict[-1].startswith("The temperaments disagree")
    assert not united.disagree and "disagree" not in " ".join(united.verdict)


def test_a_wide_interval_is_not_taken_for_no_effect():
    def verdict(effect):
        return Comparison(effect.before, effect.after, effect.tested, "it", {}).verdict[0]

    assert "not ruled out" in verdict(made_up("gs" * 20, "sg" * 20))
    assert "less than five points" in verdict(made_up("gs" + "g" * 400, "sg" + "g" * 400))


def test_a_cost_that_the_games_leave_open_is_not_called_the_same():
    effect = made_up("gs" * 5, "sg" * 5)
    for played in effect.after.played:
        played.measures.update(decisions=18, rolls=(0, 40)[played.index == 0])
    verdict = Comparison(effect.before, effect.after, effect.tested, "it", {}).verdict
    assert "Playing time: 100% more decisions and no clear change in the number of rolls." in verdict


@pytest.mark.parametrize(
    ("scenario", "rules", "subject"),
    [
        (BRAWL, "Forced-March isolation", "“Forced march” and Alan Sawyer's “Unit Isolation (2013)”"),
        (BEACHHEAD, "companies", "“Company Dice”"),
    ],
)
def test_a_verdict_names_rules_by_their_titles(scenario, rules, subject):
    assert plan_trial(scenario, rules).subject == subject


def test_numpys_whole_numbers_will_do(duel):
    one, players = np.int64(1), RANDOM["players"]
    result = lab.compare(duel, "forced-march", games=one, seed=one, workers=one, players=players)
    assert repr((result.before.batch.seed, result.before.wanted)) == "(1, 1)"
