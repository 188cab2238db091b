"""The coach at the table."""

from collections.abc import Callable

from browser.player import Player
from playwright.sync_api import expect


def learn(new_player: Callable[..., Player], system: str) -> Player:
    player = new_player(1024, 768, reduced_motion="reduce")
    player.page.goto(player.address)
    player.button(f"Learn {system}").click()
    teaches(player, "goal", "0703")
    player.set_speed("Instant")
    return player


def teaches(player: Player, lesson: str, *rings: str) -> None:
    expect(player.page.locator("#coach")).to_have_attribute("data-lesson", lesson)
    assert player.hexes(".coached path") == list(rings)


def test_the_coach_follows_an_obedient_pupil_through_a_reload_and_an_undo(new_player):
    player = learn(new_player, "Panzer Grenadier")
    player.button("Next tip").focus()
    player.key("Enter", "Enter", "Enter")
    teaches(player, "select", "0302")
    player.click("0302")
    teaches(player, "to-the-wood", "0502")
    player.click("0502")
    teaches(player, "segments")
    player.press("Next tip")
    player.page.reload()
    teaches(player, "select-guns", "0305")
    player.press("Undo")
    teaches(player, "select", "0302")


def test_the_coach_keeps_up_with_a_pupil_who_ignores_him(new_player):
    player = learn(new_player, "Panzer Leader")
    player.press("Fold away")
    assert player.hexes(".coached path") == []
    player.press("End step")
    player.press("Show the coach")
    teaches(player, "select-tanks", "0205")
    while not player.page.locator("#verdict").is_visible():
        player.key("Shift+E")
    player.press("Look at the field")
    teaches(player, "lost")
    expect(player.page.get_by_role("link", name="Next: ")).to_have_attribute("href", "/scenarios/1940-29")
