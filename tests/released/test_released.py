"""What an earlier Hexside stored opens whole. Each zip notes what its own version showed of its files."""

import json
import shutil
from pathlib import Path

import pytest
from released.keeping import CURRENT, cast, record_story, seat_story, serving
from server.chairs import Chair
from support import play_out

import hexside


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.zip")), ids=lambda path: path.stem)
def expected(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path)
    return json.loads((tmp_path / "expected.json").read_text(encoding="utf-8"))


def test_todays_formats_are_kept():
    assert CURRENT.exists()


def test_records_load_and_play_on(expected, tmp_path):
    for name, story in expected["records"].items():
        game = hexside.load(tmp_path / "records" / name)
        assert record_story(game) == story, name
        assert play_out(game, 2).outcome


def test_the_database_has_every_seat_with_its_log_and_chat(expected, tmp_path):
    with serving(tmp_path / "data", {}) as client:
        assert "damaged" not in client.get("/").text
        chairs = [Chair(client, token) for token in expected["seats"]]
        assert {chair.token: seat_story(chair) for chair in chairs} == expected["seats"]
        for chair in chairs:
            assert chair.get("replay")["frames"]
            if (pending := chair.pending) and pending["actions"]:
                assert chair.submit(pending["actions"][-1])["events"]


def test_a_viewing_is_imported(expected, tmp_path):
    with serving(tmp_path / "data", {}) as client:
        taken = client.post("/api/imports", content=(tmp_path / "viewing.json").read_bytes())
        reel = client.get(f"/api/imports/{taken.raise_for_status().json()['id']}")
        assert "By agreement" in reel.text


def test_scenarios_and_maps_have_the_same_pieces_and_ground(expected, tmp_path):
    assert {name: cast(tmp_path / "scenarios" / name) for name in expected["scenarios"]} == expected[
        "scenarios"
    ]


@pytest.mark.parametrize("sheet", [None, "typed.csv", "figures.csv", "figures.xlsx"])
def test_sheets_and_imported_figures_keep_their_values(expected, tmp_path, hexside_command, sheet):
    folder = tmp_path / ("fresh" if sheet else "data")
    if sheet:
        hexside_command("figures", "import", sheet, "--data-dir", folder)
    assert "9-3" in hexside_command("figures", "show", "panzer-grenadier", "--data-dir", folder)


def test_a_house_rule_says_the_same(expected, hexside_command):
    told = hexside_command("check", "data/rules/low-ammunition.toml")
    assert "natural 12, the firer is disrupted" in told
