"""Hexside as users come by it: a built wheel, a git URL, and a fresh clone with `scripts/play`."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from support import BRAWL, GRENADIER, SIEGE, SYSTEMS, short_name

from hexside import catalog

ROOT = Path(__file__).parents[2]
DIGESTS = Path(__file__).with_name("digests.py")
UV = os.environ.get("HEXSIDE_UV", "uv")
CLEAN = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "VIRTUAL_ENV", "HEXSIDE_COMPILE")
}

# The largest group is handed out first, so the compiler starts at once. The rest can go to any core.
one_build = pytest.mark.xdist_group("compiled")


def run(*command, cwd, **env):
    done = subprocess.run(
        [str(word) for word in command], cwd=cwd, env=CLEAN | env, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that what is not yet committed is tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for command in (("init",), ("add", "."), (*identity, "commit", "-m", "Test")):
        run("git", *command, cwd=folder)
    return folder


def installed(folder, *packages, **env):
    run(UV, "venv", "--python", sys.executable, "venv", cwd=folder)
    python = folder / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(UV, "pip", "install", "--python", python, *packages, cwd=folder, **env)
    return python


@pytest.fixture(scope="module")
def compiled(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compiled")
    run("git", "clone", repository, "source", cwd=folder)
    run(UV, "build", "--wheel", "--out-dir", folder, "source", cwd=folder, HEXSIDE_COMPILE="1")
    shutil.rmtree(folder / "source" / "src")
    return installed(folder, next(folder.glob("*.whl")), "pytest")


@contextmanager
def serving(folder, *command, **env):
    options = ["--no-browser", "--port", "0", "--data-dir", folder / "games"]
    with subprocess.Popen(
        [*command, *options], cwd=folder, env=CLEAN | env, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            with httpx.Client(
                base_url=server.stdout.readline().split()[-1], timeout=120, trust_env=False
            ) as client:
                yield client
        finally:
            server.terminate()


def serves_the_table_and_plays_a_game(client):
    assert "First Contact" in client.get("/").text
    assert "Combat movement" in client.get("/rules/panzer-grenadier").text
    web = ROOT / "src" / "hexside" / "server" / "web"
    for path in [*web.rglob("*.js"), *web.rglob("*.css")]:
        assert client.get(f"/web/{path.relative_to(web).as_posix()}").status_code == 200
    for system in SYSTEMS.values():
        assert client.get(f"/rules/{system.id}").status_code == 200
        assert client.get(f"/scenarios/{system.scenarios[0]}/map.svg").text.startswith("<svg")
    plays_a_game(client, "first-contact", [])


def plays_a_game(client, scenario, rules):
    wanted = {"scenario": scenario, "rules": rules, "mode": "watch", "seed": 1}
    link = client.post("/api/games", json=wanted).json()["link"]
    for _ in range(2000):
        view = client.post(f"/api/seats/{link.partition('#')[2]}/play-on", params={"since": 10**6}).json()[
            "view"
        ]
        if view["outcome"]:
            break
    assert view["turn"] == view["turns"] and view["outcome"]["winner"] in catalog.scenario(scenario).side_ids


@one_build
def test_the_wheel_is_compiled_and_serves_the_table(compiled, tmp_path):
    assert "(compiled)" in run(compiled, "-m", "hexside", "--version", cwd=tmp_path)
    with serving(tmp_path, compiled.with_name("hexside"), "play") as client:
        serves_the_table_and_plays_a_game(client)
        plays_a_game(client, "1940-29", ["companies"])


def batches(system):
    """Each scenario once with switches and once without, and the crowded ones in every way.

    Of Panzer Leader's, `doctrine` plays only the smallest: the others would take it minutes.
    """
    found = []
    for number, scenario in enumerate(system.scenarios):
        one, other = (system.most_switches, ()) if number % 2 else ((), system.most_switches)
        found.append((scenario, "random", one, 1))
        if system is GRENADIER or catalog.scenario(scenario).counters < 40:
            found.append((scenario, "doctrine", other, 1))
    for scenario in (BRAWL, SIEGE) if system is GRENADIER else (system.crowded,):
        for rules in ((), system.most_switches):
            found += [(scenario, "random", rules, 12), (scenario, "doctrine", rules, 1)]
    return found


@one_build
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=short_name)
def test_the_compiled_build_gives_the_same_digests(compiled, tmp_path, system):
    """The two hash their strings differently, too."""
    assert "(plain Python)" in run(sys.executable, "-m", "hexside", "--version", cwd=tmp_path)
    wanted = batches(system)
    plain, native = (
        list(
            map(
                json.loads,
                run(python, DIGESTS, json.dumps(wanted), cwd=tmp_path, PYTHONHASHSEED=salt).splitlines(),
            )
        )
        for python, salt in ((sys.executable, "1"), (compiled, "2"))
    )
    assert [summary["failed"] for summary in plain] == [[]] * len(wanted)
    assert native == plain


@one_build
def test_the_compiled_build_passes_the_rules_cases_and_takes_switches_from_outside(compiled):
    tests = [
        "tests/referee",
        "tests/systems/panzer_grenadier/test_hooks.py",
        "tests/systems/panzer_leader/test_odds.py",
    ]
    assert " passed" in run(compiled, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests, cwd=ROOT)


def test_a_git_url_installs_without_a_compiler(repository, tmp_path):
    python = installed(tmp_path, f"git+{repository.as_uri()}", CC="no-such-compiler")
    assert os.name == "nt" or "(plain Python)" in run(python, "-m", "hexside", "--version", cwd=tmp_path)
    with serving(tmp_path, python.with_name("hexside"), "play") as client:
        serves_the_table_and_plays_a_game(client)


def test_a_newcomer_with_only_python_clones_and_plays(repository, tmp_path):
    run("git", "clone", repository, "hexside", cwd=tmp_path)
    without_uv = os.pathsep.join(
        p for p in os.environ["PATH"].split(os.pathsep) if not shutil.which("uv", path=p)
    )
    with serving(
        tmp_path, sys._base_executable, tmp_path / "hexside" / "scripts" / "play", PATH=without_uv
    ) as client:
        serves_the_table_and_plays_a_game(client)
    assert run("git", "status", "--porcelain", cwd=tmp_path / "hexside") == ""
