"""A person at the editor, who uses only the mouse and the keys."""

from browser.player import Player
from playwright.sync_api import Locator

_AT_REST = """() => document.querySelector("hex-map") && !document.body.hasAttribute("data-busy")
    && !document.querySelector("hex-map").camera.gliding"""

_MIDDLE = """(hexes) => {
    const map = document.querySelector("hex-map"), box = map.getBoundingClientRect();
    const points = hexes.map((hex) => map.camera.toFrame(map.geometry.centre(hex)));
    return [box.x, box.y].map((at, axis) => at + points.reduce((sum, p) => sum + p[axis], 0) / points.length);
}"""


class Designer:
    def __init__(self, player: Player) -> None:
        self.page = player.page
        self.form = self.page.locator("#form")
        self.dialog = self.page.locator("#question")
        self.problems = self.page.locator("#problems")

    def rest(self) -> None:
        self.page.wait_for_function(_AT_REST, polling=20)

    def tab(self, name: str) -> None:
        self.page.locator("#tabs").get_by_role("button", name=name).click()

    def at(self, path: str) -> Locator:
        """The controls for a key of the file."""
        return self.form.locator(f"[data-path='{path}']").first

    def press(self, name: str, within: Locator | None = None) -> None:
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()

    def unfold(self, name: str) -> None:
        self.form.locator("summary", has_text=name).first.click()

    def drag(self, *spots: str) -> None:
        """Over hexes, or sides such as 0101/0102. One alone is a click."""
        mouse = self.page.mouse
        for number, spot in enumerate(spots):
            mouse.move(*self.page.evaluate(_MIDDLE, spot.split("/")))
            if not number:
                mouse.down()
        mouse.up()

    def paint(self, ink: str, *spots: str) -> None:
        pot = self.form.locator(".inks").get_by_role("button", name=ink, exact=True)
        if pot.get_attribute("aria-pressed") != "true":
            pot.click()
        self.drag(*spots)

    def mark(self, path: str, *hexes: str) -> None:
        self.press("Paint", self.at(path))
        self.drag(*hexes)

    def pick(self, path: str, *types: str) -> None:
        self.press("Add units", self.at(path))
        for type_ in types:
            self.dialog.locator(f"[data-stock='{type_}']").click()
        self.press("Done", self.dialog)

    def save_as(self, title: str, button: str = "Save") -> None:
        self.press(button)
        self.dialog.get_by_label("Its title").fill(title)
        self.press("Save", self.dialog)
