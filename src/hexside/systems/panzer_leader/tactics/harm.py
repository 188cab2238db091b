"""What counters are worth, and what attacks are likely to do to them."""

from typing import Final

from hexside.engine.decisions import NOBODY
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules.attacks import Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import (
    DESTROYED,
    DISPERSED,
    DOUBLY_DISPERSED,
    odds_column,
    on_table,
)
from hexside.systems.panzer_leader.rules.combat import result_counts
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.strength import defenders, rate
from hexside.systems.panzer_leader.rules.units import FORT, UNIT, UnitType
from hexside.systems.panzer_leader.tactics.weights import Weights

Stakes = tuple[float, float, float]  # what an X, a DD and a D would gain

_HEAVY: Final = 15  # the attack from which a piece is artillery, and beyond which it has no more power


def power(kind: UnitType) -> float:
    """How much a unit counts in a fight. A rifle platoon is about 4."""
    return float((min(kind.attack, _HEAVY) * kind.defence) ** 0.5)


def is_artillery(kind: UnitType) -> bool:
    return kind.indirect and kind.attack >= _HEAVY


def is_post(kind: UnitType) -> bool:
    return "CP" in kind.flags


class Harm:
    def __init__(self, game: Battle, weights: Weights) -> None:
        self.weights = weights
        self.charts = game.charts
        self.worths = [self._worth(game, piece) for piece in game.pieces]
        self._chances: dict[tuple[int, int], Stakes] = {}

    def _worth(self, game: Battle, piece: Piece) -> float:
        kind, weights = piece.kind, self.weights
        if kind.sort != UNIT:
            return 0.0
        if not game.counts(piece):
            return weights.transport
        if is_artillery(kind) or is_post(kind):
            return weights.post if is_post(kind) else weights.artillery
        return weights.unit + weights.fighting * power(kind)

    def worth(self, game: Battle, piece: Piece) -> float:
        """With its passenger or its garrison."""
        if piece.kind.sort == FORT:
            inside = [self.worth(game, unit) for unit in game.garrison(piece.hex)]
            return total(inside) + self.weights.unit if inside else 0.0
        return self.worths[piece.index] + (0.0 if piece.cargo == NOBODY else self.worths[piece.cargo])

    def stakes(self, game: Battle, attack: Attack, dispersal: float) -> Stakes:
        """`dispersal` is the share of a unit's worth that dispersing it gains."""
        targets = defenders(game, attack)
        if not targets:  # face down at sea
            return 1.0, dispersal, dispersal
        whole = shaken = 0.0
        for piece in targets:
            worth = self.worth(game, piece)
            whole += worth
            shaken += worth if piece.dispersed else 0.0
        fresh = (whole - shaken) * dispersal
        return whole, shaken + fresh, fresh

    def chances(self, column: int, modifier: int) -> Stakes:
        """Of an X, a DD and a D."""
        found = self._chances.get((column, modifier))
        if found is None:
            results = [self.charts.read(on_table(column), die + modifier) for die in range(1, 7)]
            x, dd, d = [results.count(result) / 6 for result in (DESTROYED, DOUBLY_DISPERSED, DISPERSED)]
            found = self._chances[column, modifier] = (x, dd, d)
        return found

    def gain(self, stakes: Stakes, strength: int, defence: int, modifier: int, shift: int = 0) -> float:
        if strength <= 0:
            return 0.0
        x, dd, d = self.chances(odds_column(strength, max(1, defence)) + shift, modifier)
        return x * stakes[0] + dd * stakes[1] + d * stakes[2]

    def share(self, strength: float, defence: int, modifier: int, shift: int = 0) -> float:
        """How much of an undispersed unit's worth such an attack takes."""
        dispersal = self.weights.dispersal
        return self.gain((1.0, dispersal, dispersal), int(strength), defence, modifier, shift)

    def roughly(self, strength: float, defence: int) -> float:
        """The same without the table's steps. Each column is worth more than the one before."""
        odds, thin = min(1.0, strength * self.weights.per_odds / defence), min(1.0, self.weights.thin_fire)
        return odds * (thin + (1 - thin) * odds)

    def exactly(self, game: Battle, attack: Attack, stakes: Stakes) -> float:
        """With all that the switches add."""
        rating = rate(game, attack)
        counts = result_counts(game, rating) if rating.strength or not attack.guns else {}
        results = (DESTROYED, DOUBLY_DISPERSED, DISPERSED)
        return total([counts.get(result, 0) * stakes[n] for n, result in enumerate(results)]) / 36
