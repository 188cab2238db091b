"""How the battle looks to a side at one moment: its mission, its dangers and its prospects."""

from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.tactics.atlas import distance_to
from hexside.systems.panzer_leader.tactics.danger import Danger
from hexside.systems.panzer_leader.tactics.garrisons import Garrisons
from hexside.systems.panzer_leader.tactics.gauntlet import Sentries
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
        self._danger: Danger | None = None
        self._prospects: Prospects | None = None
        self._garrisons: Garrisons | None = None
        self._sentries: Sentries | None = None
        self._distances: dict[int, int] = {}

    @property
    def danger(self) -> Danger:
        if self._danger is None:
            self._danger = Danger(self.game, self.side, self.atlas, self.harm)
        return self._danger

    @property
    def prospects(self) -> Prospects:
        if self._prospects is None:
            self._prospects = Prospects(self.game, self.mission, self.harm)
        return self._prospects

    @property
    def garrisons(self) -> Garrisons:
        if self._garrisons is None:
            self._garrisons = Garrisons(self.game, self.mission)
        return self._garrisons

    def sentries(self, march: March) -> Sentries:
        if self._sentries is None:
            self._sentries = Sentries(self.game, march, self.atlas, self.harm)
        return self._sentries

    def enemy_distance(self, hex_: int) -> int:
        found = self._distances.get(hex_)
        if found is None:
            found = self._distances[hex_] = distance_to(self.game.grid, hex_, self.prospects.hexes)
        return found

    def prize(self, hex_: int) -> float:
        """For entering a hex that the side wants and does not have."""
        briefing = self.mission.briefing
        if hex_ not in briefing.lacking or self.game.owner.get(hex_) == self.side:
            return 0.0
        if self.game.occupies(1 - self.side, hex_):  # a garrison keeps its hex
            return 0.0
        weights = self.weights
        urgency = weights.early_prize + weights.late_prize / self.mission.turns_left
        urgency *= weights.fleeting if self.garrisons.within_reach(hex_) else 1
        return (weights.prize + briefing.worth[hex_]) * urgency
