"""Two browsers at one game, and what one browser can do outside the rules."""

import re

from playwright.sync_api import expect
from server.chairs import Chair, skirmish, start


def overhear(player):
    """All that the server sends to this browser."""
    heard = []

    def copy(route):
        try:
            response = route.fetch()
        except Exception:
            return route.abort("connectionrefused")
        heard.append(response.text())
        return route.fulfill(response=response)

    player.page.route("**/api/**", copy)
    player.page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
    return heard


def test_two_friends_play_through_a_reload_and_a_restart(new_player, server, client):
    german, soviet = new_player(), new_player(1024, 768)
    heard = overhear(german), overhear(soviet)
    german.page.goto(f"{server.address}/scenarios/skirmish")
    german.page.get_by_label("A friend, by link").check()
    german.button("Start the game").click()
    link = german.page.get_by_label("Your friend's link", exact=True).input_value()
    german.press("Done")
    chairs = [Chair(client, address.partition("#")[2]) for address in (german.page.url, link)]
    soviet.page.goto(link)
    soviet.page.locator("#briefing").get_by_role("button", name="Close").click()
    for player in (german, soviet):
        player.set_speed("Instant")

    soviet.page.locator("#open-chat").click()
    soviet.page.get_by_label("Message").fill("<img src=x> Good luck")
    soviet.key("Enter", "Escape", "o")
    soviet.page.get_by_label("Opportunity fire", exact=True).select_option("ask")
    soviet.press("Save")
    soviet.deploy()
    soviet.key("1")
    expect(german.page).to_have_title(re.compile("Your move"))
    expect(german.page.locator("#open-chat")).to_have_text("Chat1")
    german.key("m")
    expect(german.page.locator("#chat-lines")).to_have_text("Soviet <img src=x> Good luck")
    german.key("Escape")
    german.deploy()
    for hex_ in ("0303", "0603", "0603"):
        german.click(hex_)

    hold = soviet.dock.get_by_role("button", name="Hold fire")
    expect(hold).to_be_visible()
    soviet.page.reload()
    expect(hold).to_be_visible()
    server.kill()
    expect(german.page.locator("#offline")).to_be_visible()
    hold.click()
    server.start()
    expect(german.page.locator("#offline")).to_be_hidden()
    soviet.rest()
    while chairs[1].pending["kind"] == "opportunity":
        soviet.press("Hold fire")
    expect(german.page.locator("hex-map [data-piece=inf-1]")).to_have_attribute("data-hex", "0603")

    while pending := chairs[0].pending:
        (german if pending["side"] == "german" else soviet).press("Pass")
    for player in (german, soviet):
        expect(player.page.locator("#verdict h2")).to_have_text("Soviet victory")
        player.excuse("ERR_CONNECTION")

    secrets = [e["text"] for e in chairs[1].snapshot["events"] if e not in chairs[0].snapshot["events"]]
    assert any(secret in "".join(heard[1]) for secret in secrets)
    assert not any(secret in "".join(heard[0]) for secret in secrets)
    assert chairs[0].token not in "".join(heard[1])


def test_a_returning_friend_is_shown_what_he_missed_and_asked_for_consent(player, client):
    german, soviet = skirmish(client, "friend")
    soviet.set_fire("never")
    german.submit("move inf-1 lt-1 to 0603")
    german.do("undo")
    player.page.goto(f"{player.address}/table#{soviet.token}")
    expect(player.page.locator("#returning")).to_contain_text("0603")
    player.press("Watch it on the map")
    assert player.places()["inf-1"] == "0603"
    player.press("Agree")
    assert player.places()["inf-1"] == "0303"
    expect(player.log).to_contain_text("takes back an order")
    expect(player.log).not_to_contain_text("0603")


def test_real_dice_the_umpire_undo_and_resigning(player, client):
    player.sit(start(client, "computer", side="german", real_dice=True))
    player.deploy()
    expect(player.page.locator("#dice-tray")).to_contain_text("Initiative for German: throw 1 die")
    player.key("5")
    player.page.locator("#dice-tray").get_by_role("button", name="2").click()
    expect(player.log.get_by_role("img", name="initiative: 2")).to_be_visible()

    player.key("j")
    player.page.get_by_role("combobox", name="Piece").select_option("inf-2")
    player.page.get_by_role("textbox", name="Hex").fill("0204")
    player.press("Make the change")
    assert player.places()["inf-2"] == "0204"
    player.key("u")
    assert player.places()["inf-2"] == "0303"

    player.page.once("dialog", lambda question: question.accept())
    player.key("g")
    player.page.locator("#resign").click()
    expect(player.page.locator("#verdict h2")).to_have_text("Soviet victory by resignation")


def test_taking_the_computers_side_over_brings_its_seat_to_the_screen(player, client):
    player.sit(start(client, "computer", side="german"))
    player.key("g")
    player.page.locator("#menu").get_by_label("Soviet").select_option(label="Played here")
    player.button("Done").click()
    expect(player.page).to_have_url(re.compile("#.+,.+"))
    expect(player.log).to_contain_text("A person takes over the Soviet side.")
