"""A player writes a house rule in the form, keeps it, and takes it to the table and the lab."""

import tomllib

from playwright.sync_api import expect

SAID = (
    "When a machine gun fires at a range of 2 or less and rolls a natural 11 or more, the firer is disrupted."
)


def test_a_rule_is_written_mended_saved_changed_played_and_deleted(player, server):
    page, kept = player.page, server.folder / "rules" / "hot-b-barrels.toml"
    page.goto(player.address)
    page.get_by_role("link", name="House rules").click()
    card, save = page.get_by_role("complementary"), page.get_by_role("button", name="Save")
    expect(card).to_contain_text("When a unit fires, the attack gets +1 column")

    page.get_by_label("Disruption").check()
    page.get_by_label("the firer").check()
    for condition in ("Firer's class", "Range", "Roll"):
        page.get_by_label("Add a condition").select_option(label=condition)
    page.get_by_label("machine gun").check()
    page.get_by_label("Range, to").fill("2")
    page.get_by_label("Roll, from").fill("13")
    expect(page.get_by_role("group", name="Roll", exact=True)).to_contain_text("the roll is from 2 to 12")
    save.click()
    expect(page.get_by_text("The name is missing")).to_be_visible()
    assert not kept.parent.exists()

    page.get_by_label("Roll, from").fill("11")
    page.get_by_label("Name").fill("Hot <b> barrels")
    expect(card).to_contain_text(SAID)
    save.click()
    expect(card).to_contain_text("Saved")
    assert tomllib.loads(kept.read_text(encoding="utf-8"))["clauses"] == [
        {
            "when": "shot",
            "firer": {"class": ["machine-gun"]},
            "range": "..2",
            "roll": "11..",
            "then": "disruption",
            "on": "firer",
        }
    ]

    kept.write_text("# From the club night.\n" + kept.read_text(encoding="utf-8"), encoding="utf-8")
    page.reload()
    expect(card).to_contain_text(SAID)
    expect(page.get_by_role("navigation", name="Your rules")).to_contain_text("Hot <b> barrels")
    page.get_by_label("Step loss").check()
    expect(page.get_by_role("link", name="Play it")).to_be_hidden()
    save.click()
    expect(card).to_contain_text("Saved")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    text = download.value.path().read_text(encoding="utf-8")
    assert text.startswith("# From the club night.\n") and 'then = "step-loss"' in text

    page.get_by_label("Try it in").select_option(label="First Contact")
    page.get_by_role("link", name="Measure it in the lab").click()
    expect(page.get_by_label("What does a rule do?")).to_be_checked()
    expect(page.locator("[name=rules][value=hot-b-barrels]")).to_be_checked()
    page.go_back()
    page.get_by_role("link", name="Play it").click()
    expect(page.locator("[name=rules][value=hot-b-barrels]")).to_be_checked()
    expect(page.get_by_role("main")).to_contain_text("the firer loses a step")

    page.go_back()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert not kept.exists()
