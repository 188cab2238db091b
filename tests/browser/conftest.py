from collections.abc import Callable, Iterator
from typing import Any

import httpx
import pytest
from browser.player import Player, launch_chromium
from playwright.sync_api import Browser, ConsoleMessage, expect, sync_playwright
from server.chairs import SKIRMISH
from server.running import Server

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


# Not for the session: Playwright's event loop would stay running under other folders' tests.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright, launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("games"), SKIRMISH) as running:
        yield running


@pytest.fixture
def client(server: Server) -> Iterator[httpx.Client]:
    # No connection is kept, since a test may restart the server.
    limits = httpx.Limits(max_keepalive_connections=0)
    with httpx.Client(base_url=server.address, trust_env=False, limits=limits, timeout=60) as opened:
        yield opened


@pytest.fixture
def new_player(browser: Browser, server: Server) -> Iterator[Callable[..., Player]]:
    """Opens windows, and fails the test if any logs an error."""
    players: list[Player] = []

    def open_window(width: int = 1366, height: int = 768, **options: Any) -> Player:
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE_MS)
        player = Player(context.new_page(), server.address)

        def note(message: ConsoleMessage) -> None:
            if message.type == "error":
                player.errors.append(message.text)

        player.page.on("console", note)
        player.page.on("pageerror", lambda error: player.errors.append(str(error)))
        players.append(player)
        return player

    yield open_window
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def player(new_player: Callable[..., Player]) -> Player:
    return new_player()
