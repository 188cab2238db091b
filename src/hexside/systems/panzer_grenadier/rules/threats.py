"""5.4 and 1.2: which enemies threaten a piece, hex by hex, and where it is safe."""

from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.spotting import keeps_marker, revealed, unseen


def threat_range(enemy: Piece, piece: Piece) -> int:
    """Direct fire threatens everything but AFVs, and anti-tank fire vehicles, at printed range."""
    values = enemy.values
    reach = 0
    if values.direct is not None and not piece.kind.afv:
        reach = values.direct.range
    if values.anti_tank is not None and piece.kind.vehicle:
        reach = max(reach, values.anti_tank.range)
    return reach


class Threats:
    """Holds good while no enemy piece changes."""

    def __init__(self, game: Battle, piece: Piece) -> None:
        self.game = game
        self.piece = piece
        self.side = piece.side
        self.start = piece.hex
        self._close: list[Piece] | None = None
        self._all: list[Piece] | None = None
        self._known: dict[int, list[int]] = {}

    def at(self, hex_: int) -> list[int]:
        """The hexes of the enemies who could spot and hit the piece there."""
        found = self._known.get(hex_)
        if found is None:
            game = self.game
            shown = revealed(game, self.side, hex_) or keeps_marker(game, self.piece, hex_)
            found = self._known[hex_] = []
            for gun in self._guns(hex_):
                reach = threat_range(gun, self.piece)
                in_range = reach > 0 and game.grid.distance(gun.hex, hex_) <= reach
                if in_range and unseen(game, gun.hex, hex_, shown) is None:
                    found.append(gun.hex)
        return found

    def _guns(self, hex_: int) -> list[Piece]:
        """The enemies who may matter there. Mostly a single step is asked about, and few do."""
        game, enemy = self.game, 1 - self.side
        if self._all is None and self.start >= 0 and game.grid.distance(self.start, hex_) <= 1:
            if self._close is None:
                near = game.exposed_near(enemy, self.start, game.situation.gun_range[enemy] + 1)
                self._close = [gun for gun in near if gun.can_fire]
            return self._close
        if self._all is None:
            self._all = [gun for gun in game.exposed(enemy) if gun.can_fire]
        return self._all

    def approached(self, here: int, there: int) -> bool:
        """Whether the step is combat movement. Coming onto the map is coming nearer."""
        grid = self.game.grid
        for gun in self.at(there):
            if here < 0 or grid.distance(gun, there) < grid.distance(gun, here):
                return True
        return False

    def pressing(self, hex_: int) -> list[int]:
        """The threats there, and the neighbours who could assault it. A safe hex has none."""
        game = self.game
        assaulting = [
            place
            for place in game.grid.neighbours[hex_]
            for enemy in game.exposed_at(place, 1 - self.side)
            if enemy.fights and enemy.kind.assaults and enemy.state == GOOD_ORDER
        ]
        return self.at(hex_) + assaulting
