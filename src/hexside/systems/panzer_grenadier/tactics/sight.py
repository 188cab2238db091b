"""Who spots what, remembered for as long as the light and the smoke stay as they are."""

from hexside.engine.decisions import Refusal
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.spotting import unseen


class Sight(dict[tuple[int, int, bool], Refusal | None]):
    """`sight[spotter, target, revealed]` is the rules' `unseen`."""

    def __init__(self, game: Battle) -> None:
        super().__init__()
        self.game = game.clone()

    def keep_up(self, game: Battle) -> None:
        if game.night != self.game.night or game.smoke.keys() != self.game.smoke.keys():
            self.game = game.clone()
            self.clear()

    def __missing__(self, key: tuple[int, int, bool]) -> Refusal | None:
        found = self[key] = unseen(self.game, *key)
        return found
