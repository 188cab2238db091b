"""What the table tells a player before he acts: where a waypoint leads, and what a choice forgoes."""

import httpx
import pytest
from server.chairs import siege


@pytest.mark.parametrize(
    ("selection", "via"),
    [
        ("pz2-1", "0502"),
        ("pz2-1 pz3h-1 spw251-1", "0502"),
        ("cav-1", "0305 0304"),
        ("inf-1 inf-2 maj-1", "0303"),
        ("cav-1 cav-2 lt-1", "0505"),
    ],
)
def test_the_blue_hexes_follow_the_waypoints(client: httpx.Client, selection: str, via: str) -> None:
    german, _ = siege(client, mines="0502 0505 0501 0503")
    plan = {"selection": selection.split(), "via": via.split()}
    blue = {
        offer["hex"] for offer in german.post("offers", **plan).json()["hexes"] if offer["kind"] == "move"
    }
    legal = set()
    for hex_ in german.get("setting")["sheet"]["centres"]:
        previews = german.post("aim", hex=hex_, **plan).json()
        if any(shown["order"].startswith("move") and not shown["refusal"] for shown in previews):
            legal.add(hex_)
    start = {german.hex_of(selection.split()[0])}
    assert blue == legal - start and len(blue) > 1


def test_a_move_that_ends_on_its_waypoint_names_it_once(client: httpx.Client) -> None:
    german, _ = siege(client)
    (move,) = german.post("aim", selection=["pz2-1"], hex="0302", via=["0302"]).json()
    assert move["order"] == "move pz2-1 to 0302"


@pytest.mark.parametrize(
    ("rules", "label"),
    [([], "Pass"), (["fog-of-war"], "Pass"), (["laskas-igo-ugo"], "Pass for the rest of the turn")],
)
def test_a_pass_says_when_it_is_final(client: httpx.Client, rules: list[str], label: str) -> None:
    german, _ = siege(client, rules=rules)
    told = german.snapshot["events"]
    assert german.post("offers").json()["buttons"][-1]["label"] == label
    assert german.snapshot["events"] == told


def test_a_mixed_selection_is_told_of_the_pace_that_it_hides(client: httpx.Client) -> None:
    german, _ = siege(client, rules=["high-profile"])
    prompts = [
        german.post("offers", selection=ids).json()["prompt"]
        for ids in (["pz2-1", "inf-1"], ["pz2-1"], ["inf-1"])
    ]
    assert ["high-profile movement" in prompt for prompt in prompts] == [True, False, False]
