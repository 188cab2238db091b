"""Where a party of units can all end a move, given that they go one after another."""

from hexside.board.grid import NO_HEX
from hexside.board.paths import Paths
from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_leader.rules import movement, moving, stacking, transport
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import Piece


def march_of(game: Battle, piece: Piece, pace: str) -> March:
    """The move that it is making, or would start."""
    march = game.march.copy() if game.march and game.march.piece == piece.index else None
    march = march or movement.new_march(game, piece)
    for offered in moving.paces(game, piece) if march.fresh else []:
        if offered.id == pace:
            moving.set_pace(march, offered)
    return march


def _advanced(march: March, paths: Paths, hex_: int) -> March:
    later = march.copy()
    later.hex, later.spent = hex_, march.spent + paths.cost[hex_]
    later.trail = [*march.trail, *((there, 0) for there in paths.to(hex_))]
    return later


class Reach:
    """`loads` are taken on first, by carrier. With `unloading`, passengers are set down at the end."""

    def __init__(
        self,
        game: Battle,
        party: list[Piece],
        pace: str,
        via: list[int],
        loads: dict[int, int],
        unloading: bool,
    ) -> None:
        loaded = game.clone()
        marches = [march_of(game, piece, pace) for piece in party]
        for march in [march for march in marches if march.piece in loads]:
            transport.load(loaded, march, loaded.pieces[loads[march.piece]])
        self.game = loaded.clone()
        self.ways: list[tuple[March, Paths]] = []
        for march in marches:
            self.ways.append(self._way(march, via))
            self.game.put(self.game.pieces[march.piece], NO_HEX)
        self.game = loaded
        self.party = loaded.each([piece.index for piece in party])
        self.starts = [piece.hex for piece in party]
        self.unloading = unloading
        self.last = via[-1:]

    def _way(self, march: March, via: list[int]) -> tuple[March, Paths]:
        paths = movement.reach(self.game, march)
        for waypoint in via:
            if waypoint not in paths.cost or movement.stays_on_the_beach(self.game.pieces[march.piece]):
                return march, Paths()
            march = _advanced(march, paths, waypoint)
            paths = movement.reach(self.game, march)
        return march, paths

    def hexes(self) -> list[int]:
        shared = set.intersection(*(set(paths.cost) for _, paths in self.ways)) if self.ways else set()
        return [hex_ for hex_ in sorted(shared - set(self.starts)) if self._all_fit(hex_)]

    def first_step(self, hex_: int) -> int:
        return next(iter(self.ways[0][1].to(hex_)), hex_)

    def _all_fit(self, hex_: int) -> bool:
        """Those who are there first take up room, and may congest the road."""
        game = self.game
        done: list[tuple[Piece, int, int, Piece | None]] = []
        for piece, (march, paths) in zip(self.party, self.ways, strict=True):
            if not self._fits(piece, march, paths, hex_, bool(done)):
                break
            load = game.pieces[piece.cargo] if self.unloading and piece.cargo != NOBODY else None
            done.append((piece, piece.hex, piece.status, load))
            game.put(piece, hex_)
            if load is not None:
                load.carrier = NOBODY
        for piece, start, status, load in done:
            game.put(piece, start)
            piece.status = status
            if load is not None:
                load.carrier = piece.index
        return len(done) == len(self.party)

    def _fits(self, piece: Piece, march: March, paths: Paths, hex_: int, follows: bool) -> bool:
        game, unloads = self.game, self.unloading and piece.cargo != NOBODY
        if not stacking.has_room(game, piece, hex_, game.pieces[piece.cargo].kind.size if unloads else 0):
            return False
        if not (follows or unloads) or (hex_ in self.last and not unloads):
            return True
        near = [h for h in game.grid.neighbours[hex_] if h in paths.cost and hex_ not in paths.to(h)]
        ways = [_advanced(march, paths, before) for before in near] + ([march] if march.off_map else [])
        if unloads:
            return any(transport.unload_refusal(game, way, hex_) is None for way in ways)
        return any(movement.step_refusal(game, way, hex_) is None for way in ways)
