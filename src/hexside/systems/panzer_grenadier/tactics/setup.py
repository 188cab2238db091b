"""Setting up, and the secret choice of tank leaders."""

from random import Random

from hexside.engine.decisions import NOBODY, Action
from hexside.systems.panzer_grenadier.rules import deployment
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.spotting import unseen
from hexside.systems.panzer_grenadier.rules.stacking import LIMIT
from hexside.systems.panzer_grenadier.rules.units import FOOT, TOWED
from hexside.systems.panzer_grenadier.tactics.carriage import Carriage
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook
from hexside.systems.panzer_grenadier.tactics.stations import Stations


class Quartermaster:
    def __init__(self, game: Battle, outlook: Outlook, random: Random) -> None:
        self.game = game
        self.outlook = outlook
        self.mission = mission = outlook.mission
        self.weights = outlook.weights
        self.random = random
        starts = [p.hex for p in game.army(1 - mission.side)]
        starts = starts or [h for g in game.situation.groups if g.side != mission.side for h in g.hexes]
        self.from_enemy = mission.atlas.distances(sorted(set(starts)), FOOT)
        self.front = min([self.from_enemy[hex_] for hex_ in mission.goals] or [0.0])
        self.to_go = mission.atlas.distances(mission.goals, FOOT)
        self.approaches = self._approaches()
        self._fields: dict[tuple[int, int], float] = {}

    def plan(self, waiting: list[Piece]) -> list[str]:
        """The placements, in the order asked for, though the strongest choose their ground first."""
        game = self.game
        standing = [piece for piece in waiting if not game.situation.groups[piece.counter.group].turn]
        chosen: dict[int, str] = {}
        for piece in sorted(standing, key=self._precedence):
            actions = deployment.placements(game, piece)
            if actions:
                action = self._place(piece, actions)
                deployment.place(game, action)
                chosen[piece.index] = action.text
        return [chosen[piece.index] for piece in standing if piece.index in chosen]

    def _precedence(self, piece: Piece) -> tuple[bool, int, int, float]:
        kind = piece.kind
        towed = kind.mobility == TOWED and self.mission.attacking
        rank = 0 if kind.transport else 1 if towed else 3 if kind.weapon else 2
        zone = len(self.game.situation.groups[piece.counter.group].hexes)
        return kind.leader, zone, rank, -self.outlook.harm.worth(piece)

    def _place(self, piece: Piece, actions: list[Action]) -> Action:
        game = self.game
        seats = [a for a in actions if a.other != NOBODY and self._rides(piece, game.pieces[a.other])]
        hexes = [action for action in actions if action.other == NOBODY]
        if seats or not hexes:
            return (seats or actions)[0]
        stations = Stations(game, self.outlook, piece, [])
        scores = [
            stations.worth(a.hex) + self._siting(piece, a.hex) + self.weights.whim * self.random.random()
            for a in hexes
        ]
        return hexes[scores.index(max(scores))]

    def _rides(self, piece: Piece, carrier: Piece) -> bool:
        if not self.mission.attacking and piece.index not in self.mission.runners:
            return False
        if not piece.kind.leader:
            return Carriage(self.game, self.outlook).wants_a_lift(piece, carrier, carrier.hex)
        walkers = [p for p in self.game.army(piece.side) if p.kind.infantry and not p.aboard]
        riders = self.game.riders(carrier)
        return not walkers and bool(riders) and not any(rider.kind.leader for rider in riders)

    def _approaches(self) -> list[int]:
        """The hexes before the objectives that the enemy is likely to cross."""
        watch, to_go = self.weights.watch, self.to_go
        return [
            h
            for h in range(self.game.grid.size)
            if 0 < to_go[h] <= watch + 1 and self.from_enemy[h] + to_go[h] <= self.front + watch
        ]

    def field_of_fire(self, hex_: int, range_: int) -> float:
        """The share of the approaches that can be fired on from the hex."""
        grid, ground = self.game.grid, self.game.ground
        if (hex_, range_) not in self._fields:
            covered = [
                h for h in self.approaches if grid.distance(hex_, h) <= range_ and ground.sees(hex_, h)
            ]
            self._fields[hex_, range_] = len(covered) / max(1, len(self.approaches))
        return self._fields[hex_, range_]

    def _siting(self, piece: Piece, hex_: int) -> float:
        if piece.kind.leader:
            return 0.0
        return self._forming_up(piece, hex_) if self.mission.attacking else self._defending(piece, hex_)

    def _forming_up(self, piece: Piece, hex_: int) -> float:
        game, kind = self.game, piece.kind
        near = [p for h in [hex_, *game.grid.neighbours[hex_]] for p in game.at(h, piece.side)]
        lead = -self.weights.forward * self.mission.distances(piece)[hex_] if kind.transport else 0.0
        return lead + (self.weights.comrades if any(p.kind.afv == kind.afv for p in near) else 0.0)

    def _defending(self, piece: Piece, hex_: int) -> float:
        game, weights, kind = self.game, self.weights, piece.kind
        depth = self.from_enemy[hex_] - self.front
        fire = piece.values.anti_tank or piece.values.direct
        if fire is None:  # mortars and transport: out of sight, behind the line
            seen = any(unseen(game, h, hex_, False) is None for h in self.approaches)
            behind = abs(depth - weights.watch) + self.to_go[hex_]
            return -weights.forward * behind - (weights.comrades if seen else 0.0)
        worth = weights.field_of_fire * self.field_of_fire(hex_, fire.range) - weights.forward * abs(depth)
        stack = [p for p in game.at(hex_, piece.side) if p.fights]
        if len(stack) == LIMIT - 1 or (kind.weapon and any(p.kind.weapon for p in stack)):
            worth -= weights.field_of_fire
        if kind.weapon and any(p.kind.infantry for p in stack):
            worth += weights.comrades
        if hex_ in game.entrenchments and not kind.vehicle and not stack:
            worth += weights.field_of_fire
        if hex_ in self.mission.posts and kind.assaults and not stack:
            worth += weights.garrison[0] * self.mission.prize(hex_) / (1 + weights.depth * max(0.0, depth))
        return worth


def tank_leader(game: Battle, outlook: Outlook, actions: list[Action]) -> Action:
    """The stoutest tank, among those who would lead tanks that nobody leads yet."""
    side = outlook.mission.side
    tanks = [p for p in game.each(game.situation.of_side[side]) if p.kind.tank]

    def near(a: Piece, b: Piece) -> bool:
        return a.hex == b.hex or b.hex in game.around(a.hex)

    unled = [tank for tank in tanks if not any(other.tank_leader and near(other, tank) for other in tanks)]

    def merit(action: Action) -> tuple[int, bool, float]:
        tank = game.pieces[action.piece]
        alone = not any(other.tank_leader and other.hex == tank.hex for other in tanks)
        return len([other for other in unled if near(tank, other)]), alone, outlook.harm.worth(tank)

    return max(actions, key=merit)
