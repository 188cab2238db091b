"""The victory conditions as one side reads them."""

from hexside.board.paths import BARRED, cheapest
from hexside.engine.events import net
from hexside.engine.victory import Control, Exits, Losses, LossLead, Objective, OpenRoad, Verdict, judge
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.units import FOOT, MECHANIZED
from hexside.systems.panzer_grenadier.tactics.atlas import Atlas
from hexside.systems.panzer_grenadier.tactics.obstacles import lairs
from hexside.systems.panzer_grenadier.tactics.weights import Weights


def counted_steps(pieces: list[Piece]) -> int:
    """As the victory conditions count them."""
    return sum([piece.steps * piece.kind.loss_weight for piece in pieces])


class Aims:
    def __init__(self, game: Battle, side: int, weights: Weights) -> None:
        self.game = game
        self.side = side
        self.weights = weights
        self.name = game.scenario.side_ids[side]
        self.theirs = [o for o in game.scenario.objectives if o.side != side]

    def content(self) -> bool:
        """Whether the game, if it ended now, would go as well as it can for the side, grades apart."""
        winner = judge(self.game).winner
        winners = [verdict.outcome.winner for verdict in self.game.scenario.verdicts]
        return winner == self.name or (winner is None and bool(winners) and self.name not in winners)

    def posts(self, atlas: Atlas) -> list[int]:
        """The hexes to hold: those that count or, failing those, one that bars the enemy's way."""
        game = self.game
        posts = [hex_ for o in game.scenario.objectives if isinstance(o, Control) for hex_ in o.hexes]
        posts = posts or [self._roadblock(o) for o in self.theirs if isinstance(o, OpenRoad)]
        if not posts and any(isinstance(o, Exits) for o in self.theirs):
            posts = self._astride(game.force(1 - self.side).exits, atlas)
        return sorted(set(posts))

    def _astride(self, exits: list[int], atlas: Atlas) -> list[int]:
        """The last hexes of the side's zones on the enemy's way out, where his ways come together."""
        groups = self.game.situation.groups
        starts = sorted({hex_ for group in groups if group.side != self.side for hex_ in group.hexes})
        zones = {
            hex_ for group in groups if group.side == self.side and not group.turn for hex_ in group.hexes
        }
        out, on = atlas.distances(starts, MECHANIZED), atlas.distances(exits, MECHANIZED)
        least = min([out[hex_] for hex_ in exits] or [0.0])
        astride = [hex_ for hex_ in sorted(zones) if out[hex_] + on[hex_] <= least + self.weights.detour]
        astride.sort(key=on.__getitem__)
        return exits if len(exits) <= self.weights.few_posts else astride[: self.weights.few_posts] or exits

    def fugitives(self, atlas: Atlas, posts: list[int]) -> list[int]:
        """The hexes of the enemies who are past posts that only bar his way out, once most of them are."""
        game = self.game
        exits = game.force(1 - self.side).exits
        if (
            not exits
            or not posts
            or any(isinstance(o, (Control, OpenRoad)) for o in game.scenario.objectives)
        ):
            return []
        on = atlas.distances(exits, MECHANIZED)
        line = min([on[post] for post in posts])
        units = [p for p in game.army(1 - self.side) if p.kind.combat and p.hex >= 0]
        past = [p for p in units if on[p.hex] < line]
        return (
            sorted({p.hex for p in past})
            if counted_steps(past) > self.weights.pursuit * counted_steps(units)
            else []
        )

    def in_the_way(self, atlas: Atlas, walkers: list[Piece]) -> list[int]:
        """The hexes of the enemies who stand by the way from the middle of a column to its exits."""
        game = self.game
        on = atlas.distances(game.force(self.side).exits, FOOT)
        middle = sorted([(on[p.hex], p.hex) for p in walkers])[len(walkers) // 2][1]
        out = atlas.distances([middle], FOOT)
        hexes = {p.hex for p in game.army(1 - self.side) if p.can_fire}
        return [hex_ for hex_ in sorted(hexes) if out[hex_] + on[hex_] <= on[middle] + self.weights.watch]

    def outposts(self) -> set[int]:
        """The posts whose loss could only make a defeat worse."""
        won = [v for v in self.game.scenario.verdicts if v.outcome.winner not in (None, self.name)]
        needs: list[set[int | Objective]] = [set() for _ in won]
        for verdict, need in zip(won, needs, strict=True):
            for task in verdict.met:
                need.update(task.hexes if isinstance(task, Control) else [task])
        least = [need for need in needs if not any(other and other < need for other in needs)]
        spare = {part for need in needs for part in need} - {part for need in least for part in need}
        return {part for part in spare if isinstance(part, int)}

    def tasks(self) -> list[Objective]:
        """The objectives to meet or undo for the nearest result that is better than the present one."""
        nearest: list[Objective] = []
        for verdict in self.game.scenario.verdicts:
            wanting = self._wanting(verdict)
            ours = verdict.outcome.winner == self.name
            if not wanting:
                return (
                    nearest if ours else nearest or [o for o in verdict.met + verdict.unmet if self._open(o)]
                )
            if ours and all(self._open(o) for o in wanting):
                nearest = (
                    wanting if not nearest or self._effort(wanting) <= self._effort(nearest) else nearest
                )
        return nearest

    def _wanting(self, verdict: Verdict) -> list[Objective]:
        return [o for o in verdict.met if not o.met(self.game)] + [
            o for o in verdict.unmet if o.met(self.game)
        ]

    def _open(self, objective: Objective) -> bool:
        """Whether the side can still change it. Steps that are lost or gone stay so."""
        return objective.side == self.side or not isinstance(objective, (Losses, Exits))

    def _effort(self, tasks: list[Objective]) -> float:
        """Ground comes before a hunt for the enemy, who must come and fight for it."""
        game, weights = self.game, self.weights
        effort = total([weights.hunt if isinstance(task, (Losses, LossLead)) else 1.0 for task in tasks])
        for hex_ in {hex_ for task in tasks if isinstance(task, Control) for hex_ in task.hexes}:
            fire = [p.values.direct for p in game.at(hex_, 1 - self.side) if p.fights]
            cover = game.ground.is_town(hex_) or hex_ in game.entrenchments
            effort += weights.defended * sum([f.strength for f in fire if f is not None]) * (1 + cover)
        return effort

    def must_spare_men(self) -> bool:
        """Whether the side's losses are well on the way to ruling out every victory."""
        alarm = self.weights.toll_alarm
        for toll in self.theirs:
            mounting = isinstance(toll, (Losses, LossLead)) and toll.progress(self.game) >= alarm * toll.goal
            if mounting and not self._wins_despite(toll):
                return True
        return False

    def _wins_despite(self, toll: Objective) -> bool:
        for verdict in self.game.scenario.verdicts:
            if verdict.outcome.winner == self.name and toll not in verdict.unmet:
                return True
            if verdict.met == [toll] and not verdict.unmet:
                break
        return False

    def goals(self, task: Objective) -> list[int]:
        """The hexes to take for a task other than an exit."""
        game = self.game
        if isinstance(task, Control):
            return [hex_ for hex_ in task.hexes if game.controller(hex_) != self.side]
        if not isinstance(task, OpenRoad):
            return self.enemy_hexes()
        if task.side != self.side:
            return [self._roadblock(task)]
        blocked = [p.hex for p in game.army(1 - self.side) if game.blocks_road(p.side, p.hex)]
        return [hex_ for hex_ in self._road(task, blocked) if hex_ in blocked]

    def enemy_hexes(self) -> list[int]:
        """Where he is or, until he comes, where he will be."""
        game = self.game
        hexes = {p.hex for p in game.army(1 - self.side) if p.kind.combat} or set(lairs(game, self.side))
        for number, group in enumerate([] if hexes else game.situation.groups):
            if group.side != self.side and number not in game.arrived and (group.turn or not game.turn):
                hexes.update(group.hexes)
        return sorted(hexes)

    def _road(self, road: Objective, blocked: list[int]) -> list[int]:
        """The way between its ends that passes the fewest of those hexes."""
        grid, links = self.game.grid, self.game.scenario.map.road_links

        def cost(here: int, there: int) -> int:
            return BARRED if there not in links[here] else grid.size if there in blocked else 1

        return [road.hexes[0], *cheapest(grid, {road.hexes[0]: 0}, cost).to(road.hexes[1])]

    def _roadblock(self, road: Objective) -> int:
        """The best cover, well to the rear, that the road has no way round."""
        game = self.game
        edge = game.force(self.side).edge
        zones = {hex_ for group in game.situation.groups if group.side == self.side for hex_ in group.hexes}

        def demerit(hex_: int) -> tuple[bool, int, int]:
            cover = net(game.ground.terrain[hex_].modifiers["assault"])
            return hex_ not in zones, cover, game.grid.distance_to_edge(hex_, edge)

        return next(h for h in sorted(self._road(road, []), key=demerit) if h in self._road(road, [h]))
