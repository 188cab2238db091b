"""Choosing whom to activate in a segment."""

from hexside.systems.panzer_grenadier.orders.chains import chain_from
from hexside.systems.panzer_grenadier.rules import command
from hexside.systems.panzer_grenadier.rules.attacks import ASSAULT
from hexside.systems.panzer_grenadier.rules.battle import ACTED, Battle
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.stacking import overfills
from hexside.systems.panzer_grenadier.tactics.air import best_strike
from hexside.systems.panzer_grenadier.tactics.briefing import Briefing
from hexside.systems.panzer_grenadier.tactics.obstacles import within_a_move
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook
from hexside.systems.panzer_grenadier.tactics.overwatch import keeps_its_turn
from hexside.systems.panzer_grenadier.tactics.plans import Plan
from hexside.systems.panzer_grenadier.tactics.screens import best_screen
from hexside.systems.panzer_grenadier.tactics.volleys import FirePlan


class Staff:
    """`settled` are the pieces that have seen no reason to move this turn; the staff adds to them."""

    def __init__(self, game: Battle, outlook: Outlook, settled: set[int]) -> None:
        self.game = game
        self.outlook = outlook
        self.mission = outlook.mission
        self.weights = outlook.weights
        self.side = outlook.mission.side
        self.settled = settled
        self.ready = command.ready_pieces(game, self.side)
        theirs = [how for side, how in game.segments if side != self.side]
        expected = not self.mission.attacking and (not theirs or theirs[-1] == ACTED)
        enemies = command.ready_pieces(game, 1 - self.side) if expected else []
        self.to_come = [p for p in enemies if p.hex >= 0 and p.kind.assaults and p.state == GOOD_ORDER]
        self._chains: dict[int, list[Piece]] = {}
        for post in self.mission.open_posts() if self.mission.endgame else []:  # it may just have been left
            settled.difference_update([p.index for p in self.ready if within_a_move(game, p, post)])

    def _support(self, offers: list[Plan]) -> Plan | None:
        """The best of the switches' offers, the aircraft, the smoke and the artillery."""
        game, outlook = self.game, self.outlook
        plans = [*offers, best_strike(game, outlook) if game.aircraft else None, best_screen(game, outlook)]
        barrage = FirePlan(game, outlook).barrage([])
        if barrage is not None and barrage.worth > self.weights.least_shot:
            plans.append(Plan(barrage.actions(game), [], barrage.worth))
        return max([plan for plan in plans if plan is not None], key=lambda plan: plan.worth, default=None)

    def plan(self, offers: list[Plan]) -> Plan | None:
        """`offers` come from the switches. None is a pass."""
        game = self.game
        support = self._support(offers)
        ranked = sorted([(-self._priority(piece), piece.index) for piece in self.ready])
        tried: set[int] = set()
        for priority, index in ranked:
            if priority >= 0 or (support is not None and support.worth > -priority):
                break
            if index not in tried:
                chain = self._chain_for(game.pieces[index])
                tried.update([piece.index for piece in chain])
                plan = self.plan_for(chain)
                if plan is not None:
                    return plan
        return support

    def _priority(self, piece: Piece) -> float:
        """Good shots come first; then moves, from the front backward; then those who only rally."""
        game, least = self.game, self.weights.least_shot
        if piece.state == DEMORALIZED:
            return least / 4
        if piece.can_fire:
            if game.is_assault_hex(piece.hex) or piece.values.bombard is not None:
                return self.weights.patience
            if piece.kind.cavalry and self.outlook.nearest(piece.hex) <= 2:  # it may have a charge
                return self.weights.patience
            friends = [p for p in game.at(piece.hex, self.side) if p.fights and p is not piece]
            shot = self.outlook.prospect(piece, piece.hex, friends)
            if shot > least and not self._lies_in_wait(piece, shot):
                return shot * (1 + len(friends))
        if piece.index in self.settled:
            return 0.0
        if piece.kind.leader or piece.aboard or piece.state != GOOD_ORDER:
            return least / 3
        return least * (1 + 1 / (2 + self.mission.to_go(piece))) / 2

    def _lies_in_wait(self, unit: Piece, shot: float) -> bool:
        if (
            shot >= self.weights.patience
            or unit.values.bombard is not None
            or keeps_its_turn(self.game, unit)
        ):
            return False
        for enemy in self.to_come:
            gap = self.game.grid.distance(unit.hex, enemy.hex)
            if 1 < gap <= self.weights.watch and (not enemy.kind.afv or unit.values.anti_tank is not None):
                return True
        return False

    def _chain_for(self, piece: Piece) -> list[Piece]:
        """The widest activation that has the piece in it, under a leader if that can be."""
        game = self.game
        if piece.kind.afv and not game.riders(piece):
            heads = [p for p in self.ready if p.tank_leader and piece.hex in command.reach(game, p)]
        else:
            heads = [p for p in self.ready if p.kind.officer and p.state != DEMORALIZED]
        best = self.chain(piece.hex)
        led = piece.index in command.led_pieces(game, best)
        for head in heads:
            chain = self.chain(head.hex)
            if piece in chain and (len(chain) > len(best) or not led):
                best, led = chain, True
        return best

    def chain(self, place: int) -> list[Piece]:
        """Those whom a segment opening there can activate, but for men whose own leader it leaves out."""
        if place not in self._chains:
            chain = chain_from(self.game, self.side, place, {p.index for p in self.ready})
            apart = {p.hex for p in self.ready if p.kind.officer and p.state == GOOD_ORDER and p not in chain}
            apart = {hex_ for hex_ in apart if not self._can_reinforce(chain, hex_)}
            self._chains[place] = [p for p in chain if p.hex not in apart or p.kind.afv or p.kind.leader]
        return self._chains[place]

    def _can_reinforce(self, chain: list[Piece], hex_: int) -> bool:
        """Whether a leader and a unit of the chain could join an assault there, to fight it as one party."""
        game = self.game
        if hex_ < 0 or not game.is_assault_hex(hex_):
            return False
        beside = [p for p in chain if p.hex in game.around(hex_) and not game.is_assault_hex(p.hex)]
        fit = [p for p in beside if p.state == GOOD_ORDER]
        return any(p.kind.officer for p in fit) and any(
            p.kind.infantry and overfills(game, p, hex_) is None for p in fit
        )

    def plan_for(self, chain: list[Piece]) -> Plan | None:
        trial = self.game.clone()
        led = command.led_pieces(self.game, chain)
        pieces = trial.each([piece.index for piece in chain if self._has_its_riders(piece, chain)])
        command.note_leaders(trial, trial.each([piece.index for piece in chain]))
        briefing = Briefing(trial, self.outlook, self.settled)
        briefing.give_orders(pieces, self._shares(trial, pieces))
        named = {piece.index for piece in chain if briefing.employs(piece)}
        if not named:
            return None
        standing_by = self._standing_by(chain, named, [p for p in chain if p.index in briefing.firing])
        activated = self._activation(chain, named | {p.index for p in standing_by}, led)
        firing = briefing.firing + [p.index for p in standing_by]
        opening = [f"activate {p.id} to {'fire' if p.index in firing else 'move'}" for p in activated]
        return Plan([*opening, "begin"], briefing.errands)

    def _standing_by(self, chain: list[Piece], named: set[int], firing: list[Piece]) -> list[Piece]:
        """An idle leader who could go in with the firers, should their first shots open the way."""
        men = [p for p in firing if p.kind.assaults and not p.kind.afv and p.state == GOOD_ORDER]
        idle = [p for p in chain if p.kind.officer and p.state == GOOD_ORDER and p.index not in named]
        for foe in self.outlook.foes if idle and len(firing) > 1 else []:
            for leader in idle:
                if leader.hex >= 0 and foe.gaps[leader.hex] == 1 and any(foe.gaps[p.hex] == 1 for p in men):
                    return [leader]
        return []

    def _has_its_riders(self, piece: Piece, chain: list[Piece]) -> bool:
        """A transport waits for an activation in which it can unload."""
        return all(rider in chain or rider not in self.ready for rider in self.game.riders(piece))

    def _shares(self, trial: Battle, pieces: list[Piece]) -> dict[int, float]:
        """What each piece would do by attacking. A leader has a share only if an attack needs him."""
        shares: dict[int, float] = {}
        for volley in FirePlan(trial, self.outlook).allot([p for p in pieces if p.state != DEMORALIZED]):
            units = volley.attack.units(trial)
            share = volley.worth / len(units)
            if volley.attack.kind == ASSAULT:
                share = max(share, self.weights.sure_shot) if len(units) > 1 else share
            elif self._lies_in_wait(units[0], share):
                continue
            for index in volley.attack.firers:
                shares[index] = share
        return shares

    def _activation(self, chain: list[Piece], named: set[int], led: list[int]) -> list[Piece]:
        """The named pieces and the commanders whom they need."""
        game, place = self.game, chain[0].hex
        needing = {i for i in named if i in led and not game.pieces[i].kind.leader}
        spare = [
            p
            for p in chain
            if p.index not in named and (p.kind.officer or (p.tank_leader and p.hex == place))
        ]
        allowed = named | {piece.index for piece in spare}
        activated = chain_from(game, self.side, place, allowed)
        for piece in spare:
            fewer = chain_from(game, self.side, place, allowed - {piece.index})
            if piece.kind.cavalry_leader and any(game.pieces[index].kind.cavalry for index in needing):
                continue  # 15.4
            if named <= {p.index for p in fewer} and needing <= set(command.led_pieces(game, fewer)):
                allowed.remove(piece.index)
                activated = fewer
        return activated or [game.pieces[min(named)]]
