"""The editor's requests: which file is written, and what is refused."""

import pytest
from support import DATA


def opened(client, origin):
    opening = client.get(f"/api/editor/scenarios/{origin}").json()
    return {key: opening[key] for key in ("origin", "stamp", "document")}


def save(client, asked, **more):
    return client.post("/api/editor/save", json=asked | more)


@pytest.fixture
def farm(client, tmp_path):
    answer = client.post("/api/editor/import?name=farm.toml", content=(DATA / "annotated.toml").read_bytes())
    assert answer.json() == {"origin": "farm"}
    return tmp_path / "scenarios" / "farm.toml"


@pytest.mark.parametrize("origin", ["first-contact", "quick-panzer-leader-1940-small-1"])
def test_ours_and_quick_battles_are_saved_as_the_users_own(client, tmp_path, origin):
    asked = opened(client, origin)
    before = asked["document"].copy()
    asked["document"]["title"] = "<i>Mine</i>"
    assert save(client, asked).json()["file"] == str(tmp_path / "scenarios" / "i-mine-i.toml")
    assert opened(client, origin)["document"] == before
    for page in ("/", "/editor"):
        assert "&lt;i&gt;Mine" in client.get(page).text


def test_a_file_that_has_changed_meanwhile_is_not_overwritten_unasked(client, farm):
    asked = opened(client, "farm")
    farm.write_text(theirs := "half-typed [", encoding="utf-8")
    assert save(client, asked).status_code == 409
    assert save(client, asked, copy=True).json()["origin"] == "the-farm"
    assert farm.read_text(encoding="utf-8") == theirs
    assert "line 1: is not valid TOML" in client.get("/editor/scenarios/farm").text
    assert save(client, asked, overwrite=True).is_success
    assert opened(client, "farm")["document"] == asked["document"]


def test_a_draft_outlives_the_deleting_of_its_file(client, farm):
    asked = opened(client, "farm")
    assert client.delete("/api/editor/scenarios/farm").is_success and not farm.exists()
    assert opened(client, save(client, asked).json()["origin"])["document"] == asked["document"]


@pytest.mark.parametrize("origin", ["first-contact", "siege", "..%2Fgames"])
def test_only_scenarios_in_the_data_folder_can_be_deleted(client, origin):
    assert client.delete(f"/api/editor/scenarios/{origin}").status_code == 404


def test_a_problem_has_the_path_of_its_control(client, farm):
    asked = opened(client, "farm")
    asked["document"]["sides"][0]["groups"][1]["entry"] = ["0303"]
    asked["document"]["map"]["terrain"]["lava"] = ["0505"]
    findings = client.post("/api/editor/review", json=asked).json()["findings"]
    assert {(tuple(each["path"]), *each["hexes"]) for each in findings} == {
        (("sides", 0, "groups", 1, "entry"), "0303"),
        (("map", "terrain", "lava"), "0505"),
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\0\0", "is not plain text"),
        (b'{"kind": "record"}', "if it is a record"),
        ((DATA / "board-a.toml").read_bytes(), "is not a scenario"),
        (b'system = "panzer-leader"\nmap = { columns = 3, rows = 3, picture = "a.jpg" }', "'a.jpg'"),
        (b"#" * (5 * 2**20 + 1), "limit of 5 MB"),
    ],
    ids=range(5),
)
def test_an_import_that_is_refused_says_why_and_leaves_nothing(client, tmp_path, content, cause):
    reason = client.post("/api/editor/import?name=gift.toml", content=content).json()["reason"]
    assert reason.startswith("gift.toml: ") and cause in reason
    assert not list(tmp_path.glob("scenarios/*"))


def test_the_map_of_another_scenario_is_a_board_and_a_misfit_is_told_by_its_letter(client, farm):
    asked = {"document": client.get("/api/editor/new/panzer-grenadier").json()["document"]}
    laid = [{"board": "file-farm.toml", "prefix": "A"}, {"board": "laid-0", "prefix": "B"}]
    reason = client.post("/api/editor/lay", json=asked | {"laid": laid}).json()["reason"]
    assert reason == "Board B has 12 rows, and cannot lie beside board A, which has 6 rows"
    alone = client.post("/api/editor/lay", json=asked | {"laid": laid[:1]}).json()["document"]
    assert alone["map"] == opened(client, "farm")["document"]["map"]
