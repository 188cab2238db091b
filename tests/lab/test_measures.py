from collections import Counter

import pytest
from support import BEACHHEAD, SIEGE, position

from hexside import lab
from hexside.lab.measures import Observer


@pytest.mark.parametrize(("scenario", "rules"), [(SIEGE, "mccord,isolation"), (BEACHHEAD, "company-dice")])
def test_the_measures_agree_with_the_game_itself(scenario, rules):
    result = lab.simulate(scenario, rules, games=1, workers=1)
    (played,), game = result.played, result.replay(0)
    measures, events = played.measures, game.journal.events
    assert game.digest() == played.digest
    assert (measures["rolls"], measures["turns"]) == (len(game.journal.rolls), game.scenario.turns)
    assert 0 < measures["decisions"] <= len(game.journal.actions)
    flown = Counter(e.side for e in events if e.kind == "flight" and "path" in e.data)
    for number, side in enumerate(game.sides):
        causes = {key: count for key, count in measures.items() if key.startswith(f"losses.{side}.")}
        assert sum(causes.values()) == measures[f"losses.{side}"] == game.core.steps_lost(number)
        assert all(key.split(".")[2][0].isalpha() for key in causes)
        steps = [e for e in events if e.kind == "step" and e.side == side and e.data["to"]]
        assert measures[f"ground.{side}"] == sum(len(e.data["pieces"]) for e in steps) - flown[side]
        assert sum(result.heat(side).values()) == measures[f"ground.{side}"]
    assert sum(measures[f"losses.{side}"] for side in game.sides) > 0


STANDOFF = """
[pieces]
hmg-1 = { side = "german", hex = "0503" }
inf-1 = { side = "soviet", hex = "0505" }
"""


@pytest.mark.parametrize(("morale", "failures"), [(2, 0), (12, 1)])
def test_a_loss_is_put_down_to_its_attack_and_its_hex(tmp_path, morale, failures):
    """A 2 on a high column of the direct fire table takes a step, and the rest checks morale."""
    game = position(tmp_path, STANDOFF)
    game.core.dice.give("direct-fire", [2])
    game.core.dice.give("morale", [morale])
    observer = Observer(game.core)
    observer.note(game.apply("fire hmg-1 at 0505"))
    measures = observer.measures(0, 0)
    assert (measures["losses.soviet"], measures["losses.soviet.direct-fire"]) == (1, 1)
    assert (measures["morale_failures.soviet"], measures["losses.german"]) == (failures, 0)
    assert observer.fallen == {"german": {}, "soviet": {"0505": 1}}
