"""Nothing that the browser is sent holds the other side's secret, unless one person plays both."""

import httpx
from server.chairs import Chair, siege

MOVED = {"mines": "0506 0503 0505 0501", "tank": "1003"}


def all_that_is_sent(chair: Chair) -> list[object]:
    sent = [chair.snapshot | {"number": 0}, *map(chair.get, ("setting", "zones", "enemy-reach"))]
    for selection in ([], ["pz2-1"], ["eng-1"], ["cav-1", "lt-1"], ["oba-1"], ["air-2"], ["maj-1"]):
        for manner in ("", "smoke", "high-profile"):
            sent.append(chair.post("offers", selection=selection, manner=manner).json())
        for hex_ in ("0501", "0506", "0606", "1001", "1003"):
            sent.append(chair.post("aim", selection=selection, hex=hex_, via=["0503"]).json())
    sent += [
        chair.get(f"{what}{hex_}")
        for what in ("field-of-view/", "sight-line/0403/")
        for hex_ in ("0501", "1003")
    ]
    refused = chair.post("submissions", number=chair.snapshot["number"], orders=["shoot pz2-1 at t34-1"])
    assert refused.status_code == 400
    return [*sent, refused.json()]


def test_two_games_that_differ_in_mines_and_hidden_units_send_the_same(client: httpx.Client) -> None:
    one, other = (siege(client, "shared", rules=["isolation", "mccord"], **secret) for secret in ({}, MOVED))
    assert all_that_is_sent(one[0]) == all_that_is_sent(other[0])
    assert one[1].snapshot["view"] != other[1].snapshot["view"]


def test_one_who_plays_both_sides_sees_the_mines_and_the_hidden_units(client: httpx.Client) -> None:
    german, _ = siege(client, "solo")
    mines = {marker["hex"]: marker["text"] for marker in german.snapshot["view"]["markers"] if marker["text"]}
    assert mines == {"0501": "(3)", "0505": "(1)", "0503": "(dummy)", "0506": "(dummy)"}
    assert german.hex_of("t34-1") == "1001"
