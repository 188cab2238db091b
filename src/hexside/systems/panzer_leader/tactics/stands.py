"""What it is worth for a unit to stand in a hex: its duty, its shots and the ground, less the danger."""

from collections.abc import Iterable

from hexside.board.grid import NO_HEX
from hexside.board.paths import Paths
from hexside.engine.decisions import NOBODY
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules import assault, spotting, stacking
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.tactics.gauntlet import Gauntlet
from hexside.systems.panzer_leader.tactics.harm import is_artillery, is_post
from hexside.systems.panzer_leader.tactics.mission import HOLD, Duty
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.prospects import is_to_move


class Stand:
    """One unit's view of the hexes. It follows `duty`, where that is not its own."""

    def __init__(self, outlook: Outlook, piece: Piece, duty: Duty | None = None) -> None:
        self.outlook = outlook
        self.game = game = outlook.game
        self.piece = piece
        self.duty = duty = duty or outlook.mission.duty(piece)
        self.worth = outlook.harm.worth(game, piece)
        weights, kind = outlook.weights, piece.kind
        self.caution = outlook.mission.caution
        self.field = outlook.atlas.field(piece, duty.goal) if duty.drive else None
        self._shoots = bool(kind.attack) and not is_artillery(kind)
        self.hexes = outlook.atlas.distances(duty.goal) if duty.drive else {}
        self.rate: float = duty.drive / 2 / max(1, kind.movement) ** weights.speed
        self._shots: list[float] | None = None
        self._spotting: dict[int, float] = {}
        self._friends: list[tuple[int, int]] | None = None

    def shot(self, hex_: int) -> float:
        if self._shots is None:
            self._shots = self.outlook.prospects.added_fire(self.game, self.piece) if self._shoots else []
        return self._shots[hex_] if self._shots else 0.0

    def progress(self, hex_: int) -> float:
        """A road shortens the march, but does not bring a unit's guns any nearer."""
        if self.field is None:
            return 0.0
        way = self.field[hex_]
        way = max(way, (way + 4 * self.hexes[hex_]) // 3) if self.piece.kind.vehicle else way
        return -self.rate * max(way, 2 * self.duty.standoff)

    def merits(self, hexes: Iterable[int]) -> dict[int, float]:
        """All but the danger."""
        game, outlook, piece = self.game, self.outlook, self.piece
        weights, kind, prospects = outlook.weights, piece.kind, outlook.prospects
        found = {hex_: self.progress(hex_) for hex_ in hexes}
        storm = prospects.storm() if assault.unready(game, piece) is None else {}
        watching = self.duty.task == HOLD and kind.attack and not is_artillery(kind)
        watch = prospects.watch(piece) if watching else {}
        cover, wanted = game.ground.cover, outlook.mission.briefing.worth
        for hex_ in found:
            merit = max(self.shot(hex_), watch.get(hex_, 0.0)) + (weights.cover if cover[hex_] else 0.0)
            if hex_ in storm:
                merit += storm[hex_] * kind.attack
            if hex_ in game.stacks or hex_ in wanted or hex_ in game.forts or game.afloat:
                merit += self._ground(hex_)
            found[hex_] += merit
        if kind.attack and not is_artillery(kind) and not kind.indirect:
            self._spot(found)
        if kind.overruns:
            self._mass(found)
        if game.plots:
            self._work_with_the_guns(found)
        if is_post(kind):
            self._observe(found)
        for switch in game.rules.advice:
            for hex_, worth in switch.advice(game, piece.index, list(found)).items():
                found[hex_] += worth * weights.advice
        return found

    def _ground(self, hex_: int) -> float:
        """For objectives, fortifications, beaches and the units that are there already."""
        game, outlook, piece = self.game, self.outlook, self.piece
        weights, kind = outlook.weights, piece.kind
        others = [
            p for p in game.at(hex_) if p.side == piece.side and p.index != piece.index and not p.aboard
        ]
        merit, fights = -weights.crowding * len(others), bool(kind.attack) and not kind.indirect
        if game.occupies(1 - piece.side, hex_):  # beside a garrison, where its own side's fire would fall
            return merit - weights.fort
        if is_artillery(kind):
            merit -= weights.together * sum(is_artillery(other.kind) for other in others)
        wanted = outlook.mission.briefing.worth.get(hex_, 0.0)
        if not fights:
            merit -= weights.cover * 2 if wanted or hex_ in game.forts else 0.0
        if wanted and game.counts(piece):
            merit += min(1.0, wanted) * self._holding(hex_, fights, [p for p in others if game.counts(p)])
        if fights and not kind.vehicle and self.duty.task == HOLD and stacking.can_shelter(game, piece, hex_):
            merit += weights.fort / (1 + len(others)) ** 2
        if kind.assaults and any(p.kind.assaults and p.kind.engineer != kind.engineer for p in others):
            merit += weights.crowding * (2 + kind.engineer)  # PL 14.4
        if game.ground.beach[hex_] and game.situation.lands[piece.side]:
            merit -= weights.crush / 2 * any(sea in game.afloat for sea in game.grid.neighbours[hex_])
        return merit

    def _holding(self, hex_: int, fights: bool, others: list[Piece]) -> float:
        """The share of an objective's worth that it saves: as the garrison, or by stiffening one."""
        game, outlook, weights = self.game, self.outlook, self.outlook.weights
        garrisons, danger = outlook.garrisons, outlook.danger
        if danger.over:
            return 0.0
        stake = garrisons.last_stand(hex_)
        threatened = self.duty.task == HOLD or outlook.enemy_distance(hex_) <= weights.near
        if fights and (threatened or garrisons.within_reach(hex_)):
            stake += weights.garrison * (weights.mounted_garrison if self.piece.kind.vehicle else 1)
        if not stake or not others:
            return stake
        falls = danger.loss(game, others, hex_)
        return stake * max(0.0, falls - danger.loss(game, [self.piece, *others], hex_)) if falls else 0.0

    def _work_with_the_guns(self, found: dict[int, float]) -> None:
        """An observer keeps its target in sight (PL 11.5), and infantry gets ready to follow the shells."""
        game, piece, weights = self.game, self.piece, self.outlook.weights
        plots = [p for p in game.plots if p.due > game.turn and game.occupies(1 - piece.side, p.hex)]
        for plot in plots:
            if plot.observers and piece.index in plot.observers:
                for hex_ in {plot.observers[piece.index], *game.grid.neighbours[plot.hex]} & found.keys():
                    found[hex_] += weights.observing / (len(plot.observers) * len(plot.observers))
        for target in sorted({plot.hex for plot in plots}) if piece.kind.assaults else []:
            for hex_ in self.outlook.atlas.within(target, 2):
                if hex_ in found and hex_ != target:
                    found[hex_] += weights.timing

    def _mass(self, found: dict[int, float]) -> None:
        """Tanks keep near those that have gone before them to the same place."""
        game, piece, outlook = self.game, self.piece, self.outlook
        sent, counts = outlook.mission.sent, dict[int, int]()
        for other in game.army(piece.side):
            mate = (
                other.kind.overruns and other is not piece and sent.get(other.index) == sent.get(piece.index)
            )
            if mate and not (game.turn and is_to_move(game, other)):
                for hex_ in outlook.atlas.within(other.hex, 2):
                    counts[hex_] = counts.get(hex_, 0) + 1
        for hex_ in counts.keys() & found.keys():
            found[hex_] += outlook.weights.massing * min(2, counts[hex_])

    def _spot(self, found: dict[int, float]) -> None:
        """PL 9.2: from next to an enemy in cover, it lets the others fire."""
        game, gains = self.game, dict[int, float]()
        for hex_, gain in self.outlook.prospects.hidden().items():
            near = [there for there in game.grid.neighbours[hex_] if there in found]
            if near and gain:
                others = [p for p in spotting.neighbours(game, self.piece.side, hex_) if p is not self.piece]
                for there in near:
                    gains[there] = max(gains.get(there, 0.0), gain / (1 + 2 * len(others)))
        for there, gain in gains.items():
            found[there] += gain
        self._spotting.update(gains)

    def _observe(self, found: dict[int, float]) -> None:
        """PL 22.17: a command post is there to see the enemy."""
        game, mission = self.game, self.outlook.mission
        sights = [*self.outlook.prospects.hexes, *mission.lanes, *mission.briefing.lacking]
        for hex_ in found if sights else ():
            found[hex_] += sum(spotting.sees(game, hex_, there) for there in sights) / len(sights)

    def company(self, hex_: int) -> float:
        """How many stacks would share the enemy's attention with one in that hex."""
        if not self.piece.kind.attack:
            return 1.0
        weights, count = self.outlook.weights, 1.0
        if self._friends is None:
            self._friends = self._fighters()
        for there, reach in self._friends:
            distance = self.game.grid.distance(there, hex_)
            if reach <= 1:
                count += 1.0 if 0 < distance <= 2 else 0.0
            elif distance <= reach:
                count += weights.following
        return float(count**weights.sharing)

    def _fighters(self) -> list[tuple[int, int]]:
        """Where the other fighting units are, each with how far it could yet come."""
        game, piece, sent = self.game, self.piece, self.outlook.mission.sent
        settled, coming, place = set[int](), list[tuple[int, int]](), sent.get(piece.index)
        for other in game.army(piece.side):
            if not other.kind.attack or other.aboard or other.index == piece.index:
                continue
            if other.kind.movement <= 1 or not is_to_move(game, other):
                settled.add(other.hex)
            elif sent.get(other.index) == place:
                coming.append((other.hex, other.kind.movement))
        return [(hex_, 0) for hex_ in settled] + coming

    def risk(self, hex_: int, relief: float = 1.0) -> float:
        """What the side would lose by its standing there. `relief` scales all but the mines."""
        game, piece, danger, harm = self.game, self.piece, self.outlook.danger, self.outlook.harm
        weights, risk = harm.weights, 0.0
        if danger.loss(game, [piece], hex_):
            company = self.company(hex_)
            others = [p for p in game.at(hex_) if p.side == piece.side and not p.aboard and p is not piece]
            others = [
                p for p in others if p.index != piece.carrier and not (p.kind.vehicle and is_to_move(game, p))
            ]
            theirs = total([harm.worth(game, p) for p in others])
            loss = danger.loss(game, [piece, *others], hex_, company)
            added = (self.worth + theirs) * loss - theirs * danger.loss(game, others, hex_, company)
            risk = (added + weights.own_risk * max(0.0, self.worth * loss - added)) * self.caution
            next_turn = self.shot(hex_) + self._spotting.get(hex_, 0.0)
            risk += next_turn * min(1.0, loss * weights.forestalled)
        if piece.cargo != NOBODY:
            risk += (
                harm.worths[piece.cargo]
                * danger.riders_loss(game, piece, hex_)
                * self.caution
                * weights.riders
            )
        return risk * relief + self.worth * danger.mines(game, piece, hex_)

    def value(self, hex_: int) -> float:
        return self.merits([hex_])[hex_] - self.risk(hex_)

    def gauntlet(self, march: March, paths: Paths) -> Gauntlet | None:
        """None where nothing can interrupt a move."""
        if not self.game.hooks.entered:
            return None
        return Gauntlet(self.outlook.sentries(march), march, paths, self.worth)

    def best(self, merits: dict[int, float], gauntlet: Gauntlet | None = None) -> tuple[float, int]:
        """The hex that is worth most once its danger is counted."""
        top, chosen = -1e9, NO_HEX
        for hex_ in sorted(merits, key=merits.__getitem__, reverse=True):
            if merits[hex_] + self.worth <= top:
                break
            if merits[hex_] <= top and not (self.game.ground.town[hex_] and hex_ in self.game.stacks):
                continue  # only in a town can it shield others, and so gain by the danger
            value = merits[hex_] - self.risk(hex_)
            if gauntlet is not None and value > top:
                value -= gauntlet.toll(hex_, value - merits.get(gauntlet.march.hex, value))
            if value > top:
                top, chosen = value, hex_
        return top, chosen
