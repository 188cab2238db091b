"""Who goes where this turn. Companies are sent whole, to the places that most need them."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.victory import Exits, Objective, Presence
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, ON_MAP, WAITING, Piece
from hexside.systems.panzer_leader.rules.units import UNIT, UnitType
from hexside.systems.panzer_leader.tactics.atlas import Atlas, distance_to, turns_for
from hexside.systems.panzer_leader.tactics.briefing import Briefing, Place
from hexside.systems.panzer_leader.tactics.harm import is_artillery, power
from hexside.systems.panzer_leader.tactics.marching_times import NO_WAY, Goal
from hexside.systems.panzer_leader.tactics.weights import Weights

TAKE: Final = "take"
HOLD: Final = "hold"
HUNT: Final = "hunt"
REACH: Final = "reach"
LEAVE: Final = "leave"

_LANE: Final = 8  # the hexes of an approach, counted back from its end, that a defender watches


class Duty:
    """`drive` is what a turn's march on foot towards the goal is worth. It ends `standoff` hexes short."""

    def __init__(self, task: str, goal: Goal, drive: float, standoff: int = 0) -> None:
        self.task = task
        self.goal = goal
        self.drive = drive
        self.standoff = standoff

    def driven(self, drive: float) -> "Duty":
        return Duty(self.task, self.goal, drive, self.standoff)


def forces(game: Battle, side: int) -> list[Piece]:
    """The side's units that are in the game or yet to come."""
    own = game.each(game.situation.of_side[side])
    return [p for p in own if p.kind.sort == UNIT and p.status in (WAITING, ON_MAP, AT_SEA)]


def whereabouts(game: Battle, piece: Piece) -> int:
    """Where it is, or about where it will appear."""
    if piece.hex != NO_HEX:
        return piece.hex
    hexes = game.group(piece).hexes
    hex_ = (
        piece.sea_hex if piece.sea_hex != NO_HEX else hexes[(len(hexes) // 2 + piece.index * 5) % len(hexes)]
    )
    return (
        next((h for h in game.grid.neighbours[hex_] if game.ground.beach[h]), hex_)
        if game.ground.sea[hex_]
        else hex_
    )


class Mission:
    def __init__(
        self, game: Battle, side: int, atlas: Atlas, weights: Weights, before: dict[int, Goal]
    ) -> None:
        self.game = game
        self.side = side
        self.atlas = atlas
        self.weights = weights
        self.briefing = Briefing(game, side, weights)
        self.turns_left = game.scenario.turns - max(1, game.turn) + 1  # this one included
        self.caution = weights.daring if self.briefing.attacking else weights.caution
        if not self.briefing.winning:
            self.caution *= min(1.0, (self.turns_left + 1) / weights.last_throw)
        self.own = forces(game, side)
        self.enemies = [enemy for enemy in forces(game, 1 - side) if game.counts(enemy)]
        self.quarry: Goal = tuple(sorted({whereabouts(game, enemy) for enemy in self.enemies}))
        self.duties: dict[int, Duty] = {}
        self._lanes: dict[int, float] | None = None
        self.fields_of_fire: dict[UnitType, dict[int, float]] = {}  # over the lanes, for `Prospects.watch`
        self.sent: dict[int, Goal] = {}  # by unit, the hexes of its place
        for objective in game.scenario.objectives:
            if objective.side == side and isinstance(objective, (Exits, Presence)):
                self._detach(objective)
        self._share_out(before)
        for place in self.briefing.places:
            self._wait_for_infantry(place)

    def duty(self, piece: Piece) -> Duty:
        return self.duties.get(piece.index) or Duty(HOLD, (whereabouts(self.game, piece),), 0.0)

    def turns_to(self, piece: Piece, goal: Goal) -> float:
        """By its carrier if it has one, and with the wait for its arrival."""
        game = self.game
        mover = game.pieces[piece.carrier] if piece.aboard else piece
        hex_ = whereabouts(game, piece)
        wait = max(0, game.group(piece).turn - max(1, game.turn)) if piece.status == WAITING else 0
        way = self.atlas.field(mover, goal)[hex_]
        if way >= NO_WAY:
            return (
                wait + self.weights.no_way + distance_to(game.grid, hex_, goal) / max(1, mover.kind.movement)
            )
        return wait + turns_for(mover, way) + (1 if piece.aboard else 0)

    def _detach(self, objective: Objective) -> None:
        """The nearest units leave for an exit or an area, as late as they safely can."""
        game, briefing, force = self.game, self.briefing, self.game.force(self.side)
        leaving, only = isinstance(objective, Exits), not briefing.places
        vital = briefing.matters[objective.id] >= self.weights.vital
        if not (only or vital or briefing.tips(objective, briefing.met) > 0):
            return
        goal = tuple(force.exits if leaving else objective.hexes)
        able = [
            piece
            for piece in self.own
            if game.counts(piece)
            and (piece.kind.movement or piece.aboard)
            and piece.index not in self.duties
            and not (leaving and force.may_exit and piece.kind.id not in force.may_exit)
            and piece.hex not in (briefing.worth if piece.kind.infantry and piece.hex not in goal else ())
        ]
        needed = objective.goal - (objective.progress(game) if leaving else 0)
        if not goal or needed <= 0:
            return
        times = sorted((self.turns_to(piece, goal), piece.index) for piece in able)
        times = [(turns, index) for turns, index in times if turns <= self.turns_left]
        for turns, index in times[: needed + 1 + needed // 2] if len(times) >= needed else []:
            opens = leaving and vital and game.turn + turns + 1 >= force.exits_from
            if only or opens or turns + self.weights.in_hand >= self.turns_left:
                drive = self.weights.advance * self.weights.hurry
                self.duties[index] = Duty(LEAVE if leaving else REACH, goal, drive)

    def _pressures(self) -> list[float]:
        """How much of the enemy's power each place must reckon with."""
        game, places = self.game, self.briefing.places
        found = [0.0] * len(places)
        for enemy in self.enemies:
            hex_, speed = whereabouts(game, enemy), game.pieces[enemy.carrier] if enemy.aboard else enemy
            reach = speed.kind.movement * self.turns_left + min(3, enemy.kind.range)
            distances = [distance_to(game.grid, hex_, place.hexes) for place in places]
            pulls = [(distance <= reach) / (2 + distance) ** 2 for distance in distances]
            whole = max(total(pulls), self.weights.remote)
            for number, pull in enumerate(pulls):
                found[number] += max(1.0, power(enemy.kind)) * pull / whole
        return found

    def _share_out(self, before: dict[int, Goal]) -> None:
        places, pressures, weights = self.briefing.places, self._pressures(), self.weights
        teams: dict[tuple[int, int, bool], list[Piece]] = {}
        for piece in self.own:
            if piece.index not in self.duties:
                company = piece.counter.company
                key = (company, piece.index if company == NOBODY else NOBODY, piece.kind.vehicle)
                teams.setdefault(key, []).append(piece)
        times = {
            key: [
                total([self.turns_to(p, place.breach or place.hexes) for p in team]) / len(team)
                for place in places
            ]
            for key, team in teams.items()
        }
        given = [0.0] * len(places)
        for key in sorted(teams, key=lambda key: min(times[key], default=0.0)):
            team, best, chosen = teams[key], 0.0, NOBODY
            for number, place in enumerate(places):
                need = weights.platoon + pressures[number] * (weights.superiority if place.lacking else 1)
                draw = self._draw(place, pressures[number], times[key][number]) / (
                    1 + (given[number] / need) ** 2
                )
                draw *= weights.loyalty if before.get(team[0].index) == place.hexes else 1
                if draw > best:
                    best, chosen = draw, number
            for piece in team:
                if chosen == NOBODY:
                    self._hunt(piece)
                    continue
                given[chosen] += power(piece.kind) * (
                    1 if piece.kind.movement or not places[chosen].lacking else weights.towed
                )
                self.sent[piece.index] = places[chosen].hexes
                self.duties[piece.index] = self._duty(
                    piece, places[chosen], pressures[chosen], times[key][chosen]
                )

    def _draw(self, place: Place, pressure: float, turns: float) -> float:
        weights, attacking = self.weights, self.briefing.attacking
        draw = place.worth**weights.focus / (1 + weights.distance * turns) ** 2
        draw *= weights.too_late if turns > self.turns_left else 1
        if len(place.lacking) == len(place.hexes) and not attacking:
            return float(draw * weights.raid * weights.platoon / (weights.platoon + pressure))
        if place.lacking:
            return float(draw / (1 + (place.defence / weights.impregnable) ** 2))
        return float(draw * min(1.0, pressure / weights.menace) * (weights.guard if attacking else 1))

    def _duty(self, piece: Piece, place: Place, pressure: float, turns: float) -> Duty:
        weights, kind = self.weights, piece.kind
        if not place.lacking or (not self.briefing.attacking and len(place.lacking) < len(place.hexes)):
            leash = 0 if kind.assaults and not kind.vehicle else 3 if kind.vehicle else 2
            return Duty(HOLD, place.hexes, weights.rally, max(leash, _standoff(piece)))
        fight = weights.fight + min(weights.hard_fight, pressure / weights.platoon)
        haste = min(1.0, (turns + fight) / self.turns_left) ** 2 * (
            weights.ease if self.briefing.winning else 1
        )
        duty = Duty(TAKE, place.breach, weights.advance * (1 + (weights.hurry - 1) * haste), _standoff(piece))
        if self.turns_left == 1:  # to be nearer is worth nothing any more
            return duty.driven(weights.prowl)
        return duty if self.briefing.attacking else duty.driven(weights.rally)

    def _wait_for_infantry(self, place: Place) -> None:
        """Tanks stop short of a held town or wood, while infantry is coming that will be in time."""
        game, weights = self.game, self.weights
        if not place.breach or not all(
            game.ground.cover[hex_] and game.occupies(1 - self.side, hex_) for hex_ in place.breach
        ):
            return
        party = [p for p in self.own if self.sent.get(p.index) == place.hexes and self.duty(p).task == TAKE]
        behind = min([self.turns_to(p, place.breach) for p in party if p.kind.assaults], default=0.0)
        if weights.escort < behind - 1 <= self.turns_left - weights.fight - weights.hard_fight:
            for piece in party:
                if piece.kind.overruns and piece.cargo == NOBODY:
                    self.duties[piece.index].standoff = int(weights.near)

    def _hunt(self, piece: Piece) -> None:
        if self.quarry:
            drive = self.weights.prowl if self.briefing.winning else self.weights.advance
            self.duties[piece.index] = Duty(HUNT, self.quarry, drive, _standoff(piece))

    @property
    def lanes(self) -> dict[int, float]:
        """By hex, the share of the enemy that is likely to come through it."""
        if self._lanes is None:
            self._lanes = self._approaches()
        return self._lanes

    def _approaches(self) -> dict[int, float]:
        game, atlas, main = self.game, self.atlas, min(1.0, self.weights.main_way)
        goals = [place.hexes for place in self.briefing.places if len(place.lacking) < len(place.hexes)]
        goals = goals or [tuple(game.force(1 - self.side).exits)]
        movers = [enemy for enemy in self.enemies if enemy.kind.movement and enemy.kind.attack]
        found: dict[int, float] = {}
        for enemy in movers if goals[0] else []:
            start = whereabouts(game, enemy)
            near = sorted(goals, key=lambda goal: atlas.field(enemy, goal)[start])[:2]
            for share, goal in zip((main, 1 - main), near, strict=False):
                for hex_ in atlas.way(enemy, start, goal)[:_LANE]:
                    found[hex_] = found.get(hex_, 0.0) + share / len(movers)
        return found


def _standoff(piece: Piece) -> int:
    """Weapons that support an attack stop short of it."""
    kind = piece.kind
    if is_artillery(kind):
        return kind.range * 2 // 3
    if kind.indirect or not kind.attack:
        return max(4, kind.range // 2)
    if kind.assaults or kind.overruns:
        return 0
    return max(1, kind.range // 2)
