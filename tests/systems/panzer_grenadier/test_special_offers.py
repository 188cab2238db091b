"""What the table offers for sections 15 to 17 and for the switches, in positions that the tests know."""

import pytest
from support import SIEGE, position

import hexside
from hexside import catalog
from hexside.players.standing import StandingOrders


def pieces(side, **placed):
    """`inf_1="0505"`, with any further keys after a comma."""
    rows = [(id_.replace("_", "-"), *keys.partition(",")) for id_, keys in placed.items()]
    return "".join(
        f'pieces.{id_} = {{ side = "{side}", hex = "{h}"{c}{rest} }}\n' for id_, h, c, rest in rows
    )


def desk_of(game):
    return game.display(game.pending.side)


def shaded(offers, kind):
    return {offer["hex"] for offer in offers["hexes"] if offer["kind"] == kind}


def buttons(offers):
    return {button["label"]: button["order"] for button in offers["buttons"]}


def press(game, selection, label):
    return game.apply(buttons(desk_of(game).offers([], selection))[label])


def markers(game):
    return {marker["hex"]: marker["text"] for marker in game.view("soviet")["markers"]}


# Setting up.


def test_works_are_drafted_and_one_that_is_taken_up_keeps_its_strength():
    game, draft = hexside.new_game(SIEGE, seed=1), []
    desk = desk_of(game)
    assert len(shaded(desk.offers([], []), "place")) == 12
    assert desk.aim([], [], "0101")[0]["refusal"]["rule"] == "16.4"
    for hex_ in ("0601", "0602", "0603", "0501", "0502", "0503", "0501", "0506"):
        draft.append(desk.aim(draft, [], hex_)[0]["order"])
    offers = desk.offers(draft, [])
    assert not offers["complete"] and "dummy" in offers["prompt"]
    assert shaded(offers, "place") == {"0501", "0504", "0505"}
    game.apply(desk.offers([*draft, "mine 0505"], [])["draft"]["order"])
    mines = {hex_: text for hex_, text in markers(game).items() if text}
    assert mines == {"0506": "(3)", "0502": "(1)", "0503": "(dummy)", "0505": "(dummy)"}
    assert [tray["title"] for tray in desk_of(game).offers([], [])["trays"]] == [
        "To deploy",
        "To deploy, hidden from the enemy",
    ]


def test_every_set_up_question_has_an_answer_in_one_click():
    game, asked = hexside.new_game(SIEGE, ["isolation", "mccord"], 1), []
    while not game.core.turn:
        offers = desk_of(game).offers([], [])
        asked.append(game.pending.kind)
        if offers["suggestion"]:
            game.apply("; ".join(game.suggest_setup(catalog.player("doctrine", "panzer-grenadier", 1))))
        else:
            game.apply(offers["buttons"][0]["order"])
    assert sorted(asked) == sorted(["works", "tank-leaders", *["deploy", "spotter", "edge"] * 2])


def test_a_spotter_is_shown_with_his_values_and_his_place():
    game, idle = hexside.new_game(SIEGE, ["mccord"], 1), catalog.player("idle", "panzer-grenadier", 1)
    while (game.pending.side, game.pending.kind) != ("german", "spotter"):
        game.apply(game.answer(idle))
    offers = desk_of(game).offers([], [])
    major = next(piece for piece in game.view("german")["pieces"] if piece["id"] == "maj-1")
    values = "-".join(value["text"] for value in major["face"]["values"])
    assert offers["prompt"] == "Who is to spot for Battery 1 (16)?"
    assert buttons(offers)[f"MAJ 1 ({values}), in {major['hex']}"] == "assign oba-1 to maj-1"
    assert any(label.endswith("due on turn 2") for label in buttons(offers))


# Off the board.

SUPPORTED = (
    'sides.german = { artillery = [16, 10], smoke = 1, aircraft = ["ground-attack"] }\n'
    + pieces("german", lt_1="0503", mortar81_1="0502")
    + pieces("soviet", inf_1="0507", t26_1="0607")
)


def test_an_aircraft_strikes_a_hex_or_a_vehicle(tmp_path):
    desk = desk_of(position(tmp_path, SUPPORTED))
    offers = desk.offers([], ["oba-1", "air-1"])
    assert (offers["selection"], shaded(offers, "attack")) == (["air-1"], {"0507", "0607"})
    orders = [preview["order"] for preview in desk.aim([], ["air-1"], "0607")]
    assert orders == ["strike air-1 at t26-1", "strike air-1 at 0607"]
    assert desk.aim([], ["air-1"], "0101")[0]["refusal"]


def test_support_that_cannot_be_used_says_why(tmp_path):
    offers = desk_of(position(tmp_path, "night = true\n" + SUPPORTED)).offers([], [])
    assert "air-1" in offers["trays"][0]["pieces"] and "air-1" not in offers["ready"]
    assert offers["idle"]["air-1"]["reason"].endswith("cannot strike at night")


@pytest.mark.parametrize(
    ("gun", "farthest", "beyond"), [("oba-2", "0515", "0516"), ("mortar81-1", "0512", "0513")]
)
def test_smoke_is_ticked_and_then_aimed(tmp_path, gun, farthest, beyond):
    """A leader sees 12 hexes, and the mortar reaches 10."""
    game = position(tmp_path, SUPPORTED)
    desk = desk_of(game)
    assert "smoke" in [manner["id"] for manner in desk.offers([], [gun])["manners"]]
    hexes = shaded(desk.offers([], [gun], "smoke"), "place")
    assert farthest in hexes and beyond not in hexes
    (preview,) = desk.aim([], [gun], "0505", [], "smoke")
    assert [(marker["hex"], marker["kind"]) for marker in preview["markers"]] == [("0505", "smoke")]
    game.apply(preview["order"])
    game.apply("segment german")
    assert list(markers(game)) == ["0505"]
    assert desk_of(game).offers([], ["oba-1"])["manners"] == []


# Pieces.

RIDERS = pieces("german", cav_1="0503", cav_lt_1="0503") + pieces("soviet", inf_1="0704", hmg_1="0707")


def test_a_charge_is_offered_by_each_way_with_the_hex_that_is_open_to_fire(tmp_path):
    game = position(tmp_path, RIDERS.replace("0704", "0604").replace("0707", "0606"))
    charges = [p for p in desk_of(game).aim([], ["cav-1"], "0604") if p["order"].startswith("charge")]
    assert [(p["paths"][0]["hexes"], p["paths"][0]["exposed"]) for p in charges] == [
        (["0504", "0604"], ["0504"]),
        (["0603", "0604"], ["0603"]),
    ]
    assert charges[0]["label"] == "Charge 0604 across 0504 with CAV 1"
    assert {"label": "cavalry charge", "value": 1, "rule": "15.4"} in charges[1]["forecasts"][0]["modifiers"]


def test_a_charge_that_is_not_offered_says_why(tmp_path):
    game = position(tmp_path, 'map.terrain.woods = "0704"\n' + RIDERS)
    (fire,) = desk_of(game).aim([], ["cav-1"], "0704")
    assert fire["notes"] == ["No charge: CAV 1 can charge only across and into clear or field hexes (15.4)."]


def test_no_more_engineers_lift_mines_than_there_are_points(tmp_path):
    field = "markers.minefields.0505.strength = 1\n"
    game = position(tmp_path, field + pieces("german", eng_1="0505", eng_2="0505"))
    press(game, ["eng-1", "eng-2"], "Lift mines")
    assert markers(game) == {}


def test_a_tank_clears_a_wreck(tmp_path):
    town = 'map.terrain.town = "0505"\nmarkers.wrecks = "0505"\n'
    game = position(tmp_path, town + pieces("german", inf_1="0504", pz2_1="0504"))
    press(game, ["inf-1", "pz2-1"], "Clear the wreck in 0505 with Pz II #1")
    assert markers(game) == {}


def test_a_headquarters_opens_the_segment_to_a_distant_leader(tmp_path):
    desk = desk_of(position(tmp_path, pieces("german", hq_1="0101", lt_1="0909", inf_1="0910", inf_2="0505")))
    order = buttons(desk.offers([], ["hq-1"]))["Activate a distant leader"]
    assert set(desk.offers([order], [])["ready"]) == {"lt-1", "inf-1"}


def test_a_demoralized_unit_may_stay_in_its_entrenchment(tmp_path):
    forces = pieces("german", inf_1='0505, state = "demoralized"') + pieces("soviet", hmg_1="0507")
    game = position(tmp_path, 'markers.entrenchments = "0505"\n' + forces)
    game.core.dice.give("recovery", [10])
    press(game, ["inf-1"], "Try to recover")
    assert shaded(desk_of(game).offers([], []), "move")
    press(game, [], "Stay in the entrenchment")
    assert game.view("german")["pieces"][0]["hex"] == "0505"


def test_a_card_gives_the_allowance_that_holds(tmp_path):
    text = 'rules = ["laskas-time-scale"]\nnight = true\n' + pieces("german", inf_1="0505")
    details = position(tmp_path, text).view("german")["pieces"][0]["details"]
    assert "Movement 6 (printed 3), foot; 3 off the road at night" in details


# The switches.


def test_a_burst_is_fired_again_unless_the_player_would_be_asked(tmp_path):
    forces = pieces("german", at37_1="0503") + pieces("soviet", t26_1="0505")
    game = position(tmp_path, 'rules = ["laskas-burst"]\n' + forces)
    game.core.dice.give("anti-tank", [[3, 3]])
    game.apply("shoot at37-1 at t26-1")
    assert game.standing_answer(StandingOrders()) == "again"
    assert game.standing_answer(StandingOrders(routine="ask")) is None
    assert buttons(desk_of(game).offers([], [])) == {"Fire again": "again", "Cease fire": "cease"}
    assert desk_of(game).preview([], "again")["forecasts"]


def test_the_owner_picks_the_battery_that_runs_dry_and_may_resupply_it(tmp_path):
    game = position(tmp_path, 'rules = ["ammo-limits"]\n' + SUPPORTED)
    game.core.dice.give("bombardment", [12])
    game.core.dice.give("morale", [2])
    game.apply("bombard oba-1 oba-2 at 0507")
    press(game, [], "Battery 1 (16) runs dry")
    dry = position(tmp_path, 'rules = ["ammo-limits"]\nnoted.ammo-limits.oba-1 = true\n' + SUPPORTED)
    assert game.view("german")["notes"] == dry.view("german")["notes"] != {}
    order = buttons(desk_of(dry).offers([], []))["Resupply Battery 1 (16)"]
    drafted = desk_of(dry).offers([order], [])
    assert drafted["complete"] and "less than 8 (58%)" in drafted["draft"]["notes"][0]


def test_a_leaders_many_requests_make_one_picker(tmp_path):
    text = 'rules = ["artillery-spotting"]\n' + SUPPORTED.replace("[16, 10]", "[16, 10, 10, 10]")
    (picker,) = desk_of(position(tmp_path, text)).offers([], ["lt-1"])["pickers"]
    assert list(picker["items"]) == ["oba-1", "oba-2", "oba-3", "oba-4", "mortar81-1"]
    assert len(picker["orders"]) == 4 + 6 + 4 + 1
    assert picker["orders"]["request lt-1 oba-1 oba-4"] == ["oba-1", "oba-4"]


def test_a_pair_consolidates_by_one_button_though_two_leaders_could_order_it(tmp_path):
    half = "0505, reduced = true"
    forces = pieces("german", inf_1=half, inf_2=half, maj_1="0505", maj_2="0504")
    game = position(tmp_path, 'rules = ["consolidation"]\n' + forces)
    assert sum("Consolidate" in b["label"] for b in desk_of(game).offers([], ["inf-2"])["buttons"]) == 1
    press(game, ["inf-2"], "Consolidate INF 1 and INF 2")
    assert [piece["steps"] for piece in game.view("german")["pieces"][:2]] == [2, 0]


def test_a_pace_widens_the_reach_and_shows_its_check(tmp_path):
    desk = desk_of(position(tmp_path, 'rules = ["mccord"]\n' + pieces("german", inf_1="0501", pz2_1="0901")))
    assert "0505" in shaded(desk.offers([], ["inf-1"], "forced-march"), "move") - shaded(
        desk.offers([], ["inf-1"]), "move"
    )
    (check,) = desk.aim([], ["inf-1"], "0505", [], "forced-march")[0]["forecasts"]
    assert [chance["exact"] for chance in check["pieces"][0]["outcomes"]] == ["13/18", "5/18"]  # 8 or less
    assert desk.offers([], ["pz2-1"], "forced-march")["hexes"] == desk.offers([], ["pz2-1"])["hexes"]


def test_a_move_that_closes_a_ring_says_so_beforehand(tmp_path):
    forces = pieces("german", inf_1="0504", inf_2="0404", inf_3="0507", lt_1="0507") + pieces(
        "soviet", inf_4="0505"
    )
    desk = desk_of(position(tmp_path, 'rules = ["local-isolation"]\n' + forces))
    assert desk.aim([], ["inf-3", "lt-1"], "0506")[0]["notes"][0].startswith("This isolates Soviet INF 4")
    assert desk.aim([], ["inf-3", "lt-1"], "0508")[0]["notes"] == []


# Mines and surprises.


def lane(tmp_path, strength):
    field = f'markers.minefields.0102 = {{ strength = {strength}, side = "soviet" }}\n'
    return position(tmp_path, "map = { columns = 1, rows = 5 }\n" + field + pieces("german", inf_1="0101"))


@pytest.mark.parametrize("strength", [0, 2])
def test_a_unit_goes_through_an_unknown_minefield_only_by_a_waypoint(tmp_path, strength):
    desk = desk_of(lane(tmp_path, strength))
    assert shaded(desk.offers([], ["inf-1"]), "move") == {"0102"}
    refusal = desk.aim([], ["inf-1"], "0104")[0]["refusal"]
    assert refusal["rule"] == "16.7" and "waypoint" in refusal["reason"]
    (through,) = desk.aim([], ["inf-1"], "0104", ["0102"])
    assert through["paths"][0]["hexes"] == ["0102", "0103", "0104"]
    assert through["warnings"][0].startswith("Enters the minefield in 0102. Unless it is a dummy")


def test_a_path_goes_round_a_minefield(tmp_path):
    field = 'markers.minefields.0502 = { strength = 0, side = "soviet" }\n'
    (move,) = desk_of(position(tmp_path, field + pieces("german", inf_1="0501"))).aim([], ["inf-1"], "0503")
    assert "0502" not in move["paths"][0]["hexes"] and move["warnings"] == []


AMBUSH = (
    'map.terrain.woods = "0603"\n'
    + pieces("german", inf_1="0501", inf_2="0501", lt_1="0501")
    + pieces("soviet", hmg_1="0603, hidden = true")
)


def test_after_a_surprise_the_mover_is_told_why_he_is_asked_again(tmp_path):
    game = position(tmp_path, AMBUSH)
    game.apply("move inf-1 inf-2 to 0504")
    while game.pending.side == "soviet":
        game.apply("decline")
    offers = desk_of(game).offers([], [])
    assert offers["notice"].startswith("The enemy was hidden in 0603: HMG 1.")
    assert "Stop here" in buttons(offers)
    game.apply(desk_of(game).aim([], [], "0504")[0]["order"])
    while game.pending.side == "soviet":
        game.apply("decline")
    assert game.pending.kind == "act" and desk_of(game).offers([], [])["notice"] == ""


def test_a_shot_from_hiding_warns_that_it_gives_the_unit_away(tmp_path):
    game = position(tmp_path, AMBUSH)
    game.apply("move inf-1 to 0502")
    label, order = next(iter(buttons(desk_of(game).offers([], [])).items()))
    assert label.startswith("Fire with hidden HMG 1")
    assert desk_of(game).preview([], order)["warnings"] == ["Gives away HMG 1, hidden until now."]
