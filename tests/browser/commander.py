"""Plays a side from what the screen offers: attacks what is ringed, and otherwise closes on the flags."""

from collections import Counter

from browser.player import Player

from hexside.board.grid import Grid

_GRID = Grid(99, 99)


def distance(a: str, b: str) -> int:
    return _GRID.distance(_GRID.by_name[a], _GRID.by_name[b])


class Commander:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.orders: Counter[str] = Counter()

    def decide(self) -> None:
        """Answer the pending decision."""
        player = self.player
        ready = player.hexes(".counter.ready")
        if ready and not player.hexes(".counter.selected"):
            player.click(ready[0])
        if not self.give_order():
            player.key("1")
            self.orders["button"] += 1
            if player.dock.locator(".primary:enabled").count():
                player.key("Enter")

    def give_order(self) -> bool:
        player = self.player
        here, flags = player.hexes(".counter.selected"), player.hexes(".flag")
        if not here or "ecover" in player.dock.inner_text():
            return False

        def to_flag(hex_: str) -> int:
            return min(distance(hex_, flag) for flag in flags)

        targets = [hex_ for hex_ in player.hexes(".target") if distance(hex_, here[0]) <= 3]
        taken = player.hexes(".counter")
        ways = sorted(set(player.region("reachable")) - set(here), key=lambda h: (h in taken, to_flag(h), h))
        for hex_ in targets[:1] + ways[:2]:
            told = player.log.locator("[data-kind]").count()
            player.click(hex_)
            if player.page.locator("#choices").is_visible():
                player.page.locator("#choices button").first.click()
                player.rest()
            if player.dock.locator(".primary:enabled").count():
                player.press("Confirm")
            if player.log.locator("[data-kind]").count() > told:
                self.orders["attack" if hex_ in targets else "move"] += 1
                return True
        return False
