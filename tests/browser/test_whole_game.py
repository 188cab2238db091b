from browser.commander import Commander
from browser.player import Player
from playwright.sync_api import expect

MOST_DECISIONS = 400


def test_the_first_scenario_is_played_to_its_verdict_by_clicks(player: Player) -> None:
    player.start("first-contact", side="German")
    player.set_speed("Instant")
    player.deploy()
    commander, verdict = Commander(player), player.page.locator("#verdict")
    for _ in range(MOST_DECISIONS):
        if verdict.is_visible():
            break
        commander.decide()
    assert verdict.is_visible()
    expect(player.prompt).to_contain_text("The game is over")
    assert commander.orders["move"] >= 10
    assert commander.orders["attack"] >= 3
    assert player.log.locator("[data-kind=attack]", has_text="German").count() >= commander.orders["attack"]

    outcome = verdict.locator("h2").inner_text()
    verdict.get_by_role("link", name="To the lobby").click()
    expect(player.page.locator("h2:text('Finished games') + .games")).to_contain_text(outcome)
