"""Artillery spotting: who should have a gun, at the start and later."""

from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.fire import enemy_hexes
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, Piece
from hexside.systems.panzer_grenadier.rules.spotting import fails_to_spot

_A_FACTOR = 0.02  # what a point of bombardment does in a turn
_HORIZON = 3  # turns
_BOTHER = 0.15  # of a leader's lost activation


def _battery(game: Battle, gun: str) -> Piece | None:
    index = game.scenario.piece_index.get(gun)
    return None if index is None else game.pieces[index]


def first_choice(game: Battle, gun: str, leaders: list[Piece], burdens: list[int]) -> Piece:
    """A steady leader near the enemy, with a view of him. `burdens` are the guns that each has already."""
    grid, side, battery = game.grid, leaders[0].side, _battery(game, gun)
    groups = [group for group in game.situation.groups if group.side != side]
    enemies = enemy_hexes(game, side) or [hex_ for group in groups for hex_ in group.hexes]

    def merit(leader: Piece, burden: int) -> tuple[bool, float]:
        if leader.hex < 0 or not enemies:
            return False, -game.situation.groups[leader.counter.group].turn
        view = sum(game.ground.sees(leader.hex, hex_) for hex_ in enemies) / len(enemies)
        gap = min(grid.distance(leader.hex, hex_) for hex_ in enemies)
        apart = grid.distance(leader.hex, battery.hex) if battery is not None and battery.hex >= 0 else 0
        return True, 4 * view - gap + leader.morale / 2 - leader.aboard - apart / 4 - burden / 2

    return max(zip(leaders, burdens, strict=True), key=lambda pair: merit(*pair))[0]


class Requests:
    """What a side's leaders would gain by taking over its guns. `spotters` gives each gun's present one."""

    def __init__(self, game: Battle, side: int, spotters: dict[str, Piece | None]) -> None:
        self.game = game
        self.side = side
        self.spotters = spotters
        self.enemies = enemy_hexes(game, side)
        self._views: dict[int, list[int]] = {}
        self._gains: dict[tuple[int, str], float] = {}

    def worth(self, leader: Piece, guns: list[str], chance: float) -> float:
        for gun in guns:
            if (leader.index, gun) not in self._gains:
                self._gains[leader.index, gun] = self._gain(leader, gun)
        return chance * total([self._gains[leader.index, gun] for gun in guns]) - _BOTHER

    def _sees_a_target(self, piece: Piece, battery: Piece | None) -> bool:
        game = self.game
        if piece.index not in self._views:
            able = piece.hex >= 0 and piece.state != DEMORALIZED and not game.is_assault_hex(piece.hex)
            self._views[piece.index] = [h for h in self.enemies if able and not fails_to_spot(game, piece, h)]
        if battery is None or battery.values.bombard is None:
            return bool(self._views[piece.index])
        return any(
            game.grid.distance(battery.hex, h) <= battery.values.bombard.range
            for h in self._views[piece.index]
        )

    def _gain(self, leader: Piece, gun: str) -> float:
        """A gun that could have fired this turn is silenced by the change."""
        game, battery, spotter = self.game, _battery(self.game, gun), self.spotters[gun]
        shells = None if battery is None else battery.values.bombard
        strengths = [i.strength for i in game.force(self.side).artillery if i.id == gun]
        a_turn = _A_FACTOR * (sum(strengths) if shells is None else shells.strength)
        if any(p is not None and self._sees_a_target(p, battery) for p in (spotter, battery)):
            return -a_turn
        turns = min(_HORIZON, game.scenario.turns - game.turn)
        sees = self._sees_a_target(leader, battery)
        if spotter is None or spotter.state == DEMORALIZED:
            return a_turn * turns * (1.0 if sees else 0.5 if spotter is None else 0.0)
        return a_turn * turns / 2 if sees else -a_turn / 2  # a blind spotter may yet get a view
