"""Choosing the optional rules."""

import pytest
from browser.player import Player
from playwright.sync_api import Locator, Route, expect

LASKAS = "The Rock-n-Roll Variant (2013)"


def open_briefing(player: Player) -> None:
    player.page.goto(f"{player.address}/scenarios/skirmish")
    for summary in player.page.get_by_text("Choose rule by rule").all():
        summary.click()


def box(player: Player, switch: str) -> Locator:
    return player.page.locator(f"[name=rules][value={switch}]")


def ticked(player: Player) -> set[str]:
    return {str(on.get_attribute("value")) for on in player.page.locator("[name=rules]:checked").all()}


def test_a_switch_brings_what_it_needs_and_clears_what_it_excludes(player: Player) -> None:
    open_briefing(player)
    why = player.page.locator("#entailed")
    box(player, "excess-initiative").check()
    expect(why).to_be_empty()
    box(player, "laskas-opportunity-fire").check()
    assert ticked(player) == {"laskas-opportunity-fire", "laskas-igo-ugo"}
    expect(why).to_contain_text("“I go, you go” is now on")
    expect(why).to_contain_text("is now off: it cannot be combined with “I go, you go”")

    box(player, "excess-initiative").check()
    assert ticked(player) == {"excess-initiative"}
    expect(why).to_contain_text("is now off: it needs “I go, you go”")


def test_an_articles_box_ticks_its_preset_and_shows_a_part(player: Player) -> None:
    open_briefing(player)
    whole = player.page.get_by_role("checkbox", name=f"All of {LASKAS}")
    box(player, "excess-initiative").check()
    whole.check()
    assert len(ticked(player)) == 10
    assert all(switch.startswith("laskas-") for switch in ticked(player))

    box(player, "laskas-four-dice").uncheck()  # and with it the leader casualties
    expect(player.page.get_by_role("group", name=LASKAS)).to_contain_text("8 of 10 on")
    expect(whole).to_have_js_property("indeterminate", True)
    whole.check()
    whole.uncheck()
    assert ticked(player) == set()


def test_parameters_of_each_type_reach_the_game(player: Player) -> None:
    open_briefing(player)
    page = player.page
    for switch in ("forced-march", "strategic-isolation", "laskas-step-losses"):
        box(player, switch).check()
    page.locator("[name='forced-march.extra']").fill("2")
    page.locator("[name='strategic-isolation.between']").select_option("board")
    page.locator("[name='laskas-step-losses.also_disrupts']").check()
    with page.expect_request("**/api/games") as sent:
        page.get_by_role("button", name="Start the game").click()
    page.locator("hex-map").wait_for()
    wanted = {
        "forced-march.extra": "2",
        "strategic-isolation.between": "board",
        "laskas-step-losses.also_disrupts": True,
        "laskas-step-losses.kills_leaders": False,
    }
    assert wanted.items() <= (sent.value.post_data_json or {})["settings"].items()


def test_a_scenarios_own_switch_stays_on_and_reaches_the_game(player: Player) -> None:
    def fix(route: Route) -> None:
        value = 'name="rules" value="laskas-igo-ugo"'
        route.fulfill(
            content_type="text/html", body=route.fetch().text().replace(value, f"{value} checked disabled")
        )

    page = player.page
    page.route("**/scenarios/skirmish", fix)
    open_briefing(player)
    whole = page.get_by_role("checkbox", name=f"All of {LASKAS}")
    whole.check()
    whole.uncheck()
    with page.expect_request("**/api/games") as sent:
        page.get_by_role("button", name="Start the game").click()
    assert (sent.value.post_data_json or {})["rules"] == ["laskas-igo-ugo"]


@pytest.mark.parametrize(
    ("path", "name"), [("scenarios/skirmish", "Start the game"), ("lab", "Start"), ("house-rules", "Save")]
)
def test_a_form_cannot_be_sent_before_its_script_has_come(player: Player, path: str, name: str) -> None:
    """The browser would load the page afresh, and the choices would be lost."""
    page, held = player.page, list[Route]()
    page.route("**/web/common/dom.js", lambda route: held.append(route))
    with page.expect_request("**/web/common/dom.js"):
        page.goto(f"{player.address}/{path}", wait_until="commit")
    button = page.get_by_role("button", name=name, exact=True, include_hidden=True)
    expect(button).to_be_disabled()
    page.unroute("**/web/common/dom.js")
    expect(button).to_be_enabled()
