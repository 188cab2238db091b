"""What goes into a report, from results whose right reading can be worked out by hand."""

import re
from dataclasses import replace

import pytest
from reports.specimens import ATTACKER, made_up

from hexside import catalog
from hexside.api.game import start
from hexside.drawing.heat import LESS, MORE, heat_svg, scale_for
from hexside.drawing.positions import Stamps, stacks_svg
from hexside.lab import Comparison
from hexside.lab.batch import plan_batch
from hexside.lab.comparison import plan_trial
from hexside.lab.effects import Effect
from hexside.reports.charts import charts_of
from hexside.reports.commands import command_of
from hexside.reports.frames import frames_of
from hexside.reports.heat_maps import heat_maps
from hexside.reports.plots import Axis, Row, interval_plot
from hexside.reports.sheets import Sheets
from hexside.reports.typical import typical_games


def game(winner, rolls=0):
    return {"winner": winner, "measures": {"rolls": rolls, "turns": 2}}


def test_each_common_outcome_shows_its_median_game(batch):
    wins = [game("german", rolls) for rolls in (1, 2, 900, 4, 5, 6, 7)]
    losses = [game("soviet", rolls) for rolls in (30, 10, 20)]
    chosen = typical_games(made_up(batch, game(None), *wins, *losses))
    assert [choice.played.measures["rolls"] for choice in chosen] == [5, 20]  # one draw in 11 is not common


def test_the_pair_that_is_shown_turned_the_way_of_the_shift(batch):
    before = made_up(batch, game("german"), game("soviet"), game("soviet"), game("soviet"))
    after = made_up(batch, game("soviet"), game("soviet"), game("german"), game("german"))
    one, other, *_ = typical_games(Effect(before, after, ()))
    assert (one.played.index, one.played.winner) == (other.played.index, "soviet")
    assert other.played.winner == "german"
    assert f"2 turned toward the {ATTACKER} side and 1 toward" in one.why


@pytest.mark.parametrize(
    ("most", "steps"), [(11, (0.1, 0.2, 0.5, 1, 2, 5, 10)), (-0.5, (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5))]
)
def test_a_scale_rises_to_its_greatest_figure(most, steps):
    assert scale_for([0, most]).steps == steps


def test_a_hex_has_the_colour_of_its_step_or_none(batch):
    figures = {"0101": 10, "0102": -0.1, "0103": 0.09}
    drawn = heat_svg(batch.scenario.map.grid, figures, scale_for([10]))
    assert re.findall(r' fill="(.*?)"', drawn) == [MORE[-1], LESS[0]]


def test_the_difference_is_after_less_before_over_whole_pairs(batch):
    def walk(hexes):
        return {"trodden": {"german": hexes, "soviet": ""}}

    before = made_up(batch, walk("0101:4"), walk("0101:4 0303:9"), walk("0505:99"))
    after = made_up(batch, walk("0101:1 0202:2"), walk("0101:1 0202:2"), {"failure": "crashed"})
    movement, losses = heat_maps(Effect(before, after, ()), Sheets())
    assert [sheet.caption for sheet in movement.rows["german"]] == [
        "Most in 0303 (4.50), 0101 (4.00)",
        "Most in 0202 (2.00), 0101 (1.00)",
        "Most in 0101 (−3.00), 0202 (+2.00)",  # 0303 differs in one pair only
    ]
    assert [sheet.caption for sheet in losses.rows["german"]] == ["None", "None", "No hex differs clearly"]


def test_maps_of_two_sizes_are_not_subtracted(batch):
    sheets, other = Sheets(), plan_batch("first-contact", "idle,idle")
    movement, _ = heat_maps(Effect(made_up(batch, {}), made_up(other, {}), ()), sheets)
    assert len(movement.rows["german"]) == 2
    assert sheets.defs().count("<image") == 2


@pytest.mark.parametrize("name", ["first-contact", "1940-29"])
def test_frames_tell_every_event_once_and_end_in_the_last_position(name):
    batch = plan_batch(name, "idle,idle")
    finished = made_up(batch, {}).replay(0)
    frames = list(frames_of(finished, start(batch.box, batch.switches, finished.seed)))
    assert [e.text for frame in frames for e in frame.events] == [e.text for e in finished.journal.events]
    assert list(dict.fromkeys(frame.turn for frame in frames)) == list(range(batch.scenario.turns + 1))
    assert all(event.turn == frame.turn for frame in frames for event in frame.events)
    own = [p for side in finished.sides for p in finished.view(side)["pieces"] if p["side"] == side]
    drawn = stacks_svg(batch.scenario.map.grid, frames[-1].view["pieces"], Stamps("a"))
    assert drawn.count("<use") == sum(bool(p["hex"]) and p["where"] != "marker" for p in own) > 10


def test_the_charts_are_those_of_the_file():
    box = catalog.open_box("first-contact")
    direct, _, assault = charts_of(box).combat
    assert (direct.columns[-1], direct.rows[0][:4], direct.rows[-1][0]) == (
        "45+",
        ["2", "M1", "M2", "X"],
        "12",
    )
    assert [row[0] for row in assault.rows] == list("123456")
    results, _ = charts_of(catalog.open_box("1940-29")).combat
    assert dict(zip(results.columns, results.rows[0], strict=True)).items() >= {("Roll", "−2"), ("1-4", "DD")}


def test_charts_are_ours_until_a_figure_is_changed():
    box = catalog.open_box("first-contact")
    copied = replace(box, sources=box.sources | {"charts": "/home/ann/printed.toml"})
    changed = replace(copied, documents=box.documents | {"charts": box.documents["charts"] | {"sight": 9}})
    assert (charts_of(copied).own, charts_of(changed).own) == ("", "printed.toml")
    assert "sight 9," in charts_of(changed).numbers["Other figures"]


def compared(trial):
    before, after = (made_up(batch, {}, {}, wanted=9) for batch in (trial.before, trial.after))
    return Comparison(before, after, trial.tested, trial.subject, {})


def test_the_command_repeats_the_games_that_were_played(scenario):
    trial = plan_trial(
        "first-contact", ["mccord"], base=["laskas-burst"], seed=3, settings={"forced-march.extra": 2}
    )
    assert command_of(compared(trial)) == (
        "hexside compare first-contact --rules mccord --set forced-march.extra=2 --base laskas-burst "
        "--no-temperaments --players doctrine,doctrine --games 2 --seed 3"
    )
    assert command_of(compared(plan_trial(scenario, versus="first-contact", players="idle,random"))) == (
        'hexside compare "two guns.toml" --versus first-contact --players idle,random --games 2 --seed 0'
    )


def test_a_player_that_is_an_object_is_repeated_in_python(batch):
    class Rash: ...

    assert command_of(made_up(replace(batch, players=(Rash, "idle")), {})) == (
        "hexside.lab.simulate('two guns.toml', rules=['forced-march'], "
        "players=[Rash, 'idle'], games=1, seed=7)"
    )


def test_a_plot_gives_a_long_label_whole():
    label = "Try 1: German objective 'hamlet' needs 1, not 2; 6 turns, not 5"
    svg = interval_plot("Tried", [Row(label, None, "44% (23% to 67%)")], Axis("Score", str))
    assert label in " ".join(re.findall(r">([^<]+)</text>", str(svg)))
