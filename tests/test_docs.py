import re
from pathlib import Path

import pytest

import hexside

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *sorted(ROOT.glob("src/**/manual/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(encoding="utf-8"), re.S)[1],
        {},
    )
    assert capsys.readouterr().out.split()[0] in ("german", "soviet")


def test_the_example_scenario_plays(tmp_path):
    page = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
    (tmp_path / "farm.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.S)[1], encoding="utf-8")
    game = hexside.new_game(tmp_path / "farm.toml", seed=1)
    while game.pending:
        game.apply(game.pending.passive or game.pending.actions[0])
    assert game.outcome.winner == "soviet"
