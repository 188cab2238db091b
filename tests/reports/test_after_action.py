"""The after-action report as a reader meets it."""

import json
from dataclasses import replace
from random import Random

import pytest
from reports.specimens import ATTACKER, FOLDER, TITLE, Page
from typer.testing import CliRunner

import hexside
from hexside.api import from_record
from hexside.api.history import rewound
from hexside.api.interjections import interject
from hexside.cli import app
from hexside.engine.dice import GivenDice
from hexside.lab.batch import plan_batch, play_out
from hexside.reports.after_action import after_action_html
from hexside.reports.after_action.chronicle import chronicle_of
from hexside.reports.after_action.losses import losses_of
from hexside.reports.after_action.luck import shots_of
from hexside.reports.after_action.turning_points import turning_points

HOSTILE = '"><script>alert(3)</script>{{ 7 * 7 }}'
SKIRMISH = """
system = "panzer-leader"
title = "The Mill"
rules = ["1940"]
turns = 2
map = { columns = 8, rows = 8, places = { "<u>Mill</u>" = "0505" } }

[[sides]]
id = "german"
groups = [{ zone = "0504", pieces = ["pz3"] }]

[[sides]]
id = "french"
holds = "0505"
groups = [{ zone = "0505", pieces = ["b1"] }]

[objectives]
mill = { kind = "control", side = "german", hexes = "0505", text = "The mill is German" }

[[verdicts]]
winner = "german"
met = ["mill"]

[[verdicts]]
winner = "french"
"""


def play_on(game, count, seed=1):
    random = Random(seed)
    for _ in range(count):
        if game.pending:
            game.apply(random.choice(game.pending.actions))
    return game


def pass_until(game, order):
    """Everyone does nothing until the order can be given."""
    while game.pending:
        try:
            return game.apply(order)
        except hexside.IllegalAction:
            game.apply(game.pending.passive or game.pending.actions[0])
    return None


@pytest.fixture(scope="module")
def skirmish(tmp_path_factory):
    """The Pz III destroys the Char B with a 1 at two to one, and next turn drives into the mill."""
    path = tmp_path_factory.mktemp("mill") / "mill.toml"
    path.write_text(SKIRMISH, encoding="utf-8")
    game = hexside.new_game(path)
    game.core.dice = GivenDice()
    game.core.dice.give("attack", [1])
    for order in ("fire pz3-1 at b1-1", "move pz3-1 to 0505", "nothing more"):
        pass_until(game, order)
    return game


@pytest.fixture(
    scope="module",
    params=[
        ("first-contact", ["mccord", "laskas-four-dice"]),
        ("1940-29", ["opportunity-fire"]),
        ("company-action", []),
    ],
    ids=lambda each: each[0],
)
def fought(request):
    return play_out(plan_batch(request.param[0], seed=3, rules=request.param[1]), 0)[1]


def test_a_skirmish_is_told_as_it_went(skirmish):
    told = Page(after_action_html(skirmish, {"german": "Anna"})).sections
    assert "German played by Anna French" in told[""]
    assert "German victory" in told["verdict"] and "The mill is German Met 1 of 1" in told["verdict"]
    assert "lost 0 of 1 counter and the French side 1 of 1, in 2 turns" in told["verdict"]
    assert (
        "Turn 1" in told["turning-points"]
        and "direct fire from German Pz III #1 destroyed" in told["turning-points"]
    )
    assert "<u>Mill</u> falls to German troops" in told["turning-points"]
    first, second = told["turns"].split("Turn 1 of 2")[1].split("Turn 2 of 2")
    assert "The German side made one attack" in first and "was lost" in first and "took" not in first
    assert "One German unit moved south" in second and "German troops took <u>Mill</u>." in second
    assert "No losses." in told["losses"] and "Turn 1: eliminated by direct fire" in told["losses"]
    # The column reads X, DD, DD, D, D and no effect: 7/18 is expected, and an X beats 11 games in 12.
    assert "Luckier than 9 games in 10 1 attack did harm of 1.0 against 0.4 expected" in told["luck"]
    assert "once in 6" in told["luck"] and "It made no attack" in told["luck"]


@pytest.mark.parametrize(("prospects", "told"), [(0.5, True), (0.8, False)])
def test_a_win_hung_on_the_last_turn_only_if_it_was_in_doubt(skirmish, prospects, told):
    chronicle = chronicle_of(skirmish)
    chronicle.turns[-2] = replace(chronicle.turns[-2], chance=prospects)
    last = turning_points(chronicle, [], [])[-1]
    assert any("went into the last turn" in line for line in last.lines) == told


def test_a_whole_game_has_a_picture_a_turn_on_one_map_and_loads_nothing(fought):
    record = fought.record()
    html = after_action_html(fought)
    page = Page(html)
    assert len(page.all("article")) == fought.scenario.turns + 1 and len(page.all("image")) == 1
    assert fought.outcome.text in page.sections["verdict"]
    assert all(switch.title in page.sections["scenario"] for switch in fought.core.rules.switches)
    assert not page.all("script") and len(html) < 600_000
    ids = {attributes["id"] for _, attributes in page.tags if "id" in attributes}
    links = [attributes[key] for _, attributes in page.tags for key in ("href", "src") if key in attributes]
    assert all(link.startswith("data:") or link[1:] in ids for link in links)
    assert not any(words in page.text for words in ("Unfinished", "left out", "do not replay"))
    assert fought.record() == record and not fought.core.forecasting


def test_the_losses_and_the_luck_agree_with_the_last_position(fought):
    chronicle = chronicle_of(fought)
    losses, shots = losses_of(chronicle), shots_of(chronicle.events)
    assert [event.text for event in chronicle.events] == [event.text for event in fought.journal.events]
    for side in fought.sides:
        gone = [
            p["id"] for p in fought.view(side)["pieces"] if (p["side"], p["where"]) == (side, "eliminated")
        ]
        assert sorted(gone) == sorted(x.piece["id"] for x in losses if x.final and x.piece["side"] == side)
    assert len(shots) == sum(event.kind == "attack" for event in fought.journal.events) > 10
    assert all(shot.chances[shot.done] > 0 for shot in shots if not shot.shift)


def test_names_notes_and_scenario_text_stay_text(scenario):
    game = play_on(hexside.new_game(scenario, seed=1), 12)
    interject(game, "table", "german", HOSTILE)
    html = after_action_html(play_on(game, 500), {"german": HOSTILE, "soviet": "a\x00\ud800b"})
    page = Page(html)
    assert not {"script", "img", "i"} & {tag for tag, _ in page.tags}
    assert not any(key.startswith("on") for _, attributes in page.tags for key in attributes)
    assert all(words in page.text for words in (TITLE, ATTACKER, "<img src=x onerror=alert(2)>"))
    assert HOSTILE in page.sections[""] and HOSTILE in page.sections["turns"]
    assert FOLDER not in html and html.encode("utf-8")


def test_a_name_for_no_side_is_refused(skirmish):
    with pytest.raises(hexside.BadInput, match="germans"):
        after_action_html(skirmish, {"germans": "Anna"})


@pytest.mark.parametrize("id_", ["first-contact", "1940-29"])
def test_an_unfinished_game_says_so(id_):
    game = hexside.new_game(id_, seed=1)
    assert "Unfinished game. The record stops in the set-up." in Page(after_action_html(game)).text
    page = Page(after_action_html(play_on(game, 150)))
    assert f"The record stops in turn {game.core.turn} of" in page.sections["verdict"]
    assert len(page.all("article")) == game.core.turn + 1 > 1


@pytest.mark.parametrize("actions", [0, 100])
def test_a_resignation_and_a_take_back_are_mentioned(actions):
    game = play_on(hexside.new_game("first-contact", seed=1), actions)
    interject(game, "take-back", "german", "Anna took back a move.")
    interject(game, "resignation", "soviet")
    told = Page(after_action_html(game)).sections
    assert "German victory by resignation" in told["verdict"] and "Play was taken back" in told["verdict"]
    assert "Anna took back a move." in told["turns"] and "The Soviet side resigns." in told["turns"]


def test_an_umpires_changes_are_told_and_his_pieces_can_be_lost(skirmish):
    game = rewound(skirmish, 0)
    while not game.core.turn or game.box.system.amendments(game.core.seen_by(0), 0)["closed"]:
        game.apply(game.pending.passive or game.pending.actions[0])
    interject(game, "umpire", "french", "add b1 for french at 0101")
    interject(game, "umpire", "german", "eliminate b1-2")
    told = Page(after_action_html(game)).sections
    assert "An umpire changed the game 2 times" in told["verdict"] and "side 1 of 2" in told["verdict"]
    assert told["turns"].count("By agreement") == 2
    assert "#2 Turn 1: eliminated by the umpire" in told["losses"]


def test_a_game_that_resumed_at_a_checkpoint_is_told_from_its_start():
    game = play_on(hexside.new_game("first-contact", seed=1), 100)
    while game.pending.kind != "move":
        play_on(game, 1, len(game.journal.actions))
    record = game.record()
    record["actions"][-1] = "step 9999"
    resumed = play_on(from_record(record), 100)
    page = Page(after_action_html(resumed))
    assert "Resumed game." in page.sections["verdict"] and "do not replay" not in page.text
    assert len(page.all("article")) == resumed.core.turn + 1
    assert [e.text for e in chronicle_of(resumed).events] == [e.text for e in resumed.journal.events]


def test_the_command_writes_the_report_and_keeps_its_json_clean(skirmish, tmp_path):
    record, report = tmp_path / "game.json", tmp_path / "game.html"
    skirmish.save(record)
    run = CliRunner().invoke(app, ["replay", str(record), "--report", str(report), "--json"])
    assert json.loads(run.stdout)["winner"] == "german"
    assert report.read_text(encoding="utf-8") == after_action_html(skirmish)


@pytest.mark.parametrize(
    ("name", "why"),
    [("game.html", "the record itself"), ("notes.txt", "ends in .html"), ("no/a.html", "there is no folder")],
)
def test_the_command_replaces_neither_the_record_nor_another_kind_of_file(skirmish, tmp_path, name, why):
    record = tmp_path / "game.html"
    skirmish.save(record)
    saved = record.read_bytes()
    run = CliRunner().invoke(app, ["replay", str(record), "--report", str(tmp_path / name)])
    assert isinstance(run.exception, hexside.BadInput) and why in str(run.exception)
    assert list(tmp_path.iterdir()) == [record] and record.read_bytes() == saved
