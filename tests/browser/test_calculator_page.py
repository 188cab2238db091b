from collections.abc import Callable

from browser.player import Player
from playwright.sync_api import expect


def test_an_attack_is_worked_out_on_a_phone(new_player: Callable[..., Player]) -> None:
    player = new_player(390, 844)
    page = player.page
    page.goto(f"{player.address}/calculator")
    expect(page.get_by_text("are reconstructions")).to_be_visible()
    for button, counter in (("Add an attacker", "HMG"), ("Add a target", "INF")):
        page.get_by_role("button", name=button).press("Enter")
        page.get_by_role("dialog").get_by_role("button", name=counter).first.press("Enter")

    page.get_by_role("spinbutton", name="Range in hexes").fill("6")
    expect(page.locator("#odds")).to_contain_text("HMG 1 is out of range")
    page.get_by_role("spinbutton", name="Range in hexes").fill("2")
    page.get_by_label("Dug in").press("Space")
    expect(page.locator(".chart th.marked")).to_have_text("4")  # 9 is on the 7 column, and one to the left
    expect(page.get_by_role("link", name="16.2")).to_have_attribute("href", "/rules/panzer-grenadier/16.2")

    dice = page.get_by_role("region", name="The dice")
    dice.get_by_role("button", name="3", exact=True).click()  # M2
    expect(player.prompt).to_have_text("Morale roll: Soviet INF 1")
    expect(player.prompt).to_be_focused()
    dice.get_by_role("button", name="6", exact=True).click()
    expect(dice).to_contain_text("No counter is harmed.")
    dice.get_by_role("button", name="Take back").click()
    dice.get_by_role("button", name="7", exact=True).click()  # 9 against a morale of 8
    expect(page.locator(".changed")).to_contain_text("Soviet INF 1 is disrupted")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
