"""What users store, as a zip for each format version: `PYTHONPATH=tests python tests/released/keeping.py`.

Run it once for each new version. A zip is never written again, since it stands for the users' own files.
"""

import json
import shutil
import sys
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient
from server.chairs import SKIRMISH, Chair, skirmish, start
from support import BEACHHEAD, DATA, LEADER, MELEE, SIEGE, play_out, random_actions

import hexside
from hexside import catalog
from hexside.cli import app
from hexside.files.documents import VERSION
from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.store import SCHEMA_VERSION, Store

CURRENT = Path(__file__).with_name(f"files-{VERSION}-database-{SCHEMA_VERSION}.zip")
RULES = catalog.LIBRARY / "house-rules"
_SCENARIOS = ("board-a", "board-b", "joined-grenadier", "joined-leader", "judged", "siege", "beachhead")
_SHEET = "Panzer Grenadier\nNation,Unit id,Direct fire,Movement\nGerman,inf,9-3/4-2,3\n"


@contextmanager
def serving(folder, scenarios):
    with closing(Store(folder)) as store:
        yield TestClient(create_app(Club(store, scenarios)), base_url="http://127.0.0.1:8144")


def story(view, log):
    """What a player would miss."""
    return {
        "turn": view["turn"],
        "winner": view["outcome"] and view["outcome"]["winner"],
        "pieces": [[p[key] for key in ("id", "hex", "carrier", "steps", "state")] for p in view["pieces"]],
        "log": [[e["turn"], e["kind"], e["text"], [roll["faces"] for roll in e["rolls"]]] for e in log],
    }


def record_story(game):
    return {side: story(game.view(side), game.log(side)) for side in game.sides}


def seat_story(chair):
    snapshot = chair.snapshot
    with chair.client.websocket_connect(f"ws://127.0.0.1:8144{chair.path}/live") as socket:
        talk = [line["text"] for line in socket.receive_json()["talk"]]
    return story(snapshot["view"], snapshot["events"]) | {"talk": talk}


def cast(scenario):
    game = hexside.new_game(scenario, seed=1).scenario
    return {
        "pieces": list(game.piece_ids),
        "hexes": dict(zip(game.map.grid.names, game.map.terrain, strict=True)),
    }


def _begun(scenario, rules, actions):
    game = hexside.new_game(scenario, rules, seed=1)
    for action in islice(random_actions(game, 1), actions):
        game.apply(action)
    assert game.pending
    return game


def _write_records(folder):
    games = {
        "siege": _begun(SIEGE, ["isolation", "mccord", RULES / "tank-fright.toml"], 300),
        "beachhead": _begun(BEACHHEAD, LEADER.most_switches, 400),
        "laskas": play_out(hexside.new_game(SIEGE, ["laskas"]), 1),
        "melee": play_out(hexside.new_game(MELEE, ["companies", RULES / "soft-ground.toml"], 1), 1),
    }
    folder.mkdir()
    for name, game in games.items():
        game.save(folder / f"{name}.json")
    return {f"{name}.json": record_story(game) for name, game in games.items()}


def _write_database(client, folder):
    german, soviet = skirmish(client, "friend")
    german.post("talk", id="1", text="Ваш ход?").raise_for_status()
    asked = soviet.do("umpire", change="move inf-1 to 0204")["proposal"]
    german.do("consent", proposal=asked["id"], agreed=True)
    (folder / "viewing.json").write_bytes(client.get(f"{german.path}/export").raise_for_status().content)
    solo = skirmish(client, "solo", rules=["low-ammunition"])
    solo[0].submit("move truck-1 to 0107")
    solo[0].do("undo")
    solo[0].submit("move truck-1 to 0208")
    (watcher,) = start(client, "watch", scenario="melee", rules=["companies"])
    while not watcher.post("play-on").json()["view"]["outcome"]:
        pass
    return {chair.token: seat_story(Chair(client, chair.token)) for chair in (german, soviet, *solo, watcher)}


def _write_cupboard(folder):
    for kind in ("scenarios", "data/rules"):
        (folder / kind).mkdir(parents=True)
    for name in _SCENARIOS:
        shutil.copy(DATA / f"{name}.toml", folder / "scenarios")
    shutil.copy(RULES / "low-ammunition.toml", folder / "data" / "rules")
    (folder / "typed.csv").write_text(_SHEET, encoding="utf-8")
    for words in (
        ["figures", "import", folder / "typed.csv"],
        ["figures", "export", "panzer-grenadier", folder / "figures.xlsx"],
        ["figures", "export", "panzer-grenadier", folder / "figures.csv"],
        ["new", folder / "scenarios" / "quick.toml", "--system", "panzerblitz", "--seed", "1"],
    ):
        app([*map(str, words), "--data-dir", str(folder / "data")], standalone_mode=False)
    return {p.name: cast(p) for p in sorted((folder / "scenarios").iterdir()) if "board" not in p.name}


if __name__ == "__main__":
    if CURRENT.exists():
        sys.exit(f"{CURRENT.name} is there already, and stays as it is.")
    with TemporaryDirectory() as name:
        root = Path(name)
        expected = {"scenarios": _write_cupboard(root), "records": _write_records(root / "records")}
        with serving(root / "data", {"skirmish": SKIRMISH, "melee": MELEE}) as client:
            expected["seats"] = _write_database(client, root)
        (root / "expected.json").write_text(json.dumps(expected), encoding="utf-8")
        shutil.make_archive(str(CURRENT.with_suffix("")), "zip", root)
