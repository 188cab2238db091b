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
from marks import mostly_long
from support import BRAWL, GRENADIER, MELEE, SCENARIOS, SIEGE, SYSTEMS, short_name

from hexside import catalog

ROOT = Path(__file__).parents[2]
DIGESTS = Path(__file__).with_name("digests.py")
MERITS = Path(__file__).with_name("merits.py")
UV = os.environ.get("HEXSIDE_UV", "uv")
CLEAN = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "VIRTUAL_ENV", "HEXSIDE_COMPILE")
}
CLEAN.setdefault("MYPYC_OPT_LEVEL", "0")  # the same C as in a user's build, compiled in a third of the time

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
def clone(repository, tmp_path_factory):
    """A clone in which `scripts/play --compiled` has built and installed the wheel."""
    folder = tmp_path_factory.mktemp("compiled")
    run("git", "clone", repository, "hexside", cwd=folder)
    assert "Compiling" in play_compiled(folder / "hexside")
    return folder / "hexside"


def play_compiled(clone, **env):
    """What it says on its way to serving the table."""
    env["PATH"] = os.pathsep.join([str(Path(shutil.which(UV)).parent), os.environ["PATH"]])
    command, said = (
        [sys._base_executable, clone / "scripts" / "play", "--compiled"],
        clone.parent / "said.txt",
    )
    with said.open("wb") as stderr, serving(clone.parent, *command, stderr=stderr, **env) as client:
        assert "First Contact" in client.get("/").text
    return said.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def compiled(clone):
    python = clone / ".tools" / "compiled" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(UV, "pip", "install", "--python", python, "pytest", "httpx", cwd=clone)
    return python


@contextmanager
def serving(folder, *command, stderr=None, **env):
    options = ["--no-browser", "--port", "0", "--data-dir", folder / "games"]
    with subprocess.Popen(
        [*command, *options], cwd=folder, env=CLEAN | env, stdout=subprocess.PIPE, stderr=stderr, text=True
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
def test_the_wheel_is_compiled_and_serves_the_table(clone, compiled, tmp_path):
    assert "(compiled)" in run(compiled, "-m", "hexside", "--version", cwd=tmp_path)
    assert ".tools" in run(compiled, "-c", "import hexside; print(hexside.__file__)", cwd=tmp_path)
    assert "Compiling" not in play_compiled(clone)
    assert not (clone / ".venv").exists() and run("git", "status", "--porcelain", cwd=clone) == ""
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
        found.append((scenario, "random", one, 1, 1))
        if system is GRENADIER or catalog.scenario(scenario).counters < 40:
            found.append((scenario, "doctrine", other, 1, 1))
    for scenario in (BRAWL, SIEGE) if system is GRENADIER else (system.crowded,):
        for rules in ((), system.most_switches):
            found += [(scenario, "random", rules, 12, 1), (scenario, "doctrine", rules, 1, 1)]
    return found


def summaries(python, wanted, folder, **env):
    found = [
        json.loads(line) for line in run(python, DIGESTS, json.dumps(wanted), cwd=folder, **env).splitlines()
    ]
    assert [summary["failed"] for summary in found] == [[]] * len(wanted)
    return found


@one_build
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=short_name)
def test_the_compiled_build_gives_the_same_digests(compiled, tmp_path, system):
    """The two hash their strings differently, too."""
    assert "(plain Python)" in run(sys.executable, "-m", "hexside", "--version", cwd=tmp_path)
    plain = summaries(sys.executable, batches(system), tmp_path, PYTHONHASHSEED="1")
    assert summaries(compiled, batches(system), tmp_path, PYTHONHASHSEED="2") == plain


@one_build
@pytest.mark.parametrize("scenario", ["first-contact", "1940-29"])
def test_search_weighs_its_plans_alike_in_both_builds(compiled, tmp_path, scenario):
    plain = run(sys.executable, MERITS, scenario, cwd=tmp_path, PYTHONHASHSEED="1")
    assert "go by the book" in plain
    assert run(compiled, MERITS, scenario, cwd=tmp_path, PYTHONHASHSEED="2") == plain


@one_build
@pytest.mark.parametrize("switched", mostly_long([True, False], 2))
def test_doctrine_plays_every_scenario_to_its_end_when_compiled(compiled, tmp_path, switched):
    """Compiled code can fail where plain Python does not: on a type, or on memory that it freed too soon."""
    wanted = [
        (scenario, "doctrine", system.most_switches if switched else (), 1, 1)
        for system in SYSTEMS.values()
        for scenario in system.scenarios
    ]
    assert len(summaries(compiled, wanted, tmp_path, PYTHONMALLOC="debug")) == len(SCENARIOS)


@one_build
def test_switches_from_outside_play_alike_in_both_builds_and_on_several_workers(compiled, tmp_path):
    def on(workers):
        return [
            (BRAWL, "doctrine", ["nerves", "long-march", "low-ammunition"], 4, workers),
            ("first-contact", "doctrine", ["ranging-in"], 2, workers),
            (MELEE, "random", ["breakdowns", "soft-ground"], 4, workers),
        ]

    alone = summaries(sys.executable, on(1), tmp_path)
    assert all(summary["uses"][rule] for summary in alone for rule in summary["rules"])
    assert summaries(compiled, on(3), tmp_path) == alone
    assert summaries(sys.executable, on(2), tmp_path) == alone


@one_build
def test_only_the_plain_build_tells_a_long_batch_of_the_other(compiled, tmp_path):
    def said(python, games):
        words = [
            "simulate",
            BRAWL,
            "--players",
            "idle,idle",
            "--games",
            str(games),
            "--workers",
            "1",
            "--json",
        ]
        done = subprocess.run([python, "-m", "hexside", *words], cwd=tmp_path, env=CLEAN, capture_output=True)
        assert json.loads(done.stdout)["games"] == games
        return done.stderr.count(b"pip install .")

    assert [said(sys.executable, 200), said(sys.executable, 2), said(compiled, 200)] == [1, 0, 0]


@one_build
def test_the_compiled_build_passes_the_rules_cases_and_takes_switches_from_outside(compiled):
    tests = [
        "tests/referee",
        "tests/plugins/test_examples.py::test_an_example_comes_out_as_worked_by_hand",
        "tests/plugins/test_faults.py",
        "tests/plugins/test_loading.py",
        "tests/api/test_switches.py::test_a_house_rule_can_build_on_any_switch_of_ours",
        "tests/systems/panzer_grenadier/test_hooks.py",
        "tests/systems/panzer_leader/test_odds.py",
    ]
    assert " passed" in run(compiled, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests, cwd=ROOT)


@pytest.mark.skipif(os.name == "nt", reason="CC does not choose the compiler there")
@one_build
def test_play_never_runs_a_stale_build_and_goes_on_without_a_compiler(clone, tmp_path):
    changed = shutil.copytree(
        clone, tmp_path / "hexside", symlinks=True, ignore=shutil.ignore_patterns("build")
    )
    with (changed / "src" / "hexside" / "engine" / "dice.py").open("a", encoding="utf-8") as source:
        source.write("# changed\n")
    said = play_compiled(changed, CC="no-such-compiler")
    assert "there is no C compiler 'no-such-compiler'" in said and "Going on in plain Python" in said
    assert len(said.splitlines()) < 8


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
