"""A person at the table: reads what is on the screen, and uses only the mouse and the keys."""

import os
import shutil
from typing import Any

from playwright.sync_api import Browser, Locator, Page, Playwright
from server.chairs import Chair

CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def launch_chromium(playwright: Playwright) -> Browser:
    on_path = (shutil.which(name) for name in CHROMIUMS)
    path = os.environ.get("HEXSIDE_CHROMIUM") or next(filter(None, on_path), None)
    return playwright.chromium.launch(executable_path=path)


# Brings a hex clear of the panels, as a player would by panning, and says where it is on the screen.
_FIND_HEX = """(hex) => {
    const map = document.querySelector("hex-map");
    const at = () => map.camera.toFrame(map.geometry.centre(hex));
    const box = map.getBoundingClientRect();
    if (!map.shows(hex)) map.camera.pan(box.width / 2 - at()[0], box.height / 3 - at()[1]);
    return [box.x + at()[0], box.y + at()[1]];
}"""

_AT_REST = """() => document.querySelector("dialog[open]") || (
    document.body.ariaBusy === "false" && document.querySelector("#tip").ariaBusy !== "true"
    && !document.querySelector("hex-map").camera.gliding
    && document.getAnimations().every(({ animationName }) => animationName === "musing"))"""


class Player:
    def __init__(self, page: Page, address: str) -> None:
        self.page = page
        self.address = address
        self.errors: list[str] = []
        self.prompt = page.locator("#prompt")
        self.dock = page.locator("order-dock")
        self.log = page.locator("game-log")
        self.tip = page.locator("#tip")

    def start(
        self,
        scenario: str = "first-contact",
        mode: str = "Against the computer",
        side: str = "",
        computer: str = "",
        seed: int = 1,
    ) -> None:
        page = self.page
        page.goto(self.address)
        page.locator(f"a.card[href$='{scenario}']").click()
        page.get_by_label(mode).check()
        if side:
            page.get_by_role("radio", name=side).check()
        if computer:
            page.get_by_text("Practice partners").click()
            page.get_by_role("radio", name=computer).check()
        page.get_by_text("Dice", exact=True).click()
        page.locator("[name=seed]").fill(str(seed))
        page.get_by_role("button", name="Start the game").click()
        page.locator("hex-map").wait_for()

    def sit(self, chairs: list[Chair], speed: str = "Instant") -> None:
        """Open the table of a game that is under way."""
        self.page.goto(f"{self.address}/table#{','.join(chair.token for chair in chairs)}")
        self.rest()
        if self.page.locator("#curtain").is_visible():
            self.press("Show my side")
        self.set_speed(speed)

    def excuse(self, words: str) -> None:
        """The browser itself logs each failed request, and the test has caused at least one."""
        assert any(words in error for error in self.errors)
        self.errors[:] = [error for error in self.errors if words not in error]

    def rest(self) -> None:
        """Wait until the table has answered."""
        self.page.wait_for_function(_AT_REST, polling=10)

    def set_speed(self, label: str) -> None:
        self.page.locator("#speed").select_option(label=label)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name).first

    def press(self, name: str) -> None:
        self.button(name).click()
        self.rest()

    def key(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.rest()

    def find(self, hex_: str) -> tuple[float, float]:
        x, y = self.page.evaluate(_FIND_HEX, hex_)
        return x, y

    def point(self, hex_: str) -> None:
        self.page.mouse.move(*self.find(hex_))
        self.rest()

    def click(self, hex_: str) -> None:
        self.page.mouse.click(*self.find(hex_))
        self.rest()

    def counter(self, piece: str) -> Locator:
        """Its picture in the dock."""
        return self.dock.locator(f"[data-piece={piece}]")

    def pick(self, piece: str) -> None:
        self.counter(piece).click()
        self.rest()

    def deploy(self) -> None:
        self.rest()
        self.press("Deploy for me")
        self.press("Confirm")

    def _read(self, selector: str, attribute: str) -> list[Any]:
        script = "(nodes, name) => nodes.map((node) => node.getAttribute(name))"
        return list(self.page.locator(selector).evaluate_all(script, attribute))

    def hexes(self, marked: str) -> list[str]:
        """The hexes of the counters or marks that match a selector, each once."""
        return sorted(set(self._read(f"hex-map {marked}", "data-hex")))

    def region(self, look: str) -> list[str]:
        return " ".join(self._read(f"hex-map .{look}", "data-hexes")).split()

    def places(self, look: str = "") -> dict[str, str]:
        counters = f"hex-map .counter{look}"
        return dict(zip(self._read(counters, "data-piece"), self._read(counters, "data-hex"), strict=True))
