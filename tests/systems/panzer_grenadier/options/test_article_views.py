"""What the table shows, offers and foretells under the articles' switches."""

from fractions import Fraction

import pytest
from support import position

OPEN_RING = """
rules = ["local-isolation"]
[pieces]
inf-1 = { side = "soviet", hex = "0505" }
inf-2 = { side = "german", hex = "0504" }
inf-3 = { side = "german", hex = "0605" }
pz2-1 = { side = "german", hex = "0406" }
"""
RING = OPEN_RING.replace("0406", "0405")


def foretold(game, order, side="german"):
    preview = game.display(side).preview([], order)
    assert preview["refusal"] is None
    return " ".join(note for note in preview["notes"] if "isolat" in note)


def marks(game, side, id_):
    return next(piece["face"]["marks"] for piece in game.view(side)["pieces"] if piece["id"] == id_)


def chances(game, order, id_):
    forecast = game.display("german").preview([], order)["forecasts"][0]
    outcomes = next(piece["outcomes"] for piece in forecast["pieces"] if piece["id"] == id_)
    return {outcome["label"]: Fraction(outcome["exact"]) for outcome in outcomes}


@pytest.mark.parametrize("side", ["german", "soviet", None])
def test_the_table_shows_who_is_isolated_and_by_whom(tmp_path, side):
    game = position(tmp_path, RING)
    view = game.view(side)
    assert [p["id"] for p in view["pieces"] if "isolated" in p["face"]["marks"]] == ["inf-1"]
    ties = {(tie["source"], tie["target"], tie["side"]) for tie in view["ties"]}
    assert ties == {(hex_, "0505", "german") for hex_ in ("0504", "0605", "0405")}
    assert "M1" in view["notes"]["inf-1"][0]
    assert (view["territory"]["0505"], view["territory"]["0504"]) == ("soviet", "german")


def test_an_open_ring_shows_nothing(tmp_path):
    view = position(tmp_path, OPEN_RING).view("german")
    assert (view["ties"], view["ledgers"], view["notes"]) == ([], [], {})


def test_a_preview_says_whether_a_move_closes_a_ring(tmp_path):
    game = position(tmp_path, OPEN_RING)
    assert "isolates" in foretold(game, "move pz2-1 to 0405") and "M1" in foretold(game, "move pz2-1 to 0405")
    assert foretold(game, "move pz2-1 to 0407") == ""


def test_a_preview_says_that_a_move_opens_one(tmp_path):
    assert "ends the isolation" in foretold(position(tmp_path, RING), "move pz2-1 to 0406")


def test_a_preview_warns_of_walking_past_an_enemy(tmp_path):
    game = position(
        tmp_path,
        """
        rules = ["strategic-isolation"]
        sides = { german.edge = "west", soviet.edge = "north" }
        [pieces]
        inf-1 = { side = "german", hex = "0409" }
        inf-2 = { side = "soviet", hex = "0503" }
        """,
    )
    assert foretold(game, "move inf-1 to 0509") == ""
    assert "Beware" in foretold(game, "move inf-1 to 0609")


def test_a_hidden_units_isolation_is_its_owners_secret(tmp_path):
    game = position(
        tmp_path,
        """
        rules = ["strategic-isolation"]
        sides = { german.edge = "north", soviet.edge = "west" }
        [pieces]
        inf-1 = { side = "german", hex = "0511", hidden = true }
        inf-2 = { side = "soviet", hex = "0506" }
        """,
    )
    assert "isolated" in marks(game, "german", "inf-1")
    view = game.view("soviet")
    assert "isolated" not in marks(game, "soviet", "inf-1")
    assert (view["ties"], view["ledgers"], view["notes"]) == ([], [], {})


MOVERS = """
rules = ["mccord"]
[pieces]
inf-1 = { side = "german", hex = "0501" }
inf-2 = { side = "german", hex = "0601", state = "disrupted" }
pz2-1 = { side = "german", hex = "0701" }
truck-1 = { side = "german", hex = "0801" }
lt-1 = { side = "german", hex = "0901" }
inf-3 = { side = "soviet", hex = "1217" }
"""


@pytest.mark.parametrize(
    ("id_", "paces"),
    [
        ("inf-1", ["forced-march"]),
        ("lt-1", ["forced-march"]),
        ("pz2-1", ["high-profile"]),
        ("inf-2", []),
        ("truck-1", []),
    ],
)
def test_a_pace_is_offered_to_those_who_may_declare_it(tmp_path, id_, paces):
    manners = position(tmp_path, MOVERS).display("german").offers([], [id_])["manners"]
    assert [manner["id"] for manner in manners] == paces
    assert all("morale check" in manner["hint"] for manner in manners)


@pytest.mark.parametrize(("id_", "pace"), [("inf-1", "forced-march"), ("pz2-1", "high-profile")])
def test_a_preview_gives_the_risk_of_the_closing_check(tmp_path, id_, pace):
    """Ten rolls of 36 are over 8."""
    odds = chances(position(tmp_path, MOVERS), f"move {id_} to 0603 by {pace}", id_)
    assert odds == {"unharmed": Fraction(26, 36), "disrupted": Fraction(10, 36)}


@pytest.mark.parametrize(("rules", "mark"), [("[]", "disrupted"), ('["laskas-step-losses"]', "turned")])
def test_a_turned_counter_has_no_marker(tmp_path, rules, mark):
    game = position(tmp_path, MOVERS.replace('["mccord"]', rules))
    assert marks(game, "soviet", "inf-2") == [mark]


def test_the_odds_of_a_leaders_death_are_those_of_four_even_dice(tmp_path):
    """On the 7 column only 1-1 and 6-6 cost a step. Both dark dice are even 1 time in 4."""
    game = position(
        tmp_path,
        """
        rules = ["laskas-four-dice", "laskas-leader-casualties"]
        [pieces]
        hmg-1 = { side = "german", hex = "0503" }
        inf-1 = { side = "soviet", hex = "0505" }
        lt-1 = { side = "soviet", hex = "0505" }
        """,
    )
    assert chances(game, "fire hmg-1 at 0505", "lt-1")["eliminated"] == Fraction(1, 36) * Fraction(1, 4)
