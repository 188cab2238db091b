"""Where a side must go to win, and how hard the clock presses it."""

import math

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.victory import Control, Exits, Losses, LossLead, OpenRoad
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.bombardment import may_spot
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, Piece, stack_number
from hexside.systems.panzer_grenadier.rules.units import FOOT, MECHANIZED, TOWED
from hexside.systems.panzer_grenadier.tactics import obstacles
from hexside.systems.panzer_grenadier.tactics.aims import Aims, counted_steps
from hexside.systems.panzer_grenadier.tactics.atlas import CUT_OFF, Atlas
from hexside.systems.panzer_grenadier.tactics.harm import Harm


class Mission:
    """`posts` are the hexes that count. `goals` are those to take if `attacking`, or else to guard.

    `focus` has the goals that come first, and `ground` is what a post is worth.
    """

    def __init__(self, game: Battle, side: int, harm: Harm, atlas: Atlas) -> None:
        self.game = game
        self.side = side
        self.atlas = atlas
        self.weights = weights = harm.weights
        self.turns_left = game.scenario.turns - max(1, game.turn) + 1
        fighting = [p for p in game.pieces if p.kind.combat and p.steps and not p.exited]
        strength = [total([harm.worth(p) for p in fighting if p.side == each]) for each in (0, 1)]
        self.superiority = strength[side] / max(strength[1 - side], weights.transport)
        aims = Aims(game, side, weights)
        self.posts = aims.posts(atlas)
        self._outposts = aims.outposts()
        if not game.owner:
            self._foresee_control()
        self.content = content = aims.content()
        self.endgame = self.turns_left <= weights.endgame and game.turn > 0
        self.to_deny: list[int] = []  # posts that it is enough to contest
        self.runners: list[int] = []  # who make for the exits
        self.goals: list[int] = []
        self._take_on(aims, content)
        self.attacking = bool(self.goals)
        if not self.attacking:
            held = [h for h in self.posts if self.holds(h) or game.holds(side, h)] or self.posts
            self.goals = [h for h in held if h not in self._outposts] or held
        self.focus = self._focus() if self.attacking else self.goals
        self.mines = obstacles.minefields(game, side)
        self._tolls = [obstacles.tolls(game, side, m, weights) for m in (FOOT, MECHANIZED)]
        self._guns = [[(i.id, i.strength) for i in game.force(each).artillery] for each in (0, 1)]
        for unit in fighting:
            if unit.values.bombard is not None and unit.can_fire:
                self._guns[unit.side].append((unit.id, unit.values.bombard.strength))
        self._spots_for: dict[int, int] = {}
        self._held_up: dict[int, list[Piece]] = {}
        self._distances: dict[tuple[int, bool, int], list[float]] = {}
        self.fords = self._fords()
        self.urgency = 0.0 if content else self._urgency()
        self.caution = weights.caution if self.attacking or self.runners else weights.caution_guarding
        self.caution *= weights.sparing if aims.must_spare_men() else 1.0
        self.caution *= weights.last_throw if self.turns_left == 1 and not content else 1.0
        self.ground = weights.ground * total(strength) / max(weights.few_posts, len(self.posts))
        self.ground *= weights.last_turns if self.endgame else 1.0

    def _take_on(self, aims: Aims, content: bool) -> None:
        """A side that is winning tries for a better grade only with strength to spare."""
        only_way_out = bool(self.game.force(self.side).exits) and not self.posts
        resting = content and self.superiority < self.weights.press_on and not only_way_out
        tasks = [] if resting else aims.tasks()
        # Ground comes first. The fight for it brings losses, and needs those who will later run.
        ground = any(isinstance(task, (Control, OpenRoad)) for task in tasks)
        for task in tasks:
            if ground and isinstance(task, (Losses, LossLead)):
                continue
            if (
                ground
                and isinstance(task, Exits)
                and self.turns_left > self.weights.last_run * self.game.scenario.turns
            ):
                continue
            if isinstance(task, Control) and task.side != self.side and self.endgame:
                self.to_deny += [hex_ for hex_ in task.hexes if self.game.controller(hex_) == task.side]
            if not isinstance(task, Exits):
                self.goals += [hex_ for hex_ in aims.goals(task) if hex_ not in self.goals]
            elif not content or only_way_out or self.superiority > self.weights.spare_runners:
                self.runners = self._runners(task, len(tasks) == 1 and not self.posts)
                if len(tasks) == 1 and not self.posts:
                    self._leave_escorts(aims, task)
        if only_way_out and content and not tasks and self.game.steps_exited(self.side):
            self.runners = [piece.index for piece in self.game.army(self.side)]
        if not content and not self.goals and not self.runners:
            self.goals = aims.enemy_hexes()
        if not self.goals and not self.runners:
            self.goals = aims.fugitives(self.atlas, self.posts)

    def _leave_escorts(self, aims: Aims, task: Exits) -> None:
        """Armour that cannot win by leaving alone clears the way for those on foot, while there is time."""
        game = self.game
        column = [p for p in game.each(self.runners) if p.kind.combat and p.hex >= 0]
        walkers = [p for p in column if p.kind.mobility == FOOT and not p.aboard]
        mounted = [p for p in column if p.kind.vehicle or p.aboard]
        if not walkers or counted_steps(mounted) >= task.goal - task.progress(game):
            return
        escorts = [p.index for p in mounted if p.kind.afv and not game.riders(p) and self._may_linger(p)]
        self.goals = aims.in_the_way(self.atlas, walkers) if escorts else []
        if self.goals:
            self.runners = [index for index in self.runners if index not in escorts]

    def _may_linger(self, piece: Piece) -> bool:
        hexes = self.atlas.distances(self.game.force(self.side).exits, piece.kind.mobility)[piece.hex]
        return hexes / obstacles.speed(self.game, piece) + self.weights.escort_margin < self.turns_left

    def open_posts(self) -> list[int]:
        """Those that are not the side's, and that a unit could take by walking in."""
        game = self.game
        return [h for h in self.posts if not self.holds(h) and not game.holds(1 - self.side, h)]

    def prize(self, post: int) -> float:
        """What keeping it is worth."""
        return self.ground * (self.weights.outpost if post in self._outposts else 1.0)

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

    def _runners(self, task: Exits, sole_task: bool) -> list[int]:
        """Who leaves the map: everyone if nothing else is asked, or else enough of the fastest."""
        game = self.game
        able = [p for p in game.each(game.situation.of_side[self.side]) if p.steps and not p.exited]
        if sole_task:
            return [p.index for p in able if p.kind.loss_weight or p.kind.leader or game.riders(p)]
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
        men = [p.hex for p in game.army(self.side) if (p.kind.infantry or p.kind.cavalry) and p.can_fire]
        gaps = [sum([game.grid.distance(hex_, goal) for hex_ in men]) for goal in self.goals]
        most = min(gaps) + self.weights.frontage * len(men)
        return [goal for goal, gap in zip(self.goals, gaps, strict=True) if gap <= most]

    def _fords(self) -> dict[int, int]:
        """A place for each engineer to cross. With engineers, men weigh the fire on the water too."""
        game = self.game
        engineers = [p for p in game.army(self.side) if p.kind.engineer and p.can_fire]
        if not engineers or not (self.attacking or self.runners):
            return {}
        self._tolls[0] += self.atlas.swept_water(game, self.side)
        goals = game.force(self.side).exits if self.runners and not self.attacking else self.focus
        fords = {engineer.index: engineer.hex for engineer in engineers if engineer.bank != NO_HEX}
        for engineer in [engineer for engineer in engineers if engineer.bank == NO_HEX]:
            ford = self.atlas.ford(engineer.hex, goals, self._tolls[0], sorted(fords.values()))
            fords |= {} if ford == NO_HEX else {engineer.index: ford}
        return fords

    def exits_of(self, piece: Piece) -> list[int]:
        """Where it is to leave the map. Leaders stay for those who have yet to."""
        if piece.index not in self.runners:
            return []
        army = self.game.army(self.side) if piece.kind.leader else []
        needed = any(p.kind.combat and p.kind.follows_officers and p.kind.movement for p in army)
        return [] if needed else self.game.force(self.side).exits

    def tolls(self, piece: Piece) -> dict[int, float]:
        """In hexes, what its distances allow for entering a minefield or the like."""
        return dict(self._tolls[piece.kind.mobility not in (FOOT, TOWED)])

    def distances(self, piece: Piece) -> list[float]:
        """From each hex to the piece's goal."""
        mobility = FOOT if piece.kind.mobility == TOWED else piece.kind.mobility
        running, ford = piece.index in self.runners, self.fords.get(piece.index, NO_HEX)
        key = (mobility, running, ford)
        if key not in self._distances:
            goals = self.game.force(self.side).exits if running else self.focus
            fords = [] if mobility != FOOT else sorted(self.fords.values()) if ford == NO_HEX else [ford]
            self._distances[key] = self.atlas.distances(goals, mobility, fords, self._tolls[mobility != FOOT])
        return self._distances[key]

    def held_up_by(self, hex_: int) -> list[Piece]:
        """The units whose best way forward would lead through the hex, if it were clear."""
        if hex_ not in self._held_up:
            ranges = self.atlas.ranges(hex_)
            self._held_up[hex_] = [
                p
                for p in self.game.army(self.side)
                if (self.attacking or p.index in self.runners)
                and (p.kind.assaults or p.kind.transport)
                and p.hex != hex_
                and ranges[p.hex] * self.weights.road + self.distances(p)[hex_] <= self.to_go(p)
            ]
        return self._held_up[hex_]

    def guns_of(self, leader: Piece) -> int:
        """The strength of the off-board artillery and the bombarding units for which a leader may spot."""
        game, bars = self.game, self.game.hooks.bars_spotter
        if leader.index not in self._spots_for:
            allowed = [
                (gun, strength) for gun, strength in self._guns[leader.side] if may_spot(game, leader, gun)
            ]
            self._spots_for[leader.index] = sum(
                [s for gun, s in allowed if not any(b.bars_spotter(game, leader, gun) for b in bars)]
            )
        return self._spots_for[leader.index]

    def is_observer(self, leader: Piece) -> bool:
        """Whether he has guns that not every leader may spot for."""
        guns = self.guns_of(leader)
        return bool(guns) and any(self.guns_of(p) < guns for p in self.game.army(self.side) if p.kind.officer)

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
                if any(self._tolls):  # a toll is more for the risk than for the time
                    goals = game.force(self.side).exits if piece.index in self.runners else self.focus
                    plain = self.atlas.distances(goals, piece.kind.mobility)[piece.hex] % CUT_OFF
                    hexes = plain + (hexes - plain) * weights.delay
                marches.append(hexes / obstacles.speed(game, piece))
        march = sorted(marches)[len(marches) // 2] if marches else 0.0
        held = len([hex_ for hex_ in self.goals if game.holds(1 - self.side, hex_)])
        needed = march + 1 + weights.turns_to_clear * math.sqrt(held)
        return min(weights.most_urgency * min(1.0, self.superiority), needed / self.turns_left)

    def pull(self, piece: Piece) -> float:
        """The share of its worth that the piece would give to be a hex nearer to its goal."""
        weights = self.weights
        if not self.attacking and piece.index not in self.runners:
            return weights.guard_pull
        urgency = max(self.urgency, weights.running if piece.index in self.runners else 0.0)
        return weights.pull * (1 + weights.haste * urgency * urgency)

    def stake(self, hex_: int) -> float:
        """How much harm to the enemy in that hex counts."""
        if hex_ in self.goals or hex_ in self.posts:
            return 1 + self.weights.in_the_way * (1 + self.urgency)
        return 1.0
