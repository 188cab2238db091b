"""What the table offers for each kind of order."""

import json

import pytest
from support import BEACHHEAD, position

import hexside
from hexside import catalog
from hexside.engine.dice import SeededDice
from hexside.server.messages import Plan
from hexside.server.showing import drawn_offers

COAST = '[map]\nterrain = { sea = "0101..1202", beach = "0103..1203" }\n'


class Seat:
    """The deciding side's desk, in a position that is written a piece a line: `id hex more`."""

    def __init__(self, folder, step, german, french, top="", system="panzer-leader"):
        lines = [f'system = "{system}"', top, "[pieces]"]
        for side, pieces in (
            ("german", german),
            ("french" if system == "panzer-leader" else "soviet", french),
        ):
            for id_, where, *more in (piece.split(maxsplit=2) for piece in pieces):
                place = f'hex = "{where}"' if where.isdigit() else where
                lines.append(f'{id_} = {{ side = "{side}", {", ".join([place, *more])} }}')
        self.game = position(folder, "\n".join(lines))
        self.go_to(step)

    def go_to(self, step):
        while self.game.pending.kind != step:
            self.game.apply(self.game.pending.passive)

    @property
    def desk(self):
        return self.game.display(self.game.pending.side)

    def offers(self, selection="", manner=""):
        return self.desk.offers([], selection.split(), manner)

    def hexes(self, selection, kind="move", manner=""):
        return {offer["hex"] for offer in self.offers(selection, manner)["hexes"] if offer["kind"] == kind}

    def buttons(self, selection=""):
        return {button["label"]: button for button in self.offers(selection)["buttons"]}

    def aim(self, selection, hex_, manner="", via=""):
        return self.desk.aim([], selection.split(), hex_, via.split(), manner)

    def orders(self, selection, hex_, manner=""):
        return [shown["order"] for shown in self.aim(selection, hex_, manner) if not shown["refusal"]]

    def warnings(self, selection, hex_):
        return " ".join(self.aim(selection, hex_)[0]["warnings"])


@pytest.fixture
def seat(tmp_path):
    return lambda *args, **more: Seat(tmp_path, *args, **more)


def game_at(kind, side, rules=()):
    game = hexside.new_game(BEACHHEAD, rules, 1)
    player = catalog.player("random", "panzer-leader", 1)
    while (game.pending.kind, game.pending.side) != (kind, side):
        game.apply(game.pending.passive or game.answer(player))
    return game


# Before play.


def test_units_are_placed_in_any_order_and_a_rider_goes_with_its_tank():
    game = game_at("deploy", "german")
    desk, draft = game.display("german"), ["place rifle-1 aboard pz3-1", "place pz3-1 at 0101"]
    assert desk.offers(draft, [])["draft"]["places"] == {"pz3-1": "0101", "rifle-1": "0101"}
    offers = desk.offers([*draft, "place pz3-1 at 0102"], ["rifle-1"])
    assert offers["draft"]["places"]["rifle-1"] == "0102"
    assert [button["order"] for button in offers["buttons"]] == ["place rifle-1 at 0102"]
    assert not offers["complete"]
    assert [shown["order"] for shown in desk.aim(draft[1:], ["rifle-2"], "0101")] == [
        "place rifle-2 at 0101",
        "place rifle-2 aboard pz3-1",
    ]
    assert desk.aim(draft, ["rifle-2"], "0805")[0]["refusal"]["rule"] == "PL 21.0"


def test_the_landing_plan_offers_each_turn_on_which_a_sea_hex_is_free():
    desk = game_at("sail", "german").display("german")
    assert desk.zones() == ["0307", "0407", "0507", "0607"]
    labels = [shown["label"] for shown in desk.aim([], ["rifle-4"], "0307")]
    assert labels == ["Sail Rifle 4 to 0307 on turn 1", "Sail Rifle 4 to 0307 on turn 2"]
    draft = ["sail engineer-2 to 0307 on 1"]
    assert [shown["order"] for shown in desk.aim(draft, ["rifle-4"], "0307")] == ["sail rifle-4 to 0307 on 2"]


def test_any_lot_of_naval_fire_can_be_plotted_before_play():
    game = game_at("plotting", "german", ["naval-support"])
    desk = game.display("german")
    assert desk.offers([], [])["trays"][0]["pieces"] == ["naval-41", "naval-20"]
    assert len(desk.offers([], ["naval-41"])["trays"][0]["pieces"]) == 22
    assert desk.offers([], ["naval-41", "naval-21"])["selection"] == ["naval-21"]
    game.apply(desk.aim([], ["naval-21"], "0403")[0]["order"])
    assert game.display("german").offers([], [])["ready"] == ["naval-20"]
    assert "naval-2" not in json.dumps(game.view("french"))


def test_the_prompt_says_what_to_click_once_naval_fire_is_picked():
    desk = game_at("plotting", "german", ["naval-support"]).display("german")
    assert "Click a blue" not in desk.offers([], [])["prompt"]
    assert "Click a blue" in desk.offers([], ["naval-20"])["prompt"]


def test_a_switchs_orders_are_buttons_for_the_selected_pieces():
    desk = game_at("regroup", "german", ["company-dice"]).display("german")
    assert [button["label"] for button in desk.offers([], [])["buttons"]] == ["Keep these companies"]
    orders = [button["order"] for button in desk.offers([], ["rifle-1", "rifle-2"])["buttons"]]
    assert "assign rifle-1 to none; assign rifle-2 to none" in orders


# Fire.


def test_a_gun_is_offered_the_hexes_beyond_a_quarter_of_its_range_and_a_bridge_by_itself(seat):
    top = '[map]\nrivers = [{ path = "0110 0210 0310" }]'
    table = seat("plotting", ["how75-1 0201", "rifle-1 0209"], ["bridge-1 0210"], top)
    hexes = table.hexes("how75-1", "place")
    assert "0209" in hexes  # range 28, so from 8 hexes
    assert "0208" not in hexes
    assert table.orders("how75-1", "0210") == ["plot how75-1 at 0210", "plot how75-1 at bridge-1"]
    assert "Beware: the fire would hit your own Rifle 1" in table.warnings("how75-1", "0209")
    assert table.offers()["idle"]["rifle-1"]["rule"] == "PL 11.1"


def test_plotted_fire_is_fired_or_withheld_and_dropping_it_must_be_confirmed(seat):
    table = seat("barrage", ['mortar81-1 0501 plotted = "0505"'], ["rifle-1 0505"])
    assert table.hexes("", "attack") == {"0505"}
    assert table.aim("", "0505")[0]["forecasts"]
    assert [(button["order"], button["at_once"]) for button in table.buttons().values()] == [
        ("barrage 0505", True),
        ("withhold mortar81-1", True),
        ("end barrage", False),
    ]


def test_each_choice_of_targets_has_its_odds_and_others_can_be_called_on(seat):
    table = seat("fire", ["hmg-1 0503", "hmg-2 0403", "hmg-3 1214"], ["rifle-1 0505", "truck-1 0505"])
    labels = {shown["order"]: shown["label"] for shown in table.aim("hmg-1", "0505")}
    assert labels["fire hmg-1 at rifle-1"] == "Fire at Rifle 1 with HMG 1: 1-1"  # 6 to 5
    assert labels["fire hmg-1 at truck-1"].endswith("4-1")
    assert "fire hmg-1 at rifle-1 truck-1" in labels
    assert labels["fire hmg-1 hmg-2 at rifle-1"].endswith("2-1")
    assert "fire hmg-1 hmg-2 at truck-1" not in labels  # the second would add nothing
    assert "fire hmg-1 hmg-2 at rifle-1" in table.orders("", "0505")
    assert "out of range" in table.offers()["idle"]["hmg-3"]["reason"]


def test_smoke_is_a_manner_of_those_who_have_enough_of_it(seat):
    table = seat("fire", ["how105-1 0501", "mortar81-1 0601"], ["rifle-1 0510"], 'rules = ["smoke"]')
    assert [manner["label"] for manner in table.offers("how105-1")["manners"]] == ["Fire smoke"]
    assert not table.offers("mortar81-1")["manners"]
    assert "0505" in table.hexes("how105-1", "place", "smoke")
    assert table.orders("how105-1", "0505", "smoke") == ["smoke how105-1 at 0505"]


def test_aircraft_fly_meet_flak_and_choose_their_weapons(seat):
    planes = [f"stuka-{n} 0101 aircraft = true" for n in (1, 2)]
    table = seat("flight", planes, ["rifle-1 0505", "aa25-1 0510"])
    assert {"0504", "0506"} <= table.hexes("stuka-1 stuka-2", "place")
    assert "25mm AA" in table.warnings("stuka-1", "0504")
    assert table.buttons("stuka-1")["Fly home"]["order"] == "fly stuka-1 home"
    table.game.apply(table.orders("stuka-1 stuka-2", "0504")[0])
    table.go_to("flak")
    assert table.orders("", "0504") == ["fire aa25-1 at stuka-1", "fire aa25-1 at stuka-2"]
    table.go_to("strikes")
    manners = ["", *(manner["id"] for manner in table.offers("stuka-1 stuka-2")["manners"])]
    assert [table.orders("stuka-1 stuka-2", "0505", manner)[0] for manner in manners] == [
        f"strike stuka-1 {one} stuka-2 {other} at rifle-1"
        for one, other in (("bombs", "bombs"), ("bombs", "guns"), ("guns", "guns"))
    ]


def test_a_close_assault_takes_those_of_the_selection_who_are_next_to_the_hex(seat):
    table = seat("assaults", ["rifle-1 0504", "rifle-2 0503"], ["rifle-3 0505"])
    (shown,) = table.aim("rifle-1 rifle-2", "0505")
    assert shown["order"] == "assault rifle-1 at 0505"
    assert shown["notes"] == ["Rifle 2 takes no part: it is not next to that hex (PL 14.1)."]


# Movement.


def test_a_stack_is_offered_only_hexes_that_all_of_it_reaches_and_fits_into(seat):
    table = seat("others", ["cavalry-1 0505", "rifle-1 0505", *(f"hmg-{n} 0504" for n in (1, 2, 3))], [])
    assert table.hexes("cavalry-1 rifle-1") == {"0404", "0405", "0506", "0604", "0605"}
    assert {"0504", "0508"} <= table.hexes("cavalry-1")
    assert table.aim("cavalry-1 rifle-1", "0504")[0]["refusal"]["rule"] == "PL 4.1"


def test_a_waypoint_leaves_what_is_left_of_the_move(seat):
    table = seat("others", ["cavalry-1 0505"], [])
    offers = drawn_offers(table.desk, Plan(selection=["cavalry-1"], via=["0507"]))  # 2 of its 3 points
    assert {offer["hex"] for offer in offers["hexes"]} == {
        "0507",
        "0506",
        "0508",
        "0406",
        "0407",
        "0606",
        "0607",
    }
    (path,) = table.aim("cavalry-1", "0606", via="0507")[0]["paths"]
    assert (path["hexes"], path["cost"]) == (["0506", "0507", "0606"], "3 of 3 MP")


def test_a_path_shows_where_it_is_open_to_fire_and_warns_of_mines(seat):
    top = 'rules = ["opportunity-fire"]\n[markers]\nminefields = "0506"'
    table = seat("vehicles", ["pz3-1 0501"], ["at47-1 0508"], top)
    (shown,) = table.aim("pz3-1", "0506")
    assert shown["paths"][0]["exposed"] == ["0505", "0506"]  # its range is 3
    assert shown["warnings"] == ["Beware: the mines in 0506 will attack Pz III #1 at 2-1 (PL 15.1)."]


def test_moving_a_gun_warns_that_its_order_is_cancelled(seat):
    table = seat("plotting", ["mortar81-1 0501"], ["rifle-1 0505"])
    table.game.apply("plot mortar81-1 at 0505")
    table.go_to("others")
    assert "cancels the fire order" in table.warnings("mortar81-1", "0502")


def test_carriers_load_drive_on_fetch_and_unload_on_arrival(seat):
    units = ["halftrack-1 0501", "rifle-1 0501", "halftrack-2 0101", 'rifle-2 aboard="halftrack-2"']
    table = seat("vehicles", [*units, "rifle-3 0503"], [])
    assert "move halftrack-1 to 0503; load rifle-3 onto halftrack-1" in table.orders("halftrack-1", "0503")
    reach = table.hexes("halftrack-2", manner="unloading")  # half of its 10 points go on unloading
    assert ("0106" in reach, "0107" in reach) == (True, False)
    assert table.orders("halftrack-2", "0106", "unloading") == [
        "move halftrack-2 to 0106; unload halftrack-2"
    ]
    table.game.apply(table.buttons("halftrack-1")["Load Rifle 1"]["order"])
    assert table.offers()["selection"] == ["halftrack-1"]
    assert ("0506" in table.hexes(""), "0507" in table.hexes("")) == (True, False)
    assert "Stop here" in table.buttons()


def test_a_stack_of_carriers_loads_and_goes_by_one_order(seat):
    table = seat("vehicles", [f"{kind}-{n} 0501" for kind in ("halftrack", "rifle") for n in (1, 2)], [])
    both = "halftrack-1 halftrack-2"
    reach = table.hexes(both, manner="loading")
    assert ("0506" in reach, "0507" in reach) == (True, False)
    (shown,) = table.aim(both, "0506", "loading")
    assert shown["places"] == dict.fromkeys([*both.split(), "rifle-1", "rifle-2"], "0506")


def test_a_unit_moves_into_a_fortification_or_stays_outside(seat):
    table = seat("others", ["rifle-1 0504", "fort-1 0505 defence = 10"], [])
    assert table.orders("rifle-1", "0505") == ["move rifle-1 to 0505", "move rifle-1 to 0505; enter rifle-1"]


def test_an_overrun_is_offered_from_each_side_alone_with_others_or_waiting(seat):
    table = seat("vehicles", ["pz3-1 0503", "pz3-2 0305"], ["rifle-1 0505"])
    assert table.hexes("pz3-1", "attack") == {"0505"}
    orders = table.orders("pz3-1", "0505")
    sides = ("0504", "0404", "0604", "0405", "0605", "0506")
    assert {f"overrun pz3-1 at 0505 from {side}" for side in sides} <= set(orders)
    assert "overrun pz3-1 pz3-2 at 0505" in orders
    table.game.apply(next(order for order in orders if order.endswith("waiting")))
    assert "Resolve the overrun" in table.buttons()
    assert table.aim("pz3-2", "0505")[0]["label"].endswith("3-1, die −2")  # 12 to 5, and a column


def test_a_pace_is_a_manner_and_its_check_is_forecast(seat):
    table = seat("others", ["rifle-1 0505"], [], 'rules = ["quick-march"]')
    assert "0507" in table.hexes("rifle-1", manner="quick-march") - table.hexes("rifle-1")
    (forecast,) = table.aim("rifle-1", "0507", "quick-march")[0]["forecasts"]
    assert [result["exact"] for result in forecast["results"]] == ["1/2", "1/2"]


def test_arrivals_come_in_stacks_from_a_tray_and_units_leave_by_a_button(seat):
    top = '[sides.german]\nentry = "0101 0102"\nexits = "east edge"'
    table = seat("vehicles", ["pz2-1 1105", *(f"pz3-{n} waiting=true" for n in range(1, 6))], [], top)
    assert [len(tray["pieces"]) for tray in table.offers()["trays"]] == [4, 1]
    assert table.aim("pz3-1", "0202")[0]["paths"][0]["start"] is None
    assert table.buttons("pz2-1")["Leave the map"]["order"] == "exit pz2-1"


def test_a_landing_warns_of_the_crush_and_cannot_be_skipped(seat):
    table = seat("landings", ['rifle-1 sea="0502"', "rifle-2 0503"], [], f"turn = 2\n{COAST}")
    assert "Rifle 1 and Rifle 2 would be dispersed in the crush" in table.warnings("rifle-1", "0503")
    assert not table.buttons()


def test_ending_the_step_warns_of_a_unit_that_has_no_beach_to_land_on(seat):
    table = seat("landings", ['rifle-1 sea="0502"'], ["rifle-2 0503"], f"turn = 2\n{COAST}")
    (button,) = table.buttons().values()
    assert (button["hint"], button["at_once"]) == ("Beware: Rifle 1 would be lost.", False)


def test_an_engineers_work_is_on_buttons_and_at_the_hex(seat):
    table = seat("others", ["engineer-1 0504"], [], '[markers]\nminefields = "0505"')
    assert table.buttons("engineer-1")["Clear 0505"]["order"] == "clear engineer-1 at 0505"
    assert table.orders("engineer-1", "0505") == ["clear engineer-1 at 0505", "move engineer-1 to 0505"]


def test_an_engineer_lays_charges_and_steps_clear_to_fire_them(seat):
    top = '[map]\nroads = [{ path = "0504 0505 0506" }]\nrivers = [{ path = "0405 0505 0605" }]'
    table = seat("others", ['engineer-1 0505 equipment = "truck-1"', "truck-1 0504"], [], top)
    table.game.apply(table.buttons("engineer-1")["Lay charges"]["order"])
    for _ in range(3):  # PL 16.3
        while table.game.pending.passive:
            table.game.apply(table.game.pending.passive)
        table.game.apply("next turn")
        table.game.apply("segment german")
        table.go_to("others")
    assert "would be lost" in table.warnings("engineer-1", "0506")
    assert table.orders("engineer-1", "0506") == ["move engineer-1 to 0506", "detonate engineer-1 to 0506"]


def test_opportunity_fire_is_a_button_with_its_chance_of_harm(seat):
    table = seat("others", ["rifle-1 0503"], ["hmg-1 0506"], 'rules = ["opportunity-fire"]')
    table.game.apply("move rifle-1 to 0504")
    assert list(table.buttons()) == ["Fire at Rifle 1 with HMG 1 (33%)", "Hold fire"]  # 6 to 8 is 1-2
    assert table.orders("hmg-1", "0504") == ["fire hmg-1 at rifle-1"]


def test_a_routed_unit_is_offered_the_hexes_that_are_farthest_from_the_enemy(seat):
    top = (
        'rules = ["company-dice"]\nnoted.company-dice = { "rifle-1 routed" = true }\nsides.german.quality = 1'
    )
    table = seat("plotting", ["rifle-1 0505", "mortar81-1 0101"], ["rifle-2 0508"], top)
    table.game.core.dice = SeededDice(1)
    table.go_to("flee")
    assert table.hexes("") == {"0404", "0504", "0604"}
    assert table.aim("", "0404")[0]["label"] == "Run to 0404"


def test_the_button_that_ends_a_step_names_the_next_in_which_there_is_something_to_do(seat):
    table = seat("fire", ["rifle-1 0503"], ["rifle-2 0505"])
    assert table.buttons()["End step → Other units move"]["final"]
    table.go_to("others")
    assert list(table.buttons()) == ["End the segment"]
    assert table.desk.offers([], ["rifle-2"])["selection"] == []


def test_in_panzerblitz_a_stack_is_attacked_whole_or_at_its_weakest(seat):
    table = seat(
        "fire", ["rifle-1 0504"], ["t34c-1 0505", "rifle-2 0507", "truck-1 0507"], system="panzerblitz"
    )
    assert set(table.orders("rifle-1", "0507")) == {
        "fire rifle-1 at truck-1",
        "fire rifle-1 at rifle-2 truck-1",
    }


def test_one_button_fires_all_that_is_due(seat):
    guns = ['mortar81-1 0501 plotted = "0505"', 'mortar81-2 0601 plotted = "0605"']
    table = seat("barrage", guns, ["rifle-1 0505", "rifle-2 0605"])
    everything = table.buttons()["Fire all as plotted"]
    assert everything["at_once"]
    table.game.core.dice = SeededDice(1)
    events = table.game.apply(everything["order"])
    assert [event.data["hex"] for event in events if event.kind == "attack"] == ["0505", "0605"]


def test_the_view_says_which_step_an_event_belongs_to(seat):
    view = seat("fire", ["hmg-1 0503"], ["rifle-1 0505", "truck-1 0505"]).desk.view()
    cues = {cue["name"]: cue for cue in view["cues"]}
    assert [name for name, cue in cues.items() if cue["usual"]] == [phase["name"] for phase in view["phases"]]
    assert cues["Vehicles"]["movers"] == ["truck-1"]
    assert set(cues["Other units"]["movers"]) == {"hmg-1", "rifle-1"}
    assert cues["Direct fire"]["attack"] == "direct"


# Steps in which no attack could do harm.

WOOD = '[map]\nterrain = { woods = "0505" }\n'


@pytest.mark.parametrize(
    ("german", "target", "top", "futile"),
    [
        (["rifle-1 0504"], "", "", False),  # PL 12.2: 2 to 5 is 1-3, and a 1 disperses
        (["rifle-1 0504"], "", WOOD, True),  # PL 12.3: but not with +1
        (["rifle-1 0504", "rifle-2 0506"], "", WOOD, False),  # together they have 1-2
        (["rifle-1 0504"], "dispersed = true", "", True),  # PL 12.4: a second D adds nothing
        (["rifle-1 0504", "rifle-2 0506"], "dispersed = true", "", False),  # a DD destroys
        (["rifle-1 0504"], "", f'rules = ["company-dice"]\n{WOOD}', False),  # a natural 6 can rout
    ],
)
def test_a_step_is_foregone_only_if_no_roll_could_do_harm(seat, german, target, top, futile):
    table = seat("fire", german, [f"rifle-9 0505 {target}"], top)
    assert table.desk.foregone() == ("end fire" if futile else None)


def test_the_table_looks_past_a_futile_step_and_says_why_it_was_passed_over(seat):
    table = seat("fire", ["rifle-1 0504"], ["rifle-9 0505"], WOOD)
    table.go_to("others")
    assert "Direct fire was passed over" in table.offers()["notice"]
    assert "End step → Close assault" in table.buttons()  # PL 14.3: with -2, that can harm
    table = seat("others", ["rifle-1 0504"], ["engineer-1 0505", "hmg-1 0505"], WOOD)
    assert "End the segment" in table.buttons()


@pytest.mark.parametrize(
    ("order", "answer"),
    [("barrage 0101", "end fire"), ("withhold mortar81-1", None)],
    ids=["known", "secret"],
)
def test_a_step_is_foregone_only_if_the_enemy_knows_that_the_gun_cannot_fire(seat, order, answer):
    table = seat("barrage", ["rifle-1 0504", 'mortar81-1 0501 plotted = "0101"'], ["rifle-9 0505"], WOOD)
    table.game.apply(order)
    table.go_to("fire")
    assert (table.offers()["ready"], table.desk.foregone()) == (["rifle-1"], answer)
