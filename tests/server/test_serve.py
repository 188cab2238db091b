"""`hexside play`, as a real process."""

import multiprocessing
import re
import socket
import subprocess
from concurrent.futures import wait
from pathlib import Path

import httpx
import pytest
from kills import kill_at_random
from server.chairs import SKIRMISH, skirmish
from server.running import PLAY, Server

import hexside
from hexside import catalog
from hexside.server import serve
from hexside.server.computers import Computers
from hexside.server.seats import Seat
from hexside.server.study import STUDY


def test_a_server_killed_in_the_middle_of_a_move_loses_nothing(tmp_path: Path) -> None:
    with (
        Server(tmp_path, SKIRMISH) as server,
        httpx.Client(base_url=server.address, trust_env=False) as client,
    ):
        assert server.announced == f"{server.address}/scenarios/skirmish"
        german, soviet = skirmish(client, seed=None)
        soviet.set_fire("ask")
        sent = {
            "number": german.snapshot["number"],
            "orders": ["move inf-1 lt-1 to 0603; move inf-2 to 0203"],
        }
        german.post("submissions", **sent).raise_for_status()
        before = [german.snapshot, soviet.snapshot]
        assert soviet.pending["kind"] == "opportunity"
        assert german.hex_of("inf-1") not in ("0303", "0603")

        server.kill()
        server.start()

        assert german.post("submissions", **sent).status_code == 200
        assert [german.snapshot, soviet.snapshot] == before
        while soviet.pending["kind"] == "opportunity":
            soviet.submit("decline")
        assert [german.hex_of(piece) for piece in ("inf-1", "lt-1", "inf-2")] == ["0603", "0603", "0203"]


def test_the_briefing_opens_with_the_switches_of_the_command(tmp_path: Path) -> None:
    with Server(
        tmp_path, "first-contact", "--rules", "forced-march", "--set", "forced-march.extra=3"
    ) as server:
        briefing = httpx.get(server.announced, trust_env=False).text
    assert re.findall(r'name="rules" value="([\w-]+)" checked', briefing) == ["forced-march"]
    assert 'name="forced-march.extra" value="3"' in briefing


def test_a_busy_default_port_gives_way_to_a_free_one(monkeypatch: pytest.MonkeyPatch) -> None:
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(serve, "DEFAULT_PORT", busy.getsockname()[1])
        with serve.listen("127.0.0.1", None) as listener:
            assert listener.getsockname() != busy.getsockname()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--port", "{busy}"], "choose another --port"),
        (["--port", "0", "--public-url", "hexside.example/table"], "give an address with no path"),
        (["--port", "0", "first-contract"], "did you mean 'first-contact'"),
        (["--port", "0", "first-contact", "--rules", "forced-marsh"], "did you mean 'forced-march'"),
        (["--port", "0", "--rules", "forced-march"], "need a scenario"),
    ],
)
def test_a_mistake_gets_one_message(tmp_path: Path, arguments: list[str], words: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as busy:
        filled = [argument.format(busy=busy.getsockname()[1]) for argument in arguments]
        command = [*PLAY, "--data-dir", str(tmp_path), *filled]
        ended = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    assert ended.returncode == 2
    assert words in ended.stderr
    assert len(ended.stderr.splitlines()) == 1


def test_a_server_killed_at_random_keeps_what_it_acknowledged(tmp_path: Path) -> None:
    acknowledged, _ = kill_at_random(tmp_path, 2)
    assert acknowledged >= 2


def test_the_hosts_link_opens_the_lobby_and_outlives_a_restart(tmp_path: Path) -> None:
    with Server(tmp_path, "--public-url", "https://hexside.example") as server:
        link = server.announced
        server.kill()
        server.start()
        assert httpx.get(server.address, trust_env=False).status_code == 403
        assert "Scenarios</h1>" in httpx.get(link, trust_env=False, follow_redirects=True).text


def test_search_plays_the_same_when_another_process_weighs_its_plans() -> None:
    game = hexside.new_game(SKIRMISH, seed=1)
    seats = [Seat(side=side, computer="search", seed=n) for n, side in enumerate(game.sides)]
    twin, computers = game.clone(), Computers(game, seats)
    players = {seat.side: catalog.player("search", game.scenario.system, seat.seed) for seat in seats}
    with STUDY.opened():
        while game.journal.action_column.length < 40 or not game.core.turn:
            computers.start_thinking()
            wait([computers.thought] if computers.thought else [])
            game.apply(computers.answer())
            twin.apply(twin.answer(players[twin.pending.side]))
        assert multiprocessing.active_children()
    assert game.journal.actions == twin.journal.actions
