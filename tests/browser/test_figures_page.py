"""The Figures page."""

import openpyxl
from browser.test_access import faults
from playwright.sync_api import expect


def test_take_the_workbook_type_over_it_bring_it_back_and_go_back(player, tmp_path):
    page, file = player.page, tmp_path / "my box.xlsx"
    page.goto(f"{player.address}/figures")
    page.get_by_role("link", name="PanzerBlitz").click()
    expect(page.locator("#whose")).to_contain_text("reconstructions")
    with page.expect_download() as download:
        page.get_by_role("link", name="Excel workbook").click()
    download.value.save_as(file)
    book = openpyxl.load_workbook(file)
    name, attack = book["Units"]["C5"], book["Units"]["D5"]
    assert (name.value, attack.value) == ("Pz IVh", 14)

    name.value, attack.value = "<b>Pz</b>", "lots"
    book.save(file)
    page.get_by_label("Choose your sheet").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("my box.xlsx: Units!D5: Attack: 'lots' should be")
    assert "400" in player.errors.pop()

    attack.value = 17
    book.save(file)
    page.get_by_label("Choose your sheet").set_input_files(file)
    expect(page.locator("#delivery .changed")).to_have_text(["Pz IVh → <b>Pz</b>", "14 → 17"])
    expect(page.locator("#delivery .army svg")).to_have_count(2)
    assert faults(page, "#delivery") == []
    assert not page.request.get(f"{player.address}/api/figures/panzerblitz").json()["own"]
    page.get_by_role("button", name="Use these figures").click()
    expect(page.locator("#whose")).to_contain_text("The unit values are from my box.xlsx.")

    page.goto(f"{player.address}/calculator?system=panzerblitz")
    expect(page.get_by_text("from my box.xlsx")).to_be_visible()
    page.get_by_role("link", name="Figures").click()
    page.get_by_role("button", name="Go back to Hexside's").click()
    expect(page.get_by_role("status")).to_contain_text("Yours are kept in")
    expect(page.locator(".differences:visible")).to_have_count(0)
