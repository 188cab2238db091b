"""What a unit could do to the enemy from each hex."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules import assault, spotting, strength, targets
from hexside.systems.panzer_leader.rules.attacks import ASSAULT, Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.units import EIGHTHS, UnitType
from hexside.systems.panzer_leader.tactics.harm import Harm, is_artillery
from hexside.systems.panzer_leader.tactics.mission import Mission

_WATCHED_LANES: Final = 24


def is_to_move(game: Battle, piece: Piece) -> bool:
    """Whether it may yet move in this segment."""
    spent = piece.moved or piece.fired or piece.dispersed or piece.carried
    return bool(piece.kind.movement) and not spent and game.band.has(piece.index)


class Mark:
    """An enemy counter or, in a town, the stack. `sighted` is the chance that it will be spotted."""

    def __init__(self, hex_: int, armoured: bool, defence: int, worth: float, sighted: float) -> None:
        self.hex = hex_
        self.armoured = armoured
        self.defence = defence
        self.worth = worth
        self.sighted = sighted

    def felt(self, shot: tuple[int, int]) -> int:
        return shot[1] if self.armoured else shot[0]


class Prospects:
    def __init__(self, game: Battle, mission: Mission, harm: Harm) -> None:
        self.game = game
        self.mission = mission
        self.harm = harm
        self.side = side = mission.side
        self.friends = [piece for piece in game.army(side) if piece.kind.attack and not piece.aboard]
        self.hexes = game.held(1 - side)
        self.marks = [mark for hex_ in self.hexes for mark in self._marks(hex_)]
        self._fire: dict[UnitType, list[float]] = {}
        self._storm: dict[int, float] | None = None
        self._hidden: dict[int, float] | None = None

    def _marks(self, hex_: int) -> list[Mark]:
        game, weights = self.game, self.harm.weights
        stack = targets.counters(game, hex_, 1 - self.side)
        near = any(game.grid.distance(friend.hex, hex_) <= weights.near for friend in self.friends)
        found, chance = [], weights.spotted_near if near else weights.spotted_far
        for group in [stack] if game.ground.town[hex_] else [[piece] for piece in stack]:
            worth = total([self.harm.worth(game, piece) for piece in group])
            worth *= weights.on_objective if hex_ in self.mission.briefing.worth else 1
            covered = bool(game.ground.terrain[hex_].die)
            worth *= weights.covered if covered else 1
            settled = covered and hex_ in self.mission.briefing.worth
            if not settled and all(piece.kind.movement > 1 and not piece.dispersed for piece in group):
                worth *= weights.stays
            defence = sum(strength.printed_defence(game, piece, hex_) for piece in group) * EIGHTHS
            sighted = 1.0 if spotting.spotted(game, group[0]) else chance
            found.append(Mark(hex_, strength.hard(game, group[0], hex_), max(1, defence), worth, sighted))
        return found

    def fire(self, piece: Piece) -> list[float]:
        """By hex, its best shot next turn."""
        if piece.kind not in self._fire:
            self._fire[piece.kind] = self._best_shots(piece, [(mark, 0) for mark in self.marks])
        return self._fire[piece.kind]

    def fire_from(self, piece: Piece, hex_: int) -> float:
        """The same for one hex."""
        weights, gain = self.harm.weights, 0.0
        for mark in self.marks if self.mission.turns_left > 1 else []:
            strength = mark.felt(self.mission.atlas.shot(piece, hex_, mark.hex))
            sighted = 1.0 if mark.hex in self.game.grid.neighbours[hex_] else mark.sighted
            gain = max(gain, mark.worth * sighted * self._adds(mark, 0, strength)) if strength else gain
        return gain * weights.next_turn

    def added_fire(self, game: Battle, piece: Piece) -> list[float]:
        """The same, but only what it adds to the fire of friends who have taken up their places."""
        grid, atlas, kind = game.grid, self.mission.atlas, piece.kind
        if piece.hex == NO_HEX or piece.aboard:
            return self.fire(piece)
        farthest = kind.reach + 2 * kind.movement
        placed = [
            friend
            for friend in game.army(self.side)
            if friend.kind.attack
            and friend is not piece
            and not friend.aboard
            and not friend.kind.indirect
            and not is_to_move(game, friend)
            and grid.distance(piece.hex, friend.hex) <= farthest + friend.kind.reach
        ]
        marks = [
            (mark, sum(mark.felt(atlas.shot(friend, friend.hex, mark.hex)) for friend in placed))
            for mark in self.marks
            if grid.distance(piece.hex, mark.hex) <= farthest
        ]
        return self._best_shots(piece, marks)

    def _adds(self, mark: Mark, others: int, strength: int) -> float:
        """The share of the target's worth that one firer adds to the others' fire."""
        harm, weights = self.harm, self.harm.weights
        alone = harm.roughly(strength, mark.defence)
        if not others:
            return min(weights.best_shot, alone)
        added = harm.roughly(others + strength, mark.defence) - harm.roughly(others, mark.defence)
        return min(weights.best_shot, max(added, min(weights.least_shot, alone)))

    def _best_shots(self, piece: Piece, marks: list[tuple[Mark, int]]) -> list[float]:
        grid, weights = self.game.grid, self.harm.weights
        found = [0.0] * grid.size
        for mark, others in marks if self.mission.turns_left > 1 else []:
            shots = self.mission.atlas.shots_at(piece, mark.hex)
            strengths = shots.hard if mark.armoured else shots.soft
            worth = mark.worth * weights.next_turn
            gains = {each: worth * self._adds(mark, others, each) for each in set(strengths)}
            for n, hex_ in enumerate(shots.hexes):
                gain = gains[strengths[n]]
                if gain > found[hex_]:
                    gain *= 1.0 if grid.distance(hex_, mark.hex) == 1 else mark.sighted
                    found[hex_] = max(gain, found[hex_])
        return found

    def watch(self, piece: Piece) -> dict[int, float]:
        """By hex, how well it would cover the enemy's approaches."""
        found = self.mission.fields_of_fire.get(piece.kind)
        if found is None:
            found = self.mission.fields_of_fire[piece.kind] = {}
            lanes = self.mission.lanes
            for lane in sorted(lanes, key=lambda hex_: -lanes[hex_])[:_WATCHED_LANES]:
                shots, share = self.mission.atlas.shots_at(piece, lane), lanes[lane]
                for n, hex_ in enumerate(shots.hexes):
                    best = max(shots.soft[n], shots.hard[n])
                    found[hex_] = found.get(hex_, 0.0) + share * min(
                        1.0, best / (self.harm.weights.full_watch * EIGHTHS)
                    )
            scale = self.harm.weights.field_of_fire / max(1.0, max(found.values(), default=1.0))
            for hex_ in found:
                found[hex_] *= scale
        return found

    def storm(self) -> dict[int, float]:
        """By hex, what each point of attack would gain in this segment's close assaults."""
        if self._storm is None:
            self._storm, game = {}, self.game
            able = [piece for piece in self.friends if assault.unready(game, piece) is None]
            for hex_ in self.hexes:
                near = [piece for piece in able if game.grid.distance(piece.hex, hex_) <= 2]
                if near:
                    stack = assault.CLOSE_ASSAULT.groups(game, self.side, hex_)[0]
                    attack = Attack(ASSAULT, self.side, hex_, stack, [piece.counter.gun for piece in near])
                    stakes = self.harm.stakes(game, attack, self.harm.weights.dispersal)
                    gain = self.harm.exactly(game, attack, stakes) / sum(p.kind.attack for p in near)
                    for there in game.grid.neighbours[hex_]:
                        self._storm[there] = max(gain, self._storm.get(there, 0.0))
        return self._storm

    def hidden(self) -> dict[int, float]:
        """By the hex of each enemy in cover, what the side's guns could do if it were spotted."""
        if self._hidden is None:
            self._hidden, game, atlas = {}, self.game, self.mission.atlas
            for mark in self.marks if self.mission.turns_left > 1 else []:
                if spotting.concealed(game, mark.hex):
                    support = 0.0
                    for friend in self.friends:
                        distance = game.grid.distance(friend.hex, mark.hex)
                        if is_artillery(friend.kind):
                            support += (
                                friend.kind.attack * EIGHTHS / self.harm.weights.shells_on_armour
                                if distance <= friend.kind.range
                                else 0
                            )
                        elif 1 < distance <= friend.kind.reach:
                            support += mark.felt(atlas.shot(friend, friend.hex, mark.hex))
                    gain = mark.worth * self.harm.share(support, mark.defence, 0) * self.harm.weights.spotter
                    self._hidden[mark.hex] = max(gain, self._hidden.get(mark.hex, 0.0))
        return self._hidden
