"""A printed card at the table: its reminders, and a victory that the players judge."""

import pytest
from browser.test_access import faults
from playwright.sync_api import expect
from server.chairs import start
from server.running import Server
from support import DATA


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("games"), str(DATA / "judged.toml")) as running:
        yield running


def pass_until(chairs, arrived):
    while not arrived(view := chairs[0].snapshot["view"]):
        chair = chairs[view["pending"]["side"] == "soviet"]
        chair.submit(chair.pending["actions"][-1])


def test_two_friends_are_reminded_and_agree_on_the_result(player, client):
    chairs = german, soviet = start(client, "friend", scenario="judged")
    page, note, dialog = player.page, player.page.locator("#reminders"), player.page.locator("#judgment")
    missed = page.locator("#returning")  # the dice decide whether he has missed anything
    page.add_locator_handler(missed, lambda: missed.get_by_role("button", name="Skip").click())

    def come_back_when(arrived):
        """The page is shut meanwhile, or two would be playing from one seat."""
        page.goto("about:blank")
        pass_until(chairs, arrived)
        page.goto(f"{player.address}/table#{soviet.token}")

    page.goto(f"{player.address}/table#{soviet.token}")
    expect(page.locator("#briefing")).to_contain_text("Turns 1 and 2: Fog")
    player.key("Escape")
    come_back_when(lambda view: view["turn"] == 2)
    expect(note).to_contain_text("The miller's <b>flour</b> may be burnt.")
    assert faults(page, "#reminders") == []
    player.press("Noted")
    expect(note).to_be_hidden()
    expect(page.locator("game-situation")).to_contain_text("Fog: no fire beyond two hexes.")

    come_back_when(lambda view: view["pending"]["kind"] == "judgment")
    german.submit("award german minor")
    expect(dialog).to_contain_text("The German side judges the result to be: German minor victory.")
    expect(dialog).to_contain_text("The Soviet side controls The Mill.")
    assert faults(page, "#judgment") == []
    dialog.get_by_role("button", name="Soviet major victory").click()
    expect(player.prompt).to_contain_text("is deciding")
    german.submit("award soviet minor")
    expect(dialog).to_contain_text("The German side judges the result to be: Soviet minor victory.")
    dialog.get_by_role("button", name="Look at the field first").click()
    player.click("0703")
    player.dock.get_by_role("button", name="Agree").click()
    expect(page.locator("#verdict h2")).to_have_text("Soviet minor victory, by the players' judgment")
    assert "Soviet minor victory" in client.get("/").text
    for path in ("/scenarios/judged", "/scenarios/judged/card"):
        assert "Turn 2, Soviet side: The miller" in client.get(path).text
