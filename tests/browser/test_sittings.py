"""Starting, sharing, watching and resuming games."""

from collections.abc import Callable

import httpx
from browser.player import Player
from playwright.sync_api import expect
from server.chairs import skirmish
from server.running import Server


def test_the_briefing_keeps_text_as_text_and_starts_a_game_with_its_switches(player: Player) -> None:
    page = player.page
    page.goto(f"{player.address}/scenarios/skirmish")
    expect(page.locator("h1")).to_have_text("Skirmish <b>at</b> the barn")
    extra = page.get_by_label("Movement points gained")
    expect(extra).to_be_hidden()
    page.get_by_role("group", name="Optional Rules (2006)").get_by_text("Choose rule by rule").click()
    page.get_by_role("checkbox", name="Forced march").check()
    extra.fill("3")
    page.get_by_role("button", name="Start the game").click()
    page.locator("hex-map").wait_for()
    player.rest()
    player.key("b")
    expect(page.locator("#briefing")).to_contain_text("<img src=x onerror=alert(1)> stays text.")
    expect(page.locator("#briefing")).to_contain_text("Movement points gained: 3")


def test_counters_are_set_up_by_clicking_and_dragging(player: Player) -> None:
    player.start("first-contact", computer="idle")
    player.rest()
    first, second, *_ = player.region("zone")[3:]
    player.pick("inf-1")
    outside = player.hexes(".flag")[0]
    player.click(outside)
    expect(player.dock.locator(".refusal")).to_contain_text("within its zone")
    player.click(first)
    player.click(first)
    assert [player.places()[piece] for piece in ("inf-1", "inf-2")] == [first, first]

    mouse = player.page.mouse
    for grab, hex_ in ((player.counter("hmg-1").hover, second), (lambda: player.point(second), first)):
        grab()
        mouse.down()
        mouse.move(*player.find(hex_), steps=4)
        mouse.up()
        player.rest()
        assert player.places()["hmg-1"] == hex_
    expect(player.button("Confirm")).to_be_disabled()
    player.deploy()
    expect(player.page.locator("game-situation")).to_contain_text("Turn 1")


def test_two_people_hand_over_behind_a_curtain_for_opportunity_fire(
    player: Player, client: httpx.Client
) -> None:
    german, soviet = chairs = skirmish(client)
    soviet.set_fire("ask")
    player.sit(chairs)
    expect(player.log).not_to_contain_text("has a tank leader")
    player.click("0303")
    player.click("0503")
    player.key("Enter")
    expect(player.page.locator("#curtain")).to_contain_text("Over to Soviet")
    expect(player.log).not_to_contain_text("has a tank leader")

    player.press("Show my side")
    expect(player.log).to_contain_text("has a tank leader")
    expect(player.prompt).to_contain_text("Opportunity fire")
    player.press("Hold fire")
    player.press("Standing orders")
    player.page.get_by_role("combobox", name="HMG 2").select_option("never")
    player.press("Save")
    expect(player.page.locator("#curtain")).to_contain_text("Over to German")
    assert soviet.snapshot["standing"]["units"]["hmg-2"]["mode"] == "never"
    assert german.hex_of("inf-2") == "0503"


def test_two_computers_can_be_paused_skipped_and_watched_to_the_end(player: Player) -> None:
    player.start("skirmish", mode="Watch two computers", computer="random")
    player.set_speed("Slow")
    expect(player.page.locator("#caption")).to_be_visible()
    player.button("Pause").click()
    player.key("Escape")
    expect(player.prompt).to_contain_text("Paused")
    player.set_speed("Instant")
    player.button("Pause").click()
    expect(player.page.locator("#verdict")).to_be_visible()


def test_an_order_given_while_the_server_is_down_goes_through_when_it_is_back(
    player: Player, client: httpx.Client, server: Server
) -> None:
    chairs = skirmish(client, "solo")
    player.sit(chairs)
    player.click("0304")
    player.click("0204")
    server.kill()
    player.page.keyboard.press("Enter")
    expect(player.page.locator("#offline")).to_be_visible()
    server.start()
    player.rest()
    expect(player.page.locator("#offline")).to_be_hidden()
    assert chairs[0].hex_of("hmg-1") == "0204"
    player.excuse("net::ERR_CONNECTION")


def test_an_old_window_catches_up_and_its_order_is_dropped(
    new_player: Callable[..., Player], client: httpx.Client
) -> None:
    chairs = skirmish(client, "solo")
    old = new_player()
    old.sit(chairs)
    chairs[0].submit("move hmg-1 to 0204")
    old.press("Pass")
    expect(old.dock.locator(".refusal")).to_contain_text("moved on")
    assert old.places()["hmg-1"] == "0204"
    expect(old.log).not_to_contain_text("passes")
    old.excuse("409")


def test_the_lobby_resumes_and_deletes_a_game(player: Player, client: httpx.Client) -> None:
    german, _ = skirmish(client, "solo")
    german.submit("move hmg-1 to 0204")
    page = player.page
    page.goto(player.address)
    page.get_by_role("link", name="Resume").first.click()
    player.rest()
    assert player.places()["hmg-1"] == "0204"
    page.get_by_role("link", name="Hexside").click()
    page.once("dialog", lambda question: question.accept())
    player.button("Delete").click()
    expect(page.locator(f"a[href*='{german.token}']")).to_have_count(0)
