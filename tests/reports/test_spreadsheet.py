import csv
import io
import subprocess
import sys

import pytest
from reports.specimens import FOLDER, made_up

import hexside
from hexside.lab import Comparison
from hexside.lab.batch import plan_batch
from hexside.reports.privacy import file_name, without_folders
from hexside.reports.spreadsheet import csv_text


def rows_of(result):
    return list(csv.DictReader(io.StringIO(csv_text(result).removeprefix("\ufeff"))))


def test_a_row_for_each_game_of_each_batch(batch, scenario):
    plain = plan_batch(scenario, "random,idle", seed=7)
    before = made_up(plain, {"winner": "soviet"}, {"measures": {"turns": 2}})
    won = {"winner": "german", "verdict": "Won", "uses": {"forced-march": 3}, "measures": {"rolls": 9}}
    after = made_up(batch, won, {"failure": f"OSError: /home/ann/{FOLDER}/mine.py is gone"})
    rows = rows_of(Comparison(before, after, ("forced-march",), "forced-march", {}))
    columns = ("batch", "game", "winner", "score.german", "uses.forced-march", "turns", "rolls", "failure")
    assert [tuple(row[column] for column in columns) for row in rows] == [
        ("before", "1", "soviet", "0", "", "0", "0", ""),
        ("before", "2", "", "0.5", "", "2", "0", ""),
        ("after", "1", "german", "1", "3", "0", "9", ""),
        ("after", "2", "", "", "", "", "", "OSError: mine.py is gone"),
    ]
    told = {
        "format": "1",
        "dice_seed": "100",
        "player.soviet": "idle",
        "rules": "forced-march",
        "verdict": "Won",
    }
    assert told.items() <= rows[2].items()
    assert "forced-march.extra=1" in rows[2]["settings"].split()


@pytest.mark.parametrize(
    ("text", "written"),
    [
        *((f"{sign}1+1", f"'{sign}1+1") for sign in "=+-@"),
        ("\t=1", "' =1"),
        ("a;=1", "a;'=1"),
        ("a\r\n=1", "a =1"),
        ('Père, "1-1"', 'Père, "1-1"'),
    ],
)
def test_no_text_becomes_a_formula(batch, text, written):
    assert rows_of(made_up(batch, {"verdict": text}))[0]["verdict"] == written


def test_the_file_is_marked_as_utf_8_and_has_its_headings_without_any_game(batch, tmp_path):
    hexside.write_csv(made_up(batch, wanted=5), str(tmp_path / "games.csv"))
    written = (tmp_path / "games.csv").read_bytes()
    assert written.startswith(b"\xef\xbb\xbfformat,batch,game,")
    assert written.endswith(b"uses.forced-march\r\n")


def test_mistakes_are_named(batch, tmp_path):
    with pytest.raises(hexside.BadInput, match="not a dict"):
        hexside.write_csv({}, tmp_path / "games.csv")
    with pytest.raises(hexside.BadInput, match="cannot be written"):
        hexside.write_csv(made_up(batch), tmp_path / "none" / "games.csv")


@pytest.mark.parametrize(
    ("message", "posted"),
    [
        (r"C:\Users\Ann Lee\My Games\a.py fails", "a.py fails"),
        (r"No file: 'C:\\Users\\O'Neil\\a.txt'", "No file: 'a.txt'"),
        (r"(no record: \\server\share\a.json: is full)", "(no record: a.json: is full)"),
        ("'/home/ann/a.py' and '~/games/b.py'", "'a.py' and 'b.py'"),
        ("/home/ann/a.py: costs 1/2", "a.py: costs 1/2"),
        ("costs 1/2 or 2/3, and a / b / c", "costs 1/2 or 2/3, and a / b / c"),
    ],
)
def test_a_message_loses_its_folders_and_nothing_else(message, posted):
    assert without_folders(message) == posted


def test_a_player_loses_its_folder():
    names = [r"C:\Users\ann\mine.py:Rash", "/home/ann/mine.py:Rash", "m:Rash", "search:20"]
    assert [file_name(name) for name in names] == ["mine.py:Rash", "mine.py:Rash", "m:Rash", "search:20"]


def test_the_package_loads_neither_writer_until_it_is_asked_for():
    code = (
        "import sys, hexside.cli; print([m for m in ('matplotlib', 'hexside.reports') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
