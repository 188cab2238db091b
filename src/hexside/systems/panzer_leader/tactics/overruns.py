"""Overruns: which hex, by which vehicles, and from which side."""

from hexside.board.grid import NO_HEX
from hexside.board.paths import Paths
from hexside.engine.decisions import NOBODY, Refusal
from hexside.systems.panzer_leader.rules import movement, moving, overrun, stacking
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.tactics import marches, volleys
from hexside.systems.panzer_leader.tactics.mission import LEAVE
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.stands import Stand


class Run:
    """One vehicle's way through the target. `price` is what it gives up by ending there."""

    def __init__(self, piece: int, beyond: int, price: float, actions: list[str]) -> None:
        self.piece = piece
        self.beyond = beyond
        self.price = price
        self.actions = actions


def _targets(outlook: Outlook, piece: Piece) -> list[int]:
    game = outlook.game
    if not piece.kind.overruns or piece.hex == NO_HEX or outlook.mission.duty(piece).task == LEAVE:
        return []
    near = [h for h in outlook.prospects.hexes if game.grid.distance(piece.hex, h) < piece.kind.movement]
    return [hex_ for hex_ in near if overrun.target_refusal(game, piece, hex_) is None]


def _gain(outlook: Outlook, hex_: int, vehicles: list[int]) -> float:
    game = outlook.game
    attack = overrun.attack_on(game, outlook.side, hex_, game.each(vehicles))
    return outlook.harm.exactly(game, attack, volleys.stakes(outlook, attack)) if vehicles else 0.0


def promise(outlook: Outlook, piece: Piece) -> float:
    """Roughly, its share of the best overrun that it could make with a like vehicle."""
    gains = [_gain(outlook, hex_, [piece.index, piece.index]) / 2 for hex_ in _targets(outlook, piece)]
    return outlook.weights.seen_coming * max(gains, default=0.0)


class Charges:
    """The ways through each target, for the vehicles that have yet to move."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.runs: dict[int, dict[int, list[Run]]] = {}  # by vehicle and target, the best first

    def _survey(self, piece: Piece) -> dict[int, list[Run]]:
        outlook, game, weights = self.outlook, self.outlook.game, self.outlook.weights
        hexes = _targets(outlook, piece)
        if not hexes:
            return {}
        march = movement.new_march(game, piece)
        paths = movement.reach(game, march, True)
        ways = {hex_: _approaches(game, march, paths, hex_) for hex_ in hexes}
        exits = {overrun.far_side(game, before, hex_) for hex_ in hexes for before in ways[hex_]}
        if not exits:
            return {}
        stand, otherwise = Stand(outlook, piece), marches.choose(outlook, march).value
        values = {
            h: merit - stand.risk(h, weights.relief) for h, merit in stand.merits(sorted(exits)).items()
        }
        gauntlet = stand.gauntlet(march, paths)
        found: dict[int, list[Run]] = {}
        for hex_ in hexes:
            for before in ways[hex_]:
                beyond, actions = overrun.far_side(game, before, hex_), marches.steps(game, paths.to(before))
                price = max(0.0, otherwise - values[beyond]) - 0.01 * values[beyond] / (
                    1 + abs(values[beyond])
                )
                price += gauntlet.toll(before) if gauntlet else 0.0
                if piece.cargo != NOBODY and stacking.has_room(game, piece, before):
                    paces = [f"by {pace.id}" for pace in moving.paces(game, piece) if pace.for_overrun]
                    actions, price = paces[:1] + actions, price - weights.least_overrun * bool(paces)
                run = Run(piece.index, beyond, price, [*actions, f"overrun {game.place_name(hex_)}"])
                found.setdefault(hex_, []).append(run)
        return {hex_: sorted(runs, key=lambda run: run.price) for hex_, runs in found.items()}

    def next_run(self, movers: list[Piece]) -> Run | None:
        """The first vehicle of the best overrun, or the next to join the one under way."""
        game = self.outlook.game
        for piece in movers:
            if piece.index not in self.runs:
                self.runs[piece.index] = self._survey(piece)
        hexes = sorted({hex_ for piece in movers for hex_ in self.runs[piece.index]})
        best, chosen = self.outlook.weights.least_overrun if game.overrun == NO_HEX else 0.0, None
        for hex_ in hexes if game.overrun == NO_HEX else [game.overrun]:
            profit, first = self._party(hex_, movers)
            if profit > best:
                best, chosen = profit, first
        return chosen

    def _party(self, hex_: int, movers: list[Piece]) -> tuple[float, Run | None]:
        outlook, game = self.outlook, self.outlook.game
        able = [
            piece
            for piece in movers
            if hex_ in self.runs[piece.index] and overrun.target_refusal(game, piece, hex_) is None
        ]
        able.sort(
            key=lambda p: (self.runs[p.index][hex_][0].price + outlook.weights.commitment) / p.kind.attack
        )
        party, taken, first = list(game.overrunners), dict[int, int](), None
        paid, best = _gain(outlook, hex_, party), 0.0
        for piece in able:
            runs = self.runs[piece.index][hex_]
            run = next(
                (r for r in runs if stacking.has_room(game, piece, r.beyond, taken.get(r.beyond, 0))), None
            )
            if run is not None:
                taken[run.beyond] = taken.get(run.beyond, 0) + piece.kind.size
                party.append(piece.index)
                first, paid = first or run, paid + run.price + outlook.weights.commitment
                best = max(best, _gain(outlook, hex_, party) - paid)
        return best, first


def _approaches(game: Battle, march: March, paths: Paths, target: int) -> list[int]:
    piece, found = game.pieces[march.piece], []
    for before in game.grid.neighbours[target]:
        if before in paths.cost and (before == piece.hex or movement.halt(game, piece, before) is None):
            costs = overrun.run_costs(game, march, before, target)
            if not isinstance(costs, Refusal) and paths.cost[before] + sum(costs) <= march.allowance:
                found.append(before)
    return found
