"""Plays a side of a game with steps from what the screen offers, with a few orders in each step."""

from collections import Counter

from browser.commander import distance
from browser.player import Player

ORDERS_A_STEP = 2


class Stepper:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.orders: Counter[str] = Counter()
        self.ending = player.dock.locator(".final")

    @property
    def step(self) -> str:
        """As the strip has it, and nothing before play."""
        return "".join(self.player.page.locator("phase-strip [aria-current]").all_text_contents())

    def order(self, hex_: str) -> bool:
        """Click the hex, take the first choice if there are several, and confirm if need be."""
        player, step = self.player, self.step
        told = player.log.locator("[data-kind]").count()
        player.click(hex_)
        if player.page.locator("#choices").is_visible():
            player.key("1")
        if player.dock.locator(".primary:enabled").count():
            player.press("Confirm")
        elif player.log.locator("[data-kind]").count() == told:
            return False
        self.orders[step] += 1
        return True

    def give_order(self) -> bool:
        """Attack what is ringed, and otherwise close on the flags."""
        player = self.player
        if not player.hexes(".target"):
            player.key("n")
        here, flags = player.hexes(".counter.selected"), player.hexes(".flag")
        ways = set(player.region("reachable")) - set(here)
        nearest = sorted(ways, key=lambda hex_: (min(distance(hex_, flag) for flag in flags), hex_))
        return any(self.order(hex_) for hex_ in (player.hexes(".target") or nearest)[:1])

    def end_step(self) -> None:
        self.ending.click()
        self.player.rest()
        if self.player.dock.locator(".primary:enabled").count():
            self.player.press("Confirm")

    def play_step(self) -> None:
        player, step, turn = self.player, self.step, self.player.page.locator("game-situation h2").first
        now, given = (step, turn.inner_text()), 0
        while (self.step, turn.inner_text()) == now and player.dock.is_visible():
            if given >= ORDERS_A_STEP and self.ending.count():
                return self.end_step()
            given += 1
            assert given < 40, f"stuck at: {player.prompt.inner_text()}"
            self.give_order()
        return None
