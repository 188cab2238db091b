"""The enemy as he stands: what he can do to a piece in a hex, and what it can do to him from there."""

from hexside.board.grid import NO_HEX
from hexside.engine.events import net
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules import anti_tank, direct_fire
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, ASSAULT, BOMBARDMENT, DIRECT
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.opportunity import out_of_shots
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, SECOND_SHOT, Piece
from hexside.systems.panzer_grenadier.rules.spotting import CONCEALED, revealed
from hexside.systems.panzer_grenadier.tactics.harm import Harm
from hexside.systems.panzer_grenadier.tactics.mission import Mission
from hexside.systems.panzer_grenadier.tactics.obstacles import lairs


def direct_strength(unit: Piece, distance: int) -> int:
    fire = unit.values.direct
    return (
        unit.effective(fire.strength) if fire is not None and distance <= fire.range and unit.can_fire else 0
    )


def anti_tank_range(unit: Piece) -> int:
    fire = unit.values.anti_tank
    return fire.long_range if fire is not None and unit.can_fire else 0


def direct_range(unit: Piece) -> int:
    fire = unit.values.direct
    return fire.range if fire is not None and unit.can_fire else 0


def longest_range(unit: Piece) -> int:
    """Of any attack, an assault included."""
    shells = unit.values.bombard
    return max(1, direct_range(unit), anti_tank_range(unit), 0 if shells is None else shells.range)


def shots(unit: Piece) -> int:
    return 2 if anti_tank.efficient(unit) and unit.role != SECOND_SHOT else 1


class Foe:
    """An enemy stack. `fire` and `snap_fire` are its direct strength by distance, in all and still unused."""

    def __init__(self, game: Battle, pieces: list[Piece], mission: Mission) -> None:
        self.hex = hex_ = pieces[0].hex
        alone = all(piece.kind.leader for piece in pieces)
        self.stake = mission.stake(hex_) * (mission.weights.lone_leader if alone else 1.0)
        self.engaged = game.is_assault_hex(hex_)
        self.revealed = revealed(game, pieces[0].side, hex_)
        self.targets = [p for p in pieces if not p.aboard and not p.kind.leader] or pieces
        self.vehicles = [p for p in pieces if p.kind.vehicle]
        self.units = units = [] if self.engaged else [p for p in pieces if p.can_fire]
        self.gaps = mission.atlas.ranges(hex_)
        self.range = max([direct_range(unit) for unit in units] or [0])
        self.fire = [0] * (self.range + 1)
        self.snap_fire = self.fire.copy()
        for unit in units:
            strength = direct_strength(unit, 1)
            unused = 0 if out_of_shots(game, unit, False) else strength
            for gap in range(1, direct_range(unit) + 1):
                self.fire[gap] += strength
                self.snap_fire[gap] += unused
        self.guns = [
            (u, anti_tank_range(u), out_of_shots(game, u, True) is None) for u in units if anti_tank_range(u)
        ]
        self.gun_range = max([range_ for _, range_, _ in self.guns] or [0])
        self.storm = sum([direct_strength(u, 1) for u in units if u.kind.assaults and u.state == GOOD_ORDER])
        self.infantry = any(unit.kind.infantry for unit in units)
        leaders = [] if self.engaged else [p for p in pieces if p.kind.officer and p.state != DEMORALIZED]
        self.observes = any(mission.guns_of(leader) for leader in leaders)


class Outlook:
    """Holds good while no enemy piece changes."""

    def __init__(self, game: Battle, mission: Mission, harm: Harm) -> None:
        self.game = game
        self.mission = mission
        self.harm = harm
        self.sight = harm.sight
        self.weights = weights = harm.weights
        side = mission.side
        enemies = game.army(1 - side)
        self.foes = [Foe(game, game.at(h, 1 - side), mission) for h in sorted({p.hex for p in enemies})]
        self.shells = self._shells(1 - side)
        self.lairs = lairs(game, side)
        firing = len([p for p in enemies if p.can_fire])
        drawing = len([p for p in game.army(side) if p.can_fire])
        self.caution = mission.caution * max(weights.least_share, min(1.0, firing / max(1, drawing)))
        self._bearing: dict[int, list[Piece]] = {}  # on each stack of vehicles
        self._dangers: dict[tuple[int, int, int, bool, bool], tuple[float, float, float]] = {}
        due = {p.counter.group for p in game.each(game.situation.of_side[1 - side]) if p.hex < NO_HEX}
        groups = [game.situation.groups[number] for number in sorted(due)]
        self._armed = [foe.gaps for foe in self.foes if foe.units or foe.engaged]
        self._armed += [mission.atlas.ranges(h) for g in groups if g.turn <= game.turn + 1 for h in g.hexes]
        self._armed += [mission.atlas.crow(self.lairs)] if self.lairs else []
        self.front = min([self.nearest(post) for post in mission.posts] or [0])

    def _shells(self, side: int) -> int:
        """The side's heaviest bombardment."""
        guns = [p.values.bombard for p in self.game.army(side) if p.can_fire]
        off_board = sum([increment.strength for increment in self.game.force(side).artillery])
        return max([off_board, *[fire.strength for fire in guns if fire is not None]])

    def nearest(self, hex_: int) -> int:
        """The distance to the nearest enemy who can fire, or who is about to arrive."""
        nearest = self.game.grid.size
        for gaps in self._armed:
            if gaps[hex_] < nearest:
                nearest = gaps[hex_]
        return nearest

    def wariness(self, piece: Piece) -> float:
        """How much an attacker heeds danger: little amid a mass of friends, much when he is outnumbered."""
        weights = self.weights
        if not self.mission.attacking or piece.hex < 0:
            return self.caution
        ranges = self.mission.atlas.ranges(piece.hex)
        near = [p for p in self.game.army(piece.side) if p.can_fire and ranges[p.hex] <= weights.support]
        facing = [u for foe in self.foes if ranges[foe.hex] <= weights.facing for u in foe.units]
        if not near or not facing:
            return self.caution
        odds = total([self.harm.worth(u) for u in facing]) / total([self.harm.worth(p) for p in near])
        return self.mission.caution * max(weights.least_share, min(weights.most_share, odds))

    def danger(self, piece: Piece, hex_: int) -> tuple[float, float, float]:
        """The harm to the piece there: of a turn's fire, of opportunity fire, and of one bombardment."""
        key = (
            self.harm.sort[piece.index],
            piece.condition,
            hex_,
            piece.dug_in and hex_ == piece.hex,
            piece.spotted,
        )
        known = self._dangers.get(key)
        if known is None:
            known = self._dangers[key] = self._danger(piece, hex_)
        return known

    def _danger(self, piece: Piece, hex_: int) -> tuple[float, float, float]:
        weights, kind = self.weights, piece.kind
        standing = passing = shelled = 0.0
        watched = bool(self.shells) and not kind.vehicle
        for foe in self.foes:
            gap = foe.gaps[hex_]
            reached = gap <= foe.range or (kind.vehicle and gap <= foe.gun_range)
            if gap == 0 or not (reached or (watched and foe.observes)):
                continue
            hidden = self.sight.unseen(foe.hex, hex_, piece.spotted)
            if hidden is CONCEALED and reached and kind.combat:
                standing += weights.concealed * self._fire(foe, gap, piece, hex_, False)
            if hidden is not None:
                continue
            if watched and foe.observes:
                watched = False
                shelled = self.harm.shot(
                    BOMBARDMENT, foe.targets[0], foe.hex, self.shells, piece, hex_, False
                )
                standing += weights.shelling * shelled
            if reached:
                standing += max(
                    self._fire(foe, gap, piece, hex_, False), self._overrun(foe, gap, piece, hex_)
                )
                passing += self._fire(foe, gap, piece, hex_, True)
        worth = self.harm.worth(piece)
        return min(standing, worth), min(passing, worth), shelled

    def _fire(self, foe: Foe, gap: int, piece: Piece, hex_: int, snap: bool) -> float:
        harm = 0.0
        strength = 0 if gap > foe.range else foe.snap_fire[gap] if snap else foe.fire[gap]
        if strength:
            harm = self.harm.shot(DIRECT, foe.units[0], foe.hex, strength, piece, hex_, snap)
        if piece.kind.vehicle:
            for gun, range_, watching in foe.guns:
                if gap <= range_ and (watching or not snap):
                    harm += shots(gun) * self.harm.anti_tank_shot(gun, foe.hex, piece, hex_, snap)
        return harm

    def harm_from(self, foe: Foe, piece: Piece) -> float:
        """Of one foe's fire, and the shells that he alone can call, if he sees the piece where it stands."""
        gap, hex_ = foe.gaps[piece.hex], piece.hex
        harm = self._fire(foe, gap, piece, hex_, False) if gap else 0.0
        others = [f.hex for f in self.foes if f.observes and f is not foe] if foe.observes else []
        if (
            gap
            and foe.observes
            and not piece.kind.vehicle
            and all(self.sight.unseen(h, hex_, piece.spotted) for h in others)
        ):
            shelled = self.harm.shot(BOMBARDMENT, foe.targets[0], foe.hex, self.shells, piece, hex_, False)
            harm += self.weights.shelling * shelled
        return harm

    def _overrun(self, foe: Foe, gap: int, piece: Piece, hex_: int) -> float:
        if gap > 1 or not foe.storm or piece.kind.infantry:
            return 0.0
        table = self.game.charts.assault
        column = table.shifted(
            table.column(foe.storm), net(self.game.ground.terrain[hex_].modifiers["assault"])
        )
        return self.weights.overrun * self.harm.alone(ASSAULT, column, piece)

    def prospect(self, unit: Piece, hex_: int, friends: list[Piece]) -> float:
        """The unit's share in the best shot from that hex, where `friends` would fire with it."""
        near, far = direct_range(unit), anti_tank_range(unit)
        best = 0.0
        for foe in self.foes:
            gap = foe.gaps[hex_]
            if (gap <= near or (gap <= far and foe.vehicles)) and not self.sight.unseen(
                hex_, foe.hex, foe.revealed
            ):
                best = max(best, self.shot_at(unit, hex_, friends, foe))
        return best

    def shot_at(self, unit: Piece, hex_: int, friends: list[Piece], foe: Foe) -> float:
        game, harm, gap = self.game, self.harm, foe.gaps[hex_]
        armour = bool(foe.vehicles) and gap <= anti_tank_range(unit)
        own = direct_strength(unit, gap)
        if not (own or armour) or foe.engaged or gap == 0 or self.sight.unseen(hex_, foe.hex, foe.revealed):
            return 0.0
        best = 0.0
        if armour:
            flank = self._flank(unit, hex_, foe)
            for vehicle in foe.vehicles:
                hit = harm.anti_tank_shot(unit, hex_, vehicle, foe.hex, False, flank)
                best = max(best, shots(unit) * hit * harm.cargo(game, vehicle) * foe.stake)
        if own and not direct_fire.masked(game, unit, hex_, foe.hex):
            strength = own + sum([direct_strength(friend, gap) for friend in friends])
            hits = [harm.shot(DIRECT, unit, hex_, strength, p, foe.hex, False) for p in foe.targets]
            best = max(best, total(hits) * foe.stake * own / strength)
        return best

    def price_of_appearing(self, unit: Piece, kind: str) -> float:
        """What a hidden unit's shot must do. It asks nothing when it is about to be found anyway."""
        weights = self.weights
        if self.nearest(unit.hex) <= 1 or self.mission.turns_left <= weights.endgame:
            return 0.0
        tanks = any(p.kind.tank and p.steps and p.side != unit.side for p in self.game.pieces)
        wasted = tanks and kind != ANTI_TANK and unit.values.anti_tank is not None
        return weights.hidden_shot * self.harm.worth(unit) * (weights.hidden_gun if wasted else 1.0)

    def _flank(self, unit: Piece, hex_: int, foe: Foe) -> int:
        """The hex of a friend who could give the unit crossfire, or NO_HEX."""
        game = self.game
        if foe.hex not in self._bearing:
            self._bearing[foe.hex] = [
                p
                for p in game.army(unit.side)
                if p.values.anti_tank is not None and anti_tank.refusal(game, p, foe.vehicles[0]) is None
            ]
        for friend in self._bearing[foe.hex]:
            if friend.index != unit.index and game.grid.wide_angle(foe.hex, friend.hex, hex_):
                return friend.hex
        return NO_HEX

    def must_watch(self, leader: Piece) -> bool:
        """Whether he is an observer who has the enemy in view, and guns too heavy to give up."""
        heavy = self.mission.guns_of(leader) >= self.weights.heavy_guns
        return heavy and leader.hex >= 0 and self.mission.is_observer(leader) and self.spots_a_foe(leader.hex)

    def view(self, hex_: int) -> float:
        """From 0 to 1: how good a choice of targets for artillery a leader would have there."""
        seen = [
            foe
            for foe in self.foes
            if not foe.engaged and self.sight.unseen(hex_, foe.hex, foe.revealed) is None
        ]
        soft = len(
            [piece for foe in seen for piece in foe.targets if not piece.kind.afv and not piece.kind.leader]
        )
        return soft / (soft + 1)

    def spots_a_foe(self, hex_: int) -> bool:
        for foe in self.foes:
            if self.sight.unseen(hex_, foe.hex, foe.revealed) is None:
                return True
        return False
