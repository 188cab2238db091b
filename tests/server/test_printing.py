import re
from copy import deepcopy

from fastapi.testclient import TestClient

from hexside.board.grid import Grid
from hexside.server.calculator.forms import form_of, umpire_of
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
        "Town 1 1 1 yes 3 −2 −2 −1 −2",
        "Crossfire 11.1 +2",
        "9 or less No effect 10 to 12 1 step, and a check at M2 13 or more Eliminated",
        "replaces those of town, woods and digging in",
    ):
        assert row in grenadier
    leader = words(client, "/charts/panzer-leader")
    for row in ("−2 or less DD X X X X X X", "Slope 1 3 4", "Swamp 1 P P +1", "Clear 1 1 2", "M Halved Full"):
        assert row in leader
    blitz = words(client, "/charts/panzerblitz")
    assert "Out of a gully +0 +3 +5" in blitz
    assert "Anti-aircraft" not in blitz
    assert client.get("/charts/chess").status_code == 404


def printed(system: str, **changes: object) -> str:
    charts = deepcopy(form_of(system).charts)
    for key, value in changes.items():
        charts[key] = charts[key] | value if isinstance(value, dict) else value
    sheets = umpire_of(system).printer.charts(charts, system)
    return " | ".join(line for each in sheets for line in [*map(" ".join, each.rows), each.note])


def test_an_owners_figures_are_printed() -> None:
    grenadier = printed(
        "panzer-grenadier",
        mines={"check": 3, "step": 5},
        anti_tank={"step": 11, "eliminated": 11},
        terrain={"orchard": {"costs": [1, 3, 2], "direct": -1}},
        assault={"columns": [0], "rows": ["-", "-", "M1", "M1", "2", "2"]},
        sight=9,
        anti_aircraft_range=5,
        friendly_fire_strength=13,
    )
    for line in (
        "2 or less No effect | 3 to 4 A check at M2 | 5 or more 1 step",
        "10 or less No effect | 11 or more Eliminated",
        "Orchard 1 3 2   −1",
        "| M1: a morale check, with 1 added to the roll. 2: steps lost, 2; the rest check at M2. Both",
        "sees 9 hexes",
        "within 5 hexes",
        "starts on column 12",
    ):
        assert line in grenadier
    leader = printed("panzer-leader", figures={"shell_range": 4, "mine_odds": 3, "craft": 11})
    for line in ("Full up to 4 hexes", "Mines attack at 3-1", "landing craft 11"):
        assert line in leader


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
    names = ("0101", "0102", "0201", "0202", "0204", "0205", "0301", "0405", "0505", "0605")
    hexes = [grid.by_name[name] for name in names]
    assert in_figures(grid, hexes) == ["0101–0202", "0204", "0205", "0301", "0405–0605"]
