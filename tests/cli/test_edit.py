"""`hexside edit`, as far as the server's door."""

import pytest

from hexside.workshop.editing.manuscript import Manuscript


@pytest.fixture
def served(monkeypatch):
    """The page and the files of each call."""
    calls = []
    monkeypatch.setattr("hexside.server.serve.serve", lambda *arguments: calls.append(arguments[-2:]))
    return calls


def test_it_starts_a_file_only_when_told_its_game(hexside_command, served, tmp_path):
    assert "there is no such file; to start it, add --system" in hexside_command("edit", "Le Bois", status=2)
    hexside_command("edit", "Le Bois", "--system", "PanzerBlitz")
    hexside_command("edit", "Le Bois.toml")
    path = (tmp_path / "Le Bois.toml").resolve()
    assert served == [("editor/scenarios/Le%20Bois", {"Le Bois": str(path)})] * 2
    assert Manuscript.at(path).draft()["system"] == "panzerblitz"
    assert "is there already" in hexside_command("edit", "Le Bois", "--system", "panzerblitz", status=2)


def test_a_file_does_not_take_the_place_of_one_of_ours(hexside_command, served, tmp_path):
    hexside_command("edit", "gauntlet")
    (tmp_path / "gauntlet.toml").write_text('system = "panzer-leader"', encoding="utf-8")
    hexside_command("edit", "gauntlet.toml")
    assert [page for page, _ in served] == ["editor/scenarios/gauntlet", "editor/scenarios/gauntlet-own"]
