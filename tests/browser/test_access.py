"""axe-core finds nothing serious on any page."""

from pathlib import Path

from server.chairs import skirmish, start

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# A map is thousands of shapes with one label, and would take most of the time.
_RUN = """async (part) => {
    const within = part ?? { exclude: ["hex-map svg"] };
    const { violations } = await axe.run(within, { resultTypes: ["violations"] });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}"""


def faults(page, part=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(_RUN, part)


def test_the_check_can_fail(player):
    player.page.set_content("<button></button>")
    assert any(fault.startswith("button-name") for fault in faults(player.page))


def test_the_pages_around_the_game(player, client):
    german, _ = start(client, "friend")
    found = {}
    for path in (
        "/",
        "/scenarios/skirmish",
        "/scenarios/skirmish/card",
        f"/replay#{german.token}",
        "/lab",
        "/calculator",
        "/charts/panzer-leader",
        "/rules/panzerblitz",
    ):
        player.page.goto(player.address + path)
        player.page.wait_for_load_state("networkidle")
        found[path] = faults(player.page)
    assert {path: each for path, each in found.items() if each} == {}


def test_the_table_with_its_panels_and_dialogs(player, client):
    german, soviet = skirmish(client, "friend")
    soviet.do("undo")
    player.page.goto(f"{player.address}/table#{german.token}")
    player.page.locator("#proposal").wait_for()
    player.rest()
    found = {}
    for key in ("m", "g", "o", "j", "b", "?"):
        player.key(key)
        player.page.locator("dialog[open], #chat:visible").wait_for()
        found[key] = faults(player.page)
        player.key("Escape")
    player.click("0304")
    player.click("0703")
    found["odds"] = faults(player.page)
    assert {key: each for key, each in found.items() if each} == {}
