import re

from fastapi.testclient import TestClient

from hexside.board.grid import Grid
from hexside.server.calculator.zones import in_figures


def words(client: TestClient, path: str) -> str:
    """The page's text, without its pictures."""
    response = client.get(path)
    assert response.status_code == 200
    return " ".join(re.sub(r"<svg.*?</svg>|<[^>]+>", " ", response.text, flags=re.DOTALL).split())


def test_the_charts_are_those_of_the_manual(client: TestClient) -> None:
    grenadier = words(client, "/charts/panzer-grenadier")
    for row in (
        "2 M1 M2 X X X 2X 2X 3X 3X",
        "Town 1 1 1 3 −2 −2 −1 −2",
        "Crossfire 11.1 +2",
        "10 to 12 A step",
    ):
        assert row in grenadier
    leader = words(client, "/charts/panzer-leader")
    for row in ("−2 or less DD X X X X X X", "Slope 1 3 4", "Swamp 1 P P +1", "Clear 1 1 2", "M Halved Full"):
        assert row in leader
    blitz = words(client, "/charts/panzerblitz")
    assert "Out of a gully +0 +3 +5" in blitz
    assert "Anti-aircraft" not in blitz
    assert client.get("/charts/chess").status_code == 404


def test_a_card_says_what_its_scenario_file_does(client: TestClient) -> None:
    card = words(client, "/scenarios/mine-belt/card")
    for line in (
        "A Grenadiers Set up in 0513–1516 × 6 morale 8/7",
        "Set up dug in and hidden in 0504–1608",
        "From turn 9, on a roll of 4 or more (one less each turn), enter by 1101–1301",
        "Lay 2 of strength 3, 4 of strength 2, 6 of strength 1 and 8 as dummies",
        "Off-board artillery: 1 × 16, 1 × 12.",
        "German major victory if the Germans hold all of Height 231",
    ):
        assert line in card


def test_a_card_has_the_scenarios_own_switches_and_a_map_with_numbers(client: TestClient) -> None:
    page = client.get("/scenarios/1940-30/card").text
    assert "Panzer Leader 1940." in page
    assert "Appear at sea on turns 2 to 3" in page
    assert re.search(r'<g [^>]*font-size="7.5"', page)  # by which paper.css finds the hex numbers
    assert client.get("/scenarios/nowhere/card").status_code == 404


def test_hexes_are_written_as_boxes() -> None:
    grid = Grid(6, 6)
    hexes = [grid.by_name[name] for name in ("0101", "0102", "0201", "0202", "0204", "0301", "0505", "0605")]
    assert in_figures(grid, hexes) == ["0101–0202", "0204", "0301", "0505–0605"]
