"""Unit lists and charts as spreadsheets."""

import datetime
import io
import re
from pathlib import Path

import openpyxl
import pytest
from spreadsheets import DAMAGES, accepted, csv_of, parts_of, rows_of, template, workbook, zipped

from hexside import BadInput, catalog
from hexside.catalog.figures import Sheet, changes_between, our_figures, sheet_bytes
from hexside.files.sheets.books import read_book
from hexside.files.sheets.reading import read_sheet
from hexside.systems.panzer_grenadier.schema import charts as grenadier_charts
from hexside.systems.panzer_grenadier.schema import units as grenadier_units
from hexside.systems.panzer_leader.schema import charts, units

GRENADIER, LEADER = "panzer-grenadier", "panzer-leader"


def read(raw, system=GRENADIER):
    game = catalog.SYSTEMS[system]
    sheet = Sheet(raw.encode() if isinstance(raw, str) else raw, "mine", game)
    return sheet.over(our_figures(game)).documents


def refusal(raw, system=GRENADIER):
    with pytest.raises(BadInput) as caught:
        read(raw, system)
    return str(caught.value)


def german(figures, id_):
    return figures["units"]["nations"]["german"]["units"][id_]


def emptied(figures):
    """Nothing is left that a sheet gives, so all must come from it."""
    charts = {key: value for key, value in figures["charts"].items() if key in ("kind", "version", "system")}
    features = {name: type(row)() for name, row in figures["charts"]["features"].items()}
    return {
        "units": figures["units"] | {"nations": {}},
        "charts": charts | {"terrain": {}, "features": features},
    }


def meaning(system, figures):
    """With the defaults filled in, and the spacing and spelling of the file taken out."""
    modules = (grenadier_units, grenadier_charts) if system == GRENADIER else (units, charts)
    files = modules[0].UnitFile(**figures["units"]), modules[1].ChartFile(**figures["charts"])
    return [_unspaced(file.model_dump()) for file in files]


def _unspaced(value):
    if isinstance(value, dict):
        return {key: _unspaced(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_unspaced(each) for each in value]
    return value.split() if isinstance(value, str) else value


@pytest.mark.parametrize("ending", [".xlsx", ".csv"])
@pytest.mark.parametrize("id_", catalog.SYSTEMS)
def test_our_figures_survive_export_and_import(id_, ending):
    system, raw = catalog.SYSTEMS[id_], template(id_, ending)
    ours, sheet = our_figures(system), Sheet(raw, "mine")
    reading = sheet.over(ours)
    assert (sheet.system, reading.documents, reading.notes) == (system, ours, [])
    rebuilt = read_sheet(read_book(raw, "mine", ()), "mine", system.sheets, emptied(ours), system.summarize)
    assert meaning(id_, rebuilt.documents) == meaning(id_, ours)


UNITS = """Nation,Unit id,Name,Class,Direct fire,Anti-tank,Armour,Movement
German,inf,Jäger,infantry,6-3/4-2,,,4
German,at37,37mm,gun,2-4,3-5,,0
"""
TERRAIN = """Terrain,Foot,Motorized,Mechanized,Direct fire
Woods,1½,P,4,-1
Orchard,1,½,2,
"""
SAVED = {
    "clean": str.encode,
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "a sep line": lambda text: f"sep=;\n{text.replace(',', ';')}".encode(),
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "Unicode text": lambda text: text.replace(",", "\t").encode("utf-16"),
    "a title": lambda text: f"My counters,,,\nTyped in 2024,from the box\n\n{text}".encode(),
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n").encode(),
    "an empty column": lambda text: re.sub("(?m)^", ",", text).encode(),
    "capitals": lambda text: text.upper().replace("JÄGER", "Jäger").replace("37MM", "37mm").encode(),
    "stray spaces": lambda text: text.replace(",", " ,\u00a0").replace("6-3/", "6 - 3 / ").encode(),
    "long dashes": lambda text: text.replace("-", "–").encode(),
    "dashes for nothing": lambda text: re.sub(",(?=[,\n])", ",-", text).encode(),
    "fractions": lambda text: text.replace("1½", "1 1/2").replace("½", "1/2").encode(),
    "decimal commas": lambda text: text.replace(",", ";").replace("1½", "1,5").replace("½", "0,5").encode(),
    "notes": lambda text: text.replace("\n", ",Notes\n", 1).replace("4\n", "4,see 5.1\n").encode(),
    "a workbook": lambda text: workbook(rows_of(text.encode())),
    "all in one column": lambda text: workbook([[line] for line in text.splitlines()]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_is_read_however_it_is_saved(how):
    figures = read(SAVED[how](UNITS))
    assert german(figures, "inf") == {
        "name": "Jäger",
        "class": "infantry",
        "direct": "6-3/4-2",
        "movement": 4,
    }
    assert [german(figures, "at37")[key] for key in ("direct", "anti_tank")] == ["2-4", "3-5"]
    assert german(figures, "hmg")["direct"] == "9-5/5-5"
    terrain = read(SAVED[how](TERRAIN))["charts"]["terrain"]
    assert [terrain["woods"][key] for key in ("costs", "direct", "assault")] == [["3/2", "P", 4], -1, -1]
    assert terrain["orchard"] == {"costs": [1, "1/2", 2]}


@pytest.mark.parametrize(("name", "encoding"), [("Ułan żelazny", "cp1250"), ("Стрелки", "cp1251")])
def test_a_code_page_is_that_of_the_computer_and_is_doubted(monkeypatch, name, encoding):
    game, raw = catalog.SYSTEMS[GRENADIER], f"Nation;Unit id;Name\nGerman;inf;{name}\n".encode(encoding)
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")
    (doubt,) = Sheet(raw, "mine", game).over(our_figures(game)).notes
    assert doubt.startswith("C2: is read as") and "CSV UTF-8" in doubt
    monkeypatch.setattr("locale.getencoding", lambda: encoding)
    assert german(read(raw), "inf")["name"] == name


def test_what_panzer_leader_prints_on_a_counter():
    figures = read(
        "nation,name,att,class,range,defense,move,target,moves,flags,symbol\n"
        "german,Big Gun,20,( h ),32,2,-,soft,gun,if,artillery\n"
        ',Jäger,3,i,2 *,8,1,S,Foot,"ca, qm",infantry\n'
        ",Cart,–,c,–,1,3,s,truck,,wagon\n",
        LEADER,
    )
    keys = ("attack", "weapon", "range", "movement")
    assert [[german(figures, id_)[key] for key in keys] for id_ in ("big-gun", "jager", "cart")] == [
        [20, "(H)", 32, 0],
        [3, "I", "2*", 1],
        [0, "C", 0, 3],
    ]
    assert german(figures, "jager")["flags"] == "CA QM"


def with_fire(value, shown_as="d-mmm"):
    return workbook([["Nation", "Unit id", "Direct fire"], ["German", "at37", value]], {"C2": shown_as})


def test_a_date_is_recovered_only_if_that_is_certain():
    assert german(read(with_fire(datetime.date(2024, 4, 4))), "at37")["direct"] == "4-4"
    assert german(read("Nation,Unit id,Direct fire\nGerman,at37,04-Apr\n"), "at37")["direct"] == "4-4"
    told = refusal(with_fire(datetime.date(2024, 5, 3)))
    assert "Sheet!C2: Direct fire: Excel has turned it into a date" in told and "5-3 or 3-5" in told
    for shown in ("03-May", "3. Mai", "5/3/2024", "2024-05-03", "45415"):
        assert "C2: Direct fire: Excel has turned" in refusal(
            f"Nation,Unit id,Direct fire\nGerman,at37,{shown}"
        )


def test_a_half_and_the_odds_are_recovered_from_dates():
    half = workbook([["Terrain", "Foot"], ["Woods", datetime.date(2024, 1, 2)]], {"B2": "d-mmm"})
    assert read(half)["charts"]["terrain"]["woods"]["costs"] == ["1/2", 5, 4]
    odds = ["04-Jan", "03-Jan", "02-Jan", "01-Jan", "01-Feb", "01-Mar", "01-Apr"]
    rows = [["Combat results: die", *odds], *([roll, *"---DDXX"] for roll in range(-2, 8))]
    assert read(csv_of(rows), LEADER)["charts"]["results"]["7"].split() == [*"---DDXX"]


def test_an_id_is_found_without_its_zeros():
    game = catalog.SYSTEMS[GRENADIER]
    figures = read("Nation,Unit id,Name,Class,Direct fire,Movement\nGerman,0603,A,infantry,5-3,3\n")
    figures = Sheet(workbook([["Nation", "Unit id", "Movement"], ["German", 603, 5]]), "b", game).over(
        figures
    )
    assert german(figures.documents, "0603")["movement"] == 5
    assert "603" not in figures.documents["units"]["nations"]["german"]["units"]


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        (UNITS.replace("Movement", "Movment"), "H1: .*did you mean 'Movement'"),
        (UNITS.replace("German,inf", "Germen,inf"), "A2: .*did you mean 'german'"),
        (UNITS.replace("at37", "inf"), "B3: 'German inf' is given in B2 too"),
        (UNITS.replace(",4\n", ",\n"), "H2: Movement: is empty"),
        (UNITS.replace(",4\n", ",41\n"), "H2: Movement: must be 40 or less"),
        (UNITS.replace(",4\n", ",4,3\n"), "I2: '3' stands under no heading"),
        (UNITS.replace("6-3/4-2", "6/3").replace("gun", "gnu"), "E2: Direct fire: .*D3: Class: .*'gun'"),
        (UNITS.replace("Jäger", '"Jäger'), "row 2: a quote"),
        (TERRAIN.replace("1½", "1.4"), "B2: Foot: '1.4' should be a cost"),
        ("Assault: die,1,3\n1,M,M\n2,M,1\n", "A1: Assault: has no row for 3, 4, 5 and 6"),
        ("PanzerBlitz: Units\n" + UNITS, "A1: it is for PanzerBlitz, not Panzer Grenadier"),
        ('"Hexside figures, format 2"\n' + UNITS, "needs a newer Hexside"),
        ("eggs,12\nmilk,1\n", "no row of headings"),
        ("", "is empty"),
        (b"\xd0\xcf\x11\xe0 and so on", "old format"),
        (workbook([["Terrain", "Foot"], ["Woods", "=1+1"]]), "B2: is a formula that was saved without"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_refusal_names_the_cell_and_the_cause(sheet, told):
    assert re.search(f"mine: .*{told}", refusal(sheet), re.DOTALL)


def test_a_name_is_never_written_as_a_formula():
    game, figures = catalog.SYSTEMS[GRENADIER], read("Nation,Unit id,Name\nGerman,inf,=1+1\n")
    as_csv, as_book = (sheet_bytes(game, figures, ending) for ending in (".csv", ".xlsx"))
    assert ["German", "inf", "'=1+1"] in [row[:3] for row in rows_of(as_csv)]
    cell = openpyxl.load_workbook(io.BytesIO(as_book))["Units"]["C5"]
    assert (cell.value, cell.data_type, cell.number_format) == ("=1+1", "s", "@")
    assert german(read(as_csv), "inf")["name"] == german(read(as_book), "inf")["name"] == "=1+1"


def with_first_tab(content):
    return zipped(parts_of(workbook([["a"]])) | {"xl/worksheets/sheet1.xml": content})


def in_tab(rows):
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return with_first_tab(f'<worksheet xmlns="{space}"><sheetData>{rows}</sheetData></worksheet>')


PAST_THE_LIMITS = {
    "size": (lambda: b"a" * 5_300_000, "limit of 5 MB"),
    "cells": (lambda: (b"1," * 100 + b"\n") * 4000, "limit of 50,000 filled cells"),
    "rows": (lambda: b"\n" * 6000 + b"a,b", "A6001: lies beyond the limit"),
    "columns": (lambda: b"," * 1_000_000 + b"a", "lies beyond the limit"),
    "a cell": (lambda: b'"' + b"a" * 1_000_000 + b'"', "far too long"),
    "a zip bomb": (lambda: with_first_tab(b" " * 30_000_000), "unpacks to more than the limit"),
    "tags": (lambda: in_tab("<row/>" * 500_000), "too many cells"),
    "entities": (lambda: with_first_tab('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "XML entities"),
    "nesting": (lambda: in_tab("<a>" * 20_000 + "</a>" * 20_000), "is empty|is damaged"),
    "far apart": (lambda: in_tab('<row><c r="XFD1"/></row>' * 300), "too far apart"),
}


@pytest.mark.parametrize("limit", PAST_THE_LIMITS)
def test_a_sheet_past_a_limit_is_refused(limit):
    make, message = PAST_THE_LIMITS[limit]
    assert re.search(message, refusal(make()))


@pytest.mark.parametrize("kind", DAMAGES)
def test_a_damaged_sheet_is_refused_clearly_or_is_still_sound(kind):
    assert not all([accepted(kind, seed) for seed in range(4)])  # noqa: C419 (try every one)


def test_the_manuals_sheet():
    page = (Path(__file__).parents[2] / "docs" / "figures.md").read_text(encoding="utf-8")
    figures = read(re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1])
    assert german(figures, "inf")["direct"] == "6-3/4-2"
    assert figures["charts"]["terrain"]["orchard"] == {"costs": ["3/2", 3, 2], "screen": 0.5, "direct": -1}


def test_a_combat_table_may_have_other_columns():
    game = catalog.SYSTEMS[GRENADIER]
    figures = read("Assault: die,0-4,5+\n" + "".join(f"{roll},M,1\n" for roll in range(1, 7)))
    assault = figures["charts"]["assault"]
    assert (assault["columns"], assault["rows"][0].split()) == ([0, 5], ["M", "1"])
    assert changes_between(game, our_figures(game), figures)[0].lines[-1].endswith("30+: 3 → –)")
