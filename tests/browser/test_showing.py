"""What special and optional rules put on the table."""

from typing import Any

import httpx
from browser.player import Player
from browser.staging import event, marker, piece, stage
from playwright.sync_api import expect
from server.chairs import skirmish

# Notes every hex that a counter is shown in, from now on.
FOLLOW = """(id) => {
    window.trail = [];
    new MutationObserver(() => {
        const hex = document.querySelector(`hex-map [data-piece=${id}]`)?.dataset.hex;
        if (hex && hex !== trail.at(-1)) trail.push(hex);
    }).observe(document.querySelector(".counters"), { subtree: true, childList: true, attributes: true });
}"""


def test_markers_are_told_with_links_that_can_be_reached(player: Player, client: httpx.Client) -> None:
    def mark(snapshot: Any) -> None:
        snapshot["view"]["markers"] = [*[marker("0504", "wreck", rule="5.2")] * 2, marker("0605", "smoke")]
        snapshot["view"]["notes"] = {"0504": ["<b>Closed</b>"]}

    stage(player.page, "snapshot", mark)
    player.sit(skirmish(client, "solo"))
    assert player.hexes(".marker") == ["0504", "0605"]
    player.click("0504")
    card = player.page.locator("hex-inspector")
    expect(card).to_contain_text("2 × Wreck")
    expect(card).to_contain_text("<b>Closed</b>")
    player.prompt.hover()
    player.rest()
    with player.page.context.expect_page() as opened:
        card.get_by_role("link").click()
    expect(opened.value.locator(":target")).to_contain_text("Roads")


def test_control_edges_ties_ledgers_and_hidden_pieces(player: Player, client: httpx.Client) -> None:
    def mark(snapshot: Any) -> None:
        piece(snapshot, "t34-1").update(where="hidden", hex=None)
        piece(snapshot, "inf-2").update(where="merged", hex=None)
        snapshot["view"] |= {
            "territory": {"0503": "german", "0603": "soviet", "0703": "soviet"},
            "edges": {"german": "west", "soviet": "south"},
            "ties": [{"source": "0303", "target": "0703", "side": "german", "text": "INF 1 cuts off HMG 2"}],
            "ledgers": [{"title": "Spotters", "rule": "9.1", "lines": ["CAPT 1: Artillery 16"]}],
            "notes": {"oba-1": ["Out of shells"], "hmg-2": ["Cut off"]},
        }

    page = player.page
    stage(page, "snapshot", mark)
    player.sit(skirmish(client, "solo"))
    assert player.region("territory[data-side=soviet] .held") == ["0603", "0703"]
    assert str(page.locator("hex-map .front .ink").get_attribute("d")).count("M") == 1  # 0503 against 0603
    expect(page.locator(".edge[data-edge=south]")).to_contain_text("Soviet friendly edge")
    player.key("c")
    assert player.region("held") == []
    expect(page.locator("#territory-key")).to_be_hidden()

    player.point("0703")
    for words in ("INF 1 cuts off HMG 2", "Cut off", "Soviet control"):
        expect(page.locator("hex-inspector")).to_contain_text(words)
    expect(page.locator("g.tie.stressed")).to_have_count(1)
    expect(player.counter("oba-1")).to_contain_text("Out of shells")
    expect(page.get_by_text("CAPT 1: Artillery 16")).to_be_visible()
    expect(page.locator("game-situation").get_by_text("Hidden:")).to_have_text(["Hidden: T-34"])
    assert not {"t34-1", "inf-2"} & set(player.places())


def test_a_plain_game_has_no_control_overlay(player: Player, client: httpx.Client) -> None:
    player.sit(skirmish(client, "solo"))
    expect(player.page.locator("#territory")).to_be_hidden()
    for part in ("#territory-key", "phase-strip", "company-roster", "#radius-key"):
        expect(player.page.locator(part)).to_be_hidden()


def test_playback_takes_new_events_and_a_piece_out_of_hiding(player: Player, client: httpx.Client) -> None:
    def hide(snapshot: Any) -> None:
        piece(snapshot, "hmg-2").update(where="hidden", hex=None)

    def surprise(snapshot: Any) -> None:
        piece(snapshot, "hmg-2")["hex"] = "0503"
        snapshot["view"]["markers"] = [marker("0503", "minefield", "2")]
        snapshot["events"] += [
            event("appear", "HMG 2 appears.", pieces=["hmg-2"], hex="0703"),
            event("step", "", pieces=["hmg-2"], to="0603", **{"from": "0703"}),
            event("step", "", pieces=["hmg-2"], to="0503", **{"from": "0603"}),
            event("attack", "Mines go off.", hex="0503", result="M2"),
            event("attack", "Aircraft strike.", hex="0303", sources=None),
            event("segment", "Blue is drawn."),
            event("scatter", "It scatters.", hex="0303", falls="0304"),
            event("barrage", "It hits nothing.", hex="0304"),
            event("eclipse", "The sun goes out."),
        ]

    stage(player.page, "snapshot", hide)
    stage(player.page, "submissions", surprise)
    player.sit(skirmish(client, "solo"), "Fast")
    player.page.evaluate(FOLLOW, "hmg-2")
    player.click("0304")
    player.click("0204")
    player.key("Enter")
    assert player.page.evaluate("trail") == ["0703", "0603", "0503"]
    assert player.hexes(".marker") == ["0503"]
    for words in ("HMG 2 appears.", "Mines go off.", "Aircraft strike.", "The sun goes out."):
        expect(player.log).to_contain_text(words)


def test_light_and_dark_dice_differ_without_colour(player: Player, client: httpx.Client) -> None:
    player.sit(skirmish(client, "solo", rules=["laskas-four-dice"]), "Slow")
    player.click("0304")
    player.click("0703")
    player.page.keyboard.press("Enter")
    brightest = "(dice) => dice.map((die) => Math.max(...getComputedStyle(die).fill.match(/\\d+/g)) > 128)"
    for place in ("#caption", "game-log [data-kind=attack] > summary"):
        dice = player.page.locator(f"{place} .die rect")
        expect(dice).to_have_count(4)
        assert dice.evaluate_all(brightest) == [True, True, False, False]


def form_companies(snapshot: Any) -> None:
    def company(name: str, side: str, members: str, **more: object) -> dict[str, object]:
        plain = {"die": {"pips": 2, "colour": "#2a62b8"}, "grade": "Green", "radius": 2, "rule": "5.2"}
        return (
            {"name": name, "side": side, "members": members.split(), "states": [], "acting": False}
            | plain
            | more
        )

    chits = [{"name": name, "side": "german", "colour": "#2a62b8"} for name in ("Blue", "Red", "Teal")]
    snapshot["view"] |= {
        "phases": [{"name": name, "current": name == "Air"} for name in ("Combat", "Air", "Movement")],
        "companies": [
            company("<i>First</i>", "german", "hmg-1 inf-1 eng-1", acting=True, radius=3),
            company("Second", "soviet", "t34-1 t34-2 hmg-2", states=["routed"]),
        ],
        "bag": {"drawn": chits[:2], "left": chits[2:], "rule": ""},
    }


def test_phases_companies_and_the_bag(player: Player, client: httpx.Client) -> None:
    page = player.page
    stage(page, "snapshot", form_companies)
    player.sit(skirmish(client, "solo"))
    expect(page.locator("phase-strip [aria-current]")).to_have_text("Air")
    for place, chit in (("Drawn", "Blue"), ("Acting", "Red"), ("In the bag", "Teal")):
        expect(page.get_by_label(place, exact=True)).to_have_text(chit)
    expect(page.locator("company-roster .acting")).to_contain_text("<i>First</i>")
    second = page.locator("company-roster li", has_text="Second")
    for words in ("routed", "Green · radius 2", "2 × T-34"):
        expect(second).to_contain_text(words)
    second.hover()
    assert set(player.places("[data-stressed]")) == {"t34-1", "t34-2", "hmg-2"}

    player.click("0304")
    assert player.hexes(".fellow") == ["0303", "0304", "0707"]
    # Its fellows are six hexes apart, so it is within three of both only halfway between them.
    assert sorted(player.region("radius")) == ["0405", "0505", "0604"]


def test_aircraft_fly_over_a_stack_and_works_are_only_markers(player: Player, client: httpx.Client) -> None:
    def crowd(snapshot: Any) -> None:
        for id_ in ("eng-1", "eng-2", "t34-1"):
            piece(snapshot, id_)["hex"] = "0303"
        piece(snapshot, "t34-1")["face"]["marks"] = ["flying"]
        piece(snapshot, "hmg-2")["where"] = "marker"

    stage(player.page, "snapshot", crowd)
    player.sit(skirmish(client, "solo"))
    assert list(player.places("[data-hex='0303']"))[-1] == "t34-1"
    expect(player.page.locator(".counter .depth")).to_have_text("4")
    assert "hmg-2" not in player.places()
