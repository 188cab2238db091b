import re
from pathlib import Path

import pytest

import hexside
from hexside.referee.hearing import Referee, hear

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *sorted(ROOT.glob("src/**/manual/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_counts_the_scenarios():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert f"All {len(list(ROOT.glob('src/hexside/library/scenarios/*.toml')))} scenarios" in readme


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(encoding="utf-8"), re.S)[1],
        {},
    )
    assert capsys.readouterr().out.split()[0] in ("german", "soviet")


def example(page: str, number: int, folder: Path, language: str = "toml") -> Path:
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)
    path = folder / f"example.{language}"
    path.write_text(blocks[number], encoding="utf-8")
    return path


@pytest.mark.parametrize(("number", "defender"), [(0, "soviet"), (1, "french")])
def test_the_example_scenarios_play_and_an_idle_attacker_loses(tmp_path, number, defender):
    game = hexside.new_game(example("files.md", number, tmp_path), seed=1)
    while game.pending:
        game.apply(game.pending.passive or game.pending.actions[0])
    assert game.outcome.winner == defender


@pytest.mark.parametrize("number", [0, 1])
def test_the_example_cases_come_out_as_they_expect(tmp_path, number):
    hearing = hear(example("cases.md", number, tmp_path))
    assert hearing.expectations > 1
    assert [miss for ruling in hearing.rulings for miss in ruling.misses] == []


@pytest.mark.parametrize(("number", "rules"), [(0, ["laskas-burst", "ammo-limits"]), (1, ["company-dice"])])
def test_the_example_odds_are_those_shown(tmp_path, number, rules):
    (forecast,) = Referee(example("commands.md", number, tmp_path), rules).foresee(0)
    chances = forecast["results"] + [chance for piece in forecast["pieces"] for chance in piece["outcomes"]]
    shown = example("commands.md", number, tmp_path, "text").read_text(encoding="utf-8")
    assert re.findall(r"% +(\S+)", shown) == [chance["exact"] for chance in chances]


@pytest.mark.parametrize(
    ("page", "title"), [("walk.md", "Grazing fire"), ("house-rules.md", "Low ammunition")]
)
def test_the_example_house_rules_are_sound(tmp_path, hexside_command, page, title):
    checked = hexside_command("check", example(page, 0, tmp_path), "--json")
    assert checked["understood"][0].startswith(title) and checked["warnings"] == []
