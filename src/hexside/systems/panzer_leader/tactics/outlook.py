"""How the battle looks to a side at one moment: its mission, its dangers and its prospects."""

from functools import cached_property

from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.tactics.danger import Danger
from hexside.systems.panzer_leader.tactics.harm import Harm
from hexside.systems.panzer_leader.tactics.mission import Mission
from hexside.systems.panzer_leader.tactics.prospects import Prospects


class Outlook:
    """It holds while the enemy stays as he is. `game` is kept up to date."""

    def __init__(self, game: Battle, mission: Mission, harm: Harm) -> None:
        self.game = game
        self.mission = mission
        self.side = mission.side
        self.atlas = mission.atlas
        self.harm = harm
        self.weights = harm.weights

    @cached_property
    def danger(self) -> Danger:
        return Danger(self.game, self.side, self.atlas, self.harm)

    @cached_property
    def prospects(self) -> Prospects:
        return Prospects(self.game, self.mission, self.harm)

    def enemy_distance(self, hex_: int) -> int:
        grid = self.game.grid
        return min((grid.distance(hex_, there) for there in self.prospects.hexes), default=grid.size)

    def prize(self, hex_: int) -> float:
        """For entering a hex that the side wants and does not have."""
        briefing = self.mission.briefing
        if hex_ not in briefing.lacking or self.game.owner.get(hex_) == self.side:
            return 0.0
        if self.game.occupies(1 - self.side, hex_):  # a garrison keeps its hex
            return 0.0
        return (0.1 + briefing.worth[hex_]) * (0.6 + 2 / self.mission.turns_left)
