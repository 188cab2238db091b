"""The Lab page's questions, answers and processes."""

import csv
import io
import json
import multiprocessing
import subprocess
import sys
import threading
import time
import tomllib
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest
from fastapi.testclient import TestClient
from server.chairs import SKIRMISH
from server.running import PLAY

from hexside import catalog
from hexside.lab import changes, simulate
from hexside.players.yardsticks import RandomPlayer
from hexside.reports import report
from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.errors import NotFound
from hexside.server.lab.answers import work_out
from hexside.server.lab.job import Going
from hexside.server.lab.laboratory import Laboratory
from hexside.server.lab.plans import plan
from hexside.server.lab.questions import CHANGES, Question
from hexside.server.lab.shelf import KEPT, Answer, Entry, Shelf
from hexside.server.store import Store

DUEL = str(Path(__file__).parent / "lab_duel.toml")
ASKED = {"kind": "simulate", "scenario": "duel", "players": ["random", "random"], "games": 12}
ENDLESS = ASKED | {"games": 100_000}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with closing(Store(tmp_path_factory.mktemp("club"))) as store:
        yield Club(store, {"duel": DUEL, "skirmish": SKIRMISH})


@pytest.fixture(scope="module")
def lab(club):
    with closing(Laboratory(club, workers=1)) as opened:
        yield opened


@pytest.fixture(scope="module")
def client(club, lab):
    return TestClient(create_app(club, lab), base_url="http://127.0.0.1:8144")


@pytest.fixture
def answer(club, tmp_path, monkeypatch):
    """Answers in this process, with the files in tmp_path. The browser's test has the real report."""
    monkeypatch.setattr(report, "report_html", lambda result: result.verdict[0])

    def work(stop_at=None, **more):
        question, stop, told = Question(**ASKED | more), threading.Event(), []

        def tell(news):
            told.append(news)
            if isinstance(news, Going) and news.done == stop_at:
                stop.set()

        work_out(stop, tell, entry_of(question), plan(club, question).games, tmp_path / "lab", tmp_path, 1)
        return told[0], told[-1]

    return work


def entry_of(question, number=0, **more):
    return Entry(id=f"{number:016x}", asked=number, question=question, title="Duel", particulars=[], **more)


def rows_in(folder):
    return list(csv.DictReader(io.StringIO((folder / "games.csv").read_text(encoding="utf-8-sig"))))


def once(client, wanted):
    for _ in range(1200):
        if wanted(state := client.get("/api/lab").json()):
            return state
        time.sleep(0.2)
    raise AssertionError(state)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"players": ["mine.py:Player", "random"]}, "there is no player 'mine.py:Player'"),
        ({"players": ["random"]}, "one player for each side"),
        ({"scenario": DUEL}, "there is no scenario"),
        ({"kind": "compare", "versus": SKIRMISH}, "there is no scenario"),
        ({"kind": "compare", "versus": "open-flank"}, "cannot be set against"),
        ({"kind": "compare"}, "tick a rule to measure"),
        ({"versus": "skirmish"}, "only a comparison"),
        ({"kind": "balance", "changes": []}, "at least one thing"),
        ({"kind": "balance", "changes": ["turn"]}, "did you mean 'turns'"),
        ({"rules": ["forced-marsh"]}, "did you mean 'forced-march'"),
        ({"rules": ["forced-march"], "settings": {"forced-march.extra": "many"}}, "must be a whole number"),
        ({"games": 0}, "games: "),
        ({"save_games": "here"}, "save_games: "),
    ],
)
def test_a_bad_question_is_refused_in_words_and_starts_nothing(client, wrong, words):
    before = client.get("/api/lab").json()
    refused = client.post("/api/lab/questions", json=ASKED | wrong)
    assert refused.is_client_error
    assert words in refused.json()["reason"]
    assert client.get("/api/lab").json() == before


def test_the_page_offers_every_player_and_change_and_only_scenarios_with_the_same_sides(client):
    page = client.get("/lab?scenario=duel").text
    assert "Duel &lt;b&gt;at&lt;/b&gt; dawn" in page
    assert all(page.count(f'<option value="{player}">') == 2 for player in catalog.PLAYERS)
    assert tuple(CHANGES) == changes.KINDS
    against = page.partition('name="versus"')[2].partition("</select>")[0]
    assert [id_ in against for id_ in ("skirmish", "first-contact", "open-flank")] == [True, True, False]
    assert "did you mean" in client.get("/lab?scenario=dual").text


def test_a_whole_article_goes_by_its_name_and_only_changed_parameters_are_told(club):
    mccord = [card["id"] for card in catalog.switch_cards() if card["preset"] == "mccord"]
    settings = {"forced-march.extra": "3", "forced-march.shift": "1"}
    asked = {"kind": "compare", "rules": mccord, "base": ["fog-of-war"], "settings": settings}
    trial = plan(club, Question(**ASKED | asked)).games
    assert trial.subject == "Peter McCord's “Optional Rules (2006)” (forced-march.extra=3)"
    assert sorted(trial.tested) == sorted(mccord)
    assert [switch.id for switch in trial.before.switches] == ["fog-of-war"]


def test_a_stopped_question_resumes_to_the_answer_of_an_unbroken_one(answer, tmp_path):
    _, stopped = answer(stop_at=5)
    assert not stopped.answer.complete
    assert len(rows_in(tmp_path)) == 5

    going, resumed = answer()
    assert going.resumed == 5
    assert resumed.answer.complete
    assert resumed.answer.verdict == simulate(DUEL, games=12, players=ASKED["players"], workers=1).verdict
    assert answer(games=24)[0].resumed == 12


def test_a_question_stopped_before_any_game_has_no_figure_and_no_files(answer):
    _, entry = answer(stop_at=0)
    assert (entry.answer.figure, entry.answer.scale, entry.papers) == ("No figure", None, [])


def test_a_rule_that_never_came_up_has_no_figure(answer):
    _, entry = answer(kind="compare", rules=["high-profile"])  # the duel has no vehicles
    assert (entry.answer.figure, entry.answer.scale) == ("Not exercised", None)


def test_a_shift_is_drawn_toward_the_side_that_it_helps(answer, club, tmp_path, monkeypatch):
    walkover = Path(DUEL).read_text(encoding="utf-8").replace("met = ", "unmet = ")
    (tmp_path / "walkover.toml").write_text(walkover, encoding="utf-8")
    monkeypatch.setitem(club.own, "walkover", str(tmp_path / "walkover.toml"))
    shown = answer(kind="compare", versus="walkover", players=["idle", "idle"])[1].answer
    (reading,) = shown.scale.readings
    assert shown.figure == "+100.0 points"
    assert shown.scale.ticks == ["−100", "−50", "0", "+50", "+100"]
    assert 0.5 < reading.low < reading.value == 1
    assert shown.scale.ends[1] == "Helps the German side"


def test_balance_offers_the_changed_scenario(answer, tmp_path):
    _, entry = answer(kind="balance", players=["doctrine", "idle"], games=20, changes=["thresholds"])
    assert "balanced.toml" in entry.papers
    changed = tomllib.loads((tmp_path / "balanced.toml").read_text(encoding="utf-8"))
    assert changed["objectives"]["toll"]["at_least"] < 5
    *_, before, after = entry.answer.scale.readings
    assert before.value < 0.3 <= after.value <= 0.7


def test_failed_games_are_listed_and_their_records_packed(answer, tmp_path, monkeypatch):
    monkeypatch.setattr(RandomPlayer, "answer", lambda *_: 1 / 0)
    _, entry = answer(games=7)
    assert "ZeroDivisionError" in entry.answer.failures[0]
    assert entry.answer.failures[5:] == ["The spreadsheet lists 2 more."]
    assert "failed-games.zip" in entry.papers
    with ZipFile(tmp_path / "failed-games.zip") as packed:
        assert ["actions" in json.loads(packed.read(name)) for name in packed.namelist()] == [True] * 7


def test_a_fault_in_the_report_costs_neither_verdict_nor_spreadsheet(answer, monkeypatch):
    monkeypatch.setattr(report, "report_html", lambda _: 1 / 0)
    _, entry = answer()
    assert (entry.answer.complete, entry.papers) == (True, ["games.csv"])
    assert "ZeroDivisionError" in entry.trouble


def test_the_shelf_keeps_the_latest_and_replaces_only_the_unfinished(tmp_path):
    shelf, question = Shelf(tmp_path), Question(**ASKED)
    whole = Answer(complete=True, figure="50%", meaning="", verdict=[])
    for number in range(KEPT + 1):
        shelf.add(entry_of(question, number, answer=whole))
    shelf.add(entry_of(question, 50))
    shelf.add(entry_of(question, 51))
    assert [entry.asked for entry in shelf.entries()] == [51, *range(KEPT, 1, -1)]
    assert len(list(tmp_path.iterdir())) == KEPT

    (tmp_path / f"{51:016x}" / "entry.json").write_text('{"version": 1', encoding="utf-8")
    assert shelf.entries()[0].asked == KEPT
    with pytest.raises(NotFound):
        shelf.entry(f"{51:016x}")


def test_a_result_from_an_earlier_sitting_serves_its_own_files_until_it_is_deleted(client, club):
    entry = entry_of(Question(**ASKED), 7, papers=["report.html"])
    shelf = Shelf(club.store.path.parent / "lab" / "results")
    shelf.add(entry)
    (shelf.folder / entry.id / "report.html").write_text("<h1>Ünï</h1>", encoding="utf-8")
    address = f"/lab/results/{entry.id}"

    shown = client.get(f"{address}/report.html")
    assert shown.text == "<h1>Ünï</h1>"
    assert shown.headers["content-security-policy"].startswith("sandbox allow-scripts allow-downloads;")
    saved = client.get(f"{address}/report.html?download=true")
    assert saved.headers["content-disposition"] == 'attachment; filename="duel-report.html"'
    assert client.get("/lab").headers["content-security-policy"].startswith("default-src 'self'")
    assert client.get(f"{address}/entry.json").status_code == 404

    assert entry.id not in client.delete(f"/api/lab/results/{entry.id}").text
    assert client.get(f"{address}/report.html").status_code == 404


def test_one_job_runs_at_a_time_and_one_that_is_broken_off_can_be_resumed(client, lab):
    others = set(multiprocessing.active_children())
    entry = client.post("/api/lab/questions", json=ENDLESS).json()["entries"][0]
    second = client.post("/api/lab/questions", json=ASKED)
    assert second.status_code == 409
    assert "one question at a time" in second.json()["reason"]
    assert client.delete(f"/api/lab/results/{entry['id']}").status_code == 409

    (process,) = set(multiprocessing.active_children()) - others
    process.kill()
    assert "ended unexpectedly" in once(client, lambda state: not state["going"])["entries"][0]["trouble"]

    client.post("/api/lab/questions", json=entry["question"]).raise_for_status()
    lab.close()
    assert set(multiprocessing.active_children()) == others
    state = client.get("/api/lab").json()
    assert state["going"] is None
    assert [(e["answer"], e["trouble"]) for e in state["entries"]] == [(None, "")]


def test_the_server_starts_without_the_lab_and_its_death_ends_every_worker(tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        *PLAY[1:],
        DUEL,
        "--port",
        "0",
        "--data-dir",
        str(tmp_path),
    ]
    with (
        (tmp_path / "imports").open("w", encoding="utf-8") as imports,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=imports, encoding="utf-8") as server,
    ):
        try:
            address = server.stdout.readline().split()[-1].partition("/scenarios")[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                client.get("/").raise_for_status()
                imported = set((tmp_path / "imports").read_text(encoding="utf-8").split())
                client.post("/api/lab/questions", json=ENDLESS).raise_for_status()
                once(client, lambda state: state["going"]["done"])
        finally:
            server.kill()
        # The job and its workers share the server's output, so that ends only when they all have.
        assert server.communicate(timeout=60)[0] == ""
    assert "hexside.server.lab.routes" in imported
    assert imported.isdisjoint({"hexside.lab", "scipy", "matplotlib"})
