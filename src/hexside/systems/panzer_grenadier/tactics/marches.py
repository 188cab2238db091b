"""Where a piece had best move to, by which hexes and at what pace."""

import math

from hexside.board.grid import NO_HEX
from hexside.systems.panzer_grenadier.orders.routes import Range
from hexside.systems.panzer_grenadier.rules import movement, moving
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.command import steadies
from hexside.systems.panzer_grenadier.rules.march import March, Pace
from hexside.systems.panzer_grenadier.rules.pieces import DISRUPTED, GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.units import FOOT
from hexside.systems.panzer_grenadier.tactics.harm import CHECK, best_help
from hexside.systems.panzer_grenadier.tactics.obstacles import speed
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook
from hexside.systems.panzer_grenadier.tactics.stations import Stations


class Errand:
    """The actions that follow the picking of `piece`, and their gain. `company` is activated with it."""

    def __init__(self, piece: Piece, gain: float, actions: list[str], end: int = NO_HEX) -> None:
        self.piece = piece.index
        self.gain = gain
        self.actions = actions
        self.end = end  # the hex that it moves to
        self.company: list[int] = []
        self.rallies = False
        self.withdraws = False
        self.hurries = False


def setting_out(piece: Piece) -> March:
    return March([piece.index], piece.hex)


def steps(game: Battle, path: list[int]) -> list[str]:
    return [f"step {game.place_name(hex_)}" for hex_ in path]


def best_march(game: Battle, outlook: Outlook, march: March, to_move: list[Piece]) -> Errand | None:
    """For a party that may be under way already. None if nothing beats standing still."""
    piece = game.pieces[march.party[0]]
    if not piece.kind.movement:
        return None
    exits = outlook.mission.exits_of(piece)
    if piece.hex in exits:
        return Errand(piece, outlook.harm.worth(piece), ["exit"])
    scout = Scout(game, outlook, march, to_move)
    if game.hooks.paces and outlook.weights.hurrying > 0 and not march.hexes and march.pace is None:
        for pace in moving.paces(game, game.each(march.party)):
            scout.try_pace(pace)
    if not scout.path:
        return None
    end = scout.path[-1]
    actions = [] if scout.pace is None else [f"pace {scout.pace.id}"]
    actions += steps(game, scout.path)
    if end not in game.face_down:  # beyond a dummy, it will think again
        actions.append("exit" if end in exits else "halt")
    errand = Errand(piece, min(scout.worth - scout.staying, outlook.harm.worth(piece)), actions, end)
    errand.hurries = scout.pace is not None
    return errand


class Scout:
    """Keeps the best move that it has been shown."""

    def __init__(self, game: Battle, outlook: Outlook, march: March, to_move: list[Piece]) -> None:
        self.game = game
        self.outlook = outlook
        self.march = march
        self.to_move = to_move
        self.piece = piece = game.pieces[march.party[0]]
        self.stations = Stations(game, outlook, piece, to_move)
        self.path: list[int] = []
        self.pace: Pace | None = None
        self.exits = outlook.mission.exits_of(piece)
        reach = Range(game, march)
        self._threats = reach.threats
        self._seen = {h for h in self.stations.worth_a_look(reach.hexes()) if self._dry(h)}
        inertia = outlook.weights.inertia + outlook.weights.settling * self.stations.own_worth
        self.staying = self.stations.worth(piece.hex) + inertia if piece.hex >= 0 else -math.inf
        self.worth = self.staying
        self._compare(reach, sorted(self._seen), 0.0, 1.0)

    def try_pace(self, pace: Pace) -> None:
        """Only a piece that is going somewhere, or that a hex more would bring to a post, hurries."""
        piece, mission = self.piece, self.outlook.mission
        stride = 2 * speed(self.game, piece)
        prize = (
            piece.hex >= 0
            and piece.kind.combat
            and any(
                not mission.holds(post) and self.game.grid.distance(piece.hex, post) <= stride
                for post in mission.posts
            )
        )
        onward = bool(self.path) and mission.to_go(piece) - self.stations.distances[self.path[-1]] >= 1
        if not onward and not (prize and (self.path or mission.endgame)):
            return
        toll, factor = self._toll(pace) / self.outlook.weights.hurrying, max(1, piece.kind.movement)
        ground = self.stations.pull * math.ceil(
            pace.gain(factor) / factor * speed(self.game, piece) / self.outlook.weights.road
        )
        if toll > ground and not prize:
            return
        march = self.march.copy()
        march.pace = pace
        reach = Range(self.game, march, self._threats)
        farther = [h for h in reach.hexes() if h not in self._seen or h in self.exits]
        hexes = [h for h in self.stations.worth_a_look(farther) if self._dry(h)]
        self._compare(reach, hexes, toll, self.outlook.harm.exposure(piece, pace))

    def _compare(self, reach: Range, hexes: list[int], toll: float, exposure: float) -> None:
        stations = self.stations
        leaving = stations.own_worth * stations.cargo
        worths = [((leaving if self._gets_out(reach, h) else stations.worth(h)) - toll, h) for h in hexes]
        for worth, hex_ in sorted(worths, reverse=True):
            if worth <= self.worth:
                break
            path = reach.to(hex_)
            worth -= exposure * stations.risk(path) + stations.dues(path)
            if worth > self.worth:
                self.worth, self.path, self.pace = (
                    worth,
                    path,
                    None if reach.march is self.march else reach.march.pace,
                )

    def _gets_out(self, reach: Range, hex_: int) -> bool:
        """Whether a runner could go to the hex, and on off the map."""
        game, piece = self.game, self.piece
        if hex_ not in self.exits or piece.state != GOOD_ORDER or hex_ in game.minefields:
            return False
        path = reach.to(hex_)
        costs = [
            movement.chart_cost(game, piece, a, b) for a, b in zip([piece.hex, *path], path, strict=False)
        ]
        spent = piece.spent + sum(costs) + movement.exit_cost(game, piece, hex_)
        return spent <= movement.allowance(game, piece, reach.march.pace, False)

    def _dry(self, hex_: int) -> bool:
        """Men go into a major river only at the ford, and only from the near bank."""
        if hex_ in self.outlook.mission.fords.values():
            return self.outlook.mission.to_go(self.piece) > self.stations.distances[hex_]
        return self.game.ground.standable(FOOT, hex_)

    def _help(self) -> int:
        """The morale bonus where the check will be made: of a leader who is there, or who may come along."""
        game, piece = self.game, self.piece
        escorts = [
            p.leader.morale_bonus
            for p in self.to_move
            if moving.may_escort(p, piece) and p.morale >= piece.morale and steadies(game, p, piece)
        ]
        start = piece.hex
        piece.hex = self.path[-1] if self.path else start
        there = best_help(game, piece)
        piece.hex = start
        return max([there, *escorts])

    def _toll(self, pace: Pace) -> float:
        """What a failed check costs, and the ground lost while the piece recovers."""
        piece, harm, weights = self.piece, self.outlook.harm, self.outlook.weights
        if not pace.risks_check:
            return weights.inertia
        help_, shaken = self._help(), harm.worth(piece) * (1 - weights.fitness[DISRUPTED])
        facts = self.game.hooks.facts(self.game, None, piece)
        shock = harm.fate(CHECK, 0, piece, help_, facts)[0]
        chance = shock / shaken
        relapse = harm.fate(CHECK, 0, piece, help_ - 1)[0] / shaken  # 14.4: a recovery needs one less
        turns = float(self.outlook.mission.turns_left - 1)
        turns = min(turns, weights.turns_shaken / (1 - relapse)) if relapse < 1 else turns
        stride = speed(self.game, piece)
        lost = min(turns * stride, max(0.0, self.outlook.mission.to_go(piece) - stride))
        exposed = piece.hex >= 0 and self.outlook.nearest(piece.hex) <= weights.keep_off + stride
        return weights.inertia + (shock if exposed else 0.0) + chance * lost * self.stations.pull
