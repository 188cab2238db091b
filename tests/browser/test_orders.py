"""Giving orders, in a position that the tests know."""

from collections.abc import Callable

import httpx
import pytest
from browser.player import Player
from playwright.sync_api import expect
from server.chairs import Chair, skirmish


@pytest.fixture
def chairs(client: httpx.Client) -> list[Chair]:
    seats = skirmish(client, "solo", rules=["forced-march"])
    seats[1].set_fire("never")
    return seats


@pytest.fixture
def german(player: Player, chairs: list[Chair]) -> Player:
    player.sit(chairs)
    return player


def test_a_move_takes_two_clicks_and_is_confirmed_only_if_others_could_join(
    german: Player, chairs: list[Chair]
) -> None:
    german.click("0303")
    assert set(german.places(".selected")) == {"inf-1", "inf-2", "lt-1"}
    german.point("0503")
    expect(german.tip).to_contain_text("2 of 3 MP")
    assert "0503" in german.hexes(".warning")
    german.click("0503")
    assert german.places()["lt-1"] == "0503"
    assert chairs[0].hex_of("lt-1") == "0303"
    assert german.hexes(".counter.ready") == ["0304"]
    german.click("0503")
    assert [chairs[0].hex_of(piece) for piece in ("inf-1", "inf-2", "lt-1")] == ["0503"] * 3

    german.click("0304")
    german.click("0204")
    assert chairs[0].hex_of("hmg-1") == "0204"
    german.key("u", "u")
    assert [chairs[0].hex_of(piece) for piece in ("hmg-1", "lt-1")] == ["0304", "0303"]

    german.click("0303")
    german.click("0302")
    german.point("0707")
    expect(german.tip).to_contain_text("Click to confirm the move")
    german.click("0707")  # too far from the lieutenant to join him (3.1)
    assert chairs[0].hex_of("lt-1") == "0302"
    assert set(german.places(".selected")) == {"eng-1", "capt-1"}


def test_waypoints_and_a_manner_shape_a_move_that_outlasts_a_reload(
    german: Player, chairs: list[Chair]
) -> None:
    german.click("0303")
    german.pick("inf-1")
    assert set(german.places(".selected")) == {"inf-1"}
    plain = german.region("reachable")
    german.dock.locator(".manner").click()
    german.rest()
    assert set(german.region("reachable")) > set(plain)
    german.press("Waypoint")
    german.click("0301")
    german.click("0102")
    german.page.reload()
    german.rest()
    german.key("Enter")
    steps = [event["data"]["to"] for event in chairs[0].snapshot["events"] if event["kind"] == "step"]
    assert steps == ["0302", "0301", "0201", "0102"]


def test_a_refusal_says_why_and_links_to_its_rule(german: Player) -> None:
    german.click("0707")
    german.point("0101")
    expect(german.tip.locator(".refusal")).to_contain_text("movement points")
    german.click("0101")
    with german.page.context.expect_page() as opened:
        german.dock.locator(".refusal a").click()
    expect(opened.value.locator(":target")).to_contain_text("5.0")


def test_fire_shows_its_odds_and_then_its_working(german: Player) -> None:
    german.click("0304")
    german.point("0703")
    odds = german.page.locator("shot-forecast")
    expect(odds.locator(".chart th.marked")).to_have_count(1)
    expect(odds.locator(".modifiers")).to_contain_text("−1")
    assert sum(int(text.rstrip("%")) for text in odds.locator(".results span").all_inner_texts()) in range(
        98, 103
    )
    column = odds.locator(".chart th.marked").inner_text()
    german.click("0703")
    german.press("Confirm")
    shot = german.log.locator("[data-kind=attack]")
    expect(shot.locator("> summary")).to_contain_text(f"column {column}")
    expect(shot.locator("> summary .die")).to_have_count(2)
    shot.locator("> summary").click()
    expect(shot.locator("> .working > .modifiers")).to_be_visible()


def test_two_stacks_fire_together(player: Player, chairs: list[Chair]) -> None:
    german, soviet = chairs
    german.submit("move inf-1 inf-2 lt-1 to 0403")
    while german.snapshot["view"]["turn"] == 1:
        (german if german.pending["side"] == "german" else soviet).submit("pass")
    player.sit(chairs)
    player.click("0304")
    player.click("0403")
    player.press("Add it to the selection")
    player.click("0703")
    player.key("Enter")
    expect(player.log.locator("[data-kind=attack] > summary")).to_contain_text("HMG 1, INF 1")


def test_an_assault_is_chosen_from_what_a_click_could_mean(german: Player) -> None:
    german.click("0707")
    german.click("0807")
    german.page.locator("#choices").get_by_role("button", name="Assault").click()
    german.rest()
    expect(german.page.locator("shot-forecast .chart")).to_have_count(2)
    german.key("Enter")
    expect(german.log.locator("[data-kind=attack]")).to_have_count(2)


def test_artillery_reinforcements_and_transport_are_ordered_from_the_dock(
    german: Player, chairs: list[Chair]
) -> None:
    german.press("Battery 1 (16)")
    german.click("0807")
    german.key("Enter")
    expect(german.log.locator("[data-kind=attack]").first).to_contain_text("0807")
    german.pick("pz2-1")
    german.click("0201")
    german.key("Enter")
    german.click("0108")
    german.press("Load ENG 2")
    german.click("0108")
    german.click("0106")
    german.key("Enter")
    assert [chairs[0].hex_of(piece) for piece in ("pz2-1", "pz2-2", "eng-2")] == ["0201", "0201", "0106"]


def test_sight_and_reach_are_drawn_on_the_map(german: Player) -> None:
    german.point("0505")
    german.key("v")
    expect(german.page.locator("hex-map .observer")).to_be_attached()
    assert "0507" in german.region("unseen")
    assert "0503" not in german.region("unseen")
    german.point("0507")
    expect(german.tip).to_contain_text("Blocked by 0506 (woods)")
    german.key("Escape", "r")
    expect(german.page.locator("hex-map .threats[data-hex='0603']")).to_be_attached()
    assert german.region("unseen") == []
    assert "0103" not in german.region("threatened")


def test_the_keyboard_alone_gives_orders(new_player: Callable[..., Player], chairs: list[Chair]) -> None:
    player = new_player(reduced_motion="reduce")
    player.page.goto(f"{player.address}/table#{chairs[0].token},{chairs[1].token}")
    player.rest()
    player.key("n", "ArrowUp", "ArrowUp", "Space", "Enter")
    assert chairs[0].hex_of("inf-1") == "0301"
    player.key("n", "t", "Space", "Enter")
    expect(player.log.locator("[data-kind=attack]")).to_contain_text("HMG 1")


def test_a_tablet_gives_orders_by_taps(new_player: Callable[..., Player], chairs: list[Chair]) -> None:
    player = new_player(820, 1180, has_touch=True, is_mobile=True)
    player.sit(chairs)
    for hex_ in ("0304", "0703"):
        player.page.touchscreen.tap(*player.find(hex_))
        player.rest()
    expect(player.page.locator("shot-forecast .chart")).to_be_in_viewport()
    assert player.page.locator(".objectives").is_visible()
    assert player.page.locator("shot-forecast").evaluate("(odds) => odds.scrollWidth <= odds.clientWidth")
    player.page.touchscreen.tap(*player.find("0703"))
    expect(player.log.locator("[data-kind=attack]")).to_contain_text("HMG 1")

    player.rest()
    for hex_ in ("0707", "0607", "0303"):  # a finger shows no path beforehand, so nothing goes at once
        player.page.touchscreen.tap(*player.find(hex_))
        player.rest()
    assert (player.places()["capt-1"], chairs[0].hex_of("capt-1")) == ("0607", "0707")


def test_two_fingers_zoom(new_player: Callable[..., Player], chairs: list[Chair]) -> None:
    player = new_player(1024, 768, has_touch=True, is_mobile=True)
    player.sit(chairs)
    span = player.find("0505")[1] - player.find("0504")[1]
    touch = player.page.context.new_cdp_session(player.page)
    for kind, apart in (("touchStart", 50), ("touchMove", 75), ("touchMove", 100), ("touchEnd", 0)):
        fingers = [{"x": 400 + way * apart, "y": 300} for way in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    player.rest()
    assert player.find("0504")[1] - player.find("0503")[1] == pytest.approx(2 * span, rel=0.1)
    assert player.places(".selected") == {}


def test_the_map_pans_and_zooms_about_the_pointer(german: Player) -> None:
    mouse, (x, y) = german.page.mouse, german.find("0605")
    span = german.find("0606")[1] - y
    mouse.move(x, y)
    sheet = german.page.locator(".sheet")
    width = sheet.evaluate("(sheet) => getComputedStyle(sheet).width")
    mouse.wheel(0, -200)
    expect(sheet).not_to_have_css("width", width)
    assert german.find("0605") == pytest.approx((x, y), abs=1)
    assert german.find("0606")[1] - y > span * 1.2
    mouse.down()
    mouse.move(x - 60, y - 40, steps=3)
    mouse.up()
    assert german.find("0605") == pytest.approx((x - 60, y - 40), abs=1)
