"""What the side stands to lose by leaving an objective hex empty (PL 21.0b)."""

from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import WAITING, Piece
from hexside.systems.panzer_leader.tactics.danger import segments_left
from hexside.systems.panzer_leader.tactics.mission import Mission, forces, whereabouts


class Garrisons:
    """It holds while the enemy stays as he is."""

    def __init__(self, game: Battle, mission: Mission) -> None:
        self.mission = mission
        self.enemy_segments = segments_left(game, mission.side)
        self._raiders = [
            (enemy, whereabouts(game, enemy))
            for enemy in forces(game, 1 - mission.side)
            if self.enemy_segments and _could_seize(game, enemy)
        ]
        self._open: dict[int, bool] = {}

    def within_reach(self, hex_: int) -> bool:
        """Whether the enemy could enter it in his next move, if nothing stood in his way."""
        found = self._open.get(hex_)
        if found is None:
            found = self._open[hex_] = any(self._reaches(enemy, at, hex_) for enemy, at in self._raiders)
        return found

    def _reaches(self, enemy: Piece, start: int, hex_: int) -> bool:
        atlas, halves = self.mission.atlas, 2 * enemy.kind.movement
        return atlas.grid.distance(start, hex_) <= halves and atlas.field(enemy, (hex_,))[start] <= halves

    def last_stand(self, hex_: int) -> float:
        """The share of the hex's worth that is at stake because there will be no time to win it back."""
        if self.enemy_segments > 3 or not self.within_reach(hex_):
            return 0.0
        return self.mission.weights.last_stand / (self.enemy_segments * self.enemy_segments)


def _could_seize(game: Battle, enemy: Piece) -> bool:
    if enemy.status == WAITING and game.group(enemy).turn > game.turn + 1:
        return False
    counts = game.counts(enemy) or enemy.cargo != NOBODY
    return counts and bool(enemy.kind.movement) and not enemy.aboard and not enemy.dispersed
