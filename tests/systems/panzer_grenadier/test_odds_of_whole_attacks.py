"""Bursts, several rounds, air strikes and mines: by hand from the rules, and against the rules at play."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest
from marks import mostly_long
from support import GRENADIER, position

from hexside.engine.dice import GivenDice, SeededDice
from hexside.engine.errors import NeedsRoll
from hexside.referee import prospects
from hexside.systems.panzer_grenadier.rules.casualties import MopUp
from hexside.systems.panzer_grenadier.rules.pieces import STATES
from hexside.systems.panzer_grenadier.rules.strike import Strike

SOVIET = 'side = "soviet", hex = "0505"'
GERMAN = 'side = "german", hex = "0504"'


def case(rules, rest="", **pieces):
    lines = [f"{id_.replace('_', '-')} = {{ {facts} }}" for id_, facts in pieces.items()]
    return f"rules = {list(rules)}\n{rest}\n[pieces]\n" + "\n".join(lines) + "\n"


def foreseen(folder, text, *orders):
    path = folder / "case.toml"
    path.write_text(f"orders = {list(orders)}\n{text}", encoding="utf-8")
    return prospects(path).forecasts


def chances(forecasts):
    return {
        piece["id"]: {outcome["label"]: Fraction(outcome["exact"]) for outcome in piece["outcomes"]}
        for forecast in forecasts
        for piece in forecast["pieces"]
    }


def said(forecasts):
    return " ".join(line for forecast in forecasts for line in forecast["detail"])


# By hand. The gun has a net modifier of 0, so 10 to 12 costs the reduced tank its last step: 6 rolls in 36.
# All six are among the 16 bursts, which leaves 10 bursts that miss and 20 rolls that end the series.
DUEL = {"at37_1": 'side = "german", hex = "0503"', "t28_1": SOVIET + ", reduced = true"}
SHOOT = "shoot at37-1 at t28-1"


def test_a_burst_is_summed_as_a_series(tmp_path):
    alone = foreseen(tmp_path, case([], **DUEL), SHOOT)
    assert alone[0]["chart"]["columns"] == ["roll +0"]
    assert chances(alone) == {"t28-1": {"unharmed": Fraction(5, 6), "eliminated": Fraction(1, 6)}}
    burst = foreseen(tmp_path, case(["laskas-burst"], **DUEL), SHOOT)
    assert chances(burst)["t28-1"]["eliminated"] == Fraction(6, 36) / (1 - Fraction(10, 36))
    assert "4/9" in said(burst) and burst[0]["results"] == alone[0]["results"]


def test_each_shot_of_a_burst_may_run_low(tmp_path):
    alone = chances(foreseen(tmp_path, case(["ammo-limits"], **DUEL), SHOOT))
    assert alone["at37-1"] == {"unharmed": Fraction(35, 36), "disrupted": Fraction(1, 36)}
    both = case(["ammo-limits", "laskas-burst"], **DUEL)
    assert chances(foreseen(tmp_path, both, SHOOT))["at37-1"]["disrupted"] == Fraction(1, 26)
    # From 8 on the gun runs low (15 rolls), and that ends the burst. Only 3-3, 3-4 and 4-3 go on.
    early = chances(foreseen(tmp_path, 'settings = { "ammo-limits.roll" = 8 }\n' + both, SHOOT))
    assert early["at37-1"]["disrupted"] == Fraction(15, 33)
    assert early["t28-1"]["eliminated"] == Fraction(6, 33)


def test_the_firers_at_a_stack_risk_a_twelve(tmp_path):
    text = case(
        ["ammo-limits"],
        "sides.german.artillery = [16]",
        hmg_1=GERMAN,
        hmg_2=GERMAN + ', state = "disrupted"',
        lt_1=GERMAN,
        inf_1=SOVIET,
    )
    shown = chances(foreseen(tmp_path, text, "fire hmg-1 hmg-2 lt-1 at 0505"))
    assert shown["hmg-1"]["disrupted"] == shown["hmg-2"]["demoralized"] == Fraction(1, 36)
    assert "lt-1" not in shown
    assert "off-board increment is 1/36" in said(foreseen(tmp_path, text, "bombard oba-1 at 0505"))


MOVER = DUEL | {"t28_1": 'side = "soviet", hex = "0506", reduced = true, tank_leader = true'}


def test_a_burst_stops_a_mover(tmp_path):
    # At -1, 3 rolls kill and 13 bursts miss. After such a burst the tank lives in 20 of 23 cases.
    found = foreseen(tmp_path, case(["laskas-burst"], **MOVER), "move t28-1 to 0505", SHOOT)
    assert chances(found)["t28-1"]["eliminated"] == Fraction(3, 23)
    assert f"must stop, whatever its morale: {Fraction(13, 36) * Fraction(20, 23)} " in said(found)
    assert "must stop" not in said(foreseen(tmp_path, case([], **MOVER), "move t28-1 to 0505", SHOOT))


def test_a_shot_that_cannot_hurt_stops_a_mover_four_times_in_nine(tmp_path):
    text = case(["laskas-burst"], at37_1=DUEL["at37_1"], t34_1=MOVER["t28_1"])
    found = foreseen(tmp_path, text, "move t34-1 to 0505", "shoot at37-1 at t34-1")
    assert chances(found) == {"t34-1": {"unharmed": 1}}
    assert "must stop, whatever its morale: 4/9 " in said(found) and "another" not in said(found)


def test_the_chance_of_harm_for_standing_orders_includes_bursts(tmp_path):
    game = position(tmp_path, case(["laskas-burst"], **MOVER), "soviet")
    game.apply("move t28-1 to 0505")
    volley = game.box.system.gunnery.volley(game.core.seen_by(0), "shoot", ["at37-1"])
    assert volley == (SHOOT, pytest.approx(3 / 23))


def test_an_air_strike_must_find_its_target(tmp_path):
    text = case([], 'sides.german.aircraft = ["dive-bomber"]', inf_1=GERMAN, inf_2=SOVIET)
    search, strike = foreseen(tmp_path, text, "strike air-1 at 0505")
    assert search["results"][0]["exact"] == "2/3"  # on 3 or more
    assert chances([strike]) == enumerated(tmp_path, text, "strike air-1 at 0505")[0]


def minefield(field, unit="inf-1"):
    pieces = {unit: GERMAN + ', reduced = true, morale = "7/7"'}
    return case([], f"markers.minefields.0505 = {field}", **pieces), f"move {unit} to 0505"


def test_a_minefield_rolls_all_its_dice(tmp_path):
    # A die does nothing on 1 to 4. A 5 is an M2 check, which morale 7 passes on 5 or less: 10 in 36.
    spared = Fraction(4, 6) + Fraction(1, 6) * Fraction(10, 36)
    assert chances(foreseen(tmp_path, *minefield("{ strength = 3 }")))["inf-1"]["unharmed"] == spared**3
    engineers = foreseen(tmp_path, *minefield("{ strength = 3 }", "eng-1"))
    assert chances(engineers)["eng-1"]["unharmed"] == spared**2


def test_a_face_down_minefield_keeps_its_secret(tmp_path):
    dummy, real = (foreseen(tmp_path, *minefield(f'{{ strength = {n}, side = "soviet" }}')) for n in (0, 3))
    assert dummy == real and "dummy" in said(real) and not chances(real)
    assert [result["exact"] for result in real[0]["results"]] == ["2/3", "1/6", "1/6"]


def test_a_charge_says_that_opportunity_fire_comes_first(tmp_path):
    riders = 'side = "german", hex = "0503"'
    text = case([], cav_1=riders, cav_lt_1=riders, inf_1=SOVIET)
    assert "Opportunity fire comes first" in said(foreseen(tmp_path, text, "charge cav-1 cav-lt-1 into 0505"))


# Against the rules at play.


def on_the_brink(folder, text, order):
    """The game with the order's first roll about to be made."""
    game = position(folder, text)
    rehearsal = game.core.rehearsal(forecasting=True)
    for task in game.box.system.expand(game.core, [order]):
        for action in task.actions:
            rehearsal.play(action)
    first = rehearsal.skipped[0]
    first.game.stack = [MopUp(0), first.procedure]
    return first.game


def over(game):
    """A lone leader's roll to escape is no part of the attack."""
    return isinstance(game.stack[-1], MopUp)


def step(game):
    procedure = game.stack[-1]
    if decision := procedure.advance(game):
        procedure.choose(game, decision.default)
    game.stack = [each for each in game.stack if not each.done]


def ends(start, game):
    for was, now in zip(start.pieces, game.pieces, strict=True):
        changes = ["reduced"] * (now.steps < was.steps) + [STATES[now.state]] * (now.state != was.state)
        yield now.id, (" and ".join(changes) or "unharmed") if now.steps else "eliminated"


def likeness(game):
    """All that can differ between two games in the same attack."""
    facts = [(piece.condition, piece.carrier) for piece in game.pieces]
    for procedure in game.stack:
        facts.append(type(procedure))
        if isinstance(procedure, Strike):
            blow = procedure.blow
            facts += [blow.aim.pieces, blow.aim.hits_armour, [result.label for result in blow.results]]
            facts += [blow.stage, blow.cursor, blow.conditions, blow.columns, blow.allotted, blow.steps_lost]
            facts += [blow.shocks, blow.stack_roll, blow.notes, blow.encore, blow.recoil, blow.doomed]
            facts += [blow.paying, [(target, penalty.identity) for target, penalty in blow.owed]]
            facts += [target.facts for target in blow.aim.targets]
        elif hasattr(procedure, "attack"):
            facts.append((procedure.attack.round, procedure.attack.firers))
    return repr(facts)


def to_the_next_roll(game, by_face):
    """Play on with each way that the next dice can fall, until more are needed."""
    game.dice = GivenDice()
    try:
        while not over(game):
            before = game.clone()
            step(game)
        yield game, 1
    except NeedsRoll as needed:
        every = list(product(range(1, needed.sides + 1), repeat=needed.count))
        for roll, count in Counter(every if needed.purpose == by_face else map(sum, every)).items():
            after = before.clone()
            after.dice.give(needed.purpose, [roll if isinstance(roll, int) else list(roll)])
            step(after)
            while isinstance(after.stack[-1], Strike) and after.stack[-1].blow.finished():
                step(after)
            yield after, Fraction(count, len(every))


def enumerated(folder, text, order, enough=0):
    """Each harmed piece's ends over all rolls, and the chance of the series that are still going on."""
    start = on_the_brink(folder, text, order)
    tally, layer = defaultdict(Counter), [(start.clone(), Fraction(1))]
    while (going := sum(chance for _, chance in layer)) > enough:
        merged = {}
        for game, chance in layer:
            for after, share in to_the_next_roll(game, "anti-tank"):
                if over(after):
                    for id_, end in ends(start, after):
                        tally[id_][end] += chance * share
                else:
                    merged.setdefault(likeness(after), [after, 0])[1] += chance * share
        layer = list(merged.values())
    return {id_: dict(fates) for id_, fates in tally.items() if set(fates) != {"unharmed"}}, going


ROUNDS = ["laskas-assault"]
TANK = GERMAN + ", tank_leader = true"
HOUSE_RULE = """house_rules = [{ id = "ours", clauses = [
    { when = "shot", fire = "assault", firer.state = "good-order", roll = 1, then = "check", on = "target" },
    { when = "shot", fire = "assault", target.state = "disrupted", then = "modifier", amount = 1 },
    { when = "morale-check", unit.state = "reduced", then = "modifier", amount = 1 },
    { when = "morale-check", outcome = "failed", roll = 11, then = "step-loss" },
] }]
settings = { "laskas-assault.rounds" = 2 }"""
FINITE = {
    "two rounds with a house rule": (
        case(ROUNDS, HOUSE_RULE, pz4e_1=TANK, hmg_1=SOVIET),
        "assault pz4e-1 into 0505",
    ),
    "three rounds": (case(ROUNDS, pz4e_1=TANK, hmg_1=SOVIET), "assault pz4e-1 into 0505"),
    "three rounds, first fire": (
        case(ROUNDS, inf_1=GERMAN, lt_1=GERMAN + ', values = "9-1-1"', hmg_1=SOVIET + ", dug_in = true"),
        "assault inf-1 lt-1 into 0505",
    ),
    "five rounds uphill, with step losses": (
        case(
            [*ROUNDS, "laskas-step-losses"],
            'settings = { "laskas-assault.rounds" = 5 }\nmap.levels = { 1 = "0505" }',
            pz4e_1=TANK,
            hmg_1=SOVIET,
        ),
        "assault pz4e-1 into 0505",
    ),
    "mines under a loaded truck": (
        case(
            [],
            "markers.minefields.0505 = { strength = 3 }",
            truck_1=GERMAN,
            inf_1='side = "german", aboard = "truck-1"',
        ),
        "move truck-1 to 0505",
    ),
}


@pytest.mark.parametrize("name", FINITE)
def test_the_odds_are_those_of_all_rolls(tmp_path, name):
    assert chances(foreseen(tmp_path, *FINITE[name])) == enumerated(tmp_path, *FINITE[name])[0]


def test_the_odds_of_a_burst_with_ammunition_limits_are_the_limit_of_all_rolls(tmp_path):
    text = case(["laskas-burst", "ammo-limits"], **DUEL | {"t28_1": SOVIET})
    real, going = enumerated(tmp_path, text, SHOOT, enough=Fraction(1, 100_000))
    shown = chances(foreseen(tmp_path, text, SHOOT))
    assert {id_: set(fates) for id_, fates in shown.items()} == {id_: set(f) for id_, f in real.items()}
    assert all(0 <= shown[id_][end] - real[id_][end] <= going for id_ in real for end in real[id_])


def sampled(folder, text, order, samples):
    start, seen = on_the_brink(folder, text, order), defaultdict(Counter)
    for seed in range(samples):
        game = start.clone()
        game.dice = SeededDice(seed)
        while not over(game):
            step(game)
        for id_, end in ends(start, game):
            seen[id_][end] += 1
    return seen


STACKS = {
    "inf_1": GERMAN,
    "hmg_1": GERMAN,
    "pz4e_1": TANK,
    "lt_1": GERMAN + ', values = "9-1-1"',
    "inf_2": SOVIET + ", dug_in = true",
    "t26_1": SOVIET + ", dug_in = true",
    "lt_2": SOVIET,
    "capt_1": SOVIET + ', values = "8-1-1"',
}
STORM = "assault inf-1 hmg-1 pz4e-1 lt-1 into 0505"
LARGE = {
    "all presets, assault": (case(GRENADIER.presets, **STACKS), STORM),
    "all presets, burst": (
        case(GRENADIER.presets, pz4e_1=TANK, t26_1=SOVIET, lt_2=SOVIET),
        "shoot pz4e-1 at t26-1",
    ),
    "attackers drop out, and a passenger gets off": (
        case(
            ROUNDS,
            inf_1=GERMAN,
            inf_3=GERMAN,
            lt_1=GERMAN,
            hmg_2=SOVIET,
            truck_1=SOVIET,
            inf_2='side = "soviet", aboard = "truck-1"',
        ),
        "assault inf-1 inf-3 lt-1 into 0505",
    ),
}


@pytest.mark.parametrize("name", mostly_long(LARGE, 3))
def test_the_odds_are_those_of_a_sample(tmp_path, name):
    samples, shown = 2000, chances(foreseen(tmp_path, *LARGE[name]))
    assert len(shown) > 2
    for id_, counts in sampled(tmp_path, *LARGE[name], samples).items():
        odds = shown.get(id_, {"unharmed": 1})
        assert sum(odds.values()) == 1 and set(counts) <= set(odds)
        for end, chance in odds.items():
            margin = 4 * (float(chance * (1 - chance)) / samples) ** 0.5
            assert abs(counts[end] / samples - chance) <= margin, (id_, end)


# At the table.


def previewed(folder, text, order):
    return position(folder, text).display("german").preview([], order)["forecasts"]


def test_a_preview_covers_all_the_rounds_of_a_small_assault(tmp_path):
    shown = previewed(tmp_path, *FINITE["three rounds, first fire"])
    assert shown == foreseen(tmp_path, *FINITE["three rounds, first fire"])
    assert "whole assault" in said(shown)


def test_a_preview_of_a_large_assault_says_that_it_covers_the_first_round(tmp_path):
    shown = previewed(tmp_path, case(ROUNDS, **STACKS), STORM)
    assert all(forecast["title"].endswith("(first round only)") for forecast in shown)
    assert chances(shown) == chances(foreseen(tmp_path, case([], **STACKS), STORM))
