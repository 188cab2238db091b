from collections.abc import Callable

import pytest
from browser.player import Player
from browser.stepper import Stepper
from playwright.sync_api import expect

NOTE_STEPS = """() => {
    window.enemySteps = [];
    const strip = document.querySelector("phase-strip"), show = strip.show.bind(strip);
    strip.show = (phases) => {
        show(phases);
        if (/German.*is acting/.test(document.querySelector("#prompt").textContent))
            enemySteps.push(strip.querySelector("[aria-current]")?.textContent);
    };
}"""


@pytest.fixture
def player(new_player: Callable[..., Player]) -> Player:
    return new_player(reduced_motion="reduce")


@pytest.mark.long
def test_situation_29_is_played_to_its_verdict_by_clicks(player: Player) -> None:
    player.start("1940-29", side="British")
    player.set_speed("Instant")
    player.deploy()
    assert player.page.locator("game-situation").evaluate("(box) => box.scrollHeight <= box.clientHeight")
    stepper, verdict = Stepper(player), player.page.locator("#verdict")
    player.page.evaluate(NOTE_STEPS)
    for _ in range(8 * 6):  # eight turns, in which six steps can ask
        if not verdict.is_visible():
            stepper.play_step()
    assert verdict.is_visible()
    expect(player.prompt).to_contain_text("The game is over")
    assert {"Plotting", "Indirect fire", "Direct fire", "Vehicles", "Other units"} <= set(stepper.orders)
    attacks = player.log.locator("[data-kind=attack]", has_text="British").count()
    assert attacks >= stepper.orders["Direct fire"]
    assert {"Direct fire", "Vehicles"} <= set(player.page.evaluate("enemySteps"))


def test_the_invader_of_situation_30_plans_his_landing_bombs_and_comes_ashore(player: Player) -> None:
    player.start("1940-30", side="German", computer="idle")
    player.set_speed("Instant")
    player.rest()
    stepper = Stepper(player)
    if "Choose for me" in player.dock.inner_text():
        player.press("Choose for me")
    expect(player.prompt).to_contain_text("Plan the landing")
    player.press("Plan for me")
    player.press("Undo")
    player.pick("rifle-1")
    player.click("1314")
    assert player.places()["rifle-1"] == "1314"
    assert player.counter("rifle-2").get_attribute("aria-pressed") == "true"
    player.press("Plan for me")
    plan = player.places()
    player.press("Confirm")

    assert stepper.step == "Aircraft"
    player.key("1", "Enter", "e")  # no stray key ends a step
    assert stepper.step == "Aircraft"
    player.pick("stuka-1")
    assert stepper.order(player.region("reachable")[0])
    expect(stepper.ending).to_contain_text("Air attacks")
    stepper.ending.dblclick(delay=200)
    player.rest()
    assert stepper.step == "Air attacks"
    target = player.hexes(".target")[0]
    player.point(target)
    expect(player.page.locator("shot-forecast")).to_contain_text("(bombs)")
    assert stepper.order(target)
    expect(player.log.locator("[data-kind=attack]", has_text="Stuka").first).to_contain_text(target)

    while stepper.step != "Landings":
        stepper.end_step()
    assert not stepper.ending.count()  # PL 18.4: all must land
    assert player.places()["rifle-1"] == plan["rifle-1"]
    player.click(plan["rifle-1"])
    beach = next(hex_ for hex_ in player.region("reachable") if hex_ != plan["rifle-1"])
    player.click(beach)  # a plain move needs no confirming
    assert player.places()["rifle-1"] == beach
    expect(player.log).to_contain_text(f"German Rifle 1 lands in {beach}")
    stepper.play_step()
    assert (
        player.log.locator("[data-kind=move]", has_text="lands").count() >= 8
    )  # all but the tanks are sure to
