import ast
import json
import re
import sys
from pathlib import Path

import pytest

from hexside import catalog
from hexside.cli import main

PIECES = """
[pieces]
at37-1 = { side = "german", hex = "0503" }
hmg-1 = { side = "german", hex = "0504" }
t28-1 = { side = "soviet", hex = "0505", reduced = true, tank_leader = true }
inf-1 = { side = "soviet", hex = "0605" }
"""
SHOOT = "shoot at37-1 at t28-1"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def run(text, *words, status=0, command="odds"):
        (tmp_path / "case.toml").write_text(text, encoding="utf-8")
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["hexside", command, "case.toml", *words])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        assert ended.value.code == status, out + err
        assert not (out if status == 2 else err)
        return err if status == 2 else json.loads(out) if "--json" in words else out

    return run


def case(*orders, rest=""):
    return f"orders = {list(orders)}\n{rest}\n{PIECES}"


def ends(printed):
    return {
        outcome["label"]: outcome["exact"] for outcome in printed["forecasts"][0]["pieces"][0]["outcomes"]
    }


def test_the_manuals_example(run):
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    text, shown = re.search(r"## `odds`.*?```toml\n(.*?)```.*?```text\n(.*?)```", page, re.S).groups()
    printed = run(text, "--rules", "laskas-burst,ammo-limits")
    assert printed.endswith(shown) and "-2 armour (11.1)" in printed


def test_switches_and_parameters_are_added_to_the_cases(run):
    # 6 rolls in 36 kill. Of the bursts that miss there are 10 from 3 up, and 3 from 4 up.
    assert ends(run(case(SHOOT), "--json"))["eliminated"] == "1/6"
    printed = run(case(SHOOT, rest='rules = ["ammo-limits"]'), "--json", "--rules", "laskas")
    assert ends(printed)["eliminated"] == "3/13" and {"ammo-limits", "laskas-burst"} < set(printed["rules"])
    harder = run(case(SHOOT, rest='rules = ["laskas-burst"]'), "--json", "--set", "laskas-burst.least=4")
    assert ends(harder)["eliminated"] == "2/11"


def test_earlier_orders_are_played_with_their_dice(run):
    # An M2 check on a 7 disrupts the platoon. Its recovery then needs less than 8.
    text = case("check inf-1 at M2", "recover inf-1", rest="dice.morale = 7")
    assert ends(run(text, "--json")) == {"good order": "7/12", "no change": "5/12"}
    assert "orders[1]" in run(case("check inf-1 at M2", "recover inf-1"), status=2)


def test_only_the_orders_since_the_last_fresh_start_matter(run):
    steps = '[[orders]]\norder = "check inf-1"\n[[orders]]\norder = "check inf-1 at M"\n'
    printed = run(PIECES + steps + 'suppose.pieces.inf-1 = { morale = "7/7" }', "--json")
    assert ends(printed) == {"unharmed": "7/12", "disrupted": "1/4", "demoralized": "1/6"}


def test_an_opportunity_shot(run):
    printed = run(case("move inf-1 to 0607", "fire hmg-1 at 0607"))
    assert "Opportunity fire: German HMG 1 fires at INF 1 in 0607" in printed
    assert "opportunity fire (13.1)" in printed and "Direct fire, column " in printed


def test_a_repeat_of_a_burst_as_the_last_order(run):
    text = case(SHOOT, "again", rest='rules = ["laskas-burst"]\ndice.anti-tank = [[3, 3]]')
    assert ends(run(text, "--json"))["eliminated"] == "3/13"


def test_an_earlier_refusal_is_pointed_out(run):
    assert "'shoot hmg-1 at t28-1' was refused" in run(case("shoot hmg-1 at t28-1", SHOOT))


@pytest.mark.parametrize(
    ("order", "words", "message"),
    [
        ("shoot hmg-1 at t28-1", [], "refused, so it has no odds: HMG 1 has no anti-tank value (2.1)"),
        ("fire nobody-1 at 0505", [], "refused"),
        ("move hmg-1 to 0404", [], "leads to no attack"),
        ("next turn", [], "leads to no attack"),
        ("see 0503 0505", [], "leads to no attack"),
        (SHOOT, ["--rules", "laskas-bust"], "did you mean 'laskas-burst'"),
        (SHOOT, ["--rules", "laskas-leader-casualties"], "needs 'laskas-four-dice'"),
        (SHOOT, ["--set", "laskas-burst.least=4"], "is not on"),
    ],
)
def test_what_has_no_odds_gets_one_message(run, order, words, message):
    (line,) = run(case(order), *words, status=2).splitlines()
    assert message in line


def test_a_misspelt_kind_under_no_events_is_a_mistake(run):
    text = PIECES + '[[orders]]\norder = "move hmg-1 to 0404"\nno_events = [{ kind = "atack" }]'
    assert "did you mean 'attack'" in run(text, command="referee", status=2)


@pytest.mark.parametrize(
    ("system", "other", "others"),
    [
        ("panzer-grenadier", "panzer-leader", "judgment"),
        (
            "panzer-leader",
            "panzer-grenadier",
            "accuracy clearing demolition hesitation judgment load march stream",
        ),
    ],
)
def test_the_umpire_knows_every_kind_of_event(system, other, others):
    """The kinds in `others` reach `tell` in a variable. Random games watch for any more."""
    told = {
        kind.value
        for path in catalog.LIBRARY.parent.rglob("*.py")
        if other.replace("-", "_") not in path.parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "tell" and node.args
        for kind in ast.walk(node.args[0])
        if isinstance(kind, ast.Constant)
    }
    assert sorted({*told, *others.split()}) == sorted(catalog.SYSTEMS[system].umpire.event_kinds)
