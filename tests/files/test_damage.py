"""No damaged file gets a traceback, and none past the limits gets far."""

import json
from pathlib import Path

import pytest
from damage import READERS, accepted
from support import BRAWL, MELEE

import hexside
from hexside.files.problems import MOST_PROBLEMS, TOO_MANY
from hexside.files.records import _checksum
from hexside.referee.hearing import hear

TEXT, BLITZ = (Path(name).read_text(encoding="utf-8") for name in (BRAWL, MELEE))
GROUP = '[[sides.groups]]\nzone = "0701..0806"\npieces = ["rifle"]\n'


@pytest.mark.parametrize("kind", READERS)
def test_a_damaged_file_is_refused_clearly_or_is_still_sound(tmp_path, kind):
    assert not all([accepted(kind, tmp_path, seed) for seed in range(25)])  # noqa: C419 (try every one)


PAST_THE_LIMITS = {
    "size": ("#" * 5_300_000, "limit of 5 MB"),
    "lines": ("\n" * 4_000_000, "limit of 100,000 lines"),
    "values": ("a = [" + "1," * 2_000_000 + "]", "limit of 50,000 values"),
    "lists": ("a = " + "[" * 100_000, "line 1: is nested too deeply"),
    "tables": ("a = " + "{ a = " * 100_000, "nested too deeply"),
    "dotted key": ("a" + ".a" * 1_000_000 + " = 1", "nested too deeply"),
    "heading": ("[a" + ".a" * 1_000_000 + "]", "nested too deeply"),
    "digits": (TEXT.replace("turns = 8", "turns = " + "9" * 100_000), "turns: must be"),
    "turns": (TEXT.replace("turns = 8", "turns = 201"), "turns: must be 200 or less"),
    "rows": (TEXT.replace("rows = 6", "rows = 1000000"), "rows: must be 99 or less"),
    "counters": (BLITZ.replace('"wespe"', '"999 wespe", ' * 900 + '"cp"'), "1,000 counters at most"),
    "groups": (BLITZ + GROUP * 1001, "groups: has more than the limit of 1000"),
    "hexes": (TEXT.replace("0201..0306", "0101..0806 " * 400_000), "too many hexes"),
}


@pytest.mark.parametrize("limit", PAST_THE_LIMITS)
def test_a_scenario_past_a_limit_is_refused(tmp_path, limit):
    text, message = PAST_THE_LIMITS[limit]
    (tmp_path / "big.toml").write_text(text, encoding="utf-8")
    with pytest.raises(hexside.BadInput, match=message):
        hexside.new_game(tmp_path / "big.toml")


def test_a_case_that_is_nested_deeply_is_refused(tmp_path):
    (tmp_path / "case.toml").write_text("orders = " + "[" * 400 + "]" * 400, encoding="utf-8")
    with pytest.raises(hexside.BadInput, match="nested too deeply"):
        hear(tmp_path / "case.toml")


@pytest.mark.parametrize("depth", [600, 100_000])
def test_a_record_that_is_nested_deeply_is_refused(tmp_path, depth):
    record = hexside.new_game(BRAWL, seed=1).record()
    record["events"][0]["data"] = {"deep": "here"}
    text = json.dumps(record).replace('"here"', "[" * depth + "]" * depth)
    (tmp_path / "game.json").write_text(text, encoding="utf-8")
    with pytest.raises(hexside.BadInput, match="nested too deeply"):
        hexside.load(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("key", "value"), [("turn", 9), ("turn", []), ("steps_lost", [0]), ("steps_lost", [0, 10**9])]
)
def test_a_position_that_no_game_could_have_is_refused(tmp_path, key, value):
    record = hexside.new_game(BRAWL, seed=1).record()  # of 8 turns
    latest = record["latest"]["checkpoint"]
    latest["position"][key] = value
    latest["checksum"] = _checksum(latest["position"])
    (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
    with pytest.raises(hexside.BadInput, match=r"game\.json: is damaged: its position"):
        hexside.load(tmp_path / "game.json")


def test_a_flood_of_problems_is_cut_short(tmp_path):
    (tmp_path / "flood.toml").write_text(
        "".join(f"key{n} = 1\n" for n in range(3000)) + TEXT, encoding="utf-8"
    )
    with pytest.raises(hexside.BadInput) as raised:
        hexside.new_game(tmp_path / "flood.toml")
    lines = str(raised.value).split("\n")
    assert (len(lines), lines[-1]) == (MOST_PROBLEMS + 1, TOO_MANY)
