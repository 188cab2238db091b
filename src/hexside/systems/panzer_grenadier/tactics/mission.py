"""What a side must do to win, read from the victory conditions and the clock."""

import math

from hexside.board.grid import NO_HEX
from hexside.board.paths import BARRED, cheapest
from hexside.engine.decisions import NOBODY
from hexside.engine.victory import Control, Exits, Objective, OpenRoad, Verdict, judge
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import POINT
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, Piece, stack_number
from hexside.systems.panzer_grenadier.rules.units import FOOT, TOWED
from hexside.systems.panzer_grenadier.tactics.atlas import CUT_OFF, Atlas
from hexside.systems.panzer_grenadier.tactics.harm import Harm


class Mission:
    """`posts` are the hexes that count. `goals` are those to take if `attacking`, or else to guard."""

    def __init__(self, game: Battle, side: int, harm: Harm, atlas: Atlas) -> None:
        self.game = game
        self.side = side
        self.atlas = atlas
        self.weights = weights = harm.weights
        self.turns_left = game.scenario.turns - max(1, game.turn) + 1
        strength = [
            sum([harm.worth(p) for p in game.pieces if p.side == s and p.fights and not p.exited])
            for s in (0, 1)
        ]
        self.superiority = strength[side] / max(strength[1 - side], 0.1)
        self.posts = self._posts()
        if not game.owner:
            self._foresee_control()
        self.runners: list[int] = []
        self.goals: list[int] = []
        winning = self._winning()
        for task in self._tasks(winning):
            if isinstance(task, Exits):
                if task.side == side and (not winning or self.superiority > weights.spare_runners):
                    self.runners = self._runners(task)
            else:
                self.goals += [hex_ for hex_ in self._goals(task) if hex_ not in self.goals]
        if not winning and not self.goals and not self.runners:
            self.goals = self._enemy_hexes()
        self.attacking = bool(self.goals)
        if not self.attacking:
            self.goals = [h for h in self.posts if self.holds(h) or game.holds(side, h)] or self.posts
        self.focus = self._focus() if self.attacking else self.goals
        self.ford = self._ford()
        self.urgency = self._urgency() if (self.attacking or self.runners) and not winning else 0.0
        self.ground = weights.ground * sum(strength) / max(1, len(self.posts))  # the worth of a post
        self.ground *= weights.last_turns if self.turns_left <= 2 and game.turn else 1.0

    def holds(self, hex_: int) -> bool:
        return self.game.controller(hex_) == self.side

    def _foresee_control(self) -> None:
        """While the sides set up, take each post to go with the nearest zone."""
        game = self.game
        game.owner = [NOBODY] * game.grid.size
        for post in self.posts:
            zones = [
                (game.grid.distance(post, h), g.side)
                for g in game.situation.groups
                if not g.turn
                for h in g.hexes
            ]
            named = [side for side in (0, 1) if post in game.force(side).holds]
            game.owner[post] = named[0] if named else min(zones)[1] if zones else NOBODY

    def _winning(self) -> bool:
        return judge(self.game).winner == self.game.scenario.side_ids[self.side]

    def _posts(self) -> list[int]:
        objectives = self.game.scenario.objectives
        posts = [hex_ for o in objectives if isinstance(o, Control) for hex_ in o.hexes]
        theirs = [o for o in objectives if o.side != self.side]
        if not posts:
            for road in [o for o in theirs if isinstance(o, OpenRoad)]:
                ends = road.hexes[:2]
                edge = self.game.force(self.side).edge
                posts.append(min(ends, key=lambda h: self.game.grid.distance_to_edge(h, edge)))
        if not posts and any(isinstance(o, Exits) for o in theirs):
            posts = self.game.force(1 - self.side).exits
        return sorted(set(posts))

    def _wanting(self, verdict: Verdict) -> list[Objective]:
        game = self.game
        return [o for o in verdict.met if not o.met(game)] + [o for o in verdict.unmet if o.met(game)]

    def _tasks(self, winning: bool) -> list[Objective]:
        """The objectives to meet or undo: for the nearest victory or, if much stronger, a better one."""
        game = self.game
        if winning and self.superiority < self.weights.press_on:
            return []
        me = game.scenario.side_ids[self.side]
        nearest: list[Objective] = []
        for verdict in game.scenario.verdicts:
            wanting = self._wanting(verdict)
            if not wanting:
                return nearest if verdict.outcome.winner == me else nearest or self._undoing(verdict)
            if verdict.outcome.winner == me and all(o.side == self.side or o.hexes for o in wanting):
                nearest = (
                    wanting if not nearest or self._effort(wanting) <= self._effort(nearest) else nearest
                )
        return nearest

    def _effort(self, tasks: list[Objective]) -> float:
        """A hunt for the enemy comes after ground, which he must come to fight for."""
        return sum([1.0 if task.hexes else self.weights.hunt for task in tasks])

    def _undoing(self, verdict: Verdict) -> list[Objective]:
        return [o for o in verdict.met + verdict.unmet if o.hexes or o.side == self.side]

    def _goals(self, task: Objective) -> list[int]:
        if isinstance(task, Control):
            return [hex_ for hex_ in task.hexes if not self.holds(hex_)]
        if isinstance(task, OpenRoad):
            road = self._road(task)
            return (
                [h for h in road if self.game.blocks_road(1 - self.side, h)]
                if task.side == self.side
                else sorted(task.hexes[:2])
            )
        return self._enemy_hexes()

    def _road(self, task: OpenRoad) -> list[int]:
        """The way between its ends that has the fewest enemies on it."""
        game = self.game
        links = game.scenario.map.road_links

        def cost(here: int, there: int) -> int:
            if there not in links[here]:
                return BARRED
            return game.grid.size if game.blocks_road(1 - self.side, there) else 1

        return [task.hexes[0], *cheapest(game.grid, {task.hexes[0]: 0}, cost).to(task.hexes[1])]

    def _enemy_hexes(self) -> list[int]:
        """Where he is or, until he comes, where he will be."""
        game = self.game
        hexes = {p.hex for p in game.army(1 - self.side) if p.kind.combat}
        coming = [
            g
            for n, g in enumerate(game.situation.groups)
            if n not in game.arrived and (g.turn or not game.turn)
        ]
        return sorted(hexes or {hex_ for group in coming if group.side != self.side for hex_ in group.hexes})

    def _runners(self, task: Exits) -> list[int]:
        """Who leaves the map: everyone if nothing else is asked, or else enough of the fastest."""
        game = self.game
        able = [p for p in game.each(game.situation.of_side[self.side]) if p.steps and not p.exited]
        if not self.posts:
            return [piece.index for piece in able]
        owing = task.goal - task.progress(game)
        runners: list[int] = []
        for piece in sorted(able, key=lambda p: -p.kind.movement):
            if owing > 0 and piece.fights and piece.kind.movement and piece.state != DEMORALIZED:
                runners.append(piece.index)
                owing -= piece.steps * piece.kind.loss_weight
        return runners if owing <= 0 else []

    def _focus(self) -> list[int]:
        """The goals nearest to the infantry, so that the tanks do not fight a battle of their own."""
        game = self.game
        men = [p.hex for p in game.army(self.side) if p.kind.infantry and p.can_fire]
        gaps = [sum([game.grid.distance(hex_, goal) for hex_ in men]) for goal in self.goals]
        most = min(gaps) + self.weights.frontage * len(men)
        return [goal for goal, gap in zip(self.goals, gaps, strict=True) if gap <= most]

    def _ford(self) -> int:
        engineers = [p for p in self.game.army(self.side) if p.kind.engineer and p.can_fire]
        for engineer in engineers:
            if engineer.bank != NO_HEX:
                return engineer.hex
        goals = self.game.force(self.side).exits if self.runners else self.focus
        return self.atlas.ford(engineers[0].hex, goals) if engineers else NO_HEX

    def distances(self, piece: Piece, mobility: int = -1) -> list[float]:
        """From each hex to the piece's goal."""
        mobility = piece.kind.mobility if mobility < 0 else mobility
        mobility = FOOT if mobility == TOWED else mobility
        goals = self.game.force(self.side).exits if piece.index in self.runners else self.focus
        return self.atlas.distances(
            goals, mobility, [self.ford] if mobility == FOOT and self.ford >= 0 else None
        )

    def to_go(self, piece: Piece) -> float:
        """How far the piece is from its goal. Those who wait off the map are farthest, in their order."""
        return self.distances(piece)[piece.hex] if piece.hex >= 0 else CUT_OFF + stack_number(piece.hex)

    def _urgency(self) -> float:
        """The turns that the task should take, over those that are left."""
        game, weights = self.game, self.weights
        marches: list[float] = []
        for piece in game.army(self.side):
            if piece.can_fire and piece.kind.assaults and piece.kind.movement:
                hexes = self.to_go(piece) % CUT_OFF
                marches.append(
                    hexes * self.atlas.clear_cost(piece.kind.mobility) / (piece.kind.movement * POINT)
                )
        march = sorted(marches)[len(marches) // 2] if marches else 0.0
        held = len([hex_ for hex_ in self.goals if game.holds(1 - self.side, hex_)])
        needed = march + 1 + weights.turns_to_clear * math.sqrt(held)
        return min(weights.most_urgency * min(1.0, self.superiority), needed / self.turns_left)

    def pull(self, piece: Piece) -> float:
        """The share of its worth that the piece would give to be a hex nearer to its goal."""
        weights = self.weights
        if not self.attacking and piece.index not in self.runners:
            return weights.guard_pull
        return weights.pull * (1 + weights.haste * self.urgency * self.urgency)

    def stake(self, hex_: int) -> float:
        """How much harm to the enemy in that hex counts."""
        if hex_ in self.goals or hex_ in self.posts:
            return 1 + self.weights.in_the_way * (1 + self.urgency)
        return 1.0
