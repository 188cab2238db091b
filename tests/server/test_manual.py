"""The manual's pages, and where a rule's link leads."""

import re
import tomllib
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from hexside import catalog
from hexside.server.manual import Manual, open_manual

PAGES = {
    "game": "# Game\n## 5.4 Go\n## 12.0 Fight\n### 12.1 Enter\n### 17.3 Far: `far`\n### Old: `lost`\n"
    "<script> [burst](variant.md#burst) [elsewhere](https://example.org/a.md)",
    "variant": "# Variant\n## 5.4 Again: `burst`\n## X.1 Rings\n[back](game.md#17.3)",
}
HOMES = {"burst": "variant", "untold": "variant", "whole": "variant", "lost": "missing", "far": ""}


@pytest.fixture
def manual(tmp_path: Path) -> Manual:
    for name, text in PAGES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return Manual("game", {name: tmp_path / name for name in PAGES}, HOMES)


@pytest.mark.parametrize(
    ("rule", "place"),
    [
        ("5.4", "#5.4"),
        ("12.12", "#12.1"),
        ("12.9", "#12.0"),
        ("99.1", ""),
        ("far", "#far"),
        ("17.3", "#17.3"),
        ("lost", "#lost"),
        ("burst", "/articles/variant#burst"),
        ("X.1.2", "/articles/variant#X.1"),
        ("untold", "/articles/variant"),
        ("whole", "/articles/variant"),
    ],
)
def test_a_rule_leads_to_its_page_and_its_heading_or_the_nearest(
    manual: Manual, rule: str, place: str
) -> None:
    assert manual.find(rule) == f"/rules/game{place}"


@pytest.mark.parametrize(
    ("rule", "place"),
    [
        ("PL 22.1", "#22.1"),
        ("PL 22.17", "#22.9"),
        ("PL 15.3e", "/articles/base#15.3"),
        ("PL 15.10", "/articles/base#15.3"),
        ("PL 15.2", "/articles/base#15"),
        ("PL 15", "/articles/base#15"),
        ("PL 21.0a", "/articles/year#21.0"),
        ("PL 21.0b", "/articles/year#21.0b"),
        ("PL 99.1", ""),
    ],
)
def test_a_rule_cited_with_a_prefix_is_found_on_whichever_page_has_it(
    tmp_path: Path, rule: str, place: str
) -> None:
    pages = {
        "game": "## 22.1 Scale\n## 22.9 Sight",
        "base": "## 15. Mines\n### 15.3 Attacks\n## 21. Situations",
        "year": "## 21.0 Habits\n### PL 21.0b Bridges",
    }
    for name, text in pages.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert Manual("game", {name: tmp_path / name for name in pages}, {}).find(rule) == f"/rules/game{place}"


def test_links_between_pages_are_served_and_markup_stays_text(manual: Manual) -> None:
    game, variant = (page.html for page in manual.pages.values())
    assert re.findall('href="(.*?)"', game + variant) == [
        "/rules/game/articles/variant#burst",
        "https://example.org/a.md",
        "/rules/game#17.3",
    ]
    assert 'id="far"' in game and 'id="17.3"' in game
    assert "<script>" not in game


def test_a_missing_page_leads_to_the_systems_own(client: TestClient) -> None:
    assert client.get("/rules/panzer-grenadier/articles/absent").url.path == "/rules/panzer-grenadier"


def test_an_articles_page_is_served_with_a_way_to_the_others(
    client: TestClient, manual: Manual, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("hexside.server.pages.open_manual", lambda _system: manual)
    page = client.get("/rules/game/burst").text
    assert 'id="burst"' in page and 'id="far"' not in page
    assert re.search(r'<a href="/rules/game" *>Game</a>', page)
    assert '<a href="/rules/game/articles/variant" aria-current="page">Variant</a>' in page


def test_the_manual_has_an_anchor_for_each_switch(client: TestClient) -> None:
    for card in catalog.switch_cards():
        page = client.get(f"/rules/{card['systems'][0]}/{card['id']}")
        assert page.url.fragment == card["id"]
        assert f' id="{card["id"]}"' in page.text


@pytest.mark.parametrize("system", catalog.SYSTEMS)
def test_every_link_in_the_manual_reaches_its_heading(client: TestClient, system: str) -> None:
    pages = {name: client.get(f"/rules/{system}/articles/{name}").text for name in catalog.manual(system)}
    served = {
        f"/rules/{system}" + f"/articles/{name}" * (name != system): text for name, text in pages.items()
    }
    for address, text in served.items():
        links = re.findall(r'<a href="(/rules/[^"#]*|(?=#))(?:#([^"]*))?"', text)
        assert {path or address for path, _ in links} == set(served)
        assert [(path, a) for path, a in links if a and f' id="{a}"' not in served[path or address]] == []


def cited_rules() -> list[str]:
    """Every number that the code of Panzer Leader cites, in a refusal, an event or a comment."""
    sources = (catalog.LIBRARY.parent / "systems" / "panzer_leader").rglob("*.py")
    code = "\n".join(path.read_text(encoding="utf-8") for path in sources)
    return sorted(set(re.findall(r"PL (\d+(?:\.\d+)?)", code)))


@pytest.mark.parametrize(
    ("system", "not_its_own"), [("panzer-leader", r"22(\..*)?|24"), ("panzerblitz", r"21\.[1-9]")]
)
def test_every_cited_rule_has_a_heading_of_its_own(system: str, not_its_own: str) -> None:
    rules = [rule for rule in cited_rules() if not re.fullmatch(not_its_own, rule)]
    assert {"4.1", "15", "21.0"} <= set(rules)
    found = {rule: open_manual(system).find(f"PL {rule}").partition("#")[2] for rule in rules}
    assert {rule: anchor for rule, anchor in found.items() if anchor != rule} == {}


@pytest.mark.parametrize("system", ["panzer-leader", "panzerblitz"])
def test_each_switch_has_a_heading_and_its_parameters_in_each_edition(system: str) -> None:
    manual, pages = open_manual(system), catalog.manual(system)
    for switch in catalog.SYSTEMS[system].switches:
        page = switch.page or "panzer-leader"
        assert manual.find(switch.id) == f"{manual.address(page)}#{switch.id}"
        section = pages[page].read_text(encoding="utf-8").partition(f": `{switch.id}`\n")[2].split("\n#")[0]
        listed = re.findall(r"^\| `(\w+)` \| (\d+) \|", section, re.M)
        assert listed == [(parameter.name, str(parameter.default)) for parameter in switch.parameters]


@pytest.mark.parametrize(("rule", "chart"), [("12.2", "results"), ("17.8", "anti_aircraft")])
def test_the_manuals_tables_are_those_of_the_chart_file(rule: str, chart: str) -> None:
    page = catalog.manual("panzer-leader")["panzer-leader"]
    charts = tomllib.loads((page.parents[1] / "charts" / "panzer-leader.toml").read_text(encoding="utf-8"))
    section = page.read_text(encoding="utf-8").partition(f"### {rule} ")[2].split("\n#")[0]
    rows = re.findall(r"^\| (-?\d)[ a-z]*\|(.*)\|$", section, re.M)
    results = charts[chart].get("results", charts[chart])
    assert {roll: cells.replace("|", " ").split() for roll, cells in rows} == {
        roll: cells.split() for roll, cells in results.items()
    }
