"""Clicking through the orders of sections 15 to 17 and of the switches."""

from collections.abc import Iterator

import httpx
import pytest
from browser.player import Player
from playwright.sync_api import expect
from server.chairs import siege, start
from server.running import Server
from support import SIEGE


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("games"), SIEGE) as running:
        yield running


def confirm_and_let_the_enemy_pass(player: Player) -> None:
    player.key("Enter")
    while player.prompt.inner_text().startswith("Soviet"):
        player.press("Pass")


def test_works_spotters_and_the_edge_are_set_up_by_clicks(player: Player, client: httpx.Client) -> None:
    (soviet,) = start(client, "computer", scenario="siege", side="soviet", rules=["isolation", "mccord"])
    player.sit([soviet])
    assert len(player.region("reachable")) == 12
    for hex_ in ("0601", "0602", "0603", "0501"):
        player.click(hex_)
    assert player.hexes(".marker") == ["0501", "0601", "0602", "0603"]
    expect(player.prompt).to_contain_text("a minefield of strength 1")
    player.press("Deploy for me")
    assert len(player.hexes(".marker")) == 7
    player.press("Undo")
    for hex_ in ("0501", "0506", "0502", "0503", "0504"):
        player.click(hex_)
    player.key("Enter")
    mines = {marker["hex"]: marker["text"] for marker in soviet.snapshot["view"]["markers"] if marker["text"]}
    assert mines == {"0506": "(3)", "0502": "(1)", "0503": "(dummy)", "0504": "(dummy)"}
    expect(player.dock).to_contain_text("hidden from the enemy")
    expect(player.counter("at45-1")).to_be_in_viewport(ratio=1)
    player.deploy()
    player.press("Choose for me")
    player.press("The north edge")
    assert soviet.snapshot["view"]["edges"]["soviet"] == "north"
    expect(player.prompt).to_contain_text("Who is to spot for Battery 3 (12)?")
    player.press("MAJ 2")
    player.press("Choose for me")
    expect(player.page.locator("game-situation")).to_contain_text("MAJ 2: Battery 3 (12)")


def test_smoke_and_aircraft_are_aimed_from_the_dock(player: Player, client: httpx.Client) -> None:
    player.sit(siege(client))
    player.press("Ground-attack")
    player.point("0606")
    expect(player.page.locator("shot-forecast")).to_contain_text("looks for its target")
    player.click("0606")
    confirm_and_let_the_enemy_pass(player)
    expect(player.log.locator("[data-kind=strike]")).to_contain_text("0606")
    for select, hex_ in ((lambda: player.press("Battery 2"), "0504"), (lambda: player.click("0403"), "0502")):
        select()
        player.press("Fire smoke")
        assert hex_ in player.region("reachable")
        player.click(hex_)
        assert hex_ in player.hexes(".marker")
        confirm_and_let_the_enemy_pass(player)
    expect(player.log.locator("[data-kind=smoke]")).to_have_count(2)


def test_a_charge_chooses_its_way_past_the_mines(player: Player, client: httpx.Client) -> None:
    player.sit(siege(client, mines="0501 0502 0503 0506"))
    player.click("0405")
    player.click("0606")
    charge = player.page.locator("#choices").get_by_role("button", name="Charge 0606 across 0506")
    expect(charge).to_contain_text("Enters the minefield in 0506")
    charge.click()
    player.rest()
    expect(player.page.locator("shot-forecast")).to_contain_text("cavalry charge")
    expect(player.page.locator("shot-forecast h3", has_text="minefield")).to_have_count(1)
    expect(player.page.locator(".fate", has_text="INF 4")).to_be_in_viewport(ratio=1)
    for part in (".sides", ".objectives em", ".leading"):
        expect(player.page.locator(part)).to_be_in_viewport(ratio=1)
    player.key("Enter")
    expect(player.log).to_contain_text("the minefield in 0506 is a dummy")
    expect(player.log.locator("[data-kind=attack]").first).to_contain_text("defends 0606")


def test_a_leader_ticks_the_guns_that_he_requests(player: Player, client: httpx.Client) -> None:
    player.sit(siege(client, rules=["artillery-spotting", "consolidation"]))
    player.click("0403")
    player.press("Consolidate INF 1 and INF 2")
    expect(player.dock).to_contain_text("They become one full unit")
    player.key("Escape")
    player.click("0403")
    player.press("Request guns")
    player.page.get_by_label("Battery 1 (16)").check()
    expect(player.page.get_by_label("81mm 1, in 0403")).to_be_disabled()
    player.page.get_by_label("Battery 2 (10)").check()
    player.press("Give the order")
    expect(player.dock).to_contain_text("Request Battery 1 (16) and Battery 2 (10) for MAJ 1")
    player.key("Enter")
    expect(player.log.locator("[data-kind=spotter]").last).to_contain_text("MAJ 1 requests")


def test_mines_are_crossed_on_purpose_and_explain_the_halt(player: Player, client: httpx.Client) -> None:
    player.sit(siege(client, mines="0502 0505 0501 0503"))
    player.click("0402")
    player.point("0602")
    expect(player.tip).to_contain_text("make it a waypoint")
    assert "0602" not in player.region("reachable")
    player.press("Waypoint")
    player.click("0502")
    assert "0602" in player.region("reachable")
    player.point("0602")
    expect(player.tip.locator(".danger")).to_contain_text("Enters the minefield in 0502")
    player.click("0602")
    player.key("Enter")
    expect(player.dock.locator(".notice")).to_contain_text("is stopped by mines of strength 3 in 0502")
    assert player.places()["pz3h-1"] == "0402"


def test_a_raid_is_foretold_and_then_meets_the_hidden_enemy(player: Player, client: httpx.Client) -> None:
    player.sit(siege(client, "shared", mines="0501 0502 0503 0504", rules=["isolation"]))
    player.click("0405")
    player.point("0806")
    expect(player.tip).to_contain_text("This isolates Soviet INF 4")
    assert "at45-1" not in player.places()
    player.click("0806")
    player.key("Enter")
    expect(player.dock.locator(".notice")).to_contain_text("The enemy was hidden in 1006")
    player.press("Stop here")
    assert player.hexes(".counter.selected") == ["0405"]
