"""What a piece does when it is activated to move: march, rally, dig, ferry, or leave an assault."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.systems.panzer_grenadier.rules import (
    assault,
    digging,
    kommissars,
    moving,
    odds,
    recovery,
    rivers,
)
from hexside.systems.panzer_grenadier.rules.attacks import ASSAULT, Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.units import FOOT
from hexside.systems.panzer_grenadier.rules.withdrawal import cannot_leave
from hexside.systems.panzer_grenadier.tactics.carriage import Carriage
from hexside.systems.panzer_grenadier.tactics.marches import Errand, best_march, setting_out
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook
from hexside.systems.panzer_grenadier.tactics.sappers import opening
from hexside.systems.panzer_grenadier.tactics.stations import Stations


class Errands:
    def __init__(self, game: Battle, outlook: Outlook) -> None:
        self.game = game
        self.outlook = outlook
        self.harm = outlook.harm
        self.mission = outlook.mission
        self.weights = outlook.weights

    def best(self, piece: Piece, to_move: list[Piece]) -> Errand | None:
        """`to_move` are the activated friends who have no orders yet."""
        rally = None if piece.state == GOOD_ORDER else self._rally(piece)
        if piece.state == DEMORALIZED or piece.aboard:
            return rally
        if self.game.is_assault_hex(piece.hex):
            return rally or self._withdraw(piece)
        errand = self._in_the_open(piece, to_move)
        return errand if rally is None or (errand is not None and errand.gain > rally.gain) else rally

    def _in_the_open(self, piece: Piece, to_move: list[Piece]) -> Errand | None:
        if kommissars.charges(self.game, piece):
            return self._discipline(piece)
        if piece.bank != NO_HEX:
            return self._cross(piece)
        march, work = self.go_on(setting_out(piece), to_move), opening(self.game, self.outlook, piece)
        if work is not None and (march is None or march.gain < work.gain):
            return work
        return march or self._dig(piece)

    def go_on(self, march: March, to_move: list[Piece]) -> Errand | None:
        if self.game.pieces[march.party[0]].kind.transport:
            return Carriage(self.game, self.outlook).errand(march, to_move)
        return best_march(self.game, self.outlook, march, to_move)

    def _rally(self, piece: Piece) -> Errand:
        errand = Errand(piece, self.weights.recovery * self._recovery_gain(piece, NOBODY), [])
        errand.rallies = True
        return errand

    def _recovery_gain(self, piece: Piece, helper: int) -> float:
        exact = odds.recovery_fate(self.game, recovery.Recovery(piece.index, helper))
        fate = {held: float(chance) for held, chance in exact.items()}
        gain = self.harm.expected_gain(piece, fate)
        if helper != NOBODY and self.game.pieces[helper].kind.kommissar:  # 6.6: a failure costs a step
            gain -= fate.get(piece.condition, 0.0) * self.harm.worth(piece) / piece.steps
        return gain

    def best_attempt(self, attempts: list[Action]) -> Action:
        """Leaders try first, the senior first, since he may help the rest."""
        first = max(self.game.each([a.piece for a in attempts]), key=lambda p: (p.kind.leader, p.kind.rank))
        own = [attempt for attempt in attempts if attempt.piece == first.index]
        return own[0] if len(own) == 1 else max(own, key=lambda a: self._recovery_gain(first, a.other))

    def _discipline(self, kommissar: Piece) -> Errand | None:
        """6.6 gives him his orders once he is activated. That is worth it if he does more good than harm."""
        game = self.game
        unit = min(
            kommissars.charges(game, kommissar), key=lambda p: game.grid.distance(p.hex, kommissar.hex)
        )
        gain = self._recovery_gain(unit, kommissar.index) - self._recovery_gain(unit, NOBODY)
        if unit.hex == kommissar.hex:
            return Errand(kommissar, gain, []) if gain > 0 and not unit.acted else None
        alone = not game.holds(kommissar.side, kommissar.hex)
        near = game.grid.distance(unit.hex, kommissar.hex) <= kommissar.kind.movement
        return Errand(kommissar, self.weights.inertia, []) if alone or (near and gain > 0) else None

    def _dig(self, piece: Piece) -> Errand | None:
        """A defender digs while the enemy is too far off to need his fire."""
        weights = self.weights
        advancing = (
            self.mission.attacking or piece.index in self.mission.runners
        ) and piece.kind.movement > 0
        if advancing or digging.refusal(self.game, piece) is not None:
            return None
        if piece.dug_on:
            return Errand(piece, weights.trench, ["dig"])
        leisure = self.mission.turns_left > 2 and self.outlook.nearest(piece.hex) > weights.dig_beyond
        return Errand(piece, weights.inertia, ["dig"]) if leisure else None

    def _cross(self, piece: Piece) -> Errand | None:
        game = self.game
        if piece is rivers.ferryman(game, piece.side, piece.hex) and self._awaited(piece):
            return None
        banks = [h for h in rivers.far_bank(game, piece) if moving.crossing_refusal(game, piece, h) is None]
        if not banks:
            stranded = not piece.kind.engineer and rivers.ferryman(game, piece.side, piece.hex) is None
            return self.go_on(setting_out(piece), []) if stranded else None
        bank = max(banks, key=Stations(game, self.outlook, piece, []).worth)
        return Errand(piece, self.weights.sure_shot, [f"cross {game.place_name(bank)}"])

    def _awaited(self, engineer: Piece) -> bool:
        """Whether men near the ford have yet to cross it."""
        distances, ranges = self.mission.distances(engineer), self.mission.atlas.ranges(engineer.hex)
        for friend in self.game.army(engineer.side):
            walks = friend.kind.mobility == FOOT and friend.state != DEMORALIZED and not friend.kind.engineer
            behind = (
                distances[friend.hex] >= distances[engineer.hex] and ranges[friend.hex] <= self.weights.watch
            )
            if walks and behind and friend.values.bombard is None:
                return True
        return False

    def _withdraw(self, piece: Piece) -> Errand | None:
        if not self.wants_out(piece):
            return None
        errand = Errand(piece, self.weights.sure_shot, [])
        errand.withdraws = True
        return errand

    def wants_out(self, piece: Piece) -> bool:
        """Of a piece in an assault hex: whether it has business elsewhere, or is outmatched for nothing."""
        game, hex_ = self.game, piece.hex
        if piece.state != GOOD_ORDER or cannot_leave(game, piece) is not None:
            return False
        if piece.index in self.mission.runners:
            return True
        if hex_ in self.mission.posts or self.mission.turns_left == 1:
            return False
        attack = Attack(ASSAULT, piece.side, [p.index for p in game.at(hex_, piece.side)], hex_)
        dealt = self.harm.of(game, assault.rate(game, attack))
        return (
            self.harm.of(game, assault.rate(game, assault.reply(game, attack)))
            > self.weights.outmatched * dealt
        )
