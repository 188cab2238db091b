"""The table on joined, lettered boards, one of which is a picture."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import httpx
import pytest
from browser.player import Player
from joined import DATA, JOINED, image_bytes
from playwright.sync_api import expect
from server.chairs import start
from server.running import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    folder = tmp_path_factory.mktemp("boards")
    for path in (Path(JOINED["grenadier"]), DATA / "board-a.toml", DATA / "board-b.toml"):
        shutil.copy(path, folder)
    (folder / "scan.png").write_bytes(image_bytes())
    with (folder / "board-a.toml").open("a", encoding="utf-8") as board:
        board.write('picture = "scan.png"\n')
    with Server(folder / "games", str(folder / "joined-grenadier.toml")) as running:
        yield running


def test_the_keys_step_across_the_seams_and_a_click_moves(player: Player, client: httpx.Client) -> None:
    assert "<image" in client.get("/scenarios/joined-grenadier/map.svg").text
    chairs = start(client, "solo", scenario="joined-grenadier")
    sides = {chair.snapshot["view"]["side"]: chair for chair in chairs}
    while (view := chairs[0].snapshot["view"])["turn"] == 0:
        chair = sides[view["pending"]["side"]]
        chair.submit(chair.pending["actions"][0].lower())
    player.sit(chairs)
    expect(player.page.locator("hex-map .ground image")).to_have_count(2)

    player.point("A-H5")
    player.page.locator("hex-map").focus()
    for key, hex_ in [
        ("Right", "A-I5"),
        ("Right", "B-H2"),
        ("Down", "B-H1"),
        ("Down", "D-H5"),
        ("Up", "B-H1"),
    ]:
        player.key(f"Arrow{key}")
        assert player.hexes(".cursor") == [hex_]

    player.click(player.hexes(".counter.ready")[0])
    goal = next(hex_ for hex_ in player.region("reachable") if hex_ not in player.hexes(".counter"))
    player.click(goal)
    if player.dock.locator(".primary:enabled").count():
        player.press("Confirm")
    expect(player.log).to_contain_text(f"to {goal}")
