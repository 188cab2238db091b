import subprocess
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import BEACHHEAD, BLITZ, BRAWL, GRENADIER, LEADER, MELEE, play_out

import hexside
from hexside import catalog
from hexside.cli.simulate import simulate
from hexside.lab import bench
from hexside.players.yardsticks import IdlePlayer

CASE = """
[pieces]
hmg-1 = { side = "german", hex = "0503" }
inf-1 = { side = "soviet", hex = "0505" }
inf-2 = { side = "soviet", hex = "1010" }
[dice]
direct-fire = 3
"""


def test_scenarios(hexside_command):
    listed = {card["id"]: card for card in hexside_command("scenarios", "--json")}
    town = listed["river-town"]
    assert (town["system"], town["sides"], town["turns"]) == ("panzer-grenadier", ["german", "soviet"], 20)
    assert 36 <= town["counters"] <= 44 and 14 <= listed["first-contact"]["counters"] <= 18
    assert (listed["1940-21"]["system"], listed["1940-21"]["rules"]) == ("panzer-leader", ["1940"])
    assert listed["tank-riders"]["system"] == "panzerblitz"
    printed = hexside_command("scenarios")
    assert all(id_ in printed for id_ in listed)


def test_rules(hexside_command):
    listed = {card["id"]: card for card in hexside_command("rules", "--json")}
    assert set(listed) == {*GRENADIER.switches, *LEADER.switches, *BLITZ.switches}
    assert all(card["summary"] for card in listed.values())
    assert all(listed[id_]["systems"] == ["panzer-grenadier"] for id_ in GRENADIER.switches)
    assert listed["company-dice"]["systems"] == ["panzer-leader", "panzerblitz"]
    assert (listed["smoke"]["systems"], listed["chit-pull"]["needs"]) == (["panzer-leader"], ["company-dice"])
    assert (listed["forced-march"]["needs"], listed["forced-march"]["excludes"]) == ([], [])
    assert "Peter McCord" in hexside_command("rules")


def test_rules_tells_of_one_switch_or_preset_and_the_values_allowed(hexside_command):
    named = [card["id"] for card in hexside_command("rules", "Isolation", "--json")]
    assert named == ["local-isolation", "strategic-isolation"]
    assert "(lane or board)" in " ".join(hexside_command("rules", "strategic-isolation").split())
    assert "kills_leaders=off" in hexside_command("rules", "laskas-step-losses")
    assert "did you mean 'mccord'" in hexside_command("rules", "mcord", status=2)


def test_a_list_of_switches_may_have_spaces_after_its_commas(hexside_command, tmp_path):
    (tmp_path / "case.toml").write_text(f'orders = ["fire hmg-1 at 0505"]{CASE}', encoding="utf-8")
    printed = hexside_command("odds", "--rules", "ammo-limits,", "forced-march", "case.toml", "--json")
    assert printed["rules"] == ["ammo-limits", "forced-march"]


def test_simulate_gives_the_same_games_on_any_number_of_workers(hexside_command):
    batch = [
        "simulate",
        BRAWL,
        "--games",
        4,
        "--players",
        "random,random",
        "--rules",
        "forced-march,laskas-igo-ugo,laskas-four-dice",
        "--json",
    ]
    one = hexside_command(*batch, "--workers", 1)
    assert one == hexside_command(*batch, "--workers", 2)
    assert sum(one["wins"].values()) + one["draws"] == one["games"] == 4 and one["failures"] == 0
    assert len(one["uses"]) == 3 and all(one["uses"].values())
    assert hexside_command(*batch, "--workers", 1, "--seed", 1)["digest"] != one["digest"]
    assert hexside_command(*batch, "--workers", 1, "--set", "forced-march.extra=3")["digest"] != one["digest"]


def test_a_crash_is_a_failure_with_its_seed_and_never_a_draw(hexside_command, monkeypatch):
    monkeypatch.setattr(IdlePlayer, "answer", lambda self, seat: 1 / 0)
    result = hexside_command(
        "simulate", BRAWL, "--games", 2, "--players", "idle,idle", "--workers", 1, "--json", status=1
    )
    assert (result["failures"], result["draws"]) == (2, 0)
    assert "ZeroDivisionError" in result["failed"][0]["error"] and result["failed"][0]["seed"]


def test_a_player_that_prints_and_exits_spoils_neither_the_json_nor_the_batch(hexside_command, monkeypatch):
    monkeypatch.setattr(IdlePlayer, "answer", lambda self, seat: print("No weights") or sys.exit(0))
    batch = ["simulate", BRAWL, "--players", "idle,idle", "--workers", 1, "--games"]
    result = hexside_command(*batch, 2, "--json", status=1)
    assert (result["failures"], result["draws"]) == (2, 0)
    printed = hexside_command(*batch, 12, status=1)
    assert printed.count("dice seed") == 10 and "And 2 more" in printed


def test_two_pairs_mark_no_change_as_clear(hexside_command):
    batch = ["--rules", "laskas-time-scale", "--games", 2, "--players", "idle,idle", "--workers", 1]
    printed = hexside_command("compare", BRAWL, *batch)
    assert "*" not in printed and "not to be trusted" in printed


def test_saved_games_replay(hexside_command, tmp_path):
    hexside_command(
        "simulate", "first-contact", "--games", 1, "--players", "idle,random", "--save-games", "kept"
    )
    (record,) = (tmp_path / "kept").iterdir()
    replayed = hexside_command("replay", record, "--json")
    assert (replayed["digest"], replayed["winner"]) == (hexside.load(record).digest(), "soviet")
    assert "Turn 12 of 12" in hexside_command("replay", record, "--log")


@pytest.mark.parametrize("scenario", [BEACHHEAD, MELEE], ids=["leader", "blitz"])
def test_a_batch_of_panzer_leader_counts_its_switches_and_replays(hexside_command, tmp_path, scenario):
    batch = ["simulate", scenario, "--games", 2, "--players", "random,random", "--rules", "companies"]
    result = hexside_command(*batch, "--workers", 1, "--save-games", "kept", "--json")
    assert result["failures"] == 0 and sum(result["wins"].values()) + result["draws"] == 2
    assert set(result["uses"]) == {"company-dice", "chit-pull", "hesitation"} and result["uses"]["chit-pull"]
    record = min((tmp_path / "kept").iterdir())
    assert hexside_command("replay", record, "--json")["digest"] == hexside.load(record).digest()
    log = hexside_command("replay", record, "--log")
    assert "Turn 6 of 6" in log and "is to fire at" not in log  # PL 11.2: orders are secret


def test_referee_and_odds_take_a_case_of_panzer_leader(hexside_command, tmp_path):
    """PL 10.4, 12.1 and 12.2: 6 A doubled at half range against 4 is 3-1."""
    case = """
    system = "panzer-leader"
    orders = ["fire pz3-1 at 0510", "fire pz3-1 at h35-1"]
    dice.attack = 4
    pieces.pz3-1 = { side = "german", hex = "0504" }
    pieces.h35-1 = { side = "french", hex = "0505" }
    pieces.h35-2 = { side = "french", hex = "0510" }
    """
    (tmp_path / "case.toml").write_text(case, encoding="utf-8")
    told = hexside_command("referee", "case.toml")
    assert "out of range (PL 10.1)" in told and "at 3-1" in told and ": DD" in told
    (forecast,) = hexside_command("odds", "case.toml", "--json")["forecasts"]
    ends = {outcome["label"]: outcome["exact"] for outcome in forecast["pieces"][0]["outcomes"]}
    assert ends == {"destroyed": "1/2", "dispersed": "1/3", "unharmed": "1/6"}


def test_referee_explains_results_and_refusals(hexside_command, tmp_path):
    orders = 'orders = ["fire hmg-1 at 1010", "fire hmg-1 at 0505"]'
    (tmp_path / "case.toml").write_text(f"{orders}\n{CASE}morale = 7", encoding="utf-8")
    told = hexside_command("referee", "case.toml")
    assert "Refused: HMG 1 is out of range (7.2)" in told and "column 7, roll 3: M2" in told
    result = hexside_command("referee", "case.toml", "--json")
    assert [unit["state"] for unit in result["units"]] == ["good order", "disrupted", "good order"]
    assert [event["kind"] for event in result["events"]] == ["activation", "attack", "morale"]


def test_referee_asks_for_the_dice_that_it_lacks(hexside_command, tmp_path):
    (tmp_path / "case.toml").write_text(f'orders = ["fire hmg-1 at 0505"]\n{CASE}', encoding="utf-8")
    assert "2d6 is needed for 'morale'" in hexside_command("referee", "case.toml", status=2)


@pytest.mark.parametrize(
    "wrong",
    [
        'refused = "7.2"',
        'events = [{ kind = "attack", result = "X" }]',
        'no_events = [{ kind = "morale" }]',
        "pieces = { inf-1 = { steps = 1 } }",
        'chances = { inf-1 = { unharmed = "1" } }',
        'control = { 0503 = "soviet" }',
        'to_act = "nobody"',
    ],
)
def test_every_kind_of_expectation_can_fail(hexside_command, tmp_path, wrong):
    (tmp_path / "case.toml").write_text(
        f'{CASE}morale = 7\n[[orders]]\norder = "fire hmg-1 at 0505"\n{wrong}', encoding="utf-8"
    )
    assert "NOT AS EXPECTED" in hexside_command("referee", "case.toml", status=1)


@pytest.mark.parametrize(
    "path",
    sorted(p for p in catalog.LIBRARY.rglob("*.toml") if p.parent.name not in ("lessons", "quick-battles")),
    ids=lambda p: f"{p.parent.name}/{p.stem}",
)
def test_check_passes_all_that_ships(hexside_command, path: Path):
    assert "No problems found" in hexside_command("check", path)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate river-twon", "did you mean 'river-town'"),
        ("simulate river-town --players doctrin,idle", "did you mean 'doctrine'"),
        ("simulate river-town --players idle", "german,soviet"),
        ("simulate river-town --rules forced", "switch 'forced'"),
        ("simulate river-town --rules forced-march --set extra", "id.name=value"),
        ("simulate river-town --report mine.toml", "ends in .html"),
        ("compare river-town --rules mccord --csv games.xlsx", "ends in .csv"),
        ("balance river-town --report report.pdf", "ends in .html"),
        ("simulate 1940-29 --players idle", "british,german"),
        ("simulate tank-riders --rules smoke", "no panzerblitz switch 'smoke'"),
        ("replay absent.json", "absent.json: cannot be read"),
        ("check absent.toml", "absent.toml: cannot be read"),
        ("referee .", "cannot be read"),
    ],
)
def test_a_mistake_gets_one_message_and_status_2(hexside_command, words, message):
    told = hexside_command(*words.split(), status=2)
    assert message in told and len(told.splitlines()) == 1


def test_replay_gives_the_public_log_as_json(hexside_command, tmp_path):
    game = play_out(hexside.new_game(BRAWL, seed=1), 1)
    game.save(tmp_path / "game.json")
    assert hexside_command("replay", "game.json", "--log", "--json")["log"] == game.log(None)
    assert "`hexside replay` reads it" in hexside_command("check", "game.json", status=2)


@pytest.mark.parametrize("kind", ["units", "charts"])
@pytest.mark.parametrize("system", ["panzer-grenadier", "panzer-leader"])
def test_check_knows_a_file_that_does_not_give_its_kind(hexside_command, tmp_path, system, kind):
    ours = (catalog.LIBRARY / kind / f"{system}.toml").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(ours.replace(f'kind = "{kind}"', ""), encoding="utf-8")
    assert hexside_command("check", "mine.toml", "--json")["kind"] == kind


def test_check_judges_a_scenarios_terrain_by_its_own_charts(hexside_command, tmp_path):
    ours = (catalog.LIBRARY / "charts" / "panzer-grenadier.toml").read_text(encoding="utf-8")
    (tmp_path / "charts.toml").write_text(ours.replace("field =", "orchard ="), encoding="utf-8")
    text = Path(BRAWL).read_text(encoding="utf-8").replace("field =", "orchard =")
    text = text.replace('"0403 0404" }', '"0403 0404", at_least = 1 }')
    (tmp_path / "mine.toml").write_text(f'charts = "charts.toml"\n{text}', encoding="utf-8")
    told = hexside_command("check", "mine.toml")
    assert "2 orchard" in told and "Note" not in told
    assert "German victory if the German side controls 1 hex of 0403 0404." in told


def test_help_has_a_short_option(hexside_command):
    assert "--save-games" in hexside_command("simulate", "-h")


def test_a_misspelt_key_cannot_make_an_unwanted_event_seem_absent(hexside_command, tmp_path):
    order = '[[orders]]\norder = "fire hmg-1 at 0505"\nno_events = [{ kind = "attack", reslt = "M2" }]'
    (tmp_path / "case.toml").write_text(f"{CASE}morale = 7\n{order}", encoding="utf-8")
    assert "did you mean 'result'" in hexside_command("referee", "case.toml", status=2)


@pytest.mark.parametrize(("seconds_a_game", "times"), [(0.1, 0), (9, 1)])
def test_a_batch_of_few_games_tells_of_the_compiled_build_if_they_are_slow(
    monkeypatch, capsys, seconds_a_game, times
):
    monkeypatch.setattr(bench, "time", SimpleNamespace(monotonic=count(0, seconds_a_game).__next__))
    simulate(BRAWL, games=8, players="idle,idle", workers=1)
    assert capsys.readouterr().err.count("pip install .") == times


def test_help_loads_no_game_and_no_large_library():
    program = "import sys, atexit, hexside.cli as c; atexit.register(lambda: print(*sys.modules)); c.main()"
    loaded = subprocess.check_output([sys.executable, "-c", program, "--help"], text=True).split()
    assert "typer" in loaded
    assert {"hexside.engine.events", "hexside.catalog", "pydantic", "fastapi", "rich"}.isdisjoint(loaded)
