"""A user's rules at the server."""

import pytest
from server.chairs import Chair, start

import hexside
from hexside import plugins
from hexside.server.hints import hint_work
from hexside.server.study import STUDY

RULE = "/rules/panzer-grenadier/"


def box_of(html, id_):
    """The tag of a switch's tick box."""
    return html.partition(f'name="rules" value="{id_}"')[2].partition(">")[0]


def at_the_shot(client, **wanted):
    german, soviet = start(client, "solo", **{"scenario": "duel"} | wanted)
    while ((pending := german.pending)["side"], pending["kind"]) != ("german", "segment"):
        chair = german if pending["side"] == "german" else soviet
        chair.submit(chair.pending["actions"][-1])
    return german


def test_the_briefing_and_the_lab_offer_both_kinds(serve, plugin, written, carrier):
    plugins.load(plugin())
    written()
    client = serve()
    briefing = client.get("/scenarios/duel?rules=dull").text
    assert "checked" in box_of(briefing, "dull") and "checked" not in box_of(briefing, "keen")
    assert 'name="keen.shift"' in briefing and "Keen &lt;eyes&gt;" in briefing and "<eyes>" not in briefing
    assert "disabled" in box_of(client.get("/scenarios/carrier").text, "dull")
    measurable = box_of(client.get("/lab?scenario=carrier").text, "dull")
    assert measurable and "disabled" not in measurable


def test_a_stored_game_keeps_its_rule_and_the_rule_has_a_page(serve, written):
    path = written()
    token = at_the_shot(serve(), rules=["dull"]).token
    written(-2)
    client = serve()
    german = Chair(client, token)
    german.submit("fire hmg-1 at 0302")
    events = client.get(f"{german.path}/snapshot").json()["events"]
    assert [m["value"] for event in events for m in event["modifiers"] if m["rule"] == "dull"] == [-1]
    assert all(words in client.get(RULE + "dull").text for words in ("several versions", "−1", "−2"))
    path.unlink()
    page = client.get(RULE + "dull").text
    assert "−1" in page and "−2" not in page and "<eyes>" not in page


def test_a_stored_game_waits_for_its_plugin(serve, plugin, forget_plugins):
    path = plugin()
    plugins.load(path)
    german = at_the_shot(serve(), rules=["keen"])
    before, record = german.snapshot["view"], german.get("export")
    forget_plugins()
    client = serve()
    told = [
        client.get("/").text.replace("&#39;", "'"),
        client.get(f"{german.path}/snapshot").text,
        client.post("/api/imports?name=game.json", json=record).text,
    ]
    assert all("needs the plugin 'keen', from the file mine.py" in text for text in told)
    assert not any("damaged" in text for text in told)
    plugins.load(path)
    assert Chair(serve(), german.token).snapshot["view"] == before


def test_a_plugin_that_fails_at_the_table_is_named_and_the_game_goes_on(serve, plugin):
    fault = "def aftermath(self, game, attack, blow):\n        1 / 0\n\n    def modifiers"
    plugins.load(plugin("def modifiers", fault))
    german = at_the_shot(serve(), rules=["keen"])
    before = german.snapshot
    refused = german.post("submissions", number=before["number"], orders=["fire hmg-1 at 0302"])
    assert "the plugin 'keen' fails in aftermath: ZeroDivisionError" in refused.text
    assert german.snapshot["view"] == before["view"]
    german.submit("pass")


@pytest.mark.parametrize("route", ["/api/games", "/api/lab/questions"])
def test_a_request_cannot_name_a_file(serve, plugin, written, route):
    asked = {"scenario": "duel"} | ({"mode": "solo"} if "games" in route else {"kind": "compare"})
    client = serve()
    for path in (written(name="outside.toml"), plugin()):
        answer = client.post(route, json=asked | {"rules": [str(path)]})
        assert answer.status_code == 400 and "switch" in answer.text


def test_the_calculator_offers_both_kinds(serve, plugin, written):
    plugins.load(plugin())
    written()
    client, address = serve(), "/api/calculator/panzer-grenadier"
    form = client.get(address).json()
    assert {"keen", "dull"} <= {switch["id"] for switch in form["switches"]} & {
        *form["attacks"][0]["switches"]
    }
    question = {
        "attack": form["attacks"][0]["id"],
        "attacker": "german",
        "defender": "soviet",
        "firers": [{"type": "hmg"}],
        "targets": [{"type": "inf"}],
        "rules": ["keen", "dull"],
    }
    (forecast,) = client.post(address, json=question).json()["forecasts"]
    assert {"keen": 1, "dull": -1}.items() <= {m["rule"]: m["value"] for m in forecast["modifiers"]}.items()


def test_a_thinking_process_has_the_plugins_though_their_files_are_gone(
    duel, plugin, written, to_the_shot, tmp_path
):
    telltale = f"import os\nopen({str(tmp_path / 'loads')!r}, 'a').write(f'{{os.getpid()}} ')\nclass Keen"
    path = plugin("class Keen", telltale)
    game = hexside.new_game(duel, [*plugins.load(path), written()], 1)
    to_the_shot(game)
    path.unlink()
    with STUDY.opened():
        hint = hint_work(game, "german")()
    assert len(set((tmp_path / "loads").read_text(encoding="utf-8").split())) == 2
    assert hint == hint_work(game, "german")()
