"""From the lobby's form to the table."""

import re

from playwright.sync_api import expect


def test_a_quick_battle_is_chosen_drawn_again_and_played(player):
    page = player.page
    page.goto(player.address)
    panel = page.get_by_role("region", name="Quick battle")
    play, seed = panel.get_by_role("link", name="Play this battle"), panel.get_by_label("Seed")
    panel.get_by_label("Game").select_option("Panzer Leader")
    expect(panel.get_by_label("Year").locator("option")).to_have_text(["1940"])
    seed.fill("123456")
    seed.press("Enter")
    expect(play).to_have_attribute("href", "/scenarios/quick-panzer-leader-1940-small-123456")
    panel.get_by_role("button", name="Another one").click()
    expect(seed).not_to_have_value("123456")
    expect(panel).to_have_attribute("aria-busy", "false")
    title = panel.get_by_role("heading").inner_text()
    expect(panel.get_by_role("img", name=f"The map of {title}")).to_be_visible()
    page.reload()
    expect(panel.get_by_role("heading")).to_have_text(title)
    play.click()
    page.get_by_role("button", name="Start the game").click()
    page.locator("hex-map").wait_for()
    expect(page).to_have_title(re.compile(re.escape(title)))
