"""What a piece does when it is activated to move: march, rally, dig, ferry or carry."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.systems.panzer_grenadier.orders.routes import Range
from hexside.systems.panzer_grenadier.rules import (
    digging,
    kommissars,
    moving,
    odds,
    recovery,
    rivers,
    transport,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.march import March, Pace
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.stacking import overfills
from hexside.systems.panzer_grenadier.rules.units import FOOT, TOWED
from hexside.systems.panzer_grenadier.tactics.harm import CHECK
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook, anti_tank_range, direct_range
from hexside.systems.panzer_grenadier.tactics.stations import Stations


class Errand:
    """The actions that follow the picking of `piece`. `company` must be activated with it."""

    def __init__(self, piece: Piece, gain: float, actions: list[str], end: int = NO_HEX) -> None:
        self.piece = piece.index
        self.gain = gain
        self.actions = actions
        self.end = end  # the hex that it moves to
        self.company: list[int] = []
        self.rallies = False


class Errands:
    def __init__(self, game: Battle, outlook: Outlook) -> None:
        self.game = game
        self.outlook = outlook
        self.harm = outlook.harm
        self.mission = outlook.mission
        self.weights = outlook.weights

    def best(self, piece: Piece, to_move: list[Piece]) -> Errand | None:
        """`to_move` are the activated friends who have no orders yet."""
        if piece.state == DEMORALIZED:
            return self.rally(piece)
        options = [self.rally(piece)] if piece.state != GOOD_ORDER else []
        if not piece.aboard and (piece.hex < 0 or not self.game.is_assault_hex(piece.hex)):
            errand = self._free_errand(piece, to_move)
            options += [] if errand is None else [errand]
        return max(options, key=lambda errand: errand.gain) if options else None

    def _free_errand(self, piece: Piece, to_move: list[Piece]) -> Errand | None:
        if piece.kind.kommissar:
            return self._discipline(piece)
        if piece.bank != NO_HEX:
            return self._cross(piece)
        if piece.kind.transport:
            return self._carry(piece, to_move)
        return self.march(March([piece.index], piece.hex), to_move) or self._dig(piece)

    # Recovery.

    def rally(self, piece: Piece) -> Errand:
        errand = Errand(piece, self.weights.recovery * self._recovery_gain(piece, NOBODY), [])
        errand.rallies = True
        return errand

    def _recovery_gain(self, piece: Piece, helper: int) -> float:
        fate = odds.recovery_fate(self.game, recovery.Recovery(piece.index, helper))
        gain = self.harm.expected_gain(piece, fate)
        if helper != NOBODY and self.game.pieces[helper].kind.kommissar:
            gain -= float(fate.get(piece.condition, 0)) * self.harm.worth(piece) / piece.steps
        return gain

    def best_attempt(self, attempts: list[Action]) -> Action:
        """Leaders try first, so that they can help the rest."""
        first = max(self.game.each([a.piece for a in attempts]), key=lambda p: (p.kind.leader, p.kind.rank))
        own = [attempt for attempt in attempts if attempt.piece == first.index]
        return own[0] if len(own) == 1 else max(own, key=lambda a: self._recovery_gain(first, a.other))

    def _discipline(self, kommissar: Piece) -> Errand | None:
        """6.6 gives him his orders once he is activated. That is worth it if he does more good than harm."""
        game = self.game
        charges = kommissars.charges(game, kommissar)
        if not charges:
            return self.march(March([kommissar.index], kommissar.hex), [])
        unit = min(charges, key=lambda p: game.grid.distance(p.hex, kommissar.hex))
        gain = self._recovery_gain(unit, kommissar.index) - self._recovery_gain(unit, NOBODY)
        if unit.hex == kommissar.hex:
            return Errand(kommissar, gain, []) if gain > 0 and not unit.acted else None
        alone = not game.holds(kommissar.side, kommissar.hex)
        return Errand(kommissar, self.weights.inertia, []) if alone or gain > 0 else None

    # Marching.

    def march(self, march: March, to_move: list[Piece]) -> Errand | None:
        """The best move of a party, which may be under way already, if any beats standing still."""
        game = self.game
        party = game.each(march.party)
        piece = party[0]
        if not piece.kind.movement:
            return None
        if piece.index in self.mission.runners and piece.hex in game.force(piece.side).exits:
            return Errand(piece, self.harm.worth(piece), ["exit"])
        stations = Stations(game, self.outlook, piece, to_move)
        here = stations.worth(piece.hex) + self.weights.inertia if piece.hex >= 0 else -1e9
        worth, path = self._best_path(stations, march, here, [])
        pace: Pace | None = None
        fresh = not march.hexes and march.pace is None and bool(game.hooks.paces)
        for offered in moving.paces(game, party) if path and fresh else []:
            hurried = march.copy()
            hurried.pace = offered
            check = sum([self.harm.alone(CHECK, 0, p) for p in party]) if offered.risks_check else 0.0
            toll = check * self.weights.march_check + self._delay(stations, check) + stations.risk(path)
            faster, way = self._best_path(stations, hurried, worth + toll, Range(game, march).hexes())
            if way:
                worth, path, pace = faster - toll, way, offered
        if not path:
            return None
        actions = [f"pace {pace.id}"] if pace else []
        actions += [f"step {game.place_name(hex_)}" for hex_ in path]
        leaves = piece.index in self.mission.runners and path[-1] in game.force(piece.side).exits
        return Errand(
            piece,
            min(worth - here, self.harm.worth(piece)),
            [*actions, "exit" if leaves else "halt"],
            path[-1],
        )

    def _delay(self, stations: Stations, check: float) -> float:
        """The ground that a piece loses while it recovers from a failed check, if the game goes on."""
        piece = stations.piece
        chance = check / (self.harm.worth(piece) * (1 - self.weights.fitness[1]))
        return (
            chance
            * stations.pull
            * piece.kind.movement
            * min(1, self.mission.turns_left - 1)
            * self.weights.march_check
        )

    def _best_path(
        self, stations: Stations, march: March, least: float, known: list[int]
    ) -> tuple[float, list[int]]:
        reach = Range(self.game, march)
        ranked = [
            (stations.worth(h), h)
            for h in stations.worth_a_look(reach.hexes())
            if h not in known and self._dry(h)
        ]
        best: list[int] = []
        for worth, hex_ in sorted(ranked, reverse=True):
            if worth <= least:
                break
            path = reach.to(hex_)
            worth -= stations.risk(path)
            if worth > least:
                least, best = worth, path
        return least, best

    def _dry(self, hex_: int) -> bool:
        return hex_ == self.mission.ford or self.game.ground.standable(FOOT, hex_)

    def _dig(self, piece: Piece) -> Errand | None:
        """A defender digs while the enemy is too far off to need his fire."""
        if (self.mission.attacking and piece.kind.assaults) or digging.refusal(self.game, piece) is not None:
            return None
        if self.mission.turns_left < 3 or (self.outlook.nearest(piece.hex) <= 2 and not piece.dug_on):
            return None
        return Errand(piece, self.weights.trench if piece.dug_on else self.weights.inertia, ["dig"])

    def _cross(self, piece: Piece) -> Errand | None:
        """An engineer stays in the river until those near him are over."""
        game = self.game
        distances = self.mission.distances(piece)
        if piece is rivers.ferryman(game, piece.side, piece.hex):
            for friend in game.army(piece.side):
                waiting = friend.kind.mobility == FOOT and friend is not piece and friend.state != DEMORALIZED
                if (
                    waiting
                    and distances[friend.hex] >= distances[piece.hex]
                    and game.grid.distance(friend.hex, piece.hex) <= self.weights.watch
                ):
                    return None
        banks = [h for h in rivers.far_bank(game, piece) if moving.crossing_refusal(game, piece, h) is None]
        if not banks:
            return self.march(March([piece.index], piece.hex), [])
        bank = max(banks, key=Stations(game, self.outlook, piece, []).worth)
        return Errand(piece, self.weights.sure_shot, [f"cross {game.place_name(bank)}"])

    # Transport.

    def _carry(self, carrier: Piece, to_move: list[Piece]) -> Errand | None:
        game = self.game
        riders = sorted(game.riders(carrier), key=lambda rider: rider.kind.leader)
        if not riders:
            return self._pick_up(carrier, to_move) or self.march(March([carrier.index], carrier.hex), to_move)
        errand = self.march(March([carrier.index], carrier.hex), to_move)
        unloading = [f"unload {rider.id}" for rider in riders]
        if errand is not None and (carrier.hex < 0 or not self._arrived(riders[0], carrier.hex)):
            if errand.end >= 0 and riders[0].kind.mobility != TOWED and self._arrived(riders[0], errand.end):
                errand.actions[-1:] = [*unloading, "halt"]
        elif carrier.hex >= 0 and overfills(game, riders[0], carrier.hex) is None:
            errand = Errand(
                carrier,
                self.weights.sure_shot,
                [*unloading[::-1], "halt"] if riders[0].kind.mobility == TOWED else [*unloading, "halt"],
            )
        if errand is not None:
            errand.company = [rider.index for rider in riders]
        return errand

    def _arrived(self, rider: Piece, hex_: int) -> bool:
        weights, fire = self.weights, rider.values.bombard
        if rider.index in self.mission.runners:
            return False
        range_ = max(
            direct_range(rider),
            anti_tank_range(rider),
            0 if fire is None else int(fire.range * weights.standoff),
        )
        near = self.mission.distances(rider)[hex_] <= max(weights.dismount_within, range_)
        return near or self.outlook.nearest(hex_) <= weights.dismount_enemy

    def wants_a_lift(self, piece: Piece, hex_: int) -> bool:
        far = self.mission.distances(piece)[hex_] > self.weights.ride_beyond
        return far and piece.kind.rides and not self._arrived(piece, hex_)

    def _pick_up(self, carrier: Piece, to_move: list[Piece]) -> Errand | None:
        """Load a unit that has far to go, and its leader, or drive to a gun that has."""
        game = self.game
        if carrier.hex < 0 or carrier.state != GOOD_ORDER:
            return None
        waiting = [p for p in to_move if p.hex == carrier.hex and not p.aboard and p.state == GOOD_ORDER]
        waiting = [
            p for p in waiting if transport.no_seat(game, carrier, p) is None and self.wants_a_lift(p, p.hex)
        ]
        units = sorted([p for p in waiting if not p.kind.leader], key=lambda p: p.kind.movement)
        if not units or (units[0].kind.movement >= carrier.kind.movement - 1):
            return self._fetch(carrier)
        riders = [p for p in waiting if p.kind.officer][: 1 if len(units) == 1 else 0] + units[:1]
        errand = Errand(carrier, self.weights.sure_shot, [f"load {rider.id}" for rider in riders])
        errand.company = [rider.index for rider in riders]
        return errand

    def _fetch(self, carrier: Piece) -> Errand | None:
        game = self.game
        guns = [
            p
            for p in game.army(carrier.side)
            if p.kind.mobility == TOWED and p.can_fire and self.wants_a_lift(p, p.hex)
        ]
        guns = [gun for gun in guns if not any(p.kind.transport for p in game.at(gun.hex, gun.side))]
        if not guns or carrier.kind.combat:
            return None
        distances = self.mission.atlas.distances([gun.hex for gun in guns], carrier.kind.mobility)
        reach = Range(game, March([carrier.index], carrier.hex))
        safe = [
            h
            for h in reach.hexes()
            if distances[h] < distances[carrier.hex] and not self.outlook.danger(carrier, h)[0]
        ]
        if not safe:
            return None
        path = reach.to(min(safe, key=distances.__getitem__))
        return Errand(
            carrier, self.weights.inertia, [*[f"step {game.place_name(h)}" for h in path], "halt"], path[-1]
        )
