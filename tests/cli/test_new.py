"""`hexside new`, and the user's own in `hexside scenarios`."""

import re

import pytest

import hexside


def test_it_writes_a_playable_file_and_says_how_to_make_it_again(hexside_command, tmp_path):
    said = hexside_command("new", "Forêt 2")
    text = (tmp_path / "Forêt 2.toml").read_text(encoding="utf-8")
    assert 'hexside play "Forêt 2.toml"' in said and 'id = "foret-2"' in text
    assert hexside.new_game(tmp_path / "Forêt 2.toml").pending
    hexside_command("new", "again.toml", *re.search(r"hexside new NAME (.*)`", text)[1].split())
    assert (tmp_path / "again.toml").read_text(encoding="utf-8") == text.replace("foret-2", "again")


def test_a_year_alone_chooses_its_system(hexside_command):
    assert re.search(r"Panzer Leader, \w+ 1940", hexside_command("new", "a", "--year", 1940))


def test_it_never_overwrites(hexside_command, tmp_path):
    (tmp_path / "mine.toml").write_text("precious", encoding="utf-8")
    assert "mine.toml: is there already" in hexside_command("new", "mine", status=2)
    assert (tmp_path / "mine.toml").read_text(encoding="utf-8") == "precious"


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        ("a --system panzer-grenadier --year 1940", "Panzer Grenadier has 1939, 1941, 1942 and 1943"),
        ("a --year 1918", "Panzer Leader has 1940; PanzerBlitz has 1943, 1944 and 1945"),
        ("a --system panzerleader", "did you mean 'panzer-leader'"),
        ("a --size huge", "small, medium, large"),
        ("a --seed -1", "from 0 to"),
        (".toml", "does not name a file"),
        ("nowhere/a", "cannot be written"),
    ],
)
def test_a_mistake_is_refused_with_its_cure(hexside_command, tmp_path, words, cure):
    assert cure in hexside_command("new", *words.split(), status=2)
    assert list(tmp_path.iterdir()) == []


def test_the_users_own_are_listed_after_ours_and_a_broken_one_stops_nothing(hexside_command, tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "draft.toml").write_text("title = ", encoding="utf-8")
    hexside_command("new", "scenarios/mine", "--seed", 1)
    cards = hexside_command("scenarios", "--json", "--data-dir", tmp_path)
    assert [card["id"] for card in cards if card["own"]] == ["mine"] == [cards[-1]["id"]]
    assert "mine" in hexside_command("scenarios", "--data-dir", tmp_path).partition("Your own")[2]
