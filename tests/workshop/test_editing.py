"""From a scenario's file to the editor's draft, and back."""

import re
import shutil
from base64 import b64encode
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from damage import damaged_text
from PIL import Image
from support import DATA, SCENARIOS

import hexside
from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.files.maps import build_map
from hexside.workshop.cupboard import Cupboard
from hexside.workshop.editing import regridding
from hexside.workshop.editing.form import form_of
from hexside.workshop.editing.manuscript import Manuscript, free_path
from hexside.workshop.editing.parcels import exported, imported
from hexside.workshop.editing.regridding import Laid
from hexside.workshop.editing.reviewing import review

ANNOTATED = (DATA / "annotated.toml").read_text(encoding="utf-8")


@pytest.fixture
def cupboard(tmp_path):
    return Cupboard(tmp_path / "data")


@pytest.fixture
def farm(tmp_path):
    (tmp_path / "farm.toml").write_text(ANNOTATED, encoding="utf-8")
    return Manuscript.at(tmp_path / "farm.toml")


def comments(text):
    return re.findall("#.*", text)


def saved(script, draft, **how):
    script.save(draft, script.path, **how)
    return Manuscript.at(script.path)


def picture(colour):
    raw = BytesIO()
    Image.new("RGB", (40, 30), colour).save(raw, "PNG")
    return f"data:image/png;base64,{b64encode(raw.getvalue()).decode()}"


@pytest.mark.parametrize("id_", SCENARIOS)
def test_a_shipped_scenario_survives_saving_and_export_and_import(id_, tmp_path, cupboard):
    ours = Manuscript.at(catalog.LIBRARY / "scenarios" / f"{id_}.toml")
    draft, copy, afresh = ours.draft(), tmp_path / f"{id_}.toml", tmp_path / "afresh.toml"
    ours.save(draft, copy)
    assert copy.read_text(encoding="utf-8") == ours.text

    Manuscript(afresh).save(draft, afresh)  # with no old text to lean on
    assert Manuscript.at(afresh).draft() == draft

    text = exported(ours, cupboard)
    assert comments(text) == comments(ours.text + ours.map_file.text)
    original, given = catalog.open_box(id_), catalog.open_box(imported(text.encode(), "x.toml", cupboard, []))
    assert given.documents == original.documents | {
        "scenario": original.documents["scenario"] | {"map": original.documents["map"]}
    }


@pytest.mark.parametrize("system", catalog.SYSTEMS)
def test_the_form_has_every_key_of_the_file(system):
    def lacking(field):
        own = set(field.schema.model_fields) - set(field.by_key) if field.schema else set()
        return own.union(*map(lacking, field.fields))

    not_in_blitz = {"bridges", "aircraft", "most_aircraft", "naval", "sinks_on", "sea", "until"}
    assert lacking(form_of(system)) == (not_in_blitz if system == "panzerblitz" else set())


def test_a_draft_has_its_hexes_and_pieces_spelt_out(farm):
    draft = farm.draft()
    assert draft["night"] == [1, 2]
    assert draft["map"]["terrain"] == {"town": ["0603", "0604"], "woods": ["0302", "0303", "0402", "0403"]}
    assert draft["sides"][0]["groups"][0]["pieces"] == [{"type": "inf", "count": 3}, {"type": "lt"}]


def test_only_what_has_changed_is_written_again(farm):
    draft = farm.draft()
    draft["turns"], draft["night"] = 7, [1, 2, 3, 7]
    draft["map"]["terrain"]["woods"].append("0101")
    draft["sides"][0]["groups"][0]["pieces"][0]["count"] = 4
    draft["sides"][1]["groups"][0]["zone"].append("0601")
    expected = (
        ANNOTATED.replace("turns = 6", "turns = 7")
        .replace("[[1, 2]]", "[[1, 3], [7, 7]]")
        .replace('"0302..0403"', '["0302..0403", "0101"]')
        .replace('"3 inf"', '"4 inf"')
        .replace('"0701..0806"]', '"0701..0806", "0601"]')
    )
    assert saved(farm, draft).text == expected


def test_comments_move_with_their_tables_and_go_with_them(farm):
    draft = farm.draft()
    draft["sides"][0]["groups"].reverse()
    text = (script := saved(farm, draft)).text
    assert re.search(r'(?s)# Second wave\n\S+\nname = "Reserve".*# First wave\n\S+\nname = "Rifles"', text)
    del draft["sides"][0]["groups"][0]
    gone = set(comments(ANNOTATED)) - set(comments(saved(script, draft).text))
    assert gone == {"# Second wave", "# or later"}


def test_a_place_that_changes_takes_nothing_else_with_it(farm):
    draft = farm.draft()
    draft["map"]["places"] = {"Manor": ["0603", "0604", "0605"]}
    again = saved(farm, draft)
    assert again.draft() == draft
    assert comments(again.text) == comments(ANNOTATED)


ADDITIONS = [
    lambda d: d.update(summary='A "long" story.\n' * 20),
    lambda d: d.setdefault("reminders", []).append({"text": "Fog", "turns": [0, 2]}),
    lambda d: d["map"].setdefault("rivers", []).append({"path": ["0501", "0502"]}),
    lambda d: d["map"].setdefault("roads", []).append({"path": ["0701", "0702"]}),
    lambda d: d["map"].update(levels={"1": ["0505"]}),
    lambda d: d["map"]["terrain"].update(swamp=["0106"]),
    lambda d: d["sides"][0].update(minefields={"zone": ["0505"], "strengths": [1, 0]}),
    lambda d: d["sides"][0]["groups"][0]["pieces"].insert(0, {"type": "hmg", "morale": "9/8"}),
    lambda d: d["sides"][0]["groups"].append({"pieces": [], "zone": []}),
    lambda d: d["sides"][1]["groups"].append({"pieces": [{"type": "hmg"}], "zone": ["0801"]}),
    lambda d: d["sides"][1].update(aircraft=[{"type": "any"}, {"type": "any", "arrives": 3}]),
    lambda d: d["sides"].reverse(),
    lambda d: d["objectives"].update(toll={"kind": "losses", "side": "soviet", "at_least": 3}),
    lambda d: d["verdicts"].insert(0, {"winner": "draw", "unmet": ["farm"]}),
]


@pytest.mark.parametrize("seed", range(8))
def test_additions_in_any_order_lose_no_comment_and_leave_none_adrift(farm, seed):
    script, draft = farm, farm.draft()
    for add in Random(seed).sample(ADDITIONS, 6):
        add(draft)
        script = saved(script, draft)
        assert script.draft() == draft
    assert sorted(comments(script.text)) == sorted(comments(ANNOTATED))
    assert "# The attacker\n[[sides]]" in script.text


def test_a_file_from_notepad_keeps_its_line_ends_and_what_is_not_understood(farm):
    typed = ANNOTATED.replace("turns = 6", "turns = 6\nwether = “rain”").replace("west edge", "0101 0199")
    farm.path.write_bytes(typed.replace("\n", "\r\n").encode("cp1252"))
    script = Manuscript.at(farm.path)
    draft = script.draft()
    assert (draft["wether"], draft["sides"][0]["groups"][0]["zone"]) == ("rain", ["0101", "0199"])
    text = saved(script, draft | {"title": "Forêt"}).path.read_bytes().decode()
    assert "Forêt" in text and 'wether = "rain"' in text and '"0101 0199"' in text
    assert text.count("\n") == text.count("\r\n")


def test_a_damaged_file_is_refused_or_else_saved_as_it_is(tmp_path, cupboard):
    opened = 0
    for seed in range(40):
        script = Manuscript(tmp_path / f"{seed}.toml", damaged_text(ANNOTATED, Random(seed)))
        draft = None
        with suppress(BadInput):
            draft = script.draft()
        if draft:
            opened += 1
            review(draft, script.path, cupboard)
            assert saved(script, draft | {"title": "x"}).draft() == draft | {"title": "x"}, seed
    assert opened >= 10


@pytest.fixture
def joined(tmp_path):
    """Its map is a file, which names two more."""
    for name in ("board-a.toml", "board-b.toml"):
        shutil.copy(DATA / name, tmp_path)
    (tmp_path / "field.toml").write_text(
        '# Mine\nboards = ["board-a.toml", "board-b.toml"]\n', encoding="utf-8"
    )
    (tmp_path / "fight.toml").write_text('system = "panzer-leader"\nmap = "field.toml"\n', encoding="utf-8")
    return Manuscript.at(tmp_path / "fight.toml")


@pytest.mark.parametrize("to_map_file", [False, True])
def test_a_changed_map_goes_where_the_user_says(joined, to_map_file):
    draft, before = joined.draft(), joined.map_file.text
    draft["map"]["terrain"] = {"swamp": ["A-B2"]}
    again = saved(joined, draft, to_map_file=to_map_file)
    assert again.draft() == draft
    map_text = joined.map_file.path.read_text(encoding="utf-8")
    changed, other = (map_text, again.text) if to_map_file else (again.text, map_text)
    assert before in changed and 'swamp = "A-B2"' in changed
    assert other == (joined.text if to_map_file else before)


def test_an_export_needs_no_other_file_and_an_import_may_name_none(joined, cupboard):
    given = Manuscript.at(imported(exported(joined, cupboard).encode(), "C:\\In\\Fight 2.toml", cupboard, []))
    assert given.path == cupboard.scenario_folder / "fight-2.toml"
    boards = [[board["map"] for board in each.draft()["map"]["boards"]] for each in (given, joined)]
    assert boards[0] == boards[1]
    with pytest.raises(BadInput, match=r"fight.toml: map: is the file 'field.toml', which did not come"):
        imported(joined.text.encode(), "fight.toml", cupboard, [])


@pytest.mark.parametrize("use", ["play", "trace"])
def test_a_picture_lies_beside_the_file_and_is_given_away_if_it_is_played_on(farm, cupboard, use):
    draft = farm.draft()
    draft["map"]["picture"] = {
        "data": picture("red"),
        "use": use,
        "anchors": {"0101": [2, 3], "0806": [37, 28]},
    }
    script = saved(farm, draft)
    assert "base64" not in script.text and script.draft() == draft
    assert saved(script, script.draft()).text == script.text
    given = imported(exported(script, cupboard).encode(), "farm.toml", cupboard, [])
    assert [each.data for each in catalog.scenario(given).map.pictures] == [picture("red")] * (use == "play")


def test_an_export_carries_the_house_rule_that_it_only_names(farm, cupboard, tmp_path):
    cupboard.rule_folder.mkdir(parents=True)
    rule = 'system = "panzer-grenadier"\nid = "jam"\ntitle = "Jam"\n[[clauses]]\nwhen = "shot"\nroll = 12\n'
    (cupboard.rule_folder / "jam.toml").write_text(
        rule + 'then = "disruption"\non = "firer"\n', encoding="utf-8"
    )
    text = exported(saved(farm, farm.draft() | {"rules": ["jam"]}), cupboard)
    assert catalog.open_box(imported(text.encode(), "a", Cupboard(tmp_path / "friend"), [])).rules == ["jam"]


def test_a_new_file_takes_no_other_name(tmp_path):
    (tmp_path / "foret.toml").touch()
    names = [
        free_path(tmp_path, title, ["gauntlet"]).name for title in ("Forêt", "Gauntlet", "../Con", "Курск")
    ]
    assert names == ["foret-2.toml", "gauntlet-2.toml", "con-own.toml", "scenario.toml"]


def test_hexes_keep_their_places_under_new_names(farm):
    draft = regridding.reshaped(farm.draft(), {"names": "letters", "prefix": "a"}, (0, 0)).document
    assert draft["objectives"]["farm"]["hexes"] == draft["map"]["terrain"]["town"] == ["A-F3", "A-F4"]
    assert draft["sides"][0]["groups"][1]["entry"] == ["A-A1", "A-A2", "A-A3"]
    assert hexside.new_game(saved(farm, draft).path).pending


def test_a_smaller_map_says_how_much_fell_off(farm):
    change = regridding.reshaped(farm.draft(), {"columns": 7}, (0, 0))
    assert change.lost == 6  # the defender's zone had all of column 8
    assert change.document["map"]["roads"][0]["path"][-1][:2] == "07"


def test_what_is_on_a_board_goes_with_it(farm):
    board = regridding.own_boards(farm.draft())[0]
    turned = Laid(board | {"prefix": "A", "turned": True}, 0)
    change = regridding.relaid(
        farm.draft(), [Laid({"map": {"columns": 8, "rows": 6}, "prefix": "B"}), turned]
    )
    assert (change.lost, change.document["objectives"]["farm"]["hexes"]) == (0, ["A-0603", "A-0604"])
    for draft in (change.document, regridding.merged(change.document).document):
        map_ = build_map(saved(farm, draft).whole_map(), "map")
        towns = [hex_ for hex_, kind in enumerate(map_.terrain) if kind == "town"]
        # Column 6 of 8 is the third when turned, and rows 3 and 4 of 6 change places.
        assert [(map_.grid.column(h), map_.grid.names[h]) for h in towns] == [(11, "A-0604"), (11, "A-0603")]
