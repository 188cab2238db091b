"""A replay, a branch by consent, and files out and in."""

from playwright.sync_api import expect
from server.chairs import skirmish


def test_a_game_is_replayed_exported_imported_and_played_on(player, server, client):
    german, soviet = skirmish(client, "friend")
    german.submit("move truck-1 to 0106")
    page = player.page
    page.goto(f"{server.address}/replay#{german.token}")
    page.get_by_role("button", name="Turn 1", exact=True).click()
    truck = page.locator("hex-map .counter[data-piece=truck-1]")
    expect(truck).to_have_attribute("data-hex", "0108")
    page.keyboard.press("End")
    expect(truck).to_have_attribute("data-hex", "0106")
    expect(page.locator("a.brand")).to_have_attribute("href", "/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()

    page.get_by_role("button", name="Turn 1", exact=True).click()
    player.button("Play on from here").click()
    player.button("Ask my opponent").click()
    expect(page.locator("#proposal")).to_contain_text("Waiting for the answer")
    soviet.do("consent", proposal=soviet.snapshot["proposal"]["id"], agreed=True)
    page.get_by_role("link", name="Open it").click()
    expect(page.locator("game-log")).to_contain_text("with fresh dice")
    expect(truck).to_have_attribute("data-hex", "0108")

    page.route("**/map.svg", lambda route: route.fulfill(status=204))  # slow to draw
    page.goto(server.address)
    page.get_by_label("a viewing file to watch").set_input_files(download.value.path())
    expect(page.locator("#prompt")).to_contain_text("Only what the German side knew")
    expect(player.button("Play on from here")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_label("Point in the game")).to_have_value("1")
