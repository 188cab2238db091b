"""A designer asks the lab a question, stops it, resumes it and reads the report."""

import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect
from server.running import Server

from hexside.lab.notebook import Notebook

TITLE = "Duel <b>at</b> dawn"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    duel = Path(__file__).parents[1] / "server" / "lab_duel.toml"
    with Server(tmp_path_factory.mktemp("games"), str(duel)) as running:
        yield running


def wait_for_pair(folder, index):
    """Workers finish out of order, and only the unbroken run of pairs counts."""
    for _ in range(1200):
        if sum(index in Notebook(folder).read(page.stem) for page in folder.glob("*.jsonl")) == 2:
            return
        time.sleep(0.1)
    raise TimeoutError


def test_a_question_is_started_stopped_resumed_and_reported(new_player, server):
    player = new_player(width=390, height=760)
    page = player.page
    going, result = page.get_by_role("region", name="Under way"), page.locator(".result")

    def stop_after_pair(index):
        expect(going).to_contain_text(re.compile(r"of 200,000 games · about .+ left"))
        page.wait_for_function("() => document.querySelector('progress').value > 0")
        wait_for_pair(server.folder / "lab", index)
        page.get_by_role("button", name="Stop").press("Enter")
        expect(going).to_be_hidden()
        expect(result).to_contain_text("Stopped early")
        return int(re.search(r"the first (\d+) of", result.inner_text())[1])

    page.goto(f"{player.address}/scenarios/first-contact")
    page.get_by_role("link", name="Measure it in the lab").click()
    scenario = page.get_by_label("Scenario", exact=True)
    expect(scenario).to_have_value("first-contact")
    page.get_by_label("What does a rule do?").check()
    page.get_by_role("checkbox", name="All of Optional Rules (2006)").check()
    page.get_by_role("group", name="Which to measure").get_by_label("Ammunition limits").uncheck()
    for side in ("German", "Soviet"):
        page.get_by_label(f"{side} player").select_option("random")
    scenario.select_option(label=TITLE)
    page.get_by_label("How many each way").fill("100000")
    page.get_by_label("How many each way").press("Enter")

    expect(going).to_contain_text("“Ammunition limits” on in both · German: random, Soviet: random")
    page.reload()
    expect(going.get_by_role("heading")).to_have_text(TITLE)
    expect(page.get_by_label("How many each way")).to_have_value("100000")
    first = stop_after_pair(0)
    expect(result.locator("summary")).to_be_focused()

    page.get_by_role("button", name="Resume").click()
    expect(going).to_contain_text("games had been played before")
    pairs = stop_after_pair(first)
    assert pairs > first > 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    with page.expect_download() as download:
        page.get_by_role("link", name="Spreadsheet of the games").click()
    assert len(download.value.path().read_text(encoding="utf-8-sig").splitlines()) == 1 + 2 * pairs

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open the full report").click()
    report = opened.value
    expect(report.get_by_role("heading", level=1)).to_have_text(TITLE)
    expect(report.locator("[data-play]").first).to_be_visible()  # its script has run
    assert report.evaluate("origin") == "null"
