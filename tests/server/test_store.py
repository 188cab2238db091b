"""What is on the disk is the game."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from fastapi.testclient import TestClient
from server.chairs import Chair, skirmish, start

from hexside.server.errors import StoreFailed
from hexside.server.store import SCHEMA_VERSION, Store

DRIVE = "move truck-1 to 0107"


def sql(folder: Path, statement: str, *values: object) -> list[tuple[str, ...]]:
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        return db.execute(statement, values).fetchall()


def at(server: TestClient, chair: Chair) -> Chair:
    return Chair(server, chair.token)


def test_a_failed_save_leaves_the_game_as_the_disk_has_it(client: TestClient, tmp_path: Path) -> None:
    german, _ = skirmish(client)
    before = german.snapshot
    sql(tmp_path, "CREATE TRIGGER fail BEFORE UPDATE ON seats BEGIN SELECT RAISE(ABORT, 'disk is full'); END")
    failed = german.post("submissions", number=before["number"], orders=[DRIVE])
    assert failed.status_code == 503
    assert "disk is full" in failed.json()["reason"]
    assert german.snapshot == before
    sql(tmp_path, "DROP TRIGGER fail")
    german.submit(DRIVE)
    assert german.hex_of("truck-1") == "0107"


def test_two_servers_on_one_folder_play_one_game(client: TestClient, second_server: TestClient) -> None:
    german, _ = skirmish(client)
    number = german.snapshot["number"]
    at(second_server, german).submit(DRIVE)
    assert german.post("submissions", number=number, orders=["pass"]).status_code == 409
    assert german.hex_of("truck-1") == "0107"


def test_a_damaged_game_spoils_neither_the_list_nor_the_others(
    client: TestClient, second_server: TestClient, tmp_path: Path
) -> None:
    unlisted, unreadable, sound = (at(second_server, skirmish(client)[0]) for _ in range(3))
    sql(tmp_path, "UPDATE games SET summary = '{' WHERE rowid = 1")
    sql(tmp_path, "UPDATE games SET latest = '[]' WHERE rowid = 2")
    lobby = second_server.get("/").text
    assert (lobby.count("is damaged"), lobby.count("Resume")) == (1, 2)
    for chair in (unlisted, unreadable):
        refused = second_server.get(f"{chair.path}/snapshot")
        assert refused.status_code == 400
        assert "damaged" in refused.json()["reason"]
    sound.submit(DRIVE)
    second_server.delete(f"/api/games/{sql(tmp_path, 'SELECT id FROM games WHERE rowid = 1')[0][0]}")
    assert "is damaged" not in second_server.get("/").text
    assert second_server.get(f"{unlisted.path}/snapshot").status_code == 404


def test_a_tail_that_the_rules_refuse_resumes_at_the_checkpoint(
    client: TestClient, second_server: TestClient, tmp_path: Path
) -> None:
    german, soviet = skirmish(client)
    soviet.set_fire("ask")
    german.submit("move inf-1 lt-1 to 0603")
    ((row, body),) = sql(tmp_path, "SELECT rowid, body FROM parts ORDER BY revision DESC LIMIT 1")
    part = json.loads(body)
    part["actions"][-1] = "step 1408"
    sql(tmp_path, "UPDATE parts SET body = ? WHERE rowid = ?", json.dumps(part), row)
    resumed = at(second_server, german)
    assert "resumes" in resumed.snapshot["notice"]
    assert resumed.hex_of("inf-1") == "0303"
    assert resumed.submit(DRIVE)["notice"] == ""
    assert german.snapshot == resumed.snapshot


def test_a_newer_schema_is_refused_and_left_alone(tmp_path: Path) -> None:
    sql(tmp_path, f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    before = (tmp_path / "games.sqlite").read_bytes()
    with pytest.raises(StoreFailed, match="newer Hexside"):
        Store(tmp_path)
    assert (tmp_path / "games.sqlite").read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path: Path) -> None:
    (tmp_path / "games.sqlite").write_text("a shopping list\n" * 100, encoding="utf-8")
    with pytest.raises(StoreFailed, match=r"games\.sqlite: cannot be opened"):
        Store(tmp_path)


def test_a_game_of_panzer_leader_goes_on_from_the_disk_at_any_decision(
    client: TestClient, second_server: TestClient
) -> None:
    """The two servers take turns, so each must read what the other wrote."""
    chairs = start(client, "shared", scenario="beachhead", rules=["companies", "naval-support"])
    sides = {chair.snapshot["view"]["side"]: chair for chair in chairs}
    random, chair, count = Random(1), chairs[0], 0
    while (snapshot := chair.snapshot)["view"]["turn"] < 2:
        pending = snapshot["view"]["pending"]
        if not pending["actions"]:
            chair = sides[pending["side"]]
            continue
        seat = chair
        if (count := count + 1) % 6 == 0:
            seat = at(second_server, chair)
            assert seat.snapshot == snapshot
        order = random.choice(pending["actions"][-3:])
        seat.post("submissions", number=snapshot["number"], orders=[order]).raise_for_status()
    assert [at(second_server, chair).snapshot for chair in chairs] == [chair.snapshot for chair in chairs]
