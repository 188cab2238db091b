"""The user's own figures: `hexside figures`, and all that must then use them and say so."""

import json
import re
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from support import MELEE, random_actions

import hexside
from hexside import catalog, drawing
from hexside.catalog.figures import Sheet
from hexside.files.maps import build_map
from hexside.reports.after_action import after_action_html
from hexside.reports.charts import charts_of
from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.store import Store
from hexside.workshop.cupboard import Cupboard

GRENADIER = "panzer-grenadier"
SHEET = """Panzer Grenadier
Nation,Unit id,Direct fire
German,inf,11-3/6-2

Terrain,Foot,Motorized,Mechanized,Direct fire
Orchard,3,P,4,-1

Attack,Case,Modifier
Direct fire,Every firer adjacent,+3
"""
SAID = "The unit values and the charts are from box.csv."
CASE = """
map = { terrain = { orchard = "0504" } }
orders = ["fire inf-1 at 0504"]
[pieces]
inf-1 = { side = "german", hex = "0503" }
inf-2 = { side = "soviet", hex = "0504" }
"""


@pytest.fixture
def cupboard(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXSIDE_DATA_DIR", str(tmp_path / "data"))
    return Cupboard()


def give(cupboard, text=SHEET):
    delivery = cupboard.figures.unpack([Sheet(text.encode(), "box.csv")])
    cupboard.figures.keep(delivery)
    return delivery


@pytest.fixture
def client(cupboard):
    give(cupboard)
    with closing(Store(cupboard.folder)) as store:
        yield TestClient(create_app(Club(store)), base_url="http://127.0.0.1:8144")


def test_export_type_over_import_and_go_back(hexside_command, cupboard, tmp_path):
    def differences():
        return hexside_command("figures", "show", GRENADIER, "--json")[0]["differences"]

    hexside_command("figures", "export", GRENADIER, "a.csv")
    assert "is there already" in hexside_command("figures", "export", GRENADIER, "a.csv", status=2)
    assert "in use already" in hexside_command("figures", "import", "a.csv")
    assert not cupboard.figures.has_own(GRENADIER)
    sheet = tmp_path / "a.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"machine-gun,9-5/5-5", b"machine-gun,10-5/6-5"))
    change = "Units, German hmg (Direct fire: 9-5/5-5 → 10-5/6-5)"
    assert change in hexside_command("figures", "import", "a.csv")
    sheet.write_bytes(sheet.read_bytes().replace(b"10-5/6-5", b"ten"))
    assert "a.csv: E5: Direct fire" in hexside_command("figures", "import", "a.csv", status=2)
    assert differences() == [change]
    kept = re.search("kept in (.*)", hexside_command("figures", "reset", GRENADIER))[1]
    assert differences() == []
    hexside_command("figures", "import", kept)
    assert differences() == [change]


def test_a_sheet_is_laid_over_the_last_and_each_game_has_its_own(cupboard):
    for text in ("PanzerBlitz\nTerrain,Die\nWoods,2", "PanzerBlitz\nCase,Modifier\nOverrun,-3"):
        give(cupboard, text)
    blitz, leader = (cupboard.open_box(name).documents["charts"] for name in (MELEE, "1940-24"))
    assert (blitz["terrain"]["woods"]["die"], blitz["modifiers"]["overrun"]) == (2, -3)
    assert (leader["terrain"]["woods"]["die"], leader["modifiers"]["overrun"]) == (1, -2)


def test_a_warning_names_the_scenarios_that_the_figures_spoil(cupboard):
    warnings = give(cupboard, "Panzer Grenadier\nTerrain,Foot\nWoods,P\nTown,P\nField,P").warnings
    assert warnings and all("cannot be played: " in warning for warning in warnings)


def test_a_new_terrain_and_a_changed_modifier_count_in_a_shot(hexside_command, cupboard, tmp_path):
    give(cupboard)
    (tmp_path / "case.toml").write_text(CASE, encoding="utf-8")
    told = hexside_command("odds", "case.toml")
    # From the 11 column, three to the right and one to the left.
    assert all(
        part in told for part in (SAID, "-1 target in orchard", "+3 every firer adjacent", "column 22")
    )


def test_a_new_terrain_costs_what_the_sheet_says_and_is_in_the_key(hexside_command, cupboard, tmp_path):
    give(cupboard, "Panzer Leader\nTerrain,Foot,Vehicle,Truck,Die\nOlive grove,1,3,P,+1")
    case = """
    system = "panzer-leader"
    map = { terrain = { olive-grove = "0504" } }
    pieces = { truck-1 = { side = "german", hex = "0503" }, s35-1 = { side = "french", hex = "1217" } }
    orders = [{ order = "move truck-1 to 0504", refused = "PL 6.1" }]
    """
    (tmp_path / "case.toml").write_text(case, encoding="utf-8")
    assert "The charts are from box.csv." in hexside_command("referee", "case.toml")
    map_ = build_map({"columns": 2, "rows": 2, "terrain": {"olive-grove": "0101"}}, "map")
    assert ">olive grove<" in drawing.map_svg(map_) and ">Olive grove<" in drawing.legend_svg(map_, [])


def test_the_mines_odds_are_told_as_the_chart_has_them(cupboard):
    give(cupboard, 'PanzerBlitz\nFigure,Value\n"Mines: their odds, to 1",3')
    game = hexside.new_game(cupboard.open_box(MELEE), seed=1)
    while not game.core.turn:
        game.apply(game.pending.actions[0])
    mines = [marker["title"] for marker in game.view("german")["markers"] if marker["kind"] == "minefield"]
    assert mines and all(title.endswith("at 3-1") for title in mines)


def test_a_record_keeps_its_figures(cupboard, tmp_path):
    give(cupboard)
    game = hexside.new_game(cupboard.open_box("first-contact"), seed=1)
    for action in islice(random_actions(game, 1), 30):
        game.apply(action)
    game.save(tmp_path / "game.json")
    cupboard.figures.put_aside(catalog.SYSTEMS[GRENADIER])
    loaded = hexside.load(tmp_path / "game.json")
    assert loaded.digest() == game.digest() and '"11-3"' in json.dumps(loaded.view("german"))
    assert SAID in after_action_html(loaded)


def test_the_lab_says_so_and_does_not_reuse_games_with_other_figures(hexside_command, cupboard):
    words = ("simulate", "first-contact", "--games", 1, "--workers", 1, "--players", "random,idle", "--json")
    ours = hexside_command(*words)
    give(cupboard, "Panzer Grenadier\nNation,Unit id,Movement\nGerman,inf,6\n\nTerrain,Foot\nClear,2")
    theirs = hexside_command(*words)
    assert SAID in theirs["verdict"] and theirs["digest"] != ours["digest"]
    assert charts_of(cupboard.open_box("first-contact")).own == "box.csv"


def test_the_pages_use_them_and_say_so(client):
    for page in ("first-contact", "first-contact/card", f"quick-{GRENADIER}-1941-small-1"):
        text = client.get(f"/scenarios/{page}").text
        assert SAID in text and ">11-3<" in text
    charts = client.get(f"/charts/{GRENADIER}").text
    assert "from box.csv" in charts and "Orchard" in charts
    assert "use other figures" in client.get(f"/rules/{GRENADIER}").text
    assert "box.csv" not in client.get("/charts/panzerblitz").text
    link = client.post("/api/games", json={"scenario": "first-contact", "mode": "solo"}).json()["link"]
    setting = client.get(f"/api/seats/{link.partition('#')[2].split(',')[0]}/setting").json()
    assert {"title": "Figures", "text": SAID} in setting["briefings"]


def test_the_calculator_uses_them_and_says_so(client):
    assert client.get(f"/api/calculator/{GRENADIER}").json()["whose"] == {"own": True, "text": SAID}
    question = {"attack": "direct", "attacker": "german", "defender": "soviet"}
    question |= {"firers": [{"type": "inf"}], "targets": [{"type": "inf"}]}
    question["values"] = {"range": 1, "terrain": "orchard"}
    chart = client.post(f"/api/calculator/{GRENADIER}", json=question).json()["forecasts"][0]["chart"]
    assert [chart["columns"][column] for column in chart["marked"]] == ["22"]


def test_the_page_shows_a_long_list_of_units(client):
    rows = "".join(f"German,Unit {n},infantry,5-3,3\n" for n in range(250))
    sheet = f"Nation,Name,Class,Direct fire,Movement\n{rows}"
    german = client.post(f"/api/figures/{GRENADIER}?name=long.csv", content=sheet).json()["armies"][0]
    assert [c["label"].split(",")[0] for c in german["counters"] if c["new"]] == [
        f"Unit {n}" for n in range(250)
    ]


@pytest.mark.parametrize("text", ["nations = [", "nations = 3"])
def test_spoilt_figures_are_named_and_can_be_put_aside(client, cupboard, text):
    file = cupboard.figures.folder / f"{GRENADIER}-units.toml"
    file.write_text(text, encoding="utf-8")
    assert str(file) in client.get(f"/api/figures/{GRENADIER}").json()["problems"][0]
    assert str(file) in client.get(f"/api/calculator/{GRENADIER}").json()["reason"]
    assert str(file) in client.get("/scenarios/first-contact").text
    kept = client.delete(f"/api/figures/{GRENADIER}").json()["kept"]
    assert Path(kept[0]).read_text(encoding="utf-8") == text
    assert not client.get(f"/api/figures/{GRENADIER}").json()["own"]


def test_a_scenario_that_names_a_sheet_keeps_it(cupboard, tmp_path):
    give(cupboard)
    (tmp_path / "own.csv").write_text("Nation,Unit id,Movement\nGerman,inf,5\n", encoding="utf-8")
    text = (catalog.LIBRARY / "scenarios" / "first-contact.toml").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(f'units = "own.csv"\n{text}', encoding="utf-8")
    box = cupboard.open_box(tmp_path / "mine.toml")
    infantry = box.documents["units"]["nations"]["german"]["units"]["inf"]
    assert (infantry["movement"], infantry["direct"]) == (5, "5-3/3-2")
    assert (
        catalog.card(box)["figures"]["text"]
        == "The unit values are from own.csv. The charts are from box.csv."
    )
