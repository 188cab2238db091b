"""Two browsers at one game, and what one browser can do outside the rules."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from browser.eavesdropping import Eavesdropper
from browser.test_access import faults
from playwright.sync_api import expect
from server.chairs import Chair, start
from server.running import Server

from hexside.server.store import Store

SOVIET_SET_UP = (
    "mine 1101; mine 1103",  # the second is the dummy
    "place hmg-1 at 0703; place t34-1 at 1401; place t34-2 at 1401; place at45-1 at 1408",
    "assign t34-2",
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("games")


@pytest.fixture(scope="module")
def server(folder):
    with Server(folder, str(Path(__file__).parent / "ambush.toml")) as running:
        yield running


def secrets_learnt(ear, german, soviet, seeds):
    logs = [[event["text"] for event in chair.snapshot["events"]] for chair in (german, soviet)]
    gun = next(piece["name"] for piece in soviet.snapshot["view"]["pieces"] if piece["id"] == "at45-1")
    learnt = {
        "German link": ear.has_read(german.token),
        "German log": any(ear.has_read(line) for line in logs[0] if line not in logs[1]),
        "German tank leader": ear.can_tell_apart("pz2-1", "pz2-2", but_for=r"\d"),
        "Soviet log": any(ear.has_read(line) for line in logs[1] if line not in logs[0]),
        "Soviet tank leader": ear.can_tell_apart("t34-1", "t34-2", but_for=r"\d"),
        "Soviet dummy": ear.can_tell_apart("1101", "1103", but_for="110[13]"),
        "Soviet hidden gun": ear.can_place("at45-1", gun, "1408"),
        "seed": any(ear.has_read(str(seed)) for seed in seeds),
    }
    return {secret for secret, known in learnt.items() if known}


def test_two_friends_play_through_a_reload_and_a_restart(new_player, server, client, folder):
    german, soviet = new_player(), new_player(1024, 768)
    ears = Eavesdropper(german.page), Eavesdropper(soviet.page)
    german.page.goto(f"{server.address}/scenarios/ambush")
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
    for orders in SOVIET_SET_UP:
        chairs[1].submit(orders)
    expect(german.page).to_have_title(re.compile("Your move"))
    expect(german.page.locator("#open-chat")).to_have_text("Chat1")
    german.key("m")
    expect(german.page.locator("#chat-lines")).to_have_text("Soviet <img src=x> Good luck")
    german.key("Escape")
    german.deploy()
    german.key("1")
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

    with closing(Store(folder)) as store:
        stored = store.load(store.game_of(chairs[0].token)[0])
    assert stored.record.get("seed") is None  # the dice have none; the seats have, for the computer's choices
    seeds = [seat.seed for seat in stored.seats if seat.side]
    # Each finds all his own secrets in what he was sent, so the search does find them.
    assert [secrets_learnt(ear, *chairs, seeds) for ear in ears] == [
        {"German link", "German log", "German tank leader"},
        {"Soviet log", "Soviet tank leader", "Soviet dummy", "Soviet hidden gun"},
    ]


def test_a_returning_friend_is_shown_what_he_missed_and_asked_for_consent(player, client):
    german, soviet = start(client, "friend", scenario="ambush")
    for orders in SOVIET_SET_UP:
        soviet.submit(orders)
    german.submit(*german.get("deployment"))
    german.submit("assign pz2-1")
    soviet.set_fire("never")
    german.submit("move inf-1 lt-1 to 0603")
    german.do("undo")
    player.page.goto(f"{player.address}/table#{soviet.token}")
    expect(player.page.locator("#returning")).to_contain_text("0603")
    assert faults(player.page, "#returning") == []
    player.press("Watch it on the map")
    assert player.places()["inf-1"] == "0603"
    too_often = {"reason": "that is too often", "rule": ""}
    player.page.route("**/submissions*", lambda route: route.fulfill(status=429, json=too_often))
    player.button("Agree").click()
    expect(player.page.locator("#offline")).to_contain_text("That is too often. This page tries again")
    player.page.unroute("**/submissions*")
    player.rest()
    player.excuse("429")
    expect(player.page.locator("#offline")).to_be_hidden()
    assert player.places()["inf-1"] == "0303"
    expect(player.log).to_contain_text("takes back an order")
    expect(player.log).not_to_contain_text("0603")


def test_real_dice_the_umpire_undo_and_resigning(player, client):
    player.sit(start(client, "computer", scenario="ambush", side="german", real_dice=True))
    player.deploy()
    player.key("1")
    expect(player.page.locator("#dice-tray")).to_contain_text("The German side rolls for the initiative.")
    assert faults(player.page, "#dice-tray") == []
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
    assert faults(player.page, "#verdict") == []


def test_taking_the_computers_side_over_brings_its_seat_to_the_screen(player, client):
    player.sit(start(client, "computer", scenario="ambush", side="german"))
    player.key("g")
    player.page.locator("#menu").get_by_label("Soviet").select_option(label="Played here")
    player.button("Done").click()
    expect(player.page).to_have_url(re.compile("#.+,.+"))
    expect(player.log).to_contain_text("A person takes over the Soviet side.")
