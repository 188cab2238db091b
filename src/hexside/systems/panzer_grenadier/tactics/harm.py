"""What pieces are worth, and what fire is expected to cost them.

The rules rate each shot and give each piece's exact fate. A stack's harm is put together from its pieces',
which is far cheaper than the odds of the whole stack.
"""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.events import net
from hexside.engine.odds import falls
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules import odds, shooting
from hexside.systems.panzer_grenadier.rules.attacks import (
    ANTI_TANK,
    ASSAULT,
    BOMBARDMENT,
    DIRECT,
    MINES,
    Attack,
    Rating,
    aim,
    morale_check,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.charts import Table
from hexside.systems.panzer_grenadier.rules.command import steadies
from hexside.systems.panzer_grenadier.rules.march import March, Pace
from hexside.systems.panzer_grenadier.rules.penalties import Facts
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, Piece, state_of, steps_of
from hexside.systems.panzer_grenadier.rules.units import PieceType
from hexside.systems.panzer_grenadier.tactics.sight import Sight
from hexside.systems.panzer_grenadier.tactics.weights import Weights

CHECK: Final = "check"  # in place of a kind of attack: a morale check that can only disrupt


def best_help(game: Battle, piece: Piece) -> int:
    """The best morale bonus that reaches the piece."""
    best = 0
    for place in [piece.hex, *game.around(piece.hex)]:
        if place in game.stacks:
            for leader in game.each(game.stacks[place]):
                better = leader.leader.morale_bonus > best and leader.side == piece.side
                if better and steadies(game, leader, piece):
                    best = leader.leader.morale_bonus
    return best


def reading(rating: Rating, piece: Piece) -> int:
    """The column that the piece is attacked on or, for anti-tank fire, what is added to the roll."""
    if rating.attack.kind == ANTI_TANK:
        return rating.strength + net(rating.modifiers)
    return rating.column(piece.index)


class Harm:
    """Lasts a whole game. Its trials are made on an empty map, so that their answers can be kept."""

    def __init__(self, game: Battle, weights: Weights) -> None:
        self.weights = weights
        self.sight = Sight(game)
        self.range = game.clone()
        self.range.march, self.range.hiders = None, []
        charts, ground = game.charts, game.ground
        self.tables: dict[str, Table] = {
            DIRECT: charts.direct,
            BOMBARDMENT: charts.bombardment,
            ANTI_TANK: charts.anti_tank,
            ASSAULT: charts.assault,
            MINES: charts.mines,
        }
        self._worth = [self._appraise(piece) for piece in game.pieces]
        sorts = [
            (p.kind, p.printed_morale(True), p.printed_morale(False), self._worth[p.index])
            for p in game.pieces
        ]
        self.sort = [sorts.index(sort) for sort in sorts]  # equal for pieces that fare alike
        grounds = [(t.name, hill) for t, hill in zip(ground.terrain, ground.hill, strict=True)]
        numbers = {each: number for number, each in enumerate(grounds)}
        self._ground = [numbers[each] for each in grounds]
        self._levels = game.scenario.map.levels
        self._night = game.night
        self._fates: dict[tuple[str, int, int, int, int, Facts], tuple[float, float]] = {}
        self._encores: dict[tuple[str, int, Facts], float] = {}
        self._shots: dict[object, float] = {}

    def keep_up(self, game: Battle) -> None:
        self.sight.keep_up(game)
        self.range.turn = game.turn
        self.range.slots = game.slots
        self.range.smoke, self.range.entrenchments = game.smoke, game.entrenchments
        self._night = game.night

    def _appraise(self, piece: Piece) -> float:
        weights, kind = self.weights, piece.kind
        if kind.kommissar:
            return weights.kommissar
        if kind.leader:
            return weights.leader + weights.leader_bonus * (
                piece.leader.fire_bonus + piece.leader.morale_bonus
            )
        if not kind.combat:
            return weights.headquarters if kind.headquarters else weights.transport
        step = kind.loss_weight * (weights.step + weights.firepower * _firepower(kind, weights))
        return step * (weights.gun if kind.steps == 1 else kind.steps)

    def _left(self, piece: Piece, held: int) -> float:
        return (
            self._worth[piece.index]
            * steps_of(held)
            / piece.kind.steps
            * self.weights.fitness[state_of(held)]
        )

    def worth(self, piece: Piece) -> float:
        return self._worth[piece.index] * piece.steps / piece.kind.steps * self.weights.fitness[piece.state]

    def cargo(self, game: Battle, piece: Piece) -> float:
        """How many times its own worth is at stake when the piece is hit."""
        if not piece.kind.transport:
            return 1.0
        return 1.0 + total([self.worth(rider) for rider in game.riders(piece)]) / self.worth(piece)

    def expected_gain(self, piece: Piece, fate: dict[int, float]) -> float:
        return total([chance * self._left(piece, held) for held, chance in fate.items()]) - self.worth(piece)

    def fate(self, kind: str, read: int, piece: Piece, help_: int, facts: Facts = ()) -> tuple[float, float]:
        """The worth that a piece alone loses: by morale, and by the table's step losses."""
        key = (kind, read, self.sort[piece.index], piece.condition, help_, facts)
        known = self._fates.get(key)
        if known is None:
            blow = self._blow(kind, read, piece)
            blow.aim.targets[0].help = help_
            blow.aim.targets[0].facts = facts
            fate = odds.first_chances(blow)
            steps = total([chance * (piece.steps - steps_of(held)) for held, chance in fate.items()])
            lost = steps * self.worth(piece) / piece.steps
            if piece.state == DEMORALIZED:  # its checks cost steps too
                lost /= 2
            whole = -self.expected_gain(piece, fate)
            if (kind, read, facts) not in self._encores:
                self._encores[kind, read, facts] = self._encore(blow)
            shots = (
                1 / (1 - self._encores[kind, read, facts] * max(0.0, 1 - whole / self.worth(piece)))
                if whole
                else 1.0
            )
            known = self._fates[key] = (shots * (whole - lost), shots * lost)
        return known

    def _encore(self, blow: Blow) -> float:
        """The chance that a switch lets the firer shoot again."""
        if not self.range.hooks.rolled or blow.aim.table is None:
            return 0.0
        throw, again = blow.aim.throws[0], 0
        for faces, count in falls(throw, True):
            trial = blow.copy()
            for switch in self.range.hooks.rolled:
                switch.rolled(trial, throw, faces)
            again += count if trial.encore else 0
        return again / float(throw.sides**throw.count)

    def alone(self, kind: str, read: int, piece: Piece) -> float:
        shock, loss = self.fate(kind, read, piece, 0)
        return shock + loss

    def _on_the_range(self, rating: Rating, piece: Piece) -> float:
        """The same for a shot that `_rate` has set out."""
        game, attack = self.range, rating.attack
        facts = game.hooks.facts(game, attack, game.pieces[piece.index])
        shock, loss = self.fate(attack.kind, reading(rating, piece), piece, 0, facts)
        return shock + loss

    def _blow(self, kind: str, read: int, piece: Piece) -> Blow:
        self.range.stacks = {}
        target = self._stand(piece, 0)
        if kind == CHECK:
            return morale_check(self.range, [target], only_disrupts=True)
        table = self.tables[kind]
        rating = Rating(Attack(kind, 1 - piece.side, [], 0), table, "")
        rating.strength = read if kind in (ANTI_TANK, MINES) else table.strengths[read]
        blow = aim(self.range, rating)
        blow.aim.by_units = kind != MINES
        return blow

    def of_mines(self, piece: Piece, strength: float) -> float:
        """16.7: an engineer faces one die fewer."""
        dice = 0 if piece.kind.leader else strength - piece.kind.engineer
        return min(self.worth(piece), dice * self.alone(MINES, 0, piece)) if dice > 0 else 0.0

    def exposure(self, piece: Piece, pace: Pace) -> float:
        """How many times as much harm a typical opportunity shot does to a piece at that pace."""
        key = (pace.id, self.sort[piece.index], piece.condition)
        if key not in self._shots:
            kind = ANTI_TANK if piece.kind.afv else DIRECT
            attack = Attack(kind, 1 - piece.side, [], 0)
            attack.opportunity, attack.targets = True, [piece.index]
            anyway = self._shift(attack)
            self.range.march = March([piece.index], 0)
            self.range.march.pace = pace
            shift = self._shift(attack) - anyway
            self.range.march = None
            table = self.tables[kind]
            usual = 1 if kind == ANTI_TANK else len(table.strengths) // 2
            worse = usual + shift if kind == ANTI_TANK else table.shifted(usual, shift)
            plain = self.alone(kind, usual, piece)
            self._shots[key] = self.alone(kind, worse, piece) / plain if plain else 1.0
        return self._shots[key]

    def _shift(self, attack: Attack) -> int:
        return net([m for switch in self.range.hooks.modifiers for m in switch.modifiers(self.range, attack)])

    def _stand(self, piece: Piece, hex_: int) -> Piece:
        twin = self.range.pieces[piece.index] = piece.copy()
        twin.hex, twin.carrier, twin.bank, twin.hidden = hex_, NOBODY, NO_HEX, False
        self.range.stacks[hex_] = [piece.index]
        return twin

    def shot(
        self, kind: str, firer: Piece, source: int, strength: int, piece: Piece, hex_: int, snap: bool
    ) -> float:
        """The harm of direct fire or bombardment to a piece, if it stood alone in `hex_`."""
        key = (kind, strength, self._setting(firer, source, piece, hex_, snap))
        known = self._shots.get(key)
        if known is None:
            rating = self._rate(kind, firer, source, piece, hex_, snap)
            rating.strength = strength
            known = self._shots[key] = self._on_the_range(rating, piece)
        return known

    def anti_tank_shot(
        self, firer: Piece, source: int, piece: Piece, hex_: int, snap: bool, flank: int = NO_HEX
    ) -> float:
        """`flank` is a hex from which a friend gives crossfire."""
        key = (
            self.sort[firer.index],
            firer.condition,
            flank == NO_HEX,
            self._setting(firer, source, piece, hex_, snap),
        )
        known = self._shots.get(key)
        if known is None:
            self.range.shots_at_armour = [] if flank == NO_HEX else [(piece.index, hex_, NOBODY, flank)]
            rating = self._rate(ANTI_TANK, firer, source, piece, hex_, snap)
            known = self._shots[key] = self._on_the_range(rating, piece)
        return known

    def _setting(self, firer: Piece, source: int, piece: Piece, hex_: int, snap: bool) -> object:
        """Equal for two shots that the rules rate alike."""
        game, hooks = self.range, self.range.hooks
        return (
            (hooks.marks(game, firer, source), hooks.marks(game, piece, hex_)) if hooks.tells_apart else None,
            game.grid.distance(source, hex_),
            self._ground[hex_],
            hex_ in game.entrenchments,
            hex_ in game.smoke,
            self._levels[source] < self._levels[hex_],
            piece.dug_in and hex_ == piece.hex,
            self.sort[piece.index],
            piece.condition,
            snap,
            self._night,
        )

    def _rate(self, kind: str, firer: Piece, source: int, piece: Piece, hex_: int, snap: bool) -> Rating:
        self.range.stacks = {}
        self._stand(firer, source)
        self._stand(piece, hex_).dug_in = piece.dug_in and hex_ == piece.hex
        attack = Attack(kind, firer.side, [] if kind == BOMBARDMENT else [firer.index], hex_)
        attack.targets = [piece.index]
        attack.opportunity = snap
        return shooting.rate(self.range, attack)

    def of(self, game: Battle, rating: Rating) -> float:
        """The harm of a rated attack to all that it strikes. Step losses fall on the hex only once."""
        shocks, losses, exposed, help_ = 0.0, 0.0, 0, -1
        struck = [piece for piece in rating.attack.struck(game) if not piece.aboard]
        alone = all(piece.kind.leader for piece in struck)
        for piece in struck:
            helped = piece.kind.follows_officers and not piece.kind.leader
            if helped and help_ < 0:
                help_ = best_help(game, piece)
            facts = game.hooks.facts(game, rating.attack, piece)
            read = reading(rating, piece)
            shock, loss = self.fate(rating.attack.kind, read, piece, help_ if helped else 0, facts)
            cargo = self.cargo(game, piece)
            shocks += shock * cargo
            if loss and piece.kind.leader == alone:
                losses += loss * cargo
                exposed += 1
        return (shocks + (losses / exposed if exposed else 0.0)) * (
            self.weights.lone_leader if alone else 1.0
        )


def _firepower(kind: PieceType, weights: Weights) -> float:
    values = kind.values[-1]
    soft = max([fire.strength for fire in (values.direct, values.bombard) if fire is not None] or [0])
    hard = 0.0 if values.anti_tank is None else weights.anti_tank * values.anti_tank.strength
    return max(float(soft), hard) + weights.armour * kind.armour
