import io
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import pytest
from browser.player import launch_chromium
from playwright.sync_api import expect, sync_playwright
from reports.specimens import ATTACKER, FOLDER, RUN, TITLE, Page, made_up

import hexside
from hexside import lab
from hexside.api import verify
from hexside.lab import Balancing, Comparison
from hexside.reports.report import report_html


@pytest.fixture(scope="module")
def comparison(scenario):
    return lab.compare(scenario, ["forced-march", "high-profile"], games=6, **RUN)


@pytest.fixture(scope="module")
def html(comparison):
    return report_html(comparison)


@pytest.fixture(scope="module")
def page(html):
    return Page(html)


def test_the_verdict_comes_first(comparison, page):
    assert list(page.sections)[1] == "verdict"
    assert all(line in page.sections["verdict"] for line in comparison.verdict)
    assert "Partial" not in page.text
    assert "reconstructions, not the published ones" in page.sections["charts"]


def test_a_rule_for_tanks_is_not_exercised_without_any(page):
    assert "After not exercised" in page.sections["rules"].partition("high-profile")[2]


def test_it_loads_nothing_and_draws_its_map_once(page):
    addresses = [v for _, tag in page.tags for name, v in tag.items() if name.endswith(("href", "src"))]
    assert [address for address in addresses if not address.startswith(("#", "data:"))] == []
    ids = {tag["id"] for _, tag in page.tags if "id" in tag}
    assert {address[1:] for address in addresses if address[0] == "#"} <= ids
    assert len(page.all("image")) == 1
    assert addresses.count("#map-0") > 12  # two sides, two subjects, and three maps of each


def test_users_text_stays_text(html, page):
    assert TITLE in page.text
    assert f"{ATTACKER} gains →" in page.sections["balance"]  # an axis of a plot
    assert (len(page.all("script")), page.all("img"), page.all("i")) == (1, [], [])
    assert FOLDER not in html


def test_its_records_replay_and_name_no_folder(comparison, page, tmp_path):
    assert page.downloads
    for name, content in page.downloads.items():
        _, when, _, number = name.removesuffix(".zip").split("-")
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            record = archive.extract(*archive.namelist(), tmp_path)
            assert FOLDER.encode() not in archive.read(*archive.namelist())
        assert verify(record).digest() == comparison.arms[when].played[int(number) - 1].digest


def test_the_bytes_repeat_on_another_thread_whatever_matplotlibs_settings(comparison, html, tmp_path):
    with matplotlib.rc_context({"text.usetex": True, "axes.grid": True}), ThreadPoolExecutor() as pool:
        pool.submit(hexside.write_report, comparison, tmp_path / "again.html").result()
    assert (tmp_path / "again.html").read_bytes() == html.encode()


@pytest.mark.parametrize("kind", ["simulate", "compare", "balance"])
def test_without_a_finished_game_it_tells_of_the_failures(batch, kind):
    crash = {"failure": f"OSError: C:\\{FOLDER}\\a.txt <b>", "record": f"/home/{FOLDER}/guns-7-0001.json"}
    games = made_up(batch, crash, wanted=5)
    result = {
        "simulate": games,
        "compare": Comparison(games, games, ("forced-march",), "forced-march", {}),
        "balance": Balancing(games, complete=False),
    }[kind]
    page = Page(report_html(result))
    assert "Partial result" in page.sections["verdict"]
    assert "1 100 OSError: a.txt <b> guns-7-0001.json" in page.sections["failures"]
    assert not {"balance", "ground", "games"} & set(page.sections)


@pytest.fixture(scope="module")
def invented(batch):
    won = {"winner": "german", "verdict": "Won", "digest": "of no game"}
    return Page(report_html(made_up(batch, won | {"uses": {"forced-march": 3}}, won)))


def test_a_rule_has_its_uses_and_its_settings(invented):
    assert "Movement points gained: 1" in invented.sections["rules"]
    assert "3 uses, in 1 of 2 games" in invented.sections["rules"]


def test_a_game_that_comes_out_otherwise_is_not_passed_off_as_the_same(invented):
    assert "This game cannot be shown" in invented.sections["games"]
    assert invented.downloads == {}


def test_a_search_for_balance_offers_the_changed_scenario(scenario):
    result = lab.balance(scenario, kinds="thresholds", games=30, **RUN)
    page = Page(report_html(result))
    assert result.changes[0] in page.sections["search"]
    changed = tomllib.loads(page.downloads["guns-balanced.toml"].decode())
    assert changed["objectives"]["north"]["at_least"] == 3  # three or more of five is an even chance
    assert changed["map"] == "plain.toml"


def test_on_a_phone_a_game_plays_and_its_record_is_saved(comparison, html, tmp_path):
    (tmp_path / "report.html").write_bytes(html.encode())
    with sync_playwright() as playwright, launch_chromium(playwright) as chromium:
        window, complaints = chromium.new_page(viewport={"width": 360, "height": 700}), []
        window.on("console", lambda message: complaints.append(message.text))
        window.on("pageerror", lambda error: complaints.append(str(error)))
        window.goto((tmp_path / "report.html").as_uri())
        player = window.locator(".player").first
        expect(player.locator("[data-title]")).to_have_text("Set-up", timeout=60_000)
        expect(player.locator("[data-position] use")).to_have_count(6)
        player.get_by_label("Forward").click()
        expect(player.locator("[data-title]")).to_have_text("Turn 1 of 2")
        expect(player.locator("[data-log]")).to_contain_text(ATTACKER)
        with window.expect_download() as saving:
            player.locator("a[download$=json]").click()
        digest = verify(saving.value.path()).digest()
        assert window.evaluate("document.documentElement.scrollWidth") == 360
        play = player.locator("[data-play]")
        height = play.bounding_box()["height"]
        assert play.evaluate("button => (button.click(), button.getBoundingClientRect().height)") == height
        window.set_viewport_size({"width": 1100, "height": 700})
        cut = "charts => charts.filter(chart => chart.scrollWidth > chart.clientWidth).length"
        assert window.locator(".charts .scroll").evaluate_all(cut) == 0
    assert digest in [played.digest for arm in comparison.arms.values() for played in arm.played]
    assert complaints == []
