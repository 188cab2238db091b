"""What a switch has befall a unit beside an attack's result, and the exact odds of that."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import ClassVar

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import NOBODY
from hexside.engine.dice import Dice, TypedDice
from hexside.engine.errors import NeedsRoll
from hexside.engine.odds import falls
from hexside.engine.procedures import Deed
from hexside.systems.panzer_leader.rules import losses
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.units import RIDERS

Chances = list[tuple[Fraction, Battle]]


@mypyc_attr(allow_interpreted_subclasses=True)
class Mishap(Deed[Battle]):
    """It may roll dice and run further mishaps, and asks nothing. Of a roll it reads only the total."""

    uncertain: ClassVar[bool] = True

    def __init__(self, piece: int, rule: str) -> None:
        super().__init__()
        self.piece = piece
        self.rule = rule

    def key(self) -> object:
        """Equal for two that do the same."""
        return (type(self), self.piece, self.rule)

    def touches(self, game: Battle) -> list[Piece]:
        """All the pieces that it, and what it leads to, can change or depend on."""
        return bound_to(game, game.pieces[self.piece])


def bound_to(game: Battle, piece: Piece) -> list[Piece]:
    """The piece and those whose fate can hang on its own. Riders need room to get off (PL 7.9)."""
    carrier = game.pieces[piece.carrier] if piece.aboard else piece
    ridden = carrier.kind.carries == RIDERS and carrier.cargo != NOBODY
    return losses.with_load(game, carrier) + (game.at(carrier.hex) if ridden else [])


def every_way(game: Battle, act: Callable[[Battle], None]) -> Chances:
    """The positions that the act can lead to, with every roll of the dice that it asks for."""
    ways: Chances = []
    untried: list[tuple[list[list[int]], Fraction]] = [([], Fraction(1))]
    while untried:
        typed, chance = untried.pop()
        after = game.clone()
        dice = after.dice = TypedDice(typed, Dice())
        try:
            act(after)
        except NeedsRoll:
            throw = dice.wanted
            assert throw is not None
            cases: int = throw.sides**throw.count
            untried += [([*typed, faces], chance * Fraction(n, cases)) for faces, n in falls(throw, False)]
        else:
            ways.append((chance, after))
    return _merged(ways)


def fates(game: Battle) -> list[tuple[Piece, Fraction]]:
    """Each piece as the mishaps on the game's stack may leave it, and with what chance."""
    found: list[tuple[Piece, Fraction]] = []
    spared = set(range(len(game.pieces)))
    for touched, mishaps in _strands(game):
        start = game.clone()
        start.stack = [*mishaps]
        for chance, after in _played_out(start):
            found += [(piece, chance) for piece in after.each(sorted(touched))]
        spared -= touched
    return found + [(piece, Fraction(1)) for piece in game.each(sorted(spared))]


def _waiting(game: Battle) -> list[Mishap]:
    return [procedure for procedure in game.stack if isinstance(procedure, Mishap)]


def _strands(game: Battle) -> list[tuple[set[int], list[Mishap]]]:
    """Mishaps that touch different pieces are worked out apart, or a large attack would take too long."""
    mishaps = _waiting(game)
    groups: list[set[int]] = []
    for mishap in mishaps:
        touched = {piece.index for piece in mishap.touches(game)}
        for group in groups:
            if group & touched:
                touched = touched | group
        groups = [*[group for group in groups if not group & touched], touched]
    return [(group, [mishap for mishap in mishaps if mishap.piece in group]) for group in groups]


def _played_out(game: Battle) -> Chances:
    going: Chances = [(Fraction(1), game)]
    ended: Chances = []
    while going:
        stepped: Chances = []
        for chance, before in going:
            stepped += [(chance * further, after) for further, after in every_way(before, _step)]
        ended += [way for way in stepped if not way[1].stack]
        going = _merged([way for way in stepped if way[1].stack])
    return _merged(ended)


def _step(game: Battle) -> None:
    game.stack[-1].advance(game)


def _merged(ways: Chances) -> Chances:
    merged: dict[object, tuple[Fraction, Battle]] = {}
    for chance, game in ways:
        key = (
            tuple([(piece.status, piece.dispersed, piece.carrier) for piece in game.pieces]),
            tuple([(switch, tuple(sorted(slot.items()))) for switch, slot in sorted(game.slots.items())]),
            tuple([mishap.key() for mishap in _waiting(game)]),
        )
        merged[key] = (chance + merged[key][0] if key in merged else chance, game)
    return list(merged.values())
