"""Stopping, resuming, failures, and the same games wherever they are played."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from support import BRAWL

import hexside
from hexside import lab

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
RANDOM = ("random", "random")


def stopping_after(games):
    stop, seen = threading.Event(), []

    def progress(now):
        seen.append(now)
        if now.done >= games:
            stop.set()

    return {"stop": stop, "progress": progress}, seen


def test_a_stopped_batch_is_an_unbroken_run_and_resumes_to_the_same_result(own, tmp_path):
    batch = {"games": 14, "players": (own.Slow, "idle"), "notebook": tmp_path}
    running, seen = stopping_after(5)
    part = lab.simulate(BRAWL, workers=2, **batch, **running)
    assert not part.complete and 1 <= part.games < 14 and "partial result" in part.verdict[-1]
    assert seen[1].seconds_left > 0
    running, seen = stopping_after(99)
    whole = lab.simulate(BRAWL, workers=1, **batch, **running)
    assert seen[0].resumed >= 5 and len(seen) == 14 - seen[0].resumed + 2
    assert whole.played[: part.games] == part.played
    assert whole.played == lab.simulate(BRAWL, games=14, players=(own.Dicer, "idle"), workers=1).played
    assert list(tmp_path.iterdir()) == []


def test_games_beyond_a_gap_are_kept_but_not_counted_and_a_damaged_line_is_played_again(tmp_path):
    batch = {"games": 6, "players": RANDOM, "notebook": tmp_path, "workers": 1}
    first = lab.simulate(BRAWL, **batch, **stopping_after(5)[0])
    (page,) = tmp_path.iterdir()
    lines = page.read_text(encoding="utf-8").split("\n")[1:]
    lines[2], lines[4] = lines[2].replace('"rolls":', '"rolls":1'), lines[4][:50]
    page.write_text("\n".join(lines), encoding="utf-8")
    running, seen = stopping_after(0)
    assert lab.simulate(BRAWL, **batch, **running).played == first.played[:2]
    assert seen[0].resumed == 3
    assert lab.simulate(BRAWL, **batch).played[:5] == first.played


def test_nothing_is_resumed_once_the_question_has_changed(tmp_path):
    scenario, text = tmp_path / "brawl.toml", Path(BRAWL).read_text(encoding="utf-8")
    scenario.write_text(text, encoding="utf-8")
    batch = {"games": 3, "players": RANDOM, "rules": "forced-march", "notebook": tmp_path, "workers": 1}
    lab.simulate(scenario, **batch, **stopping_after(1)[0])

    def resumed(**changes):
        running, seen = stopping_after(0)
        lab.simulate(scenario, **batch | changes, **running)
        return seen[0].resumed

    changes = [
        {"seed": 1},
        {"rules": ()},
        {"players": ("idle", "random")},
        {"settings": {"forced-march.extra": 2}},
    ]
    assert [resumed(**change) for change in changes] == [0] * 4
    assert resumed(games=5) == 1
    scenario.write_text(text.replace("\nturns = ", "\nturns = 1"), encoding="utf-8")
    assert resumed() == 0


def test_a_crash_is_a_failure_with_a_record_that_opens(own):
    result = lab.simulate(BRAWL, games=6, players=(own.Clumsy, "idle"), workers=1)
    assert 0 < len(result.failed) < 6 and "failed" in result.verdict[-1]
    assert sum(result.wins.values()) + result.draws + len(result.failed) == 6
    source = (HERE / "lab_players.py").read_text(encoding="utf-8")
    line = source[: source.index("dropped the dice")].count("\n") + 1
    for failed in result.failed:
        assert failed.failure == f"RuntimeError: dropped the dice (lab_players.py, line {line})"
        game = hexside.load(failed.record)
        assert (game.seed, game.pending.side, game.view(None)["turn"]) == (failed.seed, "german", 1)


def test_a_game_that_kills_its_worker_is_a_failure_and_the_others_are_played(own):
    sound = lab.simulate(BRAWL, games=3, players=(own.Clumsy, "idle"), workers=1)
    result = lab.simulate(BRAWL, games=3, players=(own.Fatal, "idle"), workers=2)
    assert [p.index for p in result.failed] == [p.index for p in sound.failed] != []
    assert result.finished == sound.finished != []


def test_a_player_that_cannot_play_is_named_before_any_game(own, tmp_path):
    (tmp_path / "broken.py").write_text("1 / 0", encoding="utf-8")
    (tmp_path / "spare_parts.py").write_text("def Maker(seed):\n    return {}[seed]", encoding="utf-8")
    (tmp_path / "lender.py").write_text("from spare_parts import Maker", encoding="utf-8")
    for player, message in [
        (f"{tmp_path / 'lender.py'}:Maker", r"fails: KeyError: 0 \(spare_parts.py, line 2\)"),
        ("mine.py", "name its class too"),
        (own.Mute, "needs a method choose"),
        (own.Dicer(1), "made with a seed"),
        (f"{HERE / 'lab_players.py'}:Dice", "did you mean 'Dicer'"),
        (f"{tmp_path / 'none.py'}:Dicer", "cannot be read"),
        (f"{tmp_path / 'broken.py'}:Dicer", "ZeroDivisionError"),
        (lambda seed: own.Dicer(seed), "cannot reach the workers"),
    ]:
        with pytest.raises(hexside.BadInput, match=message):
            lab.simulate(BRAWL, games=2, players=(player, "idle"), workers=2)


def test_the_example_player_fires_more_than_doctrine():
    example = f"{EXAMPLES / 'own_player.py'}:TriggerHappy"

    def declined(player):
        result = lab.simulate(BRAWL, games=1, players=(player, player), workers=1)
        assert not result.failed
        return result.replay(0).journal.actions.count("decline")

    assert declined(example) < declined("doctrine")


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise TimeoutError


def started(stack, *words, **options):
    process = subprocess.Popen([sys.executable, "-m", *map(str, words)], text=True, **options)
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


@pytest.mark.skipif(os.name == "nt", reason="Ctrl+C cannot be sent to one process there")
def test_ctrl_c_keeps_what_is_finished_and_the_same_command_goes_on(tmp_path):
    players = f"{HERE / 'lab_players.py'}:Slow,idle"
    words = ["hexside", "simulate", BRAWL, "--games", 24, "--players", players, "--workers", 2, "--json"]
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    with ExitStack() as stack:
        first = started(stack, *words, "--data-dir", tmp_path, **piped)
        wait_until(lambda: any(page.read_bytes().count(b"\n") > 3 for page in tmp_path.glob("lab/*.jsonl")))
        os.killpg(first.pid, signal.SIGINT)  # as a terminal does: to the workers too
        out, err = first.communicate(timeout=60)
        assert first.returncode == 130 and "same command" in err and "Traceback" not in err
        assert not json.loads(out)["complete"]
        second = started(stack, *words, "--data-dir", tmp_path, **piped)
        out, err = second.communicate(timeout=60)
    assert second.returncode == 0 and "Resuming" in err and json.loads(out)["games"] == 24


def test_a_cluster_that_loses_a_worker_gives_the_same_results(tmp_path, forget_plugins):
    """A real scheduler and two workers, all on this machine's loopback address."""
    file, quiet = tmp_path / "scheduler.json", {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    plugin = Path(shutil.copy(EXAMPLES / "panic.py", tmp_path))
    rules = ["forced-march", *hexside.plugins.load(plugin)]
    plugin.unlink()  # as on another machine
    batch = {"rules": rules, "games": 8, "players": RANDOM}
    with ExitStack() as stack:
        started(stack, "dask", "scheduler", *local, "--port", 0, "--scheduler-file", file, **quiet)
        wait_until(lambda: file.exists() and file.read_text(encoding="utf-8").endswith("}"))
        address = json.loads(file.read_text(encoding="utf-8"))["address"]
        options = [*local, "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path]
        workers = [started(stack, "dask", "worker", address, *options, **quiet) for _ in range(2)]
        from distributed import Client

        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)

        def progress(now):
            if now.done == now.total // 2:
                workers[0].kill()

        there = lab.compare(
            BRAWL, **batch, scheduler=address, progress=progress, save_games=tmp_path / "kept"
        )
        assert workers[0].wait(10) != 0 and workers[1].poll() is None
    assert there.summary() == lab.compare(BRAWL, **batch, workers=1).summary()
    assert there.complete and not there.summary()["failures"]
    assert hexside.load(there.after.played[7].record).digest() == there.after.played[7].digest
