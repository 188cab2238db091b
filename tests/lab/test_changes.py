import copy
import tomllib
from pathlib import Path

import pytest

from hexside import catalog
from hexside.lab import revision
from hexside.lab.changes import dials_of


def change(box, kind, words):
    found = [d.turned(n) for d in dials_of(box, [kind]) for n in range(d.least, d.most + 1) if n]
    return next(each for each in found if each.words == words)


def edited(id_, edit):
    box = catalog.open_box(id_)
    document = copy.deepcopy(box.documents["scenario"])
    edit(document)
    return catalog.Box(box.documents | {"scenario": document}, box.sources)


def contested(objectives, verdicts):
    return edited("first-contact", lambda file: file.update(objectives=objectives, verdicts=verdicts))


def losses(side, at_least, **more):
    return {"kind": "losses", "side": side, "at_least": at_least, **more}


def test_a_threshold_helps_the_side_that_the_verdicts_say_and_one_for_a_grade_is_left_out():
    box = contested(
        {"rout": losses("german", 9), "bag": losses("german", 6), "toll": losses("soviet", 4)},
        [
            {"winner": "german", "grade": "major", "met": ["rout"], "unmet": ["toll"]},
            {"winner": "german", "met": ["bag"], "unmet": ["toll"]},
            {"winner": "soviet"},
        ],
    )
    bag, toll = dials_of(box, ["thresholds"])
    assert (bag.turned(1).words, bag.helps) == ("German objective 'bag' needs 7, not 6", 1)
    assert (toll.turned(1).words, toll.helps) == ("Soviet objective 'toll' needs 5, not 4", 0)
    assert (6 + bag.least, 6 + bag.most) == (1, 9)  # no harder than the major victory


@pytest.mark.parametrize(
    ("text", "new", "wanted"),
    [
        ("The Soviets lose four steps", 5, "The Soviets lose five steps"),
        ("Four Soviet tank units fall by Hill 204", 3, "Three Soviet tank units fall by Hill 204"),
        ("They lose 4 of the 14 steps", 6, "They lose 6 of the 14 steps"),
        ("They lose four steps", 1, "Soviet losses reach 1 step"),
        ("They lose all four steps", 3, "Soviet losses reach 3 steps"),
        ("They lose four steps, four!", 3, "Soviet losses reach 3 steps"),
        ("Two platoons fall on Hill 4", 5, "Soviet losses reach 5 steps"),
    ],
)
def test_an_objective_never_states_its_old_threshold(text, new, wanted):
    box = contested({"bag": losses("german", 4, text=text)}, [{"winner": "german", "met": ["bag"]}])
    [dial] = dials_of(box, ["thresholds"])
    assert revision.changed(box, [dial.turned(new - 4)]).blueprint().scenario.objectives[0].text == wanted


def test_units_come_and_go_in_shorthand_and_tables_but_leaders_and_trucks_stay():
    pieces = ["HMG reduced", {"type": "inf", "count": 3}, "4 lt", "5 truck"]
    box = edited("first-contact", lambda file: file["sides"][0]["groups"][0].update(name="A", pieces=pieces))
    assert len([dial for dial in dials_of(box, ["units"]) if dial.helps == 0]) == 2
    both = [change(box, "units", "1 fewer German HMG (A)"), change(box, "units", "2 more German INF (A)")]
    after = revision.changed(box, both).documents["scenario"]["sides"][0]["groups"][0]["pieces"]
    assert after == [{"type": "inf", "count": 5}, "4 lt", "5 truck"]


def test_a_formation_is_spelt_out_to_lose_a_unit():
    """A German weapons company is two machine guns and a mortar."""
    group = {"name": "A", "zone": "Givenchy", "pieces": ["2 weapons-company", "truck"]}
    box = edited("1940-29", lambda file: file["sides"][1].update(groups=[group]))
    after = revision.changed(box, [change(box, "units", "1 fewer German HMG (A)")])
    assert after.documents["scenario"]["sides"][1]["groups"][0]["pieces"] == ["3 hmg", "2 mortar81", "truck"]


def test_a_landing_moves_whole_and_a_later_arrival_helps_the_enemy():
    group = {"name": "Wave", "arrives": 2, "until": 4, "sea": "0101", "pieces": ["rifle"]}
    box = catalog.open_box("1940-30")
    sides = [box.documents["scenario"]["sides"][0] | {"groups": [group]}, {"id": "british"}]
    unbuilt = catalog.Box(
        box.documents | {"scenario": box.documents["scenario"] | {"sides": sides}}, box.sources
    )
    group["sea"] = next(g["sea"] for g in box.documents["scenario"]["sides"][0]["groups"] if "sea" in g)
    [dial] = dials_of(unbuilt, ["arrivals"])
    assert (dial.helps, dial.least) == (1, -1)
    [moved] = revision.changed(unbuilt, [dial.turned(1)]).documents["scenario"]["sides"][0]["groups"]
    assert (moved["arrives"], moved["until"]) == (3, 5)


@pytest.mark.parametrize("id_", sorted(path.stem for path in (catalog.LIBRARY / "scenarios").glob("*.toml")))
def test_the_text_that_is_written_is_the_scenario_that_was_played(id_):
    box = catalog.open_box(id_)
    changes = [dial.turned(dial.least or dial.most) for dial in dials_of(box) if dial.least or dial.most]
    written = tomllib.loads(revision.revised(box, revision.text_of(box), changes, ["A\nremark"]))
    played = revision.changed(box, changes).documents["scenario"]
    assert played != box.documents["scenario"]
    assert written == played | {"id": f"{id_}-balanced", "title": f"{played['title']} (balanced)"}


def test_one_of_ours_is_saved_in_the_current_folder_and_keeps_naming_its_map_by_id(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    box = catalog.open_box("first-contact")
    path = revision.save(box, revision.revised(box, revision.text_of(box), [], []))
    assert path == Path("first-contact-balanced.toml")
    assert catalog.open_box(path).documents["scenario"]["map"] == "mill-hamlet"
