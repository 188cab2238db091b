"""The lobby's shelf of the user's scenarios, and its quick battle."""

from hexside.workshop.quick_battle import Recipe

WANTED = {"system": "panzerblitz", "year": 1944, "size": "small"}


def test_the_users_scenarios_come_first_and_a_broken_one_leads_to_the_editor(client, tmp_path):
    assert "Your scenarios" not in client.get("/").text
    (tmp_path / "scenarios").mkdir()
    text = Recipe(**WANTED, seed=1).text()
    (tmp_path / "scenarios" / "my fight.toml").write_text(text, encoding="utf-8")
    (tmp_path / "scenarios" / "draft.toml").write_text(text.replace("\nturns", '\n"<b>"'), encoding="utf-8")
    _, own, *others = client.get("/").text.split('<h2 id="')
    for link in ("/scenarios/my%20fight", "/editor/scenarios/my%20fight/export", "/editor/scenarios/draft"):
        assert f'href="{link}"' in own and link not in "".join(others)
    assert "&lt;b&gt;" in own and 'href="/scenarios/draft"' not in own


def test_a_quick_battle_is_previewed_and_played_and_leaves_nothing_on_the_shelf(client, tmp_path):
    card = client.get("/api/quick-battle", params=WANTED).json()
    assert card["id"] == f"quick-panzerblitz-1944-small-{card['seed']}"
    again = WANTED | {"seed": card["seed"]}
    assert client.get("/api/quick-battle", params=again).json() == card
    assert client.get("/api/quick-battle/map.svg", params=again).text.startswith("<svg")
    for path in (f"/scenarios/{card['id']}", f"/scenarios/{card['id']}/card", f"/lab?scenario={card['id']}"):
        assert card["title"] in client.get(path).text
    assert client.post("/api/games", json={"scenario": card["id"], "mode": "solo"}).is_success
    lobby = client.get("/").text
    assert card["title"] in lobby and "Your scenarios" not in lobby
    assert list(tmp_path.rglob("*.toml")) == []


def test_a_year_without_units_is_refused(client):
    answer = client.get("/api/quick-battle", params=WANTED | {"year": 1939})
    assert answer.status_code == 400 and "1943, 1944 and 1945" in answer.json()["reason"]
