"""scripts/findings. Its conclusions are tested on invented games, whose truth is known."""

import random
import runpy
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from hexside import catalog
from hexside.engine.dice import Roll
from hexside.files.balances import fingerprint, read_balances
from hexside.lab.batch import Played
from hexside.lab.estimates import Estimate
from hexside.lab.measures import throws

ROOT = Path(__file__).parents[2]
with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(ROOT / "benchmarks")
    from findings import claims, experiments, page, pooling


class World:
    """A bench that invents games. `truth` gives a batch's German chance, and the size of all its counts."""

    broken_off = False

    def __init__(self, truth, unused=()):
        self.truth, self.unused = truth, unused

    def play(self, batches, games, stage):
        return [list(self._games(batch, games)) for batch in batches]

    def _games(self, batch, games):
        ids, (chance, size) = [switch.id for switch in batch.switches], self.truth(batch)
        enemy = next(side for side in batch.scenario.side_ids if side != "german")
        for index in range(games):
            keys = ("ground.german", "hexes_entered", "decisions", "rolls", "segments")
            yield Played(
                index,
                0,
                "german" if index % 20 < 20 * chance else enemy,
                uses={id_: int(id_ not in self.unused) for id_ in ids},
                measures=dict.fromkeys(keys, size + index % 5),
                course=f"{chance} {size}",
            )


def findings(world):
    ids = ("first-contact", "steel-meeting", "1940-29")
    batches = [experiments.baseline(catalog.open_box(id_), ("idle", "idle")) for id_ in ids]
    baselines = experiments.play(world, batches, 200, "")
    results = experiments.experiment(world, baselines, experiments.Sizes(200, 200, 200, 40))
    return [claim.result(results) for claim in claims.CLAIMS], page.page(results, "")


def lead(batch):
    british, german = (side["quality"] for side in batch.box.documents["scenario"]["sides"])
    return german - british


def test_where_the_authors_are_right_their_claims_are_supported():
    def truth(batch):
        if batch.scenario.id == "1940-29":
            return 0.5 + 0.1 * lead(batch), 100
        return 0.5, {("isolation",): 120, ("mccord",): 110, ("laskas",): 50}.get(batch.rules, 100)

    results, text = findings(World(truth, unused=["laskas-burst"]))
    assert results[:9] == ["supported"] * 9
    assert "| Fewer rolls | −49.0% (" in text  # from 102 to 52
    assert "| +40 (" in text  # two grades up against two down
    assert "| `laskas-burst` | 0.00 | any scenario |" in text


def test_where_they_are_wrong_they_are_contradicted_though_the_shifts_cancel():
    def truth(batch):
        if batch.scenario.id == "1940-29":
            return 0.5 - 0.1 * lead(batch), 100
        swing = 0.3 if batch.scenario.id == "first-contact" else -0.3
        return 0.5 + swing * bool(batch.rules), 150 if batch.rules == ("laskas",) else 100

    results, text = findings(World(truth))
    assert results[:9] == ["contradicted"] * 9
    assert "| Unit Isolation (`isolation`) | 2 of 2 | 0 (" in text
    assert "| 30 (" in text and "**+30 (" in text and "**−30 (" in text


def test_a_rule_that_never_came_up_is_not_exercised_and_not_without_effect():
    results, text = findings(World(lambda _: (0.5, 100), [card["id"] for card in catalog.switch_cards()]))
    assert set(results) == {"not exercised"}
    assert text.count("| not exercised | not exercised | not exercised |") == 2


def test_temperaments_that_disagree_are_marked():
    def truth(batch):
        return 0.5 + {"bold": 0.4, "cautious": -0.4}.get(batch.players[0], 0) * (
            batch.rules == ("mccord",)
        ), 100

    marked = [line for line in findings(World(truth))[1].splitlines() if "**yes**" in line]
    assert len(marked) == 1 and marked[0].startswith("| Optional Rules | +40")


def test_a_wide_interval_or_a_few_games_settle_nothing():
    assert (
        claims.little(Estimate(0.05, 0.0, 0.15)) == claims.more(Estimate(0.05, -0.01, 0.11)) == "not settled"
    )
    assert claims.fewer(pooling.growth([[(100, 50), (100, 50)]])) == "not settled"


@pytest.mark.parametrize("size", [0.0, 0.12])
def test_the_typical_shift_is_cleared_of_noise_and_its_interval_covers_the_truth(size):
    """Uncorrected, ten scenarios of 80 pairs would show 7 points where there are none."""
    rng = random.Random(1)
    weights = [(0.2 - way * size / 2, 0.6, 0.2 + way * size / 2) for way in (1, -1) * 5]
    found = [pooling.typical([rng.choices((-1, 0, 1), each, k=80) for each in weights]) for _ in range(60)]
    assert sum(each.low <= size <= each.high for each in found) >= 54
    assert sum(each.value for each in found) / 60 == pytest.approx(size, abs=0.03)


def test_laskass_four_dice_count_as_one_roll():
    attack = [Roll("fire", "german", [1, 2]), Roll("morale", "german", [3, 4], "dark")]
    assert throws([*attack, *attack, Roll("morale", "inf-1", [5, 6], "dark")]) == 3


def test_the_attacker_is_the_side_that_must_achieve_something():
    sides = [pooling.attacker(catalog.scenario(id_)) for id_ in ("first-contact", "1940-22", "steel-meeting")]
    assert sides == ["german", "french", None]


def test_the_1940_rules_are_struck_out_and_the_other_articles_put_on():
    batch = experiments.baseline(catalog.open_box("1940-29"))
    without, with_ = experiments.arms_of(batch, "1940")
    assert (without.switches, with_) == ([], batch)
    assert experiments.arms_of(batch, "companies") == (batch, replace(batch, rules=("companies",)))


def test_the_planted_test_moves_every_company_by_a_grade():
    """The article's example: Regular and Raw Soviets, Veteran and Regular Germans."""
    batch = experiments.baseline(catalog.open_box("company-action"))
    for way, wanted in ((1, [3, 1, 6, 5]), (-1, [5, 3, 4, 3])):
        companies = experiments.favoured(batch, way).box.blueprint().situation.companies
        assert [company.quality for company in companies] == wanted
    assert experiments.better_side(batch.box) == "german"


def test_the_script_writes_an_entry_that_fits_the_shipped_scenario_and_keeps_its_games(tmp_path, monkeypatch):
    options = "findings --installed --only-balance --scenarios first-contact --games 2 --workers 1"
    monkeypatch.setattr(
        sys, "argv", [*options.split(), "--output", str(tmp_path), "--data-dir", str(tmp_path)]
    )
    monkeypatch.setattr(experiments, "baseline", partial(experiments.baseline, players=("idle", "idle")))
    monkeypatch.syspath_prepend(ROOT / "scripts")
    with pytest.raises(SystemExit, match="0"):
        runpy.run_path(str(ROOT / "scripts" / "findings"), run_name="__main__")
    entry = read_balances(tmp_path / "balance.json")["first-contact"]
    assert entry.fingerprint == fingerprint(catalog.open_box("first-contact").documents)
    assert (entry.games, entry.wins, entry.draws) == (2, {"german": 0, "soviet": 2}, 0)  # nobody attacks
    assert list(tmp_path.glob("lab/*.jsonl")) and not (tmp_path / "findings.md").exists()
