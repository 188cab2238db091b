"""What a transport does: fetch, load, carry and unload."""

from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_grenadier.orders.routes import Range
from hexside.systems.panzer_grenadier.rules import transport
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import POINT
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.stacking import overfills
from hexside.systems.panzer_grenadier.rules.units import TOWED
from hexside.systems.panzer_grenadier.tactics.marches import Errand, best_march, setting_out, steps
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook, anti_tank_range, direct_range


class Carriage:
    def __init__(self, game: Battle, outlook: Outlook) -> None:
        self.game = game
        self.outlook = outlook
        self.mission = outlook.mission
        self.weights = outlook.weights

    def errand(self, march: March, to_move: list[Piece]) -> Errand | None:
        game = self.game
        carrier = game.pieces[march.party[0]]
        riders = sorted(
            game.riders(carrier), key=lambda rider: not rider.kind.leader
        )  # unhitching ends a move
        if not riders:
            fresh = carrier.hex >= 0 and carrier.state == GOOD_ORDER and not carrier.spent
            errand = (self._pick_up(carrier, to_move) or self._fetch(carrier)) if fresh else None
            return errand or best_march(game, self.outlook, march, to_move)
        load = riders[-1]
        unloading = [*[f"unload {rider.id}" for rider in riders], "halt"]
        there = carrier.hex >= 0 and self.arrived(load, carrier.hex)
        room = overfills(game, load, carrier.hex) is None
        errand = None if there and room else best_march(game, self.outlook, march, to_move)
        if errand is None and carrier.hex >= 0 and room and not self._waits(carrier):
            errand = Errand(carrier, self.weights.sure_shot, unloading)
        elif errand and errand.end >= 0 and load.kind.mobility != TOWED and self.arrived(load, errand.end):
            errand = self._setting_down(march, to_move, load, unloading) or errand
        if errand is not None:
            errand.company = [rider.index for rider in riders]
        return errand

    def _waits(self, carrier: Piece) -> bool:
        """Men who are to leave the map stay under armour while others clear the way."""
        cleared_for = self.mission.attacking and carrier.index in self.mission.runners
        return cleared_for and carrier.kind.afv and not self.outlook.danger(carrier, carrier.hex)[0]

    def _setting_down(
        self, march: March, to_move: list[Piece], load: Piece, unloading: list[str]
    ) -> Errand | None:
        """A drive that leaves a point for unloading, if that too gets there."""
        carrier = self.game.pieces[march.party[0]]
        carrier.spent += POINT
        errand = best_march(self.game, self.outlook, march, to_move)
        carrier.spent -= POINT
        if errand is None or not self.arrived(load, errand.end):
            return None
        errand.actions = [action for action in errand.actions if action != "halt"] + unloading
        return errand

    def arrived(self, rider: Piece, hex_: int) -> bool:
        """Whether the rider is near enough to its work, or to the enemy, to get down."""
        weights, shells = self.weights, rider.values.bombard
        if rider.index in self.mission.runners:
            return False
        ranges = [direct_range(rider), anti_tank_range(rider), 0 if shells is None else shells.range]
        near = self.mission.distances(rider)[hex_] <= max(
            weights.dismount_within, weights.standoff * max(ranges)
        )
        return near or self.outlook.nearest(hex_) <= weights.keep_off

    def wants_a_lift(self, piece: Piece, carrier: Piece, hex_: int) -> bool:
        if transport.no_seat(self.game, carrier, piece) is not None or self.arrived(piece, hex_):
            return False
        if piece.kind.mobility == TOWED:
            return self.mission.attacking or self.mission.distances(piece)[hex_] > self.weights.ride_beyond
        faster = carrier.kind.movement > piece.kind.movement + 1
        return faster and self.mission.distances(piece)[hex_] > self.weights.ride_beyond

    def _pick_up(self, carrier: Piece, to_move: list[Piece]) -> Errand | None:
        """The slowest unit that has far to go, and its leader if it is the last of his."""
        here = [p for p in to_move if p.hex == carrier.hex and not p.aboard and p.state == GOOD_ORDER]
        units = [p for p in here if not p.kind.leader and self.wants_a_lift(p, carrier, p.hex)]
        if not units:
            return None
        unit = min(units, key=lambda p: p.kind.movement)
        if not self._gets_on(carrier, unit):
            return None
        riders = [*[p for p in here if p.kind.officer and len(units) == 1][:1], unit]
        errand = Errand(carrier, self.weights.sure_shot, [f"load {rider.id}" for rider in riders])
        errand.company = [rider.index for rider in riders]
        return errand

    def _gets_on(self, carrier: Piece, unit: Piece) -> bool:
        """Whether the loaded transport would take the unit farther than its own legs."""
        unit.carrier = carrier.index
        runners = self.mission.runners
        self.mission.runners = [*runners, carrier.index] if unit.index in runners else runners
        drive = best_march(self.game, self.outlook, setting_out(carrier), [])
        unit.carrier, self.mission.runners = NOBODY, runners
        if drive is None or drive.end < 0:
            return False
        distances = self.mission.distances(unit)
        return distances[drive.end] < distances[carrier.hex] - unit.kind.movement

    def _fetch(self, carrier: Piece) -> Errand | None:
        """Drive to a gun that is stranded."""
        game = self.game
        guns = [p for p in game.army(carrier.side) if p.kind.mobility == TOWED and p.can_fire]
        guns = [gun for gun in guns if self.wants_a_lift(gun, carrier, gun.hex)]
        if carrier.kind.combat or any(gun.hex == carrier.hex for gun in guns):
            return None
        hexes = [gun.hex for gun in guns if not any(p.kind.transport for p in game.at(gun.hex, gun.side))]
        if not hexes:
            return None
        distances = self.mission.atlas.distances(hexes, carrier.kind.mobility)
        reach = Range(game, setting_out(carrier))
        nearer = [h for h in reach.hexes() if distances[h] < distances[carrier.hex]]
        safe = [h for h in nearer if not self.outlook.danger(carrier, h)[0]]
        if not safe:
            return None
        path = reach.to(min(safe, key=lambda h: distances[h]))
        return Errand(carrier, self.weights.inertia, [*steps(game, path), "halt"], path[-1])
