"""The table while the computer thinks, and hints."""

import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
import uvicorn
from playwright.sync_api import expect
from server.chairs import SKIRMISH, skirmish, start
from server.thinkers import ACTIVATION, PLAN, Scripted, slow_search

from hexside import catalog
from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.serve import listen
from hexside.server.store import Store


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """In this process, so that a test can hold the computer in mid-thought."""
    with listen("127.0.0.1", 0) as listener, closing(Store(tmp_path_factory.mktemp("games"))) as store:
        app = create_app(Club(store, {"skirmish": SKIRMISH}))
        running = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield SimpleNamespace(address=f"http://127.0.0.1:{listener.getsockname()[1]}")
        running.should_exit = True
        thread.join()


@pytest.fixture
def player(new_player):
    return new_player(1100, 700, reduced_motion="reduce")


@pytest.fixture
def study():
    with slow_search() as study:
        yield study


def hinted(player):
    player.key("i")
    expect(player.dock.locator(".advised")).to_be_visible()
    player.rest()
    return player.dock.locator(".advised")


def test_the_table_stays_in_use_while_the_veteran_thinks(player, study):
    page, sign = player.page, player.page.locator("#thinking")
    page.goto(f"{player.address}/scenarios/skirmish")
    expect(page.get_by_role("radio", name="Regular")).to_be_checked()
    expect(page.get_by_text("Makes any legal move")).to_be_hidden()
    page.get_by_role("radio", name="Veteran").check()
    page.get_by_role("button", name="Start the game").click()
    expect(player.button("Deploy for me")).to_be_visible()
    player.set_speed("Instant")
    player.deploy()
    expect(player.button("Pass")).to_be_visible()

    study.open.clear()
    study.thoughts = 0
    while not sign.is_visible():  # he has the initiative
        player.press("Pass")
    expect(player.log).to_contain_text("The German side passes")
    player.point("0703")
    expect(page.locator("hex-inspector")).to_contain_text("HMG 2")
    page.reload()
    expect(sign).to_be_visible()
    expect(player.prompt).to_contain_text("Soviet is thinking")
    player.press("Standing orders")
    player.press("Save")
    expect(player.button("Hint")).to_be_disabled()
    assert study.thoughts == 1

    study.open.set()
    expect(player.button("Hint")).to_be_enabled()
    expect(sign).to_be_hidden()
    player.rest()
    expect(player.log).to_contain_text("Soviet activation")


def test_a_hint_sets_a_draft_aside_and_gives_it_back(player, client, study):
    german, _ = chairs = skirmish(client, "solo")
    player.sit(chairs)
    before = german.snapshot
    study.open.clear()
    player.key("i")
    expect(player.page.locator("#advising")).to_be_visible()
    player.click("0304")
    player.click("0204")  # LT 1 could join, so it stays a draft
    own = player.dock.locator(".draft li").all_inner_texts()
    assert len(own) == 1

    study.open.set()
    advised = player.dock.locator(".advised")
    expect(advised).to_contain_text(PLAN)
    assert advised.locator("li").all_inner_texts() != own
    player.press("Back to my orders")
    assert player.dock.locator(".draft li").all_inner_texts() == own
    assert german.snapshot == before


def test_an_order_can_be_left_out_of_a_hinted_activation(player, client, monkeypatch):
    german, _ = chairs = skirmish(client, "solo")
    monkeypatch.setattr(catalog, "player", lambda *_: Scripted(ACTIVATION))
    player.sit(chairs)
    lines = hinted(player).locator("li span")
    assert player.places()["inf-1"] == "0202"
    player.press("Leave this order out")
    expect(lines).to_have_text(["Dig in HMG 1 (0304)"])
    player.key("Enter")
    expect(player.log).to_contain_text("HMG 1 to move")
    assert german.hex_of("inf-1") == "0303"


def test_panzer_leader_is_set_up_and_moved_by_hints(player, client, study):
    player.sit(start(client, "computer", scenario="1940-29", side="british", computer="idle"))
    advised = hinted(player)
    while "Move " not in advised.inner_text():
        player.key("Enter")
        hinted(player)
    planned = player.places()
    player.key("Escape")
    expect(advised).to_be_hidden()
    assert player.places() != planned
    hinted(player)
    player.key("Enter")
    assert player.places() == planned
