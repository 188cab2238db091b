"""The enemy as he stands: what he can do to a piece in a hex, and what it can do to him from there."""

from hexside.engine.events import net
from hexside.systems.panzer_grenadier.rules import anti_tank, direct_fire
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, ASSAULT, BOMBARDMENT, DIRECT
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.opportunity import out_of_shots
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.spotting import CONCEALED, revealed, unseen
from hexside.systems.panzer_grenadier.tactics.harm import Harm
from hexside.systems.panzer_grenadier.tactics.mission import Mission


def direct_strength(unit: Piece, distance: int) -> int:
    fire = unit.values.direct
    return (
        unit.effective(fire.strength) if fire is not None and distance <= fire.range and unit.can_fire else 0
    )


def anti_tank_range(unit: Piece) -> int:
    fire = unit.values.anti_tank
    return anti_tank.longest_range(fire) if fire is not None and unit.can_fire else 0


def direct_range(unit: Piece) -> int:
    fire = unit.values.direct
    return fire.range if fire is not None and unit.can_fire else 0


class Foe:
    """An enemy stack. `fire` and `snap_fire` are its direct strength by distance, in all and still unused."""

    def __init__(self, game: Battle, pieces: list[Piece], stake: float) -> None:
        self.hex = hex_ = pieces[0].hex
        self.stake = stake
        self.engaged = game.is_assault_hex(hex_)
        self.revealed = revealed(game, pieces[0].side, hex_)
        self.targets = [p for p in pieces if not p.aboard and not p.kind.leader] or pieces
        self.vehicles = [p for p in pieces if p.kind.vehicle]
        self.units = units = [] if self.engaged else [p for p in pieces if p.can_fire]
        watching = [unit for unit in units if out_of_shots(game, unit, False) is None]
        self.range = max([direct_range(unit) for unit in units] or [0])
        self.fire = [sum([direct_strength(u, d) for u in units]) for d in range(self.range + 1)]
        self.snap_fire = [sum([direct_strength(u, d) for u in watching]) for d in range(self.range + 1)]
        self.guns = [
            (u, anti_tank_range(u), out_of_shots(game, u, True) is None) for u in units if anti_tank_range(u)
        ]
        self.gun_range = max([range_ for _, range_, _ in self.guns] or [0])
        self.storm = sum([direct_strength(u, 1) for u in units if u.kind.assaults and u.state == GOOD_ORDER])
        self.observes = not self.engaged and any(p.kind.officer and p.state != DEMORALIZED for p in pieces)


class Outlook:
    """Holds good while no enemy piece changes."""

    def __init__(self, game: Battle, mission: Mission, harm: Harm) -> None:
        self.game = game
        self.mission = mission
        self.harm = harm
        self.weights = weights = harm.weights
        side = mission.side
        enemies = game.army(1 - side)
        self.foes = [
            Foe(game, game.at(h, 1 - side), mission.stake(h)) for h in sorted({p.hex for p in enemies})
        ]
        self.shells = self._shells(1 - side)
        self.has_artillery = self._shells(side) > 0
        firing = len([p for p in enemies if p.can_fire])
        drawing = len([p for p in game.army(side) if p.can_fire])
        self.caution = weights.caution * max(weights.least_share, min(1.0, firing / max(1, drawing)))
        self._gaps: dict[int, list[tuple[int, Foe]]] = {}
        self._dangers: dict[tuple[int, int, int, bool, bool], tuple[float, float]] = {}

    def _shells(self, side: int) -> int:
        """The side's heaviest bombardment."""
        guns = [p.values.bombard for p in self.game.army(side) if p.can_fire]
        off_board = sum([increment.strength for increment in self.game.force(side).artillery])
        return max([off_board, *[fire.strength for fire in guns if fire is not None]])

    def gaps(self, hex_: int) -> list[tuple[int, Foe]]:
        found = self._gaps.get(hex_)
        if found is None:
            grid = self.game.grid
            found = self._gaps[hex_] = [(grid.distance(hex_, foe.hex), foe) for foe in self.foes]
        return found

    def nearest(self, hex_: int) -> int:
        """The distance to the nearest enemy who can fire."""
        return min([gap for gap, foe in self.gaps(hex_) if foe.units or foe.engaged] or [self.game.grid.size])

    def danger(self, piece: Piece, hex_: int) -> tuple[float, float]:
        """The harm of a turn's fire at the piece standing there, and of opportunity fire as it enters."""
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

    def _danger(self, piece: Piece, hex_: int) -> tuple[float, float]:
        game, harm, weights, kind = self.game, self.harm, self.weights, piece.kind
        standing = passing = 0.0
        observed = kind.afv or not self.shells
        for gap, foe in self.gaps(hex_):
            reached = gap <= foe.range or (kind.vehicle and gap <= foe.gun_range)
            if gap == 0 or not (reached or (foe.observes and not observed)):
                continue
            hidden = unseen(game, foe.hex, hex_, piece.spotted)
            if hidden is not None and hidden is not CONCEALED:
                continue
            if hidden is None and foe.observes and not observed:
                observed = True
                shelled = harm.shot(
                    BOMBARDMENT,
                    foe.targets[0],
                    game.grid.neighbours[hex_][0],
                    self.shells,
                    piece,
                    hex_,
                    False,
                )
                standing += weights.shelling * shelled
            aimed = snapped = 0.0
            if gap <= foe.range:
                aimed = harm.shot(DIRECT, foe.units[0], foe.hex, foe.fire[gap], piece, hex_, False)
                if foe.snap_fire[gap]:
                    snapped = harm.shot(DIRECT, foe.units[0], foe.hex, foe.snap_fire[gap], piece, hex_, True)
            if kind.vehicle:
                for gun, range_, watching in foe.guns:
                    if gap <= range_:
                        shots = 2 if anti_tank.efficient(gun) else 1
                        aimed += shots * harm.shot(ANTI_TANK, gun, foe.hex, 0, piece, hex_, False)
                        snapped += (
                            harm.shot(ANTI_TANK, gun, foe.hex, 0, piece, hex_, True) if watching else 0.0
                        )
            if gap == 1 and foe.storm and not kind.infantry:
                table = game.charts.assault
                column = table.shifted(
                    table.column(foe.storm), net(game.ground.terrain[hex_].modifiers["assault"])
                )
                aimed = max(aimed, weights.overrun * harm.alone(ASSAULT, column, piece))
            standing += aimed if hidden is None else aimed * weights.concealed
            passing += snapped if hidden is None else 0.0
        worth = harm.worth(piece)
        return min(standing, worth), min(passing, worth)

    def prospect(self, unit: Piece, hex_: int, friends: list[Piece]) -> float:
        """The unit's share in the best shot from that hex, where `friends` would fire with it."""
        game, harm = self.game, self.harm
        near, far = direct_range(unit), anti_tank_range(unit)
        best = 0.0
        for gap, foe in self.gaps(hex_):
            armour = gap <= far and bool(foe.vehicles)
            if (
                not (gap <= near or armour)
                or foe.engaged
                or gap == 0
                or unseen(game, hex_, foe.hex, foe.revealed)
            ):
                continue
            if armour:
                shots = 2 if anti_tank.efficient(unit) else 1
                for vehicle in foe.vehicles:
                    hit = harm.shot(ANTI_TANK, unit, hex_, 0, vehicle, foe.hex, False)
                    best = max(best, shots * hit * harm.cargo(game, vehicle) * foe.stake)
            if gap <= near and not direct_fire.masked(game, unit, hex_, foe.hex):
                own = direct_strength(unit, gap)
                strength = own + sum([direct_strength(friend, gap) for friend in friends])
                hits = [harm.shot(DIRECT, unit, hex_, strength, p, foe.hex, False) for p in foe.targets]
                best = max(best, sum(hits) * foe.stake * own / max(1, strength))
        return best

    def spots_a_foe(self, hex_: int) -> bool:
        return any(unseen(self.game, hex_, foe.hex, foe.revealed) is None for foe in self.foes)
