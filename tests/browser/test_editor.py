"""The editor, by mouse and keys alone."""

import tomllib

import pytest
from browser.designer import Designer
from browser.test_access import faults
from PIL import Image
from playwright.sync_api import expect


@pytest.fixture
def designer(player):
    return Designer(player)


def test_a_scenario_is_built_from_nothing_saved_reopened_unchanged_and_played(player, designer, server):
    page, form = designer.page, designer.form
    page.goto(f"{player.address}/editor/new/panzer-grenadier")
    designer.rest()
    designer.paint("Woods", "0303", "0305")
    designer.paint("Town", "0706", "0707")
    designer.paint("Swamp", "0909")
    page.keyboard.press("Control+z")
    designer.paint("Level 1", "0502")
    designer.paint("Road", "0706", "0701")
    designer.paint("Minor river", "0901", "0903")
    designer.press("Name a place")
    page.keyboard.type("Orlovka")
    designer.drag("0706", "0707")

    designer.tab("Forces")
    designer.pick("sides.0.groups.0.pieces", "inf", "inf", "lt")
    designer.mark("sides.0.groups.0.zone", "0205", "0207")
    designer.press("Soviet")
    designer.pick("sides.1.groups.0.pieces", "inf", "lt")
    designer.problems.locator("summary").click()
    designer.problems.get_by_role("button", name="Soviet › Group 1 › Set-up zone").click()  # takes the brush
    designer.drag("0706", "0707")
    designer.press("Add a group")
    designer.pick("sides.1.groups.1.pieces", "hmg")
    designer.press("Arrives later", designer.at("sides.1.groups.1"))
    form.get_by_label("Arrives on turn").fill("2")
    form.get_by_label("Entry hexes: add an edge or place").select_option("east edge")

    designer.rest()
    designer.tab("Victory")
    designer.press("Add an objective")
    form.get_by_label("Hexes: add an edge or place").select_option("Orlovka")
    designer.rest()
    designer.press("Whoever meets his objectives wins")
    designer.tab("Rules")
    form.get_by_label("Turns", exact=True).fill("2")
    designer.press("Add a reminder")
    form.get_by_label("Its words").fill("The church bell rings.")
    designer.press("1", designer.at("reminders.0.turns"))
    expect(designer.problems).to_contain_text("Ready to play, with 6 counters")
    assert faults(page) == []

    designer.save_as("The Bell at Orlovka")
    expect(page.locator("#state")).to_have_text("Panzer Grenadier · Saved")
    file = server.folder / "scenarios" / "the-bell-at-orlovka.toml"
    text = file.read_text(encoding="utf-8")
    assert tomllib.loads(text) == tomllib.loads(BUILT)

    page.reload()
    designer.rest()
    expect(designer.problems).to_contain_text("Ready to play, with 6 counters")
    expect(form.get_by_label("Name of the place")).to_have_value("Orlovka")
    with page.expect_response("**/api/editor/save") as saving:
        designer.press("Save")
    assert saving.value.ok and file.read_text(encoding="utf-8") == text

    designer.press("Play")
    page.get_by_label("Against the computer").check()
    page.get_by_text("Practice partners").click()
    page.get_by_role("radio", name="Idle").check()
    page.get_by_role("button", name="Start the game").click()
    player.set_speed("Instant")
    player.deploy()
    expect(page.locator("#reminders")).to_contain_text("The church bell rings.")
    player.press("Noted")
    while not page.locator("#verdict").is_visible():
        player.press("Pass")
    expect(page.locator("#verdict h2")).to_contain_text("Soviet victory")  # the Germans never moved


BUILT = """
kind = "scenario"
version = 1
system = "panzer-grenadier"
id = "the-bell-at-orlovka"
title = "The Bell at Orlovka"
turns = 2
objectives = { objective-1 = { side = "german", kind = "control", hexes = "Orlovka" } }
verdicts = [{ winner = "german", met = ["objective-1"] }, { winner = "soviet" }]
reminders = [{ text = "The church bell rings.", turns = [1] }]

[map]
columns = 16
rows = 12
places = { Orlovka = "0706 0707" }
terrain = { woods = "0303..0305", town = "Orlovka" }
levels = { 1 = "0502" }
roads = [{ path = "0706 0705 0704 0703 0702 0701" }]
rivers = [{ path = "0901 0902 0903" }]

[[sides]]
id = "german"
groups = [{ pieces = ["2 inf", "lt"], zone = "0205..0207" }]

[[sides]]
id = "soviet"
groups = [
    { pieces = ["inf", "lt"], zone = "Orlovka" },
    { pieces = ["hmg"], arrives = 2, entry = "east edge" },
]
"""


def test_a_traced_board_is_joined_to_itself_and_given_away(player, designer, server, tmp_path):
    page, form, dialog = designer.page, designer.form, designer.dialog
    page.goto(f"{player.address}/editor/new/panzer-leader")
    designer.rest()
    designer.unfold("Size and hex names")
    form.get_by_label("Columns", exact=True).fill("10")
    page.keyboard.press("Tab")
    page.keyboard.type("8")
    designer.rest()  # the new columns do not take away what is being typed
    page.keyboard.press("Tab")
    form.get_by_label("Board letter").fill("a")
    page.keyboard.press("Tab")
    designer.rest()
    form.get_by_label("Hex names").select_option("letters")
    designer.rest()
    designer.unfold("A picture of your board")
    Image.new("RGB", (500, 400), "tan").save(tmp_path / "board.png")
    form.locator("[type=file]").set_input_files(tmp_path / "board.png")
    for x, y in ((20, 20), (480, 380)):
        dialog.get_by_alt_text("Your board").click(position={"x": x, "y": y})
    designer.press("Line it up")
    designer.press("Play on it")
    designer.paint("Cliff", "A-C3/A-C4")

    designer.unfold("Boards")
    designer.press("Choose boards…")
    dialog.locator(".boards button").first.click()
    dialog.get_by_role("button", name="Turn").nth(1).click()
    designer.press("Lay them out")
    expect(page.locator(".tracing image")).to_have_count(2)
    designer.paint("Town", "B-A1")
    designer.tab("Victory")
    designer.press("The players judge")
    form.get_by_label("Victory conditions").fill("Hold the town.")

    with page.expect_download() as download:
        designer.save_as("Twins", "Export")
    given = tomllib.loads(download.value.path().read_text(encoding="utf-8"))
    first, second = given["map"]["boards"]
    assert (given["judged"], given["map"]["terrain"]) == ("Hold the town.", {"town": "B-A1"})
    assert (first["prefix"], second["prefix"], second["turned"]) == ("A", "B", True)
    assert first["map"] == second["map"] and first["map"]["hexsides"] == {"cliff": "A-C3/A-C4"}
    assert first["map"]["picture"]["anchors"] == {
        "A-A1": pytest.approx([20, 20], abs=1),
        "A-J8": pytest.approx([480, 380], abs=1),
    }

    page.goto(f"{player.address}/editor")
    page.get_by_label("Import a scenario").set_input_files(download.value.path())
    expect(page.locator("h1")).to_have_text("Twins")
    expect(page.locator(".tracing image")).to_have_count(2)
