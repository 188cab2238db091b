"""Who spots what, remembered for as long as the light and the smoke stay as they are."""

from hexside.engine.decisions import Refusal
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.spotting import unseen


class Sight:
    def __init__(self, game: Battle) -> None:
        self.game = game.clone()
        self._known: dict[int, Refusal | None] = {}

    def keep_up(self, game: Battle) -> None:
        if game.night != self.game.night or game.smoke.keys() != self.game.smoke.keys():
            self.game = game.clone()
            self._known = {}

    def unseen(self, spotter: int, target: int, revealed: bool) -> Refusal | None:
        key = (spotter * self.game.grid.size + target) * 2 + int(revealed)
        if key not in self._known:
            self._known[key] = unseen(self.game, spotter, target, revealed)
        return self._known[key]
