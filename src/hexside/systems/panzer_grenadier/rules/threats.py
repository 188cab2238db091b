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
        self.guns = [(e.hex, threat_range(e, piece)) for e in game.exposed(1 - piece.side) if e.can_fire]
        self._known: dict[int, list[int]] = {}

    def at(self, hex_: int) -> list[int]:
        """The hexes of the enemies who could spot and hit the piece there."""
        found = self._known.get(hex_)
        if found is None:
            game = self.game
            shown = revealed(game, self.side, hex_) or keeps_marker(game, self.piece, hex_)
            found = self._known[hex_] = [
                gun
                for gun, reach in self.guns
                if reach and game.grid.distance(gun, hex_) <= reach and unseen(game, gun, hex_, shown) is None
            ]
        return found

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
