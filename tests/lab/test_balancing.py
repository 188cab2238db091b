"""Five guns that cannot move are set up at random, north or south alike. So at least 1, 2, 3 or 4 of them
stand in the north in about 97%, 81%, exactly 50% and about 19% of games: the cure is a threshold of 3."""

import json
import sys
import threading
import tomllib
from pathlib import Path

import pytest

import hexside
from hexside import catalog, cli, lab
from hexside.engine.errors import BadInput
from hexside.lab.balancing import balance_on
from hexside.lab.bench import Bench

NORTH = """
north = { kind = "presence", side = "german", hexes = "0101..0204", at_least = 1 }  # too easy
"""
GERMAN_BY_NORTH = '[[verdicts]]\nwinner = "german"\nmet = ["north"]\n'
OTHERWISE = '[[verdicts]]\nwinner = "enemy"\n'
RUN = {"players": "random,random", "workers": 1, "games": 60}


def guns(folder, objectives=NORTH, verdicts=GERMAN_BY_NORTH + OTHERWISE, system="panzer-leader"):
    (folder / "plain.toml").write_text('kind = "map"\ncolumns = 16\nrows = 8\n', encoding="utf-8")
    nation = "soviet" if system == "panzer-grenadier" else "french"
    gun = "at45" if system == "panzer-grenadier" else "at25"
    path = folder / "guns.toml"
    path.write_text(
        f"""# Père's own notes
system = "{system}"
id = "guns"
title = "Guns"
map = "plain.toml"
turns   = 1
{"open_set_up = true" if system == "panzer-leader" else ""}
[[sides]]
id = "german"
groups = [{{ zone = "0101..0208", pieces = ["5 at37"] }}]

[[sides]]
id = "enemy"
nation = "{nation}"
groups = [{{ zone = "1601", pieces = ["{gun}"] }}]

[objectives]{objectives}
{verdicts}""",
        encoding="utf-8",
    )
    return path


def thresholds(result):
    return {name: table["at_least"] for name, table in tomllib.loads(result.text)["objectives"].items()}


@pytest.fixture(scope="module")
def cured(tmp_path_factory):
    return lab.balance(guns(tmp_path_factory.mktemp("guns")), kinds="thresholds", **RUN)


def test_it_finds_the_planted_cure(cured):
    assert cured.changes == ("German objective 'north' needs 3, not 1",)
    assert cured.complete and cured.confirmation.shift.high < 0


def test_it_finds_the_cure_among_every_kind_of_change(tmp_path):
    """With two guns fewer, one is still in the north in seven games of eight. Turns change nothing."""
    result = lab.balance(guns(tmp_path), **RUN)
    assert result.changes == ("German objective 'north' needs 3, not 1",)
    tried = {words for attempt in result.tried for words in attempt.changes}
    assert {"2 turns, not 1", "1 fewer German 37mm AT (group 1)", "1 more French 25mm AT (group 1)"} <= tried
    assert not any("more German" in words or "fewer French" in words for words in tried)
    assert sum(attempt.simulation.games for attempt in result.tried) < len(result.tried) * RUN["games"] / 2


def test_the_confirmation_shares_no_seed_with_the_search(cured):
    searched = {p.seed for name, arm in cured.arms.items() if "fresh" not in name for p in arm.played}
    before, after = ([p.seed for p in arm.played] for arm in cured.confirmation.arms.values())
    assert before == after and len(after) == RUN["games"] and searched.isdisjoint(after)


def test_the_file_is_the_original_with_only_the_change_and_plays_as_confirmed(cured):
    source = Path(cured.original.batch.box.sources["scenario"])
    original = source.read_text(encoding="utf-8")
    assert sorted(path.name for path in source.parent.iterdir()) == ["guns.toml", "plain.toml"]
    first, second = cured.save(), cured.save()
    assert (first, second) == (
        source.with_name("guns-balanced.toml"),
        source.with_name("guns-balanced-2.toml"),
    )
    comment, _, rest = first.read_text(encoding="utf-8").partition("\n\n")
    assert "# - German objective 'north' needs 3, not 1" in comment
    assert rest == (
        original.replace("at_least = 1", "at_least = 3")
        .replace('"guns"', '"guns-balanced"')
        .replace('"Guns"', '"Guns (balanced)"')
    )
    again = lab.simulate(first, seed=1, **RUN)
    assert [p.course for p in again.played] == [p.course for p in cured.confirmation.after.played]
    with pytest.raises(BadInput, match="is there already"):
        cured.save(source)
    assert source.read_text(encoding="utf-8") == original


def test_saved_elsewhere_it_still_finds_its_map(cured, tmp_path):
    assert hexside.new_game(cured.save(tmp_path / "far.toml")).scenario.map.grid.size == 16 * 8


def test_a_side_with_two_ways_to_win_needs_two_changes(tmp_path):
    """All five guns are always there, so nothing tells until that objective needs six."""
    objectives = NORTH + 'all = { kind = "presence", side = "german", hexes = "0101..0208", at_least = 5 }\n'
    verdicts = GERMAN_BY_NORTH + GERMAN_BY_NORTH.replace("north", "all") + OTHERWISE
    result = lab.balance(guns(tmp_path, objectives, verdicts), kinds="thresholds", **RUN)
    assert thresholds(result) == {"north": 3, "all": 6}


def test_half_the_score_from_draws_is_not_even(tmp_path):
    """The Germans win with five guns in the north, and lose with five in the south."""
    north = NORTH.replace("= 1 }", "= 5 }")
    south = north.replace("north", "south").replace("0101..0204", "0105..0208")
    verdicts = GERMAN_BY_NORTH + OTHERWISE + 'met = ["south"]\n'
    result = lab.balance(guns(tmp_path, north + south, verdicts), kinds="thresholds", **RUN)
    assert 0.4 < result.original.score.value < 0.6
    assert thresholds(result) == {"north": 3, "south": 3}


def test_an_even_scenario_is_left_alone(tmp_path):
    result = lab.balance(guns(tmp_path, NORTH.replace("= 1 }", "= 3 }")), **RUN)
    assert (result.tried, result.changes, result.text) == ([], (), "")
    assert "nothing is changed" in result.verdict[1]
    with pytest.raises(BadInput, match="no change was chosen"):
        result.save()


def test_it_says_so_when_nothing_helps(tmp_path):
    result = lab.balance(guns(tmp_path), kinds="turns", **RUN | {"games": 16})
    assert [attempt.changes for attempt in result.tried] == [("2 turns, not 1",)]
    assert result.verdict[1].startswith("Nothing helps") and not result.text


def test_a_change_that_fresh_games_do_not_confirm_is_not_chosen(cured):
    class Fickle(Bench):
        """Remembers the search. On fresh seeds the change makes no difference."""

        def play(self, batches, games, stage=""):
            if batches[0].seed:
                return [cured.confirmation.before.played] * 2
            searched = [arm for name, arm in cured.arms.items() if "fresh" not in name]
            return [next(arm.played[:games] for arm in searched if arm.batch == batch) for batch in batches]

    result = balance_on(Fickle(), cured.original.batch, RUN["games"], "thresholds")
    assert result.best.changes == cured.changes
    assert (result.changes, result.text) == ((), "")
    assert result.verdict[-1] == "That is not within 30% to 70%, so nothing is changed."


def test_stopped_and_resumed_on_other_workers_it_comes_out_the_same(cured, tmp_path):
    stop, seen = threading.Event(), []

    def halt(now):
        if now.stage.startswith("Round") and now.done == 10:
            stop.set()

    path, run = guns(tmp_path), RUN | {"kinds": "thresholds", "notebook": tmp_path / "lab"}
    partial = lab.balance(path, stop=stop, progress=halt, **run)
    assert not partial.complete and not partial.text and "stopped" in partial.verdict[1]
    whole = lab.balance(path, progress=seen.append, **run | {"workers": 2})
    assert seen[0].resumed == RUN["games"]
    assert whole.summary() == cured.summary()


def run(monkeypatch, *words):
    monkeypatch.setattr(sys, "argv", ["hexside", "balance", *map(str, words)])
    with pytest.raises(SystemExit) as ended:
        cli.main()
    return ended.value.code


def test_the_command_writes_the_scenario_and_a_row_for_each_game(tmp_path, monkeypatch, capsys):
    options = "--players random,random --games 40 --workers 1 --change thresholds --json".split()  # noqa: SIM905
    path = guns(tmp_path, system="panzer-grenadier")
    assert not run(monkeypatch, path, *options, "--data-dir", tmp_path, "--csv", tmp_path / "a.csv")
    told = json.loads(capsys.readouterr().out)
    assert told["output"] == str(tmp_path / "guns-balanced.toml")
    assert catalog.scenario(told["output"]).objectives[0].goal == 3
    assert len((tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()) == 1 + told["games"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--change", "threshold"], "did you mean 'thresholds'"),
        (["--output", "guns.toml"], "is there already"),
        (["--output", "nowhere/new.toml"], "there is no folder"),
        (["--csv", "guns-balanced.toml"], "is named for two things"),
    ],
)
def test_the_command_refuses_before_any_game(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(guns(tmp_path).parent)
    assert run(monkeypatch, "guns.toml", "--data-dir", "kept", *options) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "kept").exists()
